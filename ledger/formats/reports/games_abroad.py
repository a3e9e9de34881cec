"""The Irish Chess Union's sheet of games abroad: the event, then each member with a row for each round and a total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import chain, islice

from ledger.formats import fields, limits, results
from ledger.formats.dates import DateOrder, Period
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.reports import pairings, roster
from ledger.formats.reports.pairings import StatedPairing
from ledger.formats.sheets import columns
from ledger.formats.sheets.grids import MOST_TITLE_ROWS, Lines, Row
from ledger.formats.trf.dates import settle
from ledger.formats.values import FOR_BLACK, HALF_POINTS, Entrant, ReportFile, Result

_WIDTH = 8  # round, score, colour, and the opponent's surname, given name, rating, title and federation
_SCORES: dict[Decimal | None, Result] = {Decimal(1): "1", Decimal("0.5"): "=", Decimal(0): "0"}


@dataclass(slots=True)
class _Member:
    entrant: Entrant
    rounds: list[Row] = field(default_factory=list)
    total: str | None = None


def read_games_abroad(
    lines: Lines, filename: str, near: Period | None, order: DateOrder | None, faults: Faults
) -> ReportFile | None:
    """None if the lines hold no such sheet."""
    rows = _filled_rows(lines)
    header: dict[str, Row] = {}
    for line, cells in islice(rows, MOST_TITLE_ROWS):
        header[columns.key(cells[0])] = line, cells
        if "player" in header:
            break
    if not {"event", "start", "player"} <= header.keys() or not any(map(str.isdigit, header["player"][1][1])):
        return None
    for line, cells in header.values():
        if cells[0].isdigit():
            faults.error("This round stands above the first Player row. Move it below its player.", line)
    members = _members(chain([header["player"]], rows), filename, faults)
    by_name = {member.entrant.name: member.entrant for member in members}
    stated = [pairing for member in members for pairing in _pairings(member, by_name, faults)]
    report = pairings.assemble(_each_game_once(stated, faults), filename, near, order, faults)
    start, end = ((header[key][0], header[key][1][1]) if key in header else None for key in ("start", "end"))
    calendar = settle(start, end, {}, near, order, faults)
    line, event = header["event"]
    name = faults.optional(fields.name, ", ".join(filter(None, event[1:])), line)
    return replace(report, name=name, start=calendar.start, end=calendar.end, abroad=True)


def _filled_rows(lines: Lines) -> Lines:
    for line, cells in lines:
        if any(map(str.strip, cells)):
            yield line, [cell.strip() for cell in cells] + [""] * (_WIDTH - len(cells))


def _members(rows: Lines, filename: str, faults: Faults) -> list[_Member]:
    members: list[_Member] = []
    for count, (line, cells) in enumerate(rows, 1):
        limits.check(filename, count, limits.MAX_REPORT_ROWS, "rows")
        if columns.key(cells[0]) == "player":
            name = faults.needed(fields.name, _name(*cells[2:4]), line)
            id, code = faults.needed(fields.id_or_code, cells[1], line, name) or (None, None)
            if not (id or code or name):
                faults.error("The player has neither a name nor an id.", line)
            members.append(_Member(Entrant(line, id, name, national_id=code)))
        elif columns.key(cells[0]) == "total":
            members[-1].total = cells[1]
        elif members[-1].total is not None and not cells[0][:1].isdigit():
            faults.warn(f"{quoted(' '.join(cells))} is taken for a remark, and the row is not read.", line)
        else:
            members[-1].rounds.append((line, cells))
    return members


def _pairings(member: _Member, members: Mapping[str | None, Entrant], faults: Faults) -> list[StatedPairing]:
    line, label = member.entrant.line, roster.label(member.entrant)
    found, half_points = [], 0
    for row in member.rounds:
        try:
            found.append(_pairing(row, member.entrant, members, faults))
            half_points += HALF_POINTS[_score(row[1][1])][0]
        except BadValue as fault:
            faults.error(str(fault), row[0], label)
    if member.total is None:
        faults.error("The player's rows do not end with a Total. Is the file cut short?", line, label)
    elif len(found) == len(member.rounds):
        total = faults.needed(lambda text: fields.decimal(text, "total"), member.total, line, label)
        if total not in (None, added := Decimal(half_points) / 2):
            faults.error(f"The total is {total}, but the results add up to {added}.", line, label)
    return found


def _pairing(row: Row, member: Entrant, members: Mapping[str | None, Entrant], faults: Faults) -> StatedPairing:
    line, (round_text, score, colour_text, surname, given, rating, title, federation, *_) = row
    round, result, colour = results.round_number(round_text), _score(score), fields.plain(colour_text)
    name = fields.name(_name(surname, given))
    if colour not in ("w", "b", "white", "black", "-") and (name or colour):
        raise BadValue(f"The colour {quoted(colour_text)} is not W or B, or - for a game that was not played.")
    if not name and colour.strip("-"):
        raise BadValue("The opponent is missing. For a bye, write - as the colour.")
    if not name:
        return StatedPairing(line, round, "", member, None, result, "")
    opponent = members.get(name) or Entrant(
        line=line,
        name=name,
        rating=fields.rating(rating),
        title=faults.optional(fields.title, title, line, name),
        federation=faults.optional(fields.federation, federation, line, name),
    )
    if colour.startswith("b"):
        return StatedPairing(line, round, "", opponent, member, FOR_BLACK.get(result, result), "")
    return StatedPairing(line, round, "", member, opponent, results.UNPLAYED[result] if colour == "-" else result, "")


def _each_game_once(stated: Sequence[StatedPairing], faults: Faults) -> list[StatedPairing]:
    """A game between two of the members stands under each of them."""
    firsts: dict[object, StatedPairing] = {}
    for pairing in stated:
        first = firsts.setdefault((pairing.round, frozenset((pairing.white, pairing.black))), pairing)
        mirrored = pairing.black, pairing.white, FOR_BLACK.get(pairing.result or "x", pairing.result)
        is_unplayed_alike = (
            first.result in results.UNPLAYED.values() and (first.white, first.black, first.result) == mirrored
        )
        if first != pairing._replace(line=first.line) and not is_unplayed_alike:
            message = f"Line {first.line} gives this game another result or other colours."
            faults.error(message, pairing.line, round=pairing.round)
    return list(firsts.values())


def _score(text: str) -> Result:
    if result := "=" if fields.plain(text) == "=" else _SCORES.get(fields.decimal(text, "score")):
        return result
    raise BadValue(f"The score {quoted(text)} is not 1, = or 0.")


def _name(surname: str, given: str) -> str:
    return ", ".join(filter(None, (surname, given)))
