"""The light and dark palettes. Every text colour meets WCAG AA on every background colour."""

from typing import NamedTuple

from haversack.model.item import Item, ItemKind

_RAMP_INDEXES = {2: (0, 3), 3: (0, 2, 3), 4: (0, 1, 2, 3)}  # by level count


class Palette(NamedTuple):
    page: str
    panel: str
    card: str
    highlight: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    danger: str
    brass: str
    level_text: tuple[str, ...]
    level_fill: tuple[str, ...]

    def get_level_colour(self, level_index: int, level_count: int, *, is_text: bool = False) -> str:
        """Map the levels onto a ramp from green to dark red."""
        ramp, indexes = self.level_text if is_text else self.level_fill, _RAMP_INDEXES.get(level_count)
        return ramp[indexes[level_index] if indexes else round(level_index * (len(ramp) - 1) / (level_count - 1))]

    def get_item_colour(self, item: Item) -> str:
        if item.kind in (ItemKind.WEAPON, ItemKind.AMMUNITION):
            return self.danger
        if item.kind == ItemKind.COIN:
            return {"g": self.brass, "c": self.level_text[2]}.get(item.name[0].casefold(), self.muted)
        if item.kind == ItemKind.GEM or item.urgent:
            return self.accent
        return self.brass if item.consumable or item.is_container else self.muted


LIGHT = Palette(
    page="#f4efe4",
    panel="#eae2d3",
    card="#fffdf8",
    highlight="#dce8e6",
    line="#cfc4ae",
    text="#26221c",
    muted="#635a4c",
    accent="#2b6170",
    on_accent="#ffffff",
    danger="#9c2f24",
    brass="#7d5a0b",
    level_text=("#2c683c", "#61600d", "#8f4c05", "#a22d21", "#7a1730"),
    level_fill=("#4f8d59", "#a39d2b", "#d17d22", "#bb4133", "#7a1730"),
)
DARK = Palette(
    page="#211f1c",
    panel="#191715",
    card="#2f2c27",
    highlight="#263a3f",
    line="#4d473d",
    text="#f0e9db",
    muted="#b5ab99",
    accent="#7cc3d3",
    on_accent="#12252a",
    danger="#f3978a",
    brass="#dcb65c",
    level_text=("#8bcb96", "#cbc65c", "#f0ab5e", "#f3978a", "#f490b0"),
    level_fill=("#5a9f66", "#b0aa35", "#dc8a30", "#d3584a", "#c23c62"),
)
