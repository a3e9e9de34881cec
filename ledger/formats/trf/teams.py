"""The team records of a TRF: the teams, who sat at which board, and the matches that were not played."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from ledger.events.details import Team, UnplayedMatch
from ledger.formats import fields
from ledger.formats.faults import Faults
from ledger.formats.trf.dates import Stated
from ledger.formats.values import Entrant, Game

Records = Mapping[str, list[Stated]]
Boards = dict[tuple[int, int], int]  # by round and seat

# Where a team's name stands, and where its players' numbers begin. Record 310 replaces 013.
_LISTS = {"013": (slice(4, 36), 36), "310": (slice(8, 40), 73)}
FORFEITS: dict[str, Literal["+", "-", "x"]] = {"+-": "+", "-+": "-", "--": "x"}


@dataclass
class Teams:
    teams: list[Team] = field(default_factory=list)
    positions: dict[int, int] = field(default_factory=dict)  # in `teams`, by the number in record 310
    members: dict[int, tuple[str, int]] = field(default_factory=dict)  # team and place in it, by starting number


def read_teams(records: Records, faults: Faults) -> Teams:
    found, by_name = Teams(), {}
    places: dict[str, int] = {}
    for code, (name_columns, first_player) in _LISTS.items():
        for line, text in records.get(code, ()):
            if name := faults.optional(lambda text: fields.name(text, "team name"), text[name_columns], line):
                places.setdefault(name, len(places))
                by_name[name] = _with_standing(name, text) if code == "310" else Team(name=name)
                found.members |= {number: (name, at) for at, number in enumerate(_numbers(text[first_player:]), 1)}
                if code == "310":
                    found.positions[_number(text[4:7])] = places[name]
    found.teams = list(by_name.values())
    return found


def unplayed_matches(records: Records, positions: Mapping[int, int]) -> Iterator[UnplayedMatch]:
    for _, text in records.get("320", ())[:1]:
        for round, at in enumerate(range(14, len(text), 4), 1):
            if (team := positions.get(_number(text[at : at + 3]))) is not None:
                yield UnplayedMatch(round=round, team=team, opponents=None, result="+")
    for _, text in records.get("330", ()):
        team, opponents = (positions.get(_number(text[at : at + 3])) for at in (11, 15))
        if text[4:6] in FORFEITS and team is not None and opponents is not None:
            yield UnplayedMatch(round=_number(text[7:10]), team=team, opponents=opponents, result=FORFEITS[text[4:6]])


def bye_points(records: Records) -> dict[str, Decimal]:
    """The match points and the game points for a team's bye."""
    stated = [(_points(text[4:8]), _points(text[9:13])) for _, text in records.get("320", ())[:1]]
    return {key: points for pair in stated for key, points in zip(("TP", "TG"), pair, strict=True) if points}


def with_boards(games: Sequence[Game], entrants: Sequence[Entrant], records: Records) -> tuple[Game, ...]:
    """Players sit in the order of their team's list, unless a record 300 gives another."""
    seats = {entrant.number: seat for seat, entrant in enumerate(entrants)}
    stated = {
        (_number(text[4:7]), seats[number]): board
        for _, text in records.get("300", ())
        for board, number in enumerate(_numbers(text[15:]), 1)
        if number in seats
    }
    usual = usual_boards(games, entrants)

    def board(game: Game) -> int | None:
        white, black = (game.round, game.white), (game.round, game.black)
        return stated.get(white) or stated.get(black) or usual.get(white)

    return tuple(game._replace(board=board(game)) for game in games)


def usual_boards(games: Sequence[Game], entrants: Sequence[Entrant]) -> Boards:
    line_ups: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for game in games:
        for seat in game.white, game.black:
            if team := entrants[seat].team:
                line_ups[game.round, team].append(seat)
    return {
        (round, seat): board
        for (round, _), seats in line_ups.items()
        for board, seat in enumerate(sorted(seats, key=lambda seat: (entrants[seat].team_order or 0, seat)), 1)
    }


def _with_standing(name: str, text: str) -> Team:
    rank = _number(text[68:71]) or None
    short_name = text[41:46].strip()
    return Team(
        name=name,
        rank=rank,
        match_points=_points(text[54:60]),
        game_points=_points(text[61:67]),
        short_name=short_name if short_name and short_name.isprintable() else None,
        strength=_number(text[47:53]) or None,
    )


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\b[0-9]{1,4}\b", text)]


def _number(text: str) -> int:
    return next(iter(_numbers(text)), 0)


def _points(text: str) -> Decimal | None:
    return Decimal(text) if re.fullmatch(r" *[0-9]+(\.[0-9]+)? *", text) else None
