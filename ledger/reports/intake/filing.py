"""Submitting a report that nobody has looked at, with the one map for all reports."""

from dataclasses import replace
from datetime import date

from ledger.events.results import GUEST, ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.office import Action, Decision, Note
from ledger.players import Unmatched, Unsettled, as_labelled, map_labels
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.records import OWN_IDS
from ledger.projections.state.state import State
from ledger.reports import submitting
from ledger.reports.arrival import Submission
from ledger.reports.cards.filing import goes_by_cards
from ledger.reports.intake.comparing import covers, outlines
from ledger.reports.matching import Matching, label_in, match
from ledger.reports.report_details import as_received
from ledger.rules.calendar import is_long
from ledger.tournaments import find_section


def file_report(action: Action, code: str, submission: Submission, section: str | None = None) -> Decision:
    """Raises `Unmatched`."""
    tournament = filed_under(action.state, code, section)
    registration = tournament.now.registration
    if _is_mended(action, tournament, submission.file):
        yield Note("It has errors, and a mended report is on file.")
        return
    matching = _matching(action, registration, submission)
    if registration.abroad:
        matching = replace(matching, unknown="guest")
    through = end_of_part(action, code, submission, section)
    submission = replace(submission, matching=matching, may_be_outdated=True)
    yield from submitting.submit(action, code, submission, through, section=section)


def end_of_part(action: Action, code: str, submission: Submission, section: str | None) -> date | None:
    """The day through which a report is taken, if nobody says. None for a whole report, and for a match card."""
    stage, file = filed_under(action.state, code, section).now, submission.file
    is_card = file.is_card and goes_by_cards(stage, file, action.on)
    return None if is_card else _through(action, stage.registration, file)


def filed_under(state: State, code: str, section: str | None) -> Tournament:
    """A section that is not added yet will be like its congress."""
    return (find_section(state, code, section) if section else None) or state.tournament(code)


def unsettled_in(action: Action, registration: Registration, submission: Submission) -> list[Unsettled]:
    """Of a report that cannot be filed yet, so that the map can be filled in meanwhile."""
    return _unsettled(action, registration, submission.file, _matching(action, registration, submission))


def _unsettled(action: Action, registration: Registration, file: ReportFile, matching: Matching) -> list[Unsettled]:
    try:
        match(action, registration, file, range(len(file.entrants)), matching)
    except Unmatched as unmatched:
        return unmatched.players
    return []


def _matching(action: Action, registration: Registration, submission: Submission) -> Matching:
    """The map stays in the folder from month to month, so a row for any report holds only where it is needed."""
    labels = map_labels(submission.file.entrants)
    given = as_labelled(submission.matching.map, [*labels, *(label_in(label, submission.filename) for label in labels)])
    own = {label: given[key] for label in labels if (key := label_in(label, submission.filename)) in given}
    matching = replace(submission.matching, map=own, is_shared=True)
    if given.keys().isdisjoint(labels):
        return matching
    unsettled = _unsettled(action, registration, submission.file, replace(matching, unknown=None))
    needed = [player.label for player in unsettled if given.get(player.label) != "new" or not _may_be_added(player)]
    return replace(matching, map={label: given[label] for label in needed if label in given} | own)


def _may_be_added(player: Unsettled) -> bool:
    """Whether an earlier intake may have registered this player from the same row of the map."""
    return any(other.name == "same" and other.member.id in OWN_IDS for other in player.verdict.candidates)


def _through(action: Action, registration: Registration, file: ReportFile) -> date | None:
    """While a long event is under way, a report is its part up to the last game played."""
    on, end = action.on, registration.end
    if end <= on or not is_long(action.state.book, registration.pool, registration.start, end):
        return None
    return max((game.day for game in file.games if game.day and game.day <= on), default=on)


def _is_mended(action: Action, tournament: Tournament, file: ReportFile) -> bool:
    """The file has errors, and the whole report on file differs from it only there."""
    parts = tournament.now.parts
    if not file.errors or len(parts) != 1 or parts[0].is_one_of_several:
        return False
    return covers(*outlines([_as_registered(action, parts[0]), file]))


def _as_registered(action: Action, part: Part) -> ReportFile:
    """With each member's id and name, since another file may give either."""
    report = action.state.event(part.seq, ResultsReported).report
    file, names = as_received(action, report, action.state.details_of(part.seq)), action.names(report.roster)
    seats = zip(file.entrants, report.roster, strict=True)
    entrants = (one if id == GUEST else one._replace(id=id, name=one.name or names.get(id)) for one, id in seats)
    return replace(file, entrants=tuple(entrants))
