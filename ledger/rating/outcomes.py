"""Everyone's figures in a contest, and their sums over a period."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.events.results import GUEST
from ledger.rating.seating import Seating
from ledger.rating.values import Contest, Exact, NewcomerResult, Outcome
from ledger.rules.editions import Edition


@dataclass(frozen=True, slots=True)
class Outcomes:
    """As columns by seat, since a period has too many outcomes to make an object of each."""

    contest: Contest
    seating: Seating
    k: Sequence[Exact | None]  # None for a player whose games change no rating of their own
    games: Sequence[int]
    score: Sequence[Exact]
    expected: Sequence[Exact]
    results: Mapping[int, NewcomerResult]

    def of(self, seat: int) -> Outcome:
        if result := self.results.get(seat):
            return Outcome(self.contest, seat, None, None, result.games, result.score, 0, result)
        if basis := self.seating.basis(seat):
            figures = self.k[seat], self.games[seat], self.score[seat], self.expected[seat]
            return Outcome(self.contest, seat, basis, *figures)
        return Outcome(self.contest, seat, None, None, 0, 0, 0)


def by_player(contests: Iterable[Outcomes], players: Container[int] | None = None) -> dict[int, list[Outcome]]:
    """The outcomes of everyone, or of `players`, in the contests' order."""
    own: defaultdict[int, list[Outcome]] = defaultdict(list)
    for outcomes in contests:
        for seat, player in enumerate(outcomes.contest.players):
            if (players is None or player in players) and player != GUEST:
                own[player].append(outcomes.of(seat))
    return dict(own)


def totals(contests: Iterable[Outcomes]) -> dict[int, tuple[int, Exact]]:
    """Each player's rated games in a period, and the change from them in hundredths of a point."""
    sums: dict[int, tuple[int, Exact]] = {}
    for c in contests:
        for player, k, games, score, expected in zip(c.contest.players, c.k, c.games, c.score, c.expected, strict=True):
            games_so_far, change = sums.get(player, (0, 0))
            sums[player] = (
                (games_so_far, change) if k is None else (games_so_far + games, change + k * (score - expected))
            )
    sums.pop(GUEST, None)
    return sums


def k_games_limit(edition: Edition) -> int:
    return edition.k_games_limit if edition.method == "elo" else 0


def with_k_limited(contests: list[Outcomes]) -> list[Outcomes]:
    """A period's contests, after any limit on K times a player's games in all of them."""
    if not any(k_games_limit(outcomes.contest.edition) for outcomes in contests):
        return contests
    games = {player: games for player, (games, _) in totals(contests).items()}

    def limited(outcomes: Outcomes) -> Outcomes:
        limit, seats = k_games_limit(outcomes.contest.edition), zip(outcomes.contest.players, outcomes.k, strict=True)
        return replace(outcomes, k=[limit // games[p] if k and 0 < limit < k * games[p] else k for p, k in seats])

    return [limited(outcomes) for outcomes in contests]
