"""FIDE's ratings and titles for our players, as of a day."""

from dataclasses import dataclass
from datetime import date

from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.members import FideList, FideRow, fide_row_key
from ledger.projections.state.state import State
from ledger.rules.editions import Pool

FIDE_POOLS: tuple[Pool, ...] = ("standard", "rapid", "blitz")


@dataclass(frozen=True)
class FideFigures:
    ratings: dict[Pool, int | None]  # on the latest list of each pool that was taken
    title: str | None
    womens_title: str | None
    list_date: date | None  # of the latest list that has the player, which gives the titles


def fide_history(state: State, player: int) -> dict[FideList, FideRow]:
    """The player's row on each list that was taken and has them, the earliest first."""
    aliases = survivors(state)
    family = ids_of(aliases.get(player, player), aliases)
    # Whoever came from a FIDE list has FIDE's id as the ledger's.
    fide_ids = [entry.fide_id or entry.id for entry in state.players.many(family).values()]
    keys = {fide_row_key(id, taken): taken for taken in state.fide_lists.all() for id in reversed(fide_ids)}
    return {keys[key]: row for key, row in state.fide_rows.many(keys).items() if row.player in family}


def fide_figures(state: State, player: int, day: date) -> FideFigures:
    rows = {taken: row for taken, row in fide_history(state, player).items() if taken.date <= day}
    ratings: dict[Pool, int | None] = dict.fromkeys(FIDE_POOLS)
    for taken in state.fide_lists.all():
        if taken.date <= day:
            ratings[taken.pool] = rows[taken].rating if taken in rows else None
    if not rows:
        return FideFigures(ratings, None, None, None)
    latest = list(rows)[-1]
    return FideFigures(ratings, rows[latest].title, rows[latest].womens_title, latest.date)
