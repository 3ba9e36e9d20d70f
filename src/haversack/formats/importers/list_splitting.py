"""Splitting of one line of a typed list into phrases, one for each item."""

import re
from itertools import pairwise

from haversack.core.limits import MAX_NAME_LENGTH
from haversack.core.source_positions import SourcePosition
from haversack.formats.importers.draft import ImportRow
from haversack.formats.importers.phrases import is_in_catalogue, parse_phrase
from haversack.storage.catalogue import Catalogue

# Group 1 is a separator. The other alternatives consume commas that are not.
_SEPARATOR_PATTERN = re.compile(r"\([^()]*\)|~~.*?~~|\d(?:,\d{3})+\b|\d,\d(?=\d? ?(?:[cgsep]p|lb|kg))|([,;|])")
_WEIGHT, _PRICE = r"[\d./]+ ?(?:lbs?|kg|oz)\.?", r"[\d.,]*\d ?[cgsep]p"
_WEIGHT_AND_PRICE_PATTERN = re.compile(
    rf"([^,]+), ({_WEIGHT}|{_PRICE}(?=, {_WEIGHT})), ({_WEIGHT}|{_PRICE})", re.IGNORECASE
)
_TRAILING_WEIGHT_PATTERN = re.compile(rf", ({_WEIGHT})(?=$|[,;])", re.IGNORECASE)


def split_phrases(text: str, catalogue: Catalogue) -> list[str]:
    """Split at commas, except in parentheses, in numbers, and in a name such as `Clothes, fine`."""

    def is_known_phrase(phrase: str) -> bool:
        row = ImportRow(SourcePosition.from_line(1), phrase)
        if len(phrase) <= MAX_NAME_LENGTH:
            parse_phrase(phrase, row, catalogue)
        return is_in_catalogue(row.name, catalogue) or bool(re.fullmatch(r"[\d,]+ ?[cgsep]p", phrase, re.IGNORECASE))

    # A weight, and a price next to a weight, describe the preceding item.
    text = "{} ({}) ({})".format(*match.groups()) if (match := _WEIGHT_AND_PRICE_PATTERN.fullmatch(text)) else text
    text = _TRAILING_WEIGHT_PATTERN.sub(r" (\1)", text)
    offsets = [-1, *(separator.start() for separator in _SEPARATOR_PATTERN.finditer(text) if separator[1]), len(text)]
    segments = (re.sub(r"^(and|&) |\.$", "", text[start + 1 : end].strip()) for start, end in pairwise(offsets))
    phrases: list[str] = []
    for segment in filter(None, segments):
        joined = f"{phrases[-1]}, {segment}" if phrases else ""
        is_suffix = re.fullmatch(r"\+\d|[x×]\d+", segment)
        if joined and (
            is_suffix or (is_known_phrase(joined) and not (is_known_phrase(phrases[-1]) and is_known_phrase(segment)))
        ):
            phrases[-1] = joined
            continue
        parts = re.split(r" (?:and|&|\+) ", segment)
        phrases += (
            parts if len(parts) > 1 and not is_known_phrase(segment) and all(map(is_known_phrase, parts)) else [segment]
        )
    return phrases
