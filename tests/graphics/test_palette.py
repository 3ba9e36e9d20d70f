import pytest
from PySide6.QtGui import QColor

from haversack.graphics.palette import DARK, LIGHT


def compute_luminance(colour):
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF())
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=False))


def compute_contrast(*colours):
    darker, lighter = sorted(map(compute_luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_palette_text_on_every_background_meets_wcag_aa(palette):
    foregrounds = [palette.text, palette.muted, palette.accent, palette.danger, palette.brass, *palette.level_text]
    backgrounds = [palette.page, palette.panel, palette.card, palette.highlight]
    pairs = [(foreground, background) for foreground in foregrounds for background in backgrounds]
    assert [pair for pair in [*pairs, (palette.on_accent, palette.accent)] if compute_contrast(*pair) < 4.5] == []
