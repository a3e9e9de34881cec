"""Writes a report as FIDE's Tournament Report File, in the 2016 form."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from ledger.errors import Refusal
from ledger.formats.trf.players import FIRST_ROUND, Cell
from ledger.formats.values import Entrant, ReportFile

_MOST_PLAYERS = 9999
_MOST_ID_DIGITS = 11
_CODES = {"1": "10", "=": "==", "0": "01", "+": "+-", "-": "-+", "d": "DD", "x": "--"}  # White's, then Black's
_BYES = {2: "F", 1: "H", 0: "Z"}
_HALF_POINTS = dict.fromkeys("1+F", 2) | dict.fromkeys("=DH", 1)
_SYSTEMS = {
    "swiss": "Individual: Swiss-System",
    "round-robin": "Individual: Round Robin",
    "match": "Individual: Match",
    "team": "Team",
}
_SEXES = {"M": "m", "F": "w", None: " "}


def write_trf(report: ReportFile) -> bytes:
    """UTF-8 with CRLF line ends. Starting numbers follow the order of the entrants."""
    _check_fits(report)
    cells = _cells(report)
    totals = [_total(entrant, own) for entrant, own in zip(report.entrants, cells, strict=True)]
    ascending = sorted(totals)
    lines = list(_header(report))
    for number, (entrant, total, own) in enumerate(zip(report.entrants, totals, cells, strict=True), 1):
        rank = len(totals) - bisect_right(ascending, total) + 1
        lines.append(_player(number, entrant, total, rank) + _rounds(own))
    lines += _team_lines(report.entrants)
    return "".join(f"{line.rstrip()}\r\n" for line in lines).encode()


def _check_fits(report: ReportFile) -> None:
    if report.solutions:
        raise Refusal("A TRF holds games, so a solving event cannot be written as one.")
    if len(report.entrants) > _MOST_PLAYERS:
        raise Refusal(f"A TRF holds {_MOST_PLAYERS:,} players at most, and this report has {len(report.entrants):,}.")
    for entrant in report.entrants:
        if len(str(entrant.id)) > _MOST_ID_DIGITS:
            raise Refusal(f"A TRF holds ids of {_MOST_ID_DIGITS} digits at most, so {entrant.id} cannot be written.")


def _cells(report: ReportFile) -> list[dict[int, Cell]]:
    """Each entrant's cells, by round."""
    entries = [(bye.seat, bye.round, Cell(0, "-", _BYES[bye.half_points])) for bye in report.byes]
    for game in report.games:
        entries.append((game.white, game.round, Cell(game.black + 1, "w", _CODES[game.result][0])))
        entries.append((game.black, game.round, Cell(game.white + 1, "b", _CODES[game.result][1])))
    cells: list[dict[int, Cell]] = [{} for _ in report.entrants]
    for seat, round, cell in entries:
        if round in cells[seat]:
            raise Refusal(f"A TRF holds one game per round, and player {seat + 1} has two in round {round}.")
        cells[seat][round] = cell
    return cells


def _total(entrant: Entrant, cells: dict[int, Cell]) -> Decimal:
    if entrant.points is not None:
        return entrant.points
    return Decimal(sum(_HALF_POINTS.get(cell.result, 0) for cell in cells.values())) / 2


def _header(report: ReportFile) -> Iterator[str]:
    records = {
        "012": report.name,
        "022": report.place,
        "042": report.start and f"{report.start:%Y/%m/%d}",
        "052": report.end and f"{report.end:%Y/%m/%d}",
        "062": len(report.entrants),
        "072": sum(entrant.rating is not None for entrant in report.entrants),
        "082": len({entrant.team for entrant in report.entrants if entrant.team}),
        "092": report.system and _SYSTEMS[report.system],
        "122": report.time_control,
    }
    yield from (f"{code} {value}" for code, value in records.items() if value is not None)
    days: dict[int, set[date | None]] = {}
    for game in report.games:
        days.setdefault(game.round, set()).add(game.day)
    # The format has one date for a round, so a round that was played on several days gets none.
    shared = {round: day for round, found in days.items() if len(found) == 1 and (day := found.pop())}
    if shared:
        texts = (f"{shared[round]:%y/%m/%d}" if round in shared else " " * 8 for round in range(1, max(shared) + 1))
        yield "132".ljust(FIRST_ROUND) + "  ".join(texts)


def _player(number: int, entrant: Entrant, total: Decimal, rank: int) -> str:
    # Four columns cannot hold every total. One that does not fit is left out, not rounded.
    points = next(
        (text for text in (f"{total:.1f}", f"{total.normalize():f}") if len(text) <= 4 and Decimal(text) == total), ""
    )
    born = f"{entrant.birth_year}/00/00" if entrant.birth_year else ""
    return (
        f"001 {number:4} {_SEXES[entrant.sex]}{entrant.title or '':>3} {entrant.name or '':33.33} "
        f"{entrant.rating or '':>4} {entrant.federation or '':3} {entrant.id or '':>11} {born:10} {points:>4} {rank:4}"
    )


def _rounds(cells: dict[int, Cell]) -> str:
    found = (cells.get(round) for round in range(1, max(cells, default=0) + 1))
    return "".join(
        f"  {cell.opponent or '0000':>4} {cell.colour} {cell.result}" if cell else " " * 10 for cell in found
    )


def _team_lines(entrants: Sequence[Entrant]) -> list[str]:
    teams: dict[str, list[str]] = {}
    for number, entrant in enumerate(entrants, 1):
        if entrant.team:
            teams.setdefault(entrant.team, []).append(f"{number:4}")
    return [f"013 {name:32.32}{' '.join(numbers)}" for name, numbers in teams.items()]
