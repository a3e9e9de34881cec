"""Prints the seconds that `elote` or `evalica` takes to rate a file's games, once they are in memory."""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from time import perf_counter

import evalica
from elote import EloCompetitor

K, START = 15, 1500.0
WINNERS = {1: evalica.Winner.X, 0.5: evalica.Winner.Draw, 0: evalica.Winner.Y}


def with_elote(whites: list[int], blacks: list[int], scores: list[float]) -> None:
    players: dict[int, EloCompetitor] = defaultdict(lambda: EloCompetitor(START, K))
    for white, black, score in zip(whites, blacks, scores, strict=True):
        if score == 0.5:
            players[white].tied(players[black])
        else:
            players[white if score else black].beat(players[black if score else white])


def with_evalica(whites: list[int], blacks: list[int], scores: list[float]) -> None:
    evalica.elo(whites, blacks, [WINNERS[score] for score in scores], initial=START, k=K)


if __name__ == "__main__":
    rate = {"elote": with_elote, "evalica": with_evalica}[sys.argv[1]]
    with Path(sys.argv[2]).open(encoding="utf-8") as file:
        whites, blacks, scores = zip(*csv.reader(file), strict=True)
    games = list(map(int, whites)), list(map(int, blacks)), list(map(float, scores))
    started = perf_counter()
    rate(*games)
    print(perf_counter() - started)
