"""Numbers with separators and units: `1,611.94 gp`, `1,5`, `12 lbs`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from haversack.core.errors import NotANumberError
from haversack.core.import_errors import AmbiguousNumberError, InvalidWeightError
from haversack.core.numbers import parse_number

_POUNDS_PER_UNIT = frozendict(
    {
        **dict.fromkeys(["", "lb", "lbs", "pound", "pounds", "#"], Fraction(1)),
        **dict.fromkeys(["oz", "ounce", "ounces"], Fraction(1, 16)),
        **dict.fromkeys(["kg", "kgs", "kilo", "kilos"], Fraction("2.204623")),
        "g": Fraction("0.002204623"),
    }
)

_MAX_TEXT_LENGTH = 80
_NUMERAL_PATTERN = re.compile(r"\d{1,3}(?:[ '’\u00a0\u202f]\d{3})+(?:[.,]\d+)?(?![\d/])|[\d.,]*\d")
_AMBIGUOUS_PATTERN = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED_PATTERN = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}")


def _infer_decimal_mark(numeral: str) -> str | None:
    marks = re.findall(r"[.,]", numeral)
    if not marks or _AMBIGUOUS_PATTERN.fullmatch(numeral):
        return None
    return {".": ",", ",": "."}[marks[0]] if len(marks) > 1 and len(set(marks)) == 1 else marks[-1]


def detect_decimal_mark(cells: Iterable[str]) -> str | None:
    """Return None if no cell implies a decimal mark, or if the cells conflict."""
    numerals = (numeral for cell in cells for numeral in _NUMERAL_PATTERN.findall(cell[:_MAX_TEXT_LENGTH]))
    marks = set(map(_infer_decimal_mark, numerals)) - {None}
    return marks.pop() if len(marks) == 1 else None


def normalise_numerals(text: str, decimal_mark: str | None, *, is_integer: bool = False) -> str:
    """Remove thousands separators and use decimal points. `decimal_mark` disambiguates numerals such as `1,500`."""

    def normalise_match(match: re.Match[str]) -> str:
        numeral = re.sub(r"[^\d.,]", "", match[0])
        mark = _infer_decimal_mark(numeral) or decimal_mark
        if _AMBIGUOUS_PATTERN.fullmatch(numeral):
            digits = re.sub("[.,]", "", numeral)
            if is_integer and not (mark and numeral.endswith(f"{mark}000")):
                return digits
            if mark is None:
                raise AmbiguousNumberError(numeral, digits, numeral.replace(",", ".").rstrip("0").rstrip("."))
        units, _mark, decimals = numeral.partition(mark or ".")
        if re.search("[.,]", decimals) or (units and not units.isdigit() and not _GROUPED_PATTERN.fullmatch(units)):
            raise NotANumberError(text)
        return re.sub("[.,]", "", units) + (f".{decimals}" if decimals else "")

    return _NUMERAL_PATTERN.sub(normalise_match, text[:_MAX_TEXT_LENGTH])


def parse_weight(text: str, decimal_mark: str | None, default_unit: str = "") -> Fraction:
    """Return pounds. An unknown `default_unit` is ignored."""
    match = re.fullmatch(r"(.*?[\d¼½¾⅓⅔]) *([a-z#]*)\.?", normalise_numerals(text.casefold(), decimal_mark))
    if not match or match[2] not in _POUNDS_PER_UNIT:
        raise InvalidWeightError(text)
    return parse_number(parse_number(match[1]) * _POUNDS_PER_UNIT.get(match[2] or default_unit, 1))
