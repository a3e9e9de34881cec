"""A player's page."""

import datetime
from dataclasses import dataclass, replace

from ledger.explanations import (
    Appearance,
    CorrectedTournament,
    Explanation,
    NewcomerProgress,
    appearances,
    corrected_tournaments,
    explain,
    way_to_a_first_rating,
    with_games_checked,
)
from ledger.lists import HistoryLine, Moved, PlayerSummary, Reissue, rating_history, reissues_of, summaries
from ledger.overview import PlayerDetails, player_details
from ledger.projections import NOW, History, IdKind, is_held, next_list
from ledger.reports import GameRecord, own_games, record_of
from ledger.rules import Pool
from web.public.pages.corrections import moved_since_publication
from web.public.pages.games import Opponent, opponents_in
from web.public.pages.search import public_holders
from web.public.pages.titles import PlayerTitles, player_titles
from web.public.paging import Paging, paged
from web.public.parameters import PageNumber, PlayerId
from web.public.reader import Visit
from web.public.tournament_names import TournamentName, names_in, texts_of

TOURNAMENTS_PER_PAGE = 20


@dataclass(frozen=True)
class PlayerPage(PlayerDetails):
    pool: Pool
    lists: list[HistoryLine]
    next_list: datetime.date | None
    is_held: bool  # the next list
    same_number: list[PlayerSummary]  # another player, whose FIDE id is the number asked for
    rank: int | None  # among the active players on the latest list
    provisional: Explanation | None  # for the next list
    first_rating: NewcomerProgress | None  # with all the results received
    pending: Moved | None  # what corrections made since the latest list do to it
    reissues: list[Reissue]
    corrected_tournaments: list[CorrectedTournament]  # behind those two
    record: GameRecord
    opponents: list[Opponent]
    shown_tournaments: list[str]  # the codes of one page of the pool's, the latest first
    appearances: list[
        Appearance
    ]  # in those, in the latest if the player is a newcomer, and in all that wait for a list
    paging: Paging
    titles: PlayerTitles
    tournament_names: list[TournamentName]


def player(
    visit: Visit, id: PlayerId, pool: Pool | None = None, ids: IdKind | None = None, page: PageNumber = 1
) -> PlayerPage:
    """A player's ratings, list by list, with their tournaments. The pool defaults to the first in which they play."""
    view, state, (own, *others) = visit.view, visit.view.state, public_holders(visit, id, ids)
    details = player_details(view, own, pool or "standard", "ledger")
    if pool is None:
        rated = [rating.pool for rating in details.ratings if rating.rating or rating.newcomer]
        pool = next(iter(rated or [tournament.pool for tournament in details.tournaments]), "standard")
        details = details if pool == "standard" else player_details(view, own, pool, "ledger")
    own, lines, coming = details.id, rating_history(view, details.id, pool), next_list(state, pool)
    in_pool = [tournament for tournament in details.tournaments[::-1] if tournament.pool == pool]
    on_page, paging = paged(in_pool, page, TOURNAMENTS_PER_PAGE)
    shown = {tournament.code: tournament for tournament in with_games_checked(view, on_page)}
    publications = {publication.date: publication for publication in state.lists(pool)}
    moved = moved_since_publication(visit, state.lists(pool)[-1]) if publications else []
    pending = next((one for one in moved if one.id == own and one.before != one.after), None)
    revised = reissues_of(view, own, pool, lines)
    reached = [cause for reissue in revised for cause in reissue.corrections] + (pending.corrections if pending else [])
    history, played = History(state, pool, NOW), own_games(view, own, pool)
    first_rating, titles = way_to_a_first_rating(history, own), player_titles(view, own)
    waiting = [t for t in in_pool if t.list and t.list not in publications]
    told = {t.code for t in (*on_page, *waiting, *(in_pool[:TOURNAMENTS_PER_PAGE] if first_rating else ()))}
    taken_in = [code for reissue in revised for code in reissue.added]
    so_far = [condition.so_far for goal in titles.progress for condition in goal.conditions]
    return PlayerPage(
        **vars(replace(details, tournaments=[shown.get(t.code, t) for t in details.tournaments])),
        pool=pool,
        lists=lines,
        next_list=coming,
        is_held=is_held(state, pool, coming),
        same_number=summaries(view, others, pool) if others else [],
        rank=visit.latest_ranks(pool)[lines[-1].listed_as] if details.status == "active" else None,
        provisional=explain(view, own, pool, coming, kind="ledger") if coming else None,
        first_rating=first_rating,
        pending=pending and replace(pending, name=details.name),
        reissues=revised,
        corrected_tournaments=corrected_tournaments(view, reached),
        record=record_of(played),
        opponents=opponents_in(played),
        shown_tournaments=list(shown),
        appearances=appearances(view, history, own, state.tournaments_coded(told)),
        paging=paging,
        titles=titles,
        tournament_names=names_in(view, [*texts_of(reached), *taken_in, *so_far]),
    )
