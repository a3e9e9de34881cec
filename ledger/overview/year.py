"""A year's or a season's figures, as a federation reports them to its members."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.common.progress import Progress, silent
from ledger.errors import NotFound, Refusal
from ledger.lists import junior_age
from ledger.overview.year_lists import YearOfLists, year_of_lists
from ledger.overview.year_play import PlayedEvent, played_in
from ledger.players import children, distinct_places, first_membership_day, is_under, memberships, place_key, withheld
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View
from ledger.rules.calendar import add_months
from ledger.rules.editions import POOLS, Pool

_DAY = datetime.timedelta(1)


@dataclass(frozen=True)
class Activity:
    tournaments: int
    games: int
    players: int


@dataclass(frozen=True)
class MonthActivity(Activity):
    month: str  # such as 2026-03


@dataclass(frozen=True)
class PoolActivity(Activity):
    pool: Pool


@dataclass(frozen=True)
class ClubYear:
    club: str
    members: int | None
    players: int
    games: int  # a game between two of its players counts for each


@dataclass(frozen=True, kw_only=True)
class Year(YearOfLists, Activity):
    """The play is that of every pool, and the lists are one pool's."""

    title: str  # such as "year 2026"
    year: int  # in which it ends; ages are those on its 1 January
    since: datetime.date
    until: datetime.date
    through: datetime.date  # the last day, or today
    pool: Pool
    juniors: int  # of those who played, as are the women
    junior_age: int
    women: int
    members: int | None  # None for a year that ended before any membership was on record
    year_before: Activity  # between the same days, a year earlier
    months: list[MonthActivity]
    pools: list[PoolActivity]
    clubs: list[ClubYear]
    childrens_clubs: bool  # if not, `clubs` counts nobody who may be under 16


def season_figures(
    view: View,
    since: datetime.date,
    until: datetime.date | None = None,
    pool: Pool = "standard",
    progress: Progress = silent,
    childrens_clubs: bool = False,
) -> Year:
    """Without `until`, the season lasts twelve months."""
    until = until or add_months(since, 12) - _DAY
    if until < since:
        raise Refusal(f"The last day, {until}, is before the first, {since}.")
    is_year = (since, until) == (datetime.date(since.year, 1, 1), datetime.date(since.year, 12, 31))
    title = f"year {since.year}" if is_year else f"season {since} to {until}"
    if since > view.today:
        raise NotFound(f"The {title} has not begun: the ledger's day is {view.today}.")
    through = min(view.today, until)
    played = played_in(view, since, until)
    games = _games_by_player(played)
    people, age = view.state.players.many(games).values(), junior_age(view.state, pool, through)
    by_month = {month: [t for t in played if f"{t.end:%Y-%m}" == month] for month in _months(since, through)}
    by_pool = {each: [t for t in played if t.pool == each] for each in POOLS}
    members, clubs = _members_and_clubs(view, through, games, childrens_clubs)
    return Year(
        **vars(_activity(played)),
        **vars(year_of_lists(view, pool, since, until + _DAY, progress)),
        title=title,
        year=until.year,
        since=since,
        until=until,
        through=through,
        pool=pool,
        juniors=sum(is_under(age, player.birth_year, until.year) for player in people),
        junior_age=age,
        women=sum(player.sex == "F" for player in people),
        members=members,
        year_before=_activity(played_in(view, add_months(since, -12), add_months(until + _DAY, -12) - _DAY)),
        months=[MonthActivity(**vars(_activity(own)), month=month) for month, own in by_month.items()],
        pools=[PoolActivity(**vars(_activity(own)), pool=each) for each, own in by_pool.items() if own],
        clubs=clubs,
        childrens_clubs=childrens_clubs,
    )


def _months(first: datetime.date, last: datetime.date) -> list[str]:
    later = (last.year - first.year) * 12 + last.month - first.month
    return [f"{add_months(first, months):%Y-%m}" for months in range(later + 1)]


def _games_by_player(played: Sequence[PlayedEvent]) -> Counter[int]:
    games = Counter[int]()
    for tournament in played:
        games.update(tournament.games_by_player)
    return games


def _activity(played: Sequence[PlayedEvent]) -> Activity:
    events = {tournament.event for tournament in played}
    return Activity(len(events), sum(tournament.games for tournament in played), len(_games_by_player(played)))


def _members_and_clubs(
    view: View, day: datetime.date, games: Counter[int], childrens_clubs: bool
) -> tuple[int | None, list[ClubYear]]:
    """Everyone but a private player counts once, for their club on that day. Those with most players come first."""
    merged = survivors(view.state)
    people = {id: member for id, member in memberships(view, day).items() if id not in merged}
    known = (first_membership_day(view.state) or datetime.date.max) <= day
    members = {id for id, member in people.items() if known and member.status(day) == "member"}
    unseen = withheld(view.state, people) | (set() if childrens_clubs else children(view, people))
    people = {id: member for id, member in people.items() if id not in unseen}
    by_club = defaultdict(set)
    for id, member in people.items():
        if member.club and (id in members or id in games):
            by_club[place_key(member.club)].add(id)
    clubs = [
        ClubYear(
            club, len(ids & members) if known else None, sum(id in games for id in ids), sum(games[id] for id in ids)
        )
        for club in distinct_places(member.club for member in people.values())
        if (ids := by_club[place_key(club)])
    ]
    return len(members) if known else None, sorted(clubs, key=lambda club: -club.players)
