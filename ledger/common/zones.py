"""Time zones, by names that mean the same on every computer."""

from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones


@cache
def zone_names() -> frozenset[str]:
    """Linux also lists `localtime`, which is whatever zone that computer is set to."""
    return frozenset(available_timezones() - {"localtime"})


def zone_named(name: str) -> ZoneInfo:
    """A ledger that was started on Windows or macOS may have `utc` on record, since their files ignore capitals."""
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        return ZoneInfo(next((known for known in zone_names() if known.lower() == name.lower()), name))
