"""A folder in the making."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from ledger import formats
from ledger.errors import Refusal
from scheduler.values import SETTINGS_FILE


class Draft:
    """Unless the folder has its settings at the end, what was made for it goes again. Nothing else is removed."""

    def __init__(self, folder: Path, dry_run: bool) -> None:
        self.folder, self.dry_run = folder, dry_run
        self._made: list[Path] = []

    def __enter__(self) -> Self:
        if not self.folder.exists():
            self.folder.mkdir(parents=True)
            self.made(self.folder)
        return self

    def __exit__(self, *exception: object) -> None:
        if (self.folder / SETTINGS_FILE).exists():
            return
        for path in reversed(self._made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()

    def made(self, *paths: Path | None) -> None:
        self._made += filter(None, paths)

    def write(self, name: str, content: bytes, *, public: bool) -> None:
        """A file with other content is never replaced."""
        path = self.folder / name
        if path.exists():
            if formats.read_bytes(path) != content:
                raise Refusal(f"{path} already exists with other content, and was left untouched. Move it away.")
        elif not self.dry_run:
            formats.write_output(path, content, public=public)
            self.made(path)
