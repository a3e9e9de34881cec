"""The log, which goes to standard error and holds no personal text."""

import logging
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from typing import Any

from ledger.common.printable import printable_lines
from ledger.office import Clock

log = logging.getLogger("scheduler")


class _Lines(logging.Formatter):
    """Stamped in UTC by the clock that the ledger uses."""

    def __init__(self, clock: Clock) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._clock = clock

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left the whole exception there.
        return printable_lines(super().format(record))

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:
        return f"{self._clock().astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"

    def formatException(self, ei: Any) -> str:
        """Where and of what kind. The exception's own words may quote a name or a password, so they are left out."""
        kind, _, frames = ei
        return "".join([*traceback.format_tb(frames), kind.__name__])


@contextmanager
def logging_to_stderr(clock: Clock) -> Iterator[None]:
    """Of the libraries, such as the web server, only warnings and errors are shown."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines(clock))
    log.setLevel(logging.INFO)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
