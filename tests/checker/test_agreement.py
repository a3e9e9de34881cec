"""The checker against ledgers that it had no part in: frozen ones, real reports, the demo, and faulty arithmetic."""

import json
from itertools import combinations

import pytest

from checker.verdict import check
from tests.checker.federation import written
from tests.frozen.test_frozen_ledgers import HERE, NAMES, thawed
from tests.support.office import Office, shift
from tests.support.programs import SHARED, needs_shared
from tests.support.scale import sample


@pytest.mark.parametrize("name", NAMES)
def test_a_frozen_ledger_gives_its_digests(tmp_path, name):
    office = thawed(tmp_path, name)
    for file in "export", "history":
        verdict = check(written(office, file))
        assert verdict.problems == []
        found = [f"{one.pool} {one.date} {one.revision} {one.published_digest or one.digest}" for one in verdict.lists]
        wrong = {one.event for one in verdict.lists if one.published_digest not in (None, one.digest)}
        assert wrong == {fault.event for fault in verdict.acknowledged}
        assert found == (HERE / f"{name}.txt").read_text().splitlines()


def test_the_demo_ends_with_the_verdict(demo_run):
    assert "PASSED." in demo_run.output.split("$ python checker.pyz")[1]


@needs_shared
@pytest.mark.parametrize(("book", "opening"), sample([("fide", "2025-01-01"), ("fide-2009", "2009-07-01")], every=2))
def test_the_real_reports(tmp_path, book, opening):
    """All in one period, with those whom they give an id and a rating on the opening list."""
    expected = json.loads((SHARED / "data/reports/expected.json").read_text())
    paths = [SHARED / "data/reports" / name for name in expected if not expected[name].get("unfinished")]
    lines = [line for path in paths for line in path.read_text("latin-1").splitlines() if line.startswith("001")]
    cells = [(line[57:68].strip(), line[48:52].strip()) for line in lines]
    ratings = {int(id): int(rating) for id, rating in cells if id.isdigit() and rating.isdigit()}
    office, entered = Office(tmp_path).init("--rulebook", book), 0
    unknown = dict.fromkeys(("name", "birth_year", "federation"))
    office.open_with(opening, {id: unknown | {"rating": rating} for id, rating in ratings.items() if id and rating})
    for path in paths:
        office.register(path.stem, shift(opening, 10))
        options = "--add-players", "--guests", "--accept-dates", "--accept-duplicate", "--on", shift(opening, 11)
        entered += not office.invoke("results", "submit", path.stem, path, *options).exit_code
    listed = office.publish(office.read("status")["pools"][0]["next_list"])
    assert entered > len(paths) * 3 / 4
    assert sum(bool(row["games"]) for row in listed.values()) > 300
    assert check(written(office, "export")).problems == check(written(office, "history")).problems == []


@pytest.mark.parametrize("case", ["one pair meets twice", "a gap is too wide"])
def test_a_round_robin_with_a_game_more_or_less(tmp_path, case):
    book = tmp_path / "book.toml"
    gap = "unrated_gap = 400" if case == "a gap is too wide" else ""
    book.write_text(f'extends = "fide-2009"\n[[standard]]\neffective = 2009-07-02\n{gap}\n')
    office = Office(tmp_path).init("--rulebook", book)
    office.open_with("2009-07-01", {1: 2300, 2: 2100, 3: 2000, 4: 1850, 5: None})
    games = [(one, other, 0.5) for one, other in combinations(range(1, 6), 2)]
    office.play("RR", "2009-07-10", games * 2 if gap else [*games, (5, 1, 1)], "--system", "round-robin")
    # As a round robin, the games against the newcomer count too.
    assert office.publish("2009-09-01")[2]["games"] == (8 if gap else 4)
    assert check(written(office, "export")).problems == []
