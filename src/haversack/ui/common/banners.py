"""The banners above the sheet. Unlike a dialog, a banner never takes the keyboard focus."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget
lazy from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from haversack.core.i18n import _
from haversack.ui.common.fields import commit_pending_input
from haversack.ui.common.notifier import Banner, Notifier, Suggestion
from haversack.ui.common.widgets import ButtonStyle, create_button, create_column, create_label, create_row

_MAX_VISIBLE_BANNERS = 2


class BannerArea(QWidget):
    def __init__(self, notifier: Notifier) -> None:
        super().__init__()
        self._notifier, self._column = notifier, create_column(spacing=0)
        self._frames: dict[Hashable, QFrame] = {}
        self.setLayout(self._column)
        self.hide()
        notifier.banners_changed.connect(self._show_banners)

    def _show_banners(self) -> None:
        banners = list(self._notifier.banners.values())[-_MAX_VISIBLE_BANNERS:]
        for banner in self._frames.keys() - banners:
            frame = self._frames.pop(banner)
            frame.hide()
            frame.deleteLater()
        for banner in banners:
            if banner not in self._frames:
                self._add_frame(banner)
        self.setVisible(bool(banners))

    def _add_frame(self, banner: Banner) -> None:
        frame = self._frames[banner] = QFrame()
        frame.setObjectName("banner")
        buttons = [create_button(s.text, partial(self._run_suggestion, s)) for s in banner.suggestions]
        close_button = create_button("×", partial(self._notifier.dismiss_banner, banner.key), ButtonStyle.STEP)
        close_button.setAccessibleName(_("Not now"))
        layout = create_row(create_label(banner.text, wrap=True), *buttons, close_button)
        layout.setContentsMargins(12, 6, 10, 6)
        layout.setStretch(0, 1)
        frame.setLayout(layout)
        self._column.addWidget(frame)
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, banner.text))

    def _run_suggestion(self, suggestion: Suggestion) -> None:
        commit_pending_input()
        with self._notifier.report_errors():
            suggestion.run()
