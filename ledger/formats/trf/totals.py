"""Compares the points that a TRF states with its rounds. Rating never uses them, so a difference is a warning."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal

from ledger.formats.faults import Faults
from ledger.formats.trf.players import RESULTS, TrfCell, TrfPlayer

Scoring = dict[str, Decimal]

_USUAL: Scoring = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "A": Decimal(0)}
_UNDECLARED = [_USUAL | {"W": Decimal(win), "D": Decimal(1)} for win in (3, 2)]
# The names that records 162, XXS and BB give to outcomes. A is an absence and P the pairing's bye.
_SYNONYMS = {"Z": "A", "ZPB": "A", "U": "P", "PAB": "P", "WW": "W", "WD": "D", "WL": "L"}
_OUTCOMES = dict.fromkeys("1+WF", "W") | dict.fromkeys("=DH", "D") | dict.fromkeys("0L", "L") | {"U": "P"}
_SETTING = re.compile(r"\b([A-Z]{1,3})[ =]{0,9}([0-9]{1,3}(?:\.[0-9]{1,3})?)")


def declared_scoring(records: Iterable[str]) -> Scoring:
    stated = [
        setting for record in records for setting in _SETTING.findall(record[3:] if record[0] != "B" else record[2:])
    ]
    return {_SYNONYMS.get(outcome, outcome): Decimal(points) for outcome, points in stated}


def total_of(cells: Iterable[TrfCell], declared: Scoring) -> Decimal:
    return _total(cells, _by_result(_USUAL | declared))


def checked_scoring(players: Collection[TrfPlayer], declared: Scoring, faults: Faults) -> Scoring:
    """The scoring as declared or, failing that, as the totals show it."""
    paired = [round for player in players for round, cell in player.cells.items() if cell.opponent and cell.result]
    last = max(paired, default=0)
    points = _by_result(_USUAL | declared)
    differing = [player for player in players if not _agrees(player, points, last)]
    for scoring in _UNDECLARED if differing and not declared else ():
        if all(_agrees(player, _by_result(scoring), last) for player in players):
            faults.remark(f"The totals give {scoring['W']} points for a win and 1 for a draw. Rating uses 1 and ½.")
            return {outcome: scoring[outcome] for outcome in "WD"}
    for player in differing:
        total = _total(player.cells.values(), points)
        message = f"The total is {player.entrant.points}, but the rounds add up to {total}. Rating uses the rounds."
        faults.remark(message, player.entrant.line, player.label)
    return declared


def _by_result(scoring: Scoring) -> Scoring:
    """The points for each result that a cell can hold."""
    return {result: scoring.get(_OUTCOMES.get(result, "A"), scoring["W"]) for result in RESULTS.strip()}


def _agrees(player: TrfPlayer, points: Scoring, last_round: int) -> bool:
    """Programs differ on whether a bye in a round still to be played is in the total."""
    stated, so_far = player.entrant.points, (cell for round, cell in player.cells.items() if round <= last_round)
    return stated is None or stated == _total(player.cells.values(), points) or stated == _total(so_far, points)


def _total(cells: Iterable[TrfCell], points: Scoring) -> Decimal:
    return sum([points[cell.result] for cell in cells if cell.result], Decimal(0))
