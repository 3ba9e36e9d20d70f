"""Under the pseudo-locale, all displayed text is either translated or data."""

import csv
import time
import tomllib
from functools import cache

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDialogButtonBox, QLabel

from haversack import cli
from haversack.core.i18n import _, ngettext
from haversack.document.recovery_files import get_recovery_directory
from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.formats.exporters.page_options import PageContent, Paper, SheetParts
from haversack.formats.importers.columns import COLUMNS
from haversack.model.location import STASH, WORN, Location
from haversack.printing.renderer import QtPageRenderer
from haversack.storage.paths import RESOURCE_DIRECTORY
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.table import MENUS, ActionSpec, MenuSpec
from haversack.ui.common.bulk_prompt import rate_payload
from haversack.ui.common.drag_payload import DragPayload, DropTarget
from haversack.ui.features.files.recovery import RecoveryOffers
from tests.factories import find_entry, import_gear, make_stack
from tests.i18n.pseudo_locale import LANGUAGE, START_MARKER, find_untranslated, translate_message
from tests.i18n.scenario import (
    PASTED_LIST,
    RULE_IDS,
    choose_button,
    choose_path,
    iter_edits,
    load_rules_sample,
    submit_form,
)

# The keys of sheets and rule files whose values are displayed. Enum values and most ids must not be.
_DISPLAYED_KEYS = {"name", "label", "description", "notes", "note", "penalties", "skills", "credit"}
_DISPLAYED_KEYS |= {"damage_type", "properties", "modifiers"}
_USER_TEXTS = ["Quux", "Xyzzy", "Plugh", "Haversack", "haversack", *PASTED_LIST.splitlines()]
_SKIPPED_ACTIONS = {ActionId.QUIT, ActionId.NEW_WINDOW}


def iter_displayed_strings(value, key=""):
    if isinstance(value, dict):
        for child_key, child in value.items():
            yield from iter_displayed_strings(child, child_key)
    elif isinstance(value, list | tuple):
        for child in value:
            yield from iter_displayed_strings(child, key)
    elif isinstance(value, str) and key in _DISPLAYED_KEYS:
        yield value


def iter_action_specs(entries=MENUS):
    for entry in entries:
        if isinstance(entry, MenuSpec):
            yield from iter_action_specs(entry.entries)
        elif isinstance(entry, ActionSpec):
            yield entry


@cache
def list_resource_strings():
    with (RESOURCE_DIRECTORY / "catalogue.csv").open(encoding="utf-8") as file:
        documents = list(csv.DictReader(file))
    documents += [tomllib.loads(path.read_text("utf-8")) for path in RESOURCE_DIRECTORY.rglob("*.toml")]
    return [*iter_displayed_strings(documents), *(RESOURCE_DIRECTORY / "credits.txt").read_text("utf-8").splitlines()]


def assert_translated(recorder, sheet, extra_data=()):
    key_format = QKeySequence.SequenceFormat.NativeText  # Qt provides the names of keys
    data_strings = [
        *_USER_TEXTS,
        *extra_data,
        time.strftime("%b"),  # the C library provides the names of months
        *list_resource_strings(),
        *iter_displayed_strings(sheet.model_dump()),
        *(level.name.split()[0][:length] for level in sheet.rules.levels for length in (5, None)),  # on the load bar
        *("d", "add", *sheet.rules.tags),  # the notation of dice and of modifiers
        *sheet.rules.tags.values(),
        sheet.rules.roll.die_cap or "",
        *sheet.characters[0].details.values(),
        *(attribute.label[:3] for attribute in sheet.rules.attributes),
        *(text for rest in sheet.rules.rests for text in rest.restores.values()),
        *sheet.rules.animals.labels.values(),
        *(coin.id for coin in sheet.rules.coins.denominations),
        *(key.toString(key_format) for spec in iter_action_specs() for key in spec.list_shortcuts()),
    ]
    assert any(START_MARKER in text for text in recorder.texts)
    untranslated = find_untranslated(recorder.texts, data_strings)
    assert not untranslated, "\n".join(f"{word!r} in {text[:300]!r}" for text, word in sorted(untranslated.items()))


