"""A list under a method that rates one event at a time, from docs/methods.md.

A method is a module with a `Record` of what a player carries, and the functions that are called here.
"""

from collections import Counter
from datetime import date
from typing import Any

from checker.entries import Json, rows
from checker.rating import elo, irish, us_chess
from checker.rating.seating import Seating, Setting, by_person
from checker.rating.values import Move, Player, RatingList
from checker.rulebook import Edition

METHODS = {"us-chess": us_chess, "irish": irish}


def imported(
    list_date: date, pieces: list[Json], last_active: dict[int, date | None], edition: Edition, setting: Setting
) -> RatingList:
    method, given = METHODS[edition.method], _opening_rows(pieces)
    records = {id: record for id, row in given.items() if (record := method.imported(row, list_date, edition))}
    players = {}
    for id, record in records.items():
        if (rating := method.shown(record, edition)) is not None:
            players[id] = Player(rating, record.games, rating, last_active[id])
    records = by_person(records, setting) | by_person({id: records[id] for id in players}, setting)
    return RatingList(list_date, by_person(players, setting), {}, imported=True, method=edition.method, records=records)


def _opening_rows(pieces: list[Json]) -> dict[int, Json]:
    """By id: the player's columns of both tables."""
    given: dict[int, Json] = {}
    for table in filter(None, (piece.get(name) for piece in pieces for name in ("rows", "carried"))):
        for values in rows(table, *table):
            row = dict(zip(table, values, strict=True))
            given.setdefault(row["id"], {}).update(row)
    return given


def computed(
    list_date: date,
    seatings: list[Seating],
    assigned: dict[int, tuple[int, int | None]],
    floors: dict[int, int],
    edition: Edition,
    setting: Setting,
) -> RatingList:
    method, latest = METHODS[edition.method], setting.lists[-1]
    records = _carried_over(latest, edition)
    at_start = {id: method.shown(record, edition) for id, record in records.items() if record.rating is not None}
    games: Counter[int] = Counter()
    for seating in seatings:
        cards = elo.scorecards(elo.games_in_order(seating.contest))
        members = {seat: id for seat in cards if (id := seating.ids[seat])}
        before = {seat: records[id] for seat, id in members.items() if id in records}
        for seat, record in method.rate(seating, cards, before, setting).items():
            if seat in members:
                records[members[seat]] = record
                games[members[seat]] += len(cards[seat])
    after_events = {id: method.shown(record, edition) for id, record in records.items() if record.rating is not None}
    assigned = by_person(assigned, setting)
    for id, (rating, total_games) in assigned.items():
        records[id] = method.assigned(records.get(id), rating, total_games, edition)
    if method is us_chess:
        for id, floor in by_person(floors, setting).items():
            records[id] = us_chess.with_floor(records.get(id), floor)

    listed = RatingList(list_date, {}, {}, method=edition.method, records=records)
    for id, record in records.items():
        if (rating := method.shown(record, edition)) is None:
            continue
        old = latest.players.get(id)
        last_active = old.last_active if old and id not in games and id not in assigned else list_date
        listed.players[id] = Player(rating, record.games, max(rating, old.peak if old else 0), last_active)
        change = after_events[id] - at_start[id] if old else 0
        adjustment = rating - (old.rating + change if old else after_events.get(id, rating))
        listed.moves[id] = Move(games[id], change, adjustment=adjustment)
    return listed


def _carried_over(latest: RatingList, edition: Edition) -> dict[int, Any]:
    """After a change of method, a record begins with the rating that the list showed and the games."""
    if latest.method == edition.method:
        return dict(latest.records)
    begun = METHODS[edition.method].begun
    return {id: begun(player.rating, player.total_games, edition) for id, player in latest.players.items()}
