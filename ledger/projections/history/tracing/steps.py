"""Histories that each count one more correction than the one before. Step 0 is the first of them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import pairwise

from ledger.events.lists import ListImported
from ledger.projections.history.corrected import WHOLE_LISTS_KEPT, History, PartKey
from ledger.projections.history.tracing.stepwise import Stepwise, Versions
from ledger.projections.state.as_of import ids_of
from ledger.projections.state.records import UNDATED, Publication
from ledger.rating.opening import opening_list
from ledger.rating.period import Period
from ledger.rating.values import UNRATED, RatingState, RatingStates

# From this share of a list's players on, reading it whole is quicker.
WHOLE_FROM = Fraction(1, 10)


class Steps:
    """The steps differ only in tournaments, merges, birth years and assigned ratings."""

    def __init__(self, histories: Sequence[History]) -> None:
        self.histories, self.first, self.last = histories, histories[0], histories[-1]
        self.state = self.first.state
        self._lists = {publication.date: publication for publication in self.first.lists}
        self._aliases = {pair for history in histories for pair in history.aliases.items()}
        self._read: dict[date, tuple[set[int], RatingStates]] = {}  # who was asked for, and the answer
        self._pieces = cache(self.first.opening_pieces)
        self._merges_by_code: defaultdict[str, set[int]] = defaultdict(set)
        self.merges: dict[int, set[int]] = {}  # by step: the ids that it joins or separates
        for step, (before, after) in enumerate(pairwise(histories), 1):
            if changed := before.aliases.items() ^ after.aliases.items():
                self.merges[step] = {id for pair in changed for id in pair}
                for code in self.state.rosters.codes({duplicate for duplicate, _ in changed}):
                    self._merges_by_code[code].add(step)

    def lists_reached(self) -> list[Publication]:
        """The lists that the steps may change, in order."""
        added = self.last.corrections.keys() - self.first.corrections.keys()
        since = min((self.last.corrections[correction] for correction in added), default=date.max)
        return [publication for publication in self.first.lists if publication.date >= since]

    def periods(self, day: date) -> Sequence[Period]:
        """By step. The lift is left as at step 0."""
        first = self.first.period(day)
        if not any(assignment.list_date == day for assignment in self.state.assignments.all()):
            return [first] * len(self.histories)
        return [first._replace(assigned=history.assigned(day)) for history in self.histories]

    def rating_states(self, day: date, players: Collection[int]) -> RatingStates:
        """At step 0."""
        read, found = self._read.get(day, (set(), {}))
        if not read.issuperset(players):
            whole = len(players) >= WHOLE_FROM * self._lists[day].players
            found = self.first.rating_states(day, None if whole else players).only(players).as_dict()
            self._read[day] = set(players), found
            if len(self._read) > WHOLE_LISTS_KEPT:
                del self._read[min(self._read)]
        return found

    def birth_years(self, players: Collection[int]) -> Stepwise[int | None]:
        years = Stepwise[int | None](None, self.first.birth_years(players))
        for id, player in self.state.players.many(years.first).items():
            for step in sorted(self._first_to_count(seq, UNDATED) for seq, _ in player.earlier_birth_years):
                years.note(id, step, self.histories[step].birth_years([id]).get(id))
        return years

    def with_duplicates(self, players: Collection[int]) -> set[int]:
        return {*players, *(duplicate for duplicate, survivor in self._aliases if survivor in players)}

    def contests(self, day: date, codes: Set[str]) -> list[Versions]:
        """Those that a list makes of some tournaments."""
        parts = [(code, number) for code, number in self.first.parts_on(day) if code in codes]
        self.state.tournaments_coded(code for code, _ in parts)  # one read for all of them
        together, joins = defaultdict(list), self.first.joins_parts(day)
        for code, number in parts:
            together[code if joins else (code, number)].append((code, number))
        return [versions for own in together.values() for versions in self._versions(day, own)]

    def imported(
        self, day: date, step: int, players: Set[int], latest: Stepwise[RatingState], born: Stepwise[int | None]
    ) -> RatingStates:
        """The players, and those merged with them, as an opening list has them at a step."""
        history = self.histories[step]
        ids = {id for player in players for id in ids_of(history.aliases.get(player, player), history.aliases)}
        pieces = [_rows_of(piece, ids) for piece in self._pieces(day)]
        known = latest.of_all(ids, step), born.of_all(ids, step), history.aliases
        return dict.fromkeys(ids, UNRATED) | opening_list(history.method(day), history.edition(day), pieces, *known)

    def _versions(self, list_date: date, reports: Sequence[PartKey]) -> list[Versions]:
        """Of each contest that a list makes, at any step, of some reports of one tournament."""
        code, _ = reports[0]
        story = self.state.tournament(code).story
        steps = {self._first_to_count(entry.seq, entry.on) for entry in story} | self._merges_by_code[code]
        by_step = {
            step: {contest.part: contest for contest in self.histories[step].contests(list_date, reports)}
            for step in sorted(steps | {0})
        }
        parts = sorted({part for contests in by_step.values() for part in contests})
        return [{step: contests.get(part) for step, contests in by_step.items()} for part in parts]

    def _first_to_count(self, seq: int, on: date) -> int:
        """The step, which is 0 also for an entry that none counts."""
        if self.first.as_of.counts(seq, on) or not self.last.as_of.counts(seq, on):
            return 0
        return bisect_left(self.histories, True, key=lambda history: history.as_of.counts(seq, on))


def _rows_of(piece: ListImported, players: Collection[int]) -> ListImported:
    narrowed = {}
    for name, table in ("rows", piece.rows), ("newcomers", piece.newcomers):
        places = [place for place, player in enumerate(table.id) if player in players]
        narrowed[name] = table.model_copy(update={key: [column[at] for at in places] for key, column in table})
    return piece.model_copy(update=narrowed)
