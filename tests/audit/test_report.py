"""Under the 2009 rules, K is 15, and players with equal ratings expect 0.5: a win moves 7.5 points each way."""

from datetime import UTC, datetime

import pytest

from ledger.projections.history.corrected import History
from tests.audit.sample import meddle
from tests.support.office import Office


def ranked(office, *options):
    return [(line["points"], line["kinds"]) for line in office.read("audit", "report", *options)["ranked"]]


def at(office, day):
    office.now = datetime.fromisoformat(f"{day}T12:00").replace(tzinfo=UTC)
    return office


def register(office, code, start, *options):
    office.run("tournament", "register", code, "--name", code, "--start", start, "--end", start, *options)


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    """Kept from day to day, so that nothing is back-dated."""
    office = at(Office(tmp_path_factory.mktemp("year")), "2009-07-01").init("--by", "Ann")
    office.open_with("2009-07-01", dict.fromkeys(range(1, 10), 2000), "--by", "Ann")
    for code in ("FIXED", "DOUBTED", "VISITED"):
        register(office, code, "2009-08-10", "--by", "Ann")
    at(office, "2009-08-11").run("results", "submit", "FIXED", office.games([(1, 2, 1), (1, 3, 1)]), "--by", "Ann")
    office.run("results", "submit", "DOUBTED", office.games([(4, 5, 1)] * 3), "--by", "Ann")
    rows = [[1, 77, 6, "0-1", "Visitor, Vi", 2000], [2, 77, 7, "1-0", "Visitor, Vi", 2000], [3, 6, 7, "1-0", "", ""]]
    visited = office.table("round,white,black,result,white_name,white_rating", rows)
    office.run("results", "submit", "VISITED", visited, "--guests", "--by", "Ann")
    office.run("tournament", "decline", "DOUBTED", "--reason", "<b>Doubts</b>", "--by", "Bob")
    office.run("appeal", "lodge", "DOUBTED", "--reason", "Unfounded", "--by", "Bob")
    office.run("tournament", "reinstate", "DOUBTED", "--reason", "Resolved", "--by", "bob")
    at(office, "2009-09-01").run("list", "publish", "--date", "2009-09-01", "--by", "Ann")
    fixed = office.games([(1, 2, 0), (1, 3, 1)])
    at(office, "2009-09-05").run("results", "correct", "FIXED", fixed, "--reason", "Reversed", "--by", "Ann")
    office.run("player", "assign", 8, "--rating", 2100, "--from", "2009-11-01", "--reason", "Abroad", "--by", "Ann")
    office.run("player", "amend", 9, "--title", "GM", "--by", "Ann")
    return office


def test_findings_are_ranked_by_the_points_that_they_moved(year):
    assert ranked(year) == [
        (100, ["assigned rating"]),
        (45, ["rejection"]),
        (45, ["appeal"]),
        (45, ["reinstatement"]),
        (30, ["correction"]),
        (7.5, ["gain from guests"]),
        (0, ["title"]),
    ]
    details = [line["details"] for line in year.read("audit", "report")["ranked"][-3:]]
    assert details == [["round 1: 1 v 2 1-0 → 1 v 2 0-1"], ["player 6 gained 7.5"], ["player 9, title: none → GM"]]


def test_the_verdict_and_the_totals_by_officer(year):
    found = year.read("audit", "report")
    assert found["verdict"] == "The ledger passes its check of 17 entries and 1 published list."
    assert [tuple(officer.values()) for officer in found["officers"]] == [
        ("Ann", 14, 0, 0, 4, 137.5),
        ("Bob", 3, 0, 0, 3, 135),
    ]


def test_the_paper_stands_alone_keeps_text_as_text_and_is_a_checkpoint(year, tmp_path):
    year.run("audit", "report", "--out", tmp_path / "report.html")
    paper = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "passes its check" in paper
    assert "&lt;b&gt;Doubts" in paper
    assert "src=" not in paper and "href=" not in paper
    assert year.read("audit", "verify", "--checkpoint", tmp_path / "report.html")["checkpoints"] == 1
    assert "is a database" in year.refused("audit", "report", "--out", year.db)


