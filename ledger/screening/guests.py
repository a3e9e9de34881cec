"""Points won from guests whom nobody can look up. A guest plays at whatever rating the report gives."""

from collections.abc import Iterator, Sequence

from ledger.common.text import counted
from ledger.screening import chances
from ledger.screening.scores import LEAST_SURPRISE, RESULTS
from ledger.screening.values import Meeting, People, ScreenedEvent, ScreeningFlag


def unidentified_guests(event: ScreenedEvent, people: People) -> Iterator[ScreeningFlag]:
    for player, meetings in event.games.items():
        games = [game for game in meetings if game.unidentified and game.opponent_rating]
        points, expected = sum(game.half_points for game in games) / 2, _expected(games)
        if points - expected >= LEAST_SURPRISE:
            suggested = (
                f"where the ratings suggest {expected:.1f}" if chances.rated(games) else "towards a first rating"
            )
            yield ScreeningFlag(
                "unidentified-guests",
                f"{people.label(player)} scored {points:g} in {counted(len(games), 'game')} against rated guests "
                f"who have no id on record, {suggested}.",
                [f"Round {g.round}: {RESULTS[g.half_points]} {g.unidentified}, {g.opponent_rating}" for g in games],
                players=[player],
            )


def _expected(games: Sequence[Meeting]) -> float:
    """Of an unrated player nothing is expected: every point raises the first rating."""
    return chances.expected_points(chances.rated(games))
