"""Invented games, paired as a tournament would pair them and decided by strength and luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from random import Random

from ledger.formats import Game, Result

FOR_BLACK: dict[Result, Result] = {"1": "0", "=": "=", "0": "1"}
_WHITES_HALF_POINTS = {"1": 2, "=": 1, "0": 0}


def swiss(chance: Random, strengths: Sequence[float], days: Sequence[date]) -> list[Game]:
    """A round on each of the days, among an even number of players."""
    games: list[Game] = []
    scores: Counter[int] = Counter()
    whites: Counter[int] = Counter()
    for number, day in enumerate(days, 1):
        met = {frozenset((game.white, game.black)) for game in games}
        order = sorted(range(len(strengths)), key=lambda seat: (-scores[seat], chance.random()))
        for pair in next(_pairings(order, met)):
            white, black = sorted(pair, key=whites.__getitem__)
            result = outcome(chance, strengths[white], strengths[black])
            games.append(Game(number, white, black, result, day))
            scores.update({white: _WHITES_HALF_POINTS[result], black: 2 - _WHITES_HALF_POINTS[result]})
            whites[white] += 1
    return games


def round_robin(chance: Random, strengths: Sequence[float], days: Sequence[date], boards: int = 1) -> list[Game]:
    """With several boards it is a league, and each team has that many seats in a row."""
    games = []
    for number, day in enumerate(days, 1):
        for home, away in _circle(len(strengths) // boards, number):
            for board in range(boards):
                white, black = (team * boards + board for team in ((away, home) if board % 2 else (home, away)))
                games.append(Game(number, white, black, outcome(chance, strengths[white], strengths[black]), day))
    return games


def outcome(chance: Random, white: float, black: float) -> Result:
    expected = 1 / (1 + 10 ** ((black - white - 25) / 400))
    drawn, luck = 0.9 * expected * (1 - expected), chance.random()
    return "1" if luck < expected - drawn / 2 else "=" if luck < expected + drawn / 2 else "0"


def _pairings(order: Sequence[int], met: set[frozenset[int]]) -> Iterator[list[tuple[int, int]]]:
    """The ways to pair everyone with someone new, the nearest in the order first."""
    if not order:
        yield []
    for other in order[1:]:
        if frozenset((order[0], other)) not in met:
            for rest in _pairings([seat for seat in order[1:] if seat != other], met):
                yield [(order[0], other), *rest]


def _circle(size: int, number: int) -> Iterator[tuple[int, int]]:
    """One round of an all-play-all: the last seat stays, and the others turn."""
    turning = size - 1
    yield (number % turning, turning) if number % 2 else (turning, number % turning)
    for step in range(1, size // 2):
        one, other = (number + step) % turning, (number - step) % turning
        yield (one, other) if step % 2 else (other, one)
