"""Lines of a report that stand for no real player: a player entered twice, and the dummy that evens out a field."""

from collections.abc import Collection
from dataclasses import replace

from ledger.formats.faults import Faults
from ledger.formats.reports import results, roster, second_numbers
from ledger.formats.values import HALF_POINTS, PLAYED, Bye, Entrant, ReportFile


def without_stand_ins(report: ReportFile, faults: Faults) -> ReportFile:
    """Whoever was paired with one has a bye. Two people with one id are an error if both have games."""
    report, emptied = second_numbers.joined(report, faults)
    report = _without(report, emptied) if emptied else report
    stand_ins = _dummies(report, faults) | _entered_twice(report, faults)
    return _without(report, stand_ins) if stand_ins else report


def _dummies(report: ReportFile, faults: Faults) -> set[int]:
    """Someone who is really called Bye has an id, a rating or a year of birth, or has scored."""
    if report.format == "pgn" or not report.games:  # the PGN reader has already found its byes, from the moves
        return set()
    named = {seat for seat, entrant in enumerate(report.entrants) if results.is_bye(entrant)}
    for game in report.games:
        named -= {"1": {game.white}, "0": {game.black}, "=": {game.white, game.black}}.get(game.result, set())
    for dummy in (report.entrants[seat] for seat in sorted(named)):
        faults.warn("This is taken as the bye, not as a player.", dummy.line, dummy.name)
    return named


def _entered_twice(report: ReportFile, faults: Faults) -> set[int]:
    playing = {seat for game in report.games if game.result in PLAYED for seat in (game.white, game.black)}
    playing |= {solution.seat for solution in report.solutions}
    faulty = {error.line for error in faults.errors}  # a game that cannot be read may have been played
    playing |= {seat for seat, entrant in enumerate(report.entrants) if entrant.line in faulty}
    holders: dict[int | str, Entrant] = {}
    spare = set()
    for seat, entrant in sorted(enumerate(report.entrants), key=lambda pair: pair[0] not in playing):
        id = entrant.id or entrant.national_id
        if id and (holder := holders.setdefault(id, entrant)) is not entrant:
            also, place = f"The id {id} is also on line {holder.line}.", (entrant.line, roster.label(entrant))
            if seat in playing:
                faults.error(f"{also} Each player needs their own.", *place)
            else:
                faults.warn(f"{also} This line has no game, and is left out.", *place)
                spare.add(seat)
    return spare


def _without(report: ReportFile, stand_ins: Collection[int]) -> ReportFile:
    staying = [seat for seat in range(len(report.entrants)) if seat not in stand_ins]
    seat_of = {old: new for new, old in enumerate(staying)}
    games, byes = [], [replace(bye, seat=seat_of[bye.seat]) for bye in report.byes if bye.seat in seat_of]
    for game in report.games:
        if game.white in seat_of and game.black in seat_of:
            games.append(game._replace(white=seat_of[game.white], black=seat_of[game.black]))
        elif game.white in seat_of:
            byes.append(Bye(game.round, seat_of[game.white], HALF_POINTS[game.result][0]))
        elif game.black in seat_of:
            byes.append(Bye(game.round, seat_of[game.black], HALF_POINTS[game.result][1]))
    entrants = tuple(report.entrants[seat] for seat in staying)
    return replace(report, entrants=entrants, games=tuple(games), byes=tuple(byes))
