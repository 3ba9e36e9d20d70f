"""Parsing of one typed item: `3 torches`, `Javelins ×4`, `Ruby (30 gp)`, `50 ft hempen rope`."""

import contextlib
import re

from haversack.core.errors import HaversackError, InvalidValueError, attach_field_name
from haversack.core.numbers import parse_integer
from haversack.engine.economy.prices import parse_price
from haversack.engine.import_events import UnitValueAssumed
from haversack.formats.importers.draft import ImportRow
from haversack.formats.importers.numerals import parse_weight
from haversack.model.item import SIZED_KINDS
from haversack.storage.catalogue import Catalogue, Listing

_COUNT = r"(?P<count>[1-9]\d{0,2}(?:,\d{3})+|\d+)"
_NOT_A_MEASUREMENT = r"(?!(?:ft|feet|foot|lbs?|pounds?|oz|ounces?|kg|m|inch(?:es)?|in|pints?|gallons?)\b)"
_COUNT_UNIT = r"(?:days?(?:'|’)?(?: worth)?|pieces?|pcs|flasks?|vials?|sheets?|doses?|sticks?|left)"
_QUANTITY_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:[x×] ?{_COUNT}|\((?P<bracketed>\d+)[x×]?\)) +(?P<name>.+)",
        rf"{_COUNT} ?(?:[×*] ?|x +)(?P<name>.+)",
        rf"(?P<name>.+?)(?: +x| *×) ?{_COUNT}(?: {_COUNT_UNIT})?(?P<suffix>(?: *\([^()]*\))*)",
        rf"(?P<name>.+?) +{_COUNT} ?[x×]",
        rf"(?P<name>.+?) *[(\[][x×]? ?{_COUNT}(?: ?[x×]| {_COUNT_UNIT}|/\d+)?[)\]](?P<suffix>.*)",
        rf"{_COUNT} +{_COUNT_UNIT} +(?:of +)?(?P<name>rations?|.+ rations?|food|chalk|paper|parchment)",
        rf"{_COUNT} +{_NOT_A_MEASUREMENT}(?P<name>[^\W\d].*|\+\d .+|\d+.+)",
        rf"(?P<name>.+?) *(?::|=| [-–—]) *{_COUNT}(?: {_COUNT_UNIT}|/\d+)?",
    )
]
_TRAILING_COUNT_PATTERN = re.compile(rf"(?P<name>.+?),? +{_COUNT}(?: {_COUNT_UNIT}|/\d+)?")
_ONE_TO_TWELVE = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBER_WORDS = {"half a dozen": 6, "a dozen": 12, "two dozen": 24, "twenty": 20, "a": 1, "an": 1}
_NUMBER_WORDS |= {word: number for number, word in enumerate(_ONE_TO_TWELVE, 1)}
_NUMBER_WORD_PATTERN = re.compile(rf"(?P<count>{'|'.join(_NUMBER_WORDS)}) (?P<name>.+)", re.IGNORECASE | re.ASCII)
_BUNDLE_PATTERN = re.compile(r"(.+?) ?\((\d{1,7})\)")
_ANNOTATION_PATTERN = re.compile(r" *\(([^()]*)\)")


def is_in_catalogue(name: str, catalogue: Catalogue) -> bool:
    return bool(catalogue.find_exact(name) or catalogue.find_base_item(name))


def parse_phrase(text: str, row: ImportRow, catalogue: Catalogue) -> None:
    """Set the name, quantity and size of `row`, and the values that `text` has in parentheses."""
    row.name = text
    if catalogue.find_exact(text):
        return
    unannotated = _ANNOTATION_PATTERN.sub(lambda m: "" if _parse_annotation(m[1], row, catalogue) else m[0], text)
    row.name = unannotated.strip() or text
    if catalogue.find_exact(row.name):
        return
    _extract_quantity(row, catalogue)
    if catalogue.rules.size_power and not catalogue.find_exact(row.name):
        _extract_size(row, catalogue)


def _extract_size(row: ImportRow, catalogue: Catalogue) -> None:
    """Match `large longsword` or `Longsword (Large)`, but not `small sack`: only SIZED_KINDS have a size."""
    for size in catalogue.rules.sizes:
        size_name = re.escape(size.name)
        name = re.sub(rf"^{size_name} | \({size_name}\)$", "", row.name, flags=re.IGNORECASE)
        listing = catalogue.find_exact(name) if name != row.name else None
        if isinstance(listing, Listing) and listing.item.kind in SIZED_KINDS:
            row.name, row.item_fields["size"] = name, size.number


def _match_quantity(text: str, catalogue: Catalogue) -> re.Match[str] | None:
    if match := next(filter(None, (pattern.fullmatch(text) for pattern in _QUANTITY_PATTERNS)), None):
        return match
    match = _TRAILING_COUNT_PATTERN.fullmatch(text)
    return match if match and is_in_catalogue(match["name"], catalogue) else None


def _extract_quantity(row: ImportRow, catalogue: Catalogue) -> None:
    if (match := _NUMBER_WORD_PATTERN.fullmatch(row.name)) and not match["name"].casefold().startswith("handed"):
        row.name, row.quantity = match["name"], _NUMBER_WORDS[match["count"].casefold()]
        return
    if not (match := _match_quantity(row.name, catalogue)):
        return
    groups = match.groupdict()
    row.name = (groups["name"].strip(" ,") + (groups.get("suffix") or "")).strip()
    try:
        with attach_field_name("quantity"):
            row.quantity = parse_integer((groups["count"] or groups["bracketed"]).replace(",", ""))
    except InvalidValueError as error:
        row.cell_errors["quantity"] = error
    if row.quantity and (bundle := _BUNDLE_PATTERN.fullmatch(row.name)) and not catalogue.find_exact(row.name):
        row.name, row.quantity = bundle[1], row.quantity * int(bundle[2])  # 2 × Arrows (20)
    if row.quantity != 1 and {"price", "weight"} & row.item_fields.keys():
        row.remarks.append(UnitValueAssumed())


def _parse_annotation(annotation: str, row: ImportRow, catalogue: Catalogue) -> bool:
    """Store the content of a pair of parentheses in `row`. Returns False if it is part of the name."""
    text = re.sub(r"^worth | each$| ea\.?$", "", annotation.strip().casefold())
    if text in ("worn", "equipped", "wielded", "held"):
        row.equipped = True
        return True
    if re.fullmatch(r"attuned|ac ?\+?\d+|\d*d\d+\b.*", text):
        row.item_fields["notes"] = annotation
        return True
    if re.search(r"\d ?[^\W\d]", text):
        with contextlib.suppress(HaversackError):
            row.item_fields["price"] = parse_price(text, catalogue.rules)
            return True
        with contextlib.suppress(HaversackError):
            row.item_fields["weight"] = parse_weight(text, ".")
            return True
    return False
