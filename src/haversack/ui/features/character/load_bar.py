"""The encumbrance bar. QProgressBar cannot show a fraction, or a value above its maximum."""

from fractions import Fraction
from itertools import pairwise

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QToolTip

from haversack.core.i18n import _
from haversack.document.change_set import Aspect, CharacterChange
from haversack.engine.stats.report import CharacterReport
from haversack.graphics.fonts import Weight
from haversack.model.rules.rule_set import Measure
from haversack.presentation import load as load_text
from haversack.presentation.numbers import format_feet, format_full_precision
from haversack.presentation.text import join_parts
from haversack.ui.common.drag_controller import DragController
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.painting import draw_card, draw_text, fill_rect, get_text_width, set_alpha
from haversack.ui.common.selection import SelectionState
from haversack.ui.common.theme import theme
from haversack.ui.common.widgets import format_tooltip

_MAX_SEGMENTS = 48
_MAX_SLIDER_VALUE = 2**30
_HEIGHT = 64


def _count_segments(report: CharacterReport) -> int:
    """Return the number of slots that are drawn separately, or 0 for a continuous scale."""
    count = report.get_slot_range(len(report.thresholds)).start + 1 if report.rules.measure == Measure.SLOTS else 0
    return count if count <= _MAX_SEGMENTS else 0


def _get_status(report: CharacterReport) -> object:
    return report.load.total, report.level_index, report.speed.value


