"""Parsing of one cell of an item table."""

import re
from collections.abc import Iterable
from fractions import Fraction

from haversack.core.errors import HaversackError
from haversack.core.import_errors import InvalidFlagError, InvalidKindError
from haversack.core.numbers import parse_integer, parse_number
from haversack.engine.economy.prices import parse_price
from haversack.engine.import_events import UnknownKindIgnored
from haversack.formats.importers.columns import parse_heading_unit, unescape_cell
from haversack.formats.importers.draft import ImportRow
from haversack.formats.importers.numerals import normalise_numerals, parse_weight
from haversack.model.item import Bulk, Item, ItemKind
from haversack.model.rules.rule_set import RuleSet

_INTEGER_COLUMN_FIELDS = ("stack", "armour_bonus", "dex_cap", "strength_needed", "ac_bonus", "speed_bonus", "bearers")
_FLAG_COLUMN_FIELDS: tuple[str, ...] = (
    "bonus_raises_all",
    "consumable",
    "urgent",
    "hand_only",
    "weightless",
    "look_up",
    "equipped",
)
_FLAG_COLUMN_FIELDS += ("restock", "two_handed", "finesse", "ranged", "proficient", "needs_attunement", "attuned")
_ENUM_COLUMN_FIELDS = ("supply", "stows_in", "recharge")
_TRUE_VALUES = ("yes", "y", "true", "x", "1", "✓", "✔", "equipped", "worn")
_FALSE_VALUES = ("no", "n", "false", "0")
_KINDS_BY_NAME = {kind.value: kind for kind in ItemKind} | {
    "armor": ItemKind.ARMOUR,
    "ammo": ItemKind.AMMUNITION,
    "clothing": ItemKind.OUTFIT,
    "clothe": ItemKind.OUTFIT,  # lookup removes a trailing s
    "currency": ItemKind.COIN,
}
_QUANTITY_AFFIX_PATTERN = re.compile(r"^[x×] ?| ?(?:[x×]|pcs\.?|pieces?|days?)$")
_SLOT_PATTERN = re.compile(r"(?:slots? ?|#)?(\d{1,6})(?:\.0+| ?[-–] ?\d+)?")
# Players' own spreadsheets have columns with these headings too, filled with free text.
_FREE_TEXT_COLUMN_FIELDS: tuple[str, ...] = (
    "damage",
    "versatile_damage",
    "damage_type",
    "range",
    "properties",
    "attack_bonus",
)
_FREE_TEXT_COLUMN_FIELDS += ("finesse", "ranged", "proficient", "needs_attunement", "attuned", "modifiers")


def is_blank_cell(cell: str) -> bool:
    return cell.casefold() in ("", "-", "--", "---", "–", "—", "n/a", "?")


class CellParser:
    def __init__(self, rules: RuleSet, decimal_mark: str | None, headings: dict[str, str]) -> None:
        """`headings` maps the field of each column to its heading."""
        self.headings = headings
        self._rules, self._decimal_mark = rules, decimal_mark
        self._units = {column_field: parse_heading_unit(heading) for column_field, heading in headings.items()}

    def parse_cell(self, column_field: str, text: str, row: ImportRow) -> object:
        """Raises InvalidValueError. Returns None for an ignored value, and appends a remark to `row`."""
        if (number := self._parse_numeric_cell(column_field, text)) is not None:
            return number
        folded = text.casefold()
        if column_field in _FLAG_COLUMN_FIELDS:
            if folded not in _TRUE_VALUES + _FALSE_VALUES:
                raise InvalidFlagError(text)
            return folded in _TRUE_VALUES
        if column_field == "bulk":
            return Bulk(folded) if folded in Bulk else self._normalise_numerals(re.sub(" ?slots?$", "", folded))
        if column_field in _ENUM_COLUMN_FIELDS:
            return folded
        if column_field == "kind":
            return self._parse_kind(folded, row)
        if column_field == "place" and (slot := _SLOT_PATTERN.fullmatch(folded)):
            return int(slot[1])
        return text.replace("\r\n", "\n") if column_field == "notes" else " ".join(text.split())

    def is_free_text_column(self, column_field: str, cells: Iterable[str], row: ImportRow) -> bool:
        """Whether `column_field` is a weapon or magic field, and one of `cells` is no valid value of it."""
        try:
            for cell in set(cells) if column_field in _FREE_TEXT_COLUMN_FIELDS else ():
                if not is_blank_cell(cell):
                    Item.parse_data(
                        {"name": "-", column_field: self.parse_cell(column_field, unescape_cell(cell), row)}
                    )
        except HaversackError:
            return True
        return False

    def _normalise_numerals(self, text: str, *, is_integer: bool = False) -> str:
        return normalise_numerals(text, self._decimal_mark, is_integer=is_integer)

    def _parse_numeric_cell(self, column_field: str, text: str) -> int | Fraction | None:
        """Return None if `column_field` is not numeric."""
        if column_field == "quantity":
            count_text = _QUANTITY_AFFIX_PATTERN.sub("", text.casefold())
            return parse_integer(self._normalise_numerals(count_text, is_integer=True))
        if column_field in _INTEGER_COLUMN_FIELDS or column_field.endswith(("charges", "attack_bonus")):
            return parse_integer(self._normalise_numerals(text, is_integer=True))
        if column_field.endswith("weight") or column_field == "capacity":
            return parse_weight(text, self._decimal_mark, self._units[column_field])
        if column_field.endswith("price"):
            amount, unit = self._normalise_numerals(text), self._units[column_field]
            uses_heading_unit = amount[-1].isdigit() and self._rules.coins.find_denomination(unit)
            return parse_price(f"{amount} {unit}" if uses_heading_unit else amount, self._rules)
        if column_field in ("load_points", "max_load_bonus"):
            return parse_number(self._normalise_numerals(text.casefold().removesuffix("lp")))
        return self._rules.parse_size(self._normalise_numerals(text)) if column_field == "size" else None

    def _parse_kind(self, text: str, row: ImportRow) -> ItemKind | None:
        if kind := _KINDS_BY_NAME.get(text.removesuffix("s")):
            return kind
        if self.headings["kind"].casefold() == "kind":
            raise InvalidKindError(text)
        row.remarks.append(UnknownKindIgnored(text))  # under another heading it is a user-defined category
        return None
