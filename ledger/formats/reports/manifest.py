"""The spreadsheet that lists past tournaments, one in each row, with the file that holds each report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from ledger.events.tournaments import System
from ledger.formats import dates, fields, limits
from ledger.formats.dates import DateOrder, Reading
from ledger.formats.faults import BadValue, Faults, T, in_file_order, quoted
from ledger.formats.sheets import columns
from ledger.formats.sheets import reader as sheets
from ledger.formats.sheets.columns import Layout
from ledger.formats.sheets.reader import TableRow
from ledger.formats.values import Fault
from ledger.rules.editions import Pool

_DATES = ("start", "end", "registered", "received")
_NEEDED = ("code", "name", "start", "end", "file")
_TEXTS = ("section", "series", "place", "organiser", "arbiter", "time_control")
_LAYOUT = Layout(
    kind="manifest",
    spellings={
        "code": "code | tournamentcode eventcode | id",
        "name": "name | tournamentname eventname | tournament event title",
        "start": "start | startdate starts from begin firstday",
        "end": "end | enddate ends to finish lastday",
        "system": "system | type format",
        "registered": "registered | registeredon registration registrationdate dateregistered",
        "received": "received | receivedon receiveddate datereceived reported submitted",
        "file": "file | filename path report reportfile",
        "pool": "pool",
        "official": "official",
        "coefficient": "coefficient",
        "max_score": "maxscore maximumscore",
        "match_games": "matchgames",
        "series": "series",
        "place": "place | city venue location",
        "organiser": "organiser | organizer organisedby organizedby",
        "arbiter": "arbiter | chiefarbiter",
        "time_control": "timecontrol | rateofplay",
        "abroad": "abroad",
        "section": "section",
    },
    needs=tuple((column,) for column in _NEEDED),
)
_SYSTEMS: dict[str, System] = {"": "swiss", "swiss": "swiss", "swisssystem": "swiss", "match": "match"}
_SYSTEMS |= {"roundrobin": "round-robin", "rr": "round-robin", "allplayall": "round-robin"}
_SYSTEMS |= {"team": "team", "teams": "team"}
_POOLS: dict[str, Pool] = {"": "standard", "standard": "standard", "classical": "standard"}
_POOLS |= {"rapid": "rapid", "blitz": "blitz", "solving": "solving"}
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "official", "abroad", "ja", "wahr", "oui", "vrai"}
_NO = {"", "-", "no", "n", "false", "f", "0", "0.0", "nein", "falsch", "non", "faux"}


@dataclass(frozen=True, slots=True)
class ManifestRow:
    line: int
    code: str
    name: str
    start: date
    end: date
    system: System
    registered: date | None
    received: date | None
    file: str  # relative to the manifest, with forward slashes
    pool: Pool = "standard"
    official: bool = False
    coefficient: Decimal | None = None
    max_score: Decimal | None = None
    series: str | None = None
    place: str | None = None
    match_games: int | None = None
    organiser: str | None = None
    arbiter: str | None = None
    time_control: str | None = None
    abroad: bool = False
    section: str | None = None  # the code and the name are then those of its congress
    warnings: tuple[Fault, ...] = ()  # the first row holds those about the whole file, such as a column not read


def read_manifest(
    data: bytes, filename: str, *, encoding: str | None = None, date_order: DateOrder | None = None
) -> tuple[ManifestRow, ...]:
    """Raises BadFile with every fault in the file."""
    faults = Faults()
    rows = sheets.small_table(data, filename, _LAYOUT, faults, encoding)
    days = _days(rows, date_order, faults)
    _require_each_once(rows, faults)
    found = [tournament for row in rows if (tournament := _tournament(row, days, faults))]
    if not rows and not faults.errors:
        faults.error("It lists no tournaments.")
    faults.refuse_errors(filename)
    return (replace(found[0], warnings=in_file_order(faults.warnings)), *found[1:])


def _require_each_once(rows: Sequence[TableRow], faults: Faults) -> None:
    """Only the sections of a congress share a code."""
    lines: dict[str, dict[str, int]] = {}
    for line, cells in rows:
        section, earlier = cells.get("section", "").casefold(), lines.setdefault(cells["code"].casefold(), {})
        same = [first for other, first in earlier.items() if other == section or not (other and section)]
        if cells["code"] and same:
            advice = "If these are sections of a congress, give each its own name in the column section."
            faults.error(f"The code {quoted(cells['code'])} is also on line {same[0]}. {advice}", line)
        earlier.setdefault(section, line)


def _days(rows: Sequence[TableRow], order: DateOrder | None, faults: Faults) -> Reading:
    """All dates in a manifest are in one order, so a single 25/03/2010 settles the rest."""
    first_lines: dict[str, int] = {}
    for line, cells in rows:
        for column in _DATES:
            text = cells.get(column, "")
            if text in first_lines or dates.is_date(text):
                first_lines.setdefault(text, line)
            elif text and (column in _NEEDED or not fields.is_empty(text)):
                faults.error(f"In the column {column}: {dates.unreadable(text)}", line)
    found = dates.readings(first_lines, order)
    found = [days for days in found if not any(_ends_early(cells, days) for _, cells in rows)] or found
    if len(found) == 1:
        return found[0]
    text, message = dates.unsettled(first_lines, found, order)
    faults.error(message, first_lines[text])
    return {}


def _ends_early(cells: Mapping[str, str], days: Reading) -> bool:
    return cells["start"] in days and cells["end"] in days and days[cells["end"]] < days[cells["start"]]


def _tournament(row: TableRow, days: Reading, faults: Faults) -> ManifestRow | None:
    line, cells = row
    for column in _NEEDED:
        if not cells[column] or (column not in _DATES and not fields.visible(cells[column])):
            faults.error(f"The column {column} is empty.", line)
    if _ends_early(cells, days):
        faults.error(f"The end, {days[cells['end']]}, is before the start, {days[cells['start']]}.", line)
    code, name = (faults.needed(partial(fields.name, what=column), cells[column], line) for column in ("code", "name"))
    details: dict[str, Any] = {
        column: faults.needed(partial(fields.name, what=column.replace("_", " ")), cells.get(column, ""), line)
        for column in _TEXTS
    }
    for column in ("coefficient", "max_score"):
        details[column] = faults.needed(partial(fields.decimal, what=column), cells.get(column, ""), line)
    for column in ("official", "abroad"):
        details[column] = bool(faults.needed(partial(_is_yes, column), cells.get(column, ""), line))
    details["match_games"] = faults.needed(
        partial(fields.whole, what="match_games", highest=limits.MAX_ROUNDS), cells.get("match_games", ""), line
    )
    system = faults.needed(partial(_choice, "system", _SYSTEMS), cells.get("system", ""), line)
    pool = faults.needed(partial(_choice, "pool", _POOLS), cells.get("pool", ""), line)
    file = faults.needed(_path, cells["file"], line)
    start, end, registered, received = (days.get(cells.get(column, "")) for column in _DATES)
    if not (code and name and start and end and system and file and pool):
        return None
    return ManifestRow(line, code, name, start, end, system, registered, received, file, pool, **details)


def _choice(column: str, choices: Mapping[str, T], text: str) -> T:
    if columns.key(text) not in choices:
        known = ", ".join(map(str, dict.fromkeys(choices.values())))
        raise BadValue(f"The {column} {quoted(text)} is not one of {known}.")
    return choices[columns.key(text)]


def _is_yes(column: str, text: str) -> bool:
    if fields.plain(text) not in _YES | _NO:
        raise BadValue(f"The column {column} holds {quoted(text)}. Write yes or no.")
    return fields.plain(text) in _YES


def _path(text: str) -> str:
    if not text.isprintable():
        raise BadValue(f"The file name {quoted(text)} holds an unprintable character.")
    return text.replace("\\", "/")