class LoadBar(QSlider):  # the base class gives screen readers a value and a range
    def __init__(self, selection: SelectionState, drag: DragController, notifier: Notifier) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._selection, self._drag, self._notifier = selection, drag, notifier
        self._hint_index = 0
        self._painted_state: object = None
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        selection.character_changed.connect(self._on_character_changed)
        drag.preview_changed.connect(self._update_if_changed)
        self._update_values()

    def _on_character_changed(self, change: CharacterChange) -> None:
        if Aspect.STATS in change.aspects:
            self._update_values()

    def _update_values(self) -> None:
        report = self._selection.report
        if self.parentWidget() or not report.carries_load:  # showing a widget without a parent would open a window
            self.setVisible(report.carries_load)
        self.setRange(0, min(_MAX_SLIDER_VALUE, round(max(report.load.total, report.thresholds[-1].value))))
        self.setValue(min(_MAX_SLIDER_VALUE, round(report.load.total)))
        summary = f"{load_text.format_load(report)}, {report.level.name}, {load_text.format_headroom(report)}"
        self.setAccessibleName(_("Load: {load}", load=summary))
        self.setAccessibleDescription(self._format_hint(0))
        self._update_if_changed()

    def _update_if_changed(self) -> None:
        reports = filter(None, (self._selection.report, self._drag.get_previewed_report()))
        state = [(_get_status(r), r.thresholds, r.load.unknown_weight_count, r.rules) for r in reports]
        if state != self._painted_state:
            self._painted_state = state
            self.update()

    def _format_hint(self, level_index: int) -> str:
        """Return the derivation of a level's threshold or, for the first level, of the load."""
        report = self._selection.report
        if level_index:
            return load_text.format_threshold(report, level_index)
        return _("Load: {load}", load=load_text.format_load_derivation(report))

    def _get_x(self, load: Fraction | int, report: CharacterReport) -> int:
        count = _count_segments(report)
        return round(
            (Fraction(min(count, int(load)), count) if count else report.get_scale_position(load)) * self.width()
        )

    def _get_level_edges(self, report: CharacterReport) -> list[int]:
        starts = [0, *(threshold.value for threshold in report.thresholds)]
        if _count_segments(report):
            starts = [max(0, report.get_slot_range(index).start - 1) for index in range(len(starts))]
        return [*(self._get_x(start, report) for start in starts), self.width()]

    def paintEvent(self, _event: QPaintEvent) -> None:
        report, preview = self._selection.report, self._drag.get_previewed_report()
        scale = preview or report  # wearing armour moves the thresholds
        load_xs = sorted(self._get_x(r.load.total, scale) for r in (report, scale))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_summary(painter, report, preview)
            for level_index, (left, right) in enumerate(pairwise(self._get_level_edges(scale))):
                self._paint_segments(painter, scale, level_index, range(left, right), load_xs)
                self._paint_level_labels(painter, scale, level_index, range(left, right))
            if self.hasFocus():
                draw_card(painter, QRect(0, 24, self.width(), 24), None, theme.colours.accent, radius=4, is_dashed=True)

    def _paint_summary(self, painter: QPainter, report: CharacterReport, preview: CharacterReport | None) -> None:
        line = QRect(0, 0, self.width(), 24)
        if preview and _get_status(preview) != _get_status(report):
            text = f"→ {load_text.format_load(preview)}: {preview.level.name}, {format_feet(preview.speed.value)}"
            colour = theme.get_level_colour(preview, is_text=True)
            line.setRight(line.right() - 10 - draw_text(painter, line, text, 15, colour, Weight.BOLD, align_right=True))
        width = draw_text(
            painter, line, report.level.name, 18, theme.get_level_colour(report, is_text=True), Weight.BOLD
        )
        parts = (
            load_text.format_load(report),
            load_text.format_headroom(report),
            load_text.format_unknown_weights(report),
        )
        draw_text(painter, line.adjusted(width + 9, 2, 0, 0), join_parts(" · ", parts), 15, theme.colours.text)

    def _paint_segments(
        self, painter: QPainter, report: CharacterReport, level_index: int, xs: range, load_xs: list[int]
    ) -> None:
        """Fill up to the smaller of `load_xs`, and hatch up to the larger."""
        colour, count, (low, high) = theme.get_level_colour(report, level_index), _count_segments(report), load_xs
        edges = [round(n * self.width() / count) for n in range(count + 1)] if count else [xs.start, xs.stop]
        for start, end in pairwise(x for x in edges if xs.start <= x <= xs.stop):
            gap = 0 if end >= self.width() else 5 if end >= xs.stop else 2
            rect = QRect(start, 27, max(1, end - start - gap), 18)
            draw_card(painter, rect, set_alpha(colour, 52), None, radius=3)
            if low > start:
                draw_card(painter, rect.intersected(QRect(0, 0, low, _HEIGHT)), colour, None, radius=3)
            if high > low and not (hatched := rect.intersected(QRect(low, 0, high - low, _HEIGHT))).isEmpty():
                hatch_colour = QColor(theme.get_level_colour(report, level_index, is_text=True))
                painter.fillRect(hatched, QBrush(hatch_colour, Qt.BrushStyle.BDiagPattern))
                draw_card(painter, hatched, None, colour, radius=3)

    def _paint_level_labels(self, painter: QPainter, report: CharacterReport, level_index: int, xs: range) -> None:
        colours, rect, is_current = (
            theme.colours,
            QRect(xs.start, 46, len(xs) - 5, 17),
            level_index == report.level_index,
        )
        if level_index < len(report.thresholds) and xs:
            fill_rect(painter, QRect(xs.stop - 3, 25, 1, 24), colours.muted)
            threshold = format_full_precision(report.thresholds[level_index].value)
            if get_text_width(threshold, 13, Weight.BOLD) <= rect.width():
                width = draw_text(painter, rect, threshold, 13, colours.text, Weight.BOLD, align_right=True)
                rect.setRight(rect.right() - 5 - width)
        name, weight = report.rules.levels[level_index].name, Weight.BOLD if is_current else Weight.REGULAR
        fitting_names = (text for text in (name, name.split()[0]) if get_text_width(text, 13, weight) <= rect.width())
        if rect.width() > 24:
            text = next(fitting_names, f"{name.split()[0][:5]}.")
            draw_text(painter, rect, text, 13, colours.text if is_current else colours.muted, weight)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            edges = self._get_level_edges(self._selection.report)
            nearest = min(range(1, len(edges) - 1), key=lambda index: abs(edges[index] - event.pos().x()))
            QToolTip.showText(
                event.globalPos(), format_tooltip(self._format_hint(0 if event.pos().y() < 25 else nearest)), self
            )
            return True
        is_pointer_input = event.type() in (
            QEvent.Type.MouseButtonPress,
            QEvent.Type.MouseButtonDblClick,
            QEvent.Type.Wheel,
        )
        return not is_pointer_input and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._hint_index = (self._hint_index + step) % len(self._selection.rules.levels)
            self._notifier.show_hint(self._format_hint(self._hint_index))
        else:
            event.ignore()
