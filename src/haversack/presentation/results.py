"""Edit results as notices and previews."""

from collections.abc import Sequence

from haversack.core.i18n import _
from haversack.engine.result import EditResult
from haversack.engine.stats.report import CharacterReport
from haversack.model.sheet import Sheet
from haversack.presentation.events import format_event_preview, format_events
from haversack.presentation.load import format_load
from haversack.presentation.names import format_character_name, format_destination
from haversack.presentation.numbers import format_feet, format_item_count
from haversack.presentation.summaries import format_summary
from haversack.presentation.text import join_with_and, truncate_text

_MAX_LISTED_PLACES = 8
_MAX_LISTED_EVENTS = 2


def format_status(report: CharacterReport) -> str:
    if not report.carries_load:
        return format_item_count(len(report.character.entries))
    return f"{format_load(report)}, {report.level.name}, {format_feet(report.speed.value)}"


def format_result(result: EditResult, report: CharacterReport) -> str:
    """`report` describes the edited character after the edit."""
    summary = format_summary(result.summary, _format_places(result, report))
    return " ".join([summary, *format_events(result.events[:_MAX_LISTED_EVENTS])])


def format_speed_change(before: CharacterReport, after: CharacterReport) -> str:
    """Return a sentence if the level or the speed differs."""
    if not after.carries_load or (before.level.name, before.speed.value) == (after.level.name, after.speed.value):
        return ""
    return _("Now {level}, {speed}.", level=after.level.name, speed=format_feet(after.speed.value))


def format_preview(result: EditResult, reports: Sequence[CharacterReport]) -> str:
    """`reports` describe the changed characters after the edit."""
    places = _format_places(result, reports[0]) if len(reports) == 1 else ""
    statuses = (
        _("{name}: {status}.", name=format_character_name(report.character), status=format_status(report))
        for report in reports
    )
    events = map(format_event_preview, result.events[:_MAX_LISTED_EVENTS])
    return " ".join([format_summary(result.summary, places, is_preview=True), *events, *statuses])


def _format_places(result: EditResult, report: CharacterReport) -> str:
    index = report.index
    locations = dict.fromkeys(index.entries[i].location for i in result.placed_ids if i in index.entries)
    if not 0 < len(locations) <= _MAX_LISTED_PLACES:
        return ""
    names = [str(slot) for slot in sorted(place for place, _parent in locations if isinstance(place, int))]
    if names:
        names[0] = _("slots {numbers}", numbers=names[0]) if len(names) > 1 else _("slot {number}", number=names[0])
    areas = (location for location in locations if isinstance(location.place, str))
    return join_with_and(names + [truncate_text(format_destination(index.resolve_location(area))) for area in areas])


def format_status_changes(result: EditResult, *, max_lines: int = 8) -> str:
    """Return one line for each carrier that the edit changes."""
    before, after = result.source, result.sheet
    old_characters = {character.id: character for character in before.characters}
    changed = [c for c in after.carriers if c is not old_characters.get(c.id) or after.rules is not before.rules]
    lines = [_format_status_change(before, after, c.id, is_new=c.id not in old_characters) for c in changed[:max_lines]]
    if len(changed) > max_lines:
        lines.append(_("and {count} more", count=len(changed) - max_lines))
    return "\n".join(lines)


def _format_status_change(before: Sheet, after: Sheet, character_id: int, *, is_new: bool) -> str:
    character = after.get_character(character_id)
    status = format_status(CharacterReport(character, after.rules))
    old_status = status if is_new else format_status(CharacterReport(before.get_character(character_id), before.rules))
    name = truncate_text(format_character_name(character))
    return _("{name}: {message}", name=name, message=status if status == old_status else f"{old_status} → {status}")
