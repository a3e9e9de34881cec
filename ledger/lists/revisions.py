"""What a reissued list changed, against the revision that it replaced."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ledger.lists.correction_causes import Cause, causes
from ledger.lists.corrections import Moved, moved
from ledger.lists.player_ratings import HistoryLine
from ledger.lists.rating_lists import codes_rated, find_list
from ledger.projections.history.publication import published_rows
from ledger.projections.state.as_of import as_published, ids_of, survivors
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class Reissue:
    """For one player whose rating it moved."""

    date: datetime.date  # the list's
    revision: int
    published: datetime.date
    before: int | None
    after: int | None
    corrections: list[Cause]
    added: list[str]  # the player's tournaments that the revision before left out


def moved_by_reissue(view: View, publication: Publication, players: Collection[int] | None = None) -> list[Moved]:
    """Of everyone, or of `players`. The first revision moves nobody."""
    if publication.revision == 1:
        return []
    state, replaced = view.state, _replaced(view.state, publication)
    found = moved(view, published_rows(state, replaced, players), published_rows(state, publication, players))
    reached = causes(state, replaced, as_published(state, publication), [player.id for player in found])
    return [replace(player, corrections=reached[player.id]) for player in found]


def added_by_reissue(state: State, publication: Publication) -> list[str]:
    """The codes of the tournaments that it rates, in whole or part, and the revision before did not."""
    if publication.revision == 1:
        return []
    before = {(report.code, report.part) for report in state.periods.get(_replaced(state, publication).seq) or ()}
    return codes_rated([r for r in state.periods.get(publication.seq) or () if (r.code, r.part) not in before])


def reissues(view: View, player: int, publication: Publication) -> list[Reissue]:
    """Those of a list, up to the revision given, that moved a player's rating."""
    state = view.state
    revisions = (find_list(state, publication.pool, publication.date, n) for n in range(2, publication.revision + 1))
    return [
        Reissue(p.date, p.revision, p.on, own.before, own.after, own.corrections, _added_for(state, p, player))
        for p in revisions
        for own in moved_by_reissue(view, p, [player])
        if own.before != own.after
    ]


def reissues_of(view: View, player: int, pool: Pool, lines: Sequence[HistoryLine]) -> list[Reissue]:
    """All that moved the rating of the player with that history. One that took them off a list left no line in it."""
    listed_as, ids = {line.date: [line.listed_as] for line in lines}, ids_of(player, survivors(view.state))
    return [
        reissue
        for publication in view.state.lists(pool)
        for id in listed_as.get(publication.date, ids)
        for reissue in reissues(view, id, publication)
    ]


def _added_for(state: State, publication: Publication, player: int) -> list[str]:
    played = state.rosters.codes([player])
    return [code for code in added_by_reissue(state, publication) if code in played]


def _replaced(state: State, publication: Publication) -> Publication:
    return find_list(state, publication.pool, publication.date, publication.revision - 1)
