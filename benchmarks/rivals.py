"""Floating-point Elo over games that are already in memory. None of these stores or verifies anything.

Run in an environment of its own: python rivals.py NAME GAMES.csv prints the seconds that the rating alone took.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

Games = list[tuple[int, int, float]]
K, START, RIIX_BATCH = 15, 1500.0, 200


def bare(games: Games) -> Callable[[], object]:
    def rate() -> object:
        ratings: dict[int, float] = {}
        for white, black, score in games:
            own, other = ratings.get(white, START), ratings.get(black, START)
            change = K * (score - 1 / (1 + 10 ** ((other - own) / 400)))
            ratings[white], ratings[black] = own + change, other - change
        return ratings

    return rate


def elote(games: Games) -> Callable[[], object]:
    from elote import EloCompetitor

    def rate() -> object:
        players: dict[int, EloCompetitor] = defaultdict(lambda: EloCompetitor(START, K))
        for white, black, score in games:
            if score == 0.5:
                players[white].tied(players[black])
            else:
                players[white if score else black].beat(players[black if score else white])
        return players

    return rate


def riix(games: Games) -> Callable[[], object]:
    import numpy
    from riix.models.elo import Elo
    from riix.utils.data_utils import MatchupDataset

    ids, seats = numpy.unique([game[:2] for game in games], return_inverse=True)
    steps, scores = numpy.arange(len(games)) // RIIX_BATCH, numpy.array([game[2] for game in games])
    dataset = MatchupDataset.init_from_arrays(steps, seats.reshape(-1, 2), scores, list(ids))
    return lambda: Elo(list(ids), START, K, update_method="batched").fit_dataset(dataset)


def evalica(games: Games) -> Callable[[], object]:
    from evalica import Winner, elo

    whites, blacks, scores = zip(*games, strict=True)
    winners = [{1: Winner.X, 0.5: Winner.Draw, 0: Winner.Y}[score] for score in scores]
    return lambda: elo(whites, blacks, winners, initial=START, k=K)


if __name__ == "__main__":
    with Path(sys.argv[2]).open(encoding="utf-8") as file:
        played = [(int(white), int(black), float(score)) for white, black, score in csv.reader(file)]
    rating = {rival.__name__: rival for rival in (bare, elote, riix, evalica)}[sys.argv[1]](played)
    started = perf_counter()
    rating()
    print(perf_counter() - started)
