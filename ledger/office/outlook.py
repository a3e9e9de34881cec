"""Telling staff which lists will carry a correction, whatever its subject."""

from collections.abc import Iterator
from datetime import date

from ledger.common.text import listed
from ledger.office.decision import Action, Note
from ledger.projections.history.affected import first_list_affected
from ledger.projections.state.which_list import coming_lists, cutoff


def correction_outlook(action: Action) -> Iterator[Note]:
    """If the last event is a correction, say which lists will carry it."""
    state = action.state
    correction = state.corrections.get(state.head)
    if not correction:
        return
    carriers: dict[date, list[str]] = {}
    for pool in state.pools_in_use():
        if first_list_affected(state, correction, state.lists(pool), state.book):
            day = next(day for day in coming_lists(state, pool) if correction.on < cutoff(state, pool, day))
            carriers.setdefault(day, []).append(pool)
    lists = [f"the {listed(pools)} {'lists' if pools[1:] else 'list'} of {day}" for day, pools in carriers.items()]
    if lists:
        yield Note(f"Published lists stay as they are. The correction goes into {', and into '.join(lists)}.")
