"""The changelog's steps for adopting the corrected book `fide`. Every player is invented."""

from ledger.formats.rulebooks import shipped
from ledger.rules.export import write_book
from tests.frozen.test_frozen_ledgers import thawed
from tests.support.office import Office

ADOPT = ["--retroactive", "--reason", "Corrected"]


def uncorrected(tmp_path):
    """As the book was: no conditions in 2024, and no rapid or blitz before."""
    book = shipped("fide")
    changes = {pool: tuple(e for e in book.editions(pool) if e.effective.year >= 2024) for pool in ("rapid", "blitz")}
    changes["standard"] = tuple(e.model_copy(update={"least_minutes": (), "hours_per_day": 0}) for e in book.standard)
    (path := tmp_path / "old.toml").write_text(write_book(book.model_copy(update=changes)))
    return Office(tmp_path).init("--rulebook", path)


def test_rapid_that_was_imported_before_it_had_rules_goes_on_under_the_corrected_book(tmp_path):
    office = uncorrected(tmp_path)
    office.open_with("2023-06-01", {1: 2100, 2: 2100}, "--pool", "rapid")
    office.publish("2024-03-01", "--pool", "rapid")
    office.run("rules", "adopt", "fide", *ADOPT)
    office.run("rules", "adopt", "national")
    office.play("A", "2024-03-10", [(1, 2, 1)], "--pool", "rapid")
    assert office.publish("2024-04-01", "--pool", "rapid")[1]["rating"] == 2110  # K 20, half a point over
    assert office.read("audit", "verify")["ok"]


def limit_for_lower(office):
    rules = office.read("rules", "show", "--on", "2023-06-01")["rules"]
    return next(rule["value"] for rule in rules if rule["key"] == "limit_for_lower")


def test_a_ledger_with_the_first_book_gets_the_corrected_rules(tmp_path):
    office = thawed(tmp_path, "fide-2024")
    assert limit_for_lower(office) == "every-game"
    office.run("rules", "whatif", "fide")
    office.run("rules", "adopt", "fide", *ADOPT, "--by", "Chair")
    assert limit_for_lower(office) == "never"
    office.run("list", "publish", "--date", office.read("status")["pools"][0]["next_list"], "--by", "Chair")
    assert office.read("audit", "verify")["ok"]


def test_a_federation_can_keep_its_own_amendments(tmp_path):
    office, path = thawed(tmp_path, "fide-2024"), tmp_path / "new.toml"
    office.run("rules", "export", path, "--rulebook", "fide")
    path.write_text(path.read_text().replace("floor = 1400", "floor = 1200"))
    office.run("rules", "adopt", path, *ADOPT, "--by", "Chair")
    assert limit_for_lower(office) == "never"
    rules = office.read("rules", "show", "--on", "2024-06-01")["rules"]
    assert next(rule["value"] for rule in rules if rule["key"] == "floor") == 1200
