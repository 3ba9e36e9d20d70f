"""Counting, adding and removing the coins in an inventory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import replace
from fractions import Fraction

from haversack.core.limits import MAX_QUANTITY
from haversack.core.numbers import ZERO
from haversack.engine import errors
from haversack.engine.economy.prices import CoinAmounts, create_coin_item, get_denomination, round_up_price
from haversack.engine.inventory.constraints import compute_free_capacity
from haversack.engine.inventory.index import InventoryIndex
from haversack.engine.inventory.intake import receive_stacks
from haversack.engine.inventory.placement import relocate_entry
from haversack.engine.inventory.transaction import InventoryTransaction
from haversack.model.item import Entry, ItemKind, ItemStack
from haversack.model.location import Area, Location
from haversack.model.rules.coins import Denomination
from haversack.model.rules.rule_set import RuleSet

type CoinCounts = Mapping[Denomination, int]


def find_coin_entries(index: InventoryIndex) -> list[tuple[Entry, Denomination]]:
    """Return the spendable coins. A carrier cannot spend coins in the stash or in a dropped pack."""
    layout = index.layout
    return [
        (entry, coin)
        for entry in index.entries.values()
        if entry.item.kind == ItemKind.COIN and (coin := get_denomination(entry.item, index.rules))
        if not layout.carries_load or layout.is_on_character(index.get_outermost(entry))
    ]


def count_coins(index: InventoryIndex) -> dict[Denomination, int]:
    """Return the spendable coins, in descending order of value."""
    counts: Counter[str] = Counter()
    for entry, coin in find_coin_entries(index):
        counts[coin.id] += entry.quantity
    return {coin: counts[coin.id] for coin in _sort_descending(index.rules.coins.denominations) if counts[coin.id]}


def compute_value(coins: CoinCounts) -> Fraction:
    return sum((coin.value * count for coin, count in coins.items()), ZERO)


def _sort_descending(coins: Iterable[Denomination]) -> list[Denomination]:
    return sorted(coins, key=lambda coin: -coin.value)


def convert_to_coins(value: Fraction, rules: RuleSet, *, use_all: bool = False) -> dict[Denomination, int]:
    """Round `value` down to the fewest coins. Without `use_all`, only denominations given as change are used."""
    counts, smallest_value = {}, rules.coins.smallest_value
    for coin in _sort_descending(rules.coins.denominations):
        if use_all or coin.given_as_change or coin.value == smallest_value:
            counts[coin], value = divmod(value, coin.value)
    return counts


def convert_amounts(amounts: CoinAmounts, rules: RuleSet) -> Counter[Denomination]:
    """Keep whole amounts in their denominations, and convert fractional parts to smaller coins."""
    counts: Counter[Denomination] = Counter()
    for amount, coin in amounts:
        counts[coin] += int(amount)
        counts.update(convert_to_coins(amount % 1 * coin.value, rules))
    return counts


def adjust_coins(inventory: InventoryTransaction, deltas: CoinCounts) -> None:
    """Remove coins, from Carried first and then from the smallest stacks, and add coins where those were."""
    removed_values: defaultdict[Location, Fraction] = defaultdict(Fraction)
    for coin, delta in deltas.items():
        owed = -delta
        entries = [entry for entry, denomination in find_coin_entries(inventory) if denomination == coin]
        for entry in sorted(entries, key=lambda entry: (entry.place != Area.CARRIED, entry.quantity)):
            if owed > 0 and entry.quantity:
                removed_count = inventory.detach_pieces(entry, owed).quantity
                owed -= removed_count
                removed_values[entry.location] += removed_count * coin.value
    for coin in _sort_descending(coin for coin, delta in deltas.items() if delta > 0):
        # Reuse the existing item, whose name may differ from the denomination's, so that the stacks merge.
        items = (entry.item for entry, denomination in find_coin_entries(inventory) if denomination == coin)
        item, missing = next(items, create_coin_item(coin)), deltas[coin]
        if missing > MAX_QUANTITY:
            raise errors.QuantityLimitError(item)
        while missing and removed_values:
            location = max(removed_values, key=removed_values.__getitem__)
            count = min(missing, removed_values[location] // coin.value) or missing
            _put_coins(inventory, inventory.create_entry(ItemStack(item=item, quantity=count)), location)
            removed_values[location] -= count * coin.value
            missing -= count
        if missing:
            receive_stacks(inventory, [ItemStack(item=item, quantity=missing)])


def _put_coins(inventory: InventoryTransaction, coins: Entry, location: Location) -> None:
    """Put detached coins at `location`, and relocate those beyond its room or capacity."""
    count = min(coins.quantity, inventory.count_fitting_pieces(coins, location))
    if container := inventory.entries.get(location.parent or 0):
        free_weight = compute_free_capacity(inventory, container)
        count = count if free_weight is None else min(count, int(free_weight * inventory.rules.coins.to_a_pound))
    if count:
        inventory.put_entry(replace(coins, quantity=count), location)
    if count < coins.quantity:
        remainder = replace(coins, id=inventory.allocate_id(), quantity=coins.quantity - count)
        relocate_entry(inventory, remainder, errors.NoRoomError(inventory.resolve_location(location)))


def spend_coins(inventory: InventoryTransaction, price: Fraction) -> Fraction:
    """Pay `price`, rounded up to the smallest coin, and receive change. Return the amount paid."""
    coins, rules = count_coins(inventory), inventory.rules
    due = round_up_price(price, rules)
    if compute_value(coins) < due:
        raise errors.InsufficientFundsError(due, coins, rules)
    deltas: Counter[Denomination] = Counter()
    for coin, count in coins.items():
        deltas[coin] = -min(count, due // coin.value)
        due += deltas[coin] * coin.value
    if due:  # every remaining coin is worth more than `due`, so the smallest is changed
        changed_coin = next(coin for coin in reversed(coins) if coins[coin] + deltas[coin])
        deltas[changed_coin] -= 1
        deltas.update(convert_to_coins(changed_coin.value - due, rules))
    adjust_coins(inventory, deltas)
    return -compute_value(deltas)
