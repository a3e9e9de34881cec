"""The folder of backups. Their names say when and why each was made, so nothing else need be remembered."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from ledger import audit
from ledger.common.progress import Progress, silent
from ledger.errors import BadFile
from ledger.store import Database
from scheduler.settings import Backups

NIGHTLY, FAULTY = "nightly", "-FAILED-AUDIT"
STAMP = "%Y-%m-%dT%H%M%SZ"
NAME = re.compile(rf"ledger-([-0-9]{{10}}T[0-9]{{6}}Z)-(nightly|before-[a-z]+-[-0-9]{{10}})({FAULTY})?\.(db|jsonl)")
# What a killed backup leaves. A younger one may be the work in hand of a service that shares the folder.
SCRAP, SCRAP_SECONDS = re.compile(r"ledger-[-0-9]{10}T[0-9]{6}Z-.*\.partial(-journal)?"), 3600


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    occasion: str
    sound: bool


def before(what: str, day: date) -> str:
    """The occasion of a backup before the "list" of that date, or before its "reissue"."""
    return f"before-{what}-{day}"


def backups_in(folder: Path) -> list[Backup]:
    """Oldest first. Files with other names are not the service's, and it never touches them."""
    found = []
    for path in sorted(folder.iterdir()):
        if name := NAME.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(name[1], STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made, name[2], sound=not name[3]))
    return found


def make_backup(
    database: Database,
    folder: Path,
    now: datetime,
    occasion: str,
    passed_audit: bool = True,
    progress: Progress = silent,
) -> Backup:
    """It is marked if the ledger has failed its audit, or if the copy fails its own check."""
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"ledger-{now.astimezone(UTC):{STAMP}}-{occasion}"
    unchecked = folder / f"{stem}.partial"
    unchecked.unlink(missing_ok=True)
    try:
        sound = audit.back_up(database, unchecked, keep_faulty=True, progress=progress).ok and passed_audit
    except BadFile:
        if database.on_sqlite or passed_audit:
            raise
        # A broken chain cannot be loaded from PostgreSQL into a file. An export takes the rows as they are.
        audit.export(database, path := folder / f"{stem}{FAULTY}.jsonl", progress=progress)
        return Backup(path, now, occasion, sound=False)
    return Backup(unchecked.rename(folder / f"{stem}{'' if sound else FAULTY}.db"), now, occasion, sound)


def expired(backups: Sequence[Backup], rule: Backups, now: datetime) -> list[Backup]:
    """All but the recent ones, the first sound one of each recent month, and the newest sound one.

    One that a wrong clock dated far ahead goes too, or it would keep an erased name for years.
    """
    sound = [backup for backup in backups if backup.sound and backup.made <= now]
    first_of_month = {_month(backup.made): backup for backup in reversed(sound)}
    kept = [*sound[-1:], *(first for month, first in first_of_month.items() if _month(now) - month < rule.months)]
    return [backup for backup in backups if abs(now - backup.made) >= timedelta(rule.days) and backup not in kept]


def sweep(folder: Path) -> None:
    for path in folder.iterdir():
        if SCRAP.fullmatch(path.name) and time.time() - path.stat().st_mtime > SCRAP_SECONDS:
            path.unlink()


def _month(moment: datetime) -> int:
    in_utc = moment.astimezone(UTC)
    return in_utc.year * 12 + in_utc.month
