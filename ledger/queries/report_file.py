"""A report on file, turned back into what a report file holds."""

from collections.abc import Hashable
from typing import cast

from ledger.decisions.desk import View
from ledger.errors import NotFound
from ledger.events.results import GUEST, Crosstable, Report, ResultsReported
from ledger.formats.values import Bye, Entrant, Game, ReportFile, Result, Solution
from ledger.projections.history import History
from ledger.projections.records import Player
from ledger.projections.register import IdKind
from ledger.projections.viewpoint import LATEST_LIST, survivors


def report_file(view: View, code: str, ids: IdKind = "ledger") -> ReportFile:
    """All parts together. Each player has the rating of the list in force at the start, and a guest no id."""
    state, tournament = view.state, view.state.tournament(code)
    registration, aliases = tournament.now.registration, survivors(state)
    reports = [state.event(part.seq, ResultsReported).report for part in tournament.now.parts]
    if not reports:
        raise NotFound(f"{tournament.code} has no report on file.")
    history = History(state, registration.pool, LATEST_LIST)
    members = {aliases.get(id, id) for report in reports for id in report.roster} - {GUEST}
    in_force = history.list_in_force(registration.start)
    standings = history.standings(in_force.date, members) if in_force else {}
    register, names = state.players.many(members), view.names(members)

    entrants: dict[Hashable, Entrant] = {}
    seats: dict[Hashable, int] = {}
    games: list[Game] = []
    byes: list[Bye] = []
    solutions: list[Solution] = []
    for report in reports:
        guests, keys = {guest.seat: guest for guest in report.guests}, []
        for seat, id in enumerate(report.roster):
            player = register.get(aliases.get(id, id)) or Player(GUEST)
            guest, standing = guests.get(seat), standings.get(player.id)
            name = view.texts.get(guest.name) if guest else names.get(player.id)
            key: Hashable = player.id or (name if name and name not in keys else object())
            keys.append(key)
            seats.setdefault(key, len(seats))
            entrants[key] = Entrant(
                line=seats[key] + 1,
                id=(player.fide_id if ids == "fide" else player.id) or None,
                name=name or (f"Guest {seats[key] + 1}" if guest else None),
                rating=guest.rating if guest else standing.rating if standing else None,
                federation=player.federation,
                birth_year=player.birth_year,
                sex=player.sex,
                title=player.title,
                team=report.teams[seat] if report.teams else None,
                points=report.table.points[seat]
                if isinstance(report.table, Crosstable) and report.table.points
                else None,
            )
        _add_results(report, [seats[key] for key in keys], games, byes, solutions)
    r = registration
    return ReportFile(
        tuple(entrants.values()), tuple(games), tuple(byes), tuple(solutions),
        name=r.name, place=r.place, start=r.start, end=r.end, system=r.system, time_control=r.time_control,
    )  # fmt: skip


def _add_results(
    report: Report, seats: list[int], games: list[Game], byes: list[Bye], solutions: list[Solution]
) -> None:
    table = report.table
    if isinstance(table, Crosstable):
        dates = dict(table.round_dates)
        for number, white, black, result in zip(
            table.games.round, table.games.white, table.games.black, table.games.result, strict=True
        ):
            games.append(Game(number, seats[white], seats[black], cast(Result, result), dates.get(number)))
        for number, seat, half_points in zip(table.byes.round, table.byes.seat, table.byes.half_points, strict=True):
            byes.append(Bye(number, seats[seat], half_points))
    else:
        for seat, score in enumerate(table.scores):
            rounds, minutes = table.rounds[seat] if table.rounds else (), table.minutes[seat] if table.minutes else None
            solutions.append(Solution(seats[seat], score, rounds, minutes))
