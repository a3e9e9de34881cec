"""Whom corrections moved, by how much, and through which tournaments."""

import datetime
from dataclasses import dataclass, replace

from ledger.lists.correction_causes import Cause, causes
from ledger.lists.rating_lists import find_list
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import corrected_rows, published_rows
from ledger.projections.state.as_of import NOW
from ledger.projections.state.view import View
from ledger.rating.listing import REMOVED, Rows
from ledger.rules.editions import Pool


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


def moved(view: View, before: Rows, after: Rows) -> list[Moved]:
    """The largest moves first."""
    pairs = {id: (before.get(id, REMOVED), after.get(id, REMOVED)) for id in {*before, *after}}
    pairs = {id: (old, new) for id, (old, new) in pairs.items() if old[:4] != new[:4]}
    names, found = view.names(pairs), []
    for id, (old, new) in pairs.items():
        if old.rating is None or new.rating is None:
            difference, also = None, "enters the list" if old.rating is None else "leaves the list"
        else:
            others = [
                ("K", old.k or "none", new.k or "none"),
                ("games", old.games, new.games),
                ("status", old.status, new.status),
            ]
            difference, also = new.rating - old.rating, ", ".join(f"{n} {a} to {b}" for n, a, b in others if a != b)
        found.append(Moved(id, names.get(id), old.rating, new.rating, difference, also, []))
    return sorted(found, key=lambda m: (m.difference is not None, -abs(m.difference or 0), m.id))
