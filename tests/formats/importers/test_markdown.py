import pytest

from haversack.formats.importers.markdown import strip_markdown


@pytest.mark.parametrize(
    "markdown",
    [
        "**Rope**",
        "_Rope_",
        "**_Rope_**",
        "`Rope`",
        "[Rope](rope.md)",
        "[[Rope]]",
        "[[gear|Rope]]",
        "==Rope==",
        " Rope ",
    ],
)
def test_strip_markdown_with_markup_returns_text(markdown):
    assert strip_markdown(markdown) == "Rope"


@pytest.mark.parametrize("text", ["~~Rope~~", "3*torch, 2*rope", "2 * torch", "a_b_c", "Torch [5]", "<b>_ &amp;"])
def test_strip_markdown_with_literal_punctuation_keeps_it(text):
    assert strip_markdown(text) == text


def test_strip_markdown_with_escapes_removes_backslashes():
    assert strip_markdown(r"\*Rope\* \[old\] \_") == "*Rope* [old] _"
