import logging

import pytest

from haversack.storage.log import configure_logging, get_log_path


@pytest.fixture
def logger(monkeypatch):
    monkeypatch.setattr(logging.getLogger("haversack"), "handlers", [])
    configure_logging()
    return logging.getLogger("haversack.example")


def test_log_without_warnings_creates_no_file(logger):
    logger.info("Below the threshold")
    assert not get_log_path().exists()


def test_log_after_repeated_configuration_writes_error_once_with_traceback(logger):
    configure_logging()
    logger.error("Failed to save", exc_info=OSError("disk full"))
    text = get_log_path().read_text("utf-8")
    assert text.count("ERROR haversack.example: Failed to save") == 1
    assert "OSError: disk full" in text


def test_log_past_size_limit_rotates_and_keeps_one_older_file(logger):
    for number in range(3):
        logger.warning("record %d %s", number, "x" * 600_000)
    current, previous = sorted(get_log_path().parent.iterdir())
    assert current == get_log_path()
    assert [path.read_text("utf-8").count("record") for path in (current, previous)] == [1, 1]
    assert "record 2" in current.read_text("utf-8")
    assert "record 1" in previous.read_text("utf-8")


@pytest.mark.usefixtures("unwritable_state_directory")
def test_log_with_unwritable_directory_falls_back_to_stderr(logger, capsys):
    logger.error("Failed to save")
    assert "Failed to save" in capsys.readouterr().err
