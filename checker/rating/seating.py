"""Who sat where in a contest, and at what rating."""

from dataclasses import dataclass, field

from checker.rating.elo import Juniors
from checker.rating.values import Contest, Player, RatingList
from checker.rulebook import Book, Edition


@dataclass
class Setting:
    """What a pool's next list is worked out from."""

    pool: str
    book: Book
    survivors: dict[int, int]
    juniors: Juniors
    standard: list[RatingList]  # where the pool reads them
    lists: list[RatingList] = field(default_factory=list)  # its own so far


@dataclass
class Seating:
    contest: Contest
    edition: Edition  # in force at the start
    ids: list[int]  # 0 for a guest
    ratings: list[int | None]  # as the opponents count them
    since: list[RatingList]  # the list in force at the start, and those after it
    borrowed: dict[int, Player]  # those who play at their standard rating

    def own(self, id: int) -> Player | None:
        """The figures that a player's own change starts from. None if they have no full rating to change."""
        figures = [_full(listed.players.get(id)) for listed in self.since]
        if figures[0]:
            return figures[0] if all(figures) else None  # a fall below the floor ends their pending games
        if id in self.borrowed:
            return self.borrowed[id]
        return next(filter(None, figures)) if figures[-1] else None


def seated(contest: Contest, setting: Setting) -> Seating | None:
    """None if it cannot be rated: there is no list or no edition for its start, or one person has two seats."""
    ids = [setting.survivors.get(id, id) for id in contest.report["roster"]]
    members = [id for id in ids if id]
    edition = setting.book.in_force(setting.pool, contest.start)
    begun = [listed for listed in setting.lists if listed.date <= contest.start]
    if not edition or not begun or len(members) != len(set(members)):
        return None
    players = {id: player for id in members if (player := _full(begun[-1].players.get(id)))}
    borrowed = {}
    standard = [listed for listed in setting.standard if listed.date <= contest.start]
    if standard and edition.starts_from_standard:
        borrowed = {id: standard[-1].players[id] for id in members if id in standard[-1].players and id not in players}
    players |= borrowed
    ratings = [players[id].rating if id in players else None for id in ids]
    for guest in contest.report["guests"]:
        ratings[guest["seat"]] = guest["rating"]
    return Seating(contest, edition, ids, ratings, setting.lists[len(begun) - 1 :], borrowed)


def _full(player: Player | None) -> Player | None:
    return None if player is None or player.preliminary else player
