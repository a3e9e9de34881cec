"""Whether the disks that the service writes to have room."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from scheduler.backups import backups_in
from scheduler.settings import Settings

MEGABYTE = 10**6
SPARE_BYTES = 50 * MEGABYTE  # for uploads and a list's files


@dataclass(frozen=True)
class Room:
    """On the fullest disk."""

    holds: str
    free: int
    ledger_bytes: int

    @property
    def needed(self) -> int:
        """A backup and a compaction each take as much as the ledger."""
        return 2 * self.ledger_bytes + SPARE_BYTES

    @property
    def ample(self) -> int:
        """A backup comes and goes each day, which must not raise and clear an alert each day."""
        return self.needed + 2 * self.ledger_bytes


def least_room(settings: Settings, ledger_file: Path | None) -> Room | None:
    """A folder that is missing is left to the job that needs it."""
    places = {"the ledger": ledger_file, "the backups": settings.backups.folder, "the lists' files": settings.lists}
    free = {holds: shutil.disk_usage(place).free for holds, place in places.items() if place and place.exists()}
    if not free:
        return None
    fullest = min(free, key=free.__getitem__)
    return Room(fullest, free[fullest], _ledger_bytes(ledger_file, settings.backups.folder))


def _ledger_bytes(ledger_file: Path | None, backups: Path) -> int:
    """On PostgreSQL, the latest backup stands for the ledger."""
    try:
        return (ledger_file or backups_in(backups)[-1].path).stat().st_size
    except (OSError, IndexError):
        return 0
