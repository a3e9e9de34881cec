"""An upload's files as they are read. The register only adds a name to an id that has none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ledger import reports
from ledger.errors import LedgerError
from ledger.events.tournaments import Registration
from ledger.formats.files import Upload
from ledger.formats.values import Entrant, Fault, ReportFile
from ledger.inbox import kept
from ledger.inbox.listing import upload
from ledger.inbox.nameless import names_shown
from ledger.inbox.values import UNSURE, UploadedReport
from ledger.office import Action
from ledger.players import label
from ledger.projections.state.view import View


@dataclass(frozen=True)
class ReadReport:
    name: str  # of its file
    section: str | None
    file: ReportFile  # with its `errors` and `warnings`, each by line
    crosstable: "reports.StandingsTable | None"  # None if the file has no players


@dataclass(frozen=True)
class ReadUpload:
    reports: list[ReadReport]
    names: list[str]  # of the files that can be given an answer, those in a mail or a ZIP file too


def read_upload(view: View, account: str, id: str) -> ReadUpload:
    """Each report in an upload, with its crosstable and its faults. A file that cannot be read has that one error."""
    found = upload(view, account, id)
    sent = received(found, kept.files_of(view, id), view.state.tournament(found.code).now.registration)
    names = [one.name for delivery in sent for group in (delivery.files, delivery.unreadable) for one in group]
    on_arrival = Action(view.state, view.texts, view.today, found.day if found.receipt else view.today, by="")
    known_as = names_shown(view, account, found.findings.members_by_id)
    try:
        sorted_out = reports.reports_for(on_arrival, found.code, sent, found.answers.files, found.answers.section)
        read = [_read(one.submission.filename, one.section, one.submission.file, known_as) for one in sorted_out]
    except LedgerError:
        read = [_read(name, None, file, known_as) for name, file in reports.checked(sent)] if sent else []
    return ReadUpload(read, list(dict.fromkeys(names)))


def received(report: UploadedReport, files: Sequence[Upload], about: Registration) -> "list[reports.Delivery]":
    """It takes no lock, so that a slow file keeps no writer waiting."""
    answers = report.answers
    ids = "ledger" if report.is_typed else answers.ids
    choices = {label: choice for label, choice in answers.players.items() if choice != UNSURE}
    read = partial(
        reports.submission,
        matching=reports.Matching("guest" if about.abroad else None, ids, choices, were_offered=report.is_typed),
        near=(about.start, about.end),
        encoding=answers.encoding,
        date_order=answers.date_order,
        accept=answers.confirmed,
    )
    return [reports.receive(file, read) for file in files]


def names_in(sent: "Sequence[reports.Delivery]") -> Iterator[str]:
    """For an erasure, which cannot search a packed file."""
    for one in (one for delivery in sent for one in delivery.files):
        file = one.submission.file
        yield from filter(None, [one.name, file.arbiter, *file.deputies, *(entrant.name for entrant in file.entrants)])


def _read(name: str, section: str | None, file: ReportFile, known_as: Mapping[str, str]) -> ReadReport:
    def named(entrant: Entrant) -> Entrant:
        if entrant.name or not (entrant.id or entrant.national_id):
            return entrant._replace(name=entrant.name or "No name")
        member = entrant._replace(name=known_as.get(label(entrant)))
        return entrant._replace(name=label(member))

    def in_order(faults: Sequence[Fault]) -> tuple[Fault, ...]:
        return tuple(sorted(faults, key=lambda fault: fault.line or 0))

    entrants = tuple(map(named, file.entrants))
    file = replace(file, entrants=entrants, errors=in_order(file.errors), warnings=in_order(file.warnings))
    return ReadReport(name, section, file, reports.table_of(file) if file.entrants else None)
