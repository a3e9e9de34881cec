"""Filing a batch of mailed reports. Each is a transaction of its own, so one that waits holds up no other."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from ledger.common.progress import Progress, silent
from ledger.common.text import some
from ledger.errors import BadFile
from ledger.formats.files import Source, Upload
from ledger.formats.reports.file_answers import FileAnswer
from ledger.messages import Message
from ledger.office import BaseLedger, Write
from ledger.projections.state.lifecycle import Tournament
from ledger.reports.arrival import Submission
from ledger.reports.intake import replies, unregistered
from ledger.reports.intake.answers import SKIP, answer_for
from ledger.reports.intake.deliveries import expected
from ledger.reports.intake.finding import find_events, named_after
from ledger.reports.intake.naming import Expected
from ledger.reports.intake.outcomes import FiledDelivery, FiledReport, FileOutcome, faulty
from ledger.reports.intake.receiving import Delivery, Received, read_enclosure, receive
from ledger.reports.intake.recording import Recorder
from ledger.reports.intake.sorting import SortedReport, sort_files

# Mail is recent, which settles a date such as 01/02/2024.
RECENT = timedelta(90)

ReadNear = Callable[[Upload, date, date], Submission]  # a file, given the days that it is about


@dataclass
class Intake:
    ledger: BaseLedger
    write: Write
    read: ReadNear
    on: date
    said: Mapping[str, FileAnswer] = field(default_factory=dict)  # by any of a file's labels

    def run(self, sources: Sequence[tuple[Source, Sequence[str]]], progress: Progress = silent) -> list[FiledDelivery]:
        """Each source comes with the names of the subfolders that it is in."""
        self.write(lambda action: iter(()))  # refuses a stranger or a future date once, and not for each file
        with self.ledger.brief_reading() as view:
            registered, self._requests = view.state.tournaments.all(), view.state.waiver_requests.all()
            self._codes = {label: view.state.tournament(one.code) for label, one in self.said.items() if one.code}
        self._registered = {tournament.code: tournament for tournament in registered}
        self._on_record = {step.part.file: t for t in registered for step in t.story if step.part}
        self._answers = {label: one.answer for label, one in self.said.items() if one.answer}
        self._answers = {label: t.section for label, t in self._codes.items() if t.section} | self._answers
        deliveries = [receive(source, self._read_recent, folders) for source, folders in sources]
        fits = {file: found for delivery in deliveries for file, found in self._events_of(delivery)}
        self._recorder = Recorder(self.ledger, self.write, self.on, {t.code for own in fits.values() for t in own})
        done: dict[tuple[str, str], FiledReport] = {}
        for files in _by_event(fits):
            for filed in self._file_event(files, fits[files[0]]):
                done[filed.name, filed.sha256] = filed
                progress(len(done), len(fits))
        return _without_answered_mail([self._outcome(delivery, done) for delivery in deliveries])

    def _read_recent(self, upload: Upload) -> Submission:
        return self.read(upload, self.on - RECENT, self.on)

    def _events_of(self, delivery: Delivery) -> Iterator[tuple[Received, list[Tournament]]]:
        registered = list(self._registered.values())
        files = [file for file in delivery.files if answer_for(file, self._answers) != SKIP]
        for file, found in zip(files, find_events(registered, files, self.on), strict=True):
            granted, possible = unregistered.after_requests(registered, self._requests, file.submission)
            code = answer_for(file, {label: t.code for label, t in self._codes.items()})
            certain = named_after(registered, code) if code else self._recorded_for(file)
            if certain:
                yield file, [self._registered[certain.congress or certain.code]]
            else:
                yield file, granted or [t for t in found if t in possible]

    def _recorded_for(self, file: Received) -> Tournament | None:
        """A file that is named after an event is no repeat until that event has had it."""
        known = self._on_record.get(file.sha256)
        if known and len(file.enclosure.path) == 1:
            return named_after(list(self._registered.values()), file.enclosure.titles[0]) or known
        return known

    def _file_event(self, files: Sequence[Received], fits: Sequence[Tournament]) -> Iterator[FiledReport]:
        if len(fits) != 1:
            yield from self._file_without_event(files, fits)
            return
        code, about = fits[0].code, fits[0].now.registration
        with self.ledger.brief_reading() as view:
            event = expected(view.state, code)
        event = replace(event, is_named=False, takes_parts=event.is_long and self.on < about.end)
        dated = [file if file.sha256 in event.on_record else self._read_near(file, fits[0]) for file in files]
        for report in sort_files(dated, event, self._answers):
            result = self._repeat(report.on_record, code) if report.on_record else self._recorder.file(code, report)
            for filed in _each_file(report, result):
                is_known = filed.sha256 in event.on_record
                yield replace(filed, result=self._repeat(filed.sha256, code)) if is_known else filed

    def _read_near(self, file: Received, event: Tournament) -> Received:
        about = event.now.registration
        try:
            return read_enclosure(file.enclosure, lambda upload: self.read(upload, about.start, about.end))
        except BadFile:
            return file

    def _file_without_event(self, files: Sequence[Received], fits: Sequence[Tournament]) -> Iterator[FiledReport]:
        """Rounds are joined even so: they make one request for a waiver, and may have been submitted by hand."""
        for found in sort_files(files, Expected(on_record=self._on_record), self._answers):
            singly = found.question and found.question.cause == "rival-files"
            reports = [SortedReport(f.submission, (f,)) for f in (*found.files, *found.copies)] if singly else [found]
            for report in sorted(reports, key=lambda report: report.submission.filename):
                if report.on_record:
                    result = self._repeat(report.on_record)
                elif report.submission.file.errors:
                    result = faulty(report.submission.file.errors)
                elif fits:
                    why = Message(f"It fits {some([t.code for t in fits], 5, ', ')}.", cause="event-unclear")
                    result = FileOutcome("waiting", why, replies.WHICH_EVENT, needs_an_answer=True)
                else:
                    result = self._recorder.file_unregistered(replace(report, section=None))
                yield from _each_file(report, result)

    def _repeat(self, sha256: str, code: str | None = None) -> FileOutcome:
        having = (t for t in self._registered.values() if code in (t.code, t.congress))
        own = (t for t in having if any(step.part and step.part.file == sha256 for step in t.story))
        known = next(own) if code else self._on_record[sha256]
        in_force = any(part.file == sha256 for part in known.now.parts)
        since = "" if in_force else ", and has since been corrected or withdrawn"
        why = f"It was recorded earlier{since}."
        return FileOutcome("repeat", why, code=known.congress or known.code, section=known.section)

    def _outcome(self, delivery: Delivery, done: Mapping[tuple[str, str], FiledReport]) -> FiledDelivery:
        files = [done[key] for file in delivery.files if (key := (file.name, file.sha256)) in done]
        files += [
            FiledReport(one.name, one.sha256, one.name, faulty([one.why]))
            for one in delivery.unreadable
            if answer_for(one, self._answers) != SKIP
        ]
        names = [*(file.name for file in delivery.files), *(one.name for one in delivery.unreadable)]
        return FiledDelivery(delivery, files, [name for name in names if name not in {f.name for f in files}])


def _by_event(fits: Mapping[Received, Sequence[Tournament]]) -> list[list[Received]]:
    """Where the event is unknown, files may be of one if they have one header or, without any, came together."""
    groups = defaultdict(list)
    for file, found in fits.items():
        origin = "" if len(found) == 1 else file.submission.file.name or file.enclosure.path[0]
        groups[tuple(t.code for t in found), origin].append(file)
    # Events go in the order in which they were played, so that the first of two copies is the one recorded.
    return sorted(groups.values(), key=lambda files: min(file.submission.file.end or date.max for file in files))


def _each_file(report: SortedReport, result: FileOutcome) -> Iterator[FiledReport]:
    """What there is to say about a report is said of its first file."""
    name, (first, *others) = report.submission.filename, report.files
    yield FiledReport(first.name, first.sha256, name, result)
    again = replace(result, unsettled=(), warnings=())
    for file in others:
        why = result.why if report.question or report.on_record else f"It is joined with {first.name}."
        yield FiledReport(file.name, file.sha256, name, replace(again, why=why))
    for file in report.copies:
        outcome = result.outcome if result.is_left_over else "repeat"
        why = f"It is replaced by {name}." if file.submission.file.errors else f"It adds nothing to {name}."
        yield FiledReport(file.name, file.sha256, name, replace(again, outcome=outcome, why=why))


def _without_answered_mail(filed: Sequence[FiledDelivery]) -> list[FiledDelivery]:
    """A mail that could not be read is settled by a later one in its thread, if all of that one is recorded."""
    later = {
        message_id: one.delivery.name
        for one in filed
        if one.delivery.envelope and one.files and not any(file.result.is_left_over for file in one.files)
        for message_id in one.delivery.envelope.references
    }

    def settled(one: FiledDelivery) -> FiledDelivery:
        name = one.delivery.envelope and later.get(one.delivery.envelope.message_id or "")
        if not name:
            return one
        unreadable, result = {f.name for f in one.delivery.unreadable}, FileOutcome("repeat", f"It is replaced by {name}.")
        return replace(one, files=[replace(f, result=result) if f.name in unreadable else f for f in one.files])

    return list(map(settled, filed))
