"""Points won from guests whom nobody can look up. A guest plays at whatever rating the report gives."""

from collections.abc import Iterator

from ledger.common.text import counted
from ledger.screening import chances
from ledger.screening.scores import LEAST_SURPRISE, RESULTS
from ledger.screening.values import People, ScreenedEvent, ScreeningFlag


def unidentified_guests(event: ScreenedEvent, people: People) -> Iterator[ScreeningFlag]:
    for player, meetings in event.games.items():
        games = [game for game in meetings if game.unidentified and game.opponent_rating]
        # Of an unrated player nothing is expected: every point raises the first rating.
        rated = chances.rated(games)
        points, expected = sum(game.half_points for game in games) / 2, chances.expected_points(rated)
        if points - expected >= LEAST_SURPRISE:
            suggested = f"where the ratings suggest {expected:.1f}" if rated else "towards a first rating"
            yield ScreeningFlag(
                "unidentified-guests",
                f"{people.label(player)} scored {points:g} in {counted(len(games), 'game')} against rated guests "
                f"who have no id on record, {suggested}.",
                [f"Round {g.round}: {RESULTS[g.half_points]} {g.unidentified}, {g.opponent_rating}" for g in games],
                players=[player],
            )
