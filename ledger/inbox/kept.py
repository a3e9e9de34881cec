"""Uploads in the desk's tables, from the draft until they are settled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, func, insert, select, update

from ledger.common.printable import printable
from ledger.errors import Refusal
from ledger.formats.files import Upload
from ledger.inbox.values import Answers, Concern, Findings
from ledger.office import Action, desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import upload_files, uploads

# After an erasure, or an upgrade that changed what is stored.
UNCHECKED = Findings(concerns=[Concern("unchecked", "It has to be checked again.")])

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Kept:
    id: str
    account: str
    code: str
    started: date
    is_draft: bool
    answers: Answers
    findings: Findings
    filenames: tuple[str, ...]


def where(view: View, *conditions: ColumnElement[bool]) -> list[Kept]:
    tables = desk_tables(view)
    rows = tables.execute(select(uploads).where(*conditions).order_by(uploads.c.started, uploads.c.id)).all()
    names: dict[str, list[str]] = {row.id: [] for row in rows}
    files = select(upload_files.c.upload, upload_files.c.name).where(upload_files.c.upload.in_(names))
    for id, name in tables.execute(files.order_by(upload_files.c.position)):
        names[id].append(name)
    return [
        Kept(
            id=row.id,
            account=row.account,
            code=row.code,
            started=date.fromisoformat(row.started),
            is_draft=not row.arrival,
            answers=_adapter(Answers).validate_json(row.answers),
            findings=_findings(row.findings),
            filenames=tuple(names[row.id]),
        )
        for row in rows
    ]


def with_id(view: View, id: str) -> Kept | None:
    return next(iter(where(view, uploads.c.id == id)), None)


def of_account(view: View, account: str) -> list[Kept]:
    return where(view, uploads.c.account == account)


def sent(view: View) -> list[Kept]:
    return where(view, uploads.c.arrival > 0)


def drafts_before(view: View, day: date) -> list[Kept]:
    return where(view, uploads.c.arrival == 0, uploads.c.started < day.isoformat())


def files_of(view: View, id: str) -> list[Upload]:
    query = select(upload_files).where(upload_files.c.upload == id).order_by(upload_files.c.position)
    return [Upload(row.name, row.data) for row in desk_tables(view).execute(query)]


def bytes_of(view: View, ids: Iterable[str]) -> int:
    size = select(func.sum(func.length(upload_files.c.data))).where(upload_files.c.upload.in_(list(ids)))
    return desk_tables(view).scalar(size) or 0


def add(action: Action, id: str, account: str, code: str, files: Sequence[Upload], answers: Answers) -> None:
    tables = desk_tables(action)
    about = {"id": id, "account": account, "code": code, "started": action.today.isoformat(), "arrival": 0}
    tables.execute(insert(uploads).values(**about, answers=_text(answers), findings="", names=""))
    for position, file in enumerate(files):
        tables.execute(insert(upload_files).values(upload=id, position=position, name=file.name, data=file.data))


def id_after_return(id: str) -> str:
    """Of the draft in which typed games come back to their sender."""
    return sha256(id.encode()).hexdigest()[: len(id)]


def note_check(action: Action, id: str, answers: Answers, findings: Findings, names: Iterable[str]) -> None:
    _change(action, id, answers=_text(answers), findings=_text(findings), names="\n".join(map(printable, names)))


def note_arrival(action: Action, id: str, seq: int) -> None:
    _change(action, id, arrival=seq)


def validated(answers: Answers) -> Answers:
    """As they will be read again. A form may hold anything."""
    try:
        found: Answers = _adapter(Answers).validate_json(_adapter(Answers).dump_json(answers, warnings=False))
    except ValueError as error:
        raise Refusal("One of the answers is not among its choices.", cause="bad-answer") from error
    return found


def _change(action: Action, id: str, **values: object) -> None:
    desk_tables(action).execute(update(uploads).where(uploads.c.id == id).values(**values))


def _text(value: Answers | Findings) -> str:
    return _adapter(type(value)).dump_json(value).decode()


def _findings(text: str) -> Findings:
    try:
        found: Findings = _adapter(Findings).validate_json(text)
    except ValidationError:
        return UNCHECKED
    return found
