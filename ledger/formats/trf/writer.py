"""Writes a report as FIDE's Tournament Report File, in the 2016 form, with the TRF26 records that it has."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from anyascii import anyascii

from ledger.errors import Refusal
from ledger.formats.trf.other_records import about_the_event
from ledger.formats.trf.players import FIRST_ROUND, TrfCell
from ledger.formats.trf.team_writer import team_lines
from ledger.formats.trf.totals import total_of
from ledger.formats.values import Entrant, ReportFile

_MOST_PLAYERS = 9999
_MOST_ID_DIGITS = 11
_CODES = {"1": "10", "=": "==", "0": "01", "+": "+-", "-": "-+", "d": "DD", "x": "--"}  # White's, then Black's
_BYES = {2: "F", 1: "H", 0: "Z"}
_SYSTEMS = {
    "swiss": "Individual: Swiss-System",
    "round-robin": "Individual: Round Robin",
    "match": "Individual: Match",
    "team": "Team",
}
_SEXES = {"M": "m", "F": "w", None: " "}


def write_trf(report: ReportFile, ascii: bool = False) -> bytes:
    """UTF-8 with CRLF line ends. With `ascii`, a reader that counts bytes finds the same columns."""
    _check_fits(report)
    if ascii:
        report = _names_in_ascii(report)
    numbers = _starting_numbers(report.entrants)
    cells = _cells(report, numbers)
    totals = [
        total_of(own.values(), dict(report.scoring)) if entrant.points is None else entrant.points
        for entrant, own in zip(report.entrants, cells, strict=True)
    ]
    lines = [anyascii(line) if ascii else line for line in _header(report, numbers)]
    players = zip(numbers, report.entrants, totals, _ranks(report, totals), cells, strict=True)
    lines += [_player(number, entrant, total, rank) + _rounds(own) for number, entrant, total, rank, own in players]
    lines += _national_lines(report.entrants, numbers)
    lines += team_lines(report, numbers)
    return "".join(f"{line.rstrip()}\r\n" for line in lines).encode()


def _check_fits(report: ReportFile) -> None:
    if report.solutions:
        raise Refusal("A TRF holds games, so a solving event cannot be written as one.")
    if len(report.entrants) > _MOST_PLAYERS:
        raise Refusal(f"A TRF holds {_MOST_PLAYERS:,} players at most, and this report has {len(report.entrants):,}.")
    for entrant in report.entrants:
        if len(str(entrant.id)) > _MOST_ID_DIGITS:
            raise Refusal(f"A TRF holds ids of {_MOST_ID_DIGITS} digits at most, so {entrant.id} cannot be written.")


def _names_in_ascii(report: ReportFile) -> ReportFile:
    """Before they are padded, since one letter may become two."""
    entrants = (
        entrant._replace(
            name=entrant.name and anyascii(entrant.name),
            team=entrant.team and anyascii(entrant.team),
            national_records=tuple(map(_letter_for_letter, entrant.national_records)),
        )
        for entrant in report.entrants
    )
    teams = (
        team.model_copy(
            update={"name": anyascii(team.name), "short_name": team.short_name and anyascii(team.short_name)}
        )
        for team in report.teams
    )
    return replace(report, entrants=tuple(entrants), teams=tuple(teams))


def _letter_for_letter(text: str) -> str:
    """In ASCII, with every column where it was."""
    return "".join(f"{anyascii(letter):1.1}" for letter in text)


def _starting_numbers(entrants: Sequence[Entrant]) -> list[int]:
    """The report's own, if everyone has one."""
    stated = [entrant.number for entrant in entrants if entrant.number and entrant.number <= _MOST_PLAYERS]
    return stated if len(set(stated)) == len(entrants) else list(range(1, len(entrants) + 1))


def has_own_ranks(report: ReportFile) -> bool:
    """A TRF has a place for ranks beside its totals, even if it is blank. Some days cut out of one have neither."""
    has_totals = report.format == "trf" and any(entrant.points is not None for entrant in report.entrants)
    return has_totals or any(entrant.rank for entrant in report.entrants)


def _ranks(report: ReportFile, totals: Sequence[Decimal]) -> list[int | None]:
    """The report's own, or else by the totals, with a shared rank for equal ones."""
    if has_own_ranks(report):
        return [entrant.rank for entrant in report.entrants]
    ascending = sorted(totals)
    return [len(totals) - bisect_right(ascending, total) + 1 for total in totals]


