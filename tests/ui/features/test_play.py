"""The character and spell pages, and rolling, from creating a character to overloading it."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit

from haversack.formats.exporters.text import format_text
from haversack.model.modifiers import parse_modifier
from haversack.storage.backups import list_backups
from haversack.storage.sheet_file import load_sheet
from haversack.ui.actions.ids import ActionId
from haversack.ui.common.modifier_editor import ModifierEditor
from haversack.ui.common.selection import Page
from haversack.ui.features.files.opening import load_sample
from haversack.ui.features.play.row_list import Row, RowList
from tests.factories import add_members, count_by_name, find_entry, make_sheet, make_sheet_with, make_stack
from tests.ui.driver import accept_dialog, find_button, find_field, get_visible_text, requires_pointer

FORMAT_1_SHEET = Path(__file__).parents[2] / "storage" / "format-1" / "slots.haversack"


class ScriptedDice:
    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, lowest, highest):
        assert lowest <= self.faces[0] <= highest
        return self.faces.pop(0)


def get_page(driver):
    return driver.window.page_stack.pages[driver.selection.page]


def focus_row(driver, list_name, label):
    view = get_page(driver).lists[list_name]
    view.setFocus()
    view.setCurrentIndex(view.row_model.index([row.label for row in view.row_model.rows].index(label)))
    return view.row_model.rows[view.currentIndex().row()]


def roll_by_keys(driver, faces, *keys):
    """Press `keys`, which must use all of `faces`, and return the displayed result."""
    dice = driver.window.page_stack.roller.random = ScriptedDice(*faces)
    driver.press_keys(*keys)
    assert dice.faces == []
    return driver.window.page_stack.roll_panel.result_card.display


def enter_value(driver, name, text, parent=None):
    find_field(parent or get_page(driver), name).setFocus()
    driver.press_keys("Ctrl+A")
    driver.type_text(text + "\r")


def get_current(driver, resource_id):
    return driver.report.stats.resources[resource_id].current


def add_gear(driver, text):
    driver.press_keys("Ctrl+K")
    driver.type_text(text + "\r")
    driver.press_keys("Ctrl+2")


def create_character(open_window, rules, **scores):
    driver = open_window(make_sheet(rules=rules))
    driver.queue_responses({"Name": "Odo"} | scores).run_action(ActionId.NEW_SHEET)
    driver.press_keys("Ctrl+2")
    return driver


def test_fighter_fights_rests_and_is_hampered_by_load(open_window):
    driver = create_character(open_window, "slots", Strength="16", Dexterity="14", Constitution="14")
    for name, text in {"Class": "Fighter", "Level": "3", "Hit die": "d10"}.items():
        enter_value(driver, name, text)
    enter_value(driver, "Hit points: maximum", "28", driver.window.header)
    focus_row(driver, "Skills", "Athletics")
    driver.press_keys("Space")
    driver.queue_responses({"Name": "Second Wind", "Uses": "1", "Recharges": "Short"}).choose_menu(
        "Play", "Add", "Feature"
    )
    add_gear(driver, "longsword +1, shortbow, 20 arrows")

    undo_count = driver.undo_count
    assert [chip.text for chip in focus_row(driver, "Attacks", "longsword +1").chips] == ["+6", "1d10+4"]
    assert roll_by_keys(driver, [20], "Return")[1::3] == ("26", "Critical hit")
    assert roll_by_keys(driver, [3, 9], "Right", "Return").total == "16"
    assert (roll_by_keys(driver, [3], "Return").total, driver.undo_count) == ("7", undo_count)
    focus_row(driver, "Attacks", "Shortbow")
    assert roll_by_keys(driver, [5, 15], "Shift+Return").total == "19"
    assert (count_by_name(driver.sheet)["Arrow"], driver.undo_count) == (19, undo_count + 1)

    enter_value(driver, "Temporary HP", "5")
    driver.press_keys("Ctrl+Shift+D")
    driver.type_text("-20\r")
    driver.type_text("+2\r")
    focus_row(driver, "Features", "Second Wind")
    driver.press_keys("Return")
    assert (get_current(driver, "hit_points"), driver.selection.character.features[0].uses) == (15, 0)
    driver.window.page_stack.roller.random, undo_count = ScriptedDice(7), driver.undo_count
    driver.queue_responses({"Hit dice to spend": "1"}).choose_menu("Play", "Rest", "Short")
    assert "Second Wind: 0 → 1." in driver.dialogs.texts[-1]
    assert (get_current(driver, "hit_points"), get_current(driver, "hit_dice"), driver.undo_count) == (
        24,
        2,
        undo_count + 1,
    )

    focus_row(driver, "Skills", "Athletics")
    assert roll_by_keys(driver, [12], "Return").total == "17"
    add_gear(driver, "15 crowbars")
    assert focus_row(driver, "Skills", "Athletics").chips[0].remark == "dis"
    result = roll_by_keys(driver, [12, 4], "Return")
    assert (result.total, result.lines[-1]) == ("9", "disadvantage: Heavily encumbered")
    assert roll_by_keys(driver, [12], "Shift+Return").lines[-1] == "they cancel"


def test_wizard_casts_from_slots_and_regains_them(open_window):
    driver = create_character(open_window, "5e-variant", Strength="8", Intelligence="16")
    driver.press_keys("Ctrl+3")
    find_field(get_page(driver), "Spellcasting ability").setCurrentText("Intelligence")
    enter_value(driver, "1st level: maximum", "1")
    driver.queue_responses({"Name": "Missile", "Level": "1", "Dice": "3d4+3"}).choose_menu("Play", "Add", "Spell")
    assert focus_row(driver, "Spellcasting", "Spell save DC").chips[0].text == "13"
    focus_row(driver, "Spells", "Missile")
    assert roll_by_keys(driver, [1, 2, 3], "Return").total == "9"
    driver.press_keys("Right", "Return", "Return")
    assert (get_current(driver, "spell_slots_1"), driver.notice) == (
        0,
        "There is no slot of level 1 or higher left for Missile.",
    )
    driver.queue_responses(accept_dialog).choose_menu("Play", "Rest", "Long")
    assert get_current(driver, "spell_slots_1") == 1
    add_gear(driver, "17 crowbars")
    assert [focus_row(driver, "Skills", name).chips[0].remark for name in ("Stealth", "Arcana")] == ["dis", ""]


def test_load_points_adventurer_rolls_own_skill_under_each_load(open_window):
    driver = create_character(open_window, "load-points")
    driver.queue_responses({"Name": "Climbing", "Rating": "35", "Group": "Athletics"}).choose_menu(
        "Play", "Add", "Skill"
    )
    for gear, faces, expected_total in [("torch", [80], "85"), ("28 crowbars", [40], "55"), ("13 crowbars", [], "6")]:
        add_gear(driver, gear)
        focus_row(driver, "Skills", "Climbing")
        assert roll_by_keys(driver, faces, "Return").total == expected_total
    assert driver.selection.list_pages() == [Page.GEAR, Page.CHARACTER]


@requires_pointer
def test_click_rolls_and_click_on_the_dot_steps_the_rank(open_window):
    driver = open_window(make_sheet())
    driver.click_button("Character")
    view = get_page(driver).lists["Skills"]
    QTest.qWait(50)
    driver.click_on(view.viewport().mapToGlobal(QPoint(11, 11)))
    driver.window.page_stack.roller.random = ScriptedDice(10)
    driver.click_on(view.viewport().mapToGlobal(QPoint(view.width() - 20, 11)))
    assert driver.window.page_stack.roller.records[0].display[:2] == ("Acrobatics", "12")


def test_dice_field_rolls_any_expression_and_names_a_mistake(open_window):
    driver = open_window(make_sheet(rules="knave"))
    driver.press_keys("Ctrl+R")
    driver.type_text("4d6kh3")
    assert roll_by_keys(driver, [6, 1, 6, 6], "Return")[:2] == ("4d6kh3", "18")
    driver.type_text("999999d999999\r")
    assert (driver.notice, driver.undo_count) == ("A roll can have from 1 to 100 dice.", 0)


def test_condition_shows_in_the_bar_and_reaches_the_rolls(open_window):
    driver = open_window(make_sheet())
    for text in ("Poisoned", "Exhaustion", "Exhaustion: to level 2"):
        driver.choose_menu("Play", "Conditions", text)
    assert (driver.window.page_bar.conditions_label.text(), driver.report.speed.value) == (
        "Exhaustion 2 · Poisoned",
        15,
    )
    driver.press_keys("Ctrl+2")
    focus_row(driver, "Skills", "Arcana")
    assert "disadvantage: Exhaustion and Poisoned" in driver.notice


def test_death_save_is_marked_at_zero_hit_points(open_window):
    driver = open_window(load_sample("slots"))
    driver.press_keys("Ctrl+2", "Ctrl+Shift+D")
    driver.type_text("-30\r")
    focus_row(driver, "Health and rest", "Death save")
    roll_by_keys(driver, [9], "Return")
    assert (get_current(driver, "hit_points"), get_current(driver, "death_save_failures")) == (0, 1)


def test_packed_weapon_offers_the_fetch(open_window):
    driver = open_window(make_sheet("Item,Place\nMace,9"))
    driver.press_keys("Ctrl+2")
    assert focus_row(driver, "Attacks", "Mace").chips[0].text == "Fetch"
    driver.press_keys("Return")
    assert (driver.selection.page, driver.inspector.fetch_panel.isVisible()) == (Page.GEAR, True)


def test_drag_preview_names_the_rolls_that_it_would_hamper(open_window):
    driver = open_window(make_sheet("Item,Quantity,Place\nCrowbar,5,carried\nShovel,1,stash"))
    driver.select_items("Shovel")
    driver.press_keys("Ctrl+J", "Space")
    driver.move_cursor_to("Slot 20")
    assert "Hampers Dexterity save." in driver.notice


def test_item_modifier_applies_after_attunement(open_window):
    def add_magic(dialog):
        dialog.findChild(ModifierEditor).add_row(parse_modifier("strength set 19"))
        next(box for box in dialog.findChildren(QAbstractButton) if box.text() == "Needs attunement").setChecked(True)
        accept_dialog(dialog)

    driver = open_window(make_sheet("Item,Place\nGloves,worn"))
    driver.select_items("Gloves")
    driver.queue_responses(add_magic).run_action(ActionId.EDIT_ITEM)
    assert driver.report.thresholds[2].value == 10
    find_button(driver.inspector, "Attune").click()
    assert driver.report.thresholds[2].value == 19


def test_unidentified_item_shows_no_secret_until_revealed(open_window):
    driver = open_window(make_sheet_with(make_stack("Vorpal", kind="weapon", damage="1d8", notes="Beheads", price=777)))
    driver.select_items("Vorpal")
    driver.queue_responses({"It looks like": "Odd sword"}).run_action(ActionId.CONCEAL_ITEM)
    texts = [
        get_visible_text(driver.window),
        driver.notice,
        driver.inspector.notes_field.toPlainText(),
        format_text([driver.report]),
    ]
    driver.queue_responses(
        lambda d: (texts.extend(f.text() for f in d.findChildren(QLineEdit)), d.reject())
    ).run_action(ActionId.EDIT_ITEM)
    assert [secret for secret in ("Vorpal", "Beheads", "777") if secret in "".join(texts)] == []
    driver.run_action(ActionId.REVEAL_ITEM)
    assert find_entry(driver.sheet, "Vorpal").item.price == 777


def test_older_rules_are_offered_once_and_the_format_1_file_is_kept(launch_window, tmp_path):
    path = FORMAT_1_SHEET.copy(tmp_path / "old.haversack")
    first = launch_window(path)
    assert "older copy of Slots" in first.banner_text
    first.window.close()
    driver = launch_window(path)
    assert (driver.banner_text, driver.selection.list_pages()) == ("", [Page.GEAR])
    driver.queue_responses("Update").run_action(ActionId.UPGRADE_RULES)
    assert "The counter XP moves to the character's XP." in driver.dialogs.texts[0]
    assert (get_current(driver, "hit_points"), driver.selection.character.fields, driver.report.load.total) == (
        17,
        (),
        12,
    )
    driver.run_action(ActionId.SAVE)
    assert load_sheet(path).sheet == driver.sheet
    assert list_backups(path)[-1].path.read_bytes() == FORMAT_1_SHEET.read_bytes()


def test_header_does_not_move_between_pages_or_during_play(open_window):
    driver = open_window(load_sample("slots"))
    header, window = driver.window.header, driver.window
    widgets = [header.name_field, header.health_tile, *header.tiles.values(), window.load_bar, window.page_bar]
    positions = []
    for keys in [("Ctrl+2",), ("Ctrl+3",), ("Ctrl+B",), ("Ctrl+1",)]:
        driver.press_keys(*keys)
        QTest.qWait(20)
        positions.append([(widget.mapTo(window, QPoint()), widget.isVisible()) for widget in widgets])
    assert positions == positions[:1] * 4


def test_pages_are_built_on_first_use_and_a_pile_has_only_gear(open_window):
    driver = open_window(add_members(make_sheet(), "pile"))
    assert list(driver.window.page_stack.pages) == [Page.GEAR]
    driver.press_keys("Ctrl+3", "Ctrl+PgDown")
    assert (driver.selection.page, driver.window.board.isVisible()) == (Page.GEAR, True)


@pytest.mark.parametrize("key", ["Ctrl+2", "Ctrl+3"])
def test_every_control_of_a_page_has_an_accessible_name(open_window, key):
    driver = open_window(load_sample("slots"))
    driver.press_keys(key)
    types = QLineEdit, QComboBox, QAbstractItemView, QAbstractButton
    controls = [*get_page(driver).findChildren(t) for t in types]
    unnamed = [
        c
        for c in controls
        if c.isVisible()
        and not (c.accessibleName() or c.parent().accessibleName() or (isinstance(c, QAbstractButton) and c.text()))
    ]
    assert (len(controls) > 10, unnamed) == (True, [])


def test_bar_names_the_state_at_zero_hit_points(open_window):
    driver = open_window(load_sample("slots"))
    driver.press_keys("Ctrl+Shift+D")
    for text, expected in [("-30", "Dying"), ("-1", "Dying"), ("-1", "Dying"), ("-1", "Dead"), ("5", "")]:
        driver.type_text(text + "\r")
        assert driver.window.page_bar.conditions_label.text() == expected


def test_hit_dice_are_listed_and_another_sheet_clears_the_rolls(open_window):
    driver = open_window(load_sample("slots"))
    driver.window.page_stack.roller.random = ScriptedDice(4, 9)
    driver.queue_responses({"Hit dice to spend": "2"}).choose_menu("Play", "Rest", "Short")
    card = driver.window.page_stack.roll_panel.result_card
    assert ([die.face for die in card.display.dice], card.isVisible()) == ([4, 9], True)
    driver.queue_responses("Discard", {}).run_action(ActionId.NEW_SHEET)
    assert card.display is None


def test_spell_can_be_cast_with_a_higher_slot(open_window):
    driver = open_window(make_sheet())
    driver.press_keys("Ctrl+3")
    for level in ("1st", "3rd"):
        enter_value(driver, f"{level} level: maximum", "2")
    driver.queue_responses({"Name": "Sleep", "Level": "1"}).choose_menu("Play", "Add", "Spell")
    assert [chip.text for chip in focus_row(driver, "Spells", "Sleep").chips] == ["Cast", "at 3"]
    driver.press_keys("Right", "Return")
    assert (get_current(driver, "spell_slots_1"), get_current(driver, "spell_slots_3")) == (2, 1)


@pytest.mark.parametrize(("width", "is_detail_shown"), [(104, False), (300, True)])
def test_row_omits_a_detail_that_would_be_only_an_ellipsis(open_window, width, is_detail_shown):
    view = RowList("Skills", open_window(make_sheet()).window.notifier)
    view.resize(width, 30)
    images = []
    for detail in ("", "INT"):
        view.show_rows([Row("Investigation", str, detail=detail)])
        images.append(view.grab().toImage())
    assert (images[0] != images[1]) == is_detail_shown
