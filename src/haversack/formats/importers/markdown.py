"""Removal of inline Markdown."""

import re
from functools import cache

lazy from markdown_it import MarkdownIt

# Obsidian's extensions, which CommonMark lacks.
_WIKI_LINK_PATTERN = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_HIGHLIGHT_PATTERN = re.compile(r"(?<![\w\\])==(?=[^\s*_])(.+?)(?<![\s\\])==(?!\w)")
_MARKUP_PATTERN = re.compile(r"[*_`\\]|\]\(")


@cache
def _get_parser() -> MarkdownIt:
    return MarkdownIt("zero").enable(["escape", "backticks", "emphasis", "link"])


def strip_markdown(text: str) -> str:
    """Return plain text with single spaces. `~~` is kept, because it marks an item to skip."""
    text = _HIGHLIGHT_PATTERN.sub(r"\1", _WIKI_LINK_PATTERN.sub(r"\1", text))
    if _MARKUP_PATTERN.search(text):  # the search box calls this on every key press
        text = _extract_text(text)
    return " ".join(text.split())


def _extract_text(markdown: str) -> str:
    text, closing_markers = "", list[str]()
    for token in _get_parser().parseInline(markdown)[0].children or ():
        if token.nesting > 0:
            # CommonMark allows emphasis inside a word, but in `3*torch, 2*rope` the asterisks are multipliers.
            closing_markers.append(token.markup if text[-1:].isalnum() else "")
            text += closing_markers[-1]
        else:
            text += closing_markers.pop() if token.nesting else token.content
    return text
