"""The files of an intake: the reports that came, and the replies, the map and the questions that go out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import islice
from pathlib import Path

from ledger.common.printable import printable
from ledger.common.text import some
from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.archives import is_clutter
from ledger.formats.containers.mail import reply_to
from ledger.formats.files import holds, name_of, read_bytes, write_output
from ledger.formats.outputs import FILE_ANSWERS, PLAYER_MAP, REPLY, Output
from ledger.formats.reports.file_answers import FileAnswer, read_answers, write_answers
from ledger.formats.reports.player_map import Choice
from ledger.formats.sheets.csv_writer import csv_text
from ledger.players import Unsettled, facts
from ledger.reports.intake import replies
from ledger.reports.intake.answers import exact_label, plain
from ledger.reports.intake.outcomes import FiledDelivery, FiledReport
from ledger.reports.matching import label_in

REPLIES, MAP, ANSWERS = "replies", "players.csv", "files.csv"
_LONGEST_NAME = 60

Found = tuple[Path, tuple[str, ...]]  # a file, and the subfolders that it is in


def replies_folder(first: Path) -> Path:
    return (first if first.is_dir() else first.parent) / REPLIES


def reports_in(paths: Sequence[Path], ours: Sequence[Path] = ()) -> list[Found]:
    """Each file once. Of a folder and its subfolders, all but hidden files, replies and `ours`."""
    found: dict[Path, Found] = {}
    skipped = {path.resolve() for path in ours}
    for path in paths:
        inside = list(islice(_walk(path, (), skipped), limits.MAX_INBOX_FILES + 1)) if path.is_dir() else [(path, ())]
        limits.check(printable(path), len(inside), limits.MAX_INBOX_FILES, "files")
        found |= {file.resolve(): (file, folders) for file, folders in inside}
    return [file for real, file in found.items() if real not in skipped]


def write_replies(folder: Path, filed: Sequence[FiledDelivery], is_whole_inbox: bool = False) -> list[Path]:
    """One for each mail or file. A reply that is no longer needed is removed, so that nobody sends it."""
    drafts: dict[Path, bytes] = {}
    stale = set(folder.glob("*.reply.*")) if is_whole_inbox else set()
    for one in filed:
        name, envelope = one.delivery.name, one.delivery.envelope
        path = _reply_path(folder, name, "eml" if envelope else "txt", drafts)
        stale.add(path)
        own = [(_as_sent(file.name, name), file.result.reply) for file in one.files]
        if waiting := [(file, reply) for file, reply in own if reply]:
            text = replies.letter(waiting, [file for file, reply in own if not reply])
            drafts[path] = reply_to(envelope, text) if envelope else replies.as_text(name.rpartition("/")[2], text)
    for path in stale - drafts.keys():
        if holds(path, REPLY):
            path.unlink(missing_ok=True)
    for path, draft in drafts.items():
        _write(path, draft, REPLY)
    return list(drafts)


def write_map(path: Path, filed: Sequence[FiledReport], filled_in: Mapping[str, Choice]) -> bool:
    """Whether there was anyone to settle. A byte-order mark makes a spreadsheet show accents."""
    unsettled = [(one.report, player) for one in filed for player in one.result.unsettled]
    if unsettled:
        _write(path, _one_map(unsettled, filled_in).encode("utf-8-sig"), PLAYER_MAP)
    return bool(unsettled)


def answers_in(path: Path) -> dict[str, FileAnswer]:
    return read_answers(read_bytes(path, limits.MAX_REPORT_BYTES), name_of(path)) if path.exists() else {}


def write_questions(path: Path, filed: Sequence[FiledReport], filled_in: Mapping[str, FileAnswer]) -> bool:
    """Whether there were any. A faulty file in a mail or a ZIP has a row too, because it cannot be moved away."""
    asked = [one for one in filed if one.result.needs_an_answer]
    enclosed = [one for one in filed if one.result.outcome == "faulty" and one.sha256 and "/" in one.name]
    notes = {plain(exact_label(one)): one.result.why for one in [*asked, *enclosed]}
    if notes or filled_in:
        _write(path, write_answers(notes, filled_in).encode("utf-8-sig"), FILE_ANSWERS)
    elif holds(path, FILE_ANSWERS):
        path.unlink()
    return bool(asked)


def _walk(folder: Path, names: tuple[str, ...], skipped: set[Path]) -> Iterator[Found]:
    """A link to a folder is not followed, since it may lead in a circle."""
    if len(names) > limits.MAX_NESTING:
        raise BadFile(f"{printable(folder)} is over the limit of {limits.MAX_NESTING} folders inside one another.")
    try:
        paths = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise BadFile(f"Cannot read {printable(folder)}: {str(error.strerror).lower()}.") from error
    for path in paths:
        if path.is_file():
            yield path, names
        elif path.is_dir() and not path.is_symlink() and path.name != REPLIES and path.resolve() not in skipped:
            yield from _walk(path, (*names, path.name), skipped)


def _reply_path(folder: Path, name: str, suffix: str, taken: Mapping[Path, bytes]) -> Path:
    """A name that had to be changed gets a mark, so that two mails never share a reply."""
    safe = re.sub(r'[/\\:*?"<>|]', "-", name)[:_LONGEST_NAME]
    mark = "" if safe == name else f"-{sha256(name.encode()).hexdigest()[:6]}"
    path = folder / f"{safe}{mark}.reply.{suffix}"
    return _reply_path(folder, f"{name}+", suffix, taken) if path in taken else path


def _as_sent(name: str, delivery: str) -> str:
    """The sender knows the files inside their mail, and not the name under which it was saved."""
    return name.removeprefix(f"{delivery}/") if name != delivery else name.rpartition("/")[2]


def _write(path: Path, data: bytes, kind: Output) -> None:
    if not (holds(path, kind) and read_bytes(path) == data):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_output(path, data, kind)


def _one_map(unsettled: Sequence[tuple[str, Unsettled]], filled_in: Mapping[str, Choice]) -> str:
    """One map for all reports, from pairs of a file's name and a player. Rows that are filled in come last."""
    by_label = defaultdict(list)
    for filename, player in unsettled:
        by_label[player.label.casefold()].append((filename, player))
    notes = {}
    for seen in by_label.values():
        if _is_one_person([player for _, player in seen]):
            notes[seen[0][1].label] = _note(seen[0][1], [filename for filename, _ in seen])
        else:
            notes |= {label_in(player.label, filename): _note(player, [filename]) for filename, player in seen}
    rows = [(label, filled_in.get(label), notes.get(label)) for label in {**notes, **filled_in}]
    return csv_text([("player", "id", "note"), *rows])


def _is_one_person(players: Sequence[Unsettled]) -> bool:
    """Where a member has the same name, each report may mean another person."""
    candidates = [candidate for player in players for candidate in player.verdict.candidates]
    stated = zip(*((player.entrant.birth_year, player.entrant.federation) for player in players), strict=True)
    is_described_alike = all(len(set(filter(None, fact))) <= 1 for fact in stated)
    return is_described_alike and not any(candidate.name in ("same", None) for candidate in candidates)


def _note(player: Unsettled, filenames: Sequence[str]) -> str:
    return ", ".join([some(filenames, 3, " and "), *facts(player.entrant)]) + f": {player.note}"
