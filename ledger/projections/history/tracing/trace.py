"""Some players' rating states and outcomes, step by step and list by list.

It goes back from the players to everyone on whom their figures depend, and then forward. A figure is worked out by the
plain rule, at just those steps that change something that it reads.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from ledger.events.lists import ListImported, RatedReport
from ledger.events.results import GUEST
from ledger.projections.history.corrected import WHOLE_LISTS_KEPT, History
from ledger.projections.history.tracing.contests import StepwiseSources, TracedContest, entrants
from ledger.projections.history.tracing.steps import Steps, Stepwise, Versions
from ledger.projections.state.as_of import ids_of
from ledger.projections.state.records import Publication
from ledger.rating import opening
from ledger.rating.contest import Outcome, lists_read
from ledger.rating.period import Period, settle, with_k_limited
from ledger.rating.values import UNRATED, RatingState
from ledger.rating.versions import PARTS_JOINED

# From this share of a list's players on, reading it whole is quicker.
WHOLE_FROM = Fraction(1, 10)


class TracedChange(NamedTuple):
    """A player's outcomes for one list, before a step and after it."""

    player: int
    step: int
    before: Sequence[Outcome]
    after: Sequence[Outcome]


class _Needed(NamedTuple):
    """For one list."""

    publication: Publication
    players: set[int]
    contests: list[Versions]  # theirs, in the order of the publication
    read: set[int]  # the players and all entrants


