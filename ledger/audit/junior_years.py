"""Where a withheld birth year decided a K under FIDE's method, found without working any list out.

K depends only on a player's games so far and highest rating, and each publication has stored those as it knew them.
So the checker's own rule for K is asked about the withheld players alone, wherever the checker would ask it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import partial

from checker.entries import Counts, Entry
from checker.rating import elo, period, playing
from checker.rating.lists import Lists
from checker.rating.seating import Setting, seated
from checker.rating.values import Contest, Player, RatingList
from checker.record import Record
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import as_published
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.projections.state.storage import Layer
from ledger.rating.tables.values import StateTable

# The birth year to show, by id and true birth year.
StandIns = dict[tuple[int, int], int]


def decisive_years(state: State, entries: Sequence[Entry], ids: set[int]) -> StandIns:
    """As `Ages.decisive` after a whole check, for the ids. An event counts even if none of their games was rated."""
    publications = {publication.seq: publication for publication in state.ever_published()}
    search = _Search(state, ids)
    for entry in entries:
        search.record.add(entry)
        if (publication := publications.get(entry.seq)) and publication.pool != "solving":
            search.take(publication)
    return search.lists.ages.decisive


class _Search:
    def __init__(self, state: State, ids: set[int]) -> None:
        self.state, self.ids, self.record = state, ids, Record()
        self.lists = Lists(self.record)
        self.histories: dict[str, list[RatingList]] = {}  # by pool: the corrected lists, with only the ids on them

    def take(self, publication: Publication) -> None:
        def stored(day: date) -> StateTable:
            return self.state.rating_states.merged([Layer(publication.seq, day)], self.ids)

        counts = self.record.pools[publication.pool].counted(publication.date)
        if publication.pool != "standard" and self.state.publications.get(publication.seq):
            self._catch_up_standard(publication, counts)
        setting = self._rework(publication.pool, publication.worked_from, publication, counts, stored)
        edition = setting.book.nearest(publication.pool, publication.date)
        for id, player in setting.lists[-1].players.items():
            elo.k_factor(id, player, edition, publication.date, setting.ages)

    def _catch_up_standard(self, reader: Publication, counts: Counts) -> None:
        """A rapid or blitz list may count a correction before any standard list has stored it."""
        history = History(self.state, reader.pool, as_published(self.state, reader))
        if history.book.reads_standard(reader.pool) and history.standard.corrections:
            counted = self.record.pools["standard"].counted(reader.date)
            corrected = partial(history.standard.rating_states, players=self.ids)
            self._rework("standard", history.standard.stale_from, reader, lambda e: counts(e) or counted(e), corrected)

    def _rework(
        self, pool: str, since: date, by: Publication, counts: Counts, changed: Callable[[date], StateTable]
    ) -> Setting:
        """Go through the periods that a publication worked out. `changed` gives the rating states after each."""
        book, survivors = self.record.book(counts), self.record.survivors(counts)
        standard = self.histories.get("standard", []) if book.reads_standard(pool) else []
        setting = Setting(pool, by.engine, book, survivors, self.lists.ages, standard)
        setting.lists = self.histories[pool] = [one for one in self.histories.get(pool, ()) if one.date < since]
        openings, published = self.record.pools[pool].openings, self.record.pools[pool].published()
        for day in sorted(day for day in (*openings, *published) if since <= day <= by.date):
            if day in published:
                _ask_for_k(list(self.lists.contests(published[day], counts)), self.ids, setting)
            elif not self.ids.isdisjoint(survivors):
                # A duplicate's row on an opening list can decide its survivor's K.
                pieces = [version for version in openings[day] if counts(version[0])][-1]
                period.imported(day, [piece.body for piece in pieces], setting)
            setting.lists.append(_next_list(day, setting.lists, changed(day), self.ids))
        return setting


def _ask_for_k(parts: list[Contest], ids: set[int], setting: Setting) -> None:
    """As `playing.rate` does for one period."""
    for seating in filter(None, (seated(contest, setting) for contest in (*parts, *_from_their_start(parts)))):
        for id in ids.intersection(seating.ids):
            if own := seating.own(id):
                playing.k_for_event(id, own, seating, setting)


def _from_their_start(parts: list[Contest]) -> Iterator[Contest]:
    """A tournament whose parts all come in one period is rated from its registered start."""
    count = Counter(part.code for part in parts)
    whole = {part.code for part in parts if part.completes and part.part == count[part.code]}
    for part in parts:
        if part.code in whole and part.start != (start := date.fromisoformat(part.registration["start"])):
            yield part._replace(start=start)


def _next_list(day: date, earlier: list[RatingList], changed: StateTable, ids: Collection[int]) -> RatingList:
    players = dict(earlier[-1].players) if earlier else {}
    for id, new in changed.only(ids).as_dict().items():
        if new.rating is None:
            players.pop(id, None)
        else:
            players[id] = Player(new.rating, new.total_games, new.peak, new.last_rated)
    return RatingList(day, players, {})
