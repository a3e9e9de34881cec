"""From a file's contents to the report that is stored, and whether two reports say the same."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from ledger.events.details import Details, Ranks
from ledger.events.results import GUEST, Byes, Crosstable, Games, Guest, Report, Scoresheet
from ledger.formats.values import Game, ReportFile
from ledger.office import Action
from ledger.reports.matching import Matched
from ledger.reports.report_details import as_received, packed


class Built(NamedTuple):
    file: ReportFile  # with the report's seats
    report: Report
    details: Details


def seats_in_play(file: ReportFile) -> set[int]:
    paired = {seat for game in file.games for seat in (game.white, game.black)}
    return paired | {bye.seat for bye in file.byes} | {solution.seat for solution in file.solutions}


def round_dates(games: Iterable[Game]) -> dict[int, date]:
    """Each round's earliest date, where the file has one."""
    dates: dict[int, date] = {}
    for game in games:
        if game.day:
            dates[game.round] = min(game.day, dates.get(game.round, game.day))
    return dict(sorted(dates.items()))


def seats_kept(file: ReportFile, whole: bool) -> list[int]:
    """A part of a long event has only those who play in it."""
    return list(range(len(file.entrants))) if whole else sorted(seats_in_play(file))


def build(action: Action, file: ReportFile, matched: Matched, whole: bool, ranked: bool = False) -> Built:
    """A part is `ranked` if it is the last, and its file has the whole event."""
    kept = seats_kept(file, whole)
    absent = sorted(matched.ids.keys() - set(kept)) if ranked else []
    ranks = [(matched.ids[seat], rank) for seat in absent if matched.ids[seat] and (rank := file.entrants[seat].rank)]
    file, roster = _seated(file, kept, whole, ranked), tuple(matched.ids[seat] for seat in kept)
    guests = tuple(
        Guest(seat=seat, name=action.personal(person.name, "name"), rating=person.rating)
        for seat, person in enumerate(file.entrants)
        if roster[seat] == GUEST
    )
    teams = tuple(person.team for person in file.entrants)
    table = _scoresheet(file) if file.solutions else _crosstable(file)
    report = Report(roster=roster, guests=guests, teams=teams if any(teams) else (), table=table)
    details = packed(action, file, report, [matched.how.get(seat) for seat in kept])
    return Built(file, report, details.model_copy(update={"other_ranks": Ranks.of(ranks)}) if ranks else details)


def _seated(file: ReportFile, kept: list[int], whole: bool, ranked: bool) -> ReportFile:
    """A part keeps no totals or starting numbers, because they describe the whole event."""
    file = replace(file, games=tuple(sorted(file.games, key=attrgetter("round"))))
    if whole:
        return file
    file = file.with_only(kept)
    entrants = (one._replace(points=None, number=None, rank=one.rank if ranked else None) for one in file.entrants)
    return replace(file, entrants=tuple(entrants))


def games_in(report: Report) -> Iterator[tuple[int, int, int, str]]:
    """The round, White's and Black's ids, and the result."""
    if isinstance(report.table, Crosstable):
        games, id_at = report.table.games, report.roster.__getitem__
        yield from zip(games.round, map(id_at, games.white), map(id_at, games.black), games.result, strict=True)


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


def seated_alike(one: Report, other: Report) -> bool:
    """The same table, seat for seat, so that the details of one fit the other."""
    tables = [
        (table.games, table.byes, table.round_dates) if isinstance(table, Crosstable) else table
        for table in (one.table, other.table)
    ]
    return one.roster == other.roster and tables[0] == tables[1]


def says_the_same(action: Action, one: Built, report: Report, details: Details | None) -> bool:
    """In every detail, whatever the order of the lines. Without `details`, only in what rating could read."""
    return _all_said(action, one.report, details and one.details) == _all_said(action, report, details)


def _all_said(action: Action, report: Report, details: Details | None) -> list[object]:
    file = as_received(action, report, details)
    people = [e._replace(line=0, number=None, points=e.points if details else None) for e in file.entrants]
    who = list(zip(report.roster, people, strict=True))
    rows = [
        *((who[game.white], who[game.black], game._replace(white=0, black=0)) for game in file.games),
        *((who[row.seat], replace(row, seat=0)) for row in file.byes),
        *((who[row.seat], replace(row, seat=0)) for row in file.solutions),
    ]
    return [
        Counter(who),
        Counter(rows),
        details and details.other_ranks,
        replace(file, entrants=(), games=(), byes=(), solutions=()),
    ]


def _crosstable(file: ReportFile) -> Crosstable:
    return Crosstable(
        games=Games(
            round=tuple(game.round for game in file.games),
            white=tuple(game.white for game in file.games),
            black=tuple(game.black for game in file.games),
            result="".join(game.result for game in file.games),
        ),
        byes=Byes.of([(bye.round, bye.seat, bye.half_points) for bye in file.byes]),
        round_dates=tuple(round_dates(file.games).items()),
    )


def _scoresheet(file: ReportFile) -> Scoresheet:
    solutions = sorted(file.solutions, key=lambda solution: solution.seat)
    return Scoresheet(
        scores=tuple(solution.score for solution in solutions),
        rounds=tuple(s.rounds for s in solutions) if any(s.rounds for s in solutions) else (),
        minutes=tuple(s.minutes for s in solutions) if any(s.minutes is not None for s in solutions) else (),
    )
