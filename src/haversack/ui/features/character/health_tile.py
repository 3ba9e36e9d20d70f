"""The hit points in the header."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from haversack.engine.stats.report import CharacterReport
from haversack.graphics.fonts import Weight
from haversack.model.rules.stats import Resource
from haversack.presentation.numbers import format_signed
from haversack.ui.common.editor import EditController
from haversack.ui.common.painting import ElidedLabel
from haversack.ui.common.resource_field import ResourceField
from haversack.ui.common.widgets import create_column, create_heading, create_row, set_derivation


class HealthTile(QFrame):
    def __init__(self, resource: Resource, editor: EditController) -> None:
        super().__init__()
        self.setObjectName("tile")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedWidth(122)
        self.field, self.temporary_label = ResourceField(resource, editor, is_health=True), ElidedLabel(14, Weight.BOLD)
        value_row = create_row(self.field, self.temporary_label, spacing=0)
        value_row.setStretch(1, 1)
        layout = create_column(create_heading(resource.label[:14]), value_row, spacing=0)
        layout.setContentsMargins(9, 4, 2, 2)
        self.setLayout(layout)

    def show_report(self, report: CharacterReport) -> None:
        health, stats = report.rules.health, report.stats
        self.field.show_value(stats.get_resource(self.field.resource.id))
        temporary = stats.get_resource(health.temporary) if health and health.temporary else None
        self.temporary_label.setText(format_signed(temporary.current) if temporary and temporary.current else "")
        set_derivation(self.temporary_label, temporary.resource.label if temporary and temporary.current else "")
