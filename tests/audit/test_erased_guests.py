"""An erased guest stays nameless when their tournament's file comes again. All players are invented."""

from datetime import date
from pathlib import Path

import pytest

from ledger import reports
from ledger.overview import Ledger

HEADER = "round,white,black,result,white_name,white_rating,white_birth_year"


def report(office, first="0-1", *more, name="Zzgone, Ulla"):
    rows = [
        [1, 900, 1, first, name, 1850, 1961],
        [2, 900, 2, "0-1", name, 1850, 1961],
        [1, 901, 2, "0-1", "Visitor, Stays", 1850, 1962],
    ]
    return office.table(HEADER, [*rows, *more])


@pytest.fixture
def erased(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.register("CUP", "2009-08-01")
    office.run("results", "submit", "CUP", report(office), "--guests", "--on", "2009-08-02")
    office.run("player", "add", "--id", 50, "--name", "Zzgone, Ulla")
    office.run("player", "erase", 50, "--reason", "Asked")
    return office


def correct(office, file):
    return office.run("results", "correct", "CUP", file, "--guests", "--reason", "Slip", "--on", "2009-08-03")


def guests(office):
    assert b"zzgone" not in Path(office.db).read_bytes().lower()
    assert office.read("audit", "verify")["ok"]
    return [guest["name"] for guest in office.read("tournament", "show", "CUP")["guests"]]


def test_corrections_do_not_bring_the_name_back_and_may_name_a_new_guest(erased):
    correct(erased, report(erased, "1-0"))
    assert guests(erased) == [None, "Visitor, Stays"]
    correct(erased, report(erased, "1-0", [2, 902, 1, "0-1", "Visitor, New", 1850, 1963]))
    assert guests(erased) == [None, "Visitor, Stays", "Visitor, New"]


@pytest.mark.parametrize("name", ["Zzgone, Ulla", "Another, Person"])
def test_the_same_games_again_are_no_correction_and_the_officer_hears_of_the_name(erased, name):
    head, result = erased.head(), correct(erased, report(erased, name=name))
    assert f"{name} has the games or the name of a guest whose name was erased" in result.stderr
    assert "Apart from the names that were left out" in result.stdout
    assert erased.head() == head


def test_the_advice_gives_the_games_to_someone_else(erased):
    file = report(erased, name="Another, Person")
    assert "`player add`" in correct(erased, file).stderr
    erased.run("player", "add", "--id", 51, "--name", "Another, Person", "--fide-id", 900)
    correct(erased, file)
    assert guests(erased) == ["Visitor, Stays"]
    assert 51 in erased.entrants("CUP")


def test_nor_does_a_report_that_was_withdrawn_and_is_submitted_again(erased):
    erased.run("results", "withdraw", "CUP", "--reason", "Slip", "--on", "2009-08-03")
    settled = erased.table("player,id", [["Zzgone, Ulla (900)", "guest"]])
    erased.run("results", "submit", "CUP", report(erased), "--guests", "--map", settled, "--on", "2009-08-04")
    assert guests(erased) == [None, "Visitor, Stays"]


def test_nor_does_a_correction_that_gives_the_guest_other_games(erased):
    rows = [[3, 900, 1, "1-0", "Zzgone, Ulla", 1850, 1961], [1, 901, 2, "0-1", "Visitor, Stays", 1850, 1962]]
    erased.run("results", "correct", "CUP", erased.table(HEADER, rows), "--reason", "Slip", "--accept-removals")
    assert guests(erased) == [None, "Visitor, Stays"]


def test_a_result_corrected_in_a_form_keeps_the_guest_erased(erased):
    with Ledger(erased.db, lambda: erased.now) as ledger:
        ledger.write(lambda action: reports.correct_result(action, "CUP", 1, 1, "x", "Slip"), on=date(2009, 8, 3))
    assert guests(erased) == [None, "Visitor, Stays"]
    correct(erased, report(erased))
    assert guests(erased) == [None, "Visitor, Stays"]
