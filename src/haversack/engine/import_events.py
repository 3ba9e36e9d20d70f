"""Reports on how a source was read. `presentation.importing` registers their messages."""

from collections.abc import Sequence

from haversack.core.source_positions import RowLabel, SourcePosition
from haversack.engine.result import Event
from haversack.model.rules.attributes import Attribute
from haversack.model.rules.rule_set import Measure, RuleSet


class SkipReason(Event):
    """Why a row is excluded from the import. Unlike an error, it does not block the other rows."""


class AboveHeader(SkipReason): ...


class RepeatedHeader(SkipReason): ...


class NameColumnUnassigned(SkipReason): ...


class TableWithoutNameColumn(SkipReason): ...


class EmptyName(SkipReason): ...


class TotalsRow(SkipReason): ...


class TotalsLine(SkipReason): ...


class SectionHeading(SkipReason): ...


class StruckThrough(SkipReason): ...


class NonItemText(SkipReason): ...


class NonItemSection(SkipReason):
    title: str


class AbilityScoresLine(SkipReason): ...


class ProseLine(SkipReason): ...


class FreeTextPossession(SkipReason): ...


class NaturalAttack(SkipReason): ...


class ExcludedByUser(SkipReason): ...


class Ambiguity(Event):
    """An ambiguity in the columns. It blocks the import until a column override resolves it."""


class NameColumnMissing(Ambiguity): ...


class WeightColumnAmbiguous(Ambiguity):
    heading: str
    position: SourcePosition  # the first row for which the two column_fields differ


class SourceRemark(Event):
    """A remark on the whole source."""


class ColumnIgnored(SourceRemark):
    heading: str
    column_index: int


class ColumnFieldInferred(SourceRemark):
    heading: str
    is_total: bool


class UnitPriceAssumed(SourceRemark):
    heading: str


class HeadingIgnored(SourceRemark):
    position: SourcePosition
    title: str


class WorksheetIgnored(SourceRemark):
    title: str
    is_hidden: bool


class NonItemTypesIgnored(SourceRemark):
    type_counts: Sequence[tuple[str, int]]


class EffectIgnored(SourceRemark):
    owner_name: str


class DefaultScoreUsed(SourceRemark):
    ability: str


class DefaultSizeUsed(SourceRemark): ...


class DefaultSpeedUsed(SourceRemark):
    speed: int


class RowRemark(Event):
    """A remark on one row."""


class RowSkipped(RowRemark):
    reason: SkipReason


class UnknownKindIgnored(RowRemark):
    text: str


class QuantityParsedFromName(RowRemark):
    quantity: int
    name: str


class UnitValueAssumed(RowRemark):
    """A weight or price in parentheses was read as per piece."""


class NotesTruncated(RowRemark): ...


class NameSuggested(RowRemark):
    name: str


class CatalogueValuesUsed(RowRemark):
    name: str


class WeightUnknown(RowRemark): ...


class RatingAssumed(RowRemark):
    measure: Measure


class RatingDerived(RowRemark):
    measure: Measure


# Side effects of applying a draft


class AttributeNotImported(Event):
    attribute: Attribute
    rules: RuleSet


class ContainerCycleBroken(Event):
    label: RowLabel
