"""How likely results are in honest play, given that a rating is only an estimate of strength."""

from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

from ledger.screening.values import Meeting, People

# Flatter than the 400 of the rating tables: a gap between two estimates overstates the true one.
SCALE = 480
# Between equals. More draws would make extreme scores rarer, so a low share errs on the player's side.
DRAW_SHARE = 0.2


class Doubt(NamedTuple):
    """True strength less the rating, as a normal distribution."""

    mean: int
    deviation: int


SETTLED, UNSETTLED = Doubt(0, 90), Doubt(100, 150)
# The strengths tried, in deviations from the mean, the likeliest first.
STEPS = sorted((step / 2 for step in range(-12, 13)), key=abs)
# No check flags a chance above this, so the sum stops there.
ORDINARY = 0.01


class Run(NamedTuple):
    """A player's games against rated opponents."""

    games: int
    points: float
    expected: float  # on the ratings alone
    high: bool  # the score is above what the model expects
    chance: float  # of a score at least as far out on that side; above ORDINARY, only a lower bound


def rated(meetings: Iterable[Meeting]) -> list[Meeting]:
    return [meeting for meeting in meetings if meeting.rating is not None and meeting.opponent_rating is not None]


def gap(meeting: Meeting) -> int:
    return (meeting.rating or 0) - (meeting.opponent_rating or 0)


def expected_points(meetings: Iterable[Meeting]) -> float:
    """On the ratings alone."""
    return sum(_expected(gap(meeting)) for meeting in meetings)


def outcome_chances(advantage: float) -> tuple[float, float, float]:
    """Of a loss, a draw and a win."""
    expected = _expected(advantage)
    draw = DRAW_SHARE * 4 * expected * (1 - expected)
    return 1 - expected - draw / 2, draw, expected - draw / 2


def total_chances(trials: Iterable[Sequence[float]]) -> list[float]:
    """The chance of each total, from each trial's chances of adding 0, 1, 2..."""
    totals = [1.0]
    for trial in trials:
        after = [0.0] * (len(totals) + len(trial) - 1)
        for added, chance in enumerate(trial):
            for total, so_far in enumerate(totals, added):
                after[total] += so_far * chance
        totals = after
    return totals


def run(player: int, meetings: Sequence[Meeting], people: People, elsewhere: Sequence[Meeting] = ()) -> Run:
    """Averaged over the strengths that the player may have. Games `elsewhere` show which of those are likely."""
    doubt, half_points = _doubt(player, people), sum(meeting.half_points for meeting in meetings)
    offsets = [doubt.mean + step * doubt.deviation for step in STEPS]
    weights = [exp(-step * step / 2) for step in STEPS]
    for meeting in elsewhere:
        fits = (outcome_chances(_advantage(meeting, people) + offset)[meeting.half_points] for offset in offsets)
        weights = _shares([weight * fit for weight, fit in zip(weights, fits, strict=True)])
    at_least = at_most = 0.0
    for offset, weight in zip(offsets, _shares(weights), strict=True):
        totals = total_chances(outcome_chances(_advantage(meeting, people) + offset) for meeting in meetings)
        at_least += weight * sum(totals[half_points:])
        at_most += weight * sum(totals[: half_points + 1])
        if min(at_least, at_most) > ORDINARY:
            break
    return Run(len(meetings), half_points / 2, expected_points(meetings), at_least < at_most, min(at_least, at_most))


def in_words(chance: float) -> str:
    """To two figures, which is more than the model can vouch for."""
    return "under 1 in a billion" if chance < 1e-9 else f"about 1 in {float(f'{1 / chance:.2g}'):,.0f}"


def _expected(advantage: float) -> float:
    # The limit keeps every result possible, whatever a report says of a guest's rating.
    return 1 / (1 + pow(10, -max(-1500, min(1500, advantage)) / SCALE))


def _doubt(player: int, people: People) -> Doubt:
    return UNSETTLED if player in people.unsettled else SETTLED


def _advantage(meeting: Meeting, people: People) -> int:
    """Losing to an underrated junior is no surprise either."""
    return gap(meeting) - _doubt(meeting.opponent, people).mean


def _shares(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
