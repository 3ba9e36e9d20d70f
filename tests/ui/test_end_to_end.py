"""A whole session: add gear, move, use, fetch, loot, drop the pack, sell, and undo everything."""

import pytest

from haversack.ui.actions.ids import ActionId
from tests.factories import count_by_name, count_by_place, make_sheet
from tests.ui.driver import requires_pointer


class MouseInput:
    def __init__(self, driver):
        self.driver = driver

    def add_gear(self, text):
        self.driver.click_on(self.driver.window.catalogue_panel.search_field)
        self.driver.type_text(text)
        self.driver.click_on(self.driver.window.catalogue_panel.add_button)

    def move_item(self, name, slot):
        self.driver.drag_to(name, slot)

    def use_item(self, name):
        self.driver.click_on(name)
        self.driver.click_button("Use one")

    def fetch_item(self, name):
        self.driver.click_on(name)
        self.driver.click_button("Search")
        self.driver.click_button("To hand")

    def toggle_pack(self):
        self.driver.click_button("Pick up pack" if self.driver.selection.character.pack_dropped else "Drop pack")

    def sell_item(self, name):
        self.driver.click_on(name)
        self.driver.click_button("Sell")

    def undo_edit(self):
        self.driver.run_action(ActionId.UNDO)


class KeyboardInput:
    def __init__(self, driver):
        self.driver = driver

    def _press_on_item(self, name, key):
        self.driver.press_keys("Ctrl+J")
        self.driver.move_cursor_to(name)
        self.driver.press_keys(key)

    def add_gear(self, text):
        self.driver.press_keys("Ctrl+K")
        self.driver.type_text(text + "\r")

    def move_item(self, name, slot):
        self._press_on_item(name, "Space")
        self.driver.move_cursor_to(f"Slot {slot},")
        self.driver.press_keys("Space")

    def use_item(self, name):
        self._press_on_item(name, "U")

    def fetch_item(self, name):
        self._press_on_item(name, "H")

    def toggle_pack(self):
        self.driver.press_keys("Ctrl+B")

    def sell_item(self, name):
        self._press_on_item(name, "L")

    def undo_edit(self):
        self.driver.press_keys("Ctrl+Z")


@pytest.mark.parametrize("input_type", [pytest.param(MouseInput, marks=requires_pointer), KeyboardInput])
def test_session_with_one_input_device_applies_nine_edits_and_undoes_them(open_window, input_type):
    driver = open_window(initial_sheet := make_sheet(strength=12))
    user = input_type(driver)

    user.add_gear("longsword, 20 arrows, rope, potion of healing")
    user.move_item("Arrow", 3)
    user.use_item("Arrow")
    assert (count_by_place(driver.sheet, "Arrow"), driver.report.load.total) == ({3: 19}, 4)

    user.fetch_item("Potion of healing")
    assert count_by_place(driver.sheet, "Potion of healing") == {2: 1}

    user.add_gear("900 gp")
    driver.queue_responses({"Slots": "6"})
    user.add_gear("chest")
    report = driver.report
    assert (report.load.total, report.level.name, report.speed.value) == (13, "Heavily encumbered", 10)

    user.toggle_pack()
    assert (driver.report.load.total, driver.report.speed.value) == (9, 20)

    user.toggle_pack()
    driver.queue_responses({"Price of Longsword": "7 gp"})
    user.sell_item("Longsword")
    assert (driver.purse_text, count_by_name(driver.sheet)["Longsword"], driver.undo_count) == ("907 gp", 0, 9)

    for _ in range(9):
        user.undo_edit()
    assert (driver.sheet, driver.document.is_modified) == (initial_sheet, False)
