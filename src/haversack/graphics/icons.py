"""Vector icons by name: the SVG resources first, then QtAwesome's Material Design font."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QRawFont
from PySide6.QtSvg import QSvgRenderer

from haversack.model.item import Item, ItemKind
from haversack.storage.paths import RESOURCE_DIRECTORY

_SVG_DIRECTORY = RESOURCE_DIRECTORY / "icons"
_GLYPH_SIZE = 240
_KIND_ICONS = {
    ItemKind.WEAPON: "sword",
    ItemKind.ARMOUR: "armour",
    ItemKind.SHIELD: "shield",
    ItemKind.OUTFIT: "tshirt-crew",
    ItemKind.AMMUNITION: "arrow-projectile-multiple",
    ItemKind.COIN: "coins",
    ItemKind.GEM: "diamond-stone",
    ItemKind.CONTAINER: "sack",
    ItemKind.GEAR: "package-variant-closed",
}


@cache
def _list_svg_names() -> set[str]:
    return {path.stem for path in _SVG_DIRECTORY.iterdir()}


@cache
def _load_icon_font() -> tuple[QRawFont, dict[str, str]]:
    """Return the font and its hexadecimal code points by name."""
    spec = find_spec("qtawesome")  # importing the package takes 200 ms, and only its files are needed
    assert spec and spec.submodule_search_locations
    directory = Path(spec.submodule_search_locations[0]) / "fonts"
    code_points = json.loads(next(directory.glob("materialdesignicons6-*.json")).read_bytes())
    return QRawFont(str(next(directory.glob("materialdesignicons6-*.ttf"))), _GLYPH_SIZE), code_points


def has_icon(name: str) -> bool:
    return name in _list_svg_names() or name in _load_icon_font()[1]


def get_item_icon(item: Item) -> str:
    return item.icon if item.icon and has_icon(item.icon) else _KIND_ICONS[item.kind]


@cache
def _load_svg(name: str, colour: str) -> bytes:
    return (_SVG_DIRECTORY / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())


@cache
def _get_glyph_path(name: str) -> QPainterPath:
    font, code_points = _load_icon_font()
    path = font.pathForGlyph(font.glyphIndexesForString(chr(int(code_points[name], 16)))[0])
    return path.translated(0, font.ascent())


def draw_icon(painter: QPainter, name: str, rect: QRectF, colour: str) -> None:
    painter.save()
    if name in _list_svg_names():
        QSvgRenderer(_load_svg(name, colour)).render(painter, rect)
    else:
        painter.translate(rect.topLeft())
        painter.scale(rect.width() / _GLYPH_SIZE, rect.height() / _GLYPH_SIZE)
        painter.fillPath(_get_glyph_path(name), QColor(colour))
    painter.restore()


@cache
def get_icon_pixmap(name: str, size: int, colour: str, pixel_ratio: float) -> QPixmap:
    pixmap = QPixmap(round(size * pixel_ratio), round(size * pixel_ratio))
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_icon(painter, name, QRectF(0, 0, size, size), colour)
    return pixmap


def create_application_icon() -> QIcon:
    return QIcon(get_icon_pixmap("haversack", 128, "", 1))
