"""APScheduler's part. It knows no list date, and keeps nothing: it only calls a round now and then."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from ledger.publication import due_at, due_through


class Daily(BaseTrigger):  # type: ignore[misc]  # APScheduler has no type hints
    """Each day at the hour of publication. A cron trigger misses the day on which summer time skips midnight."""

    def __init__(self, at: time, zone: ZoneInfo) -> None:
        self.at, self.zone = at, zone

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        last_day = due_through(previous_fire_time or now, self.at, self.zone)
        return due_at(last_day + timedelta(1), self.at, self.zone)


def timer() -> BackgroundScheduler:
    """It makes one call at a time."""
    # It warns whenever a call outlasts the interval, which does no harm.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    return BackgroundScheduler(
        timezone=UTC,
        executors={"default": ThreadPoolExecutor(1)},
        job_defaults={"misfire_grace_time": None, "coalesce": True},  # by default a call a second late is dropped
    )


def schedule_rounds(scheduler: BackgroundScheduler, call: Callable[[], object], at: time, zone: ZoneInfo) -> None:
    """Call at once, and then on the hour. An alarm set by a clock that was ahead would not ring for years."""
    scheduler.add_job(call, id="look", replace_existing=True)
    scheduler.add_job(call, Daily(at, zone), id="on the hour", replace_existing=True)
