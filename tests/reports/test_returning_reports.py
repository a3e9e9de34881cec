"""A withdrawn report that comes back after the last day for reports. Between equals with K 20, a win is worth 10."""

from datetime import UTC, datetime

import pytest

from checker.verdict import check
from tests.checker.federation import written

SHEET = "round,date,white,black,result", [[1, "2025-01-10", 1, 2, "1-0"]]
CARD = "round,date,home_team,away_team,home_id,result,away_id", [[1, "2025-01-10", "Quay", "Moor", 1, "1-0", 2]]
# The event's last day, its file, and the options to submit and to withdraw it.
WAYS = {
    "whole": ("2025-01-10", SHEET, [], []),
    "part": ("2025-12-20", SHEET, ["--through", "2025-01-10"], []),
    "card": ("2025-12-20", CARD, [], ["--match", "Quay"]),
}


def reported(office, way):
    """Gives the command that submitted the report. The last day for it is 31 March."""
    end, table, options, _ = WAYS[way]
    office.now = datetime(2025, 6, 15, tzinfo=UTC)
    office.open_with("2025-01-01", {1: 2000, 2: 2000})
    office.register("E", "2025-01-10", "--system", "team" if way == "card" else "swiss", end=end)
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


def test_nothing_speaks_of_a_last_day_for_a_report_that_was_rated(fide):
    submit = reported(fide, "whole")
    fide.publish("2025-02-01")
    withdraw(fide, "whole", "2025-02-10")
    assert "last day" not in fide.run("tournament", "show", "E").output
    fide.run(*submit, "--on", "2025-02-11")
    effects = [finding["effect"] or "" for finding in fide.read("audit", "report")["findings"]]
    assert sum("the limit for a report" in effect for effect in effects) == 1
