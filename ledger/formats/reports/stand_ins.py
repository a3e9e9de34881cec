"""Lines of a report that stand for no real player: a player entered twice, and the dummy that evens out a field."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from ledger.common.likeness import name_key
from ledger.formats import limits, results
from ledger.formats.faults import Faults
from ledger.formats.reports import roster
from ledger.formats.values import HALF_POINTS, PLAYED, Bye, Entrant, Game, ReportFile


def without_stand_ins(report: ReportFile, faults: Faults) -> ReportFile:
    """Whoever was paired with one has a bye. Two people with one id are an error if both have games."""
    report = _under_first_numbers(report, faults)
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
    games, byes = [], [bye for bye in report.byes if bye.seat not in stand_ins]
    for game in report.games:
        if game.white not in stand_ins and game.black not in stand_ins:
            games.append(game)
        else:
            sides = zip((game.white, game.black), HALF_POINTS[game.result], strict=True)
            byes += [Bye(game.round, seat, half_points) for seat, half_points in sides if seat not in stand_ins]
    staying = [seat for seat in range(len(report.entrants)) if seat not in stand_ins]
    return replace(report, games=tuple(games), byes=tuple(byes)).with_only(staying)


def _under_first_numbers(report: ReportFile, faults: Faults) -> ReportFile:
    """A player has two starting numbers after a re-entry, or in the second half of a double round-robin.

    Their games go under the first number, unless someone would then have two games in a round.
    """
    firsts = _first_seats(report)
    if not firsts:
        return report
    games = _moved(report, firsts, 0)
    # Two halves that never meet may each be numbered from round 1.
    are_halves = all((game.white in firsts) == (game.black in firsts) for game in report.games)
    shift = max(game.round for game in report.games) if are_halves and _has_clash(games) else 0
    games = _moved(report, firsts, shift)
    if _has_clash(games) or 2 * shift > limits.MAX_ROUNDS:
        return report
    entrants = list(report.entrants)
    for later, first in firsts.items():
        one, other = entrants[first], entrants[later]
        faults.warn(f"This is the player on line {one.line}. The games of both count.", other.line, roster.label(one))
        entrants[first] = one._replace(points=None, rank=None)
    if shift:
        faults.warn(f"The games under the second numbers are taken as rounds {shift + 1} to {2 * shift}.")
    playing = {(game.round, seat) for game in games for seat in (game.white, game.black)}
    moved = (
        replace(bye, round=bye.round + shift * (bye.seat in firsts), seat=firsts.get(bye.seat, bye.seat))
        for bye in report.byes
    )
    byes = {(bye.round, bye.seat): bye for bye in moved if (bye.round, bye.seat) not in playing}
    joined = replace(report, entrants=tuple(entrants), games=games, byes=tuple(byes[place] for place in sorted(byes)))
    return _without(joined, firsts)


def _first_seats(report: ReportFile) -> dict[int, int]:
    """By each later seat of someone who has played under two, the first."""
    playing = sorted({seat for game in report.games if game.result in PLAYED for seat in (game.white, game.black)})
    people = {seat: _person(report.entrants[seat]) for seat in playing}
    # Two players without ids may be namesakes, but a whole field is not.
    all_twice = len(playing) > 2 and set(Counter(people.values()).values()) == {2}
    seats: dict[object, int] = {}
    firsts = {seat: seats.setdefault(person, seat) for seat, person in people.items() if person[0] or all_twice}
    return {seat: first for seat, first in firsts.items() if seat != first}


def _person(entrant: Entrant) -> tuple[object, ...]:
    return entrant.id or entrant.national_id, name_key(entrant.name or ""), entrant.birth_year


def _moved(report: ReportFile, firsts: Mapping[int, int], shift: int) -> tuple[Game, ...]:
    games = (
        game._replace(
            round=game.round + shift * (game.white in firsts),
            white=firsts.get(game.white, game.white),
            black=firsts.get(game.black, game.black),
        )
        for game in report.games
    )
    return tuple(sorted(games, key=lambda game: game.round))


def _has_clash(games: tuple[Game, ...]) -> bool:
    return len({(game.round, seat) for game in games for seat in (game.white, game.black)}) < 2 * len(games)
