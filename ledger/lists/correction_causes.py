"""Which corrections reached a player, and what each of them did."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.projections.history.corrected import History
from ledger.projections.history.tracing.trace import Trace
from ledger.projections.state.as_of import AsOf, as_published, until
from ledger.projections.state.records import UNDATED, Publication
from ledger.projections.state.state import State
from ledger.rating.contest import Outcome
from ledger.rating.listing import Listing
from ledger.rating.methods import event_ru, has_one_method
from ledger.rating.values import UNRATED, WHOLE_REPORT, RatingState, totals

# These can move everyone at once, so whole lists are worked out for each. Others are traced, if the method allows.
SWEEPING = ("engine.changed", "rules.adopted", "list.imported", "fault.acknowledged")

Figure = tuple[str, object]  # a tournament's code, and a player's figures in it for one list


@dataclass(frozen=True)
class Cause:
    """A correction that reached a player. Each is measured on top of those recorded before it."""

    event: int | None  # None for a new version of the arithmetic
    on: datetime.date | None
    type: str
    what: str
    before: int | None
    after: int | None
    tournaments: list[str]  # those in which it changed the player's figures

    def __str__(self) -> str:
        through = f", through {', '.join(self.tournaments)}" if self.tournaments else ""
        return f"{self.what} (entry {self.event}){through}" if self.event else self.what + through


class _OnList(NamedTuple):
    rating_state: RatingState
    shown: Listing


class _Effect(NamedTuple):
    """Of one step on one player."""

    player: int
    step: int
    before: _OnList
    after: _OnList
    figures: set[Figure]  # those that the player has only before it, or only after


def causes(state: State, publication: Publication, as_of: AsOf, players: Collection[int]) -> dict[int, list[Cause]]:
    """Apply the corrections that a list lacks one at a time, and see whose figures on it each one changes."""
    found: dict[int, list[Cause]] = {player: [] for player in players}
    pool, target = publication.pool, until(publication, as_of)
    history = History(state, pool, as_published(state, publication))
    pending = [*History(state, pool, target).corrections]
    while players and pending:
        traced = pending[0].type not in SWEEPING and _is_traceable(history)
        count = next((at for at, c in enumerate(pending) if c.type in SWEEPING), len(pending)) if traced else 1
        corrections, pending = pending[:count], pending[count:]
        histories = [history, *(History(state, pool, target.up_to(correction.seq)) for correction in corrections)]
        effects = _traced(histories, players) if traced else _replayed(histories, players)
        for player, step, before, after, figures in effects:
            if before != after or figures:
                c, codes = corrections[step - 1], sorted({code for code, _ in figures})
                about = c.seq or None, None if c.on == UNDATED else c.on, c.type, c.subject
                found[player].append(Cause(*about, before.shown.rating, after.shown.rating, codes))
        history = histories[-1]
    return found


def _is_traceable(history: History) -> bool:
    """Tracing follows one method, and takes each contest of a period by itself."""
    return has_one_method(history.book, history.pool) and not history.method(history.dates[-1]).event_by_event


def _traced(histories: Sequence[History], players: Collection[int]) -> Iterator[_Effect]:
    trace, day = Trace(histories, players), histories[0].dates[-1]
    figures: defaultdict[int, defaultdict[int, set[Figure]]] = defaultdict(lambda: defaultdict(set))
    for change in trace.outcomes_changed:
        figures[change.player][change.step] |= _figures(change.before) ^ _figures(change.after)
    method, period = histories[0].method(day), histories[0].period(day)
    rating_states = trace.rating_states(day, players)

    def on_list(player: int, step: int) -> _OnList:
        rating_state = rating_states.of(player, step)
        return _OnList(rating_state, method.listing(period, rating_state, trace.birth_years.of(player, step)))

    for player in players:
        for step in sorted({*figures[player], *rating_states.steps(player), *trace.birth_years.steps(player)}):
            yield _Effect(player, step, on_list(player, step - 1), on_list(player, step), figures[player][step])


def _replayed(histories: Sequence[History], players: Collection[int]) -> Iterator[_Effect]:
    before, after = histories
    figures: defaultdict[int, set[Figure]] = defaultdict(set)
    for publication in after.lists:
        if publication.date >= after.stale_from:
            for history in histories:
                for player, outcomes in history.outcomes(publication, players).items():
                    figures[player] ^= _figures(outcomes)
    old, new = _on_last_list(before, players), _on_last_list(after, players)
    return (_Effect(player, 1, old[player], new[player], figures[player]) for player in players)


def _on_last_list(history: History, players: Collection[int]) -> dict[int, _OnList]:
    day = history.dates[-1]
    method, period, birth_years = history.method(day), history.period(day), history.birth_years(players)
    states = dict.fromkeys(players, UNRATED) | history.rating_states(day, players).only(players).as_dict()
    return {
        player: _OnList(own, method.listing(period, own, birth_years.get(player))) for player, own in states.items()
    }


def _figures(outcomes: Iterable[Outcome]) -> set[Figure]:
    """One list's parts of a tournament are added up, since joining them need not change anything."""
    by_event: defaultdict[tuple[str, bool], list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        if outcome.games:
            by_event[outcome.contest.code, outcome.contest.part == WHOLE_REPORT].append(outcome)
    return {(code, _added_up(own)) for (code, _), own in by_event.items()}


def _added_up(outcomes: Sequence[Outcome]) -> object:
    results = [outcome.result for outcome in outcomes if outcome.result]
    games, change = sum(outcome.games for outcome in outcomes), sum(outcome.change for outcome in outcomes)
    return outcomes[-1].contest.parts[-1].part, games, change, totals(results), event_ru(outcomes)
