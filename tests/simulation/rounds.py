"""Random events that are played round by round, and the files that report them whole or in parts."""

from datetime import date
from typing import NamedTuple

from tests.simulation.games import PLAYED, result

GUEST_NAMES = {71: "Invented Quibble, Xan", 72: "Invented Wozzeck, Yul", 73: "Invented Zephyr, Ola"}
# A random Swiss among few players may pair everybody with everybody.
AS_IT_STANDS = ["--guests", "--accept-system"]


class Game(NamedTuple):
    white: int
    black: int
    result: str
    round: int
    day: date


def all_play_all(field):
    """The pairs of each round, by the circle method. In an odd field one player rests in each round."""
    fixed, *circle = [*field, *[None] * (len(field) % 2)]
    rounds = []
    for turn in range(len(circle)):
        seats = [fixed, *circle[turn:], *circle[:turn]]
        pairs = [(seats[board], seats[-1 - board]) for board in range(len(seats) // 2)]
        rounds.append([pair for pair in pairs if None not in pair])
    return rounds


def pairings(rng, kind, field):
    """The pairs of each round. The kind is a system, or "double round-robin"."""
    field = rng.sample(field, len(field))
    rounds = all_play_all(field)
    if kind == "double round-robin":
        return rounds + [[(black, white) for white, black in pairs] for pairs in rounds]
    if kind == "swiss":
        return rng.sample(rounds, min(len(rounds), rng.randint(5, 11)))
    if kind == "team":
        # Some boards stay empty, and two players may meet again.
        return [rng.sample(pairs, rng.randint(1, len(pairs))) for pairs in rng.choices(rounds, k=rng.randint(6, 12))]
    return rounds


def played(rng, rounds, first_day, last_day, forfeits):
    """The games, with the rounds spread evenly from the first day to the last."""
    return [
        Game(white, black, result(rng, forfeits), number + 1, day)
        for number, pairs in enumerate(rounds)
        for day in [first_day + (last_day - first_day) * number // max(1, len(rounds) - 1)]
        for white, black in pairs
    ]


def with_other_result(rng, game):
    return game._replace(result=rng.choice([other for other in [*PLAYED, "+-"] if other != game.result]))


def with_other_player(games, old, new):
    ids = {old: new}
    return [
        game._replace(white=ids.get(game.white, game.white), black=ids.get(game.black, game.black)) for game in games
    ]


def with_games_put_off(rng, games):
    """One or two games keep their round, and are played on the day of a later one."""
    last = games[-1].day
    chosen = rng.sample([game for game in games if game.day < last], rng.randint(1, 2))
    return [
        game._replace(day=rng.choice(between(games, game.day, last)).day) if game in chosen else game for game in games
    ]


def cuts(rng, games, most=4):
    """The last day of each part. There are at least two parts."""
    *days, last = sorted({game.day for game in games})
    return [*sorted(rng.sample(days, rng.randint(1, min(most - 1, len(days))))), last]


def between(games, after, through):
    return [game for game in games if after < game.day <= through]


def sheet(office, games, guests, named=False, dated=True):
    """A games sheet. `guests` has their ratings, and they appear by name or by an id that is not in the register."""
    names = GUEST_NAMES if named else {}
    rows = [
        [game.round, game.day if dated else None, game.result]
        + [cell for id in (game.white, game.black) for cell in (names.get(id, id), guests.get(id))]
        for game in games
    ]
    return office.table("round,date,result,white,white_rating,black,black_rating", rows)


def in_parts(rng, office, games, guests, ends):
    """For each part, its last day and what follows `results submit CODE`.

    A file has the whole event, the rounds so far, or the new rounds alone.
    """
    named, after = rng.random() < 0.5, date.min
    put_off = len({(game.round, game.day) for game in games}) > len({game.round for game in games})
    for through in ends:
        first, last = rng.choice([(date.min, date.max), (date.min, through), (after, through), (after, through)])
        dated = put_off or last == date.max or rng.random() < 0.7
        file = sheet(office, between(games, first, last), guests, named, dated)
        yield through, [file, *AS_IT_STANDS, *["--through", through] * (through < ends[-1])]
        after = through
