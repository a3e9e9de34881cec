"""What a tournament did to each player's rating, part by part and in all."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from ledger.events.results import GUEST
from ledger.explanations.figures import expected_score, figures, number, points, rating_after, rating_used
from ledger.explanations.newcomers import results_not_counted
from ledger.projections.history.corrected import HISTORY_ONLY, History, PartKey
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for
from ledger.rating.contest import Outcome
from ledger.rating.methods import event_ru, method_of
from ledger.rating.values import WHOLE_REPORT
from ledger.rating.workings import Prepared


@dataclass(frozen=True)
class WorkedPart:
    part: Part  # the first, where several are joined
    prepared: Prepared | str  # or why it cannot be rated
    outcomes: Sequence[Outcome]  # in the order of the seats, without guests


@dataclass(frozen=True)
class PartFigures:
    part: int
    last_part: int  # the parts from one to the other are rated together
    rating: int | float | None
    k: float | None
    games: int
    score: float
    expected: float | None
    change: float | None


@dataclass(frozen=True)
class EntrantFigures:
    """Over all parts of a long event. `rating` and `k` are those of the player's last part."""

    id: int
    name: str | None
    rating: int | float | None
    k: float | None
    games: int
    score: float
    expected: float | None
    change: float | None
    first_rating: int | None  # a newcomer's figure for the event
    not_counted: str | None  # why that figure does not go towards a first rating
    start_rating: int | float | None  # in the player's first part
    parts: list[PartFigures]
    rating_after: int | float | None = None  # under a method that rates event by event


def worked_parts(history: History, tournament: Tournament) -> list[WorkedPart]:
    """The parts on file, joined and worked out as for their lists, or for the next if they make none."""
    stage = tournament.now
    worked = [WorkedPart(part, HISTORY_ONLY, ()) for part in stage.parts if part.number in stage.history_only]
    by_list: defaultdict[date, list[Part]] = defaultdict(list)
    for part in stage.parts_to_rate:
        by_list[tournament.rated_on(part.number) or list_for(history.state, tournament, part) or date.max].append(part)
    for day, parts in by_list.items():
        worked += _worked_for_a_list(history, tournament, day, parts)
    return worked


def _worked_for_a_list(history: History, tournament: Tournament, day: date, parts: Sequence[Part]) -> list[WorkedPart]:
    code, is_complete = tournament.code, parts[-1] is tournament.now.parts[-1] and tournament.now.fully_reported
    # With the last part comes the whole report, which has everyone who played.
    read = [history.contest(code, part.number, True) for part in (tournament.now.parts if is_complete else parts)]
    contests = [contest for contest in read if not isinstance(contest, str)]
    players = dict.fromkeys(player for contest in contests for player in contest.players if player != GUEST)
    # A limit on K counts the players' other games for the same list, and so does the judging of a whole report.
    reads_others = any(method_of(contest.edition).reads_other_outcomes(contest.edition) for contest in contests)
    others = history.parts_on(day, players) if reads_others or len(read) > 1 else []
    found = figures(history, day, [*others, *((code, part.number) for part in parts)], players, code)
    outcomes: defaultdict[int, list[Outcome]] = defaultdict(list)
    for outcome in (outcome for own in found.outcomes.values() for outcome in own if outcome.contest.code == code):
        outcomes[outcome.contest.part].append(outcome)
    on_file = {part.number: part for part in parts} | {WHOLE_REPORT: parts[-1]}
    parts_found: dict[PartKey, Prepared | str] = {**found.prepared, **found.unrated}
    return [
        WorkedPart(on_file[number], prepared, sorted(outcomes[number], key=attrgetter("seat")))
        for (its_code, number), prepared in parts_found.items()
        if its_code == code and number in on_file and (number != WHOLE_REPORT or outcomes[number])
    ]


def entrant_figures(
    view: View, history: History, tournament: Tournament, worked: Sequence[WorkedPart]
) -> list[EntrantFigures]:
    outcomes: defaultdict[int, list[Outcome]] = defaultdict(list)
    parts: defaultdict[int, list[PartFigures]] = defaultdict(list)
    for part in worked:
        for outcome in part.outcomes:
            if not isinstance(part.prepared, str):
                player = outcome.contest.players[outcome.seat]
                outcomes[player].append(outcome)
                if outcome.contest.part != WHOLE_REPORT:
                    parts[player].append(_part_figures(outcome, part.prepared.seating.ratings[outcome.seat]))
    names, why_not = view.names(outcomes), _not_counted(history, tournament, worked)
    return [_entrant(id, names.get(id), own, parts[id], why_not.get(id)) for id, own in outcomes.items()]


def counts_a_game(history: History, tournament: Tournament, worked: Sequence[WorkedPart]) -> bool:
    """For anyone's rating, or towards anyone's first."""
    if any(outcome.basis and outcome.games for part in worked for outcome in part.outcomes):
        return True
    return None in _not_counted(history, tournament, worked).values()


def _not_counted(history: History, tournament: Tournament, worked: Sequence[WorkedPart]) -> dict[int, str | None]:
    """For each newcomer with a figure. A long event is judged as a whole, so the latest part decides."""
    why_not: dict[int, str | None] = {}
    for part in worked:
        newcomers = {outcome.contest.players[outcome.seat] for outcome in part.outcomes if outcome.result}
        if newcomers and (day := list_for(history.state, tournament, part.part)):
            why_not |= results_not_counted(history, day, tournament.code, newcomers)
        else:
            why_not |= dict.fromkeys(newcomers, "the tournament is not to be rated")
    return why_not


def _part_figures(outcome: Outcome, at_start: int | None) -> PartFigures:
    return PartFigures(
        part=outcome.contest.part,
        last_part=outcome.contest.parts[-1].part,
        rating=rating_used(outcome) if outcome.basis else at_start,
        k=number(outcome.k),
        games=outcome.games,
        score=points(outcome.score),
        expected=expected_score([outcome]) if outcome.basis else None,
        change=points(outcome.change) if outcome.basis else None,
    )


def _entrant(
    id: int, name: str | None, own: Sequence[Outcome], parts: list[PartFigures], not_counted: str | None
) -> EntrantFigures:
    rated = [outcome for outcome in own if outcome.basis]
    own = [outcome for outcome in own if outcome.contest.part == WHOLE_REPORT] or own
    counted = rated or own
    return EntrantFigures(
        id=id,
        name=name,
        rating=parts[-1].rating,
        k=number(counted[-1].k),
        games=sum(outcome.games for outcome in counted),
        score=points(sum(outcome.score for outcome in counted)),
        expected=expected_score(rated),
        change=points(sum(outcome.change for outcome in rated)) if rated else None,
        first_rating=event_ru(own),
        not_counted=not_counted,
        start_rating=parts[0].rating,
        parts=parts,
        rating_after=rating_after(own),
    )
