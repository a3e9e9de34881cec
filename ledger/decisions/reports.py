"""From a file's contents to the report that is stored, and whether two reports say the same."""

from collections.abc import Container, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from operator import attrgetter

from ledger.decisions.desk import Desk
from ledger.events.results import GUEST, Byes, Crosstable, Games, Guest, Report, Scoresheet
from ledger.formats.values import ReportFile


def only_rounds(file: ReportFile, rounds: Container[int]) -> ReportFile:
    games = tuple(game for game in file.games if game.round in rounds)
    return replace(file, games=games, byes=tuple(bye for bye in file.byes if bye.round in rounds))


def seats_in_play(file: ReportFile) -> set[int]:
    return {seat for game in file.games for seat in (game.white, game.black)} | {bye.seat for bye in file.byes}


def round_dates(file: ReportFile) -> dict[int, date]:
    """Each round's earliest date, where the file has one."""
    dates: dict[int, date] = {}
    for game in file.games:
        if game.day:
            dates[game.round] = min(game.day, dates.get(game.round, game.day))
    return dict(sorted(dates.items()))


def build(desk: Desk, file: ReportFile, ids: Mapping[int, int], whole: bool) -> Report:
    """A part of a long event has only those who play in it, and no totals."""
    entrants = list(range(len(file.entrants))) if whole else sorted(seats_in_play(file))
    seat_of = {entrant: seat for seat, entrant in enumerate(entrants)}
    people = [file.entrants[entrant] for entrant in entrants]
    guests = tuple(
        Guest(seat=seat, name=desk.personal(person.name, "name"), rating=person.rating)
        for seat, person in enumerate(people)
        if ids[entrants[seat]] == GUEST
    )
    teams = tuple(person.team for person in people) if any(person.team for person in people) else ()
    points = tuple(person.points for person in people if person.points is not None)
    table = (
        _scoresheet(file)
        if file.solutions
        else _crosstable(file, seat_of, points if whole and len(points) == len(people) else ())
    )
    return Report(roster=tuple(ids[entrant] for entrant in entrants), guests=guests, teams=teams, table=table)


def findings(
    report: Report, aliases: Mapping[int, int], rounds: Container[int] | None = None
) -> list[tuple[object, ...]]:
    """What a report says, whatever the order of its lines. With `rounds`, only who played whom there, and how."""
    who = [(aliases.get(id, id), 0) for id in report.roster]
    for guest in report.guests:
        who[guest.seat] = GUEST, (guest.rating or 0) if rounds is None else 0
    table = report.table
    if isinstance(table, Scoresheet):
        by_round, minutes = table.rounds or [()] * len(who), table.minutes or [None] * len(who)
        said: list[tuple[object, ...]] = list(
            zip(who, table.scores, by_round, [time or 0 for time in minutes], strict=True)
        )
    else:
        games = zip(table.games.round, table.games.white, table.games.black, table.games.result, strict=True)
        said = [
            (r, who[white], who[black], result) for r, white, black, result in games if rounds is None or r in rounds
        ]
    return sorted(said)


def identical(desk: Desk, one: Report, other: Report) -> bool:
    guests = [sorted(desk.texts.many(guest.name for guest in report.guests).values()) for report in (one, other)]
    return findings(one, {}) == findings(other, {}) and _extras(one) == _extras(other) and guests[0] == guests[1]


def _extras(report: Report) -> list[object]:
    """What a report says that no rating depends on."""
    who = report.roster
    said: list[object] = [sorted(who), sorted((who[seat], team) for seat, team in enumerate(report.teams) if team)]
    if isinstance(table := report.table, Crosstable):
        byes = zip(table.byes.round, map(who.__getitem__, table.byes.seat), table.byes.half_points, strict=True)
        said += [sorted(byes), table.round_dates, sorted(zip(who, table.points, strict=False))]
    return said


def rounds_of(report: Report) -> set[int]:
    return set(report.table.games.round) if isinstance(report.table, Crosstable) else set()


def pairings_in(report: Report) -> int:
    return len(report.table.games.result) if isinstance(report.table, Crosstable) else 0


def _crosstable(file: ReportFile, seat_of: Mapping[int, int], points: tuple[Decimal, ...]) -> Crosstable:
    games = sorted(file.games, key=attrgetter("round"))
    return Crosstable(
        games=Games(
            round=tuple(game.round for game in games),
            white=tuple(seat_of[game.white] for game in games),
            black=tuple(seat_of[game.black] for game in games),
            result="".join(game.result for game in games),
        ),
        byes=Byes.of([(bye.round, seat_of[bye.seat], bye.half_points) for bye in file.byes]),
        round_dates=tuple(round_dates(file).items()),
        points=points,
    )


def _scoresheet(file: ReportFile) -> Scoresheet:
    solutions = sorted(file.solutions, key=lambda solution: solution.seat)
    return Scoresheet(
        scores=tuple(solution.score for solution in solutions),
        rounds=tuple(s.rounds for s in solutions) if any(s.rounds for s in solutions) else (),
        minutes=tuple(s.minutes for s in solutions) if any(s.minutes is not None for s in solutions) else (),
    )
