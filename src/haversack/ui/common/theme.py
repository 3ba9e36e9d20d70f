"""The light and dark themes."""

from enum import StrEnum

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from haversack.engine.stats.report import CharacterReport
from haversack.graphics.fonts import get_font
from haversack.graphics.palette import DARK, LIGHT, Palette

APPLICATION_ARGUMENTS = ["haversack", "-style", "fusion"]  # setStyle would load 570 enum members at launch

_STYLE_SHEET = """
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
#side {{ background: {panel}; }}
QMenuBar {{ background: {card}; border-bottom: 1px solid {line}; }}
QMenuBar::item {{ padding: 3px 9px; }}
QMenuBar::item:selected {{ background: {highlight}; color: {text}; }}
QToolTip {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 3px; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="danger"] {{ color: {danger}; }}
QLabel:focus {{ background: {highlight}; }}
#tile, #counter, QLineEdit, QPlainTextEdit {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QLineEdit, #counter {{ padding: 2px 4px; }}
#counter QLineEdit {{ background: transparent; border: none; padding: 0; }}
QStatusBar::item {{ border: none; }}
#tile:focus, #counter:focus, QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QLineEdit[flat="true"] {{ background: transparent; border-color: transparent; padding: 0; border-radius: 4px; }}
QLineEdit[flat="true"]:hover {{ border-color: {line}; }}
QLineEdit[flat="true"]:focus {{ background: {card}; border-color: {accent}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 2px 9px; }}
QPushButton:hover, QPushButton:pressed {{ background: {highlight}; }}
QPushButton:focus {{ border-color: {accent}; background: {highlight}; }}
QPushButton:default, #primary {{ background: {accent}; border-color: {accent}; color: {on_accent}; }}
QPushButton:default:focus, #primary:focus {{ border-color: {text}; }}
QPushButton:disabled, #primary:disabled {{ background: transparent; border-color: {line}; color: {muted}; }}
QPushButton::menu-indicator {{ width: 0; }}
QDialog QPushButton {{ padding: 4px 14px; }}
#step {{ padding: 1px 0; min-width: 22px; max-width: 22px; }}
#compact {{ padding: 2px 3px; }}
QPushButton[penalised="true"] {{ color: {danger}; border-color: {danger}; }}
#tab {{ background: transparent; border-color: transparent; color: {muted}; padding: 2px 12px; }}
#tab:hover {{ background: {highlight}; }}
#tab:checked {{ background: {accent}; color: {on_accent}; }}
#tab:focus {{ border-color: {text}; }}
#banner {{ background: {highlight}; border-bottom: 2px solid {accent}; }}
#divider {{ background: {line}; }}
#side QListView, #side QScrollArea, #transparent {{ background: transparent; border: none; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 1px; min-height: 18px; min-width: 7px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


class ThemeChoice(StrEnum):
    """The values are stored in the settings."""

    SYSTEM = "System"
    LIGHT = "Light"
    DARK = "Dark"


def get_application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours: Palette = LIGHT
        self.choice: ThemeChoice | None = None

    def apply_choice(self, choice: ThemeChoice) -> None:
        application = get_application()
        if self.choice is None:
            font = QFont(get_font(15))  # in points, because Qt's print dialogs scale by point size
            font.setPointSizeF(15 * 72 / application.primaryScreen().logicalDotsPerInch())
            application.setFont(font)
            application.styleHints().colorSchemeChanged.connect(lambda: self.apply_choice(self.choice or choice))
        self.choice = choice
        is_system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = (
            DARK if choice is ThemeChoice.DARK or (choice is ThemeChoice.SYSTEM and is_system_dark) else LIGHT
        )
        application.setPalette(_build_qt_palette(self.colours))  # bare X11 provides no dark palette
        application.setStyleSheet(_STYLE_SHEET.format(**self.colours._asdict()))
        self.changed.emit()

    def get_level_colour(
        self, report: CharacterReport, level_index: int | None = None, *, is_text: bool = False
    ) -> str:
        level_index = report.level_index if level_index is None else level_index
        return self.colours.get_level_colour(level_index, len(report.rules.levels), is_text=is_text)


def _build_qt_palette(colours: Palette) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(colours.card), QColor(colours.page))
    for colour, colour_roles in [
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colours.card, (role.Base, role.ToolTipBase)),
        (colours.page, (role.AlternateBase,)),
        (colours.accent, (role.Highlight, role.Link, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
        (colours.muted, (role.PlaceholderText,)),
    ]:
        for colour_role in colour_roles:
            palette.setColor(colour_role, QColor(colour))
    disabled_colour = QColor(colours.muted).lighter(135 if colours is LIGHT else 70)
    for colour_role in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, colour_role, disabled_colour)
    return palette


theme = Theme()
