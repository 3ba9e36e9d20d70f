"""The three columns of the window."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

_MAX_SIDE_WIDTH = 360
_SIDE_WIDTHS = ((222, 0.16), (246, 0.18))  # for the left and right column: the minimum, and the default share


class _Column(QWidget):
    """Has no layout of its own, so a text change inside it does not make the splitter and the window lay out again."""

    def __init__(self, layout: QLayout, *, is_side: bool) -> None:
        super().__init__()
        layout.setContentsMargins(*((12, 10, 10, 8) if is_side else (14, 8, 14, 8)))
        self.contents = QWidget(self)
        self.contents.setLayout(layout)
        self.contents.setObjectName("side" if is_side else "")

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.contents.resize(self.size())


class ColumnSplitter(QSplitter):
    def __init__(self, left: QLayout, middle: QLayout, right: QLayout) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=0)
        self._has_user_sizes = False
        self.columns = _Column(left, is_side=True), _Column(middle, is_side=False), _Column(right, is_side=True)
        for column in self.columns:
            self.addWidget(column)
        for column, (min_width, _share) in zip(self.columns[::2], _SIDE_WIDTHS, strict=True):
            column.setMinimumWidth(min_width)
            column.setMaximumWidth(_MAX_SIDE_WIDTH)
        self.columns[1].setMinimumWidth(572)
        self.setStretchFactor(1, 1)
        self.setMinimumSize(1040, 530)
        self.splitterMoved.connect(self._keep_user_sizes)

    def _keep_user_sizes(self) -> None:
        self._has_user_sizes = True

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._has_user_sizes:
            left, right = (max(low, min(_MAX_SIDE_WIDTH, round(self.width() * share))) for low, share in _SIDE_WIDTHS)
            self.setSizes([left, self.width() - left - right, right])
        super().resizeEvent(event)
