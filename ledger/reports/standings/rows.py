"""The rows of a table of places, whether the event is played or solved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ledger.formats.values import Entrant
from ledger.reports.standings import ranking
from ledger.reports.standings.crosstable import Colour, Kind
from ledger.reports.standings.ranking import Place, TeamScore


@dataclass(frozen=True)
class Cell:
    """One player's round in a crosstable."""

    round: int
    kind: Kind
    points: Decimal  # 1 for a win, whatever the event's own scoring
    colour: Colour | None
    opponent: int | None  # the opponent's `number`
    opponent_id: int | None
    text: str  # such as "12w1", "3b½", "7w+" for a win by forfeit, "5:0" without a colour, or "bye ½"


@dataclass(frozen=True)
class PlayerStanding:
    number: int  # the row, from 1; unlike the place it is never shared
    place: int
    shared: bool
    id: int | None  # None for a guest
    name: str | None
    title: str | None
    federation: str | None
    rating: int | None  # at the start
    team: str | None
    points: Decimal
    minutes: Decimal | None  # solving
    scores: list[Decimal]  # solving: one for each of the table's `rounds`
    cells: list[Cell | None]  # playing: one for each of the table's `rounds`; None where the player was absent


@dataclass(frozen=True)
class TeamStanding:
    place: int
    shared: bool
    team: str
    match_points: int | None  # playing
    points: Decimal
    scores: list[Decimal | None]  # one for each of the table's `rounds`
    members: list[int]  # their `number`s


@dataclass(frozen=True)
class StandingsTable:
    rounds: list[int]
    notes: list[str]
    players: list[PlayerStanding]
    teams: list[TeamStanding]


def row(
    number: int,
    place: Place,
    who: Entrant,
    points: Decimal,
    *,
    minutes: Decimal | None = None,
    scores: Sequence[Decimal] = (),
    cells: Sequence[Cell | None] = (),
) -> PlayerStanding:
    # A guest's particulars are personal text, and standings are public.
    about = who.id, who.name, *((who.title, who.federation) if who.id else (None, None)), who.rating, who.team
    return PlayerStanding(number, place.number, place.shared, *about, points, minutes, list(scores), list(cells))


def team_rows(
    teams: Mapping[str, TeamScore],
    rounds: Sequence[int],
    players: Sequence[PlayerStanding],
    ranks: Mapping[str, int] | None = None,
) -> list[TeamStanding]:
    merits = {team: (teams[team].match_points or 0, teams[team].points) for team in sorted(teams)}
    placed = ranking.places({team: (-ranks[team],) for team in merits} if ranks else merits)
    return [
        TeamStanding(
            *place,
            team,
            teams[team].match_points,
            teams[team].points,
            [teams[team].rounds.get(number) for number in rounds],
            [player.number for player in players if player.team == team],
        )
        for team, place in placed.items()
    ]
