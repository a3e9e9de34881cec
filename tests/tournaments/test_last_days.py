from datetime import date

from ledger.overview import Ledger


def test_an_event_is_found_by_its_last_day_as_amended(office):
    office.register("A", "2026-03-06", end="2026-03-07")
    office.register("B", "2026-03-06")
    office.run("tournament", "amend", "A", "--end", "2026-03-06")
    office.run("tournament", "amend", "B", "--end", "2026-03-08")
    with Ledger(office.db, lambda: office.now) as ledger, ledger.brief_reading() as view:
        days = [date(2026, 3, day) for day in (6, 7, 8)]
        assert [[t.code for t in view.state.tournaments_ending_on(day)] for day in days] == [["A"], [], ["B"]]
        assert [[t.code for t in view.state.tournaments_ending_from(day)] for day in days] == [["A", "B"], ["B"], ["B"]]
