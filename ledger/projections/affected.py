"""How far back a correction reaches."""

from collections.abc import Collection, Sequence
from datetime import date

from ledger.projections.records import Correction, Publication
from ledger.projections.state import State
from ledger.rules.editions import Pool, RuleBook


def first_list_affected(
    state: State, correction: Correction, lists: Sequence[Publication], book: RuleBook
) -> date | None:
    """The earliest of one pool's `lists` that may differ because of the correction."""
    if not lists:
        return None
    pool = lists[0].pool
    sources: list[Pool] = [pool, "standard"] if book.reads_standard(pool) else [pool]
    if correction.pool not in (None, *sources):
        return None
    if correction.type == "players.amended" and not any(map(book.knows_juniors, sources)):
        return None
    since = correction.since or min(_first_trace(state, source, correction.players) for source in sources)
    return next((publication.date for publication in lists if publication.date >= since), None)


def _first_trace(state: State, pool: Pool, players: Collection[int]) -> date:
    """The first list that any of the ids can have left a mark on, under their own name or a survivor's."""
    # Nothing says who is in each version of an opening list, but whoever is in one was registered by then.
    registered = min((player.registered for player in state.players.many(players).values()), default=0)
    traces = [o.list_date for o in state.openings.all() if o.pool == pool and registered < o.seq]
    traces += [rated.list_date for t in state.tournaments_of(players) for rated in t.rated if rated.pool == pool]
    traces += [a.list_date for a in state.assignments.all() if a.pool == pool and set(players) & set(a.rows.id)]
    return min(traces, default=date.max)
