"""The differences that an update of the rules would make."""

from haversack.core.i18n import _
from haversack.engine.result import EditResult
from haversack.model.rules.stats import GroupLayout
from haversack.presentation.events import format_events
from haversack.presentation.modifiers import format_modifiers
from haversack.presentation.results import format_status_changes
from haversack.presentation.text import join_with_and


def list_upgrade_differences(result: EditResult) -> list[str]:
    old, new = result.source.rules, result.sheet.rules
    additions = [
        *(attribute.label for attribute in new.attributes[len(old.attributes) :]),
        *(group.label for group in new.stat_groups if group.layout is not GroupLayout.HIDDEN),
        *([new.get_resource(new.health.resource).label] if new.health else []),
        *([_("attacks")] if new.attacks else []),
        *([_("conditions")] if new.conditions else []),
        *([_("rests")] if new.rests else []),
    ]
    lines = [_("New: {parts}.", parts=join_with_and(additions))] if additions else []
    for level in new.levels:
        if level.modifiers:
            lines.append(
                _(
                    "{level} now acts on the dice. {effects}.",
                    level=level.name,
                    effects=format_modifiers(level.modifiers, new),
                )
            )
        elif level.penalties:
            lines.append(
                _(
                    "{level} keeps your own penalties as text. Edit the Rules can make them act on the dice.",
                    level=level.name,
                )
            )
    if new.animals.kinds != old.animals.kinds:
        lines.append(_("Pack animals get the capacity of their kind."))
    lines += [
        *format_events(result.events),
        _("Your thresholds, slots and other house rules stay as they are."),
        _("Afterwards, fill in the level and the other scores on the Character page."),
    ]
    return [*lines, format_status_changes(result, max_lines=50)]
