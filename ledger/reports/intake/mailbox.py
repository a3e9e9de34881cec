"""The files of an intake: the reports that came, and the map and replies that go out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ledger.formats.files import holds, name_of, write_output
from ledger.formats.outputs import PLAYER_MAP, REPLY, Output
from ledger.formats.reports.player_map import Choice
from ledger.reports.intake import replies
from ledger.reports.intake.batch import FiledReport
from ledger.reports.intake.one_map import one_map

REPLIES, MAP = "replies", "players.csv"
_CLUTTER = ("thumbs.db", "desktop.ini")


def replies_folder(first: Path) -> Path:
    return (first if first.is_dir() else first.parent) / REPLIES


def reports_in(paths: Sequence[Path], ours: Sequence[Path]) -> list[Path]:
    """Each file once. Of a folder, all but its subfolders, hidden files and `ours`."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = (file for file in sorted(path.iterdir()) if _is_mail(file)) if path.is_dir() else [path]
        found |= {file.resolve(): file for file in inside}
    skipped = {path.resolve() for path in ours}
    return [file for real, file in found.items() if real not in skipped]


def write_replies(folder: Path, filed: Sequence[FiledReport]) -> list[Path]:
    """The reply to a file that has since been recorded is removed, so that nobody sends it."""
    written: dict[Path, str] = {}
    for one in filed:
        path = folder / f"{name_of(one.path):.60}.reply.txt"
        if one.reply:
            written[path] = written.get(path, "") + replies.reply(name_of(one.path), one.reply)
        elif path not in written and holds(path, REPLY):
            path.unlink(missing_ok=True)
    for path, text in written.items():
        _write(path, text.encode(errors="replace"), REPLY)
    return list(written)


def write_map(path: Path, filed: Sequence[FiledReport], filled_in: Mapping[str, Choice]) -> bool:
    """Whether there was anyone to settle. A byte-order mark makes a spreadsheet show accents."""
    unsettled = [(name_of(one.path), player) for one in filed for player in one.unsettled]
    if unsettled:
        _write(path, one_map(unsettled, filled_in).encode("utf-8-sig"), PLAYER_MAP)
    return bool(unsettled)


def _is_mail(path: Path) -> bool:
    return path.is_file() and not path.name.startswith((".", "~$")) and path.name.lower() not in _CLUTTER


def _write(path: Path, data: bytes, kind: Output) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    write_output(path, data, kind)
