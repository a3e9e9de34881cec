"""When a game in a PGN file is a game to rate: both players moved, it is ordinary chess, and it stands there once."""

import re
from collections import Counter
from collections.abc import Sequence

from ledger.common.text import some
from ledger.formats.faults import Faults, quoted
from ledger.formats.pgn import PgnGame
from ledger.formats.rates_of_play import from_seconds, from_words
from ledger.formats.results import is_bye_word

_ENDING = re.compile(r"(?:(?:1/2|½|[01])-(?:1/2|½|[01])|\*|[+-][/:]?[+-])$")
_VARIATION = re.compile(r"\([^()]*\)")
_DEEPEST_VARIATION = 20
_MOVE = re.compile(r"[^\s.]*?[a-h][1-8]\S*|[O0o]-[O0o]\S*")
_UNPLAYED = {"unplayed", "forfeit", "default", "walkover", "no show", "bye"}
_ORDINARY = {"", "standard", "chess", "normal", "classical", "from position"}
_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"
# Two players may repeat a short game or a known draw. They do not repeat a win of this many half-moves.
_UNREPEATABLE = 20
# The rounds of one event may have different rates, but none takes more than twice as long as another.
_MOST_TIMES_LONGER = 2


def ending(game: PgnGame) -> str:
    """The result at the end of the moves, if there is one."""
    found = _ENDING.search(game.moves[-20:])
    return found[0] if found else ""


def half_moves(game: PgnGame) -> list[str]:
    """Those of the main line."""
    line = game.moves.removesuffix(ending(game))
    for _ in range(_DEEPEST_VARIATION):
        line, removed = _VARIATION.subn(" ", line)
        if not removed:
            break
    return [word.rstrip("+#!?") for word in re.split(r"[\s.]+", line) if _MOVE.fullmatch(word)]


def was_played(game: PgnGame, moves: int) -> bool:
    """Many files hold results alone, so a game without any moves counts unless it is marked."""
    return moves > 1 or not (moves or is_marked_unplayed(game))


def is_marked_unplayed(game: PgnGame) -> bool:
    return game.tag("termination").lower() in _UNPLAYED


def check_games(games: Sequence[PgnGame], moves: Sequence[list[str]], faults: Faults) -> None:
    if games and moves[-1] and not ending(games[-1]):
        faults.error("The last game's moves do not end with a result. Is the file cut short?", games[-1].line)
    some_have_moves = any(moves)
    for game, own in zip(games, moves, strict=True):
        _check_ordinary_chess(game, faults)
        if doubt := _doubt(game, len(own), some_have_moves):
            faults.warn(doubt, game.line)
    _check_copies(games, moves, faults)


def time_control(games: Sequence[PgnGame], faults: Faults) -> str:
    """That of most games. A play-off at a faster rate is often in the same file."""
    stated = Counter(filter(None, (game.tag("timecontrol") for game in games)))
    usual = max(stated, key=stated.__getitem__, default="")
    others = [game for game in games if game.tag("timecontrol") not in ("", usual)]
    far = [game for game in others if _is_another_kind_of_play(game.tag("timecontrol"), usual)]
    if far:
        faults.error(
            f"These games are far faster or slower than the rest, at {quoted(usual)}, as a play-off would be: "
            f"{_with_rates(far)}. Remove them. If they are to be rated with the rest, remove their TimeControl tags."
        )
    elif others:
        faults.warn(f"These games have another time control than {quoted(usual)}: {_with_rates(others)}.")
    return usual


def _is_another_kind_of_play(time_control: str, usual: str) -> bool:
    rates = [from_seconds(text) or from_words(text) for text in (time_control, usual)]
    minutes = [rate.minutes for rate in rates if rate]
    return bool(minutes) and max(minutes) > min(minutes) * _MOST_TIMES_LONGER


def _with_rates(games: Sequence[PgnGame]) -> str:
    tags = [(game.line, *(quoted(game.tag(name)) for name in ("white", "black", "timecontrol"))) for game in games]
    return some([f"line {line}, {white} against {black}, at {rate}" for line, white, black, rate in tags])


def _check_ordinary_chess(game: PgnGame, faults: Faults) -> None:
    if game.tag("variant").lower() not in _ORDINARY:
        faults.error(
            f"The game is of the variant {quoted(game.tag('variant'))}, and cannot be rated. Remove it.", game.line
        )
    elif game.tag("fen") and not game.tag("fen").startswith(_START):
        faults.error("The game does not begin from the usual position, and cannot be rated. Remove it.", game.line)


def _doubt(game: PgnGame, moves: int, some_have_moves: bool) -> str | None:
    if moves == 1:
        return "Only one player has moved, so the game is recorded as not played."
    if moves and is_marked_unplayed(game):
        return "The game is marked as not played, but both players have moved, so it counts. If not, remove the moves."
    has_result = game.tag("result") in ("1-0", "0-1", "1/2-1/2")
    has_players = all(game.tag(side) and not is_bye_word(game.tag(side)) for side in ("white", "black"))
    if some_have_moves and not moves and has_result and has_players and not is_marked_unplayed(game):
        return 'The game has no moves but counts as played. For a forfeit, add [Termination "unplayed"].'
    return None


def _check_copies(games: Sequence[PgnGame], moves: Sequence[list[str]], faults: Faults) -> None:
    firsts: dict[tuple[str, ...], PgnGame] = {}
    for game, own in zip(games, moves, strict=True):
        first = firsts.setdefault((*map(game.tag, ("white", "black", "result")), *own), game)
        if first is game or not own or (game.tag("round") and game.tag("round") == first.tag("round")):
            continue  # a repeated round is reported with the pairings
        rounds = {copy.tag("round").partition(".")[0] for copy in (game, first)} - {""}
        same_occasion = len(rounds) < 2 and game.tag("date") == first.tag("date")
        if same_occasion or (len(own) >= _UNREPEATABLE and game.tag("result") != "1/2-1/2"):
            faults.error(f"The game is a copy of the one on line {first.line}. Remove one.", game.line)
        else:
            faults.warn(f"The players and moves are those on line {first.line}. If it is a copy, remove it.", game.line)
