"""Every step from a player's previous rating to the one on a list, as it was known when that list was published."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.events.lists import Status
from ledger.explanations.events import EventExplanation, explain_event
from ledger.explanations.figures import Figures, covered, exact_rating, figures_of, points
from ledger.explanations.newcomers import NewcomerProgress, newcomer_progress
from ledger.lists import Cause, Reissue, causes, find_list, reissues, with_preliminary_change
from ledger.projections.history.corrected import History
from ledger.projections.history.publication import published_rows
from ledger.projections.state.as_of import NOW, as_published, at_publication, ids_of, survivors
from ledger.projections.state.register import IdKind, PlayerKey, registered
from ledger.projections.state.view import View
from ledger.projections.state.which_list import cutoff, next_list
from ledger.rating import listing, period
from ledger.rating.contest import Outcome
from ledger.rating.listing import REMOVED
from ledger.rating.methods import method_of
from ledger.rating.period import Period, PeriodResult
from ledger.rating.values import HUNDREDTHS, UNRATED, RatingState
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class RatingStep:
    what: str
    points: float
    correction: int | None = None  # the event, if the step is one of the explanation's corrections


@dataclass(frozen=True)
class Explanation:
    id: int
    name: str | None
    pool: Pool
    date: datetime.date
    kind: str  # "imported", "published", "corrected" or "preview"
    previous_list: datetime.date | None
    previous_rating: int | None  # as published
    rating: int | None
    k: int | None
    status: Status | None
    games: int
    change: int
    correction: int
    adjustment: int
    steps: list[RatingStep]  # their points add up to the rating, or to 0 for a player who is not on the list
    corrections: list[Cause]
    tournaments: list[EventExplanation]
    newcomer: NewcomerProgress | None
    reissues: list[Reissue]  # of this list, where they moved the rating


def explain(
    view: View,
    number: PlayerKey,
    pool: Pool = "standard",
    day: datetime.date | None = None,
    *,
    revision: int | None = None,
    corrected: bool = False,
    kind: IdKind | None = None,
) -> Explanation:
    """By default for the latest list. The next list can be explained before it is published."""
    state = view.state
    history, day, list_kind = _history(view, pool, day, revision, corrected)
    player = _id_then(history, day, registered(state, number, kind).id)
    earlier = next((publication for publication in reversed(history.lists) if publication.date < day), None)
    previous = published_rows(state, earlier, [player]).get(player, REMOVED) if earlier else REMOVED
    latest = history.rating_states_before(day, [player]).get(player, UNRATED)
    found = figures_of(history, day, [player])
    outcomes = found.outcomes.get(player, [])
    imported = any(publication.imported and publication.date == day for publication in history.lists)
    method, this_period = history.method(day), history.period(day, imported, [player])
    if imported:
        period_result = PeriodResult(history.rating_states(day, [player]).get(player, UNRATED))
    else:
        period_result = method.settle(this_period, player, latest, outcomes)
    shown = method.listing(this_period, period_result.rating_state, history.birth_years([player]).get(player))
    row = listing.row(this_period, period_result, shown, previous)

    full_before = None if previous.status == "preliminary" else previous.rating
    reached = (
        causes(state, earlier, history.as_of, [player])[player] if earlier and latest.rating != full_before else []
    )
    steps = [RatingStep(f"Rating published on {earlier.date}", full_before)] if earlier and full_before else []
    if imported and row.change:
        steps.append(RatingStep(f"Change to the opening list of {day}, taken as it stands", row.change))
    elif imported:
        steps = [RatingStep(f"The opening list of {day}, taken as it stands", row.rating)] if row.rating else []
    else:
        steps += _correction_steps(full_before, latest.rating, reached)
        steps += _period_steps(this_period, player, latest, outcomes)
        steps += [RatingStep("Preliminary rating", row.rating or 0)] if row.status == "preliminary" else []
    newcomer = None
    is_first_rated = any(outcome.after for outcome in outcomes) or (imported and row.rating)
    if period.starting_point(latest, outcomes).rating is None and not is_first_rated:
        results = period_result.rating_state.results if imported else latest.results
        newcomer = newcomer_progress(this_period.edition, day, results, outcomes)
    return Explanation(
        id=player,
        name=view.names([player]).get(player),
        pool=pool,
        date=day,
        kind=list_kind,
        previous_list=earlier.date if earlier else None,
        previous_rating=previous.rating,
        **with_preliminary_change(previous, row)._replace(games=period_result.games)._asdict(),
        steps=steps,
        corrections=reached,
        tournaments=[*_events(view, found, outcomes)],
        newcomer=newcomer,
        reissues=reissues(view, player, history.lists[-1]) if list_kind == "published" else [],
    )


def _history(
    view: View, pool: Pool, day: datetime.date | None, revision: int | None, corrected: bool
) -> tuple[History, datetime.date, str]:
    state = view.state
    if day and day == next_list(state, pool):
        as_of = at_publication(state, pool, day, cutoff(state, pool, day), state.head)
        return History(state, pool, as_of), day, "preview"
    publication = find_list(state, pool, day, revision)
    if corrected:
        return History(state, pool, NOW), publication.date, "corrected"
    kind = "imported" if publication.imported else "published"
    return History(state, pool, as_published(state, publication)), publication.date, kind


def _id_then(history: History, day: datetime.date, player: int) -> int:
    """The id that the list knew the player by: their own or, failing that, one merged with it since."""
    own, aliases = history.aliases.get(player, player), survivors(history.state)
    merged = [id for id in ids_of(aliases.get(own, own), aliases) if id != own and id not in history.aliases]
    if not merged or day not in (publication.date for publication in history.lists):
        return own
    ids = [own, *merged]
    before, after = history.rating_states_before(day, ids), history.rating_states(day, ids)
    for id in ids:
        if before.get(id, UNRATED) != UNRATED or after.get(id, UNRATED) != UNRATED or history.parts_on(day, [id]):
            return id
    return own


def _correction_steps(published: int | None, corrected: int | None, reached: Sequence[Cause]) -> list[RatingStep]:
    steps = [
        RatingStep(f"Correction: {cause}", (cause.after or 0) - (cause.before or 0), cause.event) for cause in reached
    ]
    # Preliminary ratings stand outside the sum, so a cause that involves one leaves a remainder.
    remainder = (corrected or 0) - (published or 0) - sum(step.points for step in steps)
    return [step for step in (*steps, RatingStep("Correction of the previous list", remainder)) if step.points]


def _period_steps(this: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> Iterator[RatingStep]:
    """The method's steps, in words. A step that only one method has is named in words already."""
    edition, before = this.edition, latest.rating
    for step, result in method_of(edition).steps(this, player, latest, outcomes):
        after = result.rating_state.rating
        moved = (after or 0) - (before or 0)
        match step:
            case "start" if after != before:
                yield RatingStep("Standard rating, with which the player enters this pool", moved)
            case "first rating" if after is not None:
                yield RatingStep("First rating", moved)
            case "games" if any(outcome.after for outcome in outcomes):
                yield from _event_steps(before, after, outcomes)
            case "games":
                yield from _game_steps(this, outcomes, result.change)
            case "compression" if moved:
                yield RatingStep(
                    f"Compression: {edition.compression_share} of the way to {edition.compression_below}", moved
                )
            case "lift" if moved:
                yield RatingStep(f"Lift towards the standard rating of {this.lifted_from[player].rating}", moved)
            case "assignment":
                yield RatingStep(f"Rating of {after} assigned from elsewhere", moved)
            case "floor":
                yield RatingStep(
                    f"{before} is under the floor of {edition.floor}, so the player leaves the list", moved
                )
            case _ if moved:
                yield RatingStep(step, moved)
        before = after


