"""Following the advice of `status` on the corrected book `fide`. Every player is invented."""

import pytest

from ledger.formats.rulebooks import shipped
from ledger.rules.export import write_book
from tests.support.office import Office

ADOPT = ["--retroactive", "--reason", "Corrected"]


def uncorrected(tmp_path, name):
    """As the book was: no conditions in 2024, and no rapid or blitz before."""
    book = shipped("national" if name == "national" else "fide")
    changes = {pool: tuple(e for e in book.editions(pool) if e.effective.year >= 2024) for pool in ("rapid", "blitz")}
    changes["standard"] = tuple(e.model_copy(update={"least_minutes": (), "hours_per_day": 0}) for e in book.standard)
    (path := tmp_path / "old.toml").write_text(write_book(book.model_copy(update=changes | {"name": name})))
    return Office(tmp_path).init("--rulebook", path)


def test_rapid_that_was_imported_before_it_had_rules_goes_on_under_the_corrected_book(tmp_path):
    office = uncorrected(tmp_path, "fide")
    office.open_with("2023-06-01", {1: 2100, 2: 2100}, "--pool", "rapid")
    office.publish("2024-03-01", "--pool", "rapid")
    office.run("rules", "adopt", "fide", *ADOPT)
    office.run("rules", "adopt", "national")
    office.play("A", "2024-03-10", [(1, 2, 1)], "--pool", "rapid")
    assert office.publish("2024-04-01", "--pool", "rapid")[1]["rating"] == 2110  # K 20, half a point over
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(("name", "base"), [("fide", "fide"), ("national", "national"), ("ours", "fide")])
def test_the_advice_keeps_a_federations_own_rules(tmp_path, name, base):
    office, path = uncorrected(tmp_path, name), tmp_path / "new.toml"
    advice = office.read("status")["rulebook_advice"]
    assert f"`rules export FILE --rulebook {base}`" in advice
    assert ("rules adopt fide" in advice) is (name == "fide")
    office.run("rules", "export", path, "--rulebook", base)
    path.write_text(path.read_text().replace("floor = 1400", "floor = 1200"))
    office.run("rules", "adopt", path, *ADOPT)
    assert office.read("status")["rulebook_advice"] is None
    rules = office.read("rules", "show", "--on", "2024-06-01")["rules"]
    assert next(rule["value"] for rule in rules if rule["key"] == "floor") == 1200
