"""Work that must not grow faster than its input, or be done twice. It is counted, and not timed."""

from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from ledger.explanations import counted
from ledger.formats.reports import games_sheet
from ledger.formats.reports.reader import read_report
from ledger.projections.history.corrected import History
from ledger.rating import fast
from ledger.screening import checks
from tests.support.calls import counting, values_asked
from tests.support.office import Office
from web.app import create_app
from web.reader import Reader


@pytest.fixture
def site(office):
    with closing(Reader(office.db, lambda: office.now)) as reader:
        yield TestClient(create_app(reader, "Invented Union"))


@pytest.fixture
def office(tmp_path):
    """Player 1 beats 2, then draws with 3 and with 4 in the next two periods. All begin at 2000."""
    office = Office(tmp_path).init()
    office.open_with("2009-07-01", dict.fromkeys(range(1, 5), 2000))
    for opponent, month, score in (2, "07", 1), (3, "09", 0.5), (4, "11", 0.5):
        office.play(f"V{opponent}", f"2009-{month}-10", [(1, opponent, score)])
    office.publish_through("2010-01-01")
    return office


def correct(office, score):
    office.run("results", "correct", "V2", office.games([(1, 2, score)]), "--reason", "Mended", "--on", "2010-01-02")


def rating_in(site, code):
    return next(p["rating"] for p in site.get(f"/api/tournaments/{code}").json()["players"] if p["id"] == 1)


def test_pages_share_the_lists_that_a_pending_correction_changes(office, site):
    correct(office, 0)
    with counting(fast, "close") as lists:
        assert rating_in(site, "V4") == 1993
        assert rating_in(site, "V3") == 1993
        assert site.get("/players/3/lists/2009-11-01?corrected=true").status_code == 200
    assert [str(call.args[0].list_date) for call in lists] == ["2009-09-01", "2009-11-01"]
    correct(office, 0.5)
    assert rating_in(site, "V4") == 2000


def test_a_review_does_not_work_out_the_corrected_lists_again_for_each_tournament(office):
    def lists_worked_out(opponent):
        office.play(f"NEW{opponent}", "2010-01-10", [(1, opponent, 1)])
        with counting(History, "work_out") as lists:
            office.run("list", "review")
        return len(lists)

    correct(office, 0)
    assert 0 < lists_worked_out(2) == lists_worked_out(3)


def test_reads_grow_in_step_with_a_players_events(tmp_path):
    def asked(events):
        office = Office(tmp_path / str(events)).init("--rulebook", "fide")
        office.open_with("2025-01-01", dict.fromkeys(range(1, 5 * events + 2), 2000))
        for event in range(events):
            office.play(f"E{event}", "2025-01-10", [(1, 5 * event + n, 0.5) for n in range(2, 7)])
        office.publish("2025-02-01")
        with values_asked() as sizes:
            assert office.read("player", "explain", 1)["games"] == 5 * events
            office.run("tournament", "show", "E0")
        return sum(sizes)

    assert asked(12) < 4 * asked(3)


def test_screening_reads_an_old_report_only_if_it_could_be_a_duplicate(tmp_path):
    office = Office(tmp_path).init()
    office.open_with("2009-07-01", dict.fromkeys(range(1, 4), 2000))
    ten_games = [(1, 2, game % 2) for game in range(10)]
    office.play("ONE", "2009-07-10", [(1, 3, game % 2) for game in range(10)])
    office.play("TEN", "2009-07-20", ten_games)
    office.play("NEW", "2011-07-10", ten_games)
    with counting(checks, "_reports") as reports:
        found = office.read("tournament", "screen", "NEW")
    assert [call.args[1].code for call in reports] == ["NEW", "TEN"]
    assert (found["compared"], [flag["tournaments"] for flag in found["flags"]]) == (2, [["TEN"]])


def test_the_calendar_rates_no_tournament_in_which_an_early_game_counts(office, site):
    with counting(counted, "worked_parts") as worked:
        assert ">Rated<" in site.get("/calendar").text
    assert not worked


def test_a_sheets_player_is_read_once_but_an_error_is_named_on_every_line():
    rows = [f"{round},1,2,{rating},1-0" for round, rating in enumerate([1800, 1800, 1800, "high", "high"], 1)]
    with counting(games_sheet, "_player") as players:
        report = read_report("\n".join(["round,white,black,white rating,result", *rows]).encode(), "games.csv")
    assert (len(players), [error.line for error in report.errors]) == (4, [5, 6])


def test_a_download_has_the_bytes_of_a_public_export(office, site):
    office.run("player", "amend", 2, "--private", "--reason", "Asked")
    office.run("player", "amend", 3, "--name", "=Quill, Ada", "--reason", "Misspelt")
    office.run("list", "export", file := office.folder / "list.csv", "--public")
    download = site.get("/lists/2010-01-01/download.csv").content
    assert download == file.read_bytes()
    assert b"'=Quill" in download
    assert b"Invented 2" not in download
