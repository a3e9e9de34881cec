"""Files that back an appeal or a complaint. The ledger keeps each one's name and SHA-256, and staff keep the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256

from ledger.common.text import clean
from ledger.events.tournaments import Evidence
from ledger.formats.files import Source, name_of, read_bytes
from ledger.office.decision import Action


@dataclass(frozen=True)
class Exhibit:
    filename: str
    sha256: str


def exhibits(sources: Iterable[Source]) -> list[Exhibit]:
    return [Exhibit(name_of(source), sha256(read_bytes(source)).hexdigest()) for source in sources]


def on_record(action: Action, exhibits: Sequence[Exhibit]) -> tuple[Evidence, ...]:
    names = {exhibit.sha256: clean(exhibit.filename, "file's name") for exhibit in exhibits}
    return tuple(Evidence(file=file, filename=action.texts.seal(name)) for file, name in names.items())
