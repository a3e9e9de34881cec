"""Whom corrections have moved on a list, and whom a reissue moved."""

import datetime
from dataclasses import dataclass, replace

from ledger.explanations import CorrectedTournament, corrected_tournaments
from ledger.lists import Moved, added_by_reissue, corrections_since, find_list, list_diff, moved_by_reissue
from ledger.projections import NOW, History, Publication, until
from ledger.rules import Pool
from web.public.paging import Paging, paged
from web.public.parameters import PER_PAGE, ListDate, PageNumber, PageSize, Revision
from web.public.reader import Visit
from web.public.tournament_names import TournamentName, names_in, texts_of


@dataclass(frozen=True)
class Movements:
    date: datetime.date
    pool: Pool
    revision: int
    players: list[Moved]
    corrected_tournaments: list[CorrectedTournament]  # behind the corrections that reached those players
    tournament_names: list[TournamentName]
    paging: Paging


@dataclass(frozen=True)
class Corrections(Movements):
    corrections_since: list[str]


@dataclass(frozen=True)
class Reissued(Movements):
    published: datetime.date
    added: list[str]  # the tournaments that the revision before left out


def corrections(
    visit: Visit,
    date: ListDate,
    pool: Pool = "standard",
    revision: Revision = None,
    page: PageNumber = 1,
    per_page: PageSize = PER_PAGE,
) -> Corrections:
    """Whom later corrections have moved on a list."""
    publication = find_list(visit.view.state, pool, date, revision)
    since, moved = corrections_since(visit.view.state, publication), moved_since_publication(visit, publication)
    return Corrections(**vars(_movements(visit, publication, moved, since, page, per_page)), corrections_since=since)


def reissued(
    visit: Visit,
    date: ListDate,
    pool: Pool = "standard",
    revision: Revision = None,
    page: PageNumber = 1,
    per_page: PageSize = PER_PAGE,
) -> Reissued:
    """Whom a revision of a list moved, against the one that it replaced."""
    view, publication = visit.view, find_list(visit.view.state, pool, date, revision)
    added = added_by_reissue(view.state, publication)
    shown = _movements(visit, publication, moved_by_reissue(view, publication), added, page, per_page)
    return Reissued(**vars(shown), published=publication.on, added=added)


def moved_since_publication(visit: Visit, publication: Publication) -> list[Moved]:
    """Without names. It is worked out once, for the list's page and for every player's."""
    if not History(visit.view.state, publication.pool, until(publication, NOW)).corrections:
        return []

    def work_out() -> list[Moved]:
        diff = list_diff(visit.view, publication.pool, publication.date, publication.revision)
        return [replace(player, name=None) for player in diff.players]

    # Only a correction, a publication or an annulment changes the corrected history.
    state = visit.view.state
    latest = *state.corrections.all()[-1:], *state.publications.all()[-1:], len(state.annulled.all())
    return visit.corrected((publication, latest), work_out)


def _movements(
    visit: Visit, publication: Publication, moved: list[Moved], mentions: list[str], page: int, per_page: int
) -> Movements:
    players, paging = paged(moved, page, per_page)
    reached = [cause for player in players for cause in player.corrections]
    behind = corrected_tournaments(visit.view, reached)
    mentioned = names_in(visit.view, [*mentions, *texts_of(reached)])
    names = visit.view.names([player.id for player in players])
    named = [replace(player, name=names.get(player.id)) for player in players]
    return Movements(publication.date, publication.pool, publication.revision, named, behind, mentioned, paging)
