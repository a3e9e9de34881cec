"""Files that back an appeal or a complaint. The ledger keeps each one's name and SHA-256, and staff keep the file."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.common.text import clean
from ledger.decisions.desk import Desk
from ledger.events.tournaments import Evidence


@dataclass(frozen=True)
class Exhibit:
    filename: str
    sha256: str


def on_record(desk: Desk, exhibits: Sequence[Exhibit]) -> tuple[Evidence, ...]:
    names = {exhibit.sha256: clean(exhibit.filename, "file's name") for exhibit in exhibits}
    return tuple(Evidence(file=file, filename=desk.texts.seal(name)) for file, name in names.items())
