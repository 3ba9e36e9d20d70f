"""The rotating log file."""

import logging
from pathlib import Path
lazy from logging.handlers import RotatingFileHandler

from haversack.storage.paths import get_state_directory

_MAX_LOG_BYTES = 1_000_000
_LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


def get_log_path() -> Path:
    return get_state_directory() / "errors.log"


class _LazyFileHandler(logging.Handler):
    """Opens the log for each record: most runs log nothing, and several processes share the file."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            get_log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            handler = RotatingFileHandler(get_log_path(), maxBytes=_MAX_LOG_BYTES, backupCount=1, encoding="utf-8")
        except OSError:
            if logging.lastResort:
                logging.lastResort.emit(record)
            return
        handler.setFormatter(logging.Formatter(_LOG_FORMAT))
        handler.emit(record)
        handler.close()


_handler = _LazyFileHandler()


def configure_logging() -> None:
    """Send the warnings and errors of all Haversack modules to the log file."""
    logging.getLogger("haversack").addHandler(_handler)
