"""A tournament's table of places, for individuals and teams, from its report as it now stands."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ledger.features.standings import crosstable, ranking
from ledger.features.standings.crosstable import Colour, Kind, Turn
from ledger.features.standings.ranking import Board, Place, TeamScore
from ledger.features.standings.report_file import JoinedPart, joined_report, with_the_register
from ledger.formats.values import Entrant, ReportFile
from ledger.projections.state.lifecycle import Status, Tournament, describe
from ledger.projections.state.view import View
from ledger.rules.editions import Pool

MARKS = {"played": ("0", "½", "1"), "unplayed": ("-", "=", "+"), "awarded": ("0*", "½*", "1*")}  # by half points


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
class Standings:
    code: str
    name: str
    pool: Pool
    status: Status
    final: bool  # False while a long event has parts to come
    through: date
    rounds: list[int]
    notes: list[str]  # how the places were decided; nothing personal
    players: list[PlayerStanding]
    teams: list[TeamStanding]
    rounds_known: bool  # if not, `rounds` only counts each player's games


@dataclass(frozen=True)
class _Table:
    rounds: list[int]
    notes: list[str]
    players: list[PlayerStanding]
    teams: list[TeamStanding]


def standings(view: View, code: str) -> Standings:
    """Raises `NotFound` if there is no such tournament, or it has no report."""
    tournament, joined = view.state.tournament(code), joined_report(view, code)
    file = with_the_register(view, code, joined.file)
    stage, registration = tournament.now, tournament.now.registration
    if file.solutions:
        editions = view.state.book.solving
        edition = next((e for e in editions[::-1] if (e.effective or date.min) <= registration.start), editions[0])
        table = _solving_table(file, edition.team_scores)
    else:
        table = _playing_table(file, joined.parts if registration.system == "team" else ())
    return Standings(
        code=tournament.code,
        name=registration.name,
        pool=registration.pool,
        status=tournament.status,
        final=stage.fully_reported,
        through=stage.parts[-1].dates(registration)[1],
        rounds=table.rounds,
        notes=[*_reservations(tournament), *table.notes],
        players=table.players,
        teams=table.teams,
        rounds_known=file.rounds_known,
    )


def _reservations(tournament: Tournament) -> Iterator[str]:
    stage = tournament.now
    if stage.approval != "good":
        yield f"This tournament is {describe(tournament)}."
    if not stage.fully_reported:
        yield f"Not final: the results run through {stage.parts[-1].through}."


def _solving_table(file: ReportFile, counting: int) -> _Table:
    solutions = {solution.seat: solution for solution in file.solutions}
    placed = ranking.places({seat: ranking.solving_merit(s.score, s.minutes) for seat, s in solutions.items()})
    players = [
        _row(number, place, file.entrants[seat], s.score, minutes=s.minutes, scores=s.rounds)
        for number, (seat, place) in enumerate(placed.items(), 1)
        for s in [solutions[seat]]
    ]
    rounds = list(range(1, len(players[0].scores) + 1))
    by_team: defaultdict[str, list[list[Decimal]]] = defaultdict(list)
    for player in players:
        if player.team:
            by_team[player.team].append(player.scores or [player.points])
    teams = {team: ranking.solving_team(scores, counting) for team, scores in by_team.items()}
    timed = any(player.minutes is not None for player in players)
    notes = ["Places go by points, then by the shorter time." if timed else "Places go by points."]
    if teams:
        counted = "scores in each round" if rounds else "totals, as the report has no rounds"
        notes.append(f"A team counts its best {counting} {counted}.")
    return _Table(rounds, notes, players, _team_rows(teams, rounds, players))


def _playing_table(file: ReportFile, team_parts: Sequence[JoinedPart]) -> _Table:
    """Only a team event has `team_parts`: an individual one may name clubs that do not compete."""
    turns = crosstable.by_seat(crosstable.turns(file.games, file.byes), len(file.entrants))
    rounds = sorted({turn.round for own in turns for turn in own})
    totals, notes = _totals(file.entrants, turns, len(rounds))
    placed, how = _places(file.entrants, totals)
    notes = [how, *notes, *_reading_notes(file)]
    numbers = {seat: number for number, seat in enumerate(placed, 1)}
    players = []
    for seat, place in placed.items():
        cells = {turn.round: _cell(turn, file.entrants, numbers) for turn in turns[seat]}
        players.append(_row(numbers[seat], place, file.entrants[seat], totals[seat], cells=[*map(cells.get, rounds)]))
    teams = ranking.playing_teams(board for part in team_parts for board in _boards(part, file.entrants))
    ranks = {team.name: team.rank for team in file.teams if team.rank}
    if teams and teams.keys() <= ranks.keys():
        notes.append("The teams' places and points are the report's.")
        stated = {team.name: ranking.as_stated(teams[team.name], team) for team in file.teams if team.name in teams}
        return _Table(rounds, notes, players, _team_rows(stated, rounds, players, ranks))
    if teams:
        notes.append("Teams go by match points, 2 for a win and 1 for a draw, then by game points.")
    elif team_parts:
        notes.append("The report names no teams.")
    return _Table(rounds, notes, players, _team_rows(teams, rounds, players))


def _places(entrants: Sequence[Entrant], totals: Sequence[Decimal]) -> tuple[dict[int, Place], str]:
    merits = {seat: (total,) for seat, total in enumerate(totals)}
    ranks = {seat: entrant.rank for seat, entrant in enumerate(entrants)}
    if ranked := ranking.as_ranked(ranks, merits):
        unranked = " Players whom it does not rank come last." * (not all(ranks.values()))
        return ranked, f"Places are the report's final ranks.{unranked}"
    unfit = " The report's ranks do not follow the points." * any(ranks.values())
    return ranking.places(merits), f"Places go by points. The event's own tie-breaks are not applied.{unfit}"


def _reading_notes(file: ReportFile) -> Iterator[str]:
    if not file.rounds_known:
        yield "The report gives no rounds, so the games are only numbered."
    if any(game.awarded for game in file.games):
        yield "A result marked * stands as awarded, and is not rated."


def _totals(
    entrants: Sequence[Entrant], turns: Sequence[Sequence[Turn]], rounds: int
) -> tuple[list[Decimal], list[str]]:
    stated = [entrant.points for entrant in entrants]
    totals = [crosstable.with_unlisted_byes(own, rounds, total) for own, total in zip(turns, stated, strict=True)]
    notes = []
    if crosstable.has_own_scoring(stated, totals):
        return [total or Decimal(0) for total in stated], ["The points are the report's, in its own scoring."]
    if totals != [*map(crosstable.points_of, turns)]:
        notes.append("Some totals include byes that the report's rounds do not show.")
    if any(total not in (None, points) for total, points in zip(stated, totals, strict=True)):
        notes.append("Some totals in the report do not fit its rounds. The rounds are used.")
    return totals, notes


def _boards(part: JoinedPart, entrants: Sequence[Entrant]) -> Iterator[Board]:
    """A player who changes teams between parts leaves the earlier points with the earlier team."""
    named = dict(zip(part.seats, part.report.teams, strict=False))
    teams = {seat: named.get(seat) or entrants[seat].team for seat in part.seats}
    for turn in crosstable.turns(part.games(), part.byes()):
        if team := teams[turn.seat]:
            yield Board(turn.round, team, None if turn.opponent is None else teams[turn.opponent], turn.points)


def _cell(turn: Turn, entrants: Sequence[Entrant], numbers: Mapping[int, int]) -> Cell:
    halves = int(turn.points * 2)
    if turn.opponent is None:
        return Cell(turn.round, turn.kind, turn.points, None, None, None, f"bye {'½' if halves == 1 else turn.points}")
    text = f"{numbers[turn.opponent]}{turn.colour[0] if turn.colour else ':'}{MARKS[turn.kind][halves]}"
    opponent = numbers[turn.opponent], entrants[turn.opponent].id
    return Cell(turn.round, turn.kind, turn.points, turn.colour, *opponent, text)


def _row(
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


def _team_rows(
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
