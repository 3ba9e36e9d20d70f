"""Derived values of one entry or slot, as text."""

import math
from fractions import Fraction

from haversack.core.i18n import _, ngettext
from haversack.core.numbers import ONE
from haversack.engine.inventory import rates
from haversack.engine.stats.equipment import SizeMismatch, find_size_mismatch
from haversack.engine.stats.fetch import FetchCost
from haversack.engine.stats.report import CharacterReport
from haversack.model.item import Bulk, Entry, Item
from haversack.model.location import TRINKETS, Location
from haversack.model.rules.regions import RegionRole
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.names import format_bulk, format_destination, format_size, format_size_mismatch
from haversack.presentation.numbers import (
    format_adaptive,
    format_decimal,
    format_fraction,
    format_load_amount,
    format_load_number,
    format_pounds,
    format_signed,
    format_slots,
)

_EXPONENTS = ("", "", "²", "³")


def format_quantity(entry: Entry, rules: RuleSet) -> str:
    """Return text such as `14/20`: the pieces, and the capacity of the started stacks."""
    stack_size = entry.item.stack
    if stack_size == 1 or rates.is_rated_as_coin(entry.item, rules):
        return f"{entry.quantity:,}"
    return f"{entry.quantity:,}/{max(1, -(-entry.quantity // stack_size)) * stack_size:,}"


def format_cost(entry: Entry, report: CharacterReport) -> str:
    return format_load_amount(report.load.costs[entry.id].amount, report.rules)


def format_rating(item: Item, rules: RuleSet, size_factor: Fraction = ONE) -> str:
    """Return the weight, Load-Points or bulk, whichever `rules` measures. `size_factor` scales Load-Points."""
    if rules.measure == Measure.WEIGHT:
        weight = rates.get_weight(item, rules)
        return _("weight unknown") if weight is None else format_pounds(weight)
    if rules.measure == Measure.POINTS:
        text = format_load_amount(rates.get_load_points(item, rules) * size_factor, rules)
    else:
        bulk = rates.get_bulk(item, rules)
        text = format_bulk(bulk) if isinstance(bulk, Bulk) else format_slots(bulk)
    if (stack_size := rates.get_stack_size(item, rules)) > 1:
        text = _("{rating} per {count:,}", rating=text, count=stack_size)
    return _("{rating} (derived)", rating=text) if rates.is_rating_derived(item, rules) else text


def format_rating_number(item: Item, report: CharacterReport) -> str:
    """Return the rating without its unit. An asterisk marks a derived rating."""
    rules = report.rules
    if rules.measure == Measure.WEIGHT:
        return "?" if (weight := rates.get_weight(item, rules)) is None else format_adaptive(weight)
    rating = rates.get_load_points(item, rules) if rules.measure == Measure.POINTS else report.index.get_rate(item).cost
    return format_load_number(rating, rules) + "*" * rates.is_rating_derived(item, rules)


def format_cost_derivation(entry: Entry, report: CharacterReport) -> str:
    cost, text = report.load.costs[entry.id], format_cost(entry, report)
    if formula := _format_cost_formula(entry, report):
        text = f"{formula} = {text}"
    if cost.shares_stack:
        text = _("{cost}; it shares a stack with another entry", cost=text)
    return text if cost.is_counted else _("{cost}, not counted here", cost=text)


def _format_cost_formula(entry: Entry, report: CharacterReport) -> str:
    """Return an empty string if the cost is just the item's rating."""
    cost, item, rules, carrier_size = report.load.costs[entry.id], entry.item, report.rules, report.character.size
    size_factor, room = rates.get_size_factor(item, rules, carrier_size), rules.room
    text = format_load_number(cost.rate.cost * item.bearers / size_factor, rules)
    if cost.rate.stack_size == rates.UNLIMITED and room.letters_to_a_slot:
        letters = ngettext("{count} letter", "{count} letters", len(item.name))
        text = f"({letters} + {room.letters_extra}) ÷ {room.letters_to_a_slot}"
    if cost.stack_count != 1:
        text = f"{cost.stack_count:,} × {text}"
    if size_factor != 1:
        ratio = format_adaptive(item.size or ONE)
        ratio = ratio if carrier_size == 1 else f"({ratio} ÷ {format_adaptive(carrier_size)})"
        text += f" × {ratio}{_EXPONENTS[rules.size_power]}"
    if item.bearers > 1:
        text += f" ÷ {_format_bearers(item.bearers)}"
    if contents_cost := cost.amount - cost.stack_count * cost.rate.cost:
        text += " + " + _("{amount} for its contents", amount=format_load_number(contents_cost, rules))
    return "" if text == format_load_number(cost.amount, rules) else text


