"""The front page."""

from dataclasses import dataclass
from datetime import date

from ledger.lists import ListedPlayer, entries, top_players
from ledger.projections import is_held, next_list
from ledger.rules import Pool, closing_date
from ledger.tournaments import TournamentSummary, tournaments
from web.public.reader import Visit

TOP, COMING = 10, 5


@dataclass(frozen=True)
class PoolFront:
    pool: Pool
    latest_list: date
    revision: int
    size: int
    next_list: date | None
    is_held: bool  # the next list
    closing_date: date | None
    official_closing_date: date | None
    players: list[ListedPlayer]
    entries: list[int]  # those of them who were not on the list before


@dataclass(frozen=True)
class Home:
    today: date
    pools: list[PoolFront]
    upcoming: list[TournamentSummary]


def home(visit: Visit) -> Home:
    """Each pool's top ten, its next list and closing dates, and the next tournaments."""
    view = visit.view
    upcoming = tournaments(view, since=view.today)
    return Home(view.today, [_front(visit, pool) for pool in view.state.pools_in_use()], upcoming[:COMING])


def _front(visit: Visit, pool: Pool) -> PoolFront:
    state = visit.view.state
    latest, coming = state.lists(pool)[-1], next_list(state, pool)
    edition = coming and state.book.in_force(pool, coming)
    top = top_players(visit.view, latest, visit.latest_ranks(pool), TOP)
    return PoolFront(
        pool=pool,
        latest_list=latest.date,
        revision=latest.revision,
        size=latest.players,
        next_list=coming,
        is_held=is_held(state, pool, coming),
        closing_date=closing_date(edition, coming) if coming and edition else None,
        official_closing_date=closing_date(edition, coming, official=True) if coming and edition else None,
        players=top,
        entries=entries(state, latest, [player.id for player in top]),
    )
