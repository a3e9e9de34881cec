"""Notices when the clock jumps under a running scheduler, by comparing it with the time that has really passed."""

import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

# A time server's steps are far smaller, and a jump of less brings no list out more than this too early.
LARGEST_STEP = timedelta(hours=1)


def seconds_since_boot() -> float:
    """Nobody can set it, and it also runs while the machine sleeps. `time.monotonic` does so only on Windows."""
    if sys.platform == "win32":
        return time.monotonic()
    # macOS has no CLOCK_BOOTTIME, but its CLOCK_MONOTONIC counts sleep.
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Watch:
    def __init__(self, now: datetime, seconds: Callable[[], float] = seconds_since_boot) -> None:
        self._seconds = seconds
        self._last = now, seconds()  # when the clock was last believed

    def jump(self, now: datetime) -> str | None:
        """In words, until the clock is back where it should be."""
        (then, seconds_then), seconds = self._last, self._seconds()
        expected = then + timedelta(seconds=seconds - seconds_then)
        if abs(now - expected) <= LARGEST_STEP:
            self._last = now, seconds
            return None
        return (
            f"The clock has jumped {'forward' if now > expected else 'back'} since "
            f"{then.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}, so nothing is published. "
            "Set it right or, if it is right now, start the program again."
        )
