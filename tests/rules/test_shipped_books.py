"""The shipped books as data: shown, exported, and copied into a ledger for good."""

import csv
from pathlib import Path

import pytest

from ledger.formats import rulebooks
from ledger.rating.conversion import expected_score
from ledger.rules.editions import POOLS
from ledger.rules.export import write_book
from tests.support.office import Office

REFERENCE = Path(__file__).parents[3] / "shared" / "rules"


def values(rules):
    return {rule["key"]: rule["value"] for rule in rules["rules"]}


def hundredths(text):
    return int(text.replace(".", ""))


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference tables are not beside the checkout")
def test_the_conversion_tables_are_fides():
    books = map(rulebooks.shipped, ("fide-2009", "fide", "national"))
    (tables,) = {edition.tables for book in books for edition in book.standard}
    differences = csv.DictReader((REFERENCE / "table-dp.csv").read_text().splitlines())
    assert dict(enumerate(tables.difference)) == {hundredths(row["p"]): int(row["dp"]) for row in differences}
    for row in csv.DictReader((REFERENCE / "table-pd.csv").read_text().splitlines()):
        for gap in range(int(row["d_min"]), int(row["d_max"] or 2000) + 1):
            expected = expected_score(tables, gap), expected_score(tables, -gap)
            assert expected == (hundredths(row["pd_higher"]), hundredths(row["pd_lower"]))


@pytest.mark.parametrize("name", rulebooks.SHIPPED)
def test_every_edition_has_a_source_and_survives_export(name):
    book = rulebooks.shipped(name)
    assert all(edition.source for pool in POOLS for edition in book.editions(pool))
    assert rulebooks.from_text(write_book(book), "exported.toml") == book


def test_show_marks_what_is_unconfirmed_until_it_is_stated_again(tmp_path):
    no_ledger = Office(tmp_path)
    for day, doubted in ("2017-07-01", True), ("2021-12-31", True), ("2022-01-01", False):
        rules = no_ledger.read("rules", "show", "--rulebook", "fide", "--on", day)["rules"]
        assert [(r["value"], r["unconfirmed"]) for r in rules if r["key"] == "k_games_limit"] == [(700, doubted)]
    shown = no_ledger.run("rules", "show", "--rulebook", "fide", "--on", "2018-11-01").stdout
    assert "the edition of 2018-11-01 (date unconfirmed), until that of 2022-01-01" in shown
    assert no_ledger.read("rules", "show", "--rulebook", "fide")["on"] == "2026-12-01"


def test_show_compares_two_days(office):
    found = office.read("rules", "show", "--on", "2009-06-30", "--compare", "2009-07-01")["differences"]
    assert {row["key"]: (row["first"], row["second"]) for row in found} == {
        "list_months": ([1, 4, 7, 10], [1, 3, 5, 7, 9, 11]),
        "closing_days": (15, 7),
        "official_closing_days": (15, 1),
        "notice_months": (0, 1),
        "floor": (1401, 1200),
        "k_read_from": ("latest", "start"),
        "top_needs_games": (True, False),
        "largest_gap": (350, 400),
        "first_rating": ("weighted-mean", "pooled"),
    }
    assert "the same on both days" in office.run("rules", "show", "--compare", "2009-07-01").stdout
    assert "has no rapid rules" in office.refused("rules", "show", "--pool", "rapid")


def test_editing_the_shipped_files_changes_no_existing_ledger(fide, tmp_path, monkeypatch, request):
    fide.open_with("2025-01-01", {1: 2000, 2: 2000})
    fide.play("BEFORE", "2025-01-10", [(1, 2, 1)])
    fide.publish("2025-02-01")
    exported, packaged = fide.run("rules", "export").stdout, rulebooks._packaged

    def edited(name):
        return packaged(name).replace("k_established = 20", "k_established = 32").replace("25, 53]", "25, 54]")

    monkeypatch.setattr(rulebooks, "_packaged", edited)
    rulebooks.shipped.cache_clear()
    request.addfinalizer(rulebooks.shipped.cache_clear)
    assert values(Office(tmp_path / "new").init("--rulebook", "fide").read("rules", "show"))["k_established"] == 32

    fide.run("db", "rebuild")
    assert fide.run("rules", "export").stdout == exported
    fide.play("AFTER", "2025-02-10", [(1, 2, 1)])
    assert fide.entrants("AFTER")[1]["change"] == 9.4  # 20 x (1 - 0.53)
    assert fide.replays()

    amendment = tmp_path / "amendment.toml"
    amendment.write_text('extends = "fide"\n[[standard]]\neffective = 2026-01-01\nfloor = 1000\n')
    fide.run("rules", "adopt", amendment)
    assert values(fide.read("rules", "show"))["k_established"] == 20
