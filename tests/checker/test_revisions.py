"""Which reports a revised list may name. The audit and the checker must judge each revision alike."""

import json

import pytest

from checker.verdict import check
from tests.audit.sample import copy_of, failing, meddle
from tests.checker.federation import written
from tests.support.office import Office

RATED, LATE, ALSO_LATE, CUP = ("LEAGUE", 1), ("LEAGUE", 2), ("LEAGUE", 3), ("CUP", 1)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """February's list rated a league's first part. Then came a cup, two more parts, and a part that is not yet due."""
    office = Office(tmp_path_factory.mktemp("published")).init("--rulebook", "fide")
    office.open_with("2025-01-01", {1: 1900, 2: 1850, 3: 1800, 4: 1750})
    office.register("LEAGUE", "2025-01-04", "--system", "team", end="2025-05-31")
    days = "2025-01-04", "2025-01-11", "2025-01-18", "2025-02-02"
    league = office.table("round,date,white,black,result", [[n, day, 1, 2, "1-0"] for n, day in enumerate(days, 1)])
    office.run("results", "submit", "LEAGUE", league, "--through", days[0], "--on", days[0])
    office.publish("2025-02-01")
    for day in days[1:]:
        office.run("results", "submit", "LEAGUE", league, "--through", day, "--on", "2025-02-02")
    office.play("CUP", "2025-01-15", [(3, 4, 1)], received="2025-02-02")
    return office


def reissued(published, folder, *includes):
    """One revision for each list of codes to include."""
    office = copy_of(published, folder)
    for number, codes in enumerate(includes):
        why = "--reason", "A slip", "--on", "2025-02-03"
        office.run("player", "assign", 4, "--rating", 1600 + number, "--from", "2025-02-01", *why)
        office.run("list", "reissue", *(word for code in codes for word in ("--include", code)), *why)
    return office


def last_publication(office):
    rows = [json.loads(line) for line in written(office, "history").read_text().splitlines()[1:]]
    return [row for row in rows if row["type"] == "list.published"][-1]


@pytest.mark.parametrize(
    ("includes", "reports"),
    [
        ([[]], [RATED]),
        ([[], []], [RATED]),
        ([["CUP"]], [RATED, CUP]),
        ([["LEAGUE"]], [RATED, LATE, ALSO_LATE]),
        ([["LEAGUE", "CUP"]], [RATED, LATE, CUP, ALSO_LATE]),
        ([["CUP"], [], ["LEAGUE"], []], [RATED, CUP, LATE, ALSO_LATE]),
    ],
    ids=str,
)
def test_an_honest_revision_passes(published, tmp_path, includes, reports):
    office = reissued(published, tmp_path, *includes)
    assert [(report["code"], report["part"]) for report in last_publication(office)["body"]["reports"]] == reports
    assert office.publish("2025-03-01")[1]["games"] == (1 if LATE in reports else 3)
    assert office.read("audit", "verify")["ok"]
    assert check(written(office, "export")).problems == check(written(office, "history")).problems == []
    office.run("db", "backup", tmp_path / "backup.db")


FORGERIES = {
    "drops a report of the list that it replaces": lambda reports: reports[1:],
    "drops one of the due parts": lambda reports: reports[:-1],
    "adds a part that was not due": lambda reports: [
        *reports,
        reports[-1] | {"part": 4, "seq": reports[-1]["seq"] + 1},
    ],
    "names a rated part again": lambda reports: [*reports, reports[0]],
    "names another report for a rated part": lambda reports: [reports[0] | {"seq": reports[1]["seq"]}, *reports[1:]],
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_revision_is_found(published, tmp_path, forgery):
    office = reissued(published, tmp_path, ["LEAGUE"])
    revision = last_publication(office)
    reports = json.dumps(FORGERIES[forgery](revision["body"]["reports"]))
    change = f"UPDATE events SET body = json_set(body, '$.reports', json('{reports}')) WHERE seq = {revision['seq']}"
    meddle(office, change, rehash=True)
    assert "names other reports than were due" in failing(office, "audit", "replay")
    problems = check(written(office, "history")).problems
    assert any("names other reports than were due" in problem.message for problem in problems)
