"""Sorts the games of a team event into matches."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ledger.common.text import words
from ledger.events.results import TeamMatch
from ledger.formats.values import Bye, Card, Game, ReportFile


class Board(NamedTuple):
    """A game or a bye, with what the file says of its match."""

    played: Game | Bye
    round: int | None
    day: date | None
    team: str | None  # White's, or that of the player with the bye
    opponents: str | None


@lru_cache(maxsize=1024)
def team_key(name: str) -> str:
    """The same for a name in any case, with or without accents, spaces and punctuation."""
    return "".join(words(name)) or name


def cards_of(file: ReportFile) -> tuple[Card, ...]:
    """Also of a TRF or a crosstable, which name one team for each player."""
    if file.cards:
        return file.cards
    teams = [entrant.team for entrant in file.entrants]
    played: list[Game | Bye] = [*file.games, *file.byes]
    rounds = {one.round: one.round if file.rounds_known else None for one in played}
    games = [Board(game, rounds[game.round], game.day, teams[game.white], teams[game.black]) for game in file.games]
    return by_match([*games, *(Board(bye, rounds[bye.round], None, teams[bye.seat], None) for bye in file.byes)])


def by_match(boards: Sequence[Board]) -> tuple[Card, ...]:
    """The team with White in a match's first game stands as the home team. Games of no match are left out."""
    matches: dict[object, list[Board]] = {}
    of_team: dict[object, list[Board]] = {}
    for board in boards:
        if board.team and board.opponents and (when := board.round or board.day):
            teams = frozenset(map(team_key, (board.team, board.opponents)))
            if len(teams) == 2:
                matches.setdefault((when, teams), []).append(board)
                of_team |= {(when, team): matches[when, teams] for team in teams}
    for board in boards:
        if board.team and isinstance(board.played, Bye):
            of_team.get((board.round or board.day, team_key(board.team)), []).append(board)
    return tuple(card(own[0].team or "", own[0].opponents or "", own) for own in matches.values())


def card(home: str, away: str, boards: Sequence[Board]) -> Card:
    day = min((board.day for board in boards if board.day), default=None)
    return Card(
        TeamMatch(home=home, away=away, round=boards[0].round, day=day),
        tuple(board.played for board in boards if isinstance(board.played, Game)),
        tuple(board.played for board in boards if isinstance(board.played, Bye)),
        frozenset(_seats_of(home, boards)),
    )


def _seats_of(team: str, boards: Sequence[Board]) -> Iterable[int]:
    for board in boards:
        is_own = team_key(board.team or "") == team_key(team)
        if isinstance(board.played, Game):
            yield board.played.white if is_own else board.played.black
        elif is_own:
            yield board.played.seat
