"""Submitting or correcting an event's reports from whatever files were sent, all of them or none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ledger import tournaments
from ledger.common.text import counted, itemised, listed, some
from ledger.errors import BadFile, Refusal
from ledger.messages import Message
from ledger.office import Action, Caution, Decision, Note
from ledger.players import Unmatched, Unsettled
from ledger.projections.state.view import View
from ledger.reports import submitting
from ledger.reports.cards.filing import goes_by_cards
from ledger.reports.intake.answers import EVERY_FILE, SKIP, Answers, answer_for, labels, plain
from ledger.reports.intake.match_cards import teams_on_file
from ledger.reports.intake.naming import Expected
from ledger.reports.intake.receiving import Delivery, Received
from ledger.reports.intake.sorting import SortedReport, sort_files
from ledger.rules.calendar import is_long


def submit_files(
    action: Action,
    code: str,
    deliveries: Sequence[Delivery],
    answers: Answers | None = None,
    *,
    section: str | None = None,
    details: Mapping[str, Any] | None = None,
    through: date | None = None,
    history_only: bool | None = None,
) -> Decision:
    """As `submit`, for each report in the files. With `section`, they are all that one section's."""

    def submit(report: SortedReport) -> Decision:
        return submitting.submit(
            action, code, report.submission, through, history_only, section=report.section, details=details
        )

    yield from _each(deliveries, reports_for(action, code, deliveries, answers, section), submit)


def correct_files(
    action: Action,
    code: str,
    deliveries: Sequence[Delivery],
    reason: str,
    answers: Answers | None = None,
    *,
    section: str | None = None,
) -> Decision:
    """As `correct`, for each report in the files. A section that says the same as before stays as it is."""

    def correct(report: SortedReport) -> Decision:
        return submitting.correct(action, code, report.submission, reason, section=report.section)

    yield from _each(deliveries, reports_for(action, code, deliveries, answers, section), correct)


def reports_for(
    action: Action,
    code: str,
    deliveries: Sequence[Delivery],
    answers: Answers | None = None,
    section: str | None = None,
) -> list[SortedReport]:
    """What would be filed. Refuses a file that cannot be read, and whatever is unclear."""
    files = files_to_sort(deliveries, answers or {})
    event = expected(action, code, action.on, files)
    if len(files) == 1 and len(files[0].enclosure.path) == 1 and not answers:
        return [SortedReport(files[0].submission, (files[0],), section=section)]
    if section is not None or action.state.tournament(code).congress:
        event = replace(event, is_one_section=True)
    # Someone who gives a file again may mean to go back to it.
    reports = sort_files(files, replace(event, on_record=()), answers)
    if questions := [report.question for report in reports if report.question]:
        asked = questions[0]
        others = f" There is also a question about {counted(len(questions) - 1, 'other report')}." * (
            len(questions) > 1
        )
        raise Refusal(*asked.parts, others, cause=asked.cause, **asked.facts)
    return [replace(report, section=report.section if section is None else section) for report in reports]


def files_to_sort(deliveries: Sequence[Delivery], answers: Answers) -> list[Received]:
    files = [file for delivery in deliveries for file in delivery.files]
    unreadable = [file for delivery in deliveries for file in delivery.unreadable]
    known = {label for group in (files, unreadable) for file in group for label in labels(file)} | {EVERY_FILE}
    if faults := [file.why for file in unreadable if answer_for(file, answers) != SKIP]:
        why = faults[0] if len(faults) == 1 else itemised("These files cannot be read:", faults)
        raise BadFile(why, "", cause="one-file-unreadable") if files else BadFile(why)
    if strangers := [label for label in answers if plain(label) not in known]:
        raise Refusal(f"No file is named {strangers[0]!r}. The files are {some([f.name for f in files], 20, ', ')}.")
    if not files and not unreadable:
        raise BadFile(deliveries[0].why_passed_over if deliveries else "No file was sent.")
    if all(answer_for(file, answers) == SKIP for file in files):
        raise Refusal("Every file is skipped, so no report is left.")
    return files


def expected(view: View, code: str, on: date, files: Sequence[Received]) -> Expected:
    state, event = view.state, view.state.tournament(code)
    entrants = [entrant for file in files for entrant in file.submission.file.entrants]
    # Ids tell namesakes apart, so names are used only where some player has no id.
    nameless = [] if all(one.id for one in entrants) else [one.id for one in entrants if one.id and not one.name]
    about, sections = event.now.registration, tournaments.sections_of(state, event.code)
    return Expected(
        code=event.code,
        name=about.name,
        pool=about.pool,
        sections=[section.section or "" for section in sections if section.status != "cancelled"],
        has_own_report=bool(event.now.parts),
        is_long=is_long(state.book, about.pool, about.start, about.end),
        is_card=lambda file: goes_by_cards(event.now, file, on),
        teams={
            one.section or "": teams_on_file(state, one) for one in sections if one.now.registration.system == "team"
        },
        members=view.names(nameless),
        on_record={step.part.file for one in (event, *sections) for step in one.story if step.part},
    )


def how_taken(report: SortedReport) -> Iterator[Note]:
    """What became of the files, unless the report is simply one of them."""
    if len(report.files) > 1:
        yield Note(f"Joined {counted(len(report.files), 'file')} as the rounds of one report.")
    if report.copies:
        names = [copy.name for copy in report.copies]
        yield Note(f"Left out {listed(names) if len(names) < 4 else counted(len(names), 'file')}: all is in the rest.")


def _each(
    deliveries: Sequence[Delivery], reports: Sequence[SortedReport], decide: Callable[[SortedReport], Decision]
) -> Decision:
    """The players in doubt are gathered from all the reports, so that one map can settle them."""
    yield from (Caution(warning) for delivery in deliveries for warning in delivery.warnings)
    if len(reports) == 1:
        yield from how_taken(reports[0])
        yield from decide(reports[0])
        return
    unsettled: dict[str, Unsettled] = {}
    for report in reports:
        name, matching = report.submission.filename, replace(report.submission.matching, is_shared=True)
        yield from how_taken(report)
        try:
            for step in decide(replace(report, submission=replace(report.submission, matching=matching))):
                yield (
                    Caution(f"{name}: ", *step.parts, cause=step.cause, **step.facts)
                    if isinstance(step, Caution)
                    else step
                )
        except Unmatched as unmatched:
            unsettled |= {player.label: player for player in unmatched.players}
        except Refusal as refusal:
            if name not in str(refusal):
                refusal.args = (Message(f"{name}: ", refusal),)
            raise
    if unsettled:
        raise Unmatched(list(unsettled.values()))
