"""List dates, closing dates, notice and late reports, in both shipped books."""

from datetime import date, timedelta
from itertools import islice

import pytest

from ledger.formats.rulebooks import shipped
from ledger.rules import calendar
from ledger.rules.calendar import is_long
from tests.support.office import shift

day = date.fromisoformat


def edition(book, on, pool="standard"):
    return shipped(book).in_force(pool, day(on))


@pytest.mark.parametrize(
    ("book", "after", "months"),
    [
        ("fide-2009", "2008-09-30", "2008-10 2009-01 2009-04 2009-07 2009-09 2009-11 2010-01 2010-03 2010-05"),
        ("fide-2009", "2026-01-01", "2026-03 2026-05 2026-07"),
        ("fide", "2009-01-01", "2009-04 2009-07 2009-09"),
        ("fide", "2012-03-01", "2012-05 2012-07 2012-08 2012-09"),
    ],
)
def test_list_dates(book, after, months):
    wanted = [day(f"{month}-01") for month in months.split()]
    assert list(islice(calendar.list_dates(shipped(book), "standard", day(after)), len(wanted))) == wanted


@pytest.mark.parametrize(
    ("book", "list_date", "usual", "official"),
    [
        ("fide-2009", "2009-04-01", "2009-03-17", "2009-03-17"),
        ("fide-2009", "2009-07-01", "2009-06-24", "2009-06-30"),
        ("fide-2009", "2009-09-01", "2009-08-25", "2009-08-31"),
        ("fide-2009", "2011-03-01", "2011-02-22", "2011-02-28"),
        ("fide-2009", "2012-03-01", "2012-02-23", "2012-02-29"),
        ("fide", "2013-02-01", "2013-01-25", "2013-01-31"),
        ("fide", "2013-03-01", "2013-02-26", "2013-02-28"),
    ],
)
def test_closing_dates(book, list_date, usual, official):
    closes = [calendar.closing_date(edition(book, list_date), day(list_date), flag) for flag in (False, True)]
    assert closes == [day(usual), day(official)]


@pytest.mark.parametrize(
    ("book", "start", "kind", "last_day"),
    [
        ("fide-2009", "2009-06-30", None, None),
        ("fide-2009", "2009-07-01", None, "2009-06-01"),
        ("fide-2009", "2009-10-15", None, "2009-09-15"),
        ("fide-2009", "2010-03-31", None, "2010-02-28"),
        ("fide-2009", "2012-03-31", None, "2012-02-29"),
        ("fide", "2012-12-31", None, "2012-11-30"),
        ("fide", "2013-01-01", None, "2012-12-25"),
        ("fide", "2013-01-01", "norms", "2012-12-02"),
        ("fide", "2021-12-31", None, "2021-12-24"),
        ("fide", "2022-01-01", None, "2021-12-29"),
        ("fide", "2022-01-01", "norms", "2021-12-02"),
        ("fide", "2023-12-24", "elite", "2023-12-21"),
        ("fide", "2023-12-25", "elite", "2023-11-25"),
    ],
)
def test_notice(book, start, kind, last_day):
    found = calendar.last_day_to_register(edition(book, start), day(start), kind == "norms", kind == "elite")
    assert found == (last_day and day(last_day))


@pytest.mark.parametrize("pool", ["rapid", "blitz"])
def test_rapid_and_blitz_need_three_days_whoever_plays(pool):
    rules = edition("fide", "2024-05-10", pool)
    assert calendar.last_day_to_register(rules, day("2024-05-10"), norms=True, elite=True) == day("2024-05-07")


@pytest.mark.parametrize(
    ("book", "played", "due", "last_day"),
    [
        ("fide-2009", "2009-06-30", None, None),
        ("fide-2009", "2009-07-01", None, None),
        ("fide", "2009-06-30", "2009-07-30", "2009-10-30"),
        ("fide", "2009-07-01", "2009-07-31", "2009-09-30"),
        ("fide", "2012-06-30", "2012-07-30", "2012-09-30"),
        ("fide", "2012-07-01", "2012-07-31", "2012-08-31"),
        ("fide", "2012-12-31", "2013-01-30", "2013-02-28"),
        ("fide", "2013-01-01", "2013-01-08", None),
        ("fide", "2021-12-31", "2022-01-07", None),
        ("fide", "2022-01-01", None, "2022-03-31"),
    ],
)
def test_reports_are_due_and_then_too_late(book, played, due, last_day):
    rules = edition(book, played)
    assert calendar.report_due(rules, day(played)) == (due and day(due))
    assert calendar.last_day_to_report(shipped(book), "standard", rules, day(played)) == (last_day and day(last_day))


def test_a_late_registration_needs_a_waiver(office):
    def words(code, start, on):
        return "tournament", "register", code, "--name", code, "--start", start, "--end", "2009-10-20", "--on", on

    office.run(*words("NO-NOTICE", "2009-06-30", "2009-07-10"))
    office.run(*words("IN-TIME", "2009-10-15", "2009-09-15"))
    assert "registered by 2009-09-15" in office.refused(*words("LATE", "2009-10-15", "2009-09-16"))
    office.run(*words("LATE", "2009-10-15", "2009-09-16"), "--waive-notice", "--reason", "The post was slow")
    earlier = "tournament", "amend", "IN-TIME", "--start", "2009-10-14", "--on", "2009-09-15"
    assert "registered by 2009-09-14" in office.refused(*earlier)


def test_the_end_and_the_report_pick_the_list(office):
    office.open_with("2009-01-01", {1: 2000, 2: 2000})
    for number, (end, received, options, rated_on) in enumerate(
        [
            ("2009-03-17", "2009-03-31", [], "2009-04-01"),
            ("2009-03-18", "2009-03-18", ["--official"], "2009-07-01"),
            ("2009-08-25", "2009-08-31", [], "2009-09-01"),
            ("2009-08-25", "2009-09-01", [], "2009-11-01"),
            ("2009-08-26", "2009-08-26", [], "2009-11-01"),
            ("2009-08-31", "2009-08-31", ["--official"], "2009-09-01"),
        ]
    ):
        result = office.play(f"T{number}", shift(end, -3), [(1, 2, 1)], *options, end=end, received=received)
        assert f"rated on the list of {rated_on}" in result.stdout


def test_a_late_report_draws_a_warning_and_later_a_refusal(fide):
    fide.open_with("2021-12-01", {1: 2000, 2: 2000})
    games = [(1, 2, 1)]
    assert "late" not in fide.play("PROMPT", "2021-12-31", games, received="2022-01-07").stderr
    assert "due by 2022-01-07" in fide.play("SLOW", "2021-12-31", games, received="2022-12-01").stderr
    fide.register("THIRD", "2022-01-01")
    submit = "results", "submit", "THIRD", fide.games(games), "--on"
    assert "too late" in fide.refused(*submit, "2022-04-01")
    assert "list of 2022-04-01" in fide.run(*submit, "2022-03-31").stdout


@pytest.mark.parametrize(("limit", "days"), [(0, 30), (30, 30), (90, 90)])
def test_an_event_is_long_from_the_day_after_its_editions_limit(limit, days):
    book, first_day = shipped("fide"), date(2026, 1, 1)
    editions = tuple(edition.model_copy(update={"long_event_days": limit}) for edition in book.standard)
    book = book.model_copy(update={"standard": editions})
    assert not is_long(book, "standard", first_day, first_day + timedelta(days - 1))
    assert is_long(book, "standard", first_day, first_day + timedelta(days))
