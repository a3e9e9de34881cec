"""The shipped national book, and what `init` says of its default."""

import pytest

from tests.support.office import Office
from tests.support.programs import ROOT

EXAMPLE = ROOT / "examples/rules/national.toml"


def test_init_says_that_its_default_is_of_2009_and_names_the_others(tmp_path):
    said = Office(tmp_path / "default").run("init").stdout
    assert all(words in said for words in ("rules of 2009", "--rulebook fide ", "--rulebook national"))
    assert "2009" not in Office(tmp_path / "chosen").run("init", "--rulebook", "national").stdout


@pytest.mark.parametrize("pool", ["standard", "rapid", "blitz"])
def test_four_draws_between_beginners_give_the_nominal_rating_in_every_pool(tmp_path, pool):
    office = Office(tmp_path).init("--rulebook", "national")
    office.open_with("2026-01-01", {1: None, 2: None, 3: None, 4: None, 5: None, 6: 1500}, "--pool", pool)
    office.play("KIDS", "2026-01-10", [(1, other, 0.5) for other in (2, 3, 4, 5)], "--pool", pool, end="2026-01-11")
    assert {id: row["rating"] for id, row in office.publish("2026-02-01", "--pool", pool).items()} == {1: 800, 6: 1500}


def test_a_ledger_begun_with_the_example_can_adopt_the_shipped_book(tmp_path):
    office = Office(tmp_path).init("--rulebook", EXAMPLE)
    office.open_with("2026-03-01", {1: 900})
    office.run("rules", "adopt", "national", "--reason", "For rapid and blitz")
    assert office.ratings("2026-03-01", "--corrected") == {1: 900}
