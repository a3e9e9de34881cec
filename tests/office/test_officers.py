import pytest

from ledger import api
from ledger.events.office import OfficerDismissed


@pytest.fixture
def staffed(office):
    office.run("officer", "appoint", "Chair", "--role", "chairman")
    office.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Chair")
    office.register("T", "2009-10-20", "--by", "Clerk")
    return office


def test_the_first_appointee_is_a_chairman(office):
    assert "first-must-be-chairman" in office.refusal("officer", "appoint", "Clerk", "--role", "officer")


def test_only_officers_write_once_one_is_appointed(staffed):
    assert "not-an-officer" in staffed.refusal("player", "add", "--name", "Invented", "--by", "Stranger")
    staffed.run("player", "add", "--name", "Invented", "--by", "clerk")


def test_authority_is_judged_now_whatever_the_date(staffed):
    staffed.run("officer", "dismiss", "Clerk", "--by", "Chair")
    assert "not-an-officer" in staffed.refusal("tournament", "cancel", "T", "--by", "Clerk", "--on", "2009-10-01")
    staffed.run("tournament", "cancel", "T", "--by", "Chair", "--on", "2009-10-01")
    assert [officer["name"] for officer in staffed.read("officer", "list")["officers"]] == ["Chair"]


def test_only_a_chairman_appoints_dismisses_and_waives(staffed):
    late = ["tournament", "register", "L", "--name", "Late", "--start", "2026-12-02", "--end", "2026-12-02"]
    late += ["--waive-notice", "--reason", "A good cause"]
    for words in (["officer", "appoint", "Other", "--role", "officer"], ["officer", "dismiss", "Chair"], late):
        assert "not-a-chairman" in staffed.refusal(*words, "--by", "Clerk")
    staffed.run(*late, "--by", "Chair")


def test_the_last_chairman_stays_one(staffed):
    assert "last-chairman" in staffed.refusal("officer", "dismiss", "Chair", "--by", "Chair")
    assert "last-chairman" in staffed.refusal("officer", "appoint", "Chair", "--role", "officer", "--by", "Chair")
    staffed.run("officer", "appoint", "Clerk", "--role", "chairman", "--by", "Chair")
    staffed.run("officer", "dismiss", "Chair", "--by", "Chair")


def test_nobody_decides_an_appeal_against_their_own_decision_while_another_could(staffed):
    staffed.run("tournament", "reject", "T", "--reason", "Odd", "--by", "Chair")
    staffed.run("appeal", "lodge", "T", "--reason", "Not odd", "--by", "Chair")
    decide = ["appeal", "decide", "T", "--dismiss", "--reason", "Still odd", "--by", "CHAIR"]
    assert "Ask Clerk" in staffed.refused(*decide)
    staffed.run("officer", "dismiss", "Clerk", "--by", "Chair")
    staffed.run(*decide)


def test_nobody_takes_the_schedulers_name(office):
    assert "reserved" in office.refused("officer", "appoint", "Scheduler", "--role", "chairman")
    assert "reserved" in office.refused("player", "add", "--name", "Invented", "--by", "scheduler")


def test_no_decision_can_leave_out_the_question_of_authority(staffed):
    def dismiss_unasked(action):
        yield OfficerDismissed(name="Clerk")

    with api.Ledger(staffed.db) as ledger, pytest.raises(api.Refusal) as refusal:
        ledger.write(dismiss_unasked, by="Clerk")
    assert (refusal.value.cause, refusal.value.facts) == ("not-a-chairman", {"act": "dismiss an officer"})
