"""Entries that the desk would not make. Both the checker and `audit verify` find each one."""

from datetime import date

import pytest

from checker.verdict import check
from ledger import api, disputes, lists, office, reports, tournaments
from ledger.events.arrivals import ReportAccepted, ReportReceived
from ledger.events.tournaments import TournamentCancelled
from ledger.office import writing
from tests.checker.federation import written
from tests.inbox.conftest import Inbox


def submit(action, desk):
    return reports.submit(action, "OPEN", api.submission(desk.office.games([(1, 2, 1)])))


FORGERIES = {
    "did not have OPEN": ("oscar", lambda action, desk: tournaments.cancel(action, "OPEN")),
    "did not have CUP": ("oscar", lambda action, desk: tournaments.add_section(action, "CUP", "Major")),
    "an organiser, did not have": ("oscar", lambda action, desk: [ReportReceived(code="CUP", upload="a", files=())]),
    "beyond the role": ("olive", lambda action, desk: tournaments.reject(action, "OPEN", "Mine")),
    "beyond the role of its author": ("olive", submit),
    "official or abroad": ("olive", lambda action, desk: tournaments.amend(action, "OPEN", {"official": True})),
    "accounts of staff": ("clerk", lambda action, desk: office.reopen_account(action, desk.chair)),
    "from the desk": ("chair", lambda action, desk: lists.withdraw(action, "standard", date(2026, 11, 1), "Wrong")),
    "was waiting": ("clerk", lambda action, desk: [ReportAccepted(code="OPEN", upload="none")]),
    "back-dated": ("clerk", lambda action, desk: [office.Dated(TournamentCancelled(code="CUP"), date(2026, 12, 1))]),
}


@pytest.mark.parametrize("fault", FORGERIES)
def test_an_entry_that_the_table_forbids_is_found(request, monkeypatch, fault):
    desk, (who, decide) = Inbox(request.getfixturevalue("office")), FORGERIES[fault]
    monkeypatch.setattr(writing, "require_account_may", lambda *asked: None)
    desk.do(getattr(desk, who), decide, desk)
    is_found(desk, fault)


def test_an_entry_for_an_event_that_was_taken_away_is_found(request, monkeypatch):
    desk = Inbox(request.getfixturevalue("office"))
    desk.do(desk.clerk, tournaments.reject, "OPEN", "No venue")
    desk.do(desk.clerk, office.take_event, desk.olive, "OPEN")
    monkeypatch.setattr(writing, "require_account_may", lambda *asked: None)
    desk.do(desk.olive, disputes.lodge_appeal, "OPEN", "There is one")
    is_found(desk, "did not have OPEN")


def test_a_trusted_organisers_results_without_a_report_of_their_own_are_found(request, monkeypatch):
    desk = Inbox(request.getfixturevalue("office"))
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    assert desk.refusal(desk.olive, submit, desk) == "beyond-the-role"
    monkeypatch.setattr(writing, "require_account_may", lambda *asked: None)
    desk.do(desk.olive, submit, desk)
    is_found(desk, "only a report that they sent")


def is_found(desk, fault):
    [problem] = check(written(desk.office, "export")).problems
    assert (problem.event, fault in problem.message) == (desk.office.head(), True)
    assert fault in desk.office.invoke("audit", "verify", "--format", "json").stdout
