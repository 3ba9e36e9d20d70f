"""The undo label and the notice of each kind of edit."""

from collections.abc import Callable
from typing import NamedTuple

from haversack.core.i18n import N_, _
from haversack.engine import summaries
from haversack.engine.members import MemberKind
from haversack.engine.optimizer.sorting import ListsSorted, SortKey
from haversack.engine.play import summaries as play
from haversack.engine.result import Summary
from haversack.presentation.coins import format_coins, format_price
from haversack.presentation.names import format_character_name, format_size, format_stacks
from haversack.presentation.registry import FormatterRegistry
from haversack.presentation.text import format_timestamp


class _Messages(NamedTuple):
    label: str
    notice: str
    values: dict[str, object]


summary_formatters = FormatterRegistry[_Messages]()

# The preview and the notice of edits that also name where the items go.
_PLACEMENT_MESSAGES: dict[type[Summary], tuple[str, str]] = {
    summaries.ItemsAdded: (N_("Add {items} to {places}."), N_("Added {items} to {places}.")),
    summaries.ItemsMoved: (N_("Move {items} to {places}."), N_("Moved {items} to {places}.")),
    summaries.ItemsDuplicated: (N_("Duplicate {items} to {places}."), N_("Duplicated {items} to {places}.")),
    summaries.ItemsPacked: (N_("Pack {items} to {places}."), N_("Packed {items} to {places}.")),
}


def format_undo_label(summary: Summary) -> str:
    messages = summary_formatters.format_value(summary)
    return _(messages.label, **messages.values)


def format_summary(summary: Summary, places: str = "", *, is_preview: bool = False) -> str:
    """Return a sentence in the past tense or, for a preview, in the imperative."""
    messages = summary_formatters.format_value(summary)
    if places and (placement := _PLACEMENT_MESSAGES.get(type(summary))):
        return _(placement[not is_preview], places=places, **messages.values)
    return _("{label}.", label=format_undo_label(summary)) if is_preview else _(messages.notice, **messages.values)


def _get_default_values(summary: Summary) -> dict[str, object]:
    if not isinstance(summary, summaries.ItemsSummary):
        return vars(summary)
    items = format_stacks(summary.stacks)
    if isinstance(summary, summaries.ItemsMoved) and summary.count:
        items = _("{count:,} of {items}", count=summary.count, items=items)
    return vars(summary) | {"items": items}


def _register[S: Summary](
    summary_type: type[S], label: str, notice: str, get_values: Callable[[S], dict[str, object]] = lambda _summary: {}
) -> None:
    """The messages can use the summary's fields, `{items}` for an ItemsSummary, and the keys of `get_values`."""
    summary_formatters.register(
        summary_type, lambda s: _Messages(label, notice, _get_default_values(s) | get_values(s))
    )


def _get_price(summary: summaries.ItemsBought | summaries.ItemsSold | summaries.CoinsPaid) -> dict[str, object]:
    return {"price": format_price(summary.price, summary.rules)}


_register(summaries.ItemsAdded, N_("Add {items}"), N_("Added {items}."))
_register(summaries.ItemsDuplicated, N_("Duplicate {items}"), N_("Duplicated {items}."))
_register(summaries.ItemsPacked, N_("Pack {items}"), N_("Packed {items}."))
_register(summaries.ItemsTakenOff, N_("Take off {items}"), N_("Took off {items}."))
_register(summaries.ItemsDeleted, N_("Delete {items}"), N_("Deleted {items}."))
_register(summaries.ItemsCut, N_("Cut {items}"), N_("Cut {items}."))
_register(summaries.ItemsMoved, N_("Move {items}"), N_("Moved {items}."))
_register(summaries.ItemsWorn, N_("Put on {items}"), N_("Put on {items}."))
_register(summaries.ItemsStashed, N_("Stash {items}"), N_("Stashed {items}."))
_register(
    summaries.ItemsGiven,
    N_("Give {items} to {name}"),
    N_("Gave {items} to {name}."),
    lambda s: {"name": format_character_name(s.recipient)},
)
_register(summaries.ItemEdited, N_("Edit {item.name}"), N_("Edited {item.name}."))
_register(summaries.ItemUsed, N_("Use {item.name}"), N_("Used {item.name}."))
_register(summaries.ItemDrawn, N_("Draw {item.name}"), N_("Drew {item.name}."))
_register(summaries.StackSplit, N_("Split {item.name}"), N_("Split {item.name}."))
_register(summaries.QuantitySet, N_("Set {item.name} to {quantity:,}"), N_("Set {item.name} to {quantity:,}."))
_register(summaries.InventoryTidied, N_("Tidy"), N_("Tidied."))
_register(summaries.LoadLightened, N_("Lighten to {level.name}"), N_("Lightened to {level.name}."))

_register(summaries.ItemsBought, N_("Buy {items} for {price}"), N_("Bought {items} for {price}."), _get_price)
_register(summaries.ItemsSold, N_("Sell {items} for {price}"), N_("Sold {items} for {price}."), _get_price)
_register(summaries.CoinsPaid, N_("Pay {price}"), N_("Paid {price}."), _get_price)
_register(summaries.CoinsGained, N_("Gain {coins}"), N_("Gained {coins}."), lambda s: {"coins": format_coins(s.coins)})
_register(
    summaries.CoinsExchanged,
    N_("Exchange {given} for {received}"),
    N_("Exchanged {given} for {received}."),
    lambda s: {"given": format_coins(s.given), "received": format_coins(s.received)},
)
_register(summaries.CoinsConsolidated, N_("Change coins up"), N_("Changed coins up."))
_register(
    summaries.CoinsSplit,
    N_("Split coins: {coins} each"),
    N_("Split coins: {coins} each."),
    lambda s: {"coins": format_coins(s.share)},
)