def _format_bearers(count: int) -> str:
    return ngettext("{count} bearer", "{count} bearers", count)


def format_location(location: Location, report: CharacterReport) -> str:
    return format_destination(report.index.resolve_location(location))


def format_entry_location(entry: Entry, report: CharacterReport) -> str:
    if isinstance(entry.place, int) and (span := report.index.get_span(entry)) > 1:
        return _("slots {numbers}", numbers=f"{entry.place}–{entry.place + span - 1}")
    return format_location(entry.location, report)


def format_fetch_cost(cost: FetchCost) -> str:
    return _("DC {dc} · {rounds} rd", dc=cost.dc, rounds=cost.rounds)


def format_free_room(slot: int, report: CharacterReport) -> str:
    index, location = report.index, Location(slot)
    if not report.rules.has_slot_capacity or index.is_vacant(slot):
        return ""
    entries = index.get_entries_at(location)
    if all(rates.is_rated_as_coin(entry.item, report.rules) for entry in entries):
        count = index.count_fitting_pieces(entries[0], location)
        return (
            ngettext("room for {count:,} coin", "room for {count:,} coins", count)
            if 0 < count < rates.UNLIMITED
            else ""
        )
    free_room = index.get_usage(location).free_room
    return _("room for {amount}", amount=format_fraction(free_room)) if free_room >= report.rules.room.minor else ""


def format_trinkets_usage(report: CharacterReport) -> str:
    return _("{percentage}% full", percentage=math.ceil((1 - report.index.get_usage(TRINKETS).free_room) * 100))


def format_container_usage(container: Entry, report: CharacterReport) -> str:
    weight, capacity = format_decimal(report.index.compute_contents_weight(container)), container.item.capacity
    if capacity is None:
        text = _("{weight} lb", weight=weight)
    else:
        text = _("{weight} of {capacity} lb", weight=weight, capacity=format_decimal(capacity))
    return _("{usage}, weightless", usage=text) if container.item.weightless else text


def find_held_mismatch(entry: Entry, report: CharacterReport) -> SizeMismatch | None:
    mismatch = find_size_mismatch(report.layout, entry.item)
    return mismatch if mismatch and report.layout.get_role(entry.place) == RegionRole.HANDS else None


def list_entry_details(entry: Entry, report: CharacterReport) -> list[str]:
    """Return short phrases for the properties that distinguish an entry."""
    item, rules = entry.item, report.rules
    details = [_("unidentified")] if item.identity else []
    if item.needs_attunement and rules.attunement_limit is not None:
        details.append(_("attuned") if item.attuned else _("not attuned"))
    if rules.armour_class and item.armour_bonus + item.ac_bonus:
        details.append(_("{bonus} AC", bonus=format_signed(item.armour_bonus + item.ac_bonus)))
    if item.speed_bonus:
        details.append(_("{distance} ft", distance=format_signed(item.speed_bonus)))
    if item.max_load_bonus and rules.has_load_bonus:
        details.append(_("+{bonus} max load", bonus=format_decimal(item.max_load_bonus)))
    if item.max_charges:
        details.append(
            ngettext("{left:,} of {count:,} use", "{left:,} of {count:,} uses", item.max_charges, left=item.charges)
        )
    if rules.size_power and item.size and item.size != report.character.size:
        details.append(format_size(item.size, rules))
    if mismatch := find_held_mismatch(entry, report):
        details.append(format_size_mismatch(mismatch))
    if item.bearers > 1:
        details.append(_format_bearers(item.bearers))
    if report.index.has_contents(entry):
        details.append(_("holds {usage}", usage=format_container_usage(entry, report)))
    return details
