"""Reads worked_examples.toml, for the tests of the ledger and of the checker alike."""

import tomllib
from datetime import date
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple

from tests.rating.cast import Cast

FILE = tomllib.loads(Path(__file__).with_name("worked_examples.toml").read_text(encoding="utf-8"))
CASES = [
    (example, line.pop("book", "fide"), line.pop("start").isoformat(), line)
    for example in FILE["example"]
    for line in example["under"]
]
TITLES = [f"{example['title']}, {start}" for example, _, start, _ in CASES]
ROUND_ROBIN = FILE["round_robin"]
IN_PARTS = {
    f"{example['title']}: {line['title']}": example | line for example in FILE["in_parts"] for line in example["under"]
}
COLUMNS_FOR_K = {None: {}, 10: {"k": 10}, 20: {}, 40: {"total_games": 10}}
SCORES = {">": 1, "=": 0.5, "<": 0}


class Part(NamedTuple):
    on: date
    games: list[tuple[int, str, str, float]]  # the round, White, Black and White's score


def cast_in(cast, example):
    """Adds an example's players. Gives the id of its subject, and the games of each event."""
    player = cast.player(example.get("rating"), **COLUMNS_FOR_K[example.get("k")])
    events = example.get("events", ())
    return player, [(cast.meets if "scores" in event else cast.scores)(player, **event) for event in events]


def round_robin_of_ten():
    """Its cast, their ids by name, and its games."""
    cast, table = Cast(), ROUND_ROBIN["crosstable"]
    ids = {name: cast.player(ROUND_ROBIN["ratings"].get(name)) for name in table}
    games = [(ids[a], ids[b], int(table[a].split()[ids[b] - 1])) for a, b in combinations(table, 2)]
    return cast, ids, games


def in_parts(example):
    """Its cast, the members' ids by name, and its parts."""
    rounds, parts = enumerate(example["rounds"], 1), []
    for part in example["parts"]:
        played = [(number, game) for number, games in islice(rounds, part["rounds"]) for game in games.split()]
        games = [(number, white, black, SCORES[sign]) for number, (white, sign, black) in played]
        parts.append(Part(part["on"], games))
    names = {name for part in parts for game in part.games for name in game[1:3]} - example.get("guests", {}).keys()
    cast = Cast()
    return cast, {name: cast.player(example["ratings"].get(name)) for name in sorted(names)}, parts
