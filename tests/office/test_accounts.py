"""Accounts on the desk, and what each role may enter. All people are invented."""

from datetime import date

import pytest
from sqlalchemy import func, insert, select

from ledger import api, disputes, lists, tournaments
from ledger import office as offices
from ledger.store import schema
from tests.support.desk import Desk

AUTUMN = api.Registration(name="Autumn Open", start=date(2027, 2, 6), end=date(2027, 2, 7))


@pytest.fixture
def desk(office):
    office.open_with("2026-11-01", {1: 2000, 2: 1900})
    desk = Desk(office)
    desk.do(desk.olive, tournaments.register, "OWN", AUTUMN, organiser="Olive Invented")
    return desk


def test_an_entry_names_the_account_and_no_organiser(desk):
    last = desk.office.read("audit", "log")["events"][-1]
    assert (last["by"], last["account"]) == (f"organiser {desk.olive}", f"desk:{desk.olive}")
    assert not [row for row in desk.rows(schema.events) if "Olive" in str(row)]
    assert desk.ask(offices.author_name, last["by"]) == "Olive Invented"
    assert desk.office.read("audit", "verify")["ok"]


def test_nobody_at_the_terminal_passes_for_someone_signed_in(desk, monkeypatch):
    assert "reserved" in desk.office.refused("tournament", "cancel", "OWN", "--by", f"Organiser {desk.olive}")
    monkeypatch.setenv("LOGNAME", f"desk:{desk.chair}")
    desk.office.run("tournament", "cancel", "OWN", "--by", "Chair")
    assert desk.rows(schema.events)[-1].account == f"desk_{desk.chair}"


@pytest.mark.parametrize("choice", [{"on": date(2026, 11, 2)}, {"by": "Chair"}, {"as_scheduler": True}])
def test_nobody_signed_in_chooses_a_date_or_an_author(desk, choice):
    with pytest.raises(api.Refusal) as refusal:
        desk.ledger.write(lambda action: tournaments.cancel(action, "OWN"), signed_in=desk.clerk, **choice)
    assert refusal.value.cause == "chosen-date-or-author"


def test_an_organiser_acts_for_their_own_events_only(desk):
    assert desk.refusal(desk.oscar, tournaments.cancel, "own") == "not-your-event"
    assert [desk.may(who, "send a report", "OWN") for who in (desk.olive, desk.oscar, desk.clerk)] == [1, 0, 1]
    desk.do(desk.clerk, offices.give_event, desk.oscar, "own")
    desk.do(desk.oscar, tournaments.amend, "OWN", {"place": "Cork"})
    desk.do(desk.clerk, offices.take_event, desk.olive, "OWN")
    assert desk.refusal(desk.olive, tournaments.cancel, "OWN") == "not-your-event"
    assert desk.office.read("audit", "verify")["ok"]


def test_an_organiser_does_nothing_of_an_officers(desk):
    assert desk.refusal(desk.olive, tournaments.reject, "OWN", "Odd") == "beyond-the-role"
    assert desk.refusal(desk.olive, tournaments.amend, "OWN", {"abroad": True}) == "beyond-the-role"
    assert desk.refusal(desk.olive, offices.trust_organiser, desk.olive) == "beyond-the-role"
    assert desk.refusal(desk.olive, offices.open_account, "Friend", "organiser") == "beyond-the-role"
    desk.office.now = desk.office.now.replace(year=2027, month=2, day=8)
    desk.office.run("results", "submit", "OWN", desk.office.games([(1, 2, 1)]), "--by", "Clerk")
    assert desk.refusal(desk.olive, tournaments.amend, "OWN", {"end": date(2027, 2, 6)}) == "beyond-the-role"


def test_only_a_chairman_manages_the_accounts_of_staff(desk):
    assert desk.refusal(desk.clerk, offices.reopen_account, desk.chair) == "not-a-chairman"
    assert desk.refusal(desk.clerk, offices.open_account, "Friend", "officer") == "not-a-chairman"
    assert desk.refusal(desk.chair, offices.open_account, "clerk", "officer") == "has-an-account"


def test_what_stays_on_the_command_line_is_refused_to_a_chairman(desk):
    desk.office.now = desk.office.now.replace(year=2027, month=1)
    desk.office.run("list", "publish", "--date", "2027-01-01", "--by", "Clerk")
    assert desk.refusal(desk.chair, lists.annul, "standard", date(2027, 1, 1), "Wrong") == "not-on-the-desk"


def test_a_dismissed_officers_account_stays_closed_for_a_namesake(desk):
    desk.do(desk.chair, offices.dismiss, "Clerk")
    desk.do(desk.chair, offices.appoint, "Clerk", "officer")
    assert desk.refusal(desk.clerk, tournaments.cancel, "OWN") == "account-disabled"
    desk.do(desk.chair, offices.reopen_account, desk.clerk)
    desk.do(desk.clerk, tournaments.cancel, "OWN")
    assert desk.office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(("rejecting", "deciding"), [("clerk", "chair"), ("chair", "clerk")])
def test_an_appeal_goes_to_the_chairman_unless_it_is_against_them(desk, rejecting, deciding):
    desk.do(desk.chair, offices.appoint, "Deputy", "officer")
    desk.do(getattr(desk, rejecting), tournaments.reject, "OWN", "Odd")
    desk.do(desk.olive, disputes.lodge_appeal, "OWN", "Not odd")
    assert desk.refusal(getattr(desk, rejecting), disputes.decide_appeal, "OWN", False, "Odd") == "own-decision"
    if deciding == "chair":
        decide = ["appeal", "decide", "OWN", "--dismiss", "--reason", "Odd", "--by", "Deputy"]
        assert "not-a-chairman" in desk.office.refusal(*decide)
    assert desk.may(getattr(desk, deciding), "decide an appeal", "OWN")
    desk.do(getattr(desk, deciding), disputes.decide_appeal, "OWN", True, "Not odd")
    assert desk.office.read("audit", "verify")["ok"]


def test_an_erased_organiser_leaves_no_name(desk):
    desk.do(desk.clerk, tournaments.reject, "OWN", "Invented, Olive gave no venue")
    desk.do(desk.olive, disputes.lodge_appeal, "OWN", "It is the library")
    desk.do(desk.clerk, offices.erase_account, desk.olive)
    assert {row.text for row in desk.rows(schema.personal_text) if "Olive" in row.text} == set()
    assert desk.refusal(desk.clerk, offices.reopen_account, desk.olive) == "account-erased"
    assert not desk.may(desk.olive, "use the desk")
    assert desk.office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(("dry_run", "kept"), [(True, 0), (False, 1)])
def test_a_decision_changes_the_desks_tables_unless_it_is_a_dry_run(desk, dry_run, kept):
    def decide(action):
        offices.desk_tables(action).execute(insert(schema.evidence_files).values(filename="a", data=b"b"))
        yield offices.Note("Kept.")

    desk.ledger.write(decide, signed_in=desk.olive, dry_run=dry_run)
    with desk.ledger.brief_reading() as view:
        assert offices.desk_tables(view).scalar(select(func.count()).select_from(schema.evidence_files)) == kept
