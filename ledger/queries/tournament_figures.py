"""One tournament in full, with each player's figures from the corrected history."""

import builtins
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date

from ledger.events.results import GUEST
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for, next_list
from ledger.queries.figures import figures, number, parts_played, points
from ledger.queries.tournaments import StoryLine, TournamentSummary, outlook, story, summary
from ledger.rating import first_rating, methods
from ledger.rating.outcomes import k_games_limit
from ledger.rating.rounding import rounded
from ledger.rating.solving import PreparedSolving
from ledger.rating.values import Outcome

CORRECTIONS = {
    "bounded": "The fitted line would expect an impossible score, so it was turned until it just fits. "
    "This correction is this program's own, not the WFCC's.",
    "winner": "The line would expect more than the winner's score, so it was turned until it just fits.",
}


@dataclass(frozen=True)
class EntrantFigures:
    """Over all parts of a long event, with the rating and K of the player's last part."""

    id: int
    name: str | None
    rating: int | None
    k: float | None
    games: int
    score: float
    expected: float | None
    change: float | None
    first_rating: int | None


@dataclass(frozen=True)
class GuestFigures:
    part: int
    name: str | None
    rating: int | None


@dataclass(frozen=True)
class FittedLine:
    solvers: int
    ave_rat: float
    ave_sco: float
    var_rat: float
    covar: float
    fitted_slope: float
    slope: float  # after any correction
    intercept: float
    correction: str | None
    note: str | None


@dataclass(frozen=True)
class PartSummary:
    part: int
    start: date
    end: date
    file: str  # its SHA-256
    ratings_from: date | None  # the list in force at its start
    list: date | None


@dataclass(frozen=True)
class TournamentDetails(TournamentSummary):
    organiser: str | None
    host: str | None
    arbiter: str | None
    coefficient: float | None
    max_score: float | None
    outlook: str
    open_steps: builtins.list[str]
    story: builtins.list[StoryLine]
    parts: builtins.list[PartSummary]
    notes: builtins.list[str]
    line: FittedLine | None
    players: builtins.list[EntrantFigures]
    guests: builtins.list[GuestFigures]


@dataclass(frozen=True)
class WorkedPart:
    part: Part
    prepared: methods.PreparedTournament | str  # or why it cannot be rated
    outcomes: Sequence[Outcome]  # by seat


def tournament_details(view: View, code: str) -> TournamentDetails:
    state, tournament = view.state, view.state.tournament(code)
    registration = tournament.now.registration
    history = History(state, registration.pool, NOW)
    worked = worked_parts(history, tournament)
    prepared = [part.prepared for part in worked if not isinstance(part.prepared, str)]
    notes = [f"It contributes nothing: {part.prepared}." for part in worked if isinstance(part.prepared, str)]
    notes += dict.fromkeys(warning for part in prepared for warning in part.warnings)
    if (coming := next_list(state, registration.pool)) and any(part.contest.start >= coming for part in prepared):
        notes.append("The list in force at the start is not published yet, so the figures are provisional.")
    return TournamentDetails(
        **asdict(summary(state, tournament)),
        organiser=view.texts.get(registration.organiser),
        host=registration.host,
        arbiter=view.texts.get(registration.arbiter),
        coefficient=float(registration.coefficient) if registration.coefficient else None,
        max_score=float(registration.max_score) if registration.max_score else None,
        outlook=outlook(state, tournament),
        open_steps=tournament.open_steps,
        story=story(view, tournament),
        parts=[_part_summary(history, tournament, part) for part in tournament.now.parts],
        notes=notes,
        line=next((fitted_line(part) for part in prepared if isinstance(part, PreparedSolving)), None),
        players=_players(view, worked),
        guests=[guest for part in prepared for guest in _guests(view, part)],
    )


def worked_parts(history: History, tournament: Tournament) -> list[WorkedPart]:
    """Each part on file, worked out as for its list, or for the next if it makes none."""
    worked = []
    for part in tournament.now.parts:
        key, contest = (tournament.code, part.number), history.contest(tournament.code, part.number, True)
        day = tournament.rated_on(part.number) or list_for(history.state, tournament, part) or date.max
        # The limit on K counts the players' other games for the same list.
        others = []
        if not isinstance(contest, str) and k_games_limit(contest.edition):
            others = parts_played(history, day, set(contest.players) - {GUEST})
        found = figures(history, day, [*others, key], tournament.code)
        if key in found.unrated:
            worked.append(WorkedPart(part, found.unrated[key], ()))
            continue
        prepared, outcomes = found.prepared[key], found.outcomes[key]
        worked.append(WorkedPart(part, prepared, [outcomes.of(seat) for seat in range(len(prepared.contest.players))]))
    return worked


def fitted_line(field: PreparedSolving) -> FittedLine:
    line = field.line
    values = line.ave_rat, line.ave_sco, line.var_rat, line.covar, line.fitted_slope, line.slope, line.intercept
    ave_rat, ave_sco, var_rat, covar, fitted, slope, intercept = map(float, values)
    note = CORRECTIONS.get(line.correction or "")
    return FittedLine(line.solvers, ave_rat, ave_sco, var_rat, covar, fitted, slope, intercept, line.correction, note)


def event_figure(outcomes: Sequence[Outcome]) -> int | None:
    """A newcomer's figure for one event, whose parts count together."""
    results, edition = [outcome.result for outcome in outcomes if outcome.result], outcomes[-1].contest.edition
    if len(results) > 1 and edition.method == "elo":
        return first_rating.figure(edition, *first_rating.totals(results))
    return rounded(edition.rounding, results[0].figure) if results else None


def _players(view: View, worked: Sequence[WorkedPart]) -> list[EntrantFigures]:
    outcomes: dict[int, list[Outcome]] = {}
    ratings: dict[int, int | None] = {}
    for part in worked:
        for outcome in part.outcomes:
            if (player := outcome.contest.players[outcome.seat]) != GUEST and not isinstance(part.prepared, str):
                outcomes.setdefault(player, []).append(outcome)
                at_start = part.prepared.seating.ratings[outcome.seat]
                ratings[player] = outcome.basis.rating_state.rating if outcome.basis else at_start
    names, players = view.names(outcomes), []
    for id, own in outcomes.items():
        rated = [outcome for outcome in own if outcome.basis]
        counted = rated or own
        players.append(
            EntrantFigures(
                id=id,
                name=names.get(id),
                rating=ratings[id],
                k=number(counted[-1].k),
                games=sum(outcome.games for outcome in counted),
                score=points(sum(outcome.score for outcome in counted)),
                expected=points(sum(outcome.expected for outcome in rated)) if rated else None,
                change=points(sum(outcome.change for outcome in rated)) if rated else None,
                first_rating=event_figure(own),
            )
        )
    return players


def _guests(view: View, prepared: methods.PreparedTournament) -> list[GuestFigures]:
    guests = prepared.contest.report.guests
    return [GuestFigures(prepared.contest.part, view.texts.get(guest.name), guest.rating) for guest in guests]


def _part_summary(history: History, tournament: Tournament, part: Part) -> PartSummary:
    start, end = part.dates(tournament.now.registration)
    in_force = history.list_in_force(start)
    return PartSummary(
        part.number,
        start,
        end,
        part.file,
        in_force.date if in_force else None,
        list_for(history.state, tournament, part),
    )
