"""Messages for rejected edits and placements."""

from collections.abc import Callable

from haversack.core import limits
from haversack.core.i18n import N_, _
from haversack.engine import errors
from haversack.model.sheet import CharacterNotFoundError
from haversack.presentation.coins import format_coins, format_price
from haversack.presentation.names import format_character_name, format_destination, format_stack, format_stacks
from haversack.presentation.numbers import format_decimal
from haversack.presentation.registry import error_formatters
from haversack.presentation.text import quote_value


def _register[Error](
    error_type: type[Error], message: str, get_values: Callable[[Error], dict[str, object]] = lambda _error: {}
) -> None:
    """`message` can use the error's fields, as in `{item.name}`, and the keys of `get_values`."""
    error_formatters.register(error_type, lambda error: _(message, **vars(error) | get_values(error)))


def _get_place(error: errors.MissingPlaceError | errors.NoRoomError | errors.TrinketsFullError) -> dict[str, object]:
    return {"place": format_destination(error.destination)}


def _get_name(error: errors.NoHandsError | errors.IndivisibleCoinsError) -> dict[str, object]:
    return {"name": format_character_name(error.character)}


_register(CharacterNotFoundError, N_("That character is no longer on the sheet."))
_register(
    errors.EntryLimitError,
    N_("A character can have at most {limit:,} entries."),
    lambda e: {"limit": limits.MAX_ENTRIES},
)
_register(
    errors.CharacterLimitError,
    N_("A sheet can hold at most {limit} characters."),
    lambda e: {"limit": limits.MAX_CHARACTERS},
)
_register(
    errors.ContainerDepthError,
    N_("Containers can be at most {limit} deep."),
    lambda e: {"limit": limits.MAX_CONTAINER_DEPTH},
)
_register(
    errors.EntryTooDeepError,
    N_("{name} is more than {limit} containers deep."),
    lambda e: {"name": quote_value(e.item.name), "limit": limits.MAX_CONTAINER_DEPTH},
)
_register(
    errors.QuantityLimitError,
    N_("An entry can hold at most {limit:,} of {item.name}."),
    lambda e: {"limit": limits.MAX_QUANTITY},
)
_register(errors.InconsistentSheetError, N_("That was not done, because the sheet would not reopen as it is shown."))
_register(errors.StaleEditError, N_("The sheet changed meanwhile, so that was not done. Try again."))

_register(errors.PackDroppedError, N_("The pack is dropped. Pick it up first."))
_register(errors.HandOnlyError, N_("{item.name} is too unwieldy to stow: it can only be Carried or stashed."))
_register(errors.MissingPlaceError, N_("There is no {place} here."), _get_place)
_register(errors.UnknownRegionError, N_("{rules.name} has no place called {name}."))
_register(errors.NotATrinketError, N_("Only insignificant items go in {region.label}."))
_register(errors.TrinketsFullError, N_("{place} is too full for {item.name}."), _get_place)
_register(errors.NoHandsError, N_("{name} has no hands."), _get_name)
_register(errors.SlotLockedError, N_("Slot {slot} is not owned yet."))
_register(errors.SlotRemovedError, N_("Slot {slot} is gone."))
_register(errors.FilledContainerInSlotError, N_("A filled {item.name} can only be Carried or stashed."))
_register(errors.SpanTooLargeError, N_("{item.name} needs {span:,} slots, and {region.label} has {slot_count}."))
_register(errors.NotWearableError, N_("{item.name} cannot be worn: only armour and outfits can."))
_register(
    errors.WrongSizeError, N_("{item.name} is {item_size.name}, and cannot be worn by someone {wearer_size.name}.")
)
_register(errors.AlreadyWornError, N_("{item.name} is already worn, and only one can be."))
_register(errors.WornLimitError, N_("Only one can be worn."))
_register(errors.ContainerCycleError, N_("{item.name} cannot go inside itself."))
_register(errors.ContainerNotFoundError, N_("That container is not on the sheet."))
_register(
    errors.NotAContainerError,
    N_("{name} cannot hold anything: only a single container can."),
    lambda e: {"name": format_stack(e.entry)},
)
_register(errors.ContainerNotEmptyError, N_("Empty {item.name} first."))
_register(
    errors.CapacityExceededError,
    N_("{item.name} holds {capacity} lb, and that is {weight} lb."),
    lambda e: {"capacity": format_decimal(e.capacity), "weight": format_decimal(e.contents_weight)},
)
_register(errors.NoRoomError, N_("There was no room in {place}."), _get_place)
_register(
    errors.NoRoomForDropError,
    N_("There is no room for {items} in {region.label}, even by moving things along."),
    lambda e: {"items": format_stacks(e.entries)},
)
_register(errors.RegionFullError, N_("{region.label} was full when its turn came."))
_register(errors.NoOtherRoomError, N_("There was no room elsewhere."))
_register(errors.PartialFitError, N_("It did not all fit."))
_register(errors.SlotNeededError, N_("Its place was needed."))
_register(errors.HandNeededError, N_("The hand was needed."))

_register(errors.EntryNotFoundError, N_("That item is no longer on the sheet."))
_register(errors.EmptyDropError, N_("There is nothing to put there."))
_register(errors.ZeroCountError, N_("Take at least one."))
_register(errors.DepletedError, N_("{item.name} has run out."))
error_formatters.register(
    errors.SplitRangeError,
    lambda e: _("Split off between 1 and {count:,}.", count=e.quantity - 1) if e.quantity > 1 else _("It is only one."),
)

_register(
    errors.InsufficientFundsError,
    N_("That costs {price}, and the purse has {coins} within reach."),
    lambda e: {"price": format_price(e.price, e.rules), "coins": format_coins(e.coins)},
)
_register(errors.InsufficientCoinsError, N_("The purse has only {count:,} {coin.id} within reach."))
_register(errors.ExchangeTooSmallError, N_("It takes {minimum_count:,} {given.id} to get any {received.id}."))
_register(errors.MissingPriceError, N_("{name} has no price."))
_register(errors.PriceTooSmallError, N_("The price of {item.name} is less than the smallest coin."))
_register(errors.NothingToSellError, N_("Type a price, or 0 to give it away."))
_register(errors.IndivisibleCoinsError, N_("{name} has too few coins to share among {share_count}."), _get_name)
_register(errors.NoLockedSlotError, N_("Every backpack slot is already owned."))
_register(errors.NoOwnedSlotError, N_("There is no backpack slot to give up."))

_register(
    errors.UnknownStatError,
    N_("{rules_name} has nothing to set called {name}. It has: {ids}."),
    lambda e: {"name": quote_value(e.stat_id), "ids": ", ".join(e.known_ids)},
)
_register(errors.MissingMaximumError, N_("Type the maximum of {label} first."))
_register(errors.NotDyingError, N_("Death saves are made at 0 hit points, until stable or dead."))
_register(errors.NoSpellSlotError, N_("There is no slot of level {level} or higher left for {name}."))
_register(errors.FeatureDepletedError, N_("{name} has no uses left."))
_register(errors.NoAmmunitionError, N_("There is no {item.ammunition} within reach for {item.name}."))
_register(errors.AttunementLimitError, N_("The limit of attuned items is {limit}. End one attunement first."))

_register(errors.DuplicatePileError, N_("The party already has a shared pile."))
_register(errors.LastCharacterError, N_("A sheet needs at least one character."))
_register(errors.LevelUnreachableError, N_("That level cannot be reached with what may be left."))
