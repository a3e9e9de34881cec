"""The files with which anyone can check the lists, kept up to date in the output folder."""

import json
from collections.abc import Iterator
from pathlib import Path

from ledger import audit
from ledger.audit import checker_archive, ledger_id, make_checkpoint, write_history
from ledger.errors import Refusal
from ledger.formats import outputs
from ledger.formats.files import read_bytes, write_output
from ledger.office import Note
from ledger.store.database import Database

HISTORY, CHECKER = "history.jsonl", "checker.pyz"


def keep_proof(database: Database, folder: Path, key: Path | None) -> Iterator[Note]:
    """Any event may change the history, if only by making a player private."""
    if events_in_history(database, folder) != make_checkpoint(database).events:
        write_history(database, folder / HISTORY)
        yield Note(f"Wrote {folder / HISTORY}")
    files = {CHECKER: (outputs.CHECKER, checker_archive())}
    if key:
        # Each key has a name of its own, since older bulletins still need the one before.
        raw, pem = audit.public_half(key)
        files[f"public-key-{raw.hex():.8}.pub"] = outputs.PUBLIC_KEY, pem
    for name, (kind, content) in files.items():
        if not (folder / name).exists() or read_bytes(folder / name) != content:
            write_output(folder / name, content, kind, public=True)
            yield Note(f"Wrote {folder / name}")


def events_in_history(database: Database, folder: Path) -> int | None:
    """Another ledger's history is refused."""
    path = folder / HISTORY
    try:
        with path.open("rb") as file:
            header, opened = (json.loads(file.readline(4096)) for _ in range(2))
        events, ledger = header["events"], opened["body"]["ledger_id"]
    except (OSError, ValueError, LookupError, TypeError):
        return None  # `write_history` leaves a file alone that is no history
    if ledger != ledger_id(database):
        raise Refusal(f"{path} belongs to another ledger.", cause="file-of-another-ledger")
    return events if isinstance(events, int) else None
