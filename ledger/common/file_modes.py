"""Files that hold personal data are for their owner alone."""

import stat
from pathlib import Path

OWNER_ONLY = 0o600


def is_for_owner_only(path: Path) -> bool:
    return not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
