"""The list that a coming event makes. The dates are worked out from the rules."""

from datetime import UTC, datetime

import pytest

from tests.support.office import Office


def expected(tmp_path, today, end, *options, book="fide-2009", first="2009-07-01", hold=False):
    office = Office(tmp_path).init("--rulebook", book)
    office.now = datetime.fromisoformat(today).replace(hour=12, tzinfo=UTC)
    office.open_with(first, {1: 2000})
    office.register("OPEN", end, *options)
    if hold:
        office.run("list", "hold", "--reason", "Waiting", "--on", end)
    (found,) = office.read("tournament", "calendar")["tournaments"]
    return found["prospect"], found["expected_list"], found["report_by"]


@pytest.mark.parametrize(
    ("today", "end", "options", "list_date", "report_by"),
    [
        ("2009-08-01", "2009-08-25", (), "2009-09-01", "2009-08-31"),
        ("2009-08-01", "2009-08-26", (), "2009-11-01", "2009-10-31"),  # after the closing date
        ("2009-08-01", "2009-08-31", ("--official",), "2009-09-01", "2009-08-31"),
        ("2009-08-31", "2009-08-25", (), "2009-09-01", "2009-08-31"),
        ("2009-09-01", "2009-08-25", (), "2009-11-01", "2009-10-31"),  # the report has missed one list
    ],
)
def test_the_list_and_the_last_day_for_it(tmp_path, today, end, options, list_date, report_by):
    assert expected(tmp_path, today, end, *options) == ("awaited", list_date, report_by)


def test_a_held_list_still_takes_reports(tmp_path):
    assert expected(tmp_path, "2009-09-05", "2009-08-25", hold=True) == ("awaited", "2009-09-01", None)


@pytest.mark.parametrize(
    ("today", "outcome"),
    [("2025-03-31", ("awaited", "2025-04-01", "2025-03-31")), ("2025-04-01", ("too-late", None, None))],
)
def test_a_report_that_misses_three_lists_is_too_late(tmp_path, today, outcome):
    assert expected(tmp_path, today, "2025-01-15", book="fide", first="2025-01-01") == outcome
