"""The corrected history of one pool, as of one point in the log.

Each publication stores the history as it knew it. Periods that later corrections reach are worked out again here,
in order, and only when they are asked for.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, reduce
from operator import or_

from ledger.events.lists import ListImported, RatedReport
from ledger.events.results import GUEST, ResultsReported
from ledger.projections.columns.table import PlayerTable
from ledger.projections.history.affected import first_list_affected, uncounted_corrections
from ledger.projections.state.as_of import AsOf, as_published, assigned_ratings, birth_year_at, book_at, survivors
from ledger.projections.state.lifecycle import TournamentState
from ledger.projections.state.records import Correction, Publication
from ledger.projections.state.state import State
from ledger.projections.state.storage import Layer, from_last_whole, is_whole
from ledger.rating import methods, opening, period
from ledger.rating.outcomes import Outcomes
from ledger.rating.period import NO_CHANGE, Assigned, Period, PeriodChange
from ledger.rating.values import UNRATED, Contest, RatingState, RatingStates, Sources
from ledger.rules.editions import Edition, PlayingEdition, Pool

# Whole lists kept at hand. Few tournaments are rated more lists than this after their start.
WHOLE_LISTS_KEPT = 3


class History:
    def __init__(self, state: State, pool: Pool, as_of: AsOf, before: date = date.max) -> None:
        self.state, self.pool = state, pool
        self.lists = [p for p in state.lists(pool, as_of.published) if p.date <= as_of.through and p.date < before]
        stored = as_published(state, self.lists[-1]) if self.lists else as_of
        self.as_of = as_of.also(stored.cutoffs)
        self.book = book_at(state, self.as_of, pool)
        self.aliases = survivors(state, self.as_of)
        uncounted = uncounted_corrections(state, pool, as_of, stored)
        reach = {correction: first_list_affected(state, correction, self.lists, self.book) for correction in uncounted}
        # The corrections that the stored history lacks, each with the first list that it may change.
        self.corrections: dict[Correction, date] = {correction: day for correction, day in reach.items() if day}
        self.stale_from = min(self.corrections.values(), default=date.max)
        self.reworked: dict[date, RatingStates] = {}  # the layer of each list from `stale_from` on
        self._whole: dict[date, RatingStates] = {}

    def edition(self, list_date: date) -> Edition:
        """An opening list may be older than every edition, and is then read by the first."""
        return self.book.in_force(self.pool, list_date) or self.book.editions(self.pool)[0]

    def list_in_force(self, day: date) -> Publication | None:
        return next((publication for publication in reversed(self.lists) if publication.date <= day), None)

    def rating_states(self, list_date: date, players: Collection[int] | None = None) -> RatingStates:
        """On one of the lists: everyone's, or at least those of `players`."""
        if list_date in self._whole:
            return self._whole[list_date]
        for publication in self.lists:
            if self.stale_from <= publication.date <= list_date and publication.date not in self.reworked:
                self.work_out(publication.date, self.reports(publication))
        if list_date in self._whole:
            return self._whole[list_date]
        layers = from_last_whole([layer for layer in self._layers if layer.list_date <= list_date])
        rating_states = self.state.rating_states.merged([x for x in layers if x.list_date < self.stale_from], players)
        if reworked := [self.reworked[x.list_date] for x in layers if x.list_date >= self.stale_from]:
            rating_states = reduce(or_, reworked, rating_states)
        if players is None:
            self._keep(list_date, rating_states)
        return rating_states

    def rating_states_before(self, list_date: date, players: Collection[int] | None = None) -> RatingStates:
        earlier = [publication.date for publication in self.lists if publication.date < list_date]
        return self.rating_states(earlier[-1], players) if earlier else PlayerTable(UNRATED)

    def reports(self, publication: Publication) -> Sequence[RatedReport] | None:
        """None for an opening list."""
        return self.state.periods.get(publication.seq)

    def work_out(self, list_date: date, reports: Sequence[RatedReport] | None) -> PlayerTable[PeriodChange]:
        """Work out a whole list from the one before it, and keep it."""
        latest = self.rating_states_before(list_date)
        if reports is None:
            before = latest.as_dict()
            everyone = dict.fromkeys(before, UNRATED) | self._imported(list_date, before)
            changed = PlayerTable.of(UNRATED, {p: new for p, new in everyone.items() if new != before.get(p, UNRATED)})
            period_changes = PlayerTable(NO_CHANGE)
        else:
            changed, period_changes = period.close(self.period(list_date), latest, self.outcomes(list_date, reports))
        whole, position = latest | changed, sum(publication.date < list_date for publication in self.lists)
        self.reworked[list_date] = whole if is_whole(position) else changed
        self._keep(list_date, whole)
        return period_changes

    def outcomes(self, list_date: date, reports: Sequence[RatedReport]) -> list[Outcomes]:
        self.state.tournaments_coded(report.code for report in reports)  # one read for all of them
        contests = (self.contest(report.code, report.part) for report in reports)
        prepared = (self.prepare(contest, list_date) for contest in contests if not isinstance(contest, str))
        return period.outcomes_of(prepared for prepared in prepared if not isinstance(prepared, str))

    def period(self, list_date: date) -> Period:
        edition = self.edition(list_date)
        earlier = [p.date for p in self.lists if p.date < list_date]
        first_list = not earlier or earlier[-1] < (edition.effective or date.min)
        return Period(list_date, edition, first_list and bool(edition.compression_below), self._assigned(list_date))

    def contest(self, code: str, part_number: int, whatever_its_approval: bool = False) -> Contest | str:
        """A part as this history knows it, or why it contributes nothing."""
        stage = self.state.tournament(code).as_of(self.as_of.counts)
        return self.contest_at(stage, code, part_number, whatever_its_approval)

    def contest_at(
        self, stage: TournamentState | None, code: str, part_number: int, whatever_its_approval: bool = False
    ) -> Contest | str:
        """The same, with the tournament at any stage of its story."""
        tournament = self.state.tournament(code)
        part = stage and next((part for part in stage.parts if part.number == part_number), None)
        if not stage or not part:
            return "its report was withdrawn"
        if stage.approval != "good" and not whatever_its_approval:
            return f"it was {stage.approval}"
        start, end = part.dates(stage.registration)
        edition = self.book.in_force(self.pool, start)
        if edition is None:
            return f"the rule book has no {self.pool} rules for {start}"
        report = self.state.event(part.seq, ResultsReported).report
        players: Sequence[int] = report.roster
        if not self.aliases.keys().isdisjoint(players):
            players = [self.aliases.get(player, player) for player in players]
            members = [player for player in players if player != GUEST]
            if len(set(members)) < len(members):
                return "two of its players have been merged"
        in_parts = bool(part.through) or part.number > 1
        return Contest(tournament.code, part.number, in_parts, start, end, stage.registration, edition, players, report)

    def prepare(
        self, contest: Contest, list_date: date, players: Collection[int] | None = None
    ) -> methods.PreparedTournament | str:
        """A contest ready to be rated on a list, or why it cannot be. `players` spares reading whole lists."""
        dates = [publication.date for publication in self.lists if publication.date < list_date]
        if not dates or contest.start < dates[0]:
            return f"it began before the earliest {self.pool} list"
        at_start = max(day for day in dates if day <= contest.start)
        lists = [(day, self.rating_states(day, players)) for day in dates if day >= at_start]
        standard = None
        if self.book.reads_standard(self.pool) and (source := self.standard.list_in_force(contest.start)):
            standard = source.date, self.standard.rating_states(source.date, players)
        return methods.prepare(contest, Sources(lists, standard, self.birth_years(players)))

    def birth_years(self, players: Iterable[int] | None = None) -> Mapping[int, int | None]:
        """Empty where no edition has a rule for juniors, which spares reading the register."""
        if not self.book.knows_juniors(self.pool):
            return {}
        if players is None:
            return self._all_birth_years
        return {id: birth_year_at(player, self.as_of) for id, player in self.state.players.many(players).items()}

    @cached_property
    def standard(self) -> "History":
        return History(self.state, "standard", self.as_of)

    @cached_property
    def _all_birth_years(self) -> Mapping[int, int | None]:
        players = self.state.players.all()
        return {p.id: birth_year_at(p, self.as_of) if p.earlier_birth_years else p.birth_year for p in players}

    @cached_property
    def _layers(self) -> list[Layer]:
        """For each list, the layer of the last publication that worked it out."""
        layers: list[Layer] = []
        for publication in self.lists:
            layers.append(Layer(publication.seq, publication.date))
            for index in range(len(layers) - 1, -1, -1):
                if layers[index].list_date < publication.worked_from:
                    break
                layers[index] = Layer(publication.seq, layers[index].list_date)
        return layers

    def _keep(self, list_date: date, rating_states: RatingStates) -> None:
        self._whole[list_date] = rating_states
        if len(self._whole) > WHOLE_LISTS_KEPT:
            del self._whole[min(day for day in self._whole if day != list_date)]

    def _imported(self, list_date: date, earlier: Mapping[int, RatingState]) -> dict[int, RatingState]:
        versions = [o for o in self.state.opening_lists.all() if (o.pool, o.list_date) == (self.pool, list_date)]
        last = next((o for o in reversed(versions) if self.as_of.counts(o.seq, o.on)), versions[0])
        edition = self.edition(list_date)
        rating_states: dict[int, RatingState] = {}
        earlier = {**earlier, **{duplicate: earlier.get(into, UNRATED) for duplicate, into in self.aliases.items()}}
        for seq in range(last.seq - last.pieces + 1, last.seq + 1):
            piece = self.state.event(seq, ListImported)
            rating_states.update(opening.rated_players(edition, list_date, piece.rows, earlier, self.birth_years()))
            if isinstance(edition, PlayingEdition):
                rating_states.update(opening.newcomers(edition, list_date, piece.newcomers))
        for duplicate, survivor in self.aliases.items():
            figures, own = rating_states.pop(duplicate, None), rating_states.get(survivor)
            if figures and (own is None or (own.rating is None and figures.rating is not None)):
                rating_states[survivor] = figures
        return rating_states

    def _assigned(self, list_date: date) -> dict[int, Assigned]:
        assigned = assigned_ratings(self.state, self.pool, self.as_of).get(list_date, {})
        for duplicate, survivor in self.aliases.items():
            if duplicate in assigned:
                assigned.setdefault(survivor, assigned.pop(duplicate))
        return assigned
