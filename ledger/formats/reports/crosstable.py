"""A crosstable: a row for each player, and a column for each round (a Swiss) or each opponent (a round-robin)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ledger.errors import BadFile
from ledger.formats import fields, foreign_kinds, limits
from ledger.formats.faults import Faults, quoted
from ledger.formats.reports import crosstable_cells, roster
from ledger.formats.reports.crosstable_cells import CellEntry
from ledger.formats.reports.crosstable_games import Entries, disagreements, games_and_byes
from ledger.formats.sheets import above_header, columns
from ledger.formats.sheets.above_header import Opening
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, Lines
from ledger.formats.values import Entrant, ReportFile

_LAYOUT = Layout(
    kind="crosstable",
    spellings=columns.PERSON
    | {
        "rating": f"{columns.RATING} | rtgi | {columns.NATIONAL_RATING}",
        "number": "sno snr startno | no nr number # pair",
        "rank": "rk rank rang | place pl pos",
        "points": "pts points pkt punkte | total score",
    },
    needs=(("name", "surname"),),
)
_NUMBERED = re.compile(r"(?:round|rnd|rd|r)?0?([1-9][0-9]{0,2})(?:round|runde|rd|r)?")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    person: dict[str, str]
    results: list[str]


def read_crosstable(lines: Lines, filename: str, faults: Faults) -> ReportFile | None:
    """None if the lines hold no crosstable. A solving sheet has the same headings, so the cells decide."""
    own, opening = Faults(), Opening()
    rows = _rows(lines, opening, filename, own)
    is_swiss = _is_swiss(rows)
    if not is_swiss and not _is_round_robin(rows):
        return None
    if any(crosstable_cells.is_french(cell) for row in rows[:50] for cell in row.results[:50]):
        raise foreign_kinds.refusal(filename, "a crosstable of Papi (grille américaine)", foreign_kinds.FOR_A_REPORT)
    faults.take(own)
    above_header.check(opening, filename, faults)
    limits.check(filename, len(rows), limits.MAX_REPORT_PLAYERS, "players")
    limits.check(filename, len(rows) * len(rows[0].results), 4 * limits.MAX_REPORT_ROWS, "results")
    entrants = tuple(_entrant(row, faults) for row in rows)
    entries = _swiss(rows, entrants, faults) if is_swiss else _round_robin(rows, entrants, filename, faults)
    games, byes = games_and_byes(entries, entrants, faults, rounds_known=is_swiss)
    return ReportFile(entrants, games, byes, system=None if is_swiss else "round-robin", rounds_known=is_swiss)


def _rows(lines: Lines, opening: Opening, filename: str, faults: Faults) -> list[_Row]:
    for line, headings in islice(lines, MOST_TITLE_ROWS):
        headings = headings[: limits.MAX_COLUMNS]
        located = {column: claims[0] for column, claims in columns.candidates(_LAYOUT, headings).items()}
        if not columns.missing(_LAYOUT, located) and (numbered := _numbered_columns(headings)):
            opening.header = headings
            break
        opening.above.append((line, headings))
    else:
        return []
    # Pairing programs put the title before the name, without a heading.
    if (before := located.get("name", 0) - 1) > 0 and not headings[before].strip():
        located.setdefault("title", before)
    rows: list[_Row] = []
    after_header = False
    for line, cells in lines:
        if sum(map(bool, cells)) <= 1:
            continue
        if cells[: numbered[0] + 1] == headings[: numbered[0] + 1]:
            after_header = True
            continue
        limits.check(filename, (len(rows) + 1) * len(headings), limits.MAX_REPORT_CELLS, "cells")
        if any(map(str.strip, cells[len(headings) :])):
            faults.error("The row has more cells than the header. Put quotation marks around any with a comma.", line)
        cells = [cell.strip() for cell in cells] + [""] * (len(headings) - len(cells))
        row = _Row(line, {column: cells[at] for column, at in located.items()}, [cells[at] for at in numbered])
        # The header is also repeated on each printed page, but the numbers then go on.
        if after_header and rows and _begins_again(row, rows[0]):
            raise BadFile(
                f"{filename} has a second crosstable from line {line}. Save each section as a file of its own.",
                cause="several-crosstables",
            )
        after_header = False
        if any(map(str.isalpha, columns.full_name(row.person))) or any(map(crosstable_cells.names_a_game, row.results)):
            rows.append(row)
            opening.below.append((line, cells))
        else:
            faults.warn(f"The row that begins {quoted(' '.join(cells))} names no player, and is not read.", line)
    return rows


def _begins_again(row: _Row, first: _Row) -> bool:
    return any(
        _ordinal(row.person.get(key, "")) == _ordinal(first.person.get(key, "")) == 1 for key in ("number", "rank")
    )


def _numbered_columns(headings: Sequence[str]) -> list[int]:
    """The positions of the columns 1, 2, 3 and so on."""
    positions: list[int] = []
    for position, heading in enumerate(headings):
        found = _NUMBERED.fullmatch(columns.key(re.sub(r"[.,]0+$", "", heading)))
        if found and int(found[1]) == len(positions) + 1:
            positions.append(position)
    return positions


def _is_swiss(rows: Sequence[_Row]) -> bool:
    """Also where the games are in a notation that we do not know, so that it is refused and not taken for scores."""
    cells = [cell[:20] for row in rows[:50] for cell in row.results[:50] if cell]
    coded = sum(bool(re.fullmatch(r"[+=-] ?[0-9]+ ?[A-Za-z]?|[0-9]+ ?[A-Za-z].*", cell)) for cell in cells)
    return coded > len(cells) / 2 or any(map(crosstable_cells.names_a_game, cells))


def _is_round_robin(rows: Sequence[_Row]) -> bool:
    """Nobody meets themselves: the diagonal is marked, or it is empty in a square table."""
    diagonal = [row.results[seat] for seat, row in enumerate(rows) if seat < len(row.results)]
    if len(diagonal) < 2 or not all(map(crosstable_cells.is_diagonal, diagonal)):
        return False
    return len(rows) == len(rows[0].results) or all(mark.strip("-") for mark in diagonal)


def _entrant(row: _Row, faults: Faults) -> Entrant:
    line, cell = row.line, row.person.get
    name = faults.needed(fields.name, columns.full_name(row.person), line)
    own_id, code = faults.needed(fields.id_or_code, cell("id", ""), line, name) or (None, None)
    fide_id = faults.needed(fields.player_id, cell("fide_id", ""), line, name)
    if not (name or own_id or code or fide_id):
        faults.error("The player has neither a name nor an id.", line)
    return Entrant(
        line=line,
        id=fide_id or own_id,
        name=name,
        rating=faults.optional(fields.rating, cell("rating", ""), line, name),
        federation=faults.optional(fields.federation, cell("federation", ""), line, name),
        birth_year=faults.optional(fields.birth_year, cell("birth_year", ""), line, name),
        sex=faults.optional(fields.sex, cell("sex", ""), line, name),
        title=faults.optional(fields.title, cell("title", ""), line, name),
        points=faults.optional(lambda text: fields.decimal(text, "total"), cell("points", ""), line, name),
        number=_ordinal(cell("number", "")),
        rank=_ordinal(cell("rank", "")),
        national_id=str(own_id) if own_id and fide_id else code,
    )


def _ordinal(text: str) -> int | None:
    return int(found[1]) if (found := re.fullmatch(r"([1-9][0-9]{0,3})(?:[.,]0*)?", text)) else None


def _swiss(rows: Sequence[_Row], entrants: Sequence[Entrant], faults: Faults) -> Entries:
    stated = {
        (seat, round): entry
        for seat, row in enumerate(rows)
        for round, text in enumerate(row.results, 1)
        if (entry := faults.needed(crosstable_cells.swiss_entry, text, row.line, roster.label(entrants[seat]), round))
    }
    # Opponents are given by starting number, by rank or by row. Only the right one makes the rows agree.
    numberings = [each.number for each in entrants], [each.rank for each in entrants], range(1, len(rows) + 1)
    return min((_seated(stated, numbers) for numbers in numberings), key=disagreements)


def _seated(stated: Entries, numbers: Sequence[int | None]) -> Entries:
    """With each opponent's seat in place of their number, and -1 for a number that nobody has."""
    seats = {number: seat for seat, number in enumerate(numbers)}
    return {
        place: entry if entry.opponent is None else entry._replace(opponent=seats.get(entry.opponent, -1))
        for place, entry in stated.items()
    }


