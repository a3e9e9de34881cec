"""The whole check: each entry in order, then the bulletins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from checker import bulletins, claims, conduct, files
from checker.claims import Claims, Listed
from checker.conduct.lists import publication
from checker.entries import NONSENSE, Entry, Problem, TooOld, Unreadable
from checker.record import Record
from checker.versions import too_new


@dataclass
class Verdict:
    kind: str | None = None  # "export" or "history"
    events: int = 0
    problems: list[Problem] = field(default_factory=list)
    acknowledged: list[Problem] = field(default_factory=list)  # by a chairman, on record
    lists: list[Listed] = field(default_factory=list)
    bulletins: int = 0  # the lists that they announce
    signed: int = 0  # of those, the ones whose digest is signed with a key that was given
    too_old: str | None = None  # what this checker met and does not know. It is no fault of the file

    @property
    def ok(self) -> bool:
        return not self.problems and not self.too_old


class Examination:
    """Takes a ledger's entries in order."""

    def __init__(self, with_conduct: bool) -> None:
        self.with_conduct = with_conduct
        self.record = Record()
        self.claims = Claims(self.record)
        self.problems: list[Problem] = []
        self.too_old: str | None = None

    def take(self, entry: Entry) -> None:
        if not self.too_old and (unknown := too_new(entry)):
            self.too_old = f"{unknown} (event {entry.seq})"
        if self.too_old:
            # Nothing can be judged from here on, but an earlier fault may yet be acknowledged.
            if entry.type == "fault.acknowledged" and not too_new(entry):
                self.record.add(entry)
            return
        if entry.version < 1:
            self.problems.append(Problem(entry.seq, f"No event has version {entry.version}."))
        self.problems += (
            Problem(entry.seq, fault, "entry") for fault in conduct.admit(self.record, entry, self.faults)
        )
        self.problems += self.claims.take(entry)

    def faults(self, record: Record, entry: Entry) -> Iterator[str]:
        if self.with_conduct:
            yield from conduct.faults(record, entry)
        elif entry.type == "list.published":
            yield from publication(record, entry)
        if entry.type == "list.published":
            yield from claims.place_in_line(record, entry)


def check(
    path: Path, kept: Sequence[Path] = (), keys: Sequence[Path] = (), progress: Callable[[Listed], object] = id
) -> Verdict:
    """`kept` are bulletins or checkpoints, and `keys` the public keys that must have signed them."""
    verdict = Verdict()
    try:
        _check(
            verdict,
            path,
            {file: bulletins.text_of(file) for file in kept},
            list(map(bulletins.public_key, keys)),
            progress,
        )
    except TooOld as unknown:
        verdict.too_old = str(unknown)
    except Unreadable as error:
        verdict.problems.append(Problem(None, str(error)))
    except OSError as error:
        verdict.problems.append(Problem(None, f"{error.filename} cannot be read: {error.strerror}."))
    except NONSENSE as error:
        verdict.problems.append(Problem(None, f"{path} is damaged after {verdict.events:,} entries ({error!r})."))
    return verdict


def _check(
    verdict: Verdict, path: Path, kept: dict[Path, str], keys: list[bytes], progress: Callable[[Listed], object]
) -> None:
    header, lines = files.open_file(path)
    hashes: dict[int, str] = {}
    if header["format"] == files.EXPORT:
        verdict.kind, entries = "export", files.export_entries(header, lines, verdict.problems, hashes)
    else:
        verdict.kind, entries = "history", files.history_entries(header, lines, verdict.problems)
    examination = Examination(with_conduct=verdict.kind == "export")
    verdict.lists = examination.claims.listed
    for entry in entries:
        examination.take(entry)
        verdict.events += 1
        if verdict.lists and verdict.lists[-1].event == entry.seq:
            progress(verdict.lists[-1])
    _set_apart(verdict, verdict.problems + examination.problems, examination.record.acknowledgements, hashes)
    if examination.too_old:
        raise TooOld(examination.too_old)
    if verdict.ok and not verdict.lists:
        raise Unreadable(f"{path} holds no list, so there is nothing to check.")
    announced, signed = set[bulletins.Announcement](), set[bulletins.Announcement]()
    for file, text in kept.items():
        its_lists = bulletins.announcements(text)
        if not its_lists and not bulletins.CHECKPOINT.search(text):
            raise Unreadable(f"{file} is neither a bulletin nor a checkpoint.")
        faults = [
            *bulletins.form_faults(text),
            *bulletins.list_faults(its_lists, verdict.lists, {fault.event for fault in verdict.acknowledged}),
            *bulletins.checkpoint_faults(text, examination.record.ledger_id, hashes),
            *(bulletins.signature_faults(text, keys) if keys else ()),
        ]
        verdict.problems += (Problem(None, f"{file} {fault}") for fault in dict.fromkeys(faults))
        announced |= its_lists
        signed |= bulletins.signed_announcements(text) if keys and not faults else set()
    verdict.bulletins, verdict.signed = len(announced), len(signed)


def _set_apart(verdict: Verdict, found: list[Problem], acknowledgements: list[Entry], hashes: dict[int, str]) -> None:
    """An acknowledgement covers only what it names, and lapses if its event is rewritten."""
    standing = [entry.body for entry in acknowledgements if entry.body.get("hash") == hashes.get(entry.body["event"])]
    covered = {(body["event"], key) for body in standing for key in body["covers"]}
    found.sort(key=lambda problem: (problem.event is None, problem.event or 0))
    verdict.acknowledged = [problem for problem in found if (problem.event, problem.key) in covered]
    verdict.problems = [problem for problem in found if (problem.event, problem.key) not in covered]
