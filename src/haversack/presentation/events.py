"""Messages for the side effects of edits, and for warnings."""

from collections.abc import Iterable

from haversack.core.i18n import _, ngettext
from haversack.core.limits import MAX_ENTRIES, MAX_QUANTITY
from haversack.engine import events
from haversack.engine.result import Event
from haversack.engine.stats import warnings
from haversack.presentation.coins import format_coins, format_price
from haversack.presentation.errors import format_error
from haversack.presentation.names import (
    format_character_name,
    format_destination,
    format_size_mismatch,
    format_stack,
    format_stacks,
)
from haversack.presentation.registry import FormatterRegistry, event_formatters
from haversack.presentation.text import truncate_text

_preview_formatters = FormatterRegistry[str]()
_register = event_formatters.register


def format_event(event: Event) -> str:
    return event_formatters.format_value(event)


def format_events(events: Iterable[Event]) -> list[str]:
    return list(map(format_event, events))


def format_event_preview(event: Event) -> str:
    """Use the future tense, for events that have such a message."""
    return (_preview_formatters if type(event) in _preview_formatters.formatters else event_formatters).format_value(
        event
    )


def _get_relocation_values(event: events.EntryRelocated) -> dict[str, str]:
    names = list(dict.fromkeys(map(format_destination, event.destinations)))
    places = ", ".join(names)
    if len(names) > 3:
        places = ngettext(
            "{first} and {count} more place", "{first} and {count} more places", len(names) - 1, first=names[0]
        )
    return {"item": format_stack(event.entry), "places": places, "reason": format_error(event.reason)}


def _get_swap_values(event: events.EntriesSwapped) -> dict[str, str]:
    return {"items": format_stacks(event.entries), "place": format_destination(event.destination)}


def _get_remainder_values(event: events.RemainderKept) -> dict[str, str]:
    return {"item": format_stack(event.entry), "place": format_destination(event.destination)}


def _get_item_values(event: events.WornItemReplaced | events.DepletedEntryStashed) -> dict[str, str]:
    return {"item": event.item.name, "place": format_destination(event.destination)}


_register(events.EntryRelocated, lambda e: _("{item} went to {places}. {reason}", **_get_relocation_values(e)))
_register(events.EntriesSwapped, lambda e: _("{items} went to {place}.", **_get_swap_values(e)))
_register(
    events.RemainderKept, lambda e: _("{item} stayed in {place}: it did not all fit.", **_get_remainder_values(e))
)
_register(events.DepletedEntryStashed, lambda e: _("{item} had run out, and went to {place}.", **_get_item_values(e)))
_preview_formatters.register(
    events.EntryRelocated, lambda e: _("{item} will go to {places}. {reason}", **_get_relocation_values(e))
)
_preview_formatters.register(events.EntriesSwapped, lambda e: _("{items} will go to {place}.", **_get_swap_values(e)))
_preview_formatters.register(
    events.RemainderKept, lambda e: _("{item} will stay in {place}: it did not all fit.", **_get_remainder_values(e))
)
_preview_formatters.register(
    events.DepletedEntryStashed, lambda e: _("{item} had run out, and will go to {place}.", **_get_item_values(e))
)

_register(events.WornItemReplaced, lambda e: _("{item} came off, and is in {place}.", **_get_item_values(e)))
_register(events.DepletedEntryRemoved, lambda e: _("That was the last {item}.", item=e.item.name))
_register(events.OverfullContainerKept, lambda e: _("{reason} It is kept overfull.", reason=format_error(e.error)))
_register(
    events.RegionRepacked,
    lambda e: _(
        "{region} was packed again in the same order, so its slot numbers have changed.", region=e.region.label
    ),
)
_register(
    events.SearchLimitReached, lambda e: _("There is too much here to try every packing, so a tighter one may exist.")
)
_register(events.ValueChanged, lambda e: _("{label}: {before:,} → {after:,}.", **vars(e)))
_register(
    events.CounterConverted,
    lambda e: _("The counter {counter_label} moves to the character's {target_label}.", **vars(e)),
)
_register(events.PricePaid, lambda e: _("Paid {price}.", price=format_price(e.price, e.rules)))
_register(events.CoinRemainderKept, lambda e: _("{coins} did not divide, and stayed.", coins=format_coins(e.coins)))
_register(events.UserRulesSaved, lambda e: _("{rules} is kept among your own rules.", rules=e.rules.name))
_register(
    events.MemberEvent,
    lambda e: _("{name}: {message}", name=format_character_name(e.character), message=format_event(e.event)),
)

_register(
    events.CharacterIdReassigned,
    lambda e: _("{name} had another character's id, and has a new one.", name=format_character_name(e.character)),
)
_register(
    events.EntryIdReassigned,
    lambda e: _("{item} had another item's id, and has a new one.", item=format_stack(e.entry)),
)
_register(
    events.ParentCleared,
    lambda e: _("{item} had both a place and a container, and keeps the place.", item=format_stack(e.entry)),
)
_register(
    events.InvalidParentRepaired,
    lambda e: _(
        "{item} was inside something that is not a single container, and is now Carried.", item=format_stack(e.entry)
    ),
)
_register(
    events.ContainerCycleRepaired,
    lambda e: _("{item} was inside itself, and is now Carried.", item=format_stack(e.entry)),
)
_register(
    events.OversizedStackSplit,
    lambda e: _(
        "{item} ×{quantity:,} was past the limit of {limit:,}, and is now several entries.",
        item=truncate_text(e.item_name),
        quantity=e.quantity,
        limit=MAX_QUANTITY,
    ),
)
_register(
    events.EntriesMovedToPile,
    lambda e: ngettext(
        "{name} had more than {limit:,} entries, so {count:,} is now in a pile of its own.",
        "{name} had more than {limit:,} entries, so {count:,} are now in a pile of their own.",
        e.count,
        name=truncate_text(e.character_name) or _("Unnamed"),
        limit=MAX_ENTRIES,
    ),
)

_register(warnings.WeaponNeedsBothHands, lambda e: _("{item} needs both hands", item=e.item.name))
_register(warnings.CarryingNeedsHand, lambda e: _("Carrying needs a free hand"))
_register(warnings.CarryingNeedsBothHands, lambda e: _("Carrying {item} needs both hands free", item=e.item.name))
_register(
    warnings.HeldItemSizeMismatch,
    lambda e: _("{item} is {mismatch}", item=e.item.name, mismatch=format_size_mismatch(e.mismatch)),
)
_register(warnings.ContainerOverfull, lambda e: format_error(e.error))
_register(warnings.TooManyAttunements, lambda e: _("Attuned to more than {limit} items", limit=e.limit))
_register(warnings.PackIsDropped, lambda e: _("The pack is dropped, and does not count"))
