"""A withdrawn report that comes back after the last day for reports. Between equals with K 20, a win is worth 10."""

from datetime import UTC, datetime

import pytest

from checker.verdict import check
from tests.checker.federation import checked, with_entries, written
from tests.checker.test_conduct import report

SHEET = "round,date,white,black,result", [[1, "2025-01-10", 1, 2, "1-0"]]
CARD = "round,date,home_team,away_team,home_id,result,away_id", [[1, "2025-01-10", "Quay", "Moor", 1, "1-0", 2]]
UNDATED = CARD[0], [[1, "", "Quay", "Moor", 1, "1-0", 2]]
# The event's last day, its file, and the options to submit and to withdraw it.
WAYS = {
    "whole": ("2025-01-10", SHEET, [], []),
    "part": ("2025-12-20", SHEET, ["--through", "2025-01-10"], []),
    "card without a date": ("2025-12-20", UNDATED, [], ["--match", "Quay"]),
    "card": ("2025-12-20", CARD, [], ["--match", "Quay"]),
}


def reported(office, way):
    """Gives the command that submitted the report. The last day for it is 31 March."""
    end, table, options, _ = WAYS[way]
    office.now = datetime(2025, 6, 15, tzinfo=UTC)
    office.open_with("2025-01-01", {1: 2000, 2: 2000})
    office.register("E", "2025-01-10", "--system", "team" if way.startswith("card") else "swiss", end=end)
    submit = "results", "submit", "E", office.table(*table), *options
    office.run(*submit, "--on", "2025-01-12")
    return submit


def withdraw(office, way, on):
    office.run("results", "withdraw", "E", *WAYS[way][3], "--reason", "A slip", "--on", on)


@pytest.mark.parametrize("way", WAYS)
def test_a_report_that_was_rated_returns_to_its_list(fide, way):
    submit = reported(fide, way)
    for month in "02", "03", "04":
        fide.publish(f"2025-{month}-01")
    withdraw(fide, way, "2025-04-10")
    assert fide.publish("2025-05-01")[1]["rating"] == 2000
    assert "late" not in fide.run(*submit, "--on", "2025-05-10").output
    row = fide.publish("2025-06-01")[1]
    assert (row["rating"], row["correction"], row["games"]) == (2010, 10, 0)
    assert check(written(fide, "export")).problems == []


@pytest.mark.parametrize("way", WAYS)
def test_a_report_that_was_never_rated_is_too_late(fide, way):
    submit = reported(fide, way)
    withdraw(fide, way, "2025-01-20")
    assert "too late to be rated" in fide.refused(*submit, "--on", "2025-04-01")


def rated_in_parts(office, *last_days):
    """Two rounds, on 10 and 20 January. Gives the command that submits both."""
    office.now = datetime(2025, 6, 15, tzinfo=UTC)
    office.open_with("2025-01-01", {1: 2000, 2: 2000})
    office.register("E", "2025-01-10", end="2025-01-20")
    submit = "results", "submit", "E", office.table(SHEET[0], [*SHEET[1], [2, "2025-01-20", 2, 1, "0-1"]])
    for day in last_days:
        office.run(*submit, "--through", day, "--on", "2025-01-22")
    office.publish("2025-02-01")
    return submit


def test_later_rounds_do_not_come_in_with_a_part_that_returns(fide):
    submit = rated_in_parts(fide, "2025-01-10")
    withdraw(fide, "whole", "2025-05-10")
    assert "too late to be rated" in fide.refused(*submit, "--on", "2025-05-10")
    forged = with_entries(written(fide, "export"), [report(code="E", on="2025-05-10")])
    assert any("too late to be rated" in problem.message for problem in checked(fide.folder, forged).problems)


def test_parts_that_one_list_rated_return_as_a_whole_report(fide):
    submit = rated_in_parts(fide, "2025-01-10", "2025-01-20")
    withdraw(fide, "whole", "2025-05-10")
    fide.run(*submit, "--on", "2025-05-10")
    assert "withdrawn" not in fide.run("tournament", "show", "E").output.partition("Story")[0]
    assert fide.publish("2025-03-01")[1]["rating"] == 2020
    assert check(written(fide, "export")).problems == []


@pytest.mark.parametrize("options", [[], ["--through", "2025-01-20"]])
def test_an_event_names_no_deadline_for_results_that_were_rated(fide, options):
    rated_in_parts(fide, "2025-01-10", "2025-01-20")
    fide.now = datetime(2025, 2, 10, tzinfo=UTC)
    fide.run("results", "withdraw", "E", *options, "--reason", "A slip")
    assert "If they are sent again, they count as a correction." in fide.run("tournament", "show", "E").output
    assert fide.read("tournament", "show", "E")["report_by"] is None


def test_a_long_event_keeps_the_deadline_for_its_later_rounds(fide):
    reported(fide, "part")
    fide.publish("2025-02-01")
    withdraw(fide, "part", "2025-02-10")
    assert fide.read("tournament", "show", "E")["expected_list"] == "2026-01-01"
