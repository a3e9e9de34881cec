"""A report that no registration fits: members' games abroad, or else a request for a waiver."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from anyascii import anyascii

from ledger.common.text import clean, words
from ledger.events.petitions import WaiverRequested
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.office import Action, Decision, require_day
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.petitions import WaiverRequest
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.reports.arrival import Submission
from ledger.reports.conditions import rate_of_play
from ledger.reports.entrants import judge_report
from ledger.rules.editions import PlayingRules
from ledger.tournaments import limits_the_rate, rules_for, unsuitable_rate, unused_code

LONGEST_CODE = 24


def as_reported(state: State, submission: Submission) -> Registration | None:
    """None for a report without dates, for a match card, and for solving, whose coefficient no report gives."""
    file = submission.file
    if not file.start or file.solutions or (file.is_card and not file.name):
        return None
    require_day(file.start, "start")
    require_day(file.end, "end")
    registration = Registration(
        name=clean(_name(submission), "tournament's name"),
        start=file.start,
        end=file.end or file.start,
        system=file.system or "swiss",
        place=file.place,
        time_control=file.time_control,
        host=file.host,
    )
    rules_for(state, registration)
    return _in_its_pool(state, registration, file)


def is_abroad(view: View, registration: Registration, submission: Submission) -> bool:
    """Another federation than that of most of the register is the host, and a few members are in it by their ids.

    A sheet of games abroad says so itself.
    """
    file = submission.file
    if file.abroad or not file.host:
        return file.abroad
    federations = Counter(filter(None, (player.federation for player in view.state.players.all())))
    if not federations or file.host == federations.most_common(1)[0][0]:
        return False
    verdicts = judge_report(
        view, registration, file, dict(enumerate(file.entrants)), submission.matching.ids, {}
    ).verdicts
    members = [verdict for verdict in verdicts.values() if verdict.member and verdict.member.found_by]
    return 0 < 2 * len(members) < len(file.entrants)


def request_for(requests: Sequence[WaiverRequest], submission: Submission) -> WaiverRequest | None:
    """That of this file, or of an earlier version of it."""
    event = _name(submission), submission.file.start, len(submission.file.entrants)
    for request in requests:
        asked, about = request.about, request.about.registration
        if asked.file == submission.sha256 or (about.name, about.start, asked.players) == event:
            return request
    return None


def after_requests(
    registered: Sequence[Tournament], requests: Sequence[WaiverRequest], submission: Submission
) -> tuple[list[Tournament], Sequence[Tournament]]:
    """The registration that was granted for this report, if any, and those that were not granted for another."""
    own = request_for(requests, submission)
    if own is None:
        return [], registered
    proposed = {request.about.proposed_code for request in requests}
    granted = [t for t in registered if t.code == own.about.proposed_code]
    return granted, [t for t in registered if t.code not in proposed]


def registered_for(state: State, submission: Submission) -> str | None:
    """The code that a waiver or an earlier file of games abroad has given to this report's event."""
    registered = state.unsettled_tournaments()
    if granted := after_requests(registered, state.waiver_requests.all(), submission)[0]:
        return granted[0].code
    stated = (submission.file.name, submission.file.start)
    abroad = ((t.code, t.now.registration) for t in registered if t.now.registration.abroad)
    return next((code for code, about in abroad if (about.name, about.start) == stated), None)


def request_waiver(action: Action, submission: Submission, registration: Registration, code: str) -> Decision:
    yield WaiverRequested(
        proposed_code=code,
        registration=registration,
        players=len(submission.file.entrants),
        file=submission.sha256,
        filename=action.texts.seal(clean(submission.filename[-255:], "file's name", 255)),
    )


def free_code(state: State, registration: Registration) -> str:
    """Such as HARBOUR-OPEN-26, with a further number if that is taken."""
    name = [word for word in words(anyascii(registration.name)) if not re.fullmatch("[0-9]{4}", word)]
    code = f"{'-'.join(name[:2])[:LONGEST_CODE] or 'event'}-{registration.start:%y}".upper()
    return unused_code(state, code)


def _name(submission: Submission) -> str:
    return submission.file.name or PurePath(submission.filename).stem


def _in_its_pool(state: State, registration: Registration, file: ReportFile) -> Registration:
    """Standard, unless the rate of play is that of a faster pool."""
    rate = rate_of_play(registration, file)
    for pool in ("rapid", "blitz"):
        edition = state.book.in_force(pool, registration.start)
        if not rate or not isinstance(edition, PlayingRules) or not limits_the_rate(edition):
            continue
        if not any(unsuitable_rate(edition, registration, rate)):
            return registration.model_copy(update={"pool": pool})
    return registration
