"""Who sat where in a contest, and at what rating."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from checker.entries import Json
from checker.rating.ages import Ages
from checker.rating.values import Contest, Player, RatingList
from checker.rulebook import Book, Edition

T = TypeVar("T")


@dataclass
class Setting:
    """What a pool's next list is worked out from."""

    pool: str
    arithmetic: int  # its version, which the log calls `engine`
    book: Book
    survivors: dict[int, int]
    ages: Ages
    standard: list[RatingList]  # where the pool reads them
    lists: list[RatingList] = field(default_factory=list)  # its own so far
    parts: dict[str, list[Contest]] = field(default_factory=dict)  # by code: those that it or an earlier list rates
    at_list: Edition | None = None  # in force on its date


@dataclass
class Seating:
    contest: Contest
    edition: Edition  # in force at the start, unless that has another method than the list
    ids: list[int]  # 0 for a guest
    people: list[object]  # equal for one person in two parts of a tournament
    ratings: list[int | None]  # as the opponents count them
    since: list[RatingList]  # the list in force at the start, and those after it
    borrowed: dict[int, Player]  # those who play at their standard rating
    whole: "Seating | None" = None  # the whole report, if this contest completes one that is rated in several

    def own(self, id: int) -> Player | None:
        """The figures that a player's own change starts from. None if they have no full rating to change."""
        figures = [_full(listed.players.get(id)) for listed in self.since]
        if figures[0]:
            return figures[0] if all(figures) else None  # a fall below the floor ends their pending games
        if id in self.borrowed:
            return self.borrowed[id]
        return next(filter(None, figures)) if figures[-1] else None

    def rated_guests(self) -> dict[int, int]:
        """Their ratings, by seat."""
        return {seat: rating for seat, rating in enumerate(self.ratings) if rating is not None and not self.ids[seat]}


def seated(contest: Contest, setting: Setting) -> Seating | None:
    """None if it cannot be rated: there is no list or no edition for its start, or one person has two seats."""
    ids = [setting.survivors.get(id, id) for id in contest.report["roster"]]
    members = [id for id in ids if id]
    edition = setting.book.in_force(setting.pool, contest.start)
    begun = [listed for listed in setting.lists if listed.date <= contest.start]
    if not edition or not begun or len(members) != len(set(members)):
        return None
    if setting.pool != "solving" and setting.at_list and setting.at_list.method != edition.method:
        edition = setting.at_list
    players = {id: player for id in members if (player := _full(begun[-1].players.get(id)))}
    borrowed = {}
    standard = [listed for listed in setting.standard if listed.date <= contest.start]
    if standard and edition.starts_from_standard:
        borrowed = {id: standard[-1].players[id] for id in members if id in standard[-1].players and id not in players}
    players |= borrowed
    ratings = [players[id].rating if id in players else None for id in ids]
    people: list[object] = [*ids]
    for guest, number in numbered_guests(contest.report):
        seat = guest["seat"]
        ratings[seat] = guest["rating"]
        people[seat] = ("guest", number) if setting.arithmetic >= 2 else (contest.part, seat)
    return Seating(contest, edition, ids, people, ratings, setting.lists[len(begun) - 1 :], borrowed)


def numbered_guests(report: Json) -> Iterator[tuple[Json, int]]:
    """A guest without a number is known by their rating, and by their place among such guests of that rating."""
    earlier: Counter[int] = Counter()
    for guest in report["guests"]:
        if (number := guest.get("number")) is None:
            rating = guest["rating"] or 0
            number = 1_000_000 * (rating + 1) + earlier[rating]
            earlier[rating] += 1
        yield guest, number


def by_person(by_id: dict[int, T], setting: Setting) -> dict[int, T]:
    """Where several ids of one person have figures, the survivor's hold, or else those of the id nearest to it."""
    found = {id: figures for id, figures in by_id.items() if id not in setting.survivors}
    for duplicate, survivor in setting.survivors.items():
        if duplicate in by_id:
            found.setdefault(survivor, by_id[duplicate])
    return found


def _full(player: Player | None) -> Player | None:
    return None if player is None or player.preliminary else player
