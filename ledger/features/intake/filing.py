"""Submitting a report that nobody has looked at. Whatever may rate the wrong person, or rate twice, stops it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from ledger.common import names
from ledger.common.text import some
from ledger.decisions import results
from ledger.decisions.candidates import by_id
from ledger.decisions.desk import Caution, Decision, Desk
from ledger.decisions.matching import Matching, Unmatched, Unsettled, map_labels, match
from ledger.decisions.report_checks import same_report_elsewhere
from ledger.decisions.results import Submission
from ledger.errors import Refusal
from ledger.events.results import ResultsSubmitted
from ledger.events.tournaments import Registration
from ledger.features.membership.standing import out_of_membership
from ledger.formats.reports.player_map import Choice
from ledger.formats.values import ReportFile
from ledger.rules.calendar import LONG_EVENT


def is_long(registration: Registration) -> bool:
    return registration.end - registration.start > LONG_EVENT


def label_in(label: str, filename: str) -> str:
    """How the one map names a player in one report alone."""
    return f"{label} in {filename}"


def file_report(desk: Desk, code: str, submission: Submission) -> Decision:
    """The submission's map is the one for all reports. Raises `Unmatched`."""
    registration = desk.state.tournament(code).now.registration
    matching = replace(submission.matching, map=_choices(desk, registration, submission))
    if registration.abroad:
        matching = replace(matching, unknown="guest")
    submission = replace(submission, matching=matching)
    strangers = list(_strangers(desk, submission))
    try:
        for step in results.submit(desk, code, submission, _through(registration, submission.file, desk.on)):
            yield step
            if isinstance(step, ResultsSubmitted):
                yield from _looked_over(desk, step, strangers)
    except Unmatched as unmatched:
        raise Unmatched([*{player.label: player for player in (*unmatched.players, *strangers)}.values()]) from None


def unsettled_in(desk: Desk, registration: Registration, submission: Submission) -> list[Unsettled]:
    """Of a report that cannot be filed yet, so that the map can be filled in meanwhile."""
    matching = replace(submission.matching, map=_choices(desk, registration, submission))
    return _unsettled(desk, registration, submission.file, matching)


def _unsettled(desk: Desk, registration: Registration, file: ReportFile, matching: Matching) -> list[Unsettled]:
    try:
        match(desk, registration, file, range(len(file.entrants)), matching)
    except Unmatched as unmatched:
        return unmatched.players
    return []


def _looked_over(desk: Desk, event: ResultsSubmitted, strangers: Sequence[Unsettled]) -> Decision:
    if strangers:
        raise Unmatched(list(strangers))
    if twins := same_report_elsewhere(desk.state, event):
        raise Refusal(f"The same results are already the report of {some(twins)}, and would count twice.")
    start = desk.state.tournament(event.code).now.registration.start
    if deceased := [p for p in out_of_membership(desk, event.report.roster, event.began or start) if p.is_deceased]:
        yield Caution(f"Marked as deceased, and yet in the report: {some([player.who for player in deceased])}.")


def _choices(desk: Desk, registration: Registration, submission: Submission) -> Mapping[str, Choice]:
    """A row for any report holds only where it is needed, so a player who is `new` in two is registered once."""
    file, given = submission.file, submission.matching.map
    own = {label: given[key] for label in map_labels(file) if (key := label_in(label, submission.filename)) in given}
    if given.keys().isdisjoint(map_labels(file)):
        return own
    unsettled = _unsettled(desk, registration, file, Matching(None, submission.matching.ids, own))
    needed = [player.label for player in unsettled if player.is_unknown or given.get(player.label) != "new"]
    return {label: given[label] for label in needed if label in given} | own


def _strangers(desk: Desk, submission: Submission) -> Iterator[Unsettled]:
    """Those whose id is that of someone with quite another name."""
    file, labels = submission.file, map_labels(submission.file)
    unmapped = {seat: e for seat, e in enumerate(file.entrants) if labels[seat] not in submission.matching.map}
    found = by_id(desk, unmapped, submission.matching.ids).found
    known_as = desk.names(id for id, _ in found.values())
    for seat, (id, _) in found.items():
        entrant = file.entrants[seat]
        if entrant.name and id in known_as and names.plainly_different(entrant.name, known_as[id]):
            yield Unsettled(labels[seat], entrant, f"the id belongs to {known_as[id]} ({id})", is_unknown=False)


def _through(registration: Registration, file: ReportFile, on: date) -> date | None:
    """While a long event is under way, a report is its part up to the last game played."""
    if registration.end <= on or not is_long(registration):
        return None
    return max((game.day for game in file.games if game.day and game.day <= on), default=on)
