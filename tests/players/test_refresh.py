"""FIDE's figures, kept beside ours. All players are invented."""

from datetime import date
from pathlib import Path

import pytest

from ledger.overview.consequences import Ledger
from ledger.players.fide_records import fide_figures

LINE = "{:<15}{:<61}{:<4}{:<4}{:<5}{:<5}{:<15}{:<4}{:<6}{:<4}{:<3}{:<6}{:<4}{:<3}{:<6}{:<4}{:<3}{:<6}{:<4}\r\n"
HEADINGS = "Name Fed Sex Tit WTit OTit FOA SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"


def download(office, *players):
    """Each is an id, a name, the two titles, and the standard and rapid ratings."""
    lines = [LINE.format("ID Number", *HEADINGS.split())]
    for id, name, title, womens, standard, rapid in players:
        lines.append(
            LINE.format(
                id, name, "IRL", "F", title, womens, "", "", standard, 0, 20, rapid, 0, 20, "", "", "", 1970, ""
            )
        )
    path = office.folder / "players_list.txt"
    path.write_text("".join(lines), encoding="utf-8")
    return path


def refresh(office, day, *players):
    return office.run("player", "refresh", download(office, *players), "--date", day)


@pytest.fixture
def ours(office):
    office.open_with(
        "2009-07-01",
        {
            1: {"name": "Quill, Una", "fide_id": 2500001, "rating": 1800},
            2: {"name": "Oak, Bria", "rating": 1800},
            2500003: {"name": "Elm, Cora", "rating": 1800},
        },
    )
    return office


def test_figures_are_kept_beside_ours_and_nothing_of_strangers(ours):
    digest = ours.read("list", "show")["digest"]
    listed = (
        (2, "Stranger, Sue", "GM", "", 2600, ""),
        (2500001, "Quill, Una", "FM", "WIM", 2310, 2250),
        (2500003, "Elm, Cora", "", "", "", 1900),
        (7654321, "Outsider, Olga", "", "", 2000, ""),
    )
    refresh(ours, "2026-11-01", *listed)
    una, bria, cora = (ours.read("player", "show", id) for id in (1, 2, 2500003))
    assert una["fide_ratings"] == {"standard": 2310, "rapid": 2250, "blitz": None}
    assert [una[key] for key in ("rating", "title", "fide_title", "fide_womens_title")] == [1800, "FM", "FM", "WIM"]
    assert (bria["fide_ratings"]["standard"], bria["title"], cora["fide_ratings"]["rapid"]) == (None, None, 1900)
    assert ours.read("list", "show", "--corrected")["digest"] == digest
    assert b"7654321" not in Path(ours.db).read_bytes()
    head = ours.head()
    assert "Nothing changed" in refresh(ours, "2026-11-01", *listed).stdout
    assert ours.head() == head
    assert ours.read("audit", "verify")["ok"]


def test_lists_come_in_any_order_and_answer_as_of_a_day(ours):
    for day, title, rating in (("2026-03-01", "FM", 2300), ("2026-01-01", "", 2300), ("2026-02-01", "CM", 2290)):
        refresh(ours, day, (2500001, "Quill, Una", title, "", rating, ""))
    with Ledger(ours.db) as ledger, ledger.reading() as view:
        days = date(2025, 12, 31), date(2026, 1, 31), date(2026, 2, 1), date(2026, 9, 1)
        found = [fide_figures(view.state, 1, day) for day in days]
    assert [(f.ratings["standard"], f.title) for f in found] == [(None, None), (2300, None), (2290, "CM"), (2300, "FM")]
    assert ours.read("player", "show", 1)["title"] == "FM"


def test_a_wrong_fide_id_is_pointed_out_and_mending_it_drops_the_figures(ours):
    assert (
        "FIDE gives to Stranger, Sue"
        in refresh(ours, "2026-11-01", (2500001, "Stranger, Sue", "GM", "", 2600, "")).stderr
    )
    ours.run("player", "amend", 1, "--fide-id", 2500009)
    una = ours.read("player", "show", 1)
    assert (una["fide_ratings"]["standard"], una["title"]) == (None, None)


def test_a_file_without_our_players_or_a_date_to_come_is_refused(ours):
    file = download(ours, (7654321, "Outsider, Olga", "", "", 2000, ""))
    assert "Nobody in the register" in ours.refused("player", "refresh", file, "--date", "2026-11-01")
    assert "fide-list-not-out" in ours.refusal("player", "refresh", file, "--date", "2027-11-01")
