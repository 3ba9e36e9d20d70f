from PySide6.QtWidgets import QTextBrowser

from haversack.storage.log import get_log_path
from tests.factories import make_sheet
from tests.ui.driver import find_button


def read_help_dialog(driver, menu_text):
    texts = []

    def read_and_close(dialog):
        texts.append(dialog.findChild(QTextBrowser).toPlainText())
        find_button(dialog, "Close").click()

    driver.queue_responses(read_and_close).choose_menu("Help", menu_text)
    return texts[0]


def test_show_log_without_file_reports_empty_log(open_window):
    assert "the log is empty" in read_help_dialog(open_window(make_sheet()), "Show the Log")


def test_show_log_with_large_file_shows_path_and_last_records_literally(open_window):
    get_log_path().parent.mkdir(parents=True, exist_ok=True)
    get_log_path().write_bytes(b"first record\n" + b"filler record\n" * 10_000 + b"in <module> \xff\n")
    text = read_help_dialog(open_window(make_sheet()), "Show the Log")
    assert str(get_log_path()) in text
    assert "in <module> \ufffd" in text
    assert "first record" not in text


def test_show_log_with_unreadable_file_shows_error(open_window):
    get_log_path().mkdir(parents=True)
    driver = open_window(make_sheet())
    driver.queue_responses("OK").choose_menu("Help", "Show the Log")
    assert "errors.log" in driver.dialogs.texts[0]
