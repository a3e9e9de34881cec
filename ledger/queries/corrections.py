"""Whom corrections moved, by how much, and through which tournaments."""

import datetime
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ledger.projections.history.corrected import History
from ledger.projections.history.publication import corrected_rows, published_rows
from ledger.projections.state.as_of import NOW, AsOf, as_published, until
from ledger.projections.state.records import UNDATED, Publication
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.queries.lists import find_list
from ledger.rating.listing import REMOVED, Rows, listing
from ledger.rating.values import UNRATED
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class Cause:
    """A correction that reached a player. Each is measured on top of those recorded before it."""

    event: int | None  # None for a change of engine
    on: datetime.date | None
    type: str
    what: str
    before: int | None
    after: int | None
    tournaments: list[str]  # those in which it changed the player's figures

    def __str__(self) -> str:
        through = f", through {', '.join(self.tournaments)}" if self.tournaments else ""
        return f"{self.what} (event {self.event}){through}" if self.event else self.what + through


@dataclass(frozen=True)
class Moved:
    id: int
    name: str | None
    before: int | None
    after: int | None
    difference: int | None
    also: str  # what else differs, in words
    corrections: list[Cause]


@dataclass(frozen=True)
class ListDiff:
    date: datetime.date
    pool: Pool
    players: list[Moved]


def list_diff(
    view: View, pool: Pool = "standard", day: datetime.date | None = None, revision: int | None = None
) -> ListDiff:
    """A list as published, beside the same list as it stands after later corrections."""
    publication = find_list(view.state, pool, day, revision)
    players = moved(view, published_rows(view.state, publication), corrected_rows(view.state, publication))
    reached = causes(view.state, publication, NOW, [player.id for player in players])
    return ListDiff(publication.date, pool, [replace(player, corrections=reached[player.id]) for player in players])


def moved_since(view: View, seq: int) -> list[ListDiff]:
    """What the corrections after an event do to the latest list of each pool that they reach."""
    state = view.state
    diffs: list[ListDiff] = []
    if not any(correction.seq > seq for correction in state.corrections.all()):
        return diffs
    for pool in state.pools_in_use():
        latest = state.lists(pool)[-1]
        if any(correction.seq > seq for correction in History(state, pool, NOW).corrections):
            before, after = corrected_rows(state, latest, NOW.up_to(seq)), corrected_rows(state, latest)
            diffs.append(ListDiff(latest.date, pool, moved(view, before, after)))
    return diffs


def causes(state: State, publication: Publication, as_of: AsOf, players: Collection[int]) -> dict[int, list[Cause]]:
    """Apply the corrections that a list lacks one at a time, and see whose figures on it each one changes."""
    found: dict[int, list[Cause]] = {player: [] for player in players}
    pool, target = publication.pool, until(publication, as_of)
    corrections = History(state, pool, target).corrections
    if not players or not corrections:
        return found
    since = min(corrections.values())
    before = _snapshot(History(state, pool, as_published(state, publication)), since, players)
    for correction in corrections:
        after = _snapshot(History(state, pool, target.up_to(correction.seq)), since, players)
        for player in players:
            old, new = before[player], after[player]
            if old != new:
                differing = dict.fromkeys(code for code, *_ in sorted(set(old.figures) ^ set(new.figures)))
                on = None if correction.on == UNDATED else correction.on
                about = correction.seq or None, on, correction.type, correction.subject
                found[player].append(Cause(*about, old.rating, new.rating, [*differing]))
        before = after
    return found


@dataclass(frozen=True)
class _Snapshot:
    rating: int | None
    rest: object  # whatever else the last list knows of the player
    figures: list[tuple[str, str]]  # by tournament


def _snapshot(history: History, since: datetime.date, players: Collection[int]) -> dict[int, _Snapshot]:
    figures: dict[int, list[tuple[str, str]]] = {player: [] for player in players}
    for player, code, outcome in _figures(history, since, players):
        figures[player].append((code, outcome))
    day = history.lists[-1].date
    rating_states = history.rating_states(day, players).only(players).as_dict()
    period, birth_years, snapshots = history.period(day), history.birth_years(players), {}
    for player in players:
        rating_state = rating_states.get(player, UNRATED)
        shown = listing(period, rating_state, birth_years.get(player))
        snapshots[player] = _Snapshot(shown.rating, (rating_state, shown), figures[player])
    return snapshots


def _figures(history: History, since: datetime.date, players: Collection[int]) -> Iterator[tuple[int, str, str]]:
    for publication in history.lists:
        if publication.date >= since:
            outcomes = history.outcomes(publication, players)
            for player in players:
                for o in outcomes.get(player, ()):
                    if o.games:
                        yield player, o.contest.code, repr((o.contest.part, o.games, o.change, o.result))


def moved(view: View, before: Rows, after: Rows) -> list[Moved]:
    """The largest moves first."""
    pairs = {id: (before.get(id, REMOVED), after.get(id, REMOVED)) for id in {*before, *after}}
    pairs = {id: (old, new) for id, (old, new) in pairs.items() if old[:4] != new[:4]}
    names, found = view.names(pairs), []
    for id, (old, new) in pairs.items():
        if old.rating is None or new.rating is None:
            difference, also = None, "enters the list" if old.rating is None else "leaves the list"
        else:
            others = [("K", old.k, new.k), ("games", old.games, new.games), ("status", old.status, new.status)]
            difference, also = new.rating - old.rating, ", ".join(f"{n} {a} to {b}" for n, a, b in others if a != b)
        found.append(Moved(id, names.get(id), old.rating, new.rating, difference, also, []))
    return sorted(found, key=lambda m: (m.difference is not None, -abs(m.difference or 0), m.id))
