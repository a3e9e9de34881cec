"""Files that back an appeal or a complaint. The log has each one's name and SHA-256.

The desk keeps the files that it is given. At the command line, staff keep them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from sqlalchemy import insert, select

from ledger.common.text import clean
from ledger.errors import NotFound, Refusal
from ledger.events.tournaments import Evidence
from ledger.formats import limits
from ledger.formats.files import Source, Upload, name_of, read_bytes
from ledger.office.decision import Action, desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import evidence_files

MAX_EVIDENCE_FILES = 10  # with one entry on the desk
MAX_EVIDENCE_BYTES = 20 * limits.MEGABYTE  # in all of them


@dataclass(frozen=True)
class Exhibit:
    filename: str
    sha256: str
    data: bytes | None = field(default=None, repr=False, compare=False)  # of an upload


def exhibits(sources: Iterable[Source]) -> list[Exhibit]:
    return [
        Exhibit(name_of(one), sha256(read_bytes(one)).hexdigest(), one.data if isinstance(one, Upload) else None)
        for one in sources
    ]


def on_record(action: Action, exhibits: Sequence[Exhibit]) -> tuple[Evidence, ...]:
    distinct = {exhibit.sha256: exhibit for exhibit in exhibits}.values()
    evidence = [Evidence(file=e.sha256, filename=action.texts.seal(clean(e.filename, "file's name"))) for e in distinct]
    if action.account:
        _keep(action, {item.filename: e.data for item, e in zip(evidence, distinct, strict=True) if e.data is not None})
    return tuple(evidence)


def is_kept(view: View, evidence: Evidence) -> bool:
    found = select(evidence_files.c.filename).where(evidence_files.c.filename == evidence.filename)
    return desk_tables(view).scalar(found) is not None


def kept_file(view: View, evidence: Iterable[Evidence], sha256: str) -> Upload:
    """The file with that SHA-256, if it is among this evidence."""
    for item in evidence:
        found = select(evidence_files.c.data).where(evidence_files.c.filename == item.filename)
        if item.file == sha256 and (data := desk_tables(view).scalar(found)) is not None:
            return Upload(view.texts.get(item.filename) or "evidence", data)
    raise NotFound("The desk does not have that file.", cause="evidence-not-kept")


def _keep(action: Action, files: dict[str, bytes]) -> None:
    if len(files) > MAX_EVIDENCE_FILES or sum(map(len, files.values())) > MAX_EVIDENCE_BYTES:
        raise Refusal(
            f"The evidence is over the limit of {MAX_EVIDENCE_FILES} files and "
            f"{MAX_EVIDENCE_BYTES // limits.MEGABYTE} MB in all.",
            cause="too-much-evidence",
        )
    for filename, data in files.items():
        desk_tables(action).execute(insert(evidence_files).values(filename=filename, data=data))
