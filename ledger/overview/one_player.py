"""One player in full: ratings, tournaments, membership and analysed play."""

import datetime
from dataclasses import asdict, dataclass

from ledger.analysis import AnalysedEvent, analysed_play, means
from ledger.events.lists import Status
from ledger.events.members import Mark
from ledger.explanations import NewcomerProgress, newcomer_progress
from ledger.lists import PlayerSummary, rows_under_any_id, summaries
from ledger.players import Affiliation, affiliations, fide_figures, membership
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, ids_of, survivors
from ledger.projections.state.register import IdKind, PlayerKey, survivor
from ledger.projections.state.view import View
from ledger.rating.listing import REMOVED
from ledger.rating.values import UNRATED
from ledger.rules.editions import Pool
from ledger.tournaments import TournamentSummary, summary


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


def _pool_rating(view: View, player: int, pool: Pool) -> PoolRating:
    history = History(view.state, pool, LATEST_LIST)
    latest = history.lists[-1]
    row = rows_under_any_id(view, latest, [player]).get(player, REMOVED)
    rating_state = history.rating_states(latest.date, [player]).get(player, UNRATED)
    newcomer = (
        newcomer_progress(history.edition(latest.date), latest.date, rating_state.results)
        if rating_state.results
        else None
    )
    return PoolRating(pool, latest.date, row.rating, row.k, row.status, rating_state.total_games or None, newcomer)
