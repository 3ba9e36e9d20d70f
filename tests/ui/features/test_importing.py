from PySide6.QtWidgets import QApplication

from haversack.ui.actions.ids import ActionId
from tests.factories import count_by_name, make_sheet
from tests.ui.driver import find_button, get_visible_text


def test_pasted_table_corrected_in_preview_imports_as_one_undo_step(open_window, qtmodeltester):
    def correct_quantity(dialog):
        qtmodeltester.check(dialog.row_model)
        assert "Qty must be a number" in get_visible_text(dialog)
        dialog.row_model.setData(dialog.row_model.index(1, 2), "4")
        QApplication.processEvents()
        assert "→" in get_visible_text(dialog)
        find_button(dialog, "Import").click()

    driver = open_window(make_sheet())
    QApplication.clipboard().setText("Name\tQty\nTorch\t2\nCandle\tsome\nRope\t1")
    driver.queue_responses(correct_quantity).run_action(ActionId.PASTE)
    assert (count_by_name(driver.sheet), driver.undo_count) == ({"Torch": 2, "Candle": 4, "Rope": 1}, 1)
