"""APScheduler's part. It knows no list date, and keeps nothing: it only calls the jobs now and then."""

import logging
from collections.abc import Callable, Sequence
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


def timer(jobs: Sequence[Callable[[], object]]) -> BackgroundScheduler:
    """Each job has one thread of its own, so it never overlaps itself, and one that hangs holds up no other."""
    # It warns whenever a call outlasts the interval, which does no harm.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    return BackgroundScheduler(
        timezone=UTC,
        executors={job.__name__: ThreadPoolExecutor(1) for job in jobs},
        job_defaults={"misfire_grace_time": None, "coalesce": True},  # by default a call a second late is dropped
    )


def schedule(scheduler: BackgroundScheduler, jobs: Sequence[Callable[[], object]], at: time, zone: ZoneInfo) -> None:
    """Call at once, and then on the hour. An alarm set by a clock that was ahead would not ring for years."""
    for job in jobs:
        name = job.__name__
        scheduler.add_job(job, id=f"{name} now", executor=name, replace_existing=True)
        scheduler.add_job(job, Daily(at, zone), id=f"{name} on the hour", executor=name, replace_existing=True)
