"""Records one report of an intake, or says why it waits."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import date

from ledger import tournaments
from ledger.common.text import counted, some
from ledger.errors import BadFile, Refusal
from ledger.events.results import ResultsReported
from ledger.events.tournaments import Registration
from ledger.formats.values import ReportFile
from ledger.messages import Message, joined
from ledger.office import Action, BaseLedger, Decision, Note, Write
from ledger.players import Unmatched
from ledger.projections.state.state import State
from ledger.reports.arrival import Submission
from ledger.reports.confirmation import Unconfirmed
from ledger.reports.intake import replies, unregistered
from ledger.reports.intake.filing import file_report, filed_under, unsettled_in
from ledger.reports.intake.finding import has_the_same_days, is_awaited
from ledger.reports.intake.outcomes import FileOutcome, faulty
from ledger.reports.intake.sorting import SortedReport
from ledger.tournaments import MayBeCounted


@dataclass(frozen=True)
class Recorder:
    ledger: BaseLedger
    write: Write
    on: date
    claimed: Collection[str]  # the codes that some file of the batch fits

    def file(self, code: str, report: SortedReport) -> FileOutcome:
        result = _attempt(report, lambda: self._file_under(code, report))
        return replace(result, code=code, section=report.section)

    def file_unregistered(self, report: SortedReport) -> FileOutcome:
        """A waiver may have been granted for it, or an earlier file may have registered its games abroad."""
        with self.ledger.brief_reading() as view:
            code = unregistered.registered_for(view.state, report.submission)
        return self.file(code, report) if code else _attempt(report, lambda: self._ask_for_waiver(report.submission))

    def _file_under(self, code: str, report: SortedReport) -> FileOutcome:
        try:
            return self._record(lambda action: file_report(action, code, report.submission, report.section))
        except Refusal as refusal:
            with self.ledger.brief_reading() as view:
                own = filed_under(view.state, code, report.section)
            if (
                not own.now.fully_reported
                or isinstance(refusal, Unconfirmed)
                or bool(report.section) > bool(own.section)
            ):
                raise
            why = Message(f"{own.code} already has another report.", cause="another-report-on-file")
            return FileOutcome("waiting", why, replies.ANOTHER_ON_FILE, needs_an_answer=True)

    def _ask_for_waiver(self, report: Submission) -> FileOutcome:
        with self.ledger.brief_reading() as view:
            about = unregistered.as_reported(view.state, report)
            request = unregistered.request_for(view.state.waiver_requests.all(), report)
            code = request.about.proposed_code if request else about and unregistered.free_code(view.state, about)
            is_abroad = about and not request and unregistered.is_abroad(view, about, report)
            hint = self._hint(view.state, report.file)
        if not about or not code:
            why = Message("No registration fits it.", hint, cause="no-registration-fits")
            return FileOutcome("waiting", why, replies.WHICH_EVENT, needs_an_answer=True)
        if is_abroad:
            return replace(self._record(lambda action: _abroad(action, code, about, report)), code=code)
        if request and request.refused:
            refused = f"It is not registered, and {request.refused.by} refused a waiver on {request.refused.on}."
            return FileOutcome("waiting", refused, replies.WAIVER_REFUSED)
        if not request:
            self.write(lambda action: unregistered.request_waiver(action, report, about, code))
        with self.ledger.brief_reading() as view:
            players = unsettled_in(Action(view.state, view.texts, view.today, self.on, by=""), about, report)
        why = Message("It is not registered, so a waiver is requested.", cause="waiver-requested", code=code)
        why = Message(why, Message(hint, cause="may-be-registered") if hint else "")
        return FileOutcome("waiting", why, replies.waiver_requested(players), players)

    def _hint(self, state: State, file: ReportFile) -> str:
        awaited = (t for t in state.unsettled_tournaments() if is_awaited(t, self.on) and t.code not in self.claimed)
        codes = [t.code for t in awaited if not file.start or has_the_same_days(t, file)]
        return f" It may be {some(codes, 3, ' or ')}." if codes else ""

    def _record(self, decide: Callable[[Action], Decision]) -> FileOutcome:
        receipt = self.write(decide)
        is_new = any(isinstance(entry.event, ResultsReported) for entry in receipt.entries)
        why = joined(" ", (note for note in receipt.notes if "\n" not in note))  # without the lists of names
        return FileOutcome("recorded" if is_new else "repeat", why, warnings=receipt.warnings)


def _attempt(report: SortedReport, file: Callable[[], FileOutcome]) -> FileOutcome:
    if report.question:
        return FileOutcome("waiting", report.question, replies.to_question(report.question), needs_an_answer=True)
    try:
        return file()
    except Unmatched as unmatched:
        players = unmatched.players
        why = f"{counted(len(players), 'player')} to settle in the map: {some([p.label for p in players], 3)}."
        return FileOutcome("waiting", why, replies.unknown_players(players), players)
    except BadFile as error:
        return faulty(report.submission.file.errors or [error])
    except MayBeCounted as refusal:
        return FileOutcome("waiting", Message(refusal, cause="needs-an-answer"), replies.ON_OUR_SIDE)
    except Refusal as refusal:
        reply = replies.WHICH_EVENT if refusal.cause == "unconfirmed-dates" else replies.ON_OUR_SIDE
        return FileOutcome("waiting", str(refusal), reply)


def _abroad(action: Action, code: str, about: Registration, report: Submission) -> Decision:
    yield Note("These are members' games abroad, which need no notice.")
    yield from tournaments.register(action, code, about.model_copy(update={"abroad": True}))
    yield from file_report(action, code, report)
