"""Signs that the clock is wrong, or has been."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from ledger.common.text import counted
from ledger.common.zones import zone_named
from ledger.messages import Message
from ledger.projections.state.state import State

# The clocks of several hosts that share a database never agree exactly.
LEEWAY = timedelta(minutes=5)


class ClockFault(NamedTuple):
    event: int
    message: str


def clock_faults(state: State, last_recorded: datetime, now: datetime) -> Iterator[ClockFault]:
    if last_recorded > now + LEEWAY:
        yield ClockFault(
            state.head,
            f"The clock is behind the last entry, which was recorded at {last_recorded:%Y-%m-%d %H:%M} UTC. "
            "Check the clock: it is wrong now, or was then.",
        )
    today = (now + LEEWAY).astimezone(zone_named(state.charter.timezone)).date()
    for pool in state.pools_in_use():
        if ahead := [p for p in state.lists(pool) if p.date > today and not p.imported]:
            yield ClockFault(
                ahead[0].seq,
                Message(
                    f"Dated after today: {counted(len(ahead), f'{pool} list')}, from that of {ahead[0].date}.",
                    cause="lists-ahead-of-the-clock",
                    date=ahead[0].date,
                    pool=pool,
                ),
            )