def _round_robin(rows: Sequence[_Row], entrants: Sequence[Entrant], filename: str, faults: Faults) -> Entries:
    size = len(rows)
    if size != len(rows[0].results):
        faults.error(f"The table has {size} players, and columns for {len(rows[0].results)}.", rows[-1].line)
        return {}
    entries: Entries = {}
    for seat, row in enumerate(rows):
        label = roster.label(entrants[seat])
        for opponent in (other for other in range(size) if other != seat):
            scores = faults.needed(crosstable_cells.round_robin_scores, row.results[opponent], row.line, label)
            if scores == []:
                faults.warn_once("An empty cell is taken for a game that was not played.")
            for leg, score in enumerate(scores or ()):
                entries[seat, _made_up_round(seat, opponent, size, leg)] = CellEntry(opponent, "", score)
        limits.check(filename, len(entries) // 2, limits.MAX_REPORT_ROWS, "games")
    limits.check(filename, max((round for _, round in entries), default=0), limits.MAX_ROUNDS, "rounds")
    return entries


def _made_up_round(one: int, other: int, size: int, leg: int) -> int:
    """The table gives no rounds, so the games are numbered as in a schedule where nobody plays twice at once."""
    rounds = size if size % 2 else size - 1
    low, high = sorted((one, other))
    return leg * rounds + (low + (low if high == rounds else high)) % rounds + 1
