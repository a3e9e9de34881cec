"""A player's part in one tournament, game by game, from the code that rates it."""

from dataclasses import dataclass, replace
from datetime import date

from ledger.events.results import GUEST
from ledger.projections.columns.rows import REMOVED
from ledger.projections.history.publication import published_rows
from ledger.projections.state.view import View
from ledger.queries.figures import number, points
from ledger.queries.newcomers import event_figure
from ledger.queries.tournament_figures import FittedLine, fitted_line
from ledger.rating import elo, games, methods
from ledger.rating.prepared import PreparedGames
from ledger.rating.values import UNRATED, Basis, Outcome


@dataclass(frozen=True)
class GameExplanation:
    round: int
    colour: str
    opponent: int | None  # None for a guest
    opponent_name: str | None
    opponent_rating: int | None
    rating_source: str | None  # a list's date; "report" for a guest; "round robin" or "nominal" for a newcomer
    gap: int | None
    counted_gap: int | None  # after the limit
    expected: float | None
    score: float | None
    change: float | None
    left_out: str | None


@dataclass(frozen=True)
class EventExplanation:
    code: str
    part: int
    name: str
    start: date
    rating: int | None = None
    rating_list: date | None = None
    rating_corrected: bool = False  # that list was published with another
    k: float | None = None
    k_reason: str | None = None
    games: tuple[GameExplanation, ...] = ()
    score: float = 0
    expected: float | None = None
    change: float | None = None
    first_rating: int | None = None  # a newcomer's figure for this event
    line: FittedLine | None = None
    notes: tuple[str, ...] = ()


def explain_event(
    view: View, prepared: methods.PreparedTournament, outcome: Outcome, period_games: int
) -> EventExplanation:
    contest, basis = outcome.contest, outcome.basis
    event = EventExplanation(
        contest.code, contest.part, contest.registration.name, contest.start, score=points(outcome.score)
    )
    event = replace(event, first_rating=event_figure([outcome]), notes=(*prepared.warnings, *_notes(prepared, outcome)))
    if basis:
        event = replace(event, rating=basis.rating_state.rating, rating_list=basis.list_date, k=number(outcome.k))
        event = replace(event, rating_corrected=_published_rating(view, outcome, basis) != basis.rating_state.rating)
        event = replace(event, expected=points(outcome.expected), change=points(outcome.change))
    if isinstance(prepared, PreparedGames):
        reason = _k_reason(prepared, outcome, basis, period_games) if basis else None
        return replace(event, k_reason=reason, games=_games(view, prepared, outcome))
    return replace(event, k_reason="the tournament coefficient" if basis else None, line=fitted_line(prepared))


def _published_rating(view: View, outcome: Outcome, basis: Basis) -> int | None:
    pool, player = outcome.contest.registration.pool, outcome.contest.players[outcome.seat]
    lists = view.state.lists("standard" if basis.from_standard else pool)
    rows = (published_rows(view.state, listed, [player]) for listed in lists if listed.date == basis.list_date)
    return next(rows, {}).get(player, REMOVED).rating


def _games(view: View, field: PreparedGames, outcome: Outcome) -> tuple[GameExplanation, ...]:
    lines, contest = games.game_lines(field, outcome.seat), field.contest
    names = view.names(contest.players[line.opponent] for line in lines)
    guests = {guest.seat: guest.name for guest in contest.report.guests}
    explained = []
    for line in lines:
        player, scored = contest.players[line.opponent], line.score is not None and line.expected is not None
        explained.append(
            GameExplanation(
                round=line.round,
                colour="white" if line.white else "black",
                opponent=None if player == GUEST else player,
                opponent_name=view.texts.get(guests[line.opponent]) if line.opponent in guests else names.get(player),
                opponent_rating=line.opponent_rating,
                rating_source=None if line.opponent_rating is None else _source(field, line.opponent),
                gap=line.gap,
                counted_gap=line.counted_gap,
                expected=None if line.expected is None else points(line.expected),
                score=None if line.score is None else points(line.score),
                change=points((outcome.k or 0) * ((line.score or 0) - (line.expected or 0))) if scored else None,
                left_out=line.left_out,
            )
        )
    return tuple(explained)


def _source(field: PreparedGames, seat: int) -> str:
    if seat in field.figures:
        return "round robin"
    if field.opposition[seat] is None:
        return "nominal"
    if field.contest.players[seat] == GUEST:
        return "report"
    basis = field.seating.basis(seat)
    return f"standard {basis.list_date}" if basis and basis.from_standard else str(field.sources.lists[0][0])


def _k_reason(field: PreparedGames, outcome: Outcome, basis: Basis, period_games: int) -> str:
    rules, rule = field.edition, games.k_rules(field)[outcome.seat]
    day, rating_state = basis.list_date, basis.rating_state
    if rules.k_read_from == "latest" and not basis.from_standard:
        day, rating_states = field.sources.lists[-1]
        rating_state = rating_states.get(field.contest.players[outcome.seat], UNRATED)
    reason = {
        "top": f"a rating of {rules.top_rating} had been published",
        "junior": f"a junior, never published at {rules.junior_rating}",
        "newcomer": f"{rating_state.total_games} of the first {rules.newcomer_games} games were complete",
        "established": f"{rules.newcomer_games} games were complete, and {rules.top_rating} had not been published",
    }[rule] + f", by the list of {day}"
    if outcome.k != (k := elo.k_factors(rules)[rule]):
        reason += (
            f"; cut from {k}, since K times the period's {period_games} games may not exceed {rules.k_games_limit}"
        )
    return reason


def _notes(prepared: methods.PreparedTournament, outcome: Outcome) -> list[str]:
    basis, at_start, notes = outcome.basis, prepared.seating.ratings[outcome.seat], []
    if basis and basis.from_standard:
        notes.append("The player had no rating in this pool at the start, and counts at the standard one.")
    elif basis and at_start is None:
        notes.append("The player was unrated at the start, and is rated from the first rating published since.")
    elif not basis and at_start is not None:
        notes.append("The player has left the list since the start, so the games count only for the opponents.")
    if isinstance(prepared, PreparedGames) and (passes := prepared.figures.get(outcome.seat)) and not basis:
        notes.append(
            f"The field's average of {passes.average} gives {passes.first_pass}. With distant opponents moved to "
            f"the limit the average is {passes.corrected_average}, which gives {passes.figure}."
        )
    return notes
