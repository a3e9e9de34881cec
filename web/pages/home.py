"""The front page."""

from dataclasses import dataclass
from datetime import date
from itertools import islice

from ledger.lists import ListedPlayer, entries, players_at
from ledger.projections import next_list
from ledger.rules import Pool, closing_date
from ledger.tournaments import TournamentSummary
from web.pages.calendar import tournaments_from
from web.pages.lists import order_of
from web.reader import Visit

TOP, COMING = 10, 5


@dataclass(frozen=True)
class PoolFront:
    pool: Pool
    latest_list: date
    revision: int
    size: int
    next_list: date | None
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
    upcoming = tournaments_from(visit, view.today)
    return Home(view.today, [_front(visit, pool) for pool in view.state.pools_in_use()], upcoming[:COMING])


def _front(visit: Visit, pool: Pool) -> PoolFront:
    state = visit.view.state
    latest, coming = state.lists(pool)[-1], next_list(state, pool)
    order, edition = order_of(visit, latest), coming and state.book.in_force(pool, coming)
    top = list(islice((place for place, rank in enumerate(order.ranks) if rank), TOP))
    return PoolFront(
        pool=pool,
        latest_list=latest.date,
        revision=latest.revision,
        size=latest.players,
        next_list=coming,
        closing_date=closing_date(edition, coming) if coming and edition else None,
        official_closing_date=closing_date(edition, coming, official=True) if coming and edition else None,
        players=players_at(visit.view, latest, order, top),
        entries=entries(state, latest, [order.ids[place] for place in top]),
    )
