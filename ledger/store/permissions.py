"""Who may read a SQLite ledger, which holds names and reasons. SQLite gives a journal its ledger's permissions."""

import os
import stat
from pathlib import Path

from ledger.common.file_modes import OWNER_ONLY, is_for_owner_only
from ledger.errors import StoreError


def keep_for_owner(path: Path) -> None:
    if not is_for_owner_only(path):
        _change_mode(path, OWNER_ONLY)


def close_to_others(path: Path) -> bool:
    """Whether the file was open to every account until now. A group that someone chose for it keeps its access."""
    found = path.stat()
    if os.name != "posix" or not found.st_mode & stat.S_IRWXO:
        return False
    chosen_group = stat.S_IRWXG if found.st_gid != os.getegid() else 0
    _change_mode(path, found.st_mode & (stat.S_IRWXU | chosen_group))
    return True


def _change_mode(path: Path, mode: int) -> None:
    try:
        path.chmod(mode)
    except OSError as error:
        raise StoreError(
            f"Other accounts can read {path}, and this one cannot change that ({error.strerror}).",
            cause="ledger-readable-by-others",
        ) from error
