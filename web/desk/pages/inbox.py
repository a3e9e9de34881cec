"""The officer's inbox, and a report that waits in it."""

from hashlib import sha256

from ledger import inbox, overview
from ledger.errors import BadFile, Refusal
from ledger.inbox import UploadedReport
from ledger.messages import Message
from web.desk.fields import Form, LongText
from web.desk.forms import refusals_beside
from web.desk.questions import Questions
from web.desk.routing import desk, page
from web.desk.visit import Answer, Done, Notice, Visit
from web.wording import day

JUDGE = "accept or send back a report"
INBOX = desk("inbox")
CONCERNS = {
    "screening": "Screening flag",
    "refused": "Cannot be recorded",
    "doubt": "Who is who",
    "new member": "New players",
    "correction": "Correction",
    "confirmation": "Answered doubt",
    "guests": "Guests",
    "file": "Doubt in the file",
    "event": "About the event",
    "unchecked": "Needs a new check",
}
CHECKED_MEANWHILE = "This report was checked again after you opened it, so it was not accepted. Look at it once more."


class SendBack(Form):
    reason = LongText("Reason", "The sender reads this. Say what to mend.")


def officers_home(visit: Visit) -> Answer:
    view = visit.view
    waiting = inbox.waiting_reports(view, visit.me.id)
    return visit.show(
        "officer/inbox.html",
        title="Inbox",
        status=overview.status(view),
        doubtful=[report for report in waiting if not report.is_clean],
        clean=[report for report in waiting if report.is_clean],
        concerns=CONCERNS,
        registrations=overview.new_registrations(view),
        new_for_days=overview.NEW_FOR_DAYS,
    )


@page("/inbox", JUDGE)
def the_inbox(visit: Visit) -> Answer:
    """Its form accepts the clean reports that were in view, and none that has come since."""
    if not visit.sent:
        return officers_home(visit)
    together = inbox.accept_clean(visit.ledger, visit.me.id, visit.typed.get("reports", "").split())
    return visit.done(INBOX, *together.notes, warnings=together.warnings)


@page("/inbox/{id}", JUDGE, reads_uploads=True)
def waiting_report(visit: Visit, id: str) -> Answer:
    report = inbox.upload(visit.view, visit.me.id, id)
    if report.stage != "waiting":
        return visit.show("officer/settled.html", title=report.event_name, report=report)
    read = inbox.read_upload(visit.view, visit.me.id, id)
    questions = Questions(visit, report, read.names)
    if visit.filled(questions.form):
        with refusals_beside(questions.form):
            answers, search = questions.answers(), questions.search()
            inbox.answer(visit.ledger, visit.me.id, id, answers)
            if search:
                return visit.done(f"{desk('inbox', id, **search)}#player_{search['player']}")
            return visit.done(desk("inbox", id), "The report was checked again. It still waits.")
    return visit.show(
        "officer/report.html",
        title=report.event_name,
        report=report,
        read=read.reports,
        seen=_as_seen(report),
        **questions.as_shown(report, read.reports),
    )


@page("/inbox/{id}/accept", JUDGE, reads_uploads=True)
def accept(visit: Visit, id: str) -> Answer:
    """The button on a report's page. Whatever stops it is said on that page."""
    report, back = inbox.upload(visit.view, visit.me.id, id), desk("inbox", id)
    if not visit.sent:
        return Done(back, (Notice("stop", visit.fault.message),) if visit.fault else ())
    if report.stage == "waiting" and visit.typed.get("seen") != _as_seen(report):
        return Done(back, (Notice("stop", CHECKED_MEANWHILE),))
    try:
        done = inbox.accept(visit.ledger, visit.me.id, id)
    except (Refusal, BadFile) as error:
        return Done(back, (Notice("stop", Message("It was not accepted. ", error)),))
    return visit.done(INBOX, *done.notes, warnings=done.warnings)


@page("/inbox/{id}/back", JUDGE)
def send_back(visit: Visit, id: str) -> Answer:
    report, form = inbox.upload(visit.view, visit.me.id, id), visit.form(SendBack)
    if visit.filled(form):
        with refusals_beside(form):
            return visit.done(INBOX, *inbox.send_back(visit.ledger, visit.me.id, id, form.reason.data).notes)
    if report.stage != "waiting":
        return visit.show("officer/settled.html", title=report.event_name, report=report)
    return visit.show(
        "form.html",
        form=form,
        title=f"Send the report back to {report.sender}",
        intro=f"It is for {report.event_name}, and arrived on {day(report.day)}.",
        warning="This cannot be undone. Its files are removed. If it is sent again, it has a new day of arrival.",
        button="Send it back",
        back=desk("inbox", id),
    )


def _as_seen(report: UploadedReport) -> str:
    return sha256(repr((report.answers, report.findings.concerns, report.findings.members_by_id)).encode()).hexdigest()