def test_a_birth_year_that_doubles_k_is_weighed_by_the_players_games(tmp_path):
    office = at(Office(tmp_path), "2025-01-01").init("--rulebook", "fide")
    office.open_with("2025-01-01", {1: 2000, 2: 2000})
    register(office, "CUP", "2025-02-10")
    at(office, "2025-02-11").run("results", "submit", "CUP", office.games([(1, 2, 1)]))
    office.run("player", "amend", 1, "--birth-year", 2012)
    assert ranked(office) == [(10, ["correction", "birth year"])]  # half of K 40, against half of K 20


def test_a_merge_is_weighed_before_and_after_a_list_carries_it_and_a_reissue_by_what_differs(tmp_path):
    office = at(Office(tmp_path), "2009-07-01").init()
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: 2000})
    register(office, "CUP", "2009-08-10")
    at(office, "2009-08-11").run("results", "submit", "CUP", office.games([(1, 2, 1)] * 2))
    at(office, "2009-09-01").run("list", "publish", "--date", "2009-09-01")
    at(office, "2009-09-02").run("player", "merge", 1, "--into", 3, "--reason", "Twice")
    assert ranked(office) == [(15, ["correction"])]
    at(office, "2009-11-01").run("list", "publish", "--date", "2009-11-01")
    assert ranked(office) == [(15, ["correction"])]
    at(office, "2009-11-02").run("results", "withdraw", "CUP", "--reason", "Never played")
    office.run("list", "reissue", "--reason", "Urgent")
    assert ranked(office) == [(30, ["correction"]), (30, ["correction"]), (15, ["correction"])]


def test_history_in_bulk_is_one_line_that_hides_no_decision_and_replays_nothing(office, monkeypatch):
    office.open_with("2009-07-01", dict.fromkeys(range(1, 13), 2000))
    for number in range(6):
        office.play(f"T{number}", "2009-08-20", [(2 * number + 1, 2 * number + 2, 1)])
    office.publish("2009-09-01")
    office.run("results", "correct", "T0", office.games([(1, 2, 0.5)]), "--reason", "Drawn", "--on", "2009-09-05")
    office.run("results", "correct", "T1", office.games([(3, 4, 0)]), "--reason", "Lost", "--on", "2009-09-05")
    office.publish("2009-11-01")
    worked, work_out = [], History.work_out
    monkeypatch.setattr(History, "work_out", lambda *given: worked.append(given[1]) or work_out(*given))
    office.run("audit", "verify")
    to_verify = len(worked)
    assert ranked(office) == [(75, ["history in bulk"]), (30, ["correction"]), (15, ["correction"])]
    assert len(worked) == 2 * to_verify


def test_a_clock_that_went_back_and_an_acknowledged_fault_are_shown(sample):
    meddle(sample, "DELETE FROM personal_text WHERE text = 'Reversed'")
    assert "fails its check, with 1 problem" in sample.invoke("audit", "report").stdout
    at(sample, "2026-11-30").run("audit", "acknowledge", 8, "--reason", "Lost in a move")
    found = sample.read("audit", "report", "--since", "2026-11-30", "--until", "2026-11-30")
    assert found["verdict"].endswith("apart from acknowledged faults in 1 entry.")
    assert [line["kinds"] for line in found["ranked"]] == [["acknowledged fault", "clock"]]


def test_an_annulled_list_is_a_finding_and_its_file_is_known_as_annulled(sample):
    sample.publish("2010-01-01")
    sample.run("list", "export", sample.folder / "january.csv")
    sample.run("list", "annul", "--from", "2010-01-01", "--reason", "Too early")
    assert (0, ["annulment"]) in ranked(sample)
    verdict = sample.run("audit", "verify", "--file", sample.folder / "january.csv").stdout
    assert "list of 2010-01-01 (entry 10), annulled on 2026-12-01" in verdict
