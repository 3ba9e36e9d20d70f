"""The summaries of the edits of play."""

from haversack.engine.result import Summary


class LabelledSummary(Summary):
    label: str


class ValueSet(LabelledSummary):
    value: str


class MaximumSet(LabelledSummary):
    value: str


class DamageTaken(Summary):
    amount: int


class HealthRestored(Summary):
    amount: int


class DeathSaveRecorded(Summary): ...


class ValueAdded(LabelledSummary): ...


class ValueEdited(LabelledSummary): ...


class ValueRemoved(LabelledSummary): ...


class FeatureUsed(LabelledSummary): ...


class SpellCast(LabelledSummary):
    slot_label: str


class CastingAttributeSet(Summary): ...


class RestTaken(LabelledSummary): ...


class ItemAttuned(LabelledSummary): ...


class AttunementEnded(LabelledSummary): ...


class ItemConcealed(LabelledSummary): ...


class ItemRevealed(LabelledSummary): ...


class RulesUpgraded(Summary): ...
