"""One report from files that each hold some of its rounds."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from ledger.formats import limits
from ledger.formats.faults import Faults
from ledger.formats.reports.roster import seat_players
from ledger.formats.values import Bye, Entrant, Fault, Game, ReportFile
from ledger.messages import Message
from ledger.reports.arrival import Submission

_HEADER = ("name", "place", "system", "time_control", "coded_time_control", "host", "arbiter", "deputies", "scoring")


def join_rounds(parts: Sequence[Submission], renumber: bool = False) -> Submission:
    """With `renumber`, each file's rounds follow those of the file before it."""
    filename = f"{parts[0].filename} to {parts[-1].filename.rpartition('/')[2]}"
    faults, files = Faults(), [part.file for part in parts]
    entrants, seats = seat_players([_without_totals(entrant) for file in files for entrant in file.entrants], faults)
    games: list[Game] = []
    byes: list[Bye] = []
    seated = last_round = 0
    for part in parts:
        file, rounds = part.file, [game.round for game in part.file.games] or [1]
        seat, shift = seats[seated : seated + len(file.entrants)], last_round + 1 - min(rounds) if renumber else 0
        games += [g._replace(round=g.round + shift, white=seat[g.white], black=seat[g.black]) for g in file.games]
        byes += [replace(bye, round=bye.round + shift, seat=seat[bye.seat]) for bye in file.byes]
        faults.errors += [_placed(error, part.filename, shift) for error in file.errors]
        faults.warnings += [_placed(warning, part.filename, shift) for warning in file.warnings]
        seated, last_round = seated + len(file.entrants), max(rounds) + shift
        if len(set(seat)) < len(seat):
            faults.error(f"{part.filename} has two players whom the other files cannot tell apart. Give each an id.")
    if (
        len(games) > limits.MAX_REPORT_ROWS
        or len(entrants) > limits.MAX_REPORT_PLAYERS
        or last_round > limits.MAX_ROUNDS
    ):
        faults.error("Together, the files are over the limit on a report's players, games or rounds.")
    header: dict[str, Any] = {key: values[0] for key in _HEADER if (values := _stated(files, key))}
    file = ReportFile(
        entrants,
        tuple(games),
        tuple(byes),
        start=min(_stated(files, "start"), default=None),
        end=max(_stated(files, "end"), default=None),
        errors=tuple(faults.errors),
        warnings=tuple(faults.warnings),
        format=files[0].format,
        **header,
    )
    return replace(parts[0], filename=filename, sha256=joint_sha256(parts), file=file)


def joint_sha256(parts: Sequence[Submission]) -> str:
    """Of the files' own, sorted and in hexadecimal, one to a line."""
    return sha256("".join(sorted(f"{part.sha256}\n" for part in parts)).encode()).hexdigest()


def _without_totals(entrant: Entrant) -> Entrant:
    """They are true of one file only."""
    return entrant._replace(points=None, number=None, rank=None)


def _placed(fault: Fault, filename: str, shift: int) -> Fault:
    message = Message(fault.message, f" (In {filename.rpartition('/')[2]}.)")
    return replace(fault, message=message, round=fault.round and fault.round + shift)


def _stated(files: Sequence[ReportFile], key: str) -> list[Any]:
    return [value for file in files if (value := getattr(file, key))]
