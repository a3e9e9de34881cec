"""B.01, 1.3 and 1.5.3: the ratings that players have reached, on a list or in mid-period."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from ledger.common.progress import Progress, silent
from ledger.events.results import Crosstable
from ledger.explanations import figures_of
from ledger.players import fide_history
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.state import State
from ledger.projections.state.which_list import next_list
from ledger.rating.contest import Outcome
from ledger.rating.methods import method_of
from ledger.rating.rounding import rounded
from ledger.rating.values import UNRATED, WIN, Exact, RatingState
from ledger.rating.workings import Prepared
from ledger.rules.editions import Pool

# Working a period out game by game is slow, so it is done only for those who begin it this near to a title's rating.
WITHIN_REACH = 250

Source = Literal["list", "interim", "pending", "FIDE"]  # a pending rating is an interim one whose list is not out


@dataclass(frozen=True)
class RatingReached:
    rating: int
    day: date
    source: Source
    games: int | None  # rated by then. FIDE's list does not say
    code: str | None = None
    round: int | None = None

    def __str__(self) -> str:
        if self.source in ("list", "FIDE"):
            whose = "FIDE's" if self.source == "FIDE" else "the"
            return f"{self.rating} on {whose} list of {self.day}"
        awaited = ", which the next list has yet to confirm" if self.source == "pending" else ""
        return f"{self.rating} after {f'round {self.round} of ' if self.round else ''}{self.code}{awaited}"


def fides_marks(state: State, player: int) -> list[RatingReached]:
    rows = fide_history(state, player).items()
    return [
        RatingReached(row.rating, taken.date, "FIDE", None)
        for taken, row in rows
        if taken.pool == "standard" and row.rating
    ]


def own_marks(
    state: State, pool: Pool, sought: Mapping[int, Collection[int]], since: date = date.min, progress: Progress = silent
) -> dict[int, list[RatingReached]]:
    """By player, in order of time, from the corrected history. `sought` has the ratings that each has yet to reach,
    and only the periods from `since` on are searched for interim ratings."""
    history = History(state, pool, NOW)
    marks: dict[int, list[RatingReached]] = {player: [] for player in sought}
    latest: dict[int, RatingState] = {}
    coming = next_list(state, pool) if history.dates else None
    for done, day in enumerate([*history.dates, *filter(None, [coming])]):
        if day >= since and pool == "standard":
            near = {id: own for id, own in latest.items() if own.rating and _is_near(own.rating, sought[id])}
            for player, mark in _interim(history, day, near, "pending" if day == coming else "interim"):
                marks[player].append(mark)
        if day != coming:
            listed = history.rating_states(day, sought.keys())
            for player in sought:
                now = listed.get(player, UNRATED)
                if now.rating and now != latest.get(player):
                    marks[player].append(RatingReached(now.rating, day, "list", now.total_games))
                latest[player] = now
        progress(done + 1, len(history.dates) + 1)
    return marks


def _is_near(rating: int, sought: Collection[int]) -> bool:
    """Above it too, since the number of games may be reached in mid-period."""
    return any(abs(target - rating) <= WITHIN_REACH for target in sought)


def _interim(
    history: History, list_date: date, before: Mapping[int, RatingState], source: Source
) -> Iterator[tuple[int, RatingReached]]:
    """Reading: the list's rating and the unrounded changes so far, in order of play, rounded as a list would be."""
    if not before:
        return
    found = figures_of(history, list_date, before)
    prepared = found.prepared
    rounding = history.edition(list_date).rounding
    for player, outcomes in found.outcomes.items():
        rating, played = before[player].rating or 0, before[player].total_games
        if history.method(list_date).event_by_event:
            for contest, after in ((own.contest, own.after) for own in outcomes if own.after):
                yield player, RatingReached(after.rating or 0, contest.end, source, after.total_games, contest.code)
            continue
        total: Exact = 0
        changes = (game for own in outcomes for game in _changes(prepared[own.contest.code, own.contest.part], own))
        for day, code, round, change in sorted(changes, key=lambda game: game[:3]):
            total, played = total + change, played + 1
            yield player, RatingReached(rating + rounded(rounding, total, WIN), day, source, played, code, round)


def _changes(prepared: Prepared, outcome: Outcome) -> Sequence[tuple[date, str, int, Exact]]:
    """A game without a date is placed on its event's last day."""
    contest, table = outcome.contest, outcome.contest.report.table
    days = dict(table.round_dates) if isinstance(table, Crosstable) else {}
    return [
        (days.get(game.round, contest.end), contest.code, game.round, outcome.k * (game.score - line.expected))
        for line in method_of(contest.edition).game_lines(prepared, outcome.seat)
        if outcome.k and line.expected is not None and (game := line.pairing).score is not None
    ]
