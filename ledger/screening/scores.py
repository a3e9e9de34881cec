"""Scores that are wildly unlikely on rating, high or low."""

from collections.abc import Iterator

from ledger.common.text import counted
from ledger.screening import chances
from ledger.screening.values import Meeting, People, ScreenedEvent, ScreeningFlag

# The share of honest events that may be flagged. It is divided among the players, and between high and low.
FALSE_ALARMS = 0.01
# In points. One upset is never enough.
LEAST_SURPRISE = 1.5
RESULTS = ("lost to", "drew with", "beat")


def unlikely_scores(event: ScreenedEvent, people: People) -> Iterator[ScreeningFlag]:
    tested = {player: games for player, own in event.games.items() if (games := chances.rated(own))}
    for player, games in tested.items():
        if abs(sum(game.half_points for game in games) / 2 - chances.expected_points(games)) < LEAST_SURPRISE:
            continue
        run = chances.run(player, games, people)
        if run.chance < FALSE_ALARMS / (2 * len(tested)):
            allowance = ", even for a junior or a player new to the list" * (player in people.unsettled)
            yield ScreeningFlag(
                "unlikely-score",
                f"{people.label(player)} scored {run.points:g}/{run.games}, where the ratings suggest "
                f"{run.expected:.1f}. The chance of so {'high' if run.high else 'low'} a score is "
                f"{chances.in_words(run.chance)}{allowance}; the event has {counted(len(tested), 'rated player')}.",
                [_in_words(game, people) for game in games],
                players=[player],
                chance=run.chance,
            )


def _in_words(game: Meeting, people: People) -> str:
    opponent = people.label(game.opponent) if game.opponent else "a guest"
    return f"Round {game.round}: rated {game.rating}, {RESULTS[game.half_points]} {opponent}, {game.opponent_rating}"
