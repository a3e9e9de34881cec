"""Results from the headers of a PGN file. The moves are only looked at to see that a game is whole."""

import re
from dataclasses import replace

from ledger.formats import fields
from ledger.formats.dates import DateOrder, Period
from ledger.formats.faults import Faults, quoted
from ledger.formats.pgn import PgnGame, split_games
from ledger.formats.reports import pairings, results, roster
from ledger.formats.reports.pairings import Pairing
from ledger.formats.values import PLAYED, Entrant, ReportFile, Result

_SIGNATURE = re.compile(r'^[ \t]{0,20}\[(?:Event|White|Black|Result) +"', re.MULTILINE | re.IGNORECASE)
_ENDING = re.compile(r"(?:1-0|0-1|1/2-1/2|½-½|\*|[+-][/:]?[+-]|0-0)$")
_UNPLAYED = {"unplayed", "forfeit", "default", "walkover", "no show"}


def is_pgn(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def read_pgn(text: str, filename: str, near: Period | None, order: DateOrder | None, faults: Faults) -> ReportFile:
    games = list(split_games(text, filename))
    faults.errors += [game.damage for game in games if game.damage]
    _check_whole(games, faults)
    stated = [pairing for game in games if (pairing := _pairing(game, faults))]
    events = list(dict.fromkeys(game.tag("event") for game in games if game.tag("event")))
    sites = {game.tag("site") for game in games}
    if len(events) > 1:
        faults.warn(f"The games name {len(events)} events, such as {quoted(events[0])} and {quoted(events[1])}.")
    report = pairings.assemble(stated, filename, near, order, faults)
    return replace(
        report,
        name=faults.optional(fields.name, events[0], games[0].line) if len(events) == 1 else None,
        place=faults.optional(fields.name, sites.pop(), games[0].line) if len(sites) == 1 else None,
    )


def _has_moves(game: PgnGame) -> bool:
    return any(map(str.isalpha, game.moves))


def _check_whole(games: list[PgnGame], faults: Faults) -> None:
    """Signs of a file cut short, joined twice, or holding forfeits as if they were games."""
    if games and _has_moves(games[-1]) and not _ENDING.search(games[-1].moves[-20:]):
        faults.error("The last game's moves do not end with a result. Is the file cut short?", games[-1].line)
    some_have_moves = any(_has_moves(game) for game in games)
    first_lines: dict[tuple[str, ...], int] = {}
    for game in games:
        if _has_moves(game):
            whole = (*map(game.tag, ("white", "black", "round", "date")), game.moves)
            if (first := first_lines.setdefault(whole, game.line)) != game.line and not game.tag("round"):
                faults.error(f"The game is a copy of the one on line {first}. Remove one.", game.line)
        elif some_have_moves and game.tag("result") in ("1-0", "0-1", "1/2-1/2") and not _is_unplayed(game):
            faults.warn(
                'The game has no moves but counts as played. For a forfeit, add [Termination "unplayed"].', game.line
            )


def _is_unplayed(game: PgnGame) -> bool:
    return game.tag("termination").lower() in _UNPLAYED and not _has_moves(game)


def _pairing(game: PgnGame, faults: Faults) -> Pairing | None:
    errors_before = len(faults.errors)
    round = faults.needed(results.round_number, game.tag("round"), game.line) if game.tag("round") else None
    white, black = _player(game, "white", round, faults), _player(game, "black", round, faults)
    result = _result(game, roster.label(white), round, faults)
    if result is None or len(faults.errors) > errors_before:
        return None
    day = "" if "?" in game.tag("date") else game.tag("date") or game.tag("utcdate")
    if (white.name or "").lower() == "bye":
        return Pairing(game.line, round, "", black, None, results.FOR_BLACK.get(result, result), day)
    # Two games of a double round may carry the same round, but then the colours differ.
    leg = f"{game.tag('round')} {white.id or white.name}"
    return Pairing(game.line, round, leg, white, None if (black.name or "").lower() == "bye" else black, result, day)


def _result(game: PgnGame, label: str, round: int | None, faults: Faults) -> Result | None:
    ending = _ENDING.search(game.moves[-20:]) if game.moves else None
    text = game.lower_tags.get("result", ending[0] if ending else "")
    result = faults.needed(results.result, text, game.line, label, round)
    if (
        result
        and result in PLAYED
        and ending
        and ending[0] in ("1-0", "0-1", "1/2-1/2")
        and results.result(ending[0]) != result
    ):
        faults.error(f"The Result tag says {text}, but the moves end with {ending[0]}.", game.line, label, round)
    return results.UNPLAYED.get(result, result) if result and _is_unplayed(game) else result


def _player(game: PgnGame, side: str, round: int | None, faults: Faults) -> Entrant:
    line = game.line
    name = faults.needed(fields.name, game.tag(side), line, side.title(), round)
    label = name or side.title()
    id = faults.needed(fields.player_id, game.tag(f"{side}fideid") or game.tag(f"{side}id"), line, label, round)
    if id is None and not game.tag(side):
        faults.error("The player has neither a name nor an id.", line, label, round)
    return Entrant(
        line=line,
        id=id,
        name=name or (None if id else label),
        rating=faults.optional(fields.rating, game.tag(f"{side}elo"), line, label),
        federation=faults.optional(
            fields.federation, game.tag(f"{side}fed") or game.tag(f"{side}country"), line, label
        ),
        title=faults.optional(fields.title, game.tag(f"{side}title"), line, label),
        team=faults.optional(fields.name, game.tag(f"{side}team"), line, label),
    )
