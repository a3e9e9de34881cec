"""What a file says beyond its games, packed for the log, and a stored report read back as the file gave it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from operator import attrgetter
from typing import Any, cast

from ledger.events.details import MATCHED_BY, Details, MatchedBy, Personal, Seats, column, numbers_in, texts_in
from ledger.events.results import GUEST, Crosstable, Report
from ledger.formats.values import Bye, ByeKind, Entrant, Game, ReportFile, Result, Solution
from ledger.office import Action
from ledger.projections.state.view import View

_LETTERS = {how: letter for letter, how in MATCHED_BY.items()}
_NUMBERS = ("number", "id", "rating", "birth_year", "rank", "team_order")
_CODES = ("federation", "sex", "title")
_GUESTS_OWN = ("id", "federation", "birth_year", "sex", "title")  # sealed, because they would identify a guest
_WITHHELD: dict[str, Any] = dict.fromkeys(_GUESTS_OWN)
_HEADERS = ("format", "host", "place", "time_control", "coded_time_control", "scoring", "rounds_known")
_COPIED = (*_HEADERS, "teams", "unplayed_matches", "other_records")


def packed(action: Action, file: ReportFile, report: Report, how: Sequence[MatchedBy | None]) -> Details:
    """`file` has the report's seats, and its games in the report's order."""
    stated = [
        entrant._replace(**_WITHHELD) if id == GUEST else entrant
        for entrant, id in zip(file.entrants, report.roster, strict=True)
    ]
    columns = {name: column(map(attrgetter(name), stated)) for name in (*_NUMBERS, *_CODES, "points")}
    personal = list(_personal(action, file.entrants, report))
    round_dates = dict(report.table.round_dates) if isinstance(report.table, Crosstable) else {}
    games = list(enumerate(file.games))
    return Details(
        **{name: getattr(file, name) for name in _COPIED},
        arbiter=action.personal(file.arbiter, "arbiter"),
        deputies=tuple(map(action.texts.seal, file.deputies)),
        seats=Seats(matched_by=column(one and _LETTERS[one] for one in how), **columns),
        personal=Personal.of(personal) if personal else None,
        bye_kinds="".join(bye.kind or "?" for bye in file.byes),
        boards=column(game.board for game in file.games),
        colours_unknown=tuple(index for index, game in games if not game.colours_known),
        dates=tuple((index, game.day) for index, game in games if game.day and game.day != round_dates[game.round]),
        awarded=tuple((index, game.awarded) for index, game in games if game.awarded),
    )


def _personal(action: Action, entrants: Sequence[Entrant], report: Report) -> Iterator[tuple[int, int, str]]:
    """Nothing that has been erased comes back with a file."""
    register = action.state.players.many(report.roster)
    known_as = action.names([id for entrant, id in zip(entrants, report.roster, strict=True) if entrant.name])
    erased_guests = {guest.seat for guest in report.guests if guest.name and not action.texts.get(guest.name)}
    for seat, (entrant, id) in enumerate(zip(entrants, report.roster, strict=True)):
        if seat in erased_guests or (id in register and register[id].erased):
            continue
        own = {"born": entrant.born, "national_records": entrant.national_records}
        if id == GUEST:
            own |= {name: getattr(entrant, name) for name in _GUESTS_OWN}
        is_spelt_otherwise = id in known_as and entrant.name not in (None, known_as[id])
        if is_spelt_otherwise or any(own.values()):
            said = {"name": entrant.name} | {name: value for name, value in own.items() if value}
            yield seat, id, action.texts.seal(json.dumps(said, default=str, ensure_ascii=False))


def as_received(view: View, report: Report, details: Details | None) -> ReportFile:
    """By the report's own seats. The ids are those that the file gave, and a member's name is the register's unless
    the file spelt it otherwise."""
    details = details or Details(format="sheet")
    file = ReportFile(
        entrants=_entrants(view, report, details),
        arbiter=view.texts.get(details.arbiter),
        deputies=tuple(filter(None, map(view.texts.get, details.deputies))),
        **{name: getattr(details, name) for name in _COPIED},
    )
    if isinstance(table := report.table, Crosstable):
        return replace(file, games=_games(table, details), byes=_byes(table, details))
    size = len(table.scores)
    solutions = map(Solution, range(size), table.scores, table.rounds or [()] * size, table.minutes or [None] * size)
    return replace(file, solutions=tuple(solutions))


def _entrants(view: View, report: Report, details: Details) -> tuple[Entrant, ...]:
    size, known_as = len(report.roster), view.names(report.roster)
    columns: dict[str, Sequence[Any]] = {name: numbers_in(getattr(details.seats, name), size) for name in _NUMBERS}
    columns |= {name: texts_in(getattr(details.seats, name), size) for name in _CODES}
    columns["name"] = [known_as.get(id) for id in report.roster]
    columns["team"] = report.teams or [None] * size
    columns["points"] = [Decimal(text) if text else None for text in texts_in(details.seats.points, size)]
    if isinstance(report.table, Crosstable) and report.table.points and not details.seats.points:
        columns["points"] = report.table.points
    entrants = [Entrant(seat + 1, **{name: own[seat] for name, own in columns.items()}) for seat in range(size)]
    guests_names = view.texts.many(guest.name for guest in report.guests)
    for guest in report.guests:
        entrants[guest.seat] = entrants[guest.seat]._replace(
            name=guests_names.get(guest.name or ""), rating=guest.rating
        )
    for seat, said in _unsealed(view, details.personal).items():
        stated: dict[str, Any] = {key: value for key, value in said.items() if value}
        if "born" in stated:
            stated["born"] = date.fromisoformat(stated["born"])
        stated["national_records"] = tuple(stated.get("national_records", ()))
        entrants[seat] = entrants[seat]._replace(**stated)
    return tuple(entrants)


def _unsealed(view: View, personal: Personal | None) -> Mapping[int, dict[str, Any]]:
    if personal is None:
        return {}
    texts = view.texts.many(personal.text)
    return {
        seat: json.loads(texts[text]) for seat, text in zip(personal.seat, personal.text, strict=True) if text in texts
    }


def _games(table: Crosstable, details: Details) -> tuple[Game, ...]:
    games, round_dates = table.games, dict(table.round_dates)
    dates, awarded, colourless = dict(details.dates), dict(details.awarded), set(details.colours_unknown)
    results, indexes = cast(Sequence[Result], games.result), range(len(games.result))
    days = [dates.get(index, round_dates.get(round)) for index, round in enumerate(games.round)]
    boards = numbers_in(details.boards, len(results))
    colours_known = [index not in colourless for index in indexes]
    awards = [awarded.get(index) for index in indexes]
    return tuple(map(Game, games.round, games.white, games.black, results, days, boards, colours_known, awards))


def _byes(table: Crosstable, details: Details) -> tuple[Bye, ...]:
    byes = table.byes
    kinds = [None if kind == "?" else cast(ByeKind, kind) for kind in details.bye_kinds or "?" * len(byes.round)]
    return tuple(map(Bye, byes.round, byes.seat, byes.half_points, kinds))
