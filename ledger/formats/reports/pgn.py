"""Results from the tags of a PGN file."""

import re
from dataclasses import replace

from ledger.formats import fields, results
from ledger.formats.dates import DateOrder, Period
from ledger.formats.faults import Faults, quoted
from ledger.formats.pgn import PgnGame, split_games
from ledger.formats.rates_of_play import from_seconds
from ledger.formats.reports import pairings, pgn_games, roster
from ledger.formats.reports.pairings import StatedPairing
from ledger.formats.values import Entrant, ReportFile, Result

_SIGNATURE = re.compile(r'^[ \t]{0,20}\[(?:Event|White|Black|Result) +"', re.MULTILINE | re.IGNORECASE)


def is_pgn(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def read_pgn(text: str, filename: str, near: Period | None, order: DateOrder | None, faults: Faults) -> ReportFile:
    games = list(split_games(text, filename))
    faults.errors += [game.damage for game in games if game.damage]
    moves = [pgn_games.half_moves(game) for game in games]
    pgn_games.check_games(games, moves, faults)
    stated = [pairing for game, own in zip(games, moves, strict=True) if (pairing := _pairing(game, len(own), faults))]
    events = list(dict.fromkeys(game.tag("event") for game in games if game.tag("event")))
    sites = {game.tag("site") for game in games}
    if len(events) > 1:
        faults.warn(f"The games name {len(events)} events, such as {quoted(events[0])} and {quoted(events[1])}.")
    report = pairings.assemble(stated, filename, near, order, faults)
    time_control = faults.optional(fields.name, pgn_games.time_control(games, faults), 1)
    return replace(
        report,
        name=faults.optional(fields.name, events[0], games[0].line) if len(events) == 1 else None,
        place=faults.optional(fields.name, sites.pop(), games[0].line) if len(sites) == 1 else None,
        time_control=time_control,
        coded_time_control=time_control if from_seconds(time_control or "") else None,
        format="pgn",
    )


def _pairing(game: PgnGame, moves: int, faults: Faults) -> StatedPairing | None:
    errors_before = len(faults.errors)
    round = faults.needed(results.round_number, game.tag("round"), game.line) if game.tag("round") else None
    white, black = _player(game, "white", moves, round, faults), _player(game, "black", moves, round, faults)
    player = white or black
    if player is None:
        faults.error("The game has no players.", game.line, round=round)
        return None
    text, label = game.lower_tags.get("result", pgn_games.ending(game)), roster.label(player)
    # Vega writes a bye without its score. A game that merely lacks a name is no such bye.
    is_bye = any(results.is_bye_word(game.tag(side)) for side in ("white", "black"))
    has_no_result = results.is_unfinished(text) and bool((white and black) or is_bye)
    result = None if has_no_result else _result(game, text, label, round, faults)
    if len(faults.errors) > errors_before:
        return None
    day = "" if "?" in game.tag("date") else game.tag("date") or game.tag("utcdate")
    if not (white and black):
        if not ((game.tag("white") and game.tag("black")) or pgn_games.is_marked_unplayed(game)):
            faults.warn("The game names no opponent, and is taken as a bye.", game.line, label, round)
        if has_no_result:
            faults.remark("The bye has no score, and is recorded without points.", game.line, label)
        scored = "x" if has_no_result else results.for_bye(text, is_black=not white)
        return StatedPairing(game.line, round, "", player, None, scored, day)
    penalty = results.penalty(text)
    if result and not pgn_games.was_played(game, moves):
        result = results.UNPLAYED.get(result, result)
        penalty = None if penalty == "00" else penalty  # 0-0 is then a double forfeit
    # Two games of a double round may carry the same round, but then the colours differ.
    leg = f"{game.tag('round')} {white.id or white.name}"
    board = faults.optional(results.board, game.tag("board"), game.line)
    return StatedPairing(game.line, round, leg, white, black, result, day, board, penalty)


def _result(game: PgnGame, text: str, label: str, round: int | None, faults: Faults) -> Result | None:
    result, ending = faults.needed(results.result, text, game.line, label, round), pgn_games.ending(game)
    is_over_the_board = ending in ("1-0", "0-1", "1/2-1/2")
    if result in ("1", "=", "0") and is_over_the_board and results.result(ending) != result:
        faults.error(f"The Result tag says {text}, but the moves end with {ending}.", game.line, label, round)
    return result


def _player(game: PgnGame, side: str, moves: int, round: int | None, faults: Faults) -> Entrant | None:
    """None for the missing opponent of a bye."""
    line = game.line
    name = faults.needed(fields.name, game.tag(side), line, side.title(), round)
    label = name or side.title()
    id_text = game.tag(f"{side}fideid") or game.tag(f"{side}id")
    id, code = faults.needed(fields.id_or_code, id_text, line, label, round) or (None, None)
    player = Entrant(
        line=line,
        id=id,
        name=name or (None if id or code else label),
        rating=faults.optional(fields.rating, game.tag(f"{side}elo"), line, label, routine=False),
        federation=faults.optional(
            fields.federation, game.tag(f"{side}fed") or game.tag(f"{side}country"), line, label
        ),
        title=faults.optional(fields.title, game.tag(f"{side}title"), line, label),
        team=faults.optional(fields.name, game.tag(f"{side}team"), line, label),
        national_id=code,
    )
    is_nameless = not (id or code or game.tag(side))
    if moves < 2 and (is_nameless or results.is_bye(player)):
        return None
    if is_nameless:
        faults.error("The player has neither a name nor an id.", line, label, round)
    return player
