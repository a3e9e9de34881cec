"""A crosstable states each game twice. The two sides must agree, and then make one game."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from ledger.formats.faults import Faults
from ledger.formats.reports import roster
from ledger.formats.reports.crosstable_cells import CellEntry
from ledger.formats.values import HALF_POINTS, PENALTIES, Bye, Entrant, Game, Result

Entries = dict[tuple[int, int], CellEntry]  # by seat and round

_RESULTS: dict[str, Result] = {"10": "1", "01": "0", "==": "=", "+-": "+", "-+": "-", "--": "x", "+0": "+", "0+": "-"}


def disagreements(entries: Entries) -> int:
    return sum(entry.opponent is not None and not _reply(entries, *place) for place, entry in entries.items())


def games_and_byes(
    entries: Entries, entrants: Sequence[Entrant], faults: Faults, *, rounds_known: bool
) -> tuple[tuple[Game, ...], tuple[Bye, ...]]:
    games, byes = [], []
    for (seat, round), entry in sorted(entries.items(), key=lambda item: item[0][::-1]):
        place = entrants[seat].line, roster.label(entrants[seat]), round if rounds_known else None
        if entry.opponent is None:
            byes.append(Bye(round, seat, HALF_POINTS[entry.score][0]))
        elif entry.opponent < 0:
            faults.error("No player has the opponent's number. Is the table cut short?", *place)
        elif not (reply := _reply(entries, seat, round)):
            line = entrants[entry.opponent].line
            faults.error(f"The opponent's row, on line {line}, lacks this game or gives the same colour.", *place)
        elif entry.colour == "w" or (not entry.colour and seat < entry.opponent):
            scores, against = entry.score + reply.score, roster.label(entrants[entry.opponent])
            game = Game(round, seat, entry.opponent, _RESULTS.get(scores, "x"), colours_known=bool(entry.colour))
            if scores in PENALTIES:
                game = game._replace(awarded=scores)
            elif scores not in _RESULTS:
                faults.error(f"The result is not the one that the row of {against} gives.", *place)
            games.append(game)
    if not faults.errors:
        _check_totals(entries, entrants, faults)
    return tuple(games), tuple(byes)


def _reply(entries: Entries, seat: int, round: int) -> CellEntry | None:
    """The opponent's side of a game, if it names this player and the other colour."""
    entry = entries[seat, round]
    if entry.opponent is None or entry.opponent == seat:
        return None
    reply = entries.get((entry.opponent, round))
    return reply if reply and reply.opponent == seat and entry.colour + reply.colour in ("", "wb", "bw") else None


def _check_totals(entries: Entries, entrants: Sequence[Entrant], faults: Faults) -> None:
    half_points: Counter[int] = Counter()
    for (seat, _), entry in entries.items():
        half_points[seat] += HALF_POINTS[entry.score][0]
    for seat, entrant in enumerate(entrants):
        if entrant.points not in (None, total := Decimal(half_points[seat]) / 2):
            message = f"The total is {entrant.points}, but the results add up to {total}."
            faults.warn(message, entrant.line, roster.label(entrant))
