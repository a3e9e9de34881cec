"""One player under two starting numbers: after a re-entry, or in the second half of a double round-robin."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ledger.common.likeness import name_key
from ledger.formats import limits
from ledger.formats.faults import Faults
from ledger.formats.reports import roster
from ledger.formats.values import PLAYED, Entrant, Game, ReportFile


def joined(report: ReportFile, faults: Faults) -> tuple[ReportFile, set[int]]:
    """The report with each such player's games under the first number, and the seats that are left empty.

    It is unchanged if someone would then have two games in a round.
    """
    firsts = _first_seats(report)
    if not firsts:
        return report, set()
    games = _moved(report, firsts, 0)
    # Two halves that never meet may each be numbered from round 1.
    are_halves = all((game.white in firsts) == (game.black in firsts) for game in report.games)
    shift = max(game.round for game in report.games) if are_halves and _has_clash(games) else 0
    games = _moved(report, firsts, shift)
    if _has_clash(games) or 2 * shift > limits.MAX_ROUNDS:
        return report, set()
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
    return replace(
        report, entrants=tuple(entrants), games=games, byes=tuple(byes[place] for place in sorted(byes))
    ), set(firsts)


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
