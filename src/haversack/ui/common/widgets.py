"""Factories for widgets and layouts. None of them interprets user text as markup."""

import html
from collections.abc import Callable, Iterator
from enum import StrEnum, auto

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from haversack.graphics.fonts import Weight, get_font

type LayoutPart = QWidget | QLayout | None  # None is a stretch

_MAX_TOOLTIP_LENGTH = 1500


class TextRole(StrEnum):
    """Text colours, by their names in the style sheet."""

    NORMAL = auto()
    MUTED = auto()
    DANGER = auto()


class ButtonStyle(StrEnum):
    """Button appearances, by their object names in the style sheet."""

    NORMAL = ""
    PRIMARY = auto()
    STEP = auto()
    TAB = auto()
    COMPACT = auto()


def format_tooltip(text: str) -> str:
    """Escape `text`, because Qt may interpret any tooltip as HTML."""
    text = text if len(text) <= _MAX_TOOLTIP_LENGTH else text[:_MAX_TOOLTIP_LENGTH] + "…"
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def escape_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


def set_derivation(widget: QWidget, derivation: str) -> None:
    """Set the tooltip and the accessible description, which the status bar shows on keyboard focus."""
    if widget.accessibleDescription() != derivation:
        widget.setToolTip(format_tooltip(derivation))
        widget.setAccessibleDescription(derivation)


def create_label(
    text: str = "",
    size: int = 15,
    weight: Weight = Weight.REGULAR,
    *,
    role: TextRole = TextRole.NORMAL,
    wrap: bool = False,
) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setFont(get_font(size, weight))
    label.setProperty("role", role.value)
    if wrap:
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # a long word must not widen it
        label.setWordWrap(True)
    return label


def create_caption(text: str = "", *, wrap: bool = False) -> QLabel:
    return create_label(text, 13, role=TextRole.MUTED, wrap=wrap)


def create_heading(text: str = "") -> QLabel:
    label = create_label(text.upper(), role=TextRole.MUTED)
    label.setFont(get_font(12, Weight.BOLD, is_spaced=True))
    return label


def create_button(text: str, on_click: Callable[[], object], style: ButtonStyle = ButtonStyle.NORMAL) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.setObjectName(style.value)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: on_click())
    return button


def create_divider() -> QFrame:
    divider = QFrame()
    divider.setObjectName("divider")
    divider.setFixedHeight(1)
    return divider


def create_popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def _fill_layout(layout: QBoxLayout, parts: tuple[LayoutPart, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def create_row(*parts: LayoutPart, spacing: int = 6) -> QBoxLayout:
    return _fill_layout(QHBoxLayout(), parts, spacing)


def create_column(*parts: LayoutPart, spacing: int = 6) -> QBoxLayout:
    return _fill_layout(QVBoxLayout(), parts, spacing)


def wrap_layout(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def create_scroll_area(layout: QLayout) -> QScrollArea:
    contents, area = wrap_layout(layout), QScrollArea(widgetResizable=True)
    contents.setObjectName("transparent")
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(contents)
    return area


def replace_viewport(view: QAbstractScrollArea) -> None:
    """To wrap a viewport that Qt created, PySide loads every widget class, which slows the launch."""
    view.setViewport(QWidget())


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def iter_tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    """Yield the focusable widgets in layout order."""
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from iter_tab_stops(item.widget() or item.layout())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from iter_tab_stops(part.widget() if isinstance(part, QScrollArea) else part.layout())
