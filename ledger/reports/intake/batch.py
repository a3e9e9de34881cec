"""Filing a batch of mailed reports. Each is a transaction of its own, so one that waits holds up no other."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from ledger.common.progress import Progress, silent
from ledger.common.text import some
from ledger.errors import BadFile
from ledger.events.tournaments import Registration
from ledger.formats.files import Source, Upload
from ledger.formats.reports.file_answers import FileAnswer
from ledger.messages import Message
from ledger.office import BaseLedger, Write
from ledger.projections.state.lifecycle import Tournament
from ledger.reports.arrival import Submission
from ledger.reports.intake import replies
from ledger.reports.intake.deliveries import expected
from ledger.reports.intake.known import Known
from ledger.reports.intake.naming import Expected
from ledger.reports.intake.outcomes import FiledDelivery, FiledReport, FileOutcome, faulty
from ledger.reports.intake.receiving import Delivery, Received, read_enclosure, receive
from ledger.reports.intake.recording import Recorder
from ledger.reports.intake.sorting import SortedReport, sort_files

# Mail is recent, which settles a date such as 01/02/2024.
RECENT = timedelta(90)

ReadNear = Callable[[Upload, date, date], Submission]  # a file, given the days that it is about


@dataclass(frozen=True)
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
            known = Known.of(view.state, self.said, self.on)
        deliveries = [receive(source, self._read_recent, folders) for source, folders in sources]
        fits = {file: found for delivery in deliveries for file, found in known.events_of(delivery)}
        recorder = Recorder(self.ledger, self.write, self.on, {t.code for found in fits.values() for t in found})
        done: dict[tuple[str, str], FiledReport] = {}
        for files in _by_event(fits):
            found = fits[files[0]]
            if len(found) == 1:
                outcomes = self._file_under(found[0], files, known, recorder)
            else:
                outcomes = _file_without_event(found, files, known, recorder)
            for filed in outcomes:
                done[filed.name, filed.sha256] = filed
                progress(len(done), len(fits))
        return _without_answered_mail([_outcome(delivery, done, known) for delivery in deliveries])

    def _file_under(
        self, tournament: Tournament, files: Sequence[Received], known: Known, recorder: Recorder
    ) -> Iterator[FiledReport]:
        code, about = tournament.code, tournament.now.registration
        with self.ledger.brief_reading() as view:
            event = expected(view, code, self.on, files)
        event = replace(event, is_named=False, takes_parts=event.is_long and self.on < about.end)
        dated = [file if file.sha256 in event.on_record else self._read_near(file, about) for file in files]
        for report in sort_files(dated, event, known.answers):
            result = known.repeat(report.on_record, code) if report.on_record else recorder.file(code, report)
            for filed in _each_file(report, result):
                is_repeat = filed.sha256 in event.on_record
                yield replace(filed, result=known.repeat(filed.sha256, code)) if is_repeat else filed

    def _read_recent(self, upload: Upload) -> Submission:
        return self.read(upload, self.on - RECENT, self.on)

    def _read_near(self, file: Received, about: Registration) -> Received:
        try:
            return read_enclosure(file.enclosure, lambda upload: self.read(upload, about.start, about.end))
        except BadFile:
            return file


def _file_without_event(
    fits: Sequence[Tournament], files: Sequence[Received], known: Known, recorder: Recorder
) -> Iterator[FiledReport]:
    """Rounds are joined even so: they make one request for a waiver, and may have been submitted by hand."""
    reports = []
    for found in sort_files(files, Expected(on_record=known.on_record), known.answers):
        if found.question and found.question.cause == "rival-files":
            reports += [SortedReport(file.submission, (file,)) for file in (*found.files, *found.copies)]
        else:
            reports.append(replace(found, section=None, question=None if _is_of_naming(found) else found.question))
    for report in sorted(reports, key=lambda report: report.submission.filename):
        if report.on_record:
            result = known.repeat(report.on_record)
        elif report.submission.file.errors:
            result = faulty(report.submission.file.errors)
        elif fits:
            why = Message(f"It fits {some([t.code for t in fits], 5, ', ')}.", cause="event-unclear")
            result = FileOutcome("waiting", why, replies.WHICH_EVENT, needs_an_answer=True)
        else:
            result = recorder.file_unregistered(report)
        yield from _each_file(report, result)


def _is_of_naming(report: SortedReport) -> bool:
    return report.question is not None and report.question.cause == "section-unclear"


def _outcome(delivery: Delivery, done: Mapping[tuple[str, str], FiledReport], known: Known) -> FiledDelivery:
    files = [done[file.name, file.sha256] for file in delivery.files if not known.skips(file)]
    unreadable = [file for file in delivery.unreadable if not known.skips(file)]
    files += [FiledReport(file.name, file.sha256, file.name, faulty([file.why])) for file in unreadable]
    names, filed = [file.name for file in delivery.files], {file.name for file in files}
    names += [file.name for file in delivery.unreadable]
    return FiledDelivery(delivery, files, [name for name in names if name not in filed])


def _by_event(fits: Mapping[Received, Sequence[Tournament]]) -> list[list[Received]]:
    """Where the event is unknown, files may be of one if they have one header or, without any, came together."""
    groups = defaultdict(list)
    for file, found in fits.items():
        origin = "" if len(found) == 1 else file.submission.file.name or file.enclosure.path[0]
        groups[tuple(t.code for t in found), origin].append(file)
    # Events are filed in the order in which they were played.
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
        why = f"It is replaced by {name}." if file.submission.file.errors else "It adds nothing to the other files."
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
        unreadable, result = (
            {f.name for f in one.delivery.unreadable},
            FileOutcome("repeat", f"It is replaced by {name}."),
        )
        return replace(one, files=[replace(f, result=result) if f.name in unreadable else f for f in one.files])

    return list(map(settled, filed))
