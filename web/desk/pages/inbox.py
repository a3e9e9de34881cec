"""The officer's inbox, and a report that waits in it."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Any

from ledger import inbox, overview
from ledger.errors import Refusal
from ledger.inbox import Answers, Doubt, PossibleMember, UploadedReport
from web.desk.fields import Form, LongText, Number, Radios, Tick
from web.desk.forms import refusals_beside
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit, download
from web.wording import day, sentence

JUDGE = "accept or send back a report"
INBOX = desk("inbox")
NO_MEMBER = {
    "new": "A new member, to be added to the register",
    "guest": "A guest, who plays at the report's rating and is not rated here",
}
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
COUNTED = {"no": "No: rate them", "yes": "Yes: keep them on record, and move no rating"}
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


@page("/inbox/{id}", JUDGE)
def waiting_report(visit: Visit, id: str) -> Answer:
    report, accepting = inbox.upload(visit.view, visit.me.id, id), Form()
    if visit.sent and visit.typed.get("accept"):
        with refusals_beside(accepting):
            if report.stage == "waiting" and visit.typed.get("accept") != _as_seen(report):
                raise Refusal(CHECKED_MEANWHILE)
            done = inbox.accept(visit.ledger, visit.me.id, id)
            return visit.done(INBOX, *done.notes, warnings=done.warnings)
        report = inbox.upload(visit.view, visit.me.id, id)
    if report.stage != "waiting":
        return visit.show("officer/settled.html", title=report.event_name, report=report)
    form = _questions(report)(visit.typed if visit.typed.get("answer") else None)
    if visit.typed.get("answer") and visit.filled(form) and (answers := _answers(visit, report, form)):
        with refusals_beside(form):
            inbox.answer(visit.ledger, visit.me.id, id, answers)
            return visit.done(desk("inbox", id), "The report was checked again. It still waits.")
    return visit.show(
        "officer/report.html",
        title=report.event_name,
        report=report,
        read=inbox.as_read(visit.view, visit.me.id, id),
        form=form,
        doubts=[(doubt, form[_key(doubt)], form[f"{_key(doubt)}_id"]) for doubt in report.findings.doubts],
        accepting=accepting,
        seen=_as_seen(report),
    )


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


@page("/inbox/{id}/files/{position:int}", JUDGE)
def its_file(visit: Visit, id: str, position: int) -> Answer:
    file = inbox.uploaded_file(visit.view, visit.me.id, id, position)
    return download(file.name, file.data)


def _as_seen(report: UploadedReport) -> str:
    return sha256(repr((report.answers, report.findings.concerns)).encode()).hexdigest()


def _key(doubt: Doubt) -> str:
    return "player_" + sha256(doubt.label.encode()).hexdigest()[:12]


def _questions(report: UploadedReport) -> Any:
    """A form with what an officer may answer about this report, as it is answered now."""
    findings, history_only = report.findings, report.answers.history_only
    fields = {name: field for doubt in findings.doubts for name, field in _who_is(doubt)}
    if findings.question:
        fields["confirm"] = Tick("I have checked this, and the report is right as it stands")
    if history_only is not None or (findings.refusal and findings.can_send):
        answer = None if history_only is None else "yes" if history_only else "no"
        fields["counted"] = Radios("Has the imported list counted these games?", choices=COUNTED, default=answer)
    return type("Questions", (Form,), fields)


def _who_is(doubt: Doubt) -> Iterator[tuple[str, Any]]:
    choices = {str(member.id): _described(member) for member in doubt.candidates} | {"other": "Another member"}
    other = doubt.answer if isinstance(doubt.answer, int) and str(doubt.answer) not in choices else None
    answer = "other" if other else str(doubt.answer)
    stated = (
        doubt.birth_year and f"born {doubt.birth_year}",
        doubt.rating and f"rated {doubt.rating}",
        doubt.federation,
    )
    hint = ", ".join(str(fact) for fact in (f"Line {doubt.line} of the report", *stated) if fact)
    yield (
        _key(doubt),
        Radios(
            f"Who is {doubt.label}?",
            f"{hint}. {sentence(doubt.why).rstrip('.')}.",
            choices=choices | NO_MEMBER,
            default=answer,
        ),
    )
    yield f"{_key(doubt)}_id", Number("If it is another member, their id", optional=True, default=other)


def _described(member: PossibleMember) -> str:
    rating = f"rated {member.rating}" if member.rating else "unrated"
    facts = (member.club, member.birth_year and f"born {member.birth_year}", rating, member.federation)
    return f"{member.name or 'Name withheld'} ({member.id}): {', '.join(str(fact) for fact in facts if fact)}"


def _answers(visit: Visit, report: UploadedReport, form: Any) -> Answers | None:
    """None if an id is wrong, which the form then shows."""
    answers, players = report.answers, dict(report.answers.players)
    for doubt in report.findings.doubts:
        choice, other = form[_key(doubt)].data, form[f"{_key(doubt)}_id"]
        if choice == "other" and not (other.data and visit.view.state.players.get(other.data)):
            other.errors = ["Give the id of a player in the register."]
        elif choice != "other" and other.data and str(other.data) != choice and other.data != doubt.answer:
            other.errors = ['Choose "Another member", or leave this empty.']
        players[doubt.label] = other.data if choice == "other" else choice
    if "confirm" in form and form.confirm.data and report.findings.question:
        answers = replace(answers, confirmed=(*answers.confirmed, report.findings.question))
    if "counted" in form:
        answers = replace(answers, history_only=form.counted.data == "yes")
    return None if form.errors else replace(answers, players=players)
