"""Work that must not grow faster than its input, or be done twice. It is counted, and not timed."""

import shutil
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from checker.conduct import disputes
from ledger.explanations import counted
from ledger.formats.reports import games_sheet
from ledger.formats.reports.reader import read_report
from ledger.players import member_matching
from ledger.projections.history.corrected import History
from ledger.rating import fast
from ledger.screening import on_file
from ledger.store import cache
from tests.support.calls import counting, values_asked
from tests.support.office import Office
from web.public.app import create_app
from web.public.pages import corrections
from web.public.pages import lists as list_pages
from web.public.reader import LEAST_LIST_ROWS, Reader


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


def test_the_corrected_lists_outlast_other_writes_but_not_a_rebuild(office, site):
    def lists_worked_out():
        with counting(fast, "close") as lists:
            assert rating_in(site, "V4") == 1993
        return len(lists)

    correct(office, 0)
    assert lists_worked_out() == 2
    office.run("player", "amend", 2, "--private")
    assert lists_worked_out() == 0
    office.run("db", "rebuild")
    assert lists_worked_out() == 2


def test_whom_a_correction_moved_is_traced_once_and_named_afresh(office, site):
    def pending():
        listed = site.get("/api/lists/2009-09-01/corrections").json()["players"]
        return {player["id"]: (player["name"], player["after"]) for player in listed}

    correct(office, 0)
    with counting(corrections, "list_diff") as traced:
        assert pending() == {1: ("Invented 1", 1993), 2: ("Invented 2", 2008)}
        office.run("player", "amend", 1, "--name", "Renamed, Ada", "--reason", "Married")
        office.run("player", "erase", 2, "--reason", "Asked")
        assert pending() == {1: ("Renamed, Ada", 1993), 2: (None, 2008)}
    assert len(traced) == 1
    assert site.get("/api/players/1").json()["pending"]["name"] == "Renamed, Ada"
    office.run("tournament", "decline", "V2", "--reason", "Never played", "--on", "2010-01-02")
    assert pending() == {1: ("Renamed, Ada", 2000), 2: (None, 2000)}


def test_the_corrected_lists_of_another_history_are_not_used(office, site):
    backup = shutil.copy(office.db, office.folder / "backup.db")
    correct(office, 0)
    assert rating_in(site, "V4") == 1993
    shutil.copy(backup, office.db)
    correct(office, 0.5)  # The two corrections have the same number in the log.
    assert rating_in(site, "V4") == 2000


def test_few_lists_are_kept_and_they_displace_no_corrected_list(office, site, monkeypatch):
    monkeypatch.setattr("web.public.reader.LIST_ROWS", LEAST_LIST_ROWS)
    correct(office, 0)
    assert rating_in(site, "V4") == 1993
    with counting(list_pages, "outgoing_list") as read, counting(fast, "close") as worked_out:
        for file in "2009-09-01/download.csv", "2009-11-01/download.csv", "2009-09-01/download.xml":
            assert site.get(f"/lists/{file}").status_code == 200
        assert rating_in(site, "V3") == 1993
    assert (len(read), len(worked_out)) == (3, 0)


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
    with counting(on_file.Reports, "_read") as reports:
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


def test_a_report_reads_no_more_of_the_cache_after_many_events_of_other_days(office):
    def values_read(code, game):
        office.register(code, "2010-01-20")
        with counting(cache, "decoded") as reads:
            office.run("results", "submit", code, office.games([game]), "--on", "2010-01-20")
        return sum(len(call.args[1]) for call in reads)

    few = values_read("A", (1, 2, 0))
    for day in range(1, 21):
        office.register(f"OTHER{day}", f"2010-02-{day:02}")
    assert values_read("B", (3, 4, 0)) < few + 10


def test_the_audit_seeks_an_officers_report_only_among_those_whose_appeal_was_dismissed(office):
    office.run("officer", "appoint", "Chair", "--role", "chairman")
    office.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Chair")
    games = office.games([(1, 2, 0)])
    office.run("results", "correct", "V2", games, "--reason", "Mended", "--on", "2010-01-02", "--by", "Clerk")
    with counting(disputes, "_same") as compared:
        office.run("audit", "verify")
    assert not compared


def test_a_membership_sheet_follows_the_merges_once_for_all_its_rows(office):
    sheet = office.table("id,club", [[id, "Hill Pawns"] for id in range(1, 5)])
    with counting(member_matching, "survivors") as followed:
        office.run("player", "import", sheet)
    assert len(followed) == 1
