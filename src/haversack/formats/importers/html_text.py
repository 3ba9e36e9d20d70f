"""Conversion of HTML descriptions to plain text."""

import re
from html.parser import HTMLParser

_FOUNDRY_LINK_PATTERN = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")


class _TextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.fragments: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_hidden = tag in ("script", "style")
        self.fragments.append("\n" if re.fullmatch(r"p|br|li|tr|div|h\d", tag) else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag if tag in ("p", "div") else "", None)

    def handle_data(self, data: str) -> None:
        self.fragments.append("" if self._is_hidden else data)


def convert_html_to_text(html: str) -> str:
    extractor = _TextExtractor()
    extractor.feed(html.replace("<![", "&lt;!["))
    extractor.close()
    text = _FOUNDRY_LINK_PATTERN.sub(lambda link: link[2] or link[1], "".join(extractor.fragments))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
