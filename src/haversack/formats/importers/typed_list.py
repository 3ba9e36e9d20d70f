"""The importer of typed lists and Markdown notes. The search box also uses it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from haversack.core.errors import HaversackError
from haversack.core.i18n import _
from haversack.core.import_errors import InvalidCountError, LineTooLongError
from haversack.core.limits import MAX_NAME_LENGTH, MAX_NOTES_LENGTH
from haversack.core.source_positions import PositionKind, SourcePosition
from haversack.engine import import_events as events
from haversack.engine.economy.coins import convert_to_coins
from haversack.engine.economy.prices import parse_coin_amounts
from haversack.formats.importers.draft import ImportDraft, ImportRow, validate_row_count
from haversack.formats.importers.list_splitting import split_phrases
from haversack.formats.importers.markdown import strip_markdown
from haversack.formats.importers.phrases import parse_phrase
from haversack.formats.importers.places import find_place
from haversack.formats.importers.source import Source
from haversack.formats.importers.table import TableRow, has_header, read_table
from haversack.model.location import Area
from haversack.model.rules.rule_set import RuleSet
from haversack.presentation.importing import FRONT_MATTER_NAME, TABLE_NAME
from haversack.presentation.text import truncate_text
from haversack.storage.catalogue import Catalogue

_LABEL_LEVEL = 9  # a label such as `Worn:` nests below every Markdown heading
_MAX_PHRASE_WORDS = 9  # a longer phrase in a sentence is prose
_BULLET_PATTERN = re.compile(r"(?:> ?)*(?:[-*+•·–▪◦] +|[-•](?=[^\W\d])|\d{1,3}[.)] +)(?:\[[ xX]?\] +)?")
_UNICODE_SPACE_PATTERN = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_DIVIDER_PATTERN = re.compile(r"[\s|:=_*`-]*")
_CELL_SEPARATOR_PATTERN = re.compile(r"(?<!\\)\|(?![^\[]*\]\])")
_BARE_COUNT_PATTERN = re.compile(r"[x×]?\d[\d,/]*( days?)?($|[;|]|,(?!\d))")
_ABILITY_SCORES_PATTERN = re.compile(
    r"\b(?:str|dex|con|int|wis|cha):? ?\d+\b.*\b(?:dex|con|int|wis|cha):? ?\d", re.IGNORECASE
)
# A negative or fractional count. `-1 sword` is a name, and `2.5 ft` is a length.
_INVALID_COUNT_PATTERN = re.compile(r"[-−]\d+(?:$| ?x\b| (?![^\W\d]+(?<!s)$))|\d+[.,]\d+ (?!ft|lb|kg|m\b)")
_CATEGORY_PATTERN = re.compile(
    r"(weapons?|armou?r|gear|equipment|inventory|items?|coins?|money|purse|currency|loot|treasure|other|misc\w*|tools?"
    r"|potions|consumables|magic items|supplies|wealth|valuables)",
    re.IGNORECASE,
)
_NON_ITEM_SECTION_PATTERN = re.compile(
    r"(spells?|cantrips|features?|traits|feats|backstory|background|skills|proficiencies|languages|stats|abilities"
    r"|ability scores|personality|appearance|sold|lost|used up|wish ?list|to buy)\b.*",
    re.IGNORECASE,
)


def read_typed_source(source: Source, draft: ImportDraft) -> bool:
    read_typed_list(source.text, draft)
    return True


def read_typed_list(text: str, draft: ImportDraft) -> None:
    lines = list(enumerate(_UNICODE_SPACE_PATTERN.sub(" ", text).splitlines(), 1))
    validate_row_count(sum(bool(line.strip()) for _number, line in lines))
    if end_number := _find_front_matter_end(lines):
        position = SourcePosition(PositionKind.LEADING_LINES, end_number)
        draft.add_row(ImportRow(position, "---", _(FRONT_MATTER_NAME), skip_reason=events.NonItemText()))
    reader = _ListReader(draft)
    for has_pipes, group in groupby(lines[end_number:], key=lambda line: "|" in line[1]):
        block = list(group)
        if has_pipes and reader.try_read_table(block):
            continue
        for number, line in block:
            if not _DIVIDER_PATTERN.fullmatch(line):
                reader.read_line(SourcePosition.from_line(number), line.expandtabs(4))


def _find_front_matter_end(lines: list[tuple[int, str]]) -> int:
    """Return the number of the closing line, or 0."""
    if not lines or lines[0][1].strip() != "---":
        return 0
    return next((number for number, line in lines[1:] if line.strip() == "---"), 0)


class _ListReader:
    """Reads line by line, and tracks the enclosing headings and bullets."""

    def __init__(self, draft: ImportDraft) -> None:
        self._draft, self._catalogue, self._rules = draft, draft.catalogue, draft.catalogue.rules
        self._headings: list[tuple[int, str]] = []  # level and title
        self._bullets: list[tuple[int, ImportRow]] = []  # indent and row

    def try_read_table(self, block: list[tuple[int, str]]) -> bool:
        """Return False, and read nothing, if the numbered lines in `block` are not a Markdown table."""
        if len(block) < 2:
            return False
        table_rows = [
            TableRow(SourcePosition.from_line(number), _split_cells(line))
            for number, line in block
            if not _DIVIDER_PATTERN.fullmatch(line) and len(line) < MAX_NOTES_LENGTH
        ]
        is_item_table = has_header(table_rows[:1])
        if not is_item_table and not _DIVIDER_PATTERN.fullmatch(block[1][1]):
            return False
        first_index = len(self._draft.rows)
        if is_item_table and not self._find_non_item_section():
            read_table(table_rows, self._draft, ".", self._find_section_place())
        else:
            position, text = SourcePosition.from_line(block[0][0]), truncate_text(block[0][1])
            self._draft.add_row(ImportRow(position, text, _(TABLE_NAME), skip_reason=events.TableWithoutNameColumn()))
        for row in self._draft.rows[first_index:]:
            row.is_typed = True
            if row.name.startswith("~~"):
                row.name, row.skip_reason = row.name.strip("~") or "?", events.StruckThrough()
        return True

    def read_line(self, position: SourcePosition, line: str) -> None:
        if len(line) > MAX_NOTES_LENGTH:
            raise LineTooLongError(position)
        indent, stripped = len(line) - len(line.lstrip()), line.strip()
        bullet = _BULLET_PATTERN.match(stripped)
        text = strip_markdown(stripped[bullet.end() :] if bullet else stripped)
        self._bullets = [(depth, row) for depth, row in self._bullets if depth < indent]
        heading_marker, is_bold = re.match(r"#+ ", text), stripped.startswith(("**", "__"))
        if heading_marker or (text.endswith(":") and not bullet):
            self._open_section(len(heading_marker[0]) if heading_marker else _LABEL_LEVEL, text.strip("#: "))
            if (title := self._headings[-1][1]) and not self._is_label(title):
                self._draft.remarks.append(events.HeadingIgnored(position, title))
        elif not bullet and self._is_label(text) and (is_bold or not self._catalogue.find_exact(text)):
            self._open_section(_LABEL_LEVEL, text)
        elif section_title := self._find_non_item_section():
            self._add_skipped_row(position, text, events.NonItemSection(section_title))
        elif _ABILITY_SCORES_PATTERN.search(text[:MAX_NAME_LENGTH]):
            self._add_skipped_row(position, text, events.AbilityScoresLine())
        elif text:
            rows = list(self._read_items(position, text.rstrip(":"), has_bullet=bool(bullet)))
            self._bullets += [(indent, rows[-1])] if bullet and rows else []

    def _is_label(self, text: str) -> bool:
        return bool(_CATEGORY_PATTERN.fullmatch(text) or find_place(text, self._rules))

    def _open_section(self, level: int, title: str) -> None:
        self._headings = [heading for heading in self._headings if heading[0] < level]
        self._headings.append((level, re.sub(r"\(.*\)", "", title).strip()))

    def _find_section_place(self) -> str | None:
        return next(filter(None, (find_place(title, self._rules) for _level, title in reversed(self._headings))), None)

    def _find_non_item_section(self) -> str | None:
        return next(
            (title for _level, title in self._headings[-1:] if _NON_ITEM_SECTION_PATTERN.fullmatch(title)), None
        )

    def _add_skipped_row(self, position: SourcePosition, text: str, reason: events.SkipReason) -> ImportRow:
        return self._draft.add_row(ImportRow(position, text, text[:80], skip_reason=reason))

    def _read_items(self, position: SourcePosition, text: str, *, has_bullet: bool) -> Iterator[ImportRow]:
        place: int | str | None = self._find_section_place()
        parent = description = ""
        if self._bullets:
            parent_row = self._bullets[-1][1]
            place, parent = find_place(parent_row.name, self._rules) or parent_row.place, parent_row.key
        if self._is_label(text) and not self._catalogue.find_exact(text):
            yield self._draft.add_row(ImportRow(position, text, text, skip_reason=events.SectionHeading()))
            return
        prefix, _separator, remainder = [*re.split(r"(: | [-–—] )", text, maxsplit=1), "", ""][:3]
        if remainder and prefix.count("(") == prefix.count(")") and not _BARE_COUNT_PATTERN.match(remainder):
            if self._is_label(prefix) or _parse_coins(f"1 {prefix}", self._rules):
                place, text = find_place(prefix, self._rules) or place, remainder
            elif _NON_ITEM_SECTION_PATTERN.fullmatch(prefix):
                yield self._add_skipped_row(position, text, events.NonItemText())
                return
            else:
                text, description = prefix, remainder
        phrases = split_phrases(text, self._catalogue)
        is_sentence = not has_bullet and text.endswith((".", "!", "?"))
        if is_sentence and any(len(phrase.split()) > _MAX_PHRASE_WORDS for phrase in phrases):
            yield self._add_skipped_row(position, text, events.ProseLine())
            return
        for phrase in phrases:
            for row in _build_rows(position, phrase, self._catalogue):
                row.place, row.parent, row.key = place, parent, str(len(self._draft.rows))
                row.equipped |= place == Area.WORN
                if description and phrase is phrases[-1]:
                    _parse_description(description, row, self._catalogue)
                yield self._draft.add_row(row)


def _split_cells(line: str) -> list[str]:
    return [strip_markdown(cell) for cell in _CELL_SEPARATOR_PATTERN.split(line.strip().strip("|"))]


def _parse_coins(text: str, rules: RuleSet) -> Counter[str]:
    """Return the count of each denomination by name. It is empty if `text` is not an amount with a unit."""
    counts: Counter[str] = Counter()
    try:
        amounts = parse_coin_amounts(text, rules) if re.search(r"[^\W\d]", text) else []
    except HaversackError:
        return counts
    for amount, coin in amounts:
        counts[coin.name] += int(amount)
        change = convert_to_coins(amount % 1 * coin.value, rules)
        counts.update({change_coin.name: count for change_coin, count in change.items() if count})
    return counts


def _build_rows(position: SourcePosition, phrase: str, catalogue: Catalogue) -> list[ImportRow]:
    if phrase.startswith("~~"):
        name = phrase.strip("~") or "?"
        return [ImportRow(position, phrase, name, is_typed=True, skip_reason=events.StruckThrough())]
    if coins := _parse_coins(phrase, catalogue.rules):
        return [ImportRow(position, phrase, name, count, is_typed=True) for name, count in coins.items()]
    row = ImportRow(position, phrase, phrase, is_typed=True)
    if re.match(r"(grand )?totals?\b", phrase, re.IGNORECASE):
        row.skip_reason = events.TotalsLine()
    elif _INVALID_COUNT_PATTERN.match(phrase) or (phrase[0] in "-−" and _parse_coins(phrase[1:], catalogue.rules)):
        error = row.cell_errors["quantity"] = InvalidCountError()
        error.field_name = "quantity"
    elif len(phrase) <= MAX_NAME_LENGTH:
        parse_phrase(re.sub(r" ?~~.*?~~", "", phrase), row, catalogue)
    return [row]


def _parse_description(description: str, row: ImportRow, catalogue: Catalogue) -> None:
    """Parse the text after a dash or colon as an annotation, such as a price or weight, or else store it as notes."""
    parsed = ImportRow(row.position, description)
    parse_phrase(f"thing ({description[:MAX_NAME_LENGTH]})", parsed, catalogue)
    row.equipped |= parsed.equipped
    row.item_fields |= parsed.item_fields if parsed.item_fields or parsed.equipped else {"notes": description}
