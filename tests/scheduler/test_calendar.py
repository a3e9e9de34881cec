"""When the scheduler publishes, by an injected clock."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from ledger.overview.consequences import Ledger
from scheduler.rounds import Rounds
from scheduler.timer import Daily
from tests.scheduler.steps import at, dates, once, opened, published

# Zone, --at, the list, and the moment in UTC at which it is due, from the zone's known offset.
MOMENTS = [
    ("UTC", "00:00", "2012-03-01", "2012-03-01T00:00"),  # after a leap day
    ("Pacific/Kiritimati", "00:00", "2012-03-01", "2012-02-29T10:00"),  # +14
    ("Pacific/Kiritimati", "00:00", "2011-03-01", "2011-02-28T10:00"),
    ("Pacific/Pago_Pago", "00:00", "2012-01-01", "2012-01-01T11:00"),  # -11
    ("Asia/Kathmandu", "06:30", "2012-07-01", "2012-07-01T00:45"),  # +5:45
    ("America/Asuncion", "00:00", "2017-10-01", "2017-10-01T04:00"),  # 23:59:59 at -4 is followed by 01:00 at -3
    ("America/Havana", "00:00", "2015-11-01", "2015-11-01T04:00"),  # midnight comes twice, first at -4
    ("America/New_York", "01:30", "2015-11-01", "2015-11-01T05:30"),  # so does this
]


def test_three_years_give_eighteen_lists_each_on_its_day(tmp_path):
    office = opened(tmp_path, "2010-11-01")
    with Ledger(office.db, lambda: office.now) as ledger:
        rounds = Rounds(ledger, ZoneInfo("UTC"))
        for days in range(365 + 366 + 365):
            office.now = datetime(2011, 1, 1, tzinfo=UTC) + timedelta(days)
            if 1 in (office.now.day, (office.now + timedelta(1)).day):  # each month's first and last day
                assert rounds.run()
    expected = [f"{year}-{month:02}-01" for year in (2011, 2012, 2013) for month in (1, 3, 5, 7, 9, 11)]
    assert [(row["date"], row["published"], row["by"]) for row in published(office)] == [
        (day, day, "scheduler") for day in expected
    ]


def test_four_dates_become_six_in_2009(tmp_path):
    office = opened(tmp_path, "2008-07-01")
    once(office, "2010-01-31T00:00")
    assert dates(office) == [
        *("2008-10-01", "2009-01-01", "2009-04-01"),
        *("2009-07-01", "2009-09-01", "2009-11-01", "2010-01-01"),
    ]


@pytest.mark.parametrize(("year", "rated"), [(2011, []), (2012, ["FEB"])])
def test_the_march_list_closes_a_day_later_in_a_leap_year(tmp_path, year, rated):
    office = at(opened(tmp_path, f"{year}-01-01"), f"{year}-02-25T12:00")
    office.play("FEB", f"{year}-02-23", [(1, 2, 1)])
    once(office, f"{year}-03-01T00:00")
    assert office.read("list", "show", "--date", f"{year}-03-01")["tournaments"] == rated


@pytest.mark.parametrize(("zone", "hour", "day", "moment"), MOMENTS)
def test_a_list_is_due_to_the_second_and_only_once(tmp_path, zone, hour, day, moment):
    eve = date.fromisoformat(day) - timedelta(1)
    office = opened(tmp_path, eve.replace(day=1), "--timezone", zone, "--rulebook", "fide")
    due = datetime.fromisoformat(moment)
    assert f"Next due: the standard list of {day}" in once(office, f"{due - timedelta(seconds=1)}", "--at", hour)
    assert dates(office) == []
    once(office, moment, "--at", hour)
    assert [(row["date"], row["published"]) for row in published(office)] == [(day, day)]
    assert "Published" not in once(office, f"{due + timedelta(hours=1)}", "--at", hour)


@pytest.mark.parametrize(("zone", "hour", "day", "moment"), MOMENTS)
def test_the_daily_alarm_rings_at_that_moment(zone, hour, day, moment):
    alarm = Daily(time.fromisoformat(hour), ZoneInfo(zone))
    due = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    assert alarm.get_next_fire_time(None, due - timedelta(hours=3)) == due
    assert timedelta(hours=23) <= alarm.get_next_fire_time(due, due) - due <= timedelta(hours=25)


def test_the_log_gives_the_hour_that_stands_for_a_skipped_midnight(tmp_path):
    office = opened(tmp_path, "2017-09-01", "--timezone", "America/Asuncion", "--rulebook", "fide")
    assert "at 2017-10-01T01:00-03:00 (America/Asuncion)" in once(office, "2017-09-20T00:00")


def test_an_overdue_list_does_not_wait_for_the_hour(tmp_path):
    office = opened(tmp_path, "2010-01-01")
    once(office, "2010-05-01T05:59", "--at", "6")
    assert dates(office) == ["2010-03-01"]


def test_lists_published_late_have_the_digests_of_lists_published_on_time(tmp_path):
    story = [
        ("2025-01-20", lambda o: o.play("A", "2025-01-20", [(1, 2, 1), (3, 1, 1)])),
        ("2025-01-21", lambda o: o.play("R", "2025-01-21", [(1, 3, 0.5)], "--pool", "rapid")),
        # In time for February's closing date, but reported on the list's own day.
        ("2025-02-01", lambda o: o.play("B", "2025-01-10", [(2, 3, 0)], received="2025-02-01")),
        ("2025-03-10", lambda o: o.run("results", "correct", "A", o.games([(1, 2, 0)]), "--reason", "Reversed")),
        ("2025-04-10", lambda o: o.run("tournament", "decline", "B", "--reason", "Never played")),
    ]
    digests = []
    for on_time in (True, False):
        office = opened(tmp_path / str(on_time), "2025-01-01", "--rulebook", "fide", pools=("standard", "rapid"))
        for day, act in story:
            if on_time:
                once(office, f"{day}T00:00")
            act(at(office, f"{day}T12:00"))
        once(office, "2025-05-20T00:00")
        digests.append([row["digest"] for pool in ("standard", "rapid") for row in published(office, pool)])
        assert office.replays()
    assert len(digests[0]) == 8
    assert digests[0] == digests[1]
    # The late lists did not simply take everything: each shows player 2 as things stood on its day. K is 20.
    # A loss to an equal costs 10, a loss to 200 points less 15.2; then the first is a win; then the second is gone.
    assert [office.ratings(f"2025-{month:02}-01")[2] for month in (2, 3, 4, 5)] == [1990, 1975, 1995, 2010]
