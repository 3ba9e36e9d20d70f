"""Matching of item names, independent of case, spacing, plurals, word order and regional spelling."""

import re
import unicodedata

_WORD_PATTERN = re.compile(r"[+-](?<!\w.)\d+|\d+|[^\W\d_]+")
_SYNONYMS = frozendict(feet="ft", foot="ft", grey="gray", draught="draft")
_STOP_WORDS = frozenset({"of", "a", "an", "the"})


def _stem_word(word: str) -> str:
    word = word.replace("our", "or").replace("ll", "l").replace("ff", "f")
    if len(word) > 2 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = word.removesuffix("e")
    return word[:-1] + {"v": "f", "y": "i"}.get(word[-1:], word[-1:])


def get_name_keys(name: str) -> list[str]:
    """Two names match if they have a key in common."""
    text = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    text = re.sub(r"(?<=\d)'", " ft", text).replace("'", "").replace(",000", "000")
    words = [_SYNONYMS.get(word, word) for word in _WORD_PATTERN.findall(text) if word not in _STOP_WORDS]
    if not words:
        return []
    keys = [" ".join(sorted(map(_stem_word, words))), _stem_word("".join(words))]
    return [*keys, _stem_word(words[1] + words[0])] if len(words) == 2 else keys
