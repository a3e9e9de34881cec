"""Prints the seconds that `elote` takes to rate a file's games, once they are in memory."""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from time import perf_counter

from elote import EloCompetitor

K, START = 15, 1500.0


def rate(games: list[tuple[int, int, float]]) -> None:
    players: dict[int, EloCompetitor] = defaultdict(lambda: EloCompetitor(START, K))
    for white, black, score in games:
        if score == 0.5:
            players[white].tied(players[black])
        else:
            players[white if score else black].beat(players[black if score else white])


if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8") as file:
        played = [(int(white), int(black), float(score)) for white, black, score in csv.reader(file)]
    started = perf_counter()
    rate(played)
    print(perf_counter() - started)
