"""What a tournament did to each player's rating, part by part and in all."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.events.results import GUEST
from ledger.projections.history.corrected import HISTORY_ONLY, History
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for
from ledger.queries.figures import figures, number, parts_played, points
from ledger.queries.newcomers import event_ru, results_not_counted
from ledger.rating import methods
from ledger.rating.contest import Outcome


@dataclass(frozen=True)
class WorkedPart:
    part: Part
    prepared: methods.PreparedTournament | str  # or why it cannot be rated
    outcomes: Sequence[Outcome]  # in the order of the seats, without guests


@dataclass(frozen=True)
class PartFigures:
    part: int
    rating: int | None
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
    rating: int | None
    k: float | None
    games: int
    score: float
    expected: float | None
    change: float | None
    first_rating: int | None  # a newcomer's figure for the event
    not_counted: str | None  # why that figure does not go towards a first rating
    start_rating: int | None  # in the player's first part
    parts: list[PartFigures]


def worked_parts(history: History, tournament: Tournament) -> list[WorkedPart]:
    """Each part on file, worked out as for its list, or for the next if it makes none."""
    worked = []
    for part in tournament.now.parts:
        key, contest = (tournament.code, part.number), history.contest(tournament.code, part.number, True)
        day = tournament.rated_on(part.number) or list_for(history.state, tournament, part) or date.max
        if part.number in tournament.now.history_only:
            contest = HISTORY_ONLY
        if isinstance(contest, str):
            worked.append(WorkedPart(part, contest, ()))
            continue
        players = set(contest.players) - {GUEST}
        # The limit on K counts the players' other games for the same list.
        limits_k = contest.edition.method == "elo" and contest.edition.k_games_limit
        others = parts_played(history, day, players) if limits_k else []
        found = figures(history, day, [*others, key], players, tournament.code)
        everyones = (outcome for player in contest.players for outcome in found.outcomes.get(player, ()))
        outcomes = [outcome for outcome in everyones if (outcome.contest.code, outcome.contest.part) == key]
        worked.append(WorkedPart(part, found.prepared.get(key) or found.unrated[key], outcomes))
    return worked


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
        newcomers = _newcomers(part)
        if newcomers and (day := list_for(history.state, tournament, part.part)):
            why_not |= results_not_counted(history, day, tournament.code, newcomers)
        else:
            why_not |= dict.fromkeys(newcomers, "the tournament is not to be rated")
    return why_not


def _newcomers(part: WorkedPart) -> Collection[int]:
    return {outcome.contest.players[outcome.seat] for outcome in part.outcomes if outcome.result}


def _part_figures(outcome: Outcome, at_start: int | None) -> PartFigures:
    return PartFigures(
        part=outcome.contest.part,
        rating=outcome.basis.rating_state.rating if outcome.basis else at_start,
        k=number(outcome.k),
        games=outcome.games,
        score=points(outcome.score),
        expected=points(outcome.expected) if outcome.basis else None,
        change=points(outcome.change) if outcome.basis else None,
    )


def _entrant(
    id: int, name: str | None, own: Sequence[Outcome], parts: list[PartFigures], not_counted: str | None
) -> EntrantFigures:
    rated = [outcome for outcome in own if outcome.basis]
    counted = rated or own
    return EntrantFigures(
        id=id,
        name=name,
        rating=parts[-1].rating,
        k=number(counted[-1].k),
        games=sum(outcome.games for outcome in counted),
        score=points(sum(outcome.score for outcome in counted)),
        expected=points(sum(outcome.expected for outcome in rated)) if rated else None,
        change=points(sum(outcome.change for outcome in rated)) if rated else None,
        first_rating=event_ru(own),
        not_counted=not_counted,
        start_rating=parts[0].rating,
        parts=parts,
    )