_register(summaries.NameEdited, N_("Edit the name"), N_("Edited the name."))
_register(summaries.DescriptionEdited, N_("Edit the description"), N_("Edited the description."))
_register(summaries.NotesEdited, N_("Edit the notes"), N_("Edited the notes."))
_register(summaries.DetailsEdited, N_("Edit character details"), N_("Edited character details."))
_register(summaries.CustomFieldsEdited, N_("Edit counters"), N_("Edited counters."))
_register(summaries.CustomFieldSet, N_("Set {label}"), N_("Set {label}."))
_register(summaries.PortraitSet, N_("Set the portrait"), N_("Set the portrait."))
_register(summaries.PortraitRemoved, N_("Remove the portrait"), N_("Removed the portrait."))
_register(summaries.SpeedSet, N_("Set speed to {speed} ft"), N_("Set speed to {speed} ft."))
_register(summaries.AttributeSet, N_("Set {attribute.label} to {score}"), N_("Set {attribute.label} to {score}."))
_register(
    summaries.SizeChanged,
    N_("Change size to {size}"),
    N_("Changed size to {size}."),
    lambda s: {"size": format_size(s.size, s.rules)},
)
_register(summaries.PackDropped, N_("Drop the pack"), N_("Dropped the pack."))
_register(summaries.PackPickedUp, N_("Pick up the pack"), N_("Picked up the pack."))
_register(summaries.SlotBought, N_("Buy a backpack slot"), N_("Bought a backpack slot."))
_register(summaries.SlotReleased, N_("Give up a backpack slot"), N_("Gave up a backpack slot."))

_register(play.ValueSet, N_("Set {label} to {value}"), N_("Set {label} to {value}."))
_register(play.MaximumSet, N_("Set the maximum of {label} to {value}"), N_("Set the maximum of {label} to {value}."))
_register(play.DamageTaken, N_("Take {amount:,} damage"), N_("Took {amount:,} damage."))
_register(play.HealthRestored, N_("Heal {amount:,}"), N_("Healed {amount:,}."))
_register(play.DeathSaveRecorded, N_("Mark a death save"), N_("Marked the death save."))
_register(play.FeatureUsed, N_("Use {label}"), N_("Used {label}."))
_register(play.SpellCast, N_("Cast {label}"), N_("Cast {label} with a slot of {slot_label}."))
_register(play.CastingAttributeSet, N_("Set the spellcasting ability"), N_("Set the spellcasting ability."))
_register(play.RestTaken, N_("Finish: {label}"), N_("Finished: {label}."))
_register(play.ItemAttuned, N_("Attune to {label}"), N_("Attuned to {label}."))
_register(play.AttunementEnded, N_("End the attunement to {label}"), N_("Ended the attunement to {label}."))
_register(play.ItemConcealed, N_("Mark {label} as unidentified"), N_("Marked {label} as unidentified."))
_register(play.ItemRevealed, N_("Reveal {label}"), N_("Revealed {label}."))
_register(play.RulesUpgraded, N_("Update the rules"), N_("Updated the rules."))
_register(play.ValueAdded, N_("Add {label}"), N_("Added {label}."))
_register(play.ValueEdited, N_("Edit {label}"), N_("Edited {label}."))
_register(play.ValueRemoved, N_("Remove {label}"), N_("Removed {label}."))

_SORT_MESSAGES = {
    SortKey.NAME: (N_("Sort by name"), N_("Sorted the lists by name.")),
    SortKey.LOAD: (N_("Sort by load"), N_("Sorted the lists by load.")),
    SortKey.VALUE: (N_("Sort by value"), N_("Sorted the lists by value.")),
    SortKey.KIND: (N_("Sort by kind"), N_("Sorted the lists by kind.")),
}
summary_formatters.register(ListsSorted, lambda s: _Messages(*_SORT_MESSAGES[s.key], {}))

_MEMBER_MESSAGES = {
    MemberKind.CHARACTER: (N_("Add a character"), N_("Added a character.")),
    MemberKind.HIRELING: (N_("Add a hireling"), N_("Added a hireling.")),
    MemberKind.MULE: (N_("Add a mule"), N_("Added a mule.")),
    MemberKind.PONY: (N_("Add a pony"), N_("Added a pony.")),
    MemberKind.HORSE: (N_("Add a horse"), N_("Added a horse.")),
    MemberKind.PILE: (N_("Add a shared pile"), N_("Added a shared pile.")),
}
summary_formatters.register(summaries.MemberAdded, lambda s: _Messages(*_MEMBER_MESSAGES[s.kind], {}))
_register(
    summaries.MembersImported,
    N_("Add {items}"),
    N_("Added {items}."),
    lambda s: {"items": ", ".join(map(format_character_name, s.characters))},
)
_register(
    summaries.MemberRemoved,
    N_("Remove {name}"),
    N_("Removed {name}."),
    lambda s: {"name": format_character_name(s.character)},
)
_register(summaries.RulesSwitched, N_("Switch to {rules.name}"), N_("Switched to {rules.name}."))
_register(summaries.RulesEdited, N_("Edit the rules"), N_("Edited the rules."))
_register(summaries.SheetRepaired, N_("Repair"), N_("Repaired."))
_register(summaries.SourceImported, N_("Import {name}"), N_("Imported {name}."))
_register(summaries.FileReloaded, N_("Reload {name}"), N_("Reloaded {name}."))
_register(
    summaries.BackupRestored,
    N_("Go back to {time}"),
    N_("Went back to {time}."),
    lambda s: {"time": format_timestamp(s.timestamp)},
)
