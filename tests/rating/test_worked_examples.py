"""The examples in worked_examples.toml, each from its report to the published list."""

import tomllib
from collections import defaultdict
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

from ledger.formats import rulebooks
from ledger.rating.round_robin import two_passes
from tests.rating.cast import Cast, publish_next

FILE = tomllib.loads(Path(__file__).with_name("worked_examples.toml").read_text(encoding="utf-8"))
CASES = [
    (example, line.pop("book", "fide"), line.pop("start").isoformat(), line)
    for example in FILE["example"]
    for line in example["under"]
]
ROUND_ROBIN = FILE["round_robin"]
COLUMNS_FOR_K = {None: {}, 10: {"k": 10}, 20: {}, 40: {"total_games": 10}}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The examples that share a book and a start share a ledger."""

    @cache
    def play(book, start):
        cast, ids, tournaments = Cast(), {}, defaultdict(list)
        for example in (example for example, *when, _ in CASES if when == [book, start]):
            player = ids[example["title"]] = cast.player(example.get("rating"), **COLUMNS_FOR_K[example.get("k")])
            for number, event in enumerate(example.get("events", ())):
                tournaments[f"E{number}"] += (cast.meets if "scores" in event else cast.scores)(player, **event)
        office = cast.opens(tmp_path_factory.mktemp("example"), start[:8] + "01", book)
        for code, games in tournaments.items():
            office.play(code, start, games)
        return ids, publish_next(office), [office.entrants(code) for code in tournaments]

    return play


@pytest.mark.parametrize(("example", "book", "start", "wanted"), CASES, ids=[f"{c[0]['title']}, {c[2]}" for c in CASES])
def test_example(played, example, book, start, wanted):
    ids, listed, tournaments = played(book, start)
    player = ids[example["title"]]
    events = [entrants[player] for entrants in tournaments if player in entrants]
    found = (events[0] if events else {}) | {
        "figures": [event["first_rating"] for event in events],
        "listed": listed.get(player, {}).get("rating"),
    }
    assert wanted
    assert {key: found[key] for key in wanted} == wanted


@pytest.mark.parametrize("wanted", ROUND_ROBIN["under"], ids=lambda wanted: wanted["title"])
def test_round_robin_of_ten(tmp_path, wanted):
    names = list(ROUND_ROBIN["crosstable"])
    table = [row.split() for row in ROUND_ROBIN["crosstable"].values()]
    ratings = [ROUND_ROBIN["ratings"].get(name) for name in names]

    edition = rulebooks.shipped(wanted["book"]).in_force("standard", wanted["start"])
    scores = {a: [(b, 100 * int(cell)) for b, cell in enumerate(row) if a != b] for a, row in enumerate(table)}
    passes = {names[seat]: list(steps) for seat, steps in two_passes(edition, scores, ratings).items()}
    assert passes == {name: [ROUND_ROBIN["average"], *steps] for name, steps in wanted["newcomers"].items()}

    cast, start = Cast(), wanted["start"].isoformat()
    ids = {name: cast.player(rating) for name, rating in zip(names, ratings, strict=True)}
    office = cast.opens(tmp_path, start[:8] + "01", wanted["book"])
    games = [(ids[names[a]], ids[names[b]], int(table[a][b])) for a, b in combinations(range(len(names)), 2)]
    office.play("TEN", start, games, "--system", "round-robin")
    entrants, listed = office.entrants("TEN"), publish_next(office)
    for name, figures in wanted["rated"].items():
        assert [entrants[ids[name]]["expected"], entrants[ids[name]]["change"]] == figures
    for name, (_, _, figure) in wanted["newcomers"].items():
        assert listed[ids[name]]["rating"] == figure
