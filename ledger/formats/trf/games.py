"""A TRF states each game twice, once on each player's line. A game counts only if the two agree."""

from collections.abc import Mapping
from datetime import date
from operator import attrgetter

from ledger.formats.faults import Faults
from ledger.formats.trf.players import TrfCell, TrfPlayer
from ledger.formats.values import AWARDED, PLAYED, Bye, ByeKind, Game, Result

# By White's code, then Black's.
_RESULTS: dict[str, Result] = {"10": "1", "==": "=", "01": "0", "+-": "+", "-+": "-", "--": "x"}
_RESULTS |= AWARDED
_BYES: dict[str, tuple[int, ByeKind]] = {"U": (2, "U"), "F": (2, "F")}
_BYES |= dict.fromkeys("+1W", (2, "+")) | dict.fromkeys("H=D", (1, "H")) | dict.fromkeys("Z-0L", (0, "Z"))
_UNFINISHED = ("", "?", "*")
_ABSENT = TrfCell(0, "", "")


def games_and_byes(
    players: Mapping[int, TrfPlayer], unread: set[int], days: Mapping[int, date], faults: Faults
) -> tuple[tuple[Game, ...], tuple[Bye, ...]]:
    """`players` is by starting number, and `unread` holds the numbers whose lines already have an error."""
    seats = {number: seat for seat, number in enumerate(players)}
    games, byes = [], []
    for player in players.values():
        for round, cell in player.cells.items():
            if not cell.opponent:
                if cell.result in _BYES:
                    byes.append(Bye(round, seats[player.number], *_BYES[cell.result]))
                if cell.result in ("1", "=", "0") and cell.colour:
                    message = "There is a colour and a result but no opponent, so this is taken as a bye."
                    faults.warn(message, player.entrant.line, player.label, round)
            elif cell.opponent not in unread and (opponent := _opponent(player, round, players, faults)):
                if player.number > opponent.number:
                    continue  # the game is taken from the other line
                white, black = _by_colour(player, opponent, round)
                if result := _result(white, black, round, days.get(round), faults):
                    game = Game(round, seats[white.number], seats[black.number], result, days.get(round))
                    games.append(_as_stated(game, white.cells[round], black.cells[round]))
    games.sort(key=attrgetter("round", "white"))
    byes.sort(key=attrgetter("round", "seat"))
    return tuple(games), tuple(byes)


def _as_stated(game: Game, white: TrfCell, black: TrfCell) -> Game:
    codes, colours_known = white.result + black.result, white.colour != black.colour
    return game._replace(colours_known=colours_known, awarded=codes if codes in AWARDED else None)


def _opponent(player: TrfPlayer, round: int, players: Mapping[int, TrfPlayer], faults: Faults) -> TrfPlayer | None:
    """The opponent, if their line names this player in return."""
    number = player.cells[round].opponent
    opponent = players.get(number)
    if opponent is None:
        message = f"The opponent, number {number}, has no line in the file. Is the file cut short?"
    elif opponent is player:
        message = "The player is paired with themselves."
    elif round in opponent.unread_rounds:
        return None
    elif (named := opponent.cells.get(round, _ABSENT).opponent) != player.number:
        shown = f"number {named} as the opponent" if named else "no opponent"
        message = f"The opponent is {opponent.label}, but line {opponent.entrant.line} has {shown} in this round."
    else:
        return opponent
    faults.error(message, player.entrant.line, player.label, round)
    return None


def _by_colour(player: TrfPlayer, opponent: TrfPlayer, round: int) -> tuple[TrfPlayer, TrfPlayer]:
    ours, theirs = player.cells[round].colour, opponent.cells[round].colour
    is_black = ours == "b" if ours else theirs == "w"
    return (opponent, player) if is_black else (player, opponent)


def _result(white: TrfPlayer, black: TrfPlayer, round: int, day: date | None, faults: Faults) -> Result | None:
    ours, theirs = white.cells[round], black.cells[round]
    result = _RESULTS.get(ours.result + theirs.result)
    if result and ours.colour != theirs.colour:
        return result
    place = white.entrant.line, white.label, round
    other = f"{black.label} (line {black.entrant.line})"
    if ours.result in _UNFINISHED or theirs.result in _UNFINISHED:
        faults.error(
            f"The game against {other} is unfinished: its result is missing. Enter it on both lines.", *place, day
        )
    elif result is None:
        faults.error(f'The result "{ours.result}" contradicts the "{theirs.result}" of {other}.', *place)
    elif result in PLAYED and ours.colour and ours.colour == theirs.colour:
        faults.error(f'This player and {other} both have the colour "{ours.colour}".', *place)
    else:
        if result in PLAYED and not (ours.colour or theirs.colour):
            faults.warn_once("A game has no colours, and is recorded without them.", *place[:2], routine=True)
        return result
    return None
