"""A player's part in one tournament, game by game, from the code that rates it."""

from dataclasses import dataclass, replace
from datetime import date

from ledger.events.details import Details
from ledger.events.results import GUEST, Crosstable, ResultsReported
from ledger.explanations.figures import covered, exact_rating, expected_score, number, points, rating_used
from ledger.explanations.solving_line import FittedLine, fitted_line
from ledger.projections.history.publication import published_rows
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rating.contest import Basis, Outcome
from ledger.rating.listing import REMOVED
from ledger.rating.methods import event_ru, method_of
from ledger.rating.values import WHOLE_REPORT, Contest
from ledger.rating.workings import Prepared


@dataclass(frozen=True)
class GameExplanation:
    round: int
    colour: str | None  # None where the report gives none
    opponent: int | None  # None for a guest
    opponent_name: str | None
    opponent_rating: int | float | None
    # A list's date; "report" for a guest; "round robin" or "nominal" for a newcomer. Event by event, it may be
    # "earlier event", "first pass", "performance" or "bonus".
    rating_source: str | None
    gap: int | None
    counted_gap: int | None  # after the limit
    expected: float | None
    score: float | None
    change: float | None
    left_out: str | None


@dataclass(frozen=True)
class EventExplanation:
    code: str
    part: int  # the first, where several are rated together
    name: str
    start: date
    covers: str | None = None  # of a long event, such as "parts 1 to 3"
    rating: int | float | None = None
    rating_list: date | None = None
    rating_corrected: bool = False  # that list was published with another
    k: float | None = None
    k_reason: str | None = None
    games: tuple[GameExplanation, ...] = ()
    score: float = 0
    expected: float | None = None
    change: float | None = None
    first_rating: int | None = None  # a newcomer's Ru for this event
    line: FittedLine | None = None
    notes: tuple[str, ...] = ()
    # Under a method that rates event by event: where it left the player, and each pass on the way there.
    rating_after: int | float | None = None
    working: tuple[str, ...] = ()
    private_working: tuple[str, ...] = ()


def explain_event(view: View, prepared: Prepared, outcome: Outcome, period_games: int) -> EventExplanation:
    contest, basis, method = outcome.contest, outcome.basis, method_of(outcome.contest.edition)
    about = contest.code, contest.parts[0].part, contest.registration.name, contest.start, covered(contest)
    event = EventExplanation(*about, score=points(outcome.score))
    event = replace(event, first_rating=event_ru([outcome]), notes=(*prepared.warnings, *_notes(prepared, outcome)))
    if basis:
        reason = method.k_reason(prepared, outcome, basis, period_games)
        event = replace(event, rating=rating_used(outcome), k=number(outcome.k), k_reason=reason)
        event = replace(event, expected=expected_score([outcome]), change=points(outcome.change))
    if outcome.after:
        working, private = (tuple(told(prepared, outcome)) for told in (method.working, method.private_working))
        event = replace(event, rating_after=exact_rating(outcome.after), working=working, private_working=private)
    if basis and not basis.from_event:
        corrected = _published_rating(view, outcome, basis) != basis.rating_state.rating
        event = replace(event, rating_list=basis.list_date, rating_corrected=corrected)
    line = fitted_line(prepared.line) if prepared.line else None
    return replace(event, games=_games(view, prepared, outcome), line=line)


def _published_rating(view: View, outcome: Outcome, basis: Basis) -> int | None:
    pool, player = outcome.contest.registration.pool, outcome.contest.players[outcome.seat]
    lists = view.state.lists("standard" if basis.from_standard else pool)
    rows = (published_rows(view.state, listed, [player]) for listed in lists if listed.date == basis.list_date)
    return next(rows, {}).get(player, REMOVED).rating


def _games(view: View, prepared: Prepared, outcome: Outcome) -> tuple[GameExplanation, ...]:
    contest = prepared.contest
    lines = method_of(contest.edition).game_lines(prepared, outcome.seat)
    names = view.names(contest.players[line.pairing.opponent] for line in lines)
    guests = {guest.seat: guest.name for guest in contest.report.guests}
    awarded, colourless = _awarded_and_colourless(view.state, contest)
    explained = []
    for line in lines:
        pairing, opponent, at = line.pairing, line.pairing.opponent, line.pairing.game
        player, scored = contest.players[opponent], line.expected is not None
        explained.append(
            GameExplanation(
                round=pairing.round,
                colour=None if at in colourless else "white" if pairing.white else "black",
                opponent=None if player == GUEST else player,
                opponent_name=view.texts.get(guests[opponent]) if opponent in guests else names.get(player),
                opponent_rating=number(line.opponent_rating),
                rating_source=None if line.opponent_rating is None else _source(prepared, opponent),
                gap=line.gap,
                counted_gap=line.counted_gap,
                expected=None if line.expected is None else points(line.expected),
                score=None if pairing.score is None else points(pairing.score),
                change=points((outcome.k or 0) * ((pairing.score or 0) - (line.expected or 0))) if scored else None,
                left_out="the result stands as awarded, and is not rated" if at in awarded else line.left_out,
            )
        )
    return tuple(explained)


def _awarded_and_colourless(state: State, contest: Contest) -> tuple[set[int], set[int]]:
    """Games, by their places in the contest. Its parts' games follow one another."""
    awarded: set[int] = set()
    colourless: set[int] = set()
    first = 0
    for part in contest.parts:
        if details := _details(state, part):
            awarded.update(first + at for at, _ in details.awarded)
            colourless.update(first + at for at in details.colours_unknown)
        first += len(part.report.table.games.result) if isinstance(part.report.table, Crosstable) else 0
    return awarded, colourless


def _details(state: State, contest: Contest) -> Details | None:
    """Of the report that was rated, which a correction may since have replaced."""
    story = state.tournament(contest.code).story
    *earlier, latest = (step.seq for step in story if step.part and step.part.number == contest.part)
    if earlier and state.event(latest, ResultsReported).report != contest.report:
        latest = next(seq for seq in reversed(earlier) if state.event(seq, ResultsReported).report == contest.report)
    return state.details_of(latest)


def _source(prepared: Prepared, seat: int) -> str:
    if source := method_of(prepared.contest.edition).rating_source(prepared, seat):
        return source
    if prepared.contest.players[seat] == GUEST:
        return "report"
    basis = prepared.seating.bases[seat]
    if basis and basis.from_event:
        return "earlier event"
    return f"standard {basis.list_date}" if basis and basis.from_standard else str(prepared.sources.lists[0].list_date)


def _notes(prepared: Prepared, outcome: Outcome) -> list[str]:
    basis, at_start, notes = outcome.basis, prepared.seating.ratings[outcome.seat], []
    if outcome.contest.part == WHOLE_REPORT:
        notes.append("The event is complete, and this result takes the place of the player's results in its parts.")
    if basis and basis.from_standard:
        notes.append("The player had no rating in this pool at the start, and counts at the standard one.")
    elif basis and at_start is None:
        notes.append("The player was unrated at the start, and is rated from the first rating published since.")
    elif not basis and at_start is not None:
        notes.append("The player has left the list since the start, so the games count only for the opponents.")
    return [*notes, *method_of(outcome.contest.edition).notes(prepared, outcome)]
