"""A spreadsheet with one solver in each row."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import partial

from ledger.errors import BadFile
from ledger.formats import fields, limits
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.reports import roster
from ledger.formats.sheets import columns
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.reader import TableRow
from ledger.formats.values import Entrant, ReportFile, Solution

LAYOUT = Layout(
    kind="solving sheet",
    spellings=columns.PERSON
    | {
        "rating": columns.RATING,
        "score": "score total totalscore totalpoints | points pts sum punkte",
        "minutes": "minutes totalminutes | time totaltime min mins timemin",
        "team": "team | club",
    },
    needs=(("id", "fide_id", "name", "surname"), ("score", "round1")),
    marks="solver solvername minutes totalminutes",
    has_rounds=True,
)
_CLOCK = re.compile(r"([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9]))?")


def read_solving(rows: list[TableRow], present: Collection[str], filename: str, faults: Faults) -> ReportFile:
    rounds = _round_count(present, filename)
    entrants: list[Entrant] = []
    solutions = []
    lines_by_name: dict[str, int] = {}
    _check_times_alike(rows, faults)
    for row in rows:
        entrant = _entrant(row, faults)
        if entrant is None:
            continue
        if entrant.id is None and entrant.name:
            first = lines_by_name.setdefault(entrant.name.casefold(), row.line)
            if first != row.line:
                faults.error(f"The name is also on line {first}. Give each solver an id.", row.line, entrant.name)
        if solution := _solution(row, len(entrants), rounds, roster.label(entrant), faults):
            solutions.append(solution)
        entrants.append(entrant)
        limits.check(filename, len(entrants), limits.MAX_REPORT_PLAYERS, "players")
    return ReportFile(entrants=tuple(entrants), solutions=tuple(solutions))


def _check_times_alike(rows: list[TableRow], faults: Faults) -> None:
    """Among times such as 2:43, a 2.50 is probably no two and a half minutes."""
    times = [(row.line, row.cells.get("minutes", "")) for row in rows]
    if any(":" in time for _, time in times):
        for line, time in times:
            if ":" not in time and re.search("[.,][0-9]", time):
                faults.error(f"The time {quoted(time)} is unclear, since others are written as h:mm.", line)


def _round_count(present: Collection[str], filename: str) -> int:
    count = max((int(column.removeprefix("round")) for column in present if column.startswith("round")), default=0)
    limits.check(filename, count, limits.MAX_ROUNDS, "rounds")
    for round in range(1, count):
        if f"round{round}" not in present:
            raise BadFile(f"{filename} has a column for round {count} but none for round {round}.")
    return count


def _entrant(row: TableRow, faults: Faults) -> Entrant | None:
    line, cells = row
    try:
        name = fields.name(columns.full_name(cells))
        id, code = fields.id_or_code(cells["id"] if "id" in cells else cells.get("fide_id", ""))
        if id is None and name and name.isdecimal():  # a column headed "solver" may hold ids
            id, name = fields.player_id(name), None
        if not (id or code or name):
            raise BadValue("The solver has neither an id nor a name.")
    except BadValue as fault:
        faults.error(str(fault), line)
        return None
    label = name or f"player {id or code}"
    return Entrant(
        line=line,
        id=id,
        name=name,
        rating=faults.needed(fields.rating, cells.get("rating", ""), line, label),
        federation=faults.optional(fields.federation, cells.get("federation", ""), line, label),
        birth_year=faults.optional(fields.birth_year, cells.get("birth_year", ""), line, label),
        sex=faults.optional(fields.sex, cells.get("sex", ""), line, label),
        title=faults.optional(fields.title, cells.get("title", ""), line, label),
        team=faults.needed(partial(fields.name_if_any, what="team name"), cells.get("team", ""), line, label),
        national_id=code,
    )


def _solution(row: TableRow, seat: int, round_count: int, label: str, faults: Faults) -> Solution | None:
    line, cells = row
    errors_before = len(faults.errors)
    total = faults.needed(_score, cells.get("score", ""), line, label)
    stated = [faults.needed(_score, cells[f"round{n}"], line, label, n) for n in range(1, round_count + 1)]
    minutes = faults.needed(_minutes, cells.get("minutes", ""), line, label)
    if len(faults.errors) > errors_before:
        return None
    if cells.get("minutes", "").count(":") == 1:
        faults.warn_once("A time such as 2:15 is read as hours and minutes.", line)
    if total is None and all(score is None for score in stated):
        faults.error(
            "The score is missing. Enter 0 for no points, or remove a solver who did not take part.", line, label
        )
        return None
    rounds = tuple(score or Decimal(0) for score in stated)
    added = sum(rounds, Decimal(0))
    if rounds and total is not None and total != added:
        faults.error(f"The rounds add up to {added}, but the total is {total}.", line, label)
        return None
    if total is None and None in stated:
        faults.warn("The score is empty, and counts as 0.", line, label, stated.index(None) + 1)
    return Solution(seat, added if total is None else total, rounds, minutes)


def _score(text: str) -> Decimal | None:
    return fields.decimal(text, "score")


def _minutes(text: str) -> Decimal | None:
    if ":" not in text:
        return fields.decimal(text.removesuffix("min").strip(), "time")
    clock = _CLOCK.fullmatch(text)
    if not clock or int(clock[1]) >= 12:  # no event lasts so long, so these are probably minutes and seconds
        raise BadValue(f"The time {quoted(text)} is unclear. Write it in minutes, or as h:mm:ss.")
    return int(clock[1]) * 60 + int(clock[2]) + (Decimal(clock[3] or 0) / 60).quantize(Decimal("0.01")).normalize()
