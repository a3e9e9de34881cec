"""The whole check: each entry in order, then the bulletins and lists that somebody kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from checker import bulletins, claims, conduct, coverage, files, kept
from checker.claims import Claims, Listed
from checker.conduct.lists import publication
from checker.entries import NONSENSE, Entry, Problem, Progress, TooOld, Unreadable, in_plain_words
from checker.record import Record
from checker.tournaments import STEPS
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
    latest: list[Listed] = field(default_factory=list)  # of each pool
    confirmed: list[int] = field(default_factory=list)  # the events of the lists that a bulletin announces or pins
    pinned_through: int = 0  # the event up to which bulletins pin every list
    files: list[kept.TrueFile] = field(default_factory=list)
    unused_checkpoints: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # in a folder: what is no bulletin and no list
    not_rated: list[str] = field(default_factory=list)  # the codes of tournaments
    corrected_since: list[str] = field(default_factory=list)  # the same
    player: coverage.PlayerFigures | None = None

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
            self.too_old = f"{unknown} (entry {entry.seq})"
        if self.too_old:
            # Nothing can be judged from here on, but an earlier fault may yet be acknowledged.
            if entry.type == "fault.acknowledged" and not too_new(entry):
                self.record.add(entry)
            return
        if entry.version < 1:
            self.problems.append(Problem(entry.seq, f"No entry has version {entry.version}."))
        self.problems += (
            Problem(entry.seq, fault, "entry") for fault in conduct.admit(self.record, entry, self.faults)
        )
        self.problems += self.claims.take(entry)

    def faults(self, record: Record, entry: Entry) -> Iterator[str]:
        if self.with_conduct:
            yield from conduct.faults(record, entry)
        elif entry.type == "list.published":
            yield from publication(record, entry)
        elif entry.type in STEPS and entry.body["code"].upper() not in record.tournaments:
            yield f"It is about the tournament {entry.body['code']}, whose registration is not in the file."
        if entry.type == "list.published":
            yield from claims.place_in_line(record, entry)


def check(
    path: Path,
    held: Sequence[Path] = (),
    keys: Sequence[Path] = (),
    progress: Progress = id,
    player: int | None = None,
) -> Verdict:
    """`held` are bulletins, checkpoints, lists or folders of them. `keys` must have signed the first two kinds."""
    verdict = Verdict()
    try:
        paths, trusted = kept.paths_in(held, path), list(map(bulletins.public_key, keys))
        claims, hashes = _check_entries(verdict, path, progress)
        evidence = kept.Evidence(claims, hashes, {fault.event for fault in verdict.acknowledged}, trusted)
        found = kept.examine(paths, evidence, progress)
        _add_findings(verdict, found)
        if verdict.ok and held and len(found.passed_over) == len(paths):
            raise Unreadable(f"{held[0]} holds no bulletin, checkpoint or rating list.")
        verdict.latest = list({one.pool: one for one in verdict.lists if claims.stands(one)}.values())
        verdict.player = coverage.figures_of(player, claims) if player else None
        verdict.not_rated = coverage.not_rated(claims.record)
        verdict.corrected_since = coverage.corrected_since(claims.record)
    except TooOld as unknown:
        verdict.too_old = str(unknown)
    except Unreadable as error:
        verdict.problems.append(Problem(None, str(error), cause="unreadable"))
    except OSError as error:
        verdict.problems.append(
            Problem(None, f"{error.filename} cannot be read: {error.strerror}.", cause="unreadable")
        )
    except NONSENSE as error:
        message = f"{path} is damaged after {verdict.events:,} entries: {in_plain_words(error)}."
        verdict.problems.append(Problem(None, message, cause="damage"))
    return verdict


def _check_entries(verdict: Verdict, path: Path, progress: Progress) -> tuple[Claims, dict[int, str]]:
    """Returns the lists, and for an export each event's hash."""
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
            progress(f"Worked out the {verdict.lists[-1].pool} list of {verdict.lists[-1].date}")
    _set_apart(verdict, verdict.problems + examination.problems, examination.record.acknowledgements, hashes)
    if examination.too_old:
        raise TooOld(examination.too_old)
    if verdict.ok and not verdict.lists:
        raise Unreadable(f"{path} holds no list, so there is nothing to check.")
    return examination.claims, hashes


def _add_findings(verdict: Verdict, found: kept.Findings) -> None:
    verdict.problems += found.problems
    verdict.bulletins, verdict.signed = len(found.announced), len(found.signed)
    verdict.confirmed = [listed.event for listed in kept.confirmed(verdict.lists, found)]
    verdict.pinned_through, verdict.unused_checkpoints = found.pinned_through, found.unused_checkpoints
    verdict.files, verdict.passed_over = found.files, found.passed_over


def _set_apart(verdict: Verdict, found: list[Problem], acknowledgements: list[Entry], hashes: dict[int, str]) -> None:
    """An acknowledgement covers only what it names, and lapses if its event is rewritten."""
    standing = [entry.body for entry in acknowledgements if entry.body.get("hash") == hashes.get(entry.body["event"])]
    covered = {(body["event"], key) for body in standing for key in body["covers"]}
    # The first problem is the first cause. Damage to the file may explain all the rest.
    found.sort(key=lambda problem: (problem.cause != "damage", problem.event is None, problem.event or 0))
    verdict.acknowledged = [problem for problem in found if (problem.event, problem.key) in covered]
    verdict.problems = [problem for problem in found if (problem.event, problem.key) not in covered]
