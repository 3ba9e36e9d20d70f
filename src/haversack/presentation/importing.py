"""Messages for imports. The importers load this module, so that launch does not."""

from collections.abc import Callable, Iterable

from haversack.core.i18n import N_, _
from haversack.core.limits import MAX_NOTES_LENGTH
from haversack.core.source_positions import RowLabel
from haversack.engine import import_events as events
from haversack.model.rules.rule_set import Measure
from haversack.presentation import import_errors  # noqa: F401
from haversack.presentation.events import format_event, format_events
from haversack.presentation.registry import event_formatters
from haversack.presentation.source_positions import format_position, format_row_label
from haversack.presentation.text import quote_value

# The names of rows that have none in the source.
FRONT_MATTER_NAME = N_("Front matter")
TABLE_NAME = N_("A table")
UNNAMED_ITEM_NAME = N_("Unnamed item")


def format_column_heading(heading: str, column_index: int) -> str:
    return heading or _("Column {number}", number=column_index + 1)


def format_row_remarks(label: RowLabel, remarks: Iterable[events.RowRemark]) -> str:
    return _("{row}: {remarks}.", row=format_row_label(label), remarks="; ".join(format_events(remarks)))


def _register[Value](
    event_type: type[Value], message: str, get_values: Callable[[Value], dict[str, object]] = lambda _event: {}
) -> None:
    """`message` can use the event's fields, and the keys of `get_values`."""
    event_formatters.register(event_type, lambda event: _(message, **vars(event) | get_values(event)))


_register(events.AboveHeader, N_("it is above the headings"))
_register(events.RepeatedHeader, N_("it repeats the headings"))
_register(events.NameColumnUnassigned, N_("no column is the Item yet"))
_register(events.TableWithoutNameColumn, N_("no column is headed Item"))
_register(events.EmptyName, N_("it names no item"))
_register(events.TotalsRow, N_("it is a totals row"))
_register(events.TotalsLine, N_("it is a total"))
_register(events.SectionHeading, N_("it is a heading"))
_register(events.StruckThrough, N_("it is struck through"))
_register(events.NonItemText, N_("it is not gear"))
_register(events.NonItemSection, N_("it is under {title}"))
_register(events.AbilityScoresLine, N_("it reads as ability scores"))
_register(events.ProseLine, N_("it reads as a sentence"))
_register(events.FreeTextPossession, N_("it is free text, and is kept in the character's notes"))
_register(events.NaturalAttack, N_("it is a natural attack, not gear"))
_register(events.ExcludedByUser, N_("you unticked it"))

_register(events.NameColumnMissing, N_("No column is headed Item or Name, so it is not clear what the columns are."))
_register(
    events.WeightColumnAmbiguous,
    N_(
        "{heading} could be for each piece or for the whole row ({position}). "
        "Make that column Weight each or Total weight."
    ),
    lambda e: {"heading": quote_value(e.heading), "position": format_position(e.position)},
)


def _format_inferred_column_field(event: events.ColumnFieldInferred) -> str:
    if event.is_total:
        return _("{heading} is for the whole row, going by the catalogue.", heading=quote_value(event.heading))
    return _("{heading} is for each piece, going by the catalogue.", heading=quote_value(event.heading))


def _format_ignored_worksheet(event: events.WorksheetIgnored) -> str:
    if event.is_hidden:
        return _("The worksheet {title} is hidden, and was not read.", title=quote_value(event.title))
    return _("The worksheet {title} has no column headed Item, and was not read.", title=quote_value(event.title))


_DEFAULT_SCORE_MESSAGES = {
    "strength": N_("It has no Strength, so the default is used."),
    "dexterity": N_("It has no Dexterity, so the default is used."),
}

event_formatters.register(events.ColumnFieldInferred, _format_inferred_column_field)
event_formatters.register(events.WorksheetIgnored, _format_ignored_worksheet)
event_formatters.register(events.DefaultScoreUsed, lambda e: _(_DEFAULT_SCORE_MESSAGES[e.ability]))
_register(
    events.ColumnIgnored,
    N_("The column {heading} is not one that Haversack reads."),
    lambda e: {"heading": quote_value(format_column_heading(e.heading, e.column_index))},
)
_register(
    events.UnitPriceAssumed,
    N_("{heading} is taken to be for each piece. If not, head it Total price."),
    lambda e: {"heading": quote_value(e.heading)},
)
_register(
    events.HeadingIgnored,
    N_("{position}: the heading {title} is not a place that the rules know."),
    lambda e: {"position": format_position(e.position), "title": quote_value(e.title)},
)
_register(
    events.NonItemTypesIgnored,
    N_("Not gear, so left out: {types}."),
    lambda e: {"types": ", ".join(f"{count} × {quote_value(name)}" for name, count in e.type_counts)},
)
_register(
    events.EffectIgnored,
    N_("An effect of {name} on a score or speed was not applied."),
    lambda e: {"name": quote_value(e.owner_name)},
)
_register(events.DefaultSizeUsed, N_("No size was chosen, so it is Medium."))
_register(events.DefaultSpeedUsed, N_("No walking speed could be read, so it is {speed} ft."))

_register(events.RowSkipped, N_("left out, as {reason}"), lambda e: {"reason": format_event(e.reason)})
_register(
    events.UnknownKindIgnored, N_("{text} is not a kind that the rules know"), lambda e: {"text": quote_value(e.text)}
)
_register(events.QuantityParsedFromName, N_("read as {quantity:,} × {name}"))
_register(events.UnitValueAssumed, N_("the figure in brackets is taken to be for each"))
_register(
    events.NotesTruncated,
    N_("its description was cut to {max_length:,} characters"),
    lambda e: {"max_length": MAX_NOTES_LENGTH},
)
_register(events.NameSuggested, N_("not in the catalogue, so it is a new item (did you mean {name}?)"))
_register(events.CatalogueValuesUsed, N_("figures from the catalogue's {name}"))
_register(events.WeightUnknown, N_("weight unknown"))
event_formatters.register(
    events.RatingAssumed, lambda e: _("bulk assumed") if e.measure == Measure.SLOTS else _("Load-Points assumed")
)
event_formatters.register(
    events.RatingDerived,
    lambda e: _("bulk derived from weight") if e.measure == Measure.SLOTS else _("Load-Points derived from weight"),
)

_register(
    events.AttributeNotImported,
    N_("{attribute.label} under {rules.name} is not a d20 score, so it was not taken from the source."),
)
_register(
    events.ContainerCycleBroken,
    N_("{row} was inside itself, and was taken out."),
    lambda e: {"row": format_row_label(e.label)},
)
