"""A few players who meet mostly one another, with the points flowing one way. A small club alone is not that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from ledger.common.text import counted, some
from ledger.events.tournaments import Registration
from ledger.screening import chances
from ledger.screening.values import Meeting, People, ScreenedEvent, ScreeningFlag

LOOK_BACK = timedelta(365)
# A player's group is everyone in this event whom they have met this often.
MEETINGS = 3
# It is closed if this share of its members' games are against one another.
CLOSED_SHARE = 0.5
# The share of honest closed groups that may be flagged. It is divided among the members.
FALSE_ALARMS = 0.01

Games = Mapping[int, list[tuple[str, Meeting]]]  # by player, each with its tournament's code


def is_recent(event: ScreenedEvent, other: ScreenedEvent | Registration) -> bool:
    """Whether another tournament's games count towards this event's groups."""
    return other.pool == event.pool and other.start <= event.end and other.end >= event.start - LOOK_BACK


def closed_groups(event: ScreenedEvent, others: Sequence[ScreenedEvent], people: People) -> Iterator[ScreeningFlag]:
    games: defaultdict[int, list[tuple[str, Meeting]]] = defaultdict(list)
    for record in [*(r for r in others if is_recent(event, r)), event]:
        for player in event.games.keys() & record.games.keys():
            games[player] += [(record.code, meeting) for meeting in chances.rated(record.games[player])]
    for player in event.games:
        met = Counter(meeting.opponent for _, meeting in games[player] if meeting.opponent in event.games)
        regulars = sorted(opponent for opponent, times in met.items() if times >= MEETINGS)
        if regulars and (found := _flow_to(player, regulars, games, event.code, people)):
            yield found


def _flow_to(player: int, regulars: list[int], games: Games, code: str, people: People) -> ScreeningFlag | None:
    group = {player, *regulars}
    within = [meeting.opponent in group for member in group for _, meeting in games[member]]
    share = sum(within) / len(within)
    if share < CLOSED_SHARE:
        return None
    inside = [(where, meeting) for where, meeting in games[player] if meeting.opponent in group]
    outside = [meeting for _, meeting in games[player] if meeting.opponent not in group]
    run = chances.run(player, [meeting for _, meeting in inside], people, elsewhere=outside)
    if not run.high or run.chance >= FALSE_ALARMS / len(group):
        return None
    codes = list(dict.fromkeys(where for where, _ in inside))
    return ScreeningFlag(
        "closed-group",
        f"{len(group)} players had {share:.0%} of their rated games in the past year against one another. Among them "
        f"{people.label(player)} scored {run.points:g}/{run.games}, where the ratings suggest {run.expected:.1f}. "
        f"The chance of that is {chances.in_words(run.chance)}.",
        [
            *(f"Against {people.label(p)}: {_score([m for _, m in inside if m.opponent == p])}" for p in regulars),
            f"Against everyone else: {_score(outside) if outside else 'no games'}",
            f"In {counted(len(codes), 'tournament')}: {some(codes, 20, ', ')}",
        ],
        players=[player, *regulars],
        tournaments=[other for other in codes if other != code],
        chance=run.chance,
    )


def _score(meetings: Sequence[Meeting]) -> str:
    return f"{sum(meeting.half_points for meeting in meetings) / 2:g}/{len(meetings)}"
