"""Removing the files that the desk keeps: an upload that is settled, and whatever names someone who is erased."""

from collections.abc import Callable, Iterator

from sqlalchemy import delete, select, update

from ledger.common.text import counted
from ledger.events.arrivals import ReportReturned
from ledger.office.decision import Action, Caution, Decision, Note, desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import alerts, evidence_files, notices, upload_files, uploads

ERASED = "Its files named someone whose name had to be erased. Send them again without that name."
ERASED_NOTICE = "This named someone whose name has been erased."


def drop_upload(view: View, id: str) -> None:
    tables = desk_tables(view)
    tables.execute(delete(upload_files).where(upload_files.c.upload == id))
    tables.execute(delete(uploads).where(uploads.c.id == id))


def erase_files(action: Action, has_the_name: Callable[[str], bool], account: str | None = None) -> Decision:
    """Drops the uploads, the evidence and the notices with a name in them, and `account`'s drafts and notices."""
    _erase_notices(action, has_the_name, account)
    tables = desk_tables(action)
    for upload in tables.execute(select(uploads)).all():
        files = tables.execute(select(upload_files).where(upload_files.c.upload == upload.id)).all()
        lines = [
            *upload.names.splitlines(),
            upload.answers,
            *(line for f in files for line in (f.name, *_lines(f.data))),
        ]
        if any(map(has_the_name, lines)) or (upload.account == account and not upload.arrival):
            drop_upload(action, upload.id)
            if upload.arrival:
                yield ReportReturned(code=upload.code, upload=upload.id, reason=action.reason(ERASED))
                yield Caution(f"A report for {upload.code} was waiting, and had the name. It is sent back.")
        elif has_the_name(upload.findings):
            tables.execute(update(uploads).where(uploads.c.id == upload.id).values(findings=""))
    named = [
        key
        for key in tables.scalars(select(evidence_files.c.filename)).all()
        for data in tables.scalars(select(evidence_files.c.data).where(evidence_files.c.filename == key))
        if any(map(has_the_name, _lines(data)))
    ]
    if named:
        tables.execute(delete(evidence_files).where(evidence_files.c.filename.in_(named)))
        yield Note(f"Erased {counted(len(named), 'file')} of evidence with the name.")


def _erase_notices(view: View, has_the_name: Callable[[str], bool], account: str | None) -> None:
    """Another's notice keeps its row, or it would be made again."""
    tables = desk_tables(view)
    tables.execute(delete(notices).where(notices.c.recipient == account))
    for column in (notices.c.subject, notices.c.text, alerts.c.text):
        for text in filter(has_the_name, tables.scalars(select(column).distinct()).all()):
            tables.execute(update(column.table).where(column == text).values({column: ERASED_NOTICE}))


def _lines(data: bytes) -> Iterator[str]:
    """Of a file that is text. A picture or a packed file cannot be searched."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        yield from data.decode("utf-16", "replace").splitlines()
    elif b"\0" not in data:
        for line in data.splitlines():
            try:
                yield line.decode()
            except UnicodeDecodeError:
                yield line.decode("cp1252", "replace")
