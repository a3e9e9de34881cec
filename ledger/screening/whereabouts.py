"""Players in two places on the same day. Overlapping dates alone prove nothing: a league overlaps every weekend."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from ledger.common.text import counted, some, words
from ledger.reports import DAYS_A_ROUND
from ledger.screening.values import People, ScreenedEvent, ScreeningFlag

# Faster games leave part of a day free, so it takes this many players to make a flag.
PLAYERS_IN_FAST_EVENTS = 3


def two_places(event: ScreenedEvent, others: Sequence[ScreenedEvent], people: People) -> Iterator[ScreeningFlag]:
    for other in filter(event.overlaps, others):
        in_both = sorted(event.players & other.players)
        here, there = days_present(event, in_both), days_present(other, in_both)
        if clashes := {player: sorted(days) for player in in_both if (days := here[player] & there[player])}:
            places = f"{event.place or 'place unknown'}, and {other.place or 'place unknown'}"
            yield ScreeningFlag(
                "two-places",
                f"{counted(len(clashes), 'player')} played a day's rounds both here and in {other.code} ({places}).",
                [f"{people.label(player)}: {some(days, 5, ', ')}" for player, days in clashes.items()],
                players=list(clashes),
                tournaments=[other.code],
                excuse=_excuse(event, other, len(clashes)),
            )


def days_present(record: ScreenedEvent, players: Iterable[int]) -> dict[int, set[date]]:
    """The days on which these of its players played every round. Whoever missed one may have been elsewhere."""
    if record.scores:
        return {solver: {record.start} if record.start == record.end else set() for solver in players}
    rounds_by_day = _rounds_by_day(record)
    played = {player: {meeting.round for meeting in record.games[player]} for player in players}
    return {
        player: {day for day, rounds in rounds_by_day.items() if rounds <= own} | record.match_days.get(player, set())
        for player, own in played.items()
    }


def _rounds_by_day(record: ScreenedEvent) -> dict[date, set[int]]:
    """Without dates, only an event with a round for each of its days is known to fill them."""
    rounds, days = record.rounds, _days(record)
    dated: defaultdict[date, set[int]] = defaultdict(set)
    for number, day in record.round_dates.items():
        if number in rounds and record.start <= day <= record.end:
            dated[day].add(number)
    if dated or days > len(rounds):
        return dict(dated)
    return {record.start + timedelta(offset): rounds for offset in range(days)}


def _excuse(event: ScreenedEvent, other: ScreenedEvent, players: int) -> str | None:
    if _same_place(event.place, other.place):
        return "Both events are in the same place."
    if spread_out := [record.code for record in (event, other) if _is_spread_out(record)]:
        return f"{spread_out[0]} is spread over many days, and such events play games before or after their date."
    if {event.pool, other.pool} != {"standard"} and not (
        players >= PLAYERS_IN_FAST_EVENTS and event.place and other.place
    ):
        return "Not both are standard play, so there may have been time for both."
    return None


def _same_place(one: str | None, other: str | None) -> bool:
    """As "Ballyquill" and "Town Hall, Ballyquill" are."""
    ones, others = set(words(one or "")), set(words(other or ""))
    return bool(ones and others) and (ones <= others or others <= ones)


def _is_spread_out(record: ScreenedEvent) -> bool:
    return _days(record) > DAYS_A_ROUND * max(1, len(record.rounds))


def _days(record: ScreenedEvent) -> int:
    return (record.end - record.start).days + 1
