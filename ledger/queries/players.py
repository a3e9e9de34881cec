"""The register: finding players, their details, and their ratings list by list."""

import datetime
from collections.abc import Collection
from dataclasses import asdict, dataclass

from ledger.events.lists import Status
from ledger.events.members import Mark
from ledger.features.analysis.attached import AnalysedEvent, analysed_play
from ledger.features.analysis.summary import means
from ledger.features.membership.details import Affiliation, affiliations, membership
from ledger.features.membership.fide import fide_figures
from ledger.projections.columns.rows import carried_over
from ledger.projections.columns.table import PlayerTable
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import published_rows
from ledger.projections.state.as_of import LATEST_LIST, ids_of, survivors
from ledger.projections.state.records import Publication
from ledger.projections.state.register import IdKind, PlayerKey, survivor
from ledger.projections.state.storage import Layer
from ledger.projections.state.view import View
from ledger.queries.newcomers import NewcomerProgress, newcomer_progress
from ledger.queries.tournaments import TournamentSummary, summary
from ledger.rating.listing import REMOVED, Row
from ledger.rating.values import UNRATED
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class PlayerSummary:
    id: int
    name: str | None
    federation: str | None
    birth_year: int | None
    sex: str | None
    title: str | None
    fide_id: int | None
    private: bool
    erased: bool
    rating: int | None  # on the latest list of the pool asked for
    status: Status | None


@dataclass(frozen=True)
class PoolRating:
    pool: Pool
    list: datetime.date
    rating: int | None
    k: int | None
    status: Status | None
    total_games: int | None
    newcomer: NewcomerProgress | None


@dataclass(frozen=True)
class PlayerDetails(PlayerSummary):
    merged_ids: list[int]
    ratings: list[PoolRating]
    tournaments: list[TournamentSummary]
    # Means over all the games with evaluations, in tournaments in good standing.
    mp: float | None
    gi: float | None
    analysed: list[AnalysedEvent]
    # As of today, and of the latest lists taken from FIDE.
    member_code: str | None
    club: str | None
    region: str | None
    member_until: datetime.date | None
    membership: Mark | None
    clubs: list[Affiliation]
    fide_ratings: dict[Pool, int | None]
    fide_title: str | None
    fide_womens_title: str | None
    fide_list: datetime.date | None


@dataclass(frozen=True)
class HistoryLine:
    date: datetime.date
    rating: int | None  # None where the player left the list
    k: int | None
    games: int
    status: Status | None
    change: int
    correction: int
    adjustment: int
    listed_as: int  # the id on that list, which may since have been merged


def summaries(view: View, ids: Collection[int], pool: Pool = "standard") -> list[PlayerSummary]:
    lists, known_as = view.state.lists(pool), view.names(ids)
    rows = _rows_under_any_id(view, lists[-1], ids) if lists else {}
    return [
        PlayerSummary(
            p.id,
            known_as.get(p.id),
            p.federation,
            p.birth_year,
            p.sex,
            p.title,
            p.fide_id,
            p.private,
            p.erased,
            row.rating,
            row.status,
        )
        for p in view.state.players.many(ids).values()
        for row in [rows.get(p.id, REMOVED)]
    ]


def player_details(view: View, number: PlayerKey, pool: Pool = "standard", kind: IdKind | None = None) -> PlayerDetails:
    state, player = view.state, survivor(view.state, number, kind).id
    ids = ids_of(player, survivors(state))
    played = sorted((summary(view, t) for t in state.tournaments_of(ids)), key=lambda t: (t.start, t.code))
    ratings = [_pool_rating(view, player, used) for used in state.pools_in_use()]
    analysed, games = analysed_play(view, player, (t.code for t in played if t.to_be_rated))
    mp, gi = means(games)
    member, fide = membership(view, view.today, player), fide_figures(state, player, datetime.date.max)
    return PlayerDetails(
        **asdict(summaries(view, [player], pool)[0]),
        merged_ids=ids[1:],
        ratings=ratings,
        tournaments=played,
        mp=mp,
        gi=gi,
        analysed=analysed,
        member_code=member.member_code,
        club=member.club,
        region=member.region,
        member_until=member.member_until,
        membership=member.status(view.today),
        clubs=affiliations(view, player),
        fide_ratings=fide.ratings,
        fide_title=fide.title,
        fide_womens_title=fide.womens_title,
        fide_list=fide.list_date,
    )


def rating_history(view: View, player: int, pool: Pool = "standard") -> list[HistoryLine]:
    """As published: each list that has the player, if only under a merged id, and any that they left."""
    ids = ids_of(player, survivors(view.state))
    lines, rows = [], PlayerTable(REMOVED)
    for publication in view.state.lists(pool):
        changed = view.state.rows.merged([Layer(publication.seq, publication.date)], ids).only(ids)
        rows = carried_over(rows) | changed
        if listed := [id for id in ids if rows.get(id, REMOVED).rating is not None] or changed.ids:
            lines.append(HistoryLine(publication.date, *rows[listed[0]], listed_as=listed[0]))
    return lines


def _rows_under_any_id(view: View, publication: Publication, players: Collection[int]) -> dict[int, Row]:
    """Until the list after a merge, a player may be listed only under the duplicate's id."""
    wanted = set(players)
    aliases = {duplicate: into for duplicate, into in survivors(view.state).items() if into in wanted}
    rows = published_rows(view.state, publication, [*players, *aliases])
    return {aliases[id]: rows[id] for id in sorted(aliases, reverse=True) if id in rows} | rows


def _pool_rating(view: View, player: int, pool: Pool) -> PoolRating:
    history = History(view.state, pool, LATEST_LIST)
    latest = history.lists[-1]
    row = _rows_under_any_id(view, latest, [player]).get(player, REMOVED)
    rating_state = history.rating_states(latest.date, [player]).get(player, UNRATED)
    newcomer = (
        newcomer_progress(history.edition(latest.date), latest.date, rating_state.results)
        if rating_state.results
        else None
    )
    return PoolRating(pool, latest.date, row.rating, row.k, row.status, rating_state.total_games or None, newcomer)
