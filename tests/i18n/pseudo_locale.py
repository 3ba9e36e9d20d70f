"""A translation without ASCII letters. Any that remain in displayed text are data, or were not translated."""

import re
from functools import cache
from io import BytesIO
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from tests.i18n.template import build_catalog

LANGUAGE = "eo"
START_MARKER, END_MARKER = "‹", "›"

_ACCENTED_LETTERS = "áƀçďéƒğĥíĵķĺɱñóƥɋŕšţúʋŵẋýž"  # the upper case of each is also outside ASCII
_LETTER_TABLE = str.maketrans(ascii_letters, _ACCENTED_LETTERS + _ACCENTED_LETTERS.upper())
_PLACEHOLDER_PATTERN = re.compile(r"(\{[^{}]*\})")
_TOKEN_PATTERN = re.compile(r"[A-Za-z]+")


def translate_message(message):
    parts = _PLACEHOLDER_PATTERN.split(message)
    parts[::2] = [part.translate(_LETTER_TABLE) for part in parts[::2]]
    return START_MARKER + "".join(parts) + END_MARKER


@cache
def compile_catalog():
    """Return a .mo file. It holds only the extracted messages, so one that extraction misses stays in English."""
    catalog, buffer = Catalog(locale=LANGUAGE, fuzzy=False), BytesIO()
    for message in build_catalog():
        if message.pluralizable:
            catalog.add(message.id, tuple(map(translate_message, message.id)))
        elif message.id:
            catalog.add(message.id, translate_message(message.id))
    write_mo(buffer, catalog)
    return buffer.getvalue()


def _split_tokens(text):
    return tuple(_TOKEN_PATTERN.findall(text.lower()))


def find_untranslated(texts, data_strings):
    """Return the `texts` whose ASCII words are not all covered by whole `data_strings`, with the first such word."""
    phrases = set(map(_split_tokens, data_strings))
    prefixes = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
    truncated_strings = "\n".join(" ".join(phrase) for phrase in phrases)
    untranslated = {}
    for text in texts:
        tokens, covered_ends = _split_tokens(text), {0}
        for start in range(len(tokens)):
            end = start + 1
            while start in covered_ends and end <= len(tokens):
                span = tokens[start:end]
                is_truncated = f"{span[-1]}…" in text.lower() and f"\n{' '.join(span)}" in f"\n{truncated_strings}"
                if span in phrases or is_truncated:
                    covered_ends.add(end)
                if span not in prefixes:
                    break
                end += 1
        if len(tokens) not in covered_ends:
            untranslated[text] = tokens[max(covered_ends)]
    return untranslated
