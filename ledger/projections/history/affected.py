"""How far back a correction reaches."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from ledger.projections.state.as_of import AsOf, with_counted_by
from ledger.projections.state.records import NO_EVENT, UNDATED, Correction, Publication
from ledger.projections.state.state import State
from ledger.rating.adjustments import lift_falls
from ledger.rating.method import AnyMethod
from ledger.rating.methods import reads_birth_years
from ledger.rules.editions import Pool, RuleBook


def uncounted_corrections(state: State, pool: Pool, as_of: AsOf, stored: AsOf) -> list[Correction]:
    """Those that count as of a moment, but did not for the history that is stored."""
    own, standard = (as_of, stored), None
    if pool in ("rapid", "blitz"):
        # These may read the standard list, which can have counted more if it was held or reissued.
        standard = with_counted_by(state, "standard", as_of), with_counted_by(state, "standard", stored)

    def is_new(correction: Correction, moments: tuple[AsOf, AsOf]) -> bool:
        return moments[0].counts(correction.seq, correction.on) and not moments[1].counts(correction.seq, correction.on)

    return [
        c for c in state.corrections.all() if is_new(c, own) or (standard and c.pool != pool and is_new(c, standard))
    ]


def uncounted_fixes(
    state: State, lists: Sequence[Publication], as_of: AsOf, method: AnyMethod
) -> dict[Correction, date]:
    """A later version than the last list's is a correction of the computed lists that its fixes can reach."""
    computed = [publication for publication in lists if not publication.imported]
    fixes = [version for version in sorted(method.fixes) if computed and computed[-1].engine < version <= as_of.version]
    if not fixes:
        return {}
    since = date.min
    if fixes == [method.joins_parts_from]:
        pool = computed[0].pool
        pools = {pool, "standard"} if state.book.reads_standard(pool) else {pool}
        since = min(_lists_with_parts_or_out_of_order(state, pools, as_of), default=date.max)
    # Published bulletins have these words, so they stay as they are.
    subject = f"the rating program was mended (engine {as_of.version}): {'; '.join(method.fixes[v] for v in fixes)}"
    reached = next((publication.date for publication in computed if publication.date >= since), None)
    return {Correction(NO_EVENT, UNDATED, "engine.changed", subject, None): reached} if reached else {}


def _lists_with_parts_or_out_of_order(state: State, pools: Collection[str], as_of: AsOf) -> Iterator[date]:
    """Only a revision or an amendment can put a list's reports out of the order of their dates."""
    for publication in state.publications.all():
        if publication.pool in pools and publication.revision > 1 and publication.seq <= as_of.published:
            yield publication.date
    for tournament in state.tournaments_coded(state.in_parts_or_amended.all()):
        lists = [rated for rated in tournament.rated if rated.pool in pools]
        for step in tournament.story if lists else ():
            in_parts = step.part is not None and step.part.is_one_of_several
            amended_since = step.registration is not None and state.corrections.get(step.seq) is not None
            if (in_parts or amended_since) and as_of.counts(step.seq, step.on):
                yield min(rated.list_date for rated in lists)


def readers_after(state: State, pool: Pool, day: date) -> list[Publication]:
    """Other pools' computed lists that can have read a list of `pool` dated `day`."""
    book = state.book
    lists = state.publications.all() if pool == "standard" else ()
    readers = [p for p in lists if not p.imported and book.reads_standard(p.pool)]
    return [p for p in readers if p.date > day or (p.date == day and _may_lift(book, p))]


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
    if correction.type == "players.amended" and not any(reads_birth_years(book, source) for source in sources):
        return None
    since = correction.since or min(_first_trace(state, source, correction.players) for source in sources)
    return next((publication.date for publication in lists if publication.date >= since), None)


def _may_lift(book: RuleBook, publication: Publication) -> bool:
    """The lift reads the standard list of the list's own date."""
    edition = book.in_force(publication.pool, publication.date)
    return edition is not None and lift_falls(edition, None)


def _first_trace(state: State, pool: Pool, players: Collection[int]) -> date:
    """The first list that any of the ids can have left a mark on, under their own name or a survivor's."""
    # Nothing says who is in each version of an opening list, but whoever is in one was registered by then.
    registered = min((player.registered for player in state.players.many(players).values()), default=0)
    traces = [o.list_date for o in state.opening_lists.all() if o.pool == pool and registered < o.seq]
    traces += [rated.list_date for t in state.tournaments_of(players) for rated in t.rated if rated.pool == pool]
    assignments = (a for a in state.assignments.all() if a.pool == pool)
    traces += [a.list_date for a in assignments if set(players) & {*a.rows.id, *a.floors.id}]
    return min(traces, default=date.max)
