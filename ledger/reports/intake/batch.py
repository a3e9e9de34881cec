"""Filing a batch of mailed reports. Each is a transaction of its own, so one that waits holds up no other."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Literal

from ledger import tournaments
from ledger.common.printable import printable
from ledger.common.progress import Progress, silent
from ledger.common.text import counted, some
from ledger.errors import BadFile, Refusal
from ledger.events.results import ResultsSubmitted
from ledger.events.tournaments import Registration
from ledger.messages import Message, joined, replaced
from ledger.office import Action, BaseLedger, Decision, Note, Write
from ledger.players import Unmatched, Unsettled
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.reports.arrival import Submission
from ledger.reports.confirmation import Unconfirmed
from ledger.reports.intake import replies, unregistered
from ledger.reports.intake.filing import file_report, unsettled_in
from ledger.reports.intake.finding import fitting, has_the_same_days, is_awaited, named_after
from ledger.rules.calendar import is_long
from ledger.tournaments import MayBeCounted

# Mail is recent, which settles a date such as 01/02/2024.
RECENT = timedelta(90)

Read = Callable[[Path, date, date], Submission]  # a file, given the days that it is about


@dataclass(frozen=True)
class FiledReport:
    path: Path
    outcome: Literal["recorded", "repeat", "waiting", "faulty"]
    code: str | None
    why: str
    reply: str | None = None  # for its arbiter
    unsettled: Sequence[Unsettled] = ()
    warnings: Sequence[str] = ()


@dataclass
class Intake:
    ledger: BaseLedger
    write: Write
    read: Read
    on: date
    reports: dict[Path, Submission] = field(default_factory=dict)
    fits: dict[Path, list[Tournament]] = field(default_factory=dict)

    def run(self, paths: Sequence[Path], progress: Progress = silent) -> list[FiledReport]:
        self.write(lambda action: iter(()))  # refuses a stranger or a future date once, and not for each file
        done = {filed.path: filed for filed in self._sort_out(paths)}
        self._find_registrations()
        # A long event's parts go in the order in which they were played.
        for path in sorted(self.reports, key=lambda path: _order(self.reports[path])):
            done[path] = self._file(path)
            progress(len(done), len(paths))
        return [done[path] for path in paths]

    def _sort_out(self, paths: Sequence[Path]) -> Iterator[FiledReport]:
        """Reads each file. Yields those that need nothing more."""
        with self.ledger.brief_reading() as view:
            registered = view.state.tournaments.all()
        on_record = {step.part.file: t for t in registered for step in t.story if step.part}
        for path in paths:
            try:
                report = self.read(path, self.on - RECENT, self.on)
            except BadFile as error:
                yield _faulty(path, None, [replaced(error, printable(path), printable(path.name))])
                continue
            known = on_record.get(report.sha256)
            # A file that is named after an event is no repeat until that event has had it.
            if known and (named := named_after(registered, report.filename)):
                known = named if any(step.part and step.part.file == report.sha256 for step in named.story) else None
            if known:
                in_force = any(part.file == report.sha256 for part in known.now.parts)
                since = "" if in_force else ", and has since been corrected or withdrawn"
                yield FiledReport(path, "repeat", known.code, f"It was recorded earlier{since}.")
            else:
                self.reports[path] = report

    def _find_registrations(self) -> None:
        with self.ledger.brief_reading() as view:
            registered, requests = view.state.tournaments.all(), view.state.waiver_requests.all()
        for path, report in self.reports.items():
            granted, possible = unregistered.after_requests(registered, requests, report)
            self.fits[path] = granted or fitting(possible, report.filename, report.file, self.on)

    def _file(self, path: Path) -> FiledReport:
        report, fits = self.reports[path], self.fits[path]
        code = fits[0].code if len(fits) == 1 else None
        try:
            if code:
                return self._file_under(path, fits[0])
            if report.file.errors:
                return _faulty(path, None, report.file.errors)
            if fits:
                why = f"It fits {some([t.code for t in fits], 5, ', ')}. Name the file after its code."
                return FiledReport(path, "waiting", None, why, replies.WHICH_EVENT)
            return self._file_unregistered(path)
        except Unmatched as unmatched:
            players = unmatched.players
            why = f"{counted(len(players), 'player')} to settle in the map: {some([p.label for p in players], 3)}."
            return FiledReport(path, "waiting", code, why, replies.unknown_players(players), players)
        except BadFile as error:
            return _faulty(path, code, report.file.errors or [error])
        except MayBeCounted as refusal:
            why = Message(refusal, cause="needs-an-answer")
            return FiledReport(path, "waiting", code, why, replies.ON_OUR_SIDE)
        except Refusal as refusal:
            reply = replies.WHICH_EVENT if refusal.cause == "unconfirmed-dates" else replies.ON_OUR_SIDE
            return FiledReport(path, "waiting", code, str(refusal), reply)

    def _file_under(self, path: Path, tournament: Tournament) -> FiledReport:
        code, about = tournament.code, tournament.now.registration
        report = self.read(path, about.start, about.end)
        if rivals := self._rivals(path, tournament):
            why = Message(f"{some(rivals, 3, ' and ')} also fits {code}, and differs.", cause="rival-files")
            return FiledReport(path, "waiting", code, why, replies.WHICH_FILE)
        try:
            return self._record(path, code, lambda action: file_report(action, code, report))
        except Refusal as refusal:
            if not tournament.now.fully_reported or isinstance(refusal, Unconfirmed):
                raise
            why = Message(f"{code} already has another report.", cause="another-report-on-file")
            return FiledReport(path, "waiting", code, why, replies.ANOTHER_ON_FILE)

    def _rivals(self, path: Path, tournament: Tournament) -> list[str]:
        """Other files without errors for the same event, with other results."""
        about = tournament.now.registration
        with self.ledger.brief_reading() as view:
            if tournament.now.parts or is_long(view.state.book, about.pool, about.start, about.end):
                return []
        sound = {p: r.file for p, r in self.reports.items() if self.fits[p] == [tournament] and not r.file.errors}
        said = {p: (file.games, file.solutions, [(e.id, e.name) for e in file.entrants]) for p, file in sound.items()}
        return [printable(other.name) for other in sound if path in sound and said[other] != said[path]]

    def _file_unregistered(self, path: Path) -> FiledReport:
        report = self.reports[path]
        with self.ledger.brief_reading() as view:
            about = unregistered.as_reported(view.state, report)
            request = unregistered.request_for(view.state.waiver_requests.all(), report)
            code = request.about.proposed_code if request else about and unregistered.free_code(view.state, about)
            is_abroad = about and not request and unregistered.is_abroad(view, about, report)
            hint = self._hint(view.state, path)
        if not about or not code:
            why = "No registration fits it. Name the file after its code, or register the event."
            return FiledReport(path, "waiting", None, Message(why, hint), replies.WHICH_EVENT)
        if is_abroad:
            filed = self._record(path, code, lambda action: _abroad(action, code, about, report))
            self._find_registrations()  # another file may be of the same event
            return filed
        if request and request.refused:
            why = f"It is not registered, and {request.refused.by} refused a waiver on {request.refused.on}."
            return FiledReport(path, "waiting", None, why, replies.WAIVER_REFUSED)
        if not request:
            self.write(lambda action: unregistered.request_waiver(action, report, about, code))
        with self.ledger.brief_reading() as view:
            players = unsettled_in(Action(view.state, view.texts, view.today, self.on, by=""), about, report)
        why = Message("It is not registered, so a waiver is requested.", cause="waiver-requested", code=code)
        return FiledReport(path, "waiting", None, Message(why, hint), replies.waiver_requested(players), players)

    def _hint(self, state: State, path: Path) -> str:
        claimed = {t.code for fits in self.fits.values() for t in fits}
        awaited = (t for t in state.unsettled_tournaments() if is_awaited(t, self.on) and t.code not in claimed)
        file = self.reports[path].file
        codes = [t.code for t in awaited if not file.start or has_the_same_days(t, file)]
        return f" If it is {some(codes, 3, ' or ')}, name the file so." if codes else ""

    def _record(self, path: Path, code: str, decide: Callable[[Action], Decision]) -> FiledReport:
        receipt = self.write(decide)
        is_new = any(isinstance(entry.event, ResultsSubmitted) for entry in receipt.entries)
        why = joined(" ", (note for note in receipt.notes if "\n" not in note))  # without the lists of names
        return FiledReport(path, "recorded" if is_new else "repeat", code, why, warnings=receipt.warnings)


def _faulty(path: Path, code: str | None, faults: Sequence[object]) -> FiledReport:
    return FiledReport(path, "faulty", code, some(faults, 2, " "), replies.faults(faults))


def _abroad(action: Action, code: str, about: Registration, report: Submission) -> Decision:
    yield Note("These are members' games abroad, which need no notice.")
    yield from tournaments.register(action, code, about.model_copy(update={"abroad": True}))
    yield from file_report(action, code, report)


def _order(report: Submission) -> tuple[date, int]:
    return report.file.end or date.max, len(report.file.games)