def _cells(report: ReportFile, numbers: Sequence[int]) -> list[dict[int, TrfCell]]:
    """Each entrant's cells, by round."""
    entries = [(bye.seat, bye.round, TrfCell(0, "-", bye.kind or _BYES[bye.half_points])) for bye in report.byes]
    for game in report.games:
        codes, colours = game.awarded or _CODES[game.result], "wb" if game.colours_known else "--"
        entries.append((game.white, game.round, TrfCell(numbers[game.black], colours[0], codes[0])))
        entries.append((game.black, game.round, TrfCell(numbers[game.white], colours[1], codes[1])))
    cells: list[dict[int, TrfCell]] = [{} for _ in report.entrants]
    for seat, round, cell in entries:
        if round in cells[seat]:
            raise Refusal(f"A TRF holds one game per round, and player {numbers[seat]} has two in round {round}.")
        cells[seat][round] = cell
    return cells


def _header(report: ReportFile, numbers: Sequence[int]) -> list[str]:
    is_renumbered = list(numbers) != [entrant.number for entrant in report.entrants]
    others = about_the_event(report.other_records) if is_renumbered else report.other_records
    records = [
        ("012", report.name),
        ("022", report.place),
        ("032", report.host),
        ("042", report.start and f"{report.start:%Y/%m/%d}"),
        ("052", report.end and f"{report.end:%Y/%m/%d}"),
        ("062", len(report.entrants)),
        ("072", sum(entrant.rating is not None for entrant in report.entrants)),
        ("082", len({entrant.team for entrant in report.entrants if entrant.team})),
        ("092", report.system and _SYSTEMS[report.system]),
        ("102", report.arbiter),
        *(("112", deputy) for deputy in report.deputies),
        ("122", report.time_control),
        ("132", _round_dates(report)),
        ("162", _scoring(report, "[WDLAPX]", " {}{:>4}   ")),
        ("222", report.coded_time_control),
        ("362", _scoring(report, "T[WDL]", "{}{:>4}   ")),
    ]
    lines = [f"{code} {value}" for code, value in records if value is not None]
    return sorted([*lines, *others], key=lambda line: line[:3])


def _round_dates(report: ReportFile) -> str | None:
    days: dict[int, set[date | None]] = {}
    for game in report.games:
        days.setdefault(game.round, set()).add(game.day)
    # The format has one date for a round, so a round that was played on several days gets none.
    shared = {round: day for round, found in days.items() if len(found) == 1 and (day := found.pop())}
    if not shared:
        return None
    texts = (f"{shared[round]:%y/%m/%d}" if round in shared else " " * 8 for round in range(1, max(shared) + 1))
    return " " * (FIRST_ROUND - len("132 ")) + "  ".join(texts)


def _scoring(report: ReportFile, outcomes: str, form: str) -> str | None:
    stated = [(outcome, points) for outcome, points in report.scoring if re.fullmatch(outcomes, outcome)]
    return "".join(form.format(outcome, _points(points)) for outcome, points in stated) or None


def _points(points: Decimal) -> str:
    """Four columns cannot hold every number. One that does not fit is left out, not rounded."""
    forms = f"{points:.1f}", f"{points.normalize():f}"
    return next((text for text in forms if len(text) <= 4 and Decimal(text) == points), "")


def _player(number: int, entrant: Entrant, total: Decimal, rank: int | None) -> str:
    born = f"{entrant.born:%Y/%m/%d}" if entrant.born else f"{entrant.birth_year}/00/00" if entrant.birth_year else ""
    return (
        f"001 {number:4} {_SEXES[entrant.sex]}{entrant.title or '':>3} {entrant.name or '':33.33} "
        f"{entrant.rating or '':>4} {entrant.federation or '':3} {entrant.id or '':>11} {born:10} "
        f"{_points(total):>4} {rank or '':>4}"
    )


def _national_lines(entrants: Sequence[Entrant], numbers: Sequence[int]) -> Iterator[str]:
    for entrant, number in zip(entrants, numbers, strict=True):
        for record in entrant.national_records:
            yield f"{record[:3]} {number:4}{record[8:14]:6}{entrant.name or '':33.33}{record[47:]}"


def _rounds(cells: dict[int, TrfCell]) -> str:
    found = (cells.get(round) for round in range(1, max(cells, default=0) + 1))
    return "".join(
        f"  {cell.opponent or '0000':>4} {cell.colour} {cell.result}" if cell else " " * 10 for cell in found
    )
