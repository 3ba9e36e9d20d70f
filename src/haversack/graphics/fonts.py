"""The bundled typefaces. Other scripts fall back to system fonts."""

from enum import StrEnum
from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF
lazy import fontpkg_alegreya_sans
lazy import fontpkg_fira_sans

_PRINT_SCALE = 0.88  # Fira Sans is larger than Alegreya Sans at the same pixel size


class Weight(StrEnum):
    """The values are the suffixes of the font files."""

    REGULAR = "Regular"
    MEDIUM = "Medium"
    BOLD = "Bold"


_QT_WEIGHTS = {Weight.REGULAR: QFont.Weight.Normal, Weight.MEDIUM: QFont.Weight.Medium, Weight.BOLD: QFont.Weight.Bold}


@cache
def _load_family(weight: Weight, *, for_print: bool) -> str:
    # Only a font's default glyphs are searchable in a PDF, and Alegreya's default 0 looks like an o.
    package = fontpkg_fira_sans if for_print else fontpkg_alegreya_sans
    QFontDatabase.addApplicationFont(str(package.ROOT / "files" / f"{package.FAMILY.replace(' ', '')}-{weight}.ttf"))
    return str(package.FAMILY)


@cache
def get_font(
    pixel_size: int, weight: Weight = Weight.REGULAR, *, for_print: bool = False, is_spaced: bool = False
) -> QFont:
    font = QFont(_load_family(weight, for_print=for_print))
    font.setPixelSize(round(pixel_size * _PRINT_SCALE) if for_print else pixel_size)
    font.setWeight(_QT_WEIGHTS[weight])
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for feature, value in ({"liga": 0, "calt": 0} if for_print else {"lnum": 1}).items():
        font.setFeature(QFont.Tag(feature), value)
    if is_spaced:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.7)
    return font


@cache
def get_font_metrics(pixel_size: int, weight: Weight = Weight.REGULAR, *, for_print: bool = False) -> QFontMetricsF:
    return QFontMetricsF(get_font(pixel_size, weight, for_print=for_print))