class Trace:
    def __init__(self, histories: Sequence[History], players: Collection[int]) -> None:
        """The histories differ in tournaments, merges, birth years and assigned ratings, and in nothing else."""
        self._steps, self._players = Steps(histories), set(players)
        self._changes: defaultdict[date, dict[int, dict[int, RatingState]]] = defaultdict(dict)
        self._read: dict[date, tuple[set[int], dict[int, RatingState]]] = {}  # who was asked for, and step 0
        self._needed = [*self._going_back()][::-1]
        self._everyone = self._needed[0].read if self._needed else self._players
        self.birth_years = self._steps.birth_years(self._everyone)
        self.outcomes_changed: list[TracedChange] = []
        for needed in self._needed:
            (self._import if needed.publication.imported else self._close)(needed)

    def rating_states(self, day: date, players: Collection[int]) -> Stepwise[RatingState]:
        history, (read, first) = self._steps.first, self._read.get(day, (set(), {}))
        if not read.issuperset(players):
            whole = len(players) >= WHOLE_FROM * history.lists[history.dates.index(day)].players
            first = history.rating_states(day, None if whole else players).only(players).as_dict()
            self._read[day] = set(players), first
            if len(self._read) > WHOLE_LISTS_KEPT:
                del self._read[min(self._read)]
        return Stepwise(UNRATED, first, self._changes[day])

    def _going_back(self) -> Iterator[_Needed]:
        steps, players = self._steps, self._players
        since, asked, codes = steps.first_list_reached(), set[int](), set[str]()
        for publication in reversed([p for p in steps.first.lists if p.date >= since]):
            codes |= steps.state.rosters.codes(steps.with_duplicates(players - asked))
            reports = [report for report in steps.first.reports(publication) or () if report.code in codes]
            steps.state.tournaments_coded(report.code for report in reports)  # one read for all of them
            contests = [
                versions for own in self._together(reports) for versions in steps.versions(publication.date, own)
            ]
            read = players.union(*map(entrants, contests)) - {GUEST}
            if publication.imported:  # a duplicate's row may be the one that holds, and it reads the survivor's past
                read = steps.with_duplicates(read)
            yield _Needed(publication, players, contests, read)
            asked, players = players, read

    def _together(self, reports: Sequence[RatedReport]) -> Iterable[Sequence[RatedReport]]:
        """Those that may be joined."""
        if self._steps.first.engine < PARTS_JOINED:
            return [[report] for report in reports]
        by_code = defaultdict(list)
        for report in reports:
            by_code[report.code].append(report)
        return by_code.values()

    def _close(self, needed: _Needed) -> None:
        history, day = self._steps.first, needed.publication.date
        on_list = cache(lambda day: self.rating_states(day, needed.read))
        on_standard = cache(lambda day: self._standard.rating_states(day, needed.read))

        @cache
        def sources(start: date) -> StepwiseSources:
            standard = history.standard_in_force(start)
            lists = [(earlier, on_list(earlier)) for earlier in lists_read(history.dates, start, day)]
            return StepwiseSources(lists, (standard, on_standard(standard)) if standard else None, self.birth_years)

        played = defaultdict(list)
        for versions in needed.contests:
            contest = TracedContest(versions, sources, needed.players)
            for player in contest.players:
                played[player].append(contest)

        periods = self._periods(day)
        assigned = _steps_that_assign(periods)
        lifted_from = on_standard(history.standard_in_force(day)) if periods[0].lifted_from else Stepwise(UNRATED, {})
        latest, now = on_list(history.dates[history.dates.index(day) - 1]), on_list(day)
        for player in needed.players:
            in_games = {step for contest in played[player] for step in contest.changes.get(player, ())}
            for step in sorted({*in_games, *latest.steps(player), *lifted_from.steps(player), *assigned[player]}):
                period, outcomes = periods[step], _outcomes(played[player], player, step)
                if period.lifted_from:
                    period = period._replace(lifted_from=lifted_from.of_all([player], step))
                now.note(player, step, settle(period, player, latest.of(player, step), outcomes).rating_state)
                if step in in_games and player in self._players:
                    before = _outcomes(played[player], player, step - 1)
                    self.outcomes_changed.append(TracedChange(player, step, before, outcomes))

    def _import(self, needed: _Needed) -> None:
        steps, day = self._steps, needed.publication.date
        previous = max((earlier for earlier in steps.first.dates if earlier < day), default=None)
        latest = self.rating_states(previous, needed.read) if previous else Stepwise(UNRATED, {})
        now, pieces = self.rating_states(day, needed.read), steps.first.opening_pieces(day)
        reached = defaultdict(set, {step: set(ids) for step, ids in steps.merges.items()})
        for player in needed.read:
            for step in *latest.steps(player), *self.birth_years.steps(player):
                reached[step].add(player)
        for step in sorted(reached):
            history = steps.histories[step]
            ids = {id for one in reached[step] for id in ids_of(history.aliases.get(one, one), history.aliases)}
            rows = [_rows_of(piece, ids) for piece in pieces]
            earlier, born = latest.of_all(ids, step), self.birth_years.of_all(ids, step)
            imported = opening.opening_list(history.edition(day), rows, earlier, born, history.aliases)
            for player in ids & needed.players:
                now.note(player, step, imported.get(player, UNRATED))

    def _periods(self, day: date) -> list[Period]:
        """By step. The lift is left as at step 0."""
        steps = self._steps
        first = steps.first.period(day)
        if not any(assignment.list_date == day for assignment in steps.state.assignments.all()):
            return [first] * len(steps.histories)
        return [first._replace(assigned=history.assigned(day)) for history in steps.histories]

    @cached_property
    def _standard(self) -> "Trace":
        return Trace([history.standard for history in self._steps.histories], self._everyone)


def _outcomes(contests: Sequence[TracedContest], player: int, step: int) -> list[Outcome]:
    outcomes = [outcome for contest in contests if (outcome := contest.outcome(player, step))]
    if outcomes and outcomes[0].contest.engine >= PARTS_JOINED:
        outcomes.sort(key=lambda outcome: outcome.contest.order)
    return with_k_limited(outcomes)


def _steps_that_assign(periods: Sequence[Period]) -> Mapping[int, list[int]]:
    by_player = defaultdict(list)
    for step in range(1, len(periods)):
        for player, _ in periods[step - 1].assigned.items() ^ periods[step].assigned.items():
            by_player[player].append(step)
    return by_player


def _rows_of(piece: ListImported, players: Collection[int]) -> ListImported:
    narrowed = {}
    for name, table in ("rows", piece.rows), ("newcomers", piece.newcomers):
        places = [place for place, player in enumerate(table.id) if player in players]
        narrowed[name] = table.model_copy(update={key: [column[at] for at in places] for key, column in table})
    return piece.model_copy(update=narrowed)
