"""A list that comes out differently, and the way back. A win between equals with K 15 is worth 7.5."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from ledger.rating import period
from ledger.rating.fide import elo
from ledger.rating.fide.arrays import closing
from ledger.rating.fide.arrays import elo as elo_in_arrays
from tests.audit.sample import meddle
from tests.web.conftest import client_of

REASON = ["--reason", "The rounding was wrong"]
NEXT = ["list", "publish", "--date", "2009-11-01", "--on", "2009-11-01"]


def round_down(patch):
    patch.setattr(closing, "_rounded", lambda rounding, hundredths: hundredths // 100)
    patch.setattr(period, "rounded", lambda rounding, hundredths, divisor: hundredths // divisor)


def rate_a_win(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("OPEN", "2009-08-01", [(1, 2, 1)])
    office.publish("2009-09-01")
    return office.head()


@pytest.fixture
def wrong_list(office, monkeypatch):
    """The event of a list that a faulty release published."""
    with monkeypatch.context() as patch:
        round_down(patch)
        event = rate_a_win(office)
    assert office.ratings("2009-09-01") == {1: 2007, 2: 1992}
    return event


@pytest.mark.parametrize(
    ("module", "function", "faulty", "published"),
    [
        (elo, "k_factor", lambda edition, rule: 100, 2050),
        (elo_in_arrays, "k_factors", lambda edition, peaks, games, junior: 0 * peaks + 100, 2008),
    ],
    ids=["the readable rules", "the arrays"],
)
def test_the_audit_catches_a_fault_in_either_arithmetic(office, monkeypatch, module, function, faulty, published):
    monkeypatch.setattr(module, function, faulty)
    event = rate_a_win(office)
    assert office.ratings("2009-09-01")[1] == office.read("player", "explain", 1)["rating"] == published
    verdict = json.loads(office.invoke("audit", "verify", "--format", "json").stdout)
    assert not verdict["ok"] and event in [problem["event"] for problem in verdict["problems"]]


def test_the_readable_rules_also_work_out_a_correction(office, monkeypatch):
    """The win becomes a loss, which the faulty K makes worth 50."""
    rate_a_win(office)
    office.run("results", "correct", "OPEN", office.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2009-09-02")
    monkeypatch.setattr(elo, "k_factor", lambda edition, rule: 100)
    assert office.publish("2009-11-01")[1]["rating"] == 1950
    assert office.invoke("audit", "verify").exit_code == 1


def test_a_rebuild_by_changed_code_is_refused_and_changes_nothing(either, monkeypatch):
    event = rate_a_win(either)
    with monkeypatch.context() as patch:
        round_down(patch)
        said = either.refused("db", "rebuild")
    assert "standard list of 2009-09-01" in said and f"`audit acknowledge {event} --reason" in said
    either.run("audit", "verify")


def test_one_players_correction_is_no_cause_for_anothers(office, monkeypatch):
    office.open_with("2009-07-01", dict.fromkeys([1, 2, 3, 4], 2000))
    office.play("OPEN", "2009-08-01", [(1, 2, 1)])
    office.play("CUP", "2009-08-01", [(3, 4, 0.5)])
    office.publish("2009-09-01")
    office.run("results", "correct", "CUP", office.games([(3, 4, 1)]), "--reason", "Misread", "--on", "2009-09-02")
    with monkeypatch.context() as patch:
        round_down(patch)
        assert "would correct 2 ratings with no correction on record (ids 1, 2)" in office.refused(*NEXT)
    assert [office.publish("2009-11-01")[3]["correction"], office.listed("2009-11-01")[1]["correction"]] == [8, 0]


def test_an_upgrade_is_refused_until_the_fault_is_on_record(office, wrong_list, monkeypatch):
    monkeypatch.setattr("ledger.projections.state.state.VERSION", 9000)
    before = Path(office.db).read_bytes()
    assert "lists-not-reproduced" in office.refusal("db", "upgrade")
    assert Path(office.db).read_bytes() == before and not list(office.folder.glob("*.before-upgrade-*"))
    office.run("audit", "acknowledge", wrong_list, *REASON)
    office.run("db", "upgrade")
    office.run("audit", "verify")


def test_a_restored_copy_publishes_nothing_on_top_of_such_a_list(office, wrong_list, tmp_path):
    office.invoke("db", "backup", tmp_path / "backup.db", "--keep-faulty")
    office.db = str(tmp_path / "restored.db")
    office.invoke("db", "restore", tmp_path / "backup.db")
    assert "lists-not-reproduced" in office.refusal(*NEXT)
    assert "lists-not-reproduced" in office.refusal("status", "--check")


def test_acknowledge_rebuild_and_reissue_mend_it(office, wrong_list, tmp_path):
    office.run("audit", "acknowledge", wrong_list, *REASON)
    office.run("db", "rebuild")
    office.run("list", "reissue", *REASON)
    assert office.ratings("2009-09-01") == {1: 2008, 2: 1993}
    assert office.ratings("2009-09-01", "--revision", 1) == {1: 2007, 2: 1992}
    assert [row["correction"] for row in office.publish("2009-11-01").values()] == [0, 0]
    office.run("audit", "verify")
    office.run("db", "backup", tmp_path / "backup.db")


def test_without_a_reissue_the_next_list_corrects_it_and_says_why(office, wrong_list, tmp_path):
    office.run("audit", "acknowledge", wrong_list, *REASON)
    office.run("db", "rebuild")
    rows = office.publish("2009-11-01").values()
    assert [(row["rating"], row["correction"]) for row in rows] == [(2008, 1), (1993, 1)]
    office.run("list", "export", tmp_path / "bulletin.txt")
    assert "A fault in the standard list of 2009-09-01 was put on record." in (tmp_path / "bulletin.txt").read_text()
    office.run("audit", "verify")


@pytest.fixture
def site(office):
    rate_a_win(office)
    with ExitStack() as stack:
        yield client_of(office, stack)


@pytest.mark.parametrize("seen_before", [False, True])
def test_the_site_shows_no_changed_row_under_the_lists_digest(office, site, seen_before):
    assert not seen_before or site.get("/lists/2009-09-01").status_code == 200
    meddle(office, "UPDATE layers SET value = replace(value, '2008', '2108') WHERE kind = 'rows'")
    for address in ("/lists/2009-09-01", "/api/lists/2009-09-01", "/lists/2009-09-01/download.csv"):
        page = site.get(address)
        if seen_before:  # the site still has the rows that it held to the digest
            assert (
                page.status_code == 200 and re.search(r"\b2008\b", page.text) and not re.search(r"\b2108\b", page.text)
            )
        else:
            assert page.status_code == 503
    office.run("db", "rebuild")
    assert site.get("/api/lists/2009-09-01").json()["players"][0]["rating"] == 2008


def test_a_rebuild_gives_a_running_site_fresh_pages_under_a_new_tag(office, site):
    address = "/lists/2009-09-01/download.csv"
    meddle(office, "UPDATE records SET value = replace(value, 'IRL', 'ENG') WHERE kind = 'players'")
    stale = site.get(address)
    assert "ENG" in stale.text
    office.run("db", "rebuild")
    fresh = site.get(address, headers={"If-None-Match": stale.headers["ETag"]})
    assert fresh.status_code == 200 and fresh.headers["ETag"] != stale.headers["ETag"]
    assert "IRL" in fresh.text and "ENG" not in fresh.text
