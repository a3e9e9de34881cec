"""Who played whom, round by round, and in a team event match by match."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from ledger.formats.values import Entrant
from ledger.projections.state.view import View
from ledger.reports.standings.crosstable import Colour, Kind, Turn, turns
from ledger.reports.standings.report_file import joined_report


@dataclass(frozen=True)
class PairingSide:
    id: int | None  # None for a guest
    name: str | None


@dataclass(frozen=True)
class BoardPairing:
    players: list[PairingSide]  # one for a bye
    points: list[Decimal]
    kind: Kind | Literal["default"]  # in a default, one side has neither id nor name
    colour: Colour | None  # the first player's


@dataclass(frozen=True)
class Match:
    teams: list[str]  # none for the games that belong to no match
    points: list[Decimal]
    games: list[BoardPairing]  # with the first team's player first


@dataclass(frozen=True)
class Round:
    round: int
    matches: list[Match]


_Teams = tuple[str, ...]
_NOBODY = PairingSide(None, None)


def rounds_of(view: View, code: str) -> list[Round]:
    """In the order of the boards, if known. A card's home team comes first, or else that with White on board 1."""
    joined, by_teams = joined_report(view, code), view.state.tournament(code).now.registration.system == "team"
    entrants = joined.file.entrants
    rounds: defaultdict[int, dict[_Teams, list[BoardPairing]]] = defaultdict(dict)
    defaults = set()
    for part in sorted(joined.parts, key=lambda part: (part.part.match and part.part.began) or date.min):
        team_of = dict(zip(part.seats, part.report.teams, strict=False)) if by_teams else {}
        card: _Teams = (part.part.match.home, part.part.match.away) if part.part.match and by_teams else ()
        if card:
            rounds[(part.received.games or part.received.byes)[0].round].setdefault(card, [])
        for game in sorted(part.games(), key=lambda game: game.board or 0):
            sides, matches = list(turns([game])), rounds[game.round]
            teams = tuple(team for turn in sides if (team := team_of.get(turn.seat)))
            teams = teams if len(set(teams)) == 2 else ()
            if teams and teams[::-1] in matches:
                teams, sides = teams[::-1], sides[::-1]
            matches.setdefault(teams, []).append(_pairing(sides, entrants))
        for bye in turns((), part.byes()) if card else ():
            defaults.add(bye)
            rounds[bye.round][card].append(_default(bye, entrants, is_home=team_of[bye.seat] == card[0]))
    for bye in turns((), joined.file.byes):
        if bye.points and bye not in defaults:
            rounds[bye.round].setdefault((), []).append(_pairing([bye], entrants))
    return [
        Round(number, [_match(teams, matches[teams]) for teams in sorted(matches, key=lambda teams: not teams)])
        for number, matches in sorted(rounds.items())
    ]


def _pairing(sides: Sequence[Turn], entrants: Sequence[Entrant]) -> BoardPairing:
    players = [PairingSide(entrants[turn.seat].id, entrants[turn.seat].name) for turn in sides]
    return BoardPairing(players, [turn.points for turn in sides], sides[0].kind, sides[0].colour)


def _default(came: Turn, entrants: Sequence[Entrant], is_home: bool) -> BoardPairing:
    """A board that one team left empty."""
    sides = [(PairingSide(entrants[came.seat].id, entrants[came.seat].name), came.points), (_NOBODY, Decimal(0))]
    sides = sides if is_home else sides[::-1]
    return BoardPairing([player for player, _ in sides], [points for _, points in sides], "default", None)


def _match(teams: _Teams, games: list[BoardPairing]) -> Match:
    points = [sum((game.points[side] for game in games), Decimal(0)) for side in range(len(teams))]
    return Match(list(teams), points, games)
