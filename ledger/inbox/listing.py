"""Uploads as an account may see them: its drafts, what it sent and what became of that, and what waits."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ledger.errors import NotFound
from ledger.formats.files import Upload
from ledger.inbox import kept
from ledger.inbox.kept import Kept
from ledger.inbox.limits import DRAFT_DAYS
from ledger.inbox.values import Concern, Findings, Stage, UploadedReport
from ledger.office import account_name, author_name, may, require_account_may
from ledger.projections.state.petitions import Arrival
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for

JUDGE = "accept or send back a report"
GONE = f"There is no such report. A draft goes when it is replaced or discarded, and after {DRAFT_DAYS} days."
FILES_GONE = Concern("refused", "Its files are not in this database, so it can only be sent back.")
RIVAL = Concern("event", "Another report for the same games is waiting.")


def upload(view: View, account: str, id: str) -> UploadedReport:
    """One upload at any stage. A draft is for its sender alone, and a sent report for staff too."""
    is_id = re.fullmatch("[0-9a-f]{32}", id)
    arrival, own = (view.state.arrivals.get(id), kept.with_id(view, id)) if is_id else (None, None)
    found = _arrived(view, arrival, own) if arrival else own and _draft(view, own)
    is_staff = may(view.state, account, JUDGE)
    is_own = found and found.account == account and may(view.state, account, "see an event", found.code)
    if not found or not (is_own or (arrival and is_staff)):
        raise NotFound(GONE, cause="unknown-upload")
    return _with_rivals(view, [found])[0] if is_staff else _for_an_organiser(found)


def uploaded_file(view: View, account: str, id: str, position: int) -> Upload:
    """One of an upload's files, counted from 0, until it is settled. Serve it only as a download."""
    if position not in range(len(upload(view, account, id).filenames)):
        raise NotFound("The desk does not have that file.", cause="unknown-upload")
    return kept.files_of(view, id)[position]


def drafts(view: View, account: str) -> list[UploadedReport]:
    """The account's uploads that are not sent yet, oldest first."""
    own = (one for one in kept.of_account(view, account) if one.is_draft)
    return _shown(view, account, [_draft(view, one) for one in own])


def draft_from(view: View, account: str, id: str) -> UploadedReport | None:
    """The draft that has the typed games of a report that was sent back, until it is changed, sent or too old."""
    return next((one for one in drafts(view, account) if one.id == kept.id_after_return(id)), None)


def sent_reports(view: View, account: str, code: str | None = None) -> list[UploadedReport]:
    """What became of the reports that the account sent, newest first. With a code, staff get everyone's."""
    state, own = view.state, {one.id: one for one in kept.of_account(view, account)}
    wanted = code and state.tournament(code).code
    everyones = wanted and may(state, account, JUDGE)
    arrivals = [
        arrival
        for arrival in state.arrivals.all()
        if (everyones or arrival.account == account)
        and (not wanted or wanted in (arrival.about.code, state.tournament(arrival.about.code).congress))
    ]
    own |= {one.id: one for one in kept.sent(view)} if everyones else {}
    arrivals.sort(key=lambda arrival: -arrival.received.seq)
    return _shown(view, account, [_arrived(view, arrival, own.get(arrival.about.upload)) for arrival in arrivals])


def waiting_reports(view: View, account: str) -> list[UploadedReport]:
    """For staff: those that need judgement, then the clean ones, each in the order of arrival. It checks nothing."""
    require_account_may(view.state, account, JUDGE)
    own = {one.id: one for one in kept.sent(view)}
    waiting = [_arrived(view, arrival, own.get(arrival.about.upload)) for arrival in view.state.waiting_arrivals()]
    return sorted(_with_rivals(view, waiting), key=lambda report: report.is_clean)


def has_rival(view: View, id: str, subjects: Sequence[str]) -> bool:
    return any(other.id != id and set(subjects) & set(other.findings.subjects) for other in kept.sent(view))


def _shown(view: View, account: str, reports: Sequence[UploadedReport]) -> list[UploadedReport]:
    if may(view.state, account, JUDGE):
        return _with_rivals(view, reports)
    return [_for_an_organiser(report) for report in reports if may(view.state, account, "see an event", report.code)]


def _with_rivals(view: View, reports: Sequence[UploadedReport]) -> list[UploadedReport]:
    """The first to arrive must not win unseen, since the later one may mend it."""
    reported = Counter(subject for one in kept.sent(view) for subject in one.findings.subjects)
    return [
        replace(report, findings=replace(report.findings, concerns=[*report.findings.concerns, RIVAL]))
        if report.stage == "waiting" and any(reported[subject] > 1 for subject in report.findings.subjects)
        else report
        for report in reports
    ]


def _for_an_organiser(report: UploadedReport) -> UploadedReport:
    doubts = [
        replace(doubt, candidates=[member for member in doubt.candidates if member.is_match or not member.private])
        for doubt in report.findings.doubts
    ]
    return replace(report, findings=replace(report.findings, doubts=doubts, concerns=[], flags=[], moves=[]))


def _draft(view: View, own: Kept) -> UploadedReport:
    return UploadedReport(
        id=own.id,
        code=own.code,
        event_name=view.state.tournament(own.code).now.registration.name,
        stage="draft",
        account=own.account,
        sender=account_name(view, own.account),
        day=own.started,
        is_correction=own.answers.correction is not None,
        filenames=own.filenames,
        answers=own.answers,
        findings=own.findings,
        list_date=own.findings.list_date,
    )


def _arrived(view: View, arrival: Arrival, own: Kept | None) -> UploadedReport:
    about, settled = arrival.about, arrival.settled
    report = UploadedReport(
        id=about.upload,
        code=about.code,
        event_name=view.state.tournament(about.code).now.registration.name,
        stage="waiting",
        account=arrival.account,
        sender=author_name(view, arrival.received.by),
        day=arrival.received.on,
        is_correction=about.correction,
        receipt=arrival.received.seq,
        sha256s=about.files,
    )
    if settled:
        stage, list_date = _outcome(view, arrival)
        by, reason = author_name(view, settled.by), view.texts.get(arrival.returned_because)
        return replace(report, stage=stage, settled=settled.on, settled_by=by, reason=reason, list_date=list_date)
    if own is None:
        return replace(report, findings=Findings(refusal=FILES_GONE.text, concerns=[FILES_GONE]))
    return replace(report, filenames=own.filenames, answers=own.answers, findings=own.findings)


def _outcome(view: View, arrival: Arrival) -> tuple[Stage, date | None]:
    """It is rated once a list has come out with the last of its results."""
    if arrival.returned_because:
        return "sent back", None
    state, lists = view.state, []
    for code, number in arrival.parts:
        tournament = state.tournament(code)
        part = next((part for part in tournament.now.parts if part.number == number), None)
        if part and (day := list_for(state, tournament, part)):
            published = state.lists(tournament.now.registration.pool)
            carriers = [
                one.date
                for one in published
                if one.date >= day and one.seq > part.seq and one.cutoff > arrival.received.on
            ]
            lists.append((not carriers, carriers[0] if carriers else None if tournament.rated_on(number) else day))
    if not lists:
        return "accepted", None
    is_awaited, day = max(lists, key=lambda one: (one[0], one[1] or date.max))
    return "accepted" if is_awaited else "rated", day
