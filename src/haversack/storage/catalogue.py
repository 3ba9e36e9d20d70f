"""The searchable catalogue: built-in items, the user's items, the rule set's coins, and packs."""

import logging
import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

lazy from rapidfuzz import fuzz, process, utils

from haversack.core.errors import HaversackError
from haversack.core.numbers import parse_number
from haversack.engine.economy.prices import create_coin_item
from haversack.model.item import Item, ItemKind, ItemStack
from haversack.model.location import Area
from haversack.model.rules.rule_set import RuleSet
from haversack.storage.item_names import get_name_keys
from haversack.storage.item_traits import load_catalogue_rows
from haversack.storage.paths import RESOURCE_DIRECTORY
from haversack.storage.user_catalogue import load_user_items

_INTEGER_COLUMNS = ("stack", "armour_bonus", "dex_cap", "strength_needed", "max_charges")
_QUALIFIER_PATTERN = re.compile(r",? *\+\d\b|\([^()\d]*\)")
_MIN_SEARCH_SCORE = 72
_EXACT_MATCH_SCORE = 400

_logger = logging.getLogger(__name__)


class ListingMark(StrEnum):
    """The values of the `mark` column."""

    NONE = ""
    WORN = auto()  # worn when added
    STASH = auto()  # stashed when added
    ASKS_FOR_BULK = "asks"  # the user is asked for its slots and bearers


class Listing:
    """One catalogue row. Its Item is validated on first use, because launch displays only a few."""

    def __init__(self, source: Item | Mapping[str, str], *, is_user_defined: bool = False) -> None:
        row = {"name": source.name} if isinstance(source, Item) else source
        self._source, self.is_user_defined = source, is_user_defined
        self.name = row["name"]
        self.aliases = [name for name in row.get("also", "").split("|") if name]
        self.default_quantity = int(row.get("bundle") or 1)
        self.mark = ListingMark(row.get("mark", ""))

    @cached_property
    def item(self) -> Item:
        if isinstance(self._source, Item):
            return self._source
        fields: dict[str, object] = {
            key: int(text) if key in _INTEGER_COLUMNS else text == "true" or text
            for key, text in self._source.items()
            if text and key in Item.model_fields
        }
        return Item.parse_data({**fields, "charges": fields.get("max_charges", 0)})

    @property
    def default_place(self) -> Area | None:
        return {ListingMark.WORN: Area.WORN, ListingMark.STASH: Area.STASH}.get(self.mark)

    def build_stack(self, quantity: int | None = None) -> ItemStack:
        quantity = self.default_quantity if quantity is None else quantity
        return ItemStack(item=self.item, quantity=quantity, place=self.default_place, place_is_hint=True)


class Pack(NamedTuple):
    name: str
    price: Fraction | None
    contents: tuple[tuple[Listing, int], ...]

    def build_stacks(self) -> list[ItemStack]:
        return [listing.build_stack(quantity) for listing, quantity in self.contents]


@cache
def _load_built_in() -> tuple[list[Listing], list[Pack]]:
    listings = {row["name"]: Listing(row) for row in load_catalogue_rows()}
    packs = [
        Pack(
            pack["name"],
            parse_number(pack["price"]) if "price" in pack else None,
            tuple((listings[name], quantity) for name, quantity in pack["items"].items()),
        )
        for pack in tomllib.loads((RESOURCE_DIRECTORY / "packs.toml").read_text("utf-8"), parse_float=Decimal)["pack"]
    ]
    return sorted(listings.values(), key=lambda listing: listing.name), packs


class Catalogue:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.load_error: HaversackError | None = None  # why the user's items are missing
        built_in, self.packs = _load_built_in()
        try:
            user_listings = [Listing(item, is_user_defined=True) for item in load_user_items()]
        except HaversackError as error:
            _logger.warning("Ignoring the user's catalogue: %s", error)
            user_listings, self.load_error = [], error
        coins = [Listing({"name": coin.name, "also": coin.id, "kind": "coin"}) for coin in rules.coins.denominations]
        overridden = {listing.name.casefold() for listing in user_listings}
        self.listings = [*user_listings, *(b for b in built_in if b.name.casefold() not in overridden), *coins]

    @cached_property
    def _named_results(self) -> list[tuple[str, Listing | Pack]]:
        results: list[Listing | Pack] = [*self.listings, *self.packs]
        aliases = [(alias, listing) for listing in self.listings for alias in listing.aliases]
        return [*((result.name, result) for result in results), *aliases]

    @cached_property
    def _results_by_key(self) -> dict[str, Listing | Pack]:
        return {key: result for name, result in reversed(self._named_results) for key in get_name_keys(name)[:2]}

    def find_exact(self, name: str) -> Listing | Pack | None:
        """Match by `get_name_keys`, without tolerance for typos."""
        if coin := self.rules.coins.find_denomination(name):
            return Listing(create_coin_item(coin))
        return next((self._results_by_key[key] for key in get_name_keys(name) if key in self._results_by_key), None)

    def find_base_item(self, name: str) -> Listing | None:
        """Match a name such as `Longsword +1` or `Handaxe (offhand)` without its qualifier."""
        base_name = _QUALIFIER_PATTERN.sub("", name)
        result = self.find_exact(base_name) if base_name != name else None
        return result if isinstance(result, Listing) and result.item.kind != ItemKind.COIN else None

    def search_fuzzy(self, text: str) -> list[Listing | Pack]:
        """Return the matches in descending order of score."""
        query, exact_match = " ".join(text.casefold().split())[:60], self.find_exact(text)
        matches: dict[int, tuple[float, Listing | Pack]] = {}
        for name, result in self._named_results:
            is_alias = name != result.name
            score = (
                _EXACT_MATCH_SCORE if result is exact_match else _score_name(query, name.casefold(), is_alias=is_alias)
            )
            if score >= max(_MIN_SEARCH_SCORE, matches.get(id(result), (0, result))[0]):
                matches[id(result)] = score, result
        return [result for _score, result in sorted(matches.values(), key=lambda match: -match[0])]

    def suggest_name(self, name: str) -> str | None:
        """Return the catalogue name that `name` probably misspells."""
        names = [known_name for known_name, _result in self._named_results]
        best = process.extractOne(name, names, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=80)
        return self._named_results[best[2]][1].name if best else None


def _score_name(query: str, name: str, *, is_alias: bool) -> float:
    """Rank word prefixes above substrings, and substrings above fuzzy matches."""
    if f" {query}" in f" {name}":
        return 300 - 50 * is_alias - len(name) / 10 - 5 * (not name.startswith(query))
    if query in name:
        return 200 - len(name) / 10
    parts = [name, *name.split(), name[: len(query)]] if len(query) > 3 else [name]
    return max(fuzz.token_sort_ratio(query, name), *(fuzz.ratio(query, part) - 1 for part in parts))
