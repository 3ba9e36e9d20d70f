"""Edits, exports and imports have the same results in every language."""

import json

import pytest

from haversack.engine.members import MemberKind
from haversack.engine.party import add_member
from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.csv_table import format_csv
from haversack.formats.exporters.json_report import format_json
from haversack.formats.exporters.markdown import format_markdown
from haversack.formats.exporters.text import format_text
from haversack.model.sheet import create_sheet
from haversack.presentation.names import get_default_member_name
from haversack.ui.actions.ids import ActionId
from tests.factories import count_by_name, import_gear
from tests.i18n.pseudo_locale import LANGUAGE, translate_message
from tests.i18n.scenario import RULE_IDS, choose_path, iter_edits, load_rules_sample

_OUTLINE_FORMATS = {"txt": format_text, "md": format_markdown}

pytestmark = pytest.mark.parametrize("rules_id", RULE_IDS)


@pytest.fixture
def run_in_both_languages(select_language):
    """Return a function that returns the English and the pseudo-locale result of its argument."""

    def run_function(function):
        results = []
        for language in ("en", LANGUAGE):
            select_language(language)
            results.append(function())
        return results

    return run_function


def make_party(rules_id):
    """Return a sample with a pile that has the default name of the current language."""
    sheet = add_member(load_rules_sample(rules_id), MemberKind.PILE, get_default_member_name(MemberKind.PILE)).sheet
    return import_gear(sheet, "- Sack\n  - 3 torches", character_id=2)


def import_export(sheet, format_reports, suffix):
    return import_gear(create_sheet(sheet.rules), format_reports(build_reports(sheet)), name=f"export.{suffix}")


def remove_strings(value):
    """Replace the string values of a JSON document with None. Keys and numbers remain."""
    if isinstance(value, dict):
        return {key: remove_strings(child) for key, child in value.items()}
    if isinstance(value, list):
        return list(map(remove_strings, value))
    return None if isinstance(value, str) else value


def test_edits_in_pseudo_locale_save_same_sheet(rules_id, run_in_both_languages, open_window, dialogs, tmp_path):
    def edit_and_save():
        window, path = open_window(load_rules_sample(rules_id)), tmp_path / "sheet.haversack"
        previous_sheet = window.document.sheet
        for step_name in iter_edits(window, dialogs):
            assert window.document.sheet != previous_sheet, f"{step_name} did not change the sheet"
            previous_sheet = window.document.sheet
        dialogs.responses.append(choose_path(path))
        window.action_manager.trigger_action(ActionId.SAVE_AS)
        window.close()
        document = json.loads(path.read_bytes())
        path.unlink()
        return document

    expected, actual = run_in_both_languages(edit_and_save)
    for member in expected["characters"][1:]:
        member["name"] = translate_message(member["name"])
    assert actual == expected


def test_csv_export_in_pseudo_locale_is_identical(rules_id, run_in_both_languages):
    expected, actual = run_in_both_languages(lambda: format_csv(build_reports(make_party(rules_id))))
    assert actual == expected


def test_json_export_in_pseudo_locale_has_same_keys_and_numbers(rules_id, run_in_both_languages):
    expected, actual = run_in_both_languages(lambda: json.loads(format_json(build_reports(make_party(rules_id)))))
    assert remove_strings(actual) == remove_strings(expected)
    assert [item["place"] for item in actual["pile"]] == [item["place"] for item in expected["pile"]]


def test_csv_export_in_pseudo_locale_imports_same_items_and_roles(rules_id, select_language):
    select_language(LANGUAGE)
    sheet = make_party(rules_id)
    imported = import_export(sheet, format_csv, "csv")
    assert count_by_name(imported) == count_by_name(sheet)
    assert [character.role for character in imported.characters] == [character.role for character in sheet.characters]


@pytest.mark.parametrize("suffix", _OUTLINE_FORMATS)
def test_outline_export_in_pseudo_locale_imports_same_items_as_english(rules_id, suffix, run_in_both_languages):
    sheet = load_rules_sample(rules_id)

    def list_recovered_items():
        entries = import_export(sheet, _OUTLINE_FORMATS[suffix], suffix).characters[0].entries
        return [(entry.item.name, entry.quantity) for entry in entries if entry.item.name in count_by_name(sheet)]

    expected, actual = run_in_both_languages(list_recovered_items)
    assert expected
    assert actual == expected


@pytest.mark.xfail(
    raises=AssertionError,
    strict=True,
    reason="The typed-list importer does not parse the status lines, slot prefixes or details of an outline",
)
def test_outline_export_in_english_imports_every_item(rules_id):
    sheet = load_rules_sample(rules_id)
    for suffix, format_reports in _OUTLINE_FORMATS.items():
        assert count_by_name(import_export(sheet, format_reports, suffix)) == count_by_name(sheet)
