"""The examples in worked_examples.toml, each from its report to the published list."""

from collections import defaultdict
from functools import cache

import pytest

from ledger.formats import rulebooks
from ledger.rating.fide.round_robin import two_passes
from tests.rating.cast import Cast, publish_next
from tests.rating.examples import CASES, IN_PARTS, ROUND_ROBIN, TITLES, cast_in, in_parts, round_robin_of_ten
from tests.support.office import RESULTS


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The examples that share a book and a start share a ledger."""

    @cache
    def play(book, start):
        cast, ids, tournaments = Cast(), {}, defaultdict(list)
        for example in (example for example, *when, _ in CASES if when == [book, start]):
            ids[example["title"]], events = cast_in(cast, example)
            for number, games in enumerate(events):
                tournaments[f"E{number}"] += games
        office = cast.opens(tmp_path_factory.mktemp("example"), start[:8] + "01", book)
        for code, games in tournaments.items():
            office.play(code, start, games)
        return ids, publish_next(office), [office.entrants(code) for code in tournaments]

    return play


@pytest.mark.parametrize(("example", "book", "start", "wanted"), CASES, ids=TITLES)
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

    (cast, ids, games), start = round_robin_of_ten(), wanted["start"].isoformat()
    office = cast.opens(tmp_path, start[:8] + "01", wanted["book"])
    office.play("TEN", start, games, "--system", "round-robin")
    entrants, listed = office.entrants("TEN"), publish_next(office)
    for name, figures in wanted["rated"].items():
        assert [entrants[ids[name]]["expected"], entrants[ids[name]]["change"]] == figures
    for name, (_, _, figure) in wanted["newcomers"].items():
        assert listed[ids[name]]["rating"] == figure


@pytest.mark.parametrize("example", IN_PARTS.values(), ids=IN_PARTS)
def test_a_tournament_in_parts(tmp_path, example):
    (cast, ids, parts), guests = in_parts(example), example.get("guests", {})
    start, end = parts[0].on, example.get("end", parts[-1].on)
    office = cast.opens(tmp_path, start.replace(day=1), example["book"])
    office.register("PARTS", str(start), "--system", example["system"], end=end)
    who = ids | {name: f"Guest {name}" for name in guests}
    for on, games in parts:
        rows = [[n, on, who[a], who[b], RESULTS[score], guests.get(a), guests.get(b)] for n, a, b, score in games]
        report = office.table("round,date,white,black,result,white_rating,black_rating", rows)
        through = ["--through", on] if on < end else []
        office.run("results", "submit", "PARTS", report, "--guests", *through, "--on", on)
    listed = office.publish_through(str(example["list"]))
    found = {name: [listed[id]["rating"], listed[id]["games"]] for name, id in ids.items() if id in listed}
    assert {name: found.get(name) for name in example["listed"]} == example["listed"]
