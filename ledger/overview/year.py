"""A year's figures, as a federation reports them to its members."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.common.progress import Progress, silent
from ledger.errors import NotFound
from ledger.lists import junior_age
from ledger.overview.year_lists import YearOfLists, year_of_lists
from ledger.overview.year_play import PlayedEvent, played_in
from ledger.players import children, distinct_places, first_membership_day, is_under, memberships, place_key
from ledger.projections.state.as_of import survivors
from ledger.projections.state.view import View
from ledger.rules.editions import POOLS, Pool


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

    year: int
    through: datetime.date  # the year's last day, or today
    pool: Pool
    juniors: int  # of those who played, as are the women
    junior_age: int
    women: int
    members: int | None  # None for a year that ended before any membership was on record
    year_before: Activity
    months: list[MonthActivity]
    pools: list[PoolActivity]
    clubs: list[ClubYear]
    childrens_clubs: bool  # if not, `clubs` counts nobody who may be under 16


def year_figures(
    view: View, year: int, pool: Pool = "standard", progress: Progress = silent, childrens_clubs: bool = False
) -> Year:
    if year > view.today.year:
        raise NotFound(f"The year {year} has not begun: the ledger's day is {view.today}.")
    through = min(view.today, datetime.date(year, 12, 31))
    played = played_in(view, year)
    games = _games_by_player(played)
    people, age = view.state.players.many(games).values(), junior_age(view.state, pool, through)
    by_month = {month: [t for t in played if t.end.month == month] for month in range(1, through.month + 1)}
    by_pool = {each: [t for t in played if t.pool == each] for each in POOLS}
    members, clubs = _members_and_clubs(view, through, games, childrens_clubs)
    return Year(
        **vars(_activity(played)),
        **vars(year_of_lists(view, pool, year, progress)),
        year=year,
        through=through,
        pool=pool,
        juniors=sum(is_under(age, player.birth_year, year) for player in people),
        junior_age=age,
        women=sum(player.sex == "F" for player in people),
        members=members,
        year_before=_activity(played_in(view, year - 1)),
        months=[MonthActivity(**vars(_activity(own)), month=f"{year}-{month:02}") for month, own in by_month.items()],
        pools=[PoolActivity(**vars(_activity(own)), pool=each) for each, own in by_pool.items() if own],
        clubs=clubs,
        childrens_clubs=childrens_clubs,
    )


def _games_by_player(played: Sequence[PlayedEvent]) -> Counter[int]:
    games = Counter[int]()
    for tournament in played:
        games.update(tournament.games_by_player)
    return games


def _activity(played: Sequence[PlayedEvent]) -> Activity:
    return Activity(len(played), sum(tournament.games for tournament in played), len(_games_by_player(played)))


def _members_and_clubs(
    view: View, day: datetime.date, games: Counter[int], childrens_clubs: bool
) -> tuple[int | None, list[ClubYear]]:
    """Everyone counts once, for their club on that day. The clubs with most players come first."""
    merged = survivors(view.state)
    people = {id: member for id, member in memberships(view, day).items() if id not in merged}
    known = (first_membership_day(view.state) or datetime.date.max) <= day
    members = {id for id, member in people.items() if known and member.status(day) == "member"}
    if not childrens_clubs:
        people = {id: people[id] for id in sorted(people.keys() - children(view, people))}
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
