"""A report on file, turned back into what a report file holds."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from ledger.errors import NotFound
from ledger.events.results import GUEST, Crosstable, Report, ResultsReported, Scoresheet
from ledger.formats.values import Bye, Entrant, Game, ReportFile, Result, Solution
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import LATEST_LIST, survivors
from ledger.projections.state.lifecycle import Part
from ledger.projections.state.register import IdKind
from ledger.projections.state.view import View


@dataclass(frozen=True)
class JoinedPart:
    part: Part
    report: Report
    seats: tuple[int, ...]  # for each of the part's own seats, the position among all the entrants

    def games(self) -> Iterator[Game]:
        if isinstance(table := self.report.table, Crosstable):
            games, dates = table.games, dict(table.round_dates)
            for number, white, black, result in zip(games.round, games.white, games.black, games.result, strict=True):
                yield Game(number, self.seats[white], self.seats[black], cast(Result, result), dates.get(number))

    def byes(self) -> Iterator[Bye]:
        if isinstance(table := self.report.table, Crosstable):
            for number, seat, halves in zip(table.byes.round, table.byes.seat, table.byes.half_points, strict=True):
                yield Bye(number, self.seats[seat], halves)

    def solutions(self) -> Iterator[Solution]:
        if isinstance(table := self.report.table, Scoresheet):
            for seat, score in enumerate(table.scores):
                rounds = table.rounds[seat] if table.rounds else ()
                yield Solution(self.seats[seat], score, rounds, table.minutes[seat] if table.minutes else None)


@dataclass(frozen=True)
class JoinedReport:
    """A member is one entrant under the id that survives any merge. A guest is known from part to part by name."""

    file: ReportFile  # with ledger ids, and no ratings but the guests'
    parts: tuple[JoinedPart, ...]


def report_file(view: View, code: str, ids: IdKind = "ledger") -> ReportFile:
    """All parts together. Each player has the rating of the list in force at the start, and a guest no id."""
    file, registration = joined_report(view, code).file, view.state.tournament(code).now.registration
    register = view.state.players.many(entrant.id for entrant in file.entrants if entrant.id)
    history = History(view.state, registration.pool, LATEST_LIST)
    in_force = history.list_in_force(registration.start)
    standings = history.rating_states(in_force.date, register.keys()) if in_force else {}
    entrants = list(file.entrants)
    for seat, entrant in enumerate(entrants):
        if player := register.get(entrant.id or GUEST):
            entrants[seat] = entrant._replace(
                id=player.fide_id if ids == "fide" else player.id,
                rating=standings[player.id].rating if player.id in standings else None,
                federation=player.federation,
                birth_year=player.birth_year,
                sex=player.sex,
                title=player.title,
            )
    return replace(file, entrants=tuple(entrants))


def joined_report(view: View, code: str) -> JoinedReport:
    tournament = view.state.tournament(code)
    if not tournament.now.parts:
        raise NotFound(f"{tournament.code} has no report on file. `results submit` files one.")
    entrants: dict[Hashable, Entrant] = {}
    parts = []
    for part in tournament.now.parts:
        report, seats = view.state.event(part.seq, ResultsReported).report, []
        for key, entrant in _keyed(_entrants(view, report)):
            earlier = entrants.get(key)
            line = earlier.line if earlier else len(entrants) + 1
            name = entrant.name or (None if entrant.id else f"Guest {line}")
            team = entrant.team or (earlier.team if earlier else None)
            entrants[key] = entrant._replace(line=line, name=name, team=team)
            seats.append(line - 1)
        parts.append(JoinedPart(part, report, tuple(seats)))
    r = tournament.now.registration
    file = ReportFile(
        tuple(entrants.values()),
        tuple(game for part in parts for game in part.games()),
        tuple(bye for part in parts for bye in part.byes()),
        tuple(solution for part in parts for solution in part.solutions()),
        name=r.name, place=r.place, start=r.start, end=r.end, system=r.system, time_control=r.time_control,
    )  # fmt: skip
    return JoinedReport(file, tuple(parts))


def _entrants(view: View, report: Report) -> list[Entrant]:
    aliases, guests = survivors(view.state), {guest.seat: guest for guest in report.guests}
    ids = [aliases.get(id, id) for id in report.roster]
    names = view.names(ids)
    totals = report.table.points if isinstance(report.table, Crosstable) else ()
    return [
        Entrant(
            line=seat + 1,
            id=id or None,
            name=view.texts.get(guests[seat].name) if seat in guests else names.get(id),
            rating=guests[seat].rating if seat in guests else None,
            team=report.teams[seat] if report.teams else None,
            points=totals[seat] if totals else None,
        )
        for seat, id in enumerate(ids)
    ]


def _keyed(entrants: Sequence[Entrant]) -> Iterator[tuple[Hashable, Entrant]]:
    """Two seats of one part are two people, even if they share a name."""
    seen: set[Hashable] = set()
    for entrant in entrants:
        key: Hashable = entrant.id or entrant.name
        yield (key if key and key not in seen else object()), entrant
        seen.add(key)
