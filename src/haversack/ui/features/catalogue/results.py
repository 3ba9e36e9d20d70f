"""The search results for the text of the Add gear field."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from haversack.core.errors import HaversackError
from haversack.core.i18n import _, ngettext
from haversack.core.limits import MAX_NAME_LENGTH
from haversack.core.numbers import ONE
from haversack.engine.economy.prices import compute_list_price
from haversack.engine.inventory.rates import get_size_factor
from haversack.engine.stats.report import CharacterReport
from haversack.model.item import SIZED_KINDS, Item, ItemKind, ItemStack
from haversack.presentation.entries import format_rating
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_event
from haversack.presentation.names import format_kind, format_size
from haversack.presentation.numbers import format_item_count, format_signed
from haversack.presentation.text import join_parts
from haversack.storage.catalogue import Catalogue, Listing, ListingMark, Pack
lazy from haversack.formats.importers.draft import ImportDraft
lazy from haversack.formats.importers.matching import RowMatch, match_rows
lazy from haversack.formats.importers.typed_list import read_typed_list


@dataclass(eq=False)
class SearchResult:
    """One row. A listing's stacks are built when the row is first painted."""

    source: Listing | Pack | list[ItemStack]
    quantity: int | None = None
    requires_bulk_prompt: bool = False
    remark: str = ""
    error: HaversackError | None = None
    typed_text: str = ""
    correction: tuple[str, str] | None = None  # the typed name, and the catalogue name that it probably misspells

    @cached_property
    def stacks(self) -> list[ItemStack]:
        if isinstance(self.source, Listing):
            return [self.source.build_stack(self.quantity)]
        return self.source.build_stacks() if isinstance(self.source, Pack) else self.source

    @property
    def stack_count(self) -> int:
        return len(self.source.contents if isinstance(self.source, Pack) else self.stacks)

    @property
    def is_user_defined(self) -> bool:
        return isinstance(self.source, Listing) and self.source.is_user_defined

    @property
    def item(self) -> Item | None:
        return self.stacks[0].item if not isinstance(self.source, Pack) and len(self.stacks) == 1 else None

    @property
    def price(self) -> Fraction | None:
        if isinstance(self.source, Pack):
            return self.source.price
        return compute_list_price(self.stacks[0]) if self.item else None

    def format_title(self) -> str:
        if isinstance(self.source, Pack):
            return self.source.name
        if len(self.stacks) != 1:
            return format_item_count(len(self.stacks)) if self.stacks else self.typed_text or _("Not added")
        return format_quantified_name(self.stacks[0])

    def format_details(self, report: CharacterReport) -> str:
        if self.error:
            return format_error(self.error)
        if self.remark or not (item := self.item):
            return self.remark or ngettext("a pack of {count} thing", "a pack of {count} things", self.stack_count)
        size, place = item.size and format_size(item.size, report.rules), self.typed_text and self.stacks[0].place
        is_made_to_fit = item.size is None and item.kind in SIZED_KINDS
        size_factor = ONE if is_made_to_fit else get_size_factor(item, report.rules, report.character.size)
        armour = (
            _("AC {bonus}", bonus=format_signed(item.armour_bonus))
            if item.armour_bonus and report.rules.armour_class
            else ""
        )
        rating = format_rating(item, report.rules, size_factor)
        parts = _("yours") * self.is_user_defined, armour, rating, size or "", str(place or "")
        return join_parts(" · ", parts)


class SearchResults(NamedTuple):
    rows: list[SearchResult]
    is_typed_list: bool = False  # if so, all rows are added together


def format_quantified_name(stack: ItemStack) -> str:
    return stack.item.name if stack.quantity == 1 else f"{stack.item.name} ×{stack.quantity:,}"


def search_catalogue(text: str, catalogue: Catalogue) -> SearchResults:
    if not text.strip():
        return SearchResults([*map(_convert_result, catalogue.packs), *map(_convert_result, catalogue.listings)])
    draft = ImportDraft(catalogue)
    try:
        read_typed_list(text, draft)
        if is_heading := not draft.rows and text.strip().replace(" ", "").isalpha():
            read_typed_list(f"1 {text}", draft)  # with a quantity, a heading such as "belt" parses as an item name
    except HaversackError as error:
        return SearchResults([SearchResult([], error=error)], is_typed_list=True)
    matches = match_rows(draft)
    typed_rows = [_convert_match(match, catalogue, is_in_list=len(matches) > 1) for match in matches]
    if len(matches) != 1:
        return SearchResults(typed_rows, is_typed_list=True)
    match, row = matches[0], matches[0].row
    if match.error or len(row.name) > MAX_NAME_LENGTH:
        return SearchResults(typed_rows)
    found = catalogue.search_fuzzy(row.name)
    if kind_listings := _find_kind_listings(text, catalogue):
        found = list(dict.fromkeys([*found[: bool(match.catalogue_name)], *kind_listings, *found]))
    found_rows = [_convert_result(result, None if is_heading else row.quantity) for result in found]
    if not match.catalogue_name:
        return SearchResults(found_rows + typed_rows)
    is_variant = len(match.stacks) == 1 and (  # such as "Longsword +1"
        not found or found[0].name != match.stacks[0].item.name or row.item_fields or row.equipped or row.place
    )
    return SearchResults(typed_rows + found_rows if is_variant else found_rows)


def _find_kind_listings(text: str, catalogue: Catalogue) -> list[Listing]:
    """Return the listings of the ItemKind that `text` names, in the singular or plural."""
    name = text.strip().casefold().replace("armor", "armour")
    kinds = [kind for kind in ItemKind if format_kind(kind).casefold() in (name, name.removesuffix("s"))]
    return [listing for listing in catalogue.listings if listing.item.kind in kinds] if kinds else []


def _requires_bulk_prompt(result: Listing | Pack | None) -> bool:
    return isinstance(result, Listing) and result.mark == ListingMark.ASKS_FOR_BULK


def _convert_result(result: Listing | Pack, quantity: int | None = None) -> SearchResult:
    return SearchResult(result, quantity, _requires_bulk_prompt(result))


def _convert_match(match: RowMatch, catalogue: Catalogue, *, is_in_list: bool) -> SearchResult:
    row, suggestion = match.row, match.suggested_name
    if row.skip_reason:
        remark = format_event(row.skip_reason)
    elif match.catalogue_name:
        remark = match.catalogue_name if len(match.stacks) > 1 else ""
    else:
        remark = _("new, or click for {name}", name=suggestion) if suggestion and is_in_list else _("new item")
    return SearchResult(
        match.stacks,
        requires_bulk_prompt=_requires_bulk_prompt(catalogue.find_exact(match.catalogue_name)),
        remark=remark,
        error=match.error,
        typed_text=row.text,
        correction=(row.name, suggestion) if suggestion else None,
    )
