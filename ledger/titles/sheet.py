"""A spreadsheet of one player's rounds, for judging a norm without a ledger."""

import re
from dataclasses import dataclass

from ledger.common.text import words
from ledger.errors import BadFile
from ledger.formats import fields, limits, results
from ledger.formats.faults import BadValue, Faults, quoted
from ledger.formats.files import Source, name_of, read_bytes
from ledger.formats.sheets.columns import NAME, PERSON, Layout
from ledger.formats.sheets.reader import TableRow, small_table
from ledger.messages import Message
from ledger.titles.values import SCORES, NormOpponent, NormRound, Result

MOST_ROUNDS = 50

LAYOUT = Layout(
    kind="sheet of a player's games",
    spellings={
        "round": "round | rd rnd r runde ronde ronda",
        "opponent": f"opponent | opponentname {NAME.replace('|', '')}",
        "rating": "fiderating | rating | elo rtg rtgi",
        "title": PERSON["title"],
        "federation": PERSON["federation"],
        "result": "result | res | score",
    },
    needs=(("round",), ("opponent",), ("rating",), ("title",), ("federation",), ("result",)),
)
_SPELLINGS: dict[Result, tuple[str, ...]] = {
    "=": ("=", "1/2"),
    "+": ("+",),
    "-": ("-",),
    "U": ("u",),
    "F": ("f", "w"),  # W, D and L stand in the event, and are not rated
    "H": ("h", "d"),
    "Z": ("z", "l"),
    "?": ("", "?", "*"),
}
_RESULTS = {spelling: result for result, spellings in _SPELLINGS.items() for spelling in spellings}
_BY_SCORE: dict[float, Result] = {1: "1", 0.5: "=", 0: "0"}


@dataclass(frozen=True)
class PlayerSheet:
    rounds: tuple[NormRound, ...]
    opponents: dict[int, str]  # by round
    warnings: list[str]


def read_sheet(source: Source, encoding: str | None = None, event_rounds: int | None = None) -> PlayerSheet:
    """A round without a row had no game. Those after the last row, up to `event_rounds`, are still to be played."""
    filename = name_of(source)
    faults = Faults(most_errors=limits.MAX_REPORT_ERRORS)
    rounds: dict[int, NormRound] = {}
    opponents = {}
    for row in small_table(read_bytes(source, limits.MAX_REPORT_TEXT), filename, LAYOUT, faults, encoding):
        if not (round := faults.needed(_round, row, row.line)):
            continue
        if round.number in rounds:
            faults.error(f"Round {round.number} has two rows. Give each game a round of its own.", row.line)
        if round.result == "?" and not row.cells["result"]:
            faults.warn_once("A round without a result is taken as still to be played.", row.line)
        if round.opponent and not round.opponent.federation:
            faults.warn_once("An opponent without a federation counts in none of the tests of federations.", row.line)
        rounds[round.number], opponents[round.number] = round, fields.visible(row.cells["opponent"])
    faults.refuse_errors(filename)
    if not rounds:
        raise BadFile(f"{filename} has no rounds. Give one row for each.")
    last = max(rounds)
    limits.check(filename, last, MOST_ROUNDS, "rounds")
    if event_rounds and event_rounds < last:
        raise BadFile(
            f"{filename} has a round {last}, and the number of rounds is given as {event_rounds}.",
            cause="rounds-misstated",
        )
    numbers = range(1, (event_rounds or last) + 1)
    in_order = tuple(rounds.get(number) or NormRound(number, "Z" if number < last else "?") for number in numbers)
    return PlayerSheet(in_order, opponents, [Message(f"{filename}, ", warning) for warning in faults.warnings])


def _round(row: TableRow) -> NormRound:
    cells = row.cells
    number, result = results.round_number(cells["round"]), _result(cells["result"])
    name, rating, federation = cells["opponent"], fields.rating(cells["rating"]), fields.federation(cells["federation"])
    held = [] if fields.is_empty(cells["title"]) else re.split("[ /,+]+", cells["title"])  # as in FM/WGM
    titles = frozenset(filter(None, map(fields.title, held)))
    is_nobody = (fields.is_empty(name) or results.is_bye_word(name)) and not (rating or federation or titles)
    if is_nobody and result in SCORES:
        raise BadValue("A game needs an opponent. For a bye write U (given by the pairing), H or Z as the result.")
    key = tuple(words(name)) or (rating, titles, federation)
    return NormRound(number, result, None if is_nobody else NormOpponent(key, rating, titles, federation))


def _result(text: str) -> Result:
    cell = fields.plain(text).lstrip("'")
    if cell in _RESULTS:
        return _RESULTS[cell]
    if re.fullmatch(r"[01]|[01]?[.,][0-9]+", cell) and (score := float(cell.replace(",", "."))) in _BY_SCORE:
        return _BY_SCORE[score]
    raise BadValue(
        f"The result {quoted(text)} is not the player's own 1, = or 0, a forfeit + or -, or a bye U, H or Z."
    )
