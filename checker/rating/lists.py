"""The corrected history: every list of a pool from the first, out of the entries that count.

Each publication works it all out again. The one short cut: a list is kept if nothing that it, or any list before it,
was worked out from has changed.
"""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from checker.entries import Counts, Entry, Json, day
from checker.rating import period
from checker.rating.ages import Ages
from checker.rating.period import Row
from checker.rating.seating import Setting
from checker.rating.values import Contest, RatingList
from checker.record import Record
from checker.rulebook import POOLS, Book
from checker.tournaments import is_card

# By id: its birth year and, if it is merged, the survivor and theirs.
Register = dict[int, tuple[int | None, ...]]


class Sources(NamedTuple):
    """All that a list is worked out from, besides the register and the lists before it."""

    date: date
    arithmetic: int
    book: Book
    opening: list[Json]
    contests: list[Contest]
    assigned: dict[int, tuple[int, int | None]]
    floors: dict[int, int]
    standard: list[RatingList]

    def ids(self) -> Iterator[int]:
        yield from self.assigned
        yield from self.floors
        for piece in self.opening:
            yield from piece["rows"]["id"] + piece["newcomers"]["id"]
            yield from (piece.get("carried") or {}).get("id", ())
        for contest in self.contests:
            yield from contest.report["roster"]


class Lists:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.ages = Ages(record.birth_years)
        self._kept: dict[str, list[tuple[Sources, RatingList]]] = {pool: [] for pool in POOLS}
        self._register: dict[str, Register] = {pool: {} for pool in POOLS}

    def rows(
        self, pool: str, list_date: date, counts: Counts, before: dict[int, Row], arithmetic: int
    ) -> dict[int, Row]:
        """A list as it should be published, after one that was published as `before`."""
        listed = self.history(pool, list_date, counts, arithmetic)[-1]
        return period.as_published(listed, before, pool, self.record.book(counts), self.ages)

    def history(self, pool: str, through: date, counts: Counts, arithmetic: int) -> list[RatingList]:
        book, survivors = self.record.book(counts), self.record.survivors(counts)
        standard = self._standard(through, counts, arithmetic) if book.reads_standard(pool) else []
        setting, kept = Setting(pool, arithmetic, book, survivors, self.ages, standard), self._kept[pool]
        self._forget_changed_players(pool, survivors)
        for index, sources in enumerate(self._sources(setting, through, counts)):
            for part in sources.contests:
                setting.parts.setdefault(part.code, []).append(part)
            if index == len(kept) or kept[index][0] != sources:
                if sources.opening:
                    listed = period.imported(sources.date, sources.opening, setting)
                else:
                    listed = period.computed(sources.date, sources.contests, sources.assigned, sources.floors, setting)
                kept[index:] = [(sources, listed)]
            setting.lists.append(kept[index][1])
        return setting.lists

    def _standard(self, through: date, counts: Counts, arithmetic: int) -> list[RatingList]:
        """As a rapid or blitz list reads them: with what it counts, and what they have counted themselves."""
        counted = self.record.pools["standard"].counted(through)
        return self.history("standard", through, lambda entry: counts(entry) or counted(entry), arithmetic)

    def _sources(self, setting: Setting, through: date, counts: Counts) -> Iterator[Sources]:
        pool = self.record.pools[setting.pool]
        for when, versions in sorted(pool.openings.items()):
            if when <= through:
                pieces = [version for version in versions if counts(version[0])][-1]
                yield Sources(when, setting.arithmetic, setting.book, [piece.body for piece in pieces], [], {}, {}, [])
        for when, publication in sorted(pool.published().items()):
            if when <= through:
                contests = list(self.contests(publication, counts))
                standard = [listed for listed in setting.standard if listed.date <= when]
                assigned, floors = pool.assigned(when, counts), pool.floors(when, counts)
                yield Sources(when, setting.arithmetic, setting.book, [], contests, assigned, floors, standard)

    def contests(self, publication: Entry, counts: Counts) -> Iterator[Contest]:
        """In the publication's order. A report stays in the period that first rated it, as it now stands."""
        for rated in publication.body["reports"]:
            stage = self.record.tournament(rated["code"]).stage(counts)
            if part := stage.to_rate().get(number := rated["part"]):
                start, end = stage.dates(part.body)
                report, card = part.body["report"], is_card(part)
                completes = not card and number == max(stage.parts) and end == day(stage.registration["end"])
                yield Contest(end, start, rated["code"], number, stage.registration, report, completes, card)

    def _forget_changed_players(self, pool: str, survivors: dict[int, int]) -> None:
        """A merge or another birth year reaches back to the first list that has the id."""
        years = self.record.birth_years
        register: Register = {id: (year,) for id, year in years.items() if year}
        register |= {id: (years.get(id), survivor, years.get(survivor)) for id, survivor in survivors.items()}
        changed = {id for id, _ in register.items() ^ self._register[pool].items()}
        self._register[pool], kept = register, self._kept[pool]
        for index, (sources, _) in enumerate(kept):
            if changed and not changed.isdisjoint(sources.ids()):
                del kept[index:]
                return
