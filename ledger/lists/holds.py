"""The lists on hold. For staff only, since it gives their reasons."""

import datetime
from dataclasses import dataclass

from ledger.projections.state.view import View
from ledger.projections.state.which_list import next_list
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class OpenHold:
    pool: Pool
    list: datetime.date
    since: datetime.date
    by: str
    reason: str | None  # None once erased


def open_holds(view: View) -> list[OpenHold]:
    state = view.state
    holds = (hold for hold in state.holds.all() if not hold.released and hold.list_date == next_list(state, hold.pool))
    return [OpenHold(hold.pool, hold.list_date, hold.held, hold.by, view.texts.get(hold.reason)) for hold in holds]
