"""Some players' figures for one list, from just the tournaments that they played in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from ledger.common.text import counted
from ledger.projections.history.corrected import History, PartKey
from ledger.rating.contest import Outcome
from ledger.rating.methods import method_of
from ledger.rating.values import HUNDREDTHS, UNRATED, WHOLE_REPORT, WIN, Contest, Exact, RatingState
from ledger.rating.workings import Prepared


@dataclass(frozen=True)
class Figures:
    prepared: dict[PartKey, Prepared]  # joined parts are under the first
    unrated: dict[PartKey, str]  # why a part contributes nothing
    outcomes: dict[int, list[Outcome]]  # of the players asked for; K is right if their parts were all given


def figures(
    history: History,
    list_date: date,
    parts: Collection[PartKey],
    players: Collection[int],
    whatever_its_approval: str | None = None,
) -> Figures:
    """`whatever_its_approval` is the code of a tournament to work out even if it was rejected or declined."""
    history.state.tournaments_coded(code for code, _ in parts)  # one read for all of them
    contests = {(code, number): history.contest(code, number, code == whatever_its_approval) for code, number in parts}
    unrated = {key: why for key, why in contests.items() if isinstance(why, str)}
    rated = history.as_rated((contest for contest in contests.values() if isinstance(contest, Contest)), list_date)
    entrants = {player for contest in rated for player in contest.players}
    prepared = {}
    for contest, ready in zip(rated, history.prepare_all(rated, list_date, entrants), strict=True):
        if not isinstance(ready, str):
            prepared[contest.code, contest.part] = ready
        elif contest.part != WHOLE_REPORT:
            unrated[contest.code, contest.part] = ready
    outcomes = history.method(list_date).outcomes(prepared.values(), players)
    return Figures(prepared, unrated, _without_idle_whole_reports(history, list_date, outcomes))


def figures_of(history: History, list_date: date, players: Collection[int]) -> Figures:
    """From all that the players played for a list."""
    return figures(history, list_date, history.parts_on(list_date, players), players)


def covered(contest: Contest) -> str | None:
    """In words, which of a long event's reports it rates."""
    first, last = contest.parts[0].part, contest.parts[-1].part
    if contest.part == WHOLE_REPORT:
        return "as a whole"
    if not contest.in_parts:
        return None
    if cards := sum(part.is_card for part in contest.parts):
        return counted(cards, "match card") + (" and other results" if cards < len(contest.parts) else "")
    return f"part {first}" if first == last else f"parts {first} {'and' if last == first + 1 else 'to'} {last}"


def _without_idle_whole_reports(
    history: History, list_date: date, outcomes: dict[int, list[Outcome]]
) -> dict[int, list[Outcome]]:
    """A long event's whole report is shown only to the newcomers for whom it takes the place of the parts."""
    newcomers = {id for id, own in outcomes.items() if any(o.contest.part == WHOLE_REPORT and o.result for o in own)}
    before = history.rating_states_before(list_date, newcomers) if newcomers else None
    shown = {}
    for player, own in outcomes.items():
        idle = {(o.contest.code, WHOLE_REPORT) for o in own if o.contest.part == WHOLE_REPORT and not o.result}
        if before is not None and player in newcomers:
            earlier = before.get(player, UNRATED).results
            dropped = history.method(list_date).candidacy(history.edition(list_date), list_date, earlier, own).dropped
            idle |= {(code, part) for code, part in dropped if part == WHOLE_REPORT}
        shown[player] = [outcome for outcome in own if (outcome.contest.code, outcome.contest.part) not in idle]
    return shown


def points(hundredths: Exact) -> float:
    """For display only."""
    return float(Fraction(hundredths, WIN))


def number(value: Exact | None) -> float | None:
    """For display only. A whole number stays one."""
    if value is None:
        return None
    return int(value) if value.denominator == 1 else round(float(value), 2)


def exact_rating(rating_state: RatingState | None) -> float | None:
    """With any fraction that the method keeps."""
    if rating_state is None or rating_state.rating is None:
        return None
    return number(Fraction(rating_state.hundredths, HUNDREDTHS))


def rating_after(outcomes: Sequence[Outcome]) -> float | None:
    """Where the last of one player's outcomes left them, under a method that rates event by event."""
    return exact_rating(next((outcome.after for outcome in reversed(outcomes) if outcome.after), None))


def expected_score(rated: Sequence[Outcome]) -> float | None:
    """None if any of the games were rated without one, as a provisional player's are."""
    if not rated or any(outcome.after and outcome.k is None for outcome in rated):
        return None
    return points(sum(outcome.expected for outcome in rated))


def rating_used(outcome: Outcome) -> float | None:
    """The player's own, for a contest."""
    if not outcome.basis:
        return None
    before = outcome.basis.rating_state
    return exact_rating(before) if method_of(outcome.contest.edition).event_by_event else before.rating
