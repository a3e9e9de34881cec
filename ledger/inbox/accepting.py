"""Accepting a report that waits, or sending it back. Its files go either way, unless they were typed."""

from collections.abc import Collection
from dataclasses import dataclass

from ledger.common.text import counted, itemised
from ledger.errors import BadFile, Refusal
from ledger.events.arrivals import ReportAccepted, ReportReturned
from ledger.inbox import kept
from ledger.inbox.checking import Inspection, filing_of
from ledger.inbox.drafting import answer
from ledger.inbox.listing import JUDGE, has_rival, upload, waiting_reports
from ledger.inbox.values import Answers, Done, UploadedReport
from ledger.messages import Message
from ledger.office import Action, BaseLedger, Decision, Note, Receipt, drop_upload, may, require_account_may
from ledger.reports import is_routine


@dataclass(frozen=True)
class AcceptedTogether:
    accepted: list[Done]
    left: list[UploadedReport]  # these need another look, and still wait

    @property
    def notes(self) -> list[str]:
        recorded = sum(done.changed for done in self.accepted)
        if recorded or self.left:
            return [f"Accepted {counted(recorded, 'report')}."] if recorded else []
        return ["Those reports were settled already. Nothing changed."]

    @property
    def warnings(self) -> list[str]:
        """Without the routine ones, on which no rating depends."""
        left = [f"The report for {report.event_name} needs another look, and still waits." for report in self.left]
        return left + [
            Message(f"{done.report.event_name}: ", warning)
            for done in self.accepted
            for warning in done.warnings
            if not is_routine(warning)
        ]


def accept(ledger: BaseLedger, account: str, id: str) -> Done:
    """Record it as of its arrival. If a new check finds more than the last did, it is refused, and keeps waiting."""
    return _accept(ledger, account, id, only_if_clean=False)


def accept_clean(ledger: BaseLedger, account: str, ids: Collection[str] | None = None) -> AcceptedTogether:
    """Accept every clean report, or those among `ids`, in the order of arrival. Each is checked again."""
    with ledger.brief_reading() as view:
        chosen = [one for one in waiting_reports(view, account) if (one.is_clean if ids is None else one.id in ids)]
    together = AcceptedTogether([], [])
    for report in sorted(chosen, key=lambda report: report.receipt or 0):
        try:
            together.accepted.append(_accept(ledger, account, report.id, only_if_clean=True))
        except (Refusal, BadFile):
            with ledger.brief_reading() as view:
                together.left.append(upload(view, account, report.id))
    return together


def send_back(ledger: BaseLedger, account: str, id: str, reason: str) -> Done:
    """Return a waiting report to its sender, who reads the reason. One that is sent again has a new day of arrival."""

    def decide(action: Action) -> Decision:
        require_account_may(action.state, account, JUDGE)
        report = upload(action, account, id)
        if report.stage != "waiting":
            yield Note(what_became_of(report))
            return
        yield ReportReturned(code=report.code, upload=id, reason=action.reason(reason))
        # The sender has no copy of what was typed. An officer's answers may name private members, so they stay behind.
        if report.is_typed and report.account and may(action.state, report.account, "send a report", report.code):
            said = Answers(section=report.answers.section, correction=report.answers.correction)
            kept.add(action, kept.id_after_return(id), report.account, report.code, kept.files_of(action, id), said)
        drop_upload(action, id)
        yield Note(f"Sent the report for {report.code} back to {report.sender}.")

    return as_done(ledger, account, id, ledger.write(decide, signed_in=account))


def record(ledger: BaseLedger, account: str, id: str, only_if_clean: bool) -> Done:
    inspection = Inspection(filing_of(ledger, account, id))

    def decide(action: Action) -> Decision:
        report, own = upload(action, account, id), kept.with_id(action, id)
        if report.stage != "waiting" or own is None:
            yield Note(what_became_of(report))
            return
        yield from inspection.decide(action)
        found, seen = inspection.findings, [] if only_if_clean else own.findings.concerns
        unseen = [concern.text for concern in found.concerns if concern not in seen]
        if only_if_clean and has_rival(action, id, found.subjects):
            unseen.append("Another report for the same games is waiting.")
        if own.answers != inspection.filing.answers:
            unseen.append("Someone has just changed its answers.")
        if any(found.members_by_id.get(key, member) != member for key, member in own.findings.members_by_id.items()):
            unseen.append("An id in it now stands for another member.")
        if unseen:
            raise Refusal(itemised(f"The report for {report.code} needs another look:", unseen), cause="needs-a-look")
        yield ReportAccepted(code=report.code, upload=id)
        drop_upload(action, id)

    return as_done(ledger, account, id, ledger.write(decide, signed_in=account))


def as_done(ledger: BaseLedger, account: str, id: str, receipt: Receipt) -> Done:
    with ledger.brief_reading() as view:
        return Done(upload(view, account, id), bool(receipt.entries), receipt.notes, receipt.warnings)


def what_became_of(report: UploadedReport) -> str:
    if report.stage == "draft":
        return "It has not been sent yet. Nothing changed."
    if report.stage == "waiting":
        return f"It was already sent on {report.day}, and waits for an officer. Nothing changed."
    if report.stage == "sent back":
        return f"{report.settled_by} sent it back on {report.settled}. Nothing changed."
    return f"It was already accepted on {report.settled}, by {report.settled_by}. Nothing changed."


def _accept(ledger: BaseLedger, account: str, id: str, only_if_clean: bool) -> Done:
    with ledger.brief_reading() as view:
        require_account_may(view.state, account, JUDGE)
        report = upload(view, account, id)
    try:
        if report.stage == "waiting":
            return record(ledger, account, id, only_if_clean)
    except (Refusal, BadFile):
        # The inbox must show what stopped it. Or a colleague has settled it just now.
        if (report := answer(ledger, account, id)).stage == "waiting":
            raise
    return Done(report, False, (what_became_of(report),))
