"""What is known at a point in the history: which lists exist, and which entries count."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ledger.projections.state.records import UNDATED, Player, Publication
from ledger.projections.state.state import State
from ledger.rating import methods
from ledger.rating.values import FIRST_VERSION, Assigned
from ledger.rules.editions import Pool, RuleBook

# An opening list counts only the entries that count whenever they were typed in.
OPENING_CUTOFF = UNDATED + timedelta(1)


@dataclass(frozen=True)
class AsOf:
    published: int  # the lists recorded up to this event
    through: date  # and dated up to this day
    # An entry counts if, for any of these, it is recorded up to the event and dated before the cutoff.
    # There are several because what a held or reissued list has counted stays counted after it.
    cutoffs: tuple[tuple[int, date], ...]
    version: int = sys.maxsize  # the method's fixes up to this one count, as far as this release has them

    def counts(self, seq: int, on: date) -> bool:
        return any(seq <= last and on < cutoff for last, cutoff in self.cutoffs)

    def up_to(self, seq: int) -> "AsOf":
        """The same lists, without the entries after an event."""
        return replace(self, cutoffs=tuple((min(last, seq), cutoff) for last, cutoff in self.cutoffs))

    def also(self, cutoffs: Iterable[tuple[int, date]]) -> "AsOf":
        needed: list[tuple[int, date]] = []
        for last, cutoff in sorted({*self.cutoffs, *cutoffs}, reverse=True):
            if not needed or cutoff > needed[-1][1]:
                needed.append((last, cutoff))
        return replace(self, cutoffs=tuple(needed))


NOW = AsOf(sys.maxsize, date.max, ((sys.maxsize, date.max),))
# The corrected history as the latest list left it, without the corrections made since.
LATEST_LIST = replace(NOW, cutoffs=(), version=FIRST_VERSION)


def at_publication(
    state: State, pool: Pool, list_date: date, cutoff: date, seq: int, version: int = NOW.version
) -> AsOf:
    as_of = AsOf(seq, list_date, ((seq, cutoff),), version)
    if cutoff == OPENING_CUTOFF:
        return as_of
    return with_counted_by(state, pool, as_of)


def with_counted_by(state: State, pool: Pool, as_of: AsOf) -> AsOf:
    """The same, with all that a pool's lists within it have counted."""
    lists = (
        p for p in state.publications.all() if p.pool == pool and p.seq <= as_of.published and p.date <= as_of.through
    )
    return as_of.also((publication.seq, publication.cutoff) for publication in lists)


def as_published(state: State, publication: Publication) -> AsOf:
    return at_publication(
        state, publication.pool, publication.date, publication.cutoff, publication.seq, publication.engine
    )


def book_at(state: State, as_of: AsOf, pool: Pool) -> RuleBook:
    """The last book that counts or, if none with rules for the pool does, the first with any."""
    adoptions = [adoption for adoption in state.adoptions.all() if adoption.book.editions(pool)]
    counting = [adoption for adoption in adoptions if as_of.counts(adoption.seq, adoption.on)]
    return (counting[-1] if counting else adoptions[0]).book if adoptions else state.book


def latest_version(state: State, pool: Pool, list_date: date) -> int:
    """Of the arithmetic that this release has for a list."""
    return methods.latest_version(book_at(state, NOW, pool), pool, list_date)


def birth_year_at(player: Player, as_of: AsOf) -> int | None:
    return next((year for seq, year in player.earlier_birth_years if not as_of.counts(seq, UNDATED)), player.birth_year)


def assigned_ratings(state: State, pool: Pool, as_of: AsOf) -> dict[date, dict[int, Assigned]]:
    """By the list that they hold from, without those taken back."""
    by_list: dict[date, dict[int, Assigned]] = {}
    for assignment in state.assignments.all():
        if assignment.pool == pool and as_of.counts(assignment.seq, assignment.on):
            assigned, rows = by_list.setdefault(assignment.list_date, {}), assignment.rows
            for player, rating, total_games in zip(rows.id, rows.rating, rows.total_games, strict=True):
                if rating is None:
                    assigned.pop(player, None)
                else:
                    assigned[player] = Assigned(rating, total_games)
    return by_list


def floors_set(state: State, pool: Pool, as_of: AsOf, list_date: date) -> dict[int, int]:
    """By player, those that hold from a list."""
    counting = (made for made in state.assignments.all() if as_of.counts(made.seq, made.on))
    tables = (made.floors for made in counting if (made.pool, made.list_date) == (pool, list_date))
    return {player: floor for table in tables for player, floor in zip(table.id, table.floor, strict=True)}


def survivors(state: State, as_of: AsOf = NOW) -> dict[int, int]:
    """For each duplicate id, the id that it is an alias of. One that survived another merge comes before that one."""
    into = {merge.duplicate: merge.into for merge in state.merges.all() if as_of.counts(merge.seq, merge.on)}
    chains = []
    for duplicate in into:
        chain = [duplicate]
        while (following := into.get(chain[-1])) and following not in chain:
            chain.append(following)
        # Merges in both directions can overlap by their dates. Such a circle joins nobody.
        if len(chain) > 1 and not following:
            chains.append(chain)
    return {chain[0]: chain[-1] for chain in sorted(chains, key=lambda chain: (len(chain), chain[0]))}


def ids_of(player: int, aliases: dict[int, int]) -> list[int]:
    """A survivor's own id, then its aliases."""
    return [player, *sorted(duplicate for duplicate, survivor in aliases.items() if survivor == player)]


def until(publication: Publication, as_of: AsOf) -> AsOf:
    """The entries that count as of a moment, against the history as an earlier publication stored it."""
    return replace(as_of, published=publication.seq, through=publication.date)
