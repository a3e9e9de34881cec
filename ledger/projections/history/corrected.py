"""The corrected history of one pool, as of one point in the log.

Each publication stores the history as it knew it. Periods that later corrections reach are worked out again here,
in order, and only when they are asked for.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, cached_property, partial
from operator import attrgetter

from ledger.events.lists import ListImported, RatedReport
from ledger.events.results import GUEST, ResultsReported
from ledger.projections.history.affected import first_list_affected, uncounted_corrections, uncounted_fixes
from ledger.projections.state.as_of import (
    AsOf,
    as_published,
    assigned_ratings,
    birth_year_at,
    book_at,
    floors_set,
    ids_of,
    survivors,
)
from ledger.projections.state.lifecycle import TournamentState
from ledger.projections.state.records import Correction, Publication
from ledger.projections.state.state import State
from ledger.projections.state.storage import Layer, from_last_whole, is_whole
from ledger.projections.state.which_list import list_for
from ledger.rating import fast, merges, methods, opening, parts, readable
from ledger.rating.adjustments import compression_falls, lift_falls
from ledger.rating.contest import Contests, Outcome, SourceList, Sources, edition_for_contest, list_in_force, lists_read
from ledger.rating.method import AnyMethod
from ledger.rating.period import Period, edition_for_list
from ledger.rating.seating import seat_players
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import NO_CHANGE, Closing, PeriodChange, StateTable
from ledger.rating.values import FIRST_VERSION, UNRATED, Assigned, Contest
from ledger.rating.workings import Prepared
from ledger.rules.editions import Edition, Pool

# Whole lists kept at hand. Few tournaments are rated more lists than this after their start.
WHOLE_LISTS_KEPT = 3
PartKey = tuple[str, int]  # a tournament's code, and the number of the part
BirthYears = Mapping[int, int | None]

HISTORY_ONLY = "an opening list had counted its games already"


class History:
    def __init__(self, state: State, pool: Pool, as_of: AsOf, before: date = date.max, readable: bool = False) -> None:
        """With `readable`, every figure that a new list has or a correction moves comes from the rules in `rating`."""
        self.state, self.pool, self.readable = state, pool, readable
        self.lists = [p for p in state.lists(pool, as_of.published) if p.date <= as_of.through and p.date < before]
        self.dates = [publication.date for publication in self.lists]
        stored = as_published(state, self.lists[-1]) if self.lists else as_of
        # What the stored history has counted stays counted, and so do the fixes of its version.
        counted = as_of.also(stored.cutoffs)
        self.book = book_at(state, counted, pool)
        known = methods.latest_version(self.book, pool, min(as_of.through, before))
        self.version = min(max(as_of.version, stored.version), known)
        self.as_of = replace(counted, version=self.version)
        self.aliases = survivors(state, self.as_of)
        self._asked, self._stored = as_of, stored
        self.reworked: dict[date, StateTable] = {}  # the layer of each list from `stale_from` on
        self._whole: dict[date, StateTable] = {}
        self._stages: dict[tuple[str, int], TournamentState | None] = {}  # by code and length of story

    @cached_property
    def corrections(self) -> dict[Correction, date]:
        """Those that the stored history lacks, each with the first list that it may change."""
        uncounted = uncounted_corrections(self.state, self.pool, self._asked, self._stored)
        reach = {c: first_list_affected(self.state, c, self.lists, self.book) for c in uncounted}
        fixes = uncounted_fixes(self.state, self.lists, self.as_of, self.method(self.dates[-1])) if self.lists else {}
        return fixes | {c: day for c, day in reach.items() if day}

    @cached_property
    def stale_from(self) -> date:
        return min(self.corrections.values(), default=date.max)

    def edition(self, list_date: date) -> Edition:
        return edition_for_list(self.book, self.pool, list_date)

    def method(self, list_date: date) -> AnyMethod:
        return methods.method_of(self.edition(list_date))

    def joins_parts(self, list_date: date) -> bool:
        return self.version >= self.method(list_date).joins_parts_from

    def list_in_force(self, day: date) -> Publication | None:
        in_force = list_in_force(self.dates, day)
        return self.lists[self.dates.index(in_force)] if in_force else None

    def standard_in_force(self, day: date) -> date | None:
        """For a pool that reads the standard list."""
        return list_in_force(self.standard.dates, day) if self.book.reads_standard(self.pool) else None

    def rating_states(self, list_date: date, players: Collection[int] | None = None) -> StateTable:
        """On one of the lists: everyone's, or at least those of `players`."""
        if list_date in self._whole:
            return self._whole[list_date]
        for publication in self.lists:
            if self.stale_from <= publication.date <= list_date and publication.date not in self.reworked:
                key, work_out = (self._rests_on, publication.date), partial(self._reworked_layer, publication)
                self.reworked[publication.date] = self.state.shared_layer(key, work_out)
        if list_date in self._whole:
            return self._whole[list_date]
        layers = from_last_whole([layer for layer in self._layers if layer.list_date <= list_date])
        rating_states = self.state.rating_states.merged([x for x in layers if x.list_date < self.stale_from], players)
        for layer in (self.reworked[x.list_date] for x in layers if x.list_date >= self.stale_from):
            rating_states |= layer if players is None else layer.only(players)
        if players is None:
            self._keep(list_date, rating_states)
        return rating_states

    def rating_states_before(self, list_date: date, players: Collection[int] | None = None) -> StateTable:
        previous = self._list_before(list_date)
        return self.rating_states(previous, players) if previous else PlayerTable(UNRATED)

    def reports(self, publication: Publication) -> Sequence[RatedReport] | None:
        """None for an opening list."""
        return self.state.periods.get(publication.seq)

    def parts_on(self, list_date: date, players: Collection[int] | None = None) -> list[PartKey]:
        """The parts on a list, published or to come, in order: all, or those that may have any of the players."""
        state, ids = self.state, {id for player in players or () for id in ids_of(player, self.aliases)}
        if publication := next((p for p in self.lists if p.date == list_date), None):
            codes = None if players is None else state.rosters.codes(ids)
            return [(r.code, r.part) for r in self.reports(publication) or () if codes is None or r.code in codes]
        awaited = [
            (part.dates(tournament.now.registration)[::-1], tournament.code, part.number)
            for tournament in (state.unsettled_tournaments() if players is None else state.tournaments_of(ids))
            for part in tournament.now.parts
            if tournament.now.registration.pool == self.pool and list_for(state, tournament, part) == list_date
        ]
        return [(code, number) for _, code, number in sorted(awaited)]

    def work_out(self, list_date: date, reports: Sequence[RatedReport] | None) -> PlayerTable[PeriodChange]:
        """Work out a whole list from the one before it, and keep it."""
        contests = self._contests(list_date, reports or ())  # first, as they read lists that the latest is built on
        latest = self.rating_states_before(list_date)
        if reports is None:
            changed, period_changes = self._imported(list_date, latest)
        else:
            changed, period_changes = self._close(self.period(list_date), latest, contests)
        everyone, position = latest | changed, sum(day < list_date for day in self.dates)
        self.reworked[list_date] = everyone if is_whole(position) else changed
        self._keep(list_date, everyone)
        return period_changes

    def outcomes(self, publication: Publication, players: Collection[int]) -> dict[int, list[Outcome]]:
        """From all that a list rates. For a few players, `explanations.figures` may read much less."""
        day, method = publication.date, self.method(publication.date)
        if method.event_by_event:
            own = self.contests(day, self.parts_on(day, players))
            return method.outcomes(self.prepare_all(own, day), set(players))
        contests = self._contests(publication.date, self.reports(publication) or ())
        return fast.outcomes(self.period(publication.date), contests, players)

    def period(self, list_date: date, imported: bool = False, players: Collection[int] | None = None) -> Period:
        edition, previous = self.edition(list_date), self._list_before(list_date)
        standard = self.standard_in_force(list_date) if lift_falls(edition, previous) and not imported else None
        floors: dict[int, int] = {}
        for day in self._set_by_staff_for(list_date):
            floors |= merges.merged_assignments(floors_set(self.state, self.pool, self.as_of, day), self.aliases)
        return Period(
            pool=self.pool,
            list_date=list_date,
            edition=edition,
            version=FIRST_VERSION if imported else self.version,
            imported=imported,
            compresses=compression_falls(edition, previous),
            lifted_from=self.standard.rating_states(standard, players) if standard else {},
            assigned=self.assigned(list_date),
            floors=floors,
            changes_method=previous is not None and self.method(previous) is not self.method(list_date),
            changes_edition=previous is not None and self.edition(previous) is not edition,
        )

    def assigned(self, list_date: date) -> Mapping[int, Assigned]:
        by_list = assigned_ratings(self.state, self.pool, self.as_of)
        assigned: dict[int, Assigned] = {}
        for day in self._set_by_staff_for(list_date):
            assigned |= merges.merged_assignments(by_list.get(day, {}), self.aliases)
        return assigned

    def opening_pieces(self, list_date: date) -> list[ListImported]:
        versions = [o for o in self.state.opening_lists.all() if (o.pool, o.list_date) == (self.pool, list_date)]
        last = next((o for o in reversed(versions) if self.as_of.counts(o.seq, o.on)), versions[0])
        return [self.state.event(seq, ListImported) for seq in range(last.seq - last.pieces + 1, last.seq + 1)]

    def contest(self, code: str, part_number: int, whatever_its_approval: bool = False) -> Contest | str:
        """A part as this history knows it, or why it contributes nothing."""
        tournament = self.state.tournament(code)
        if (key := (code, len(tournament.story))) not in self._stages:
            self._stages[key] = tournament.as_of(self.as_of.counts)
        return self.contest_at(self._stages[key], code, part_number, whatever_its_approval)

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
        if part_number in stage.history_only and not whatever_its_approval:
            return HISTORY_ONLY
        start, end = part.dates(stage.registration)
        edition = edition_for_contest(self.book, self.pool, start)
        if edition is None:
            return f"the rule book has no {self.pool} rules for {start}"
        report = self.state.event(part.seq, ResultsReported).report
        has_duplicate = not self.aliases.keys().isdisjoint(report.roster)
        players = merges.merged_roster(report.roster, self.aliases) if has_duplicate else report.roster
        if players is None:
            return "two of its players have been merged"
        in_parts = part.is_one_of_several
        about = tournament.code, part.number, in_parts, start, end, stage.registration
        is_last = not in_parts or (part is stage.parts[-1] and stage.fully_reported)
        return Contest(*about, edition, self.version, players, report, is_last, part.match is not None)

    def as_rated(self, contests: Iterable[Contest], list_date: date) -> list[Contest]:
        """What a list rates, in order. Give it all of a tournament's parts on that list, or none."""
        if not self.joins_parts(list_date):
            return list(contests)
        rated: list[Contest] = []
        long_events: defaultdict[str, list[Contest]] = defaultdict(list)
        for contest in contests:
            (long_events[contest.code] if contest.in_parts else rated).append(contest)
        earlier_lists = [day for day in self.dates if day < list_date]
        for own in long_events.values():
            all_parts = None if self.method(list_date).event_by_event else partial(self._with_earlier_parts, own)
            rated += parts.as_rated(own, self.book, earlier_lists, all_parts)
        return sorted(rated, key=attrgetter("order"))

    def contests(self, list_date: date, parts: Sequence[PartKey]) -> list[Contest]:
        """`as_rated`, for the parts that contribute."""
        known = (self.contest(*part) for part in parts)
        return self.as_rated((contest for contest in known if isinstance(contest, Contest)), list_date)

    def prepare(self, contest: Contest, list_date: date, players: Collection[int] | None = None) -> Prepared | str:
        """A contest ready to be rated on a list, or why it cannot be. `players` spares reading whole lists."""
        return self.prepare_all([contest], list_date, players)[0]

    def at_start(self, contest: Contest) -> Prepared | str:
        """For its players' ratings on the list in force at the start, which no later list changes."""
        day = contest.start + timedelta(1)
        if self.method(day).event_by_event and (sources := self._sources(day, contest.players)(contest.start)):
            return Prepared(contest, sources, seat_players(contest, sources))
        return self._prepared([contest], day, contest.players)[0]

    def alone(self, contest: Contest, list_date: date) -> Prepared | str:
        """Ready to be rated, as if the list had no other contest."""
        return self._prepared([contest], list_date, contest.players)[0]

    def prepare_all(
        self,
        contests: Sequence[Contest],
        list_date: date,
        players: Collection[int] | None = None,
        born: BirthYears | None = None,
    ) -> list[Prepared | str]:
        """`born` has birth years to use in place of those on record."""
        if not (contests and self.method(list_date).event_by_event):
            return self._prepared(contests, list_date, players, born)
        given, last = {(c.code, c.part): c for c in contests}, max(c.order for c in contests)
        on_list = self.contests(list_date, self.parts_on(list_date))
        earlier = {(c.code, c.part): c for c in on_list if c.order < last}
        in_order, entrants = _with_those_they_depend_on(given, earlier)
        prepared = zip(in_order, self._prepared(in_order, list_date, entrants, born), strict=True)
        by_part = {(contest.code, contest.part): ready for contest, ready in prepared}
        return [by_part[part] for part in given]

    def birth_years(self, players: Iterable[int] | None = None) -> BirthYears:
        """Empty where no edition reads them, which spares reading the register."""
        if not methods.reads_birth_years(self.book, self.pool):
            return {}
        if players is None:
            return self._all_birth_years
        return {id: birth_year_at(player, self.as_of) for id, player in self.state.players.many(players).items()}

    @cached_property
    def standard(self) -> "History":
        return History(self.state, "standard", self.as_of, readable=self.readable)

    @cached_property
    def uncorrected(self) -> "History":
        """The same periods worked out again, without the corrections."""
        history = History(self.state, self.pool, self._stored)
        history.stale_from = self.stale_from
        return history

    @cached_property
    def _all_birth_years(self) -> BirthYears:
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

    @cached_property
    def _rests_on(self) -> tuple[object, ...]:
        """All that the reworked layers depend on."""
        return tuple(p.seq for p in self.lists), self.version, tuple(c.seq for c in self.corrections)

    def _reworked_layer(self, publication: Publication) -> StateTable:
        self.work_out(publication.date, self.reports(publication))
        return self.reworked[publication.date]

    def _keep(self, list_date: date, rating_states: StateTable) -> None:
        self._whole[list_date] = rating_states
        if len(self._whole) > WHOLE_LISTS_KEPT:
            del self._whole[min(day for day in self._whole if day != list_date)]

    def _close(self, period: Period, latest: StateTable, contests: Contests) -> Closing:
        if not self.readable:
            return fast.close(period, latest, contests)
        if period.list_date not in self.dates or not fast.arrays_for(period):
            return readable.close(period, latest, contests)
        # An earlier list was worked out by the readable rules when it was published. The arrays find whom the
        # corrections reach there, and the readable rules work out those players again.
        changed, period_changes = fast.close(period, latest, contests)
        in_arrays = latest | changed
        reached = in_arrays.differing(self.uncorrected.rating_states(period.list_date))
        by_the_rules = readable.rating_states(period, latest, contests, reached)
        otherwise = {player: own for player, own in by_the_rules.items() if own != in_arrays.get(player, UNRATED)}
        return Closing(changed | PlayerTable.of(UNRATED, otherwise), period_changes)

    def _with_earlier_parts(self, own: Sequence[Contest]) -> list[Contest]:
        given = {contest.part: contest for contest in own}
        everything = (given.get(number) or self.contest(own[0].code, number) for number in range(1, max(given) + 1))
        return [contest for contest in everything if isinstance(contest, Contest)]

    def _list_before(self, list_date: date) -> date | None:
        return max((day for day in self.dates if day < list_date), default=None)

    def _set_by_staff_for(self, list_date: date) -> list[date]:
        """The dates of the assigned ratings and floors that this list takes. A `Trial`'s list may take several."""
        return [list_date]

    def _prepared(
        self,
        contests: Sequence[Contest],
        list_date: date,
        players: Collection[int] | None,
        born: BirthYears | None = None,
    ) -> list[Prepared | str]:
        sources, too_early = self._sources(list_date, players, born), f"it began before the earliest {self.pool} list"
        contests = [methods.under_method_of_list(self.book, self.pool, list_date, contest) for contest in contests]
        ready = iter(self.method(list_date).prepare([(c, own) for c in contests if (own := sources(c.start))]))
        return [next(ready) if sources(contest.start) else too_early for contest in contests]

    def _sources(
        self, list_date: date, players: Collection[int] | None = None, born: BirthYears | None = None
    ) -> Callable[[date], Sources | None]:
        """By the day on which a contest starts. Each list is read once, however many contests ask."""
        own = cache(lambda day: self._source(day, players))
        standard = cache(lambda day: self.standard._source(day, players))
        birth_years = cache(lambda: {**self.birth_years(players), **born} if born else self.birth_years(players))

        def sources(start: date) -> Sources | None:
            if not (lists := [*map(own, lists_read(self.dates, start, list_date))]):
                return None
            in_force = self.standard_in_force(start)
            return Sources(lists, standard(in_force) if in_force else None, birth_years(), self.edition(list_date))

        return cache(sources)

    def _source(self, list_date: date, players: Collection[int] | None) -> SourceList:
        listed = self.rating_states(list_date, players)
        return SourceList(list_date, listed if players is None else listed.only(players).as_dict())

    def _contests(self, list_date: date, reports: Sequence[RatedReport]) -> Contests:
        """Those that start on one day share their sources."""
        self.state.tournaments_coded(report.code for report in reports)  # one read for all of them
        contests = self.contests(list_date, [(report.code, report.part) for report in reports])
        if not methods.has_one_method(self.book, self.pool):
            contests = [methods.under_method_of_list(self.book, self.pool, list_date, contest) for contest in contests]
        sources_from = self._sources(list_date)
        by_start = {start: sources_from(start) for start in sorted({c.start for c in contests})}
        return [(contest, sources) for contest in contests if (sources := by_start[contest.start])]

    def _imported(self, list_date: date, latest: StateTable) -> Closing:
        pieces, before = self.opening_pieces(list_date), latest.as_dict()
        method, edition = self.method(list_date), self.edition(list_date)
        imported = opening.opening_list(method, edition, pieces, before, self.birth_years(), self.aliases)
        everyone = dict.fromkeys(before, UNRATED) | imported
        changed = {player: new for player, new in everyone.items() if new != before.get(player, UNRATED)}
        return Closing(PlayerTable.of(UNRATED, changed), PlayerTable(NO_CHANGE))


def _with_those_they_depend_on(
    given: Mapping[PartKey, Contest], others: Mapping[PartKey, Contest]
) -> tuple[list[Contest], set[int]]:
    """In order, and their players. Event by event, a contest depends on each earlier one that shares a member."""
    needed, players = [], set[int]()
    for contest in sorted({**others, **given}.values(), key=attrgetter("order"), reverse=True):
        if (contest.code, contest.part) in given or not players.isdisjoint(contest.players):
            needed.append(contest)
            players.update(player for player in contest.players if player != GUEST)
    return needed[::-1], players