def observe_window(window, recorder, dialogs):
    dialogs.observer = recorder.record_widget
    window.notifier.hint_changed.connect(recorder.add_texts)
    window.notifier.notice_posted.connect(
        lambda notice: recorder.add_texts(notice.text, *notice.details, notice.suggestion and notice.suggestion.text)
    )
    window.document.undo_stack.undoTextChanged.connect(recorder.add_texts)
    return window


def test_compiled_catalog_translates_messages_and_plurals(select_language):
    select_language(LANGUAGE)
    assert _("slot {number}", number=3) == "‹šĺóţ 3›"
    assert [ngettext("{count:,} item", "{count:,} items", count) for count in (1, 2)] == ["‹1 íţéɱ›", "‹2 íţéɱš›"]


def test_command_line_loads_catalog_from_resource_directory(select_language, resource_directory, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", LANGUAGE)
    monkeypatch.setattr(cli, "RESOURCE_DIRECTORY", resource_directory)
    assert cli.main(["show", str(RESOURCE_DIRECTORY / "samples/slots.haversack")]) == 0
    assert translate_message("Notes") in capsys.readouterr().out


def test_recorder_with_untranslated_label_reports_text(recorder):
    for text in ("Silk rope broke", _("Put on {item}", item="helmet"), _("Put on {item}", item="Silk rope")):
        recorder.record_widget(QLabel(text))
    assert sorted(find_untranslated(recorder.texts, ["Silk rope"]).values()) == ["broke", "helmet"]


@pytest.mark.parametrize("rules_id", RULE_IDS)
def test_window_during_edits_shows_only_translated_text(rules_id, recorder, dialogs, open_window):
    sheet = load_rules_sample(rules_id)
    window = observe_window(open_window(sheet), recorder, dialogs)
    recorder.record_widget(window)
    for x in range(0, window.load_bar.width(), 60):
        for y in (10, 35):
            recorder.record_tooltip(window.load_bar, QPoint(x, y))
    for _step_name in iter_edits(window, dialogs):
        pass
    for name in ("Leather armour", "Rations", "Gold", "Sack"):
        window.selection.select_entries([find_entry(window.document.sheet, name).id])
        window.action_manager.trigger_action(ActionId.TOGGLE_CONTAINER)
        recorder.record_widget(window.inspector_host)
    window.drag.start_drag(window.drag.build_selection_payload())
    for target in (DropTarget(2), *(DropTarget(1, location) for location in (WORN, STASH, Location(1), Location(3)))):
        window.drag.set_target(target)
    window.catalogue_panel.search_field.setText("Zorkmid")
    recorder.record_widget(window)
    for character in window.document.sheet.characters[1:]:
        window.selection.select_character(character.id)
        recorder.record_widget(window)
    assert_translated(recorder, sheet)


@pytest.mark.parametrize("rules_id", RULE_IDS)
def test_every_action_shows_only_translated_text(rules_id, recorder, dialogs, open_window):
    sheet = add_member(load_rules_sample(rules_id), MemberKind.HIRELING, "Quux").sheet
    window = observe_window(open_window(sheet), recorder, dialogs)
    undo_stack = window.document.undo_stack
    window.action_manager.trigger_action(ActionId.TOGGLE_PACK)
    window.action_manager.trigger_action(ActionId.TOGGLE_PACK)  # a modified sheet prompts before it is replaced
    for spec in iter_action_specs():
        if spec.id not in _SKIPPED_ACTIONS:
            undo_stack.setIndex(2)
            window.selection.select_character(1)
            window.selection.select_entries([find_entry(sheet, "Rations").id])
            window.action_manager.trigger_action(spec.id, *(() if spec.argument is None else (spec.argument,)))
    assert_translated(recorder, sheet)


def test_secondary_dialogs_and_context_menus_show_only_translated_text(recorder, dialogs, open_window):
    sheet = import_gear(load_rules_sample("slots"), "- Sack\n  - 3 torches")
    window = observe_window(open_window(sheet), recorder, dialogs)
    trigger_action = window.action_manager.trigger_action

    def open_exchange_dialog(dialog):
        reset_role = QDialogButtonBox.ButtonRole.ResetRole
        next(button for button in dialog.buttons.buttons() if dialog.buttons.buttonRole(button) == reset_role).click()

    for action_id, response in [
        (ActionId.EDIT_PURSE, open_exchange_dialog),
        (ActionId.EDIT_PURSE, submit_form("-99999 gp")),
        (ActionId.EDIT_SIZE, submit_form("Small")),
        (ActionId.EDIT_DETAILS, submit_form("Zorkmid")),
        (ActionId.EXPORT_BLANK, choose_button(0)),
    ]:
        dialogs.responses.append(response)
        trigger_action(action_id)
    window.selection.select_entries([find_entry(sheet, "Sack").id])
    trigger_action(ActionId.DELETE_ITEMS)
    stack = make_stack("Zorkmid")
    rate_payload(window, DragPayload([stack], unrated_items=(stack.item,)), sheet.rules)
    for view in window.centralWidget().findChildren(QAbstractItemView):
        position = QPoint(60, 20)
        QApplication.sendEvent(view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, position, position))
        if menu := QApplication.activePopupWidget():
            recorder.record_widget(menu)
            menu.close()
    assert_translated(recorder, sheet)


