"""The report of what an import skipped, assumed or derived."""

from haversack.engine import import_events as events
from haversack.formats.importers.draft import ImportDraft
from haversack.formats.importers.matching import RowMatch
from haversack.model.item import ItemKind
from haversack.model.rules.rule_set import Measure, RuleSet
from haversack.presentation.errors import format_error
from haversack.presentation.events import format_events
from haversack.presentation.importing import format_row_remarks


def list_remarks(draft: ImportDraft, matches: list[RowMatch]) -> list[str]:
    load_error = draft.catalogue.load_error
    messages = [*([format_error(load_error)] if load_error else []), *format_events(draft.remarks)]
    for match in matches:
        if remarks := _list_row_remarks(match, draft.catalogue.rules):
            messages.append(format_row_remarks(match.row.label, remarks))
    return messages


def _list_row_remarks(match: RowMatch, rules: RuleSet) -> list[events.RowRemark]:
    row = match.row
    remarks: list[events.RowRemark] = [events.RowSkipped(row.skip_reason)] if row.skip_reason else list(row.remarks)
    if match.suggested_name:
        remarks.append(events.NameSuggested(match.suggested_name))
    elif match.catalogue_name and match.stacks and match.catalogue_name.casefold() != row.name.casefold():
        remarks.append(events.CatalogueValuesUsed(match.catalogue_name))
    if rating_remark := get_rating_remark(match, rules):
        remarks.append(rating_remark)
    return remarks


def get_rating_remark(match: RowMatch, rules: RuleSet) -> events.RowRemark | None:
    """Return a remark if the item lacks the weight, bulk or Load-Points that `rules` measures."""
    if len(match.stacks) != 1 or (item := match.stacks[0].item).kind in (ItemKind.COIN, ItemKind.GEM):
        return None
    if rules.measure == Measure.WEIGHT:
        return events.WeightUnknown() if item.weight is None else None
    if (item.bulk if rules.measure == Measure.SLOTS else item.load_points) is not None:
        return None
    return events.RatingAssumed(rules.measure) if item.weight is None else events.RatingDerived(rules.measure)
