"""Some players' rating states and outcomes, step by step and list by list.

It goes back from the players to everyone on whom their figures depend, and then forward. A figure is worked out by the
readable rules, at just those steps that change something that it reads.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.projections.history.corrected import History
from ledger.projections.history.tracing.contests import StepwiseSources, TracedContest, entrants
from ledger.projections.history.tracing.steps import Steps
from ledger.projections.history.tracing.stepwise import Stepwise, Versions
from ledger.rating.contest import Outcome, lists_read
from ledger.rating.period import Period
from ledger.rating.values import UNRATED, RatingState


class _Needed(NamedTuple):
    """For one list."""

    day: date
    imported: bool
    players: set[int]
    contests: list[Versions]  # theirs, in the order of the publication
    read: set[int]  # the players and all entrants


class TracedChange(NamedTuple):
    """A player's outcomes for one list, before a step and after it."""

    player: int
    step: int
    before: Sequence[Outcome]
    after: Sequence[Outcome]


class Trace:
    def __init__(self, histories: Sequence[History], players: Collection[int]) -> None:
        self._steps, self._first, self._players = Steps(histories), histories[0], set(players)
        self._changes: defaultdict[date, dict[int, dict[int, RatingState]]] = defaultdict(dict)
        lists = [*self._going_back()][::-1]
        self._everyone = lists[0].read if lists else self._players
        self.birth_years = self._steps.birth_years(self._everyone)
        self.outcomes_changed: list[TracedChange] = []
        for needed in lists:
            (self._import if needed.imported else self._close)(needed)

    def rating_states(self, day: date, players: Collection[int]) -> Stepwise[RatingState]:
        return Stepwise(UNRATED, self._steps.rating_states(day, players), self._changes[day])

    def _going_back(self) -> Iterator[_Needed]:
        steps, players = self._steps, self._players
        asked, codes = set[int](), set[str]()
        for publication in reversed(steps.lists_reached()):
            codes |= steps.state.rosters.codes(steps.with_duplicates(players - asked))
            contests = steps.contests(publication.date, codes)
            read = players.union(*map(entrants, contests)) - {GUEST}
            if publication.imported:  # A duplicate's row may be the one that holds, and it reads the survivor's past.
                read = steps.with_duplicates(read)
            yield _Needed(publication.date, publication.imported, players, contests, read)
            asked, players = players, read

    def _close(self, needed: _Needed) -> None:
        history, day, method = self._first, needed.day, self._first.method(needed.day)
        on_list = cache(lambda day: self.rating_states(day, needed.read))
        on_standard = cache(lambda day: self._standard.rating_states(day, needed.read))

        @cache
        def sources(start: date) -> StepwiseSources:
            standard = history.standard_in_force(start)
            lists = [(earlier, on_list(earlier)) for earlier in lists_read(history.dates, start, day)]
            return StepwiseSources(lists, (standard, on_standard(standard)) if standard else None, self.birth_years)

        played = defaultdict(list)
        for versions in needed.contests:
            contest = TracedContest(method, versions, sources, needed.players)
            for player in contest.players:
                played[player].append(contest)

        in_order_of_play = history.joins_parts(day)

        def outcomes_at(player: int, step: int) -> list[Outcome]:
            outcomes = [outcome for contest in played[player] if (outcome := contest.outcome(player, step))]
            if in_order_of_play:
                outcomes.sort(key=lambda outcome: outcome.contest.order)
            return method.taken_together(outcomes)

        periods = self._steps.periods(day)
        assigned = _steps_that_assign(periods)
        lifted_from = on_standard(history.standard_in_force(day)) if periods[0].lifted_from else Stepwise(UNRATED, {})
        latest, now = on_list(history.dates[history.dates.index(day) - 1]), on_list(day)
        for player in needed.players:
            in_games = {step for contest in played[player] for step in contest.changes.get(player, ())}
            for step in sorted({*in_games, *latest.steps(player), *lifted_from.steps(player), *assigned[player]}):
                period, outcomes = periods[step], outcomes_at(player, step)
                if period.lifted_from:
                    period = period._replace(lifted_from=lifted_from.of_all([player], step))
                now.note(player, step, method.settle(period, player, latest.of(player, step), outcomes).rating_state)
                if step in in_games and player in self._players:
                    before = outcomes_at(player, step - 1)
                    self.outcomes_changed.append(TracedChange(player, step, before, outcomes))

    def _import(self, needed: _Needed) -> None:
        steps, day = self._steps, needed.day
        previous = max((earlier for earlier in self._first.dates if earlier < day), default=None)
        latest = self.rating_states(previous, needed.read) if previous else Stepwise(UNRATED, {})
        now = self.rating_states(day, needed.read)
        reached = defaultdict(set, {step: set(ids) for step, ids in steps.merges.items()})
        for player in needed.read:
            for step in *latest.steps(player), *self.birth_years.steps(player):
                reached[step].add(player)
        for step in sorted(reached):
            imported = steps.imported(day, step, reached[step], latest, self.birth_years)
            for player in imported.keys() & needed.players:
                now.note(player, step, imported[player])

    @cached_property
    def _standard(self) -> "Trace":
        return Trace([history.standard for history in self._steps.histories], self._everyone)


def _steps_that_assign(periods: Sequence[Period]) -> Mapping[int, list[int]]:
    by_player = defaultdict(list)
    for step in range(1, len(periods)):
        for player, _ in periods[step - 1].assigned.items() ^ periods[step].assigned.items():
            by_player[player].append(step)
    return by_player
