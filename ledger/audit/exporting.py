"""The log as JSON Lines, and back. docs/event-format.md describes the lines for other verifiers."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import AfterValidator, Field, ValidationError

from ledger.common.frozen import Frozen
from ledger.common.progress import Progress, silent
from ledger.errors import BadFile
from ledger.formats import outputs
from ledger.formats.files import new_file
from ledger.store import desk_rows, log, migrate, texts
from ledger.store.chain import StoredEvent, StoredText
from ledger.store.database import Database

FORMAT: Final = "rating-ledger export 1"
MAX_LINE_BYTES = 256 * 2**20
M = TypeVar("M", bound=Frozen)


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("it holds a NUL character")
    return text


Text = Annotated[str, AfterValidator(_storable)]
Number = Annotated[int, Field(ge=0, lt=2**31)]


class Header(Frozen):
    """The first line. It says where the file must end, so that a copy cut between two commands shows."""

    format: Literal["rating-ledger export 1"]
    events: Number
    hash: str
    personal_text: bool


class _TextItem(Frozen):
    digest: Text
    salt: Text
    text: Text


class _Line(Frozen):
    seq: Number
    last_seq: Number
    type: Text
    version: Number
    dated_on: Text
    recorded_at: Text
    acted_by: Text
    account: Text
    hash: Text
    body: Text
    texts: tuple[_TextItem, ...] = ()


@dataclass(frozen=True)
class ExportedLog:
    """All that a ledger is made of: each event, with the personal texts that it was the first to use."""

    header: Header
    entries: Iterator[tuple[StoredEvent, list[StoredText]]]
    desk: desk_rows.DeskRows = field(default_factory=dict)  # only for a backup


def history_of(database: Database, personal_text: bool = True, *, with_desk: bool = False) -> ExportedLog:
    with database.snapshot() as snapshot, snapshot.reading() as connection:
        migrate.require_readable_log(connection, database.name)
        # Read together, or an erasure after the last event could take texts away unexplained.
        head, hash = log.head(connection)
        stored = texts.all_texts(connection) if personal_text else []
        desk = desk_rows.read(connection) if with_desk and desk_rows.are_in_use(connection) else {}
    by_event = defaultdict(list)
    for text in sorted(stored, key=lambda text: str(text.digest)):
        by_event[text.seq].append(text)
    header = Header(format=FORMAT, events=head, hash=str(hash), personal_text=personal_text)
    return ExportedLog(header, ((row, by_event[row.seq]) for row in log.whole_log(database, head)), desk)


def export(database: Database, path: Path, personal_text: bool = True, progress: Progress = silent) -> Header:
    """The rows are written as they are stored, even if damaged. Whoever reads the export checks them."""
    history = history_of(database, personal_text)
    with new_file(path, replacing=outputs.LOG) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.write(_json_line(dict(history.header)))
        for row, its_texts in history.entries:
            items = [{"digest": text.digest, "salt": text.salt, "text": text.text} for text in its_texts]
            file.write(_json_line(row._asdict() | ({"texts": items} if items else {})))
            progress(row.seq, history.header.events)
    return history.header


def read_export(path: Path) -> ExportedLog:
    """The lines are read as they are asked for, so the file may be of any length."""
    lines = _lines(path)
    if not _starts_an_export(path):
        raise BadFile(f"{path} is neither a backup nor an export.", cause="not-a-copy")
    number, first = next(lines, (1, ""))
    header = _parsed(Header, first, path, number)

    def entries() -> Iterator[tuple[StoredEvent, list[StoredText]]]:
        for number, data in lines:
            line = _parsed(_Line, data, path, number)
            row = StoredEvent(*(getattr(line, name) for name in StoredEvent._fields))
            yield row, [StoredText(item.digest, line.seq, item.salt, item.text) for item in line.texts]

    return ExportedLog(header, entries())


def _json_line(content: dict[str, Any]) -> str:
    # Bytes come only from a damaged file. Their hash will not fit, which is as it should be.
    return json.dumps(content, ensure_ascii=False, default=repr) + "\n"


def _starts_an_export(path: Path) -> bool:
    """An empty file passes here, to be refused as empty."""
    with path.open("rb") as file:
        start = file.read(4096).replace(b"\0", b"")
        return bool(re.match(rb'\W*\{[^\n]*"rating-ledger export ', start)) or not file.tell()


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open("rb") as raw:
        # A shell on Windows writes UTF-16, and its editors add a byte order mark.
        encoding = "utf-16" if raw.read(2) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    number = 0
    with path.open(encoding=encoding) as file:
        try:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), ""), 1):
                if line.strip():
                    yield number, line
        except UnicodeError as error:
            raise BadFile(f"{path} is not UTF-8 after line {number}. Use the export as it was written.") from error
    if not number:
        raise BadFile(f"{path} is empty.")


def _parsed(model: type[M], data: str, path: Path, number: int) -> M:
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("format",):
            raise BadFile(f"{path} is in a format from a newer release. Upgrade rating-ledger.") from None
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" if fault["loc"] else "it is not one JSON object"
        raise BadFile(f"{path}, line {number}: the line is damaged or cut short ({cause}).") from None