def _game_steps(this: Period, outcomes: Sequence[Outcome], change: int) -> Iterator[RatingStep]:
    rated = [outcome for outcome in outcomes if outcome.basis]
    for outcome in rated:
        yield RatingStep(
            ", ".join(filter(None, (outcome.contest.code, covered(outcome.contest)))), points(outcome.change)
        )
    total = sum(outcome.change for outcome in rated)
    if total != change * HUNDREDTHS:
        how = this.edition.rounding.replace("-", " ")
        yield RatingStep(f"Rounding {points(total):+.2f} to {change:+}, {how}", points(change * HUNDREDTHS - total))


def _event_steps(listed: int | None, listed_now: int | None, outcomes: Sequence[Outcome]) -> Iterator[RatingStep]:
    """Event by event. A list shows less than the method keeps, so the sum begins and ends with that difference."""
    moved = [(outcome, outcome.after) for outcome in outcomes if outcome.after]
    (first, _), (_, last) = moved[0], moved[-1]
    if first.basis and (hidden := first.basis.rating_state.hundredths - (listed or 0) * HUNDREDTHS):
        what = f"The {listed} stood for {exact_rating(first.basis.rating_state)}" if listed else "The newcomer's start"
        yield RatingStep(what, points(hidden))
    for outcome, after in moved:
        event = ", ".join(filter(None, (outcome.contest.code, covered(outcome.contest))))
        if not outcome.basis:
            yield RatingStep(f"{event}: first rating", points(after.hundredths))
            continue
        yield RatingStep(event, points(outcome.change - sum(amount for _, amount in outcome.additions)))
        yield from (RatingStep(f"{event}: {name}", points(amount)) for name, amount in outcome.additions if amount)
    if hidden := (listed_now or 0) * HUNDREDTHS - last.hundredths:
        yield RatingStep(f"The list shows {exact_rating(last)} as {listed_now}", points(hidden))


def _events(view: View, found: Figures, outcomes: Sequence[Outcome]) -> Iterator[EventExplanation]:
    games = period.rated_games(outcomes)
    for outcome in outcomes:
        yield explain_event(view, found.prepared[outcome.contest.code, outcome.contest.part], outcome, games)
    for (code, part), why in found.unrated.items():
        registration = view.state.tournament(code).now.registration
        yield EventExplanation(
            code,
            part,
            registration.name,
            registration.start,
            f"part {part}" if part > 1 else None,
            notes=(f"It contributes nothing: {why}.",),
        )
