"""The log file in the user folder."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game.paths import user_home

MOST_BYTES = 1024 * 1024


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk or a read-only folder costs the log, and must not fill the terminal with tracebacks."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()


def log_path() -> Path:
    return user_home() / "muster.log"


def start_log() -> None:
    """Sends the ledger's lines, warnings and errors to the log. It never fails, and can be called again."""
    root = logging.getLogger()
    for earlier in [handler for handler in root.handlers if isinstance(handler, _LogFile)]:
        root.removeHandler(earlier)
        earlier.close()
    with suppress(OSError):
        user_home().mkdir(parents=True, exist_ok=True)
    handler = _LogFile(
        log_path(), maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    root.addHandler(handler)
    root.setLevel(logging.INFO)
