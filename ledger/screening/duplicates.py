"""Results that another report also has. Rounds, colours and dates are ignored, being easy to change in a copy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from math import ceil, log

from ledger.screening import chances
from ledger.screening.values import Meeting, People, ScreenedEvent, ScreeningFlag

# Of the pairings or solvers that two reports share, this share must have the same result.
SAME_SHARE = 0.8
CHANCE = 0.001
# Ratings cannot tell how regularly one friend beats another, so no repeat counts as rarer than this.
LEAST_CHANCE_OF_A_REPEAT = 0.5
FEWEST_REPEATS = ceil(log(CHANCE, LEAST_CHANCE_OF_A_REPEAT))  # fewer are never that unlikely
# Too few games to be unlikely still suffice if they are a whole report, in the same pool on the same days.
WHOLE_REPORT_GAMES = 3
SAME_SOLVERS = 4
RESULTS = ("0-1", "½-½", "1-0")

Pair = tuple[int, int]


def duplicates(event: ScreenedEvent, others: Sequence[ScreenedEvent], people: People) -> Iterator[ScreeningFlag]:
    own = _by_pair(event)
    for other in others:
        if found := (_same_scores(event, other, people) if event.scores else _same_games(event, own, other, people)):
            yield found


def could_be_repeated(event: ScreenedEvent, players: Set[int]) -> bool:
    """Whether a report of other days, with just these of the event's players, could be flagged."""
    if event.scores:
        return len(players) >= SAME_SOLVERS
    if len(players) < 2:
        return False
    sides = sum(meeting.opponent in players for player in players for meeting in event.games[player])
    return sides >= 2 * FEWEST_REPEATS


def _same_games(
    event: ScreenedEvent, own: dict[Pair, list[Meeting]], other: ScreenedEvent, people: People
) -> ScreeningFlag | None:
    if len(event.games.keys() & other.games.keys()) < 2:
        return None
    theirs = _by_pair(other)
    shared = [(pair, a, b) for pair, games in theirs.items() for a, b in zip(own.get(pair, ()), games, strict=False)]
    same = [(pair, a, b) for pair, a, b in shared if a.half_points == b.half_points]
    if not same or len(same) < SAME_SHARE * len(shared):
        return None
    repeats = (_chance_of_a_repeat(game) for _, game, _ in shared)
    chance = sum(chances.total_chances((1 - repeat, repeat) for repeat in repeats)[len(same) :])
    smaller = min(sum(map(len, games.values())) for games in (own, theirs))
    same_pool_and_days = (event.pool, event.start, event.end) == (other.pool, other.start, other.end)
    filed_twice = len(same) == smaller >= WHOLE_REPORT_GAMES and same_pool_and_days
    if chance >= CHANCE and not filed_twice:
        return None
    why = "The dates are the same" if filed_twice else f"The chance of that is {chances.in_words(chance)}"
    return ScreeningFlag(
        "duplicate",
        f"{len(shared):,} pairings are also in {_about(other)}, and {len(same):,} have the same result. {why}.",
        [
            f"{people.label(one)} {RESULTS[a.half_points]} {people.label(two)}: round {a.round} here, {b.round} there"
            for (one, two), a, b in sorted(same, key=lambda repeat: repeat[1].round)
        ],
        players=sorted({player for pair, _, _ in same for player in pair}),
        tournaments=[other.code],
        chance=None if filed_twice else chance,
    )


def _same_scores(event: ScreenedEvent, other: ScreenedEvent, people: People) -> ScreeningFlag | None:
    """Two scores of nothing are left out: beginners repeat those honestly."""
    shared = [solver for solver, score in event.scores.items() if solver in other.scores and score]
    same = [solver for solver in shared if event.scores[solver] == other.scores[solver]]
    if len(same) < max(SAME_SOLVERS, SAME_SHARE * len(shared)):
        return None
    return ScreeningFlag(
        "duplicate",
        f"{len(shared):,} solvers who scored are also in {_about(other)}, and {len(same):,} have the same score.",
        [f"{people.label(solver)}: {event.scores[solver]} in both" for solver in same],
        players=sorted(same),
        tournaments=[other.code],
    )


def _by_pair(record: ScreenedEvent) -> dict[Pair, list[Meeting]]:
    """Each game between two members once, from the side of the lower id."""
    pairs: defaultdict[Pair, list[Meeting]] = defaultdict(list)
    for player, meetings in record.games.items():
        for meeting in meetings:
            if player < meeting.opponent:
                pairs[player, meeting.opponent].append(meeting)
    return dict(pairs)


def _chance_of_a_repeat(game: Meeting) -> float:
    advantage = chances.gap(game) if chances.rated([game]) else 0
    return max(LEAST_CHANCE_OF_A_REPEAT, chances.outcome_chances(advantage)[game.half_points])


def _about(record: ScreenedEvent) -> str:
    return f"{record.code} ({record.start}, {record.status})"