def test_file_dialogs_show_only_translated_text(recorder, dialogs, open_window, tmp_path):
    sheet, path = load_rules_sample("slots"), tmp_path / "Plugh.haversack"
    window = observe_window(open_window(sheet), recorder, dialogs)
    trigger_action = window.action_manager.trigger_action
    dialogs.responses.append(choose_path(path))
    trigger_action(ActionId.SAVE_AS)
    observe_window(open_window(sheet), recorder, dialogs).open_any_file(path)  # the file is locked
    trigger_action(ActionId.TOGGLE_PACK)
    trigger_action(ActionId.SAVE)
    trigger_action(ActionId.TOGGLE_PACK)
    path.write_text("{")
    trigger_action(ActionId.SAVE)  # conflicts with the external change
    window.recovery.write_synchronously()
    (recovery_path,) = get_recovery_directory().glob("*.recovery")
    recovery_path.copy(recovery_path.with_stem("unlocked"))
    RecoveryOffers(window.recovery, window.notifier, None).show_offers()
    recorder.record_widget(window.banner_area)
    for name, content in [
        ("Quux.haversack", "{"),
        ("Quux.toml", "="),
        ("Quux.json", "[]"),
        ("Quux.csv", "Item,Quantity,Plugh\nTorch,Plugh,1\nZorkmid,2,1"),
    ]:
        (tmp_path / name).write_text(content)
        observe_window(open_window(sheet), recorder, dialogs).open_any_file(tmp_path / name)
    # The column headings are part of the CSV format, and tomllib provides the text of its errors.
    headings = [names[0] for names in COLUMNS.values()]
    assert_translated(recorder, sheet, [*headings, "json", "toml", "Invalid statement (at line 1, column 1)"])


@pytest.mark.parametrize("rules_id", RULE_IDS)
def test_printed_page_shows_only_translated_text(rules_id, recorder):
    sheet = add_member(add_member(load_rules_sample(rules_id), MemberKind.MULE).sheet, MemberKind.PILE).sheet
    sheet = import_gear(sheet, "- Sack\n  - 3 torches", character_id=3)
    for content in PageContent:
        QtPageRenderer().render_pdf([sheet], Paper.A4, content, SheetParts.ALL)
    assert_translated(recorder, sheet)
