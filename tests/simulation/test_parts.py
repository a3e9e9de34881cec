"""How a report was cut into parts changes no rating. One ledger gets each event whole, and another gets it in parts."""

from collections import Counter
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

import pytest

from checker.rulebook import add_months
from checker.verdict import check
from tests.checker.federation import written
from tests.simulation.rounds import (
    AS_IT_STANDS,
    GUEST_NAMES,
    cuts,
    in_parts,
    pairings,
    played,
    sheet,
    with_games_put_off,
)
from tests.support.office import Office
from tests.support.scale import SOAK, report, sample, seeds

RATED, NEWCOMERS = range(1, 17), range(21, 41)
KINDS = ["swiss", "team", "round-robin", "double round-robin"]
WIDE_APART = [1450, 1520, 1700, 1950, 2100, 2380, 2410, 2660]
# Against these, even half a point in twelve games gives a rating above the floor.
STRONG = [2100, 2200, 2380, 2410, 2660]


class Edition(NamedTuple):
    book: str
    opening: date
    months: int  # between two lists
    pool: str = "standard"

    def __str__(self):
        return f"{self.book}-{self.pool}-{self.opening:%Y-%m}"

    def list_date(self, number):
        return add_months(self.opening, number * self.months)


EDITIONS = [
    Edition("fide-2009", date(2008, 7, 1), 3),
    Edition("fide-2009", date(2009, 7, 1), 2),
    Edition("fide", date(2011, 9, 1), 2),
    Edition("fide", date(2019, 3, 1), 1),
    Edition("fide", date(2022, 5, 1), 1),  # A wide gap is limited once in each event.
    Edition("fide", date(2025, 10, 1), 1),
    Edition("fide", date(2025, 3, 1), 1, "rapid"),  # Games over a very wide gap are not rated.
    Edition("national", date(2026, 3, 1), 1),  # Unrated opponents count for a newcomer.
]


class Twins:
    """Two ledgers with the same players and the same events."""

    def __init__(self, folder, edition, levels, seed):
        self.edition, self.levels, self.rng = edition, levels, Random(f"{edition} {seed}")
        self.whole, self.cut = (
            Office(folder / f"{name}-{seed}").init("--rulebook", edition.book) for name in ("whole", "cut")
        )
        self.commands = {self.whole: [], self.cut: []}
        self.counts = Counter()
        players = {id: self.member() for id in RATED} | dict.fromkeys(NEWCOMERS)
        for office in self.whole, self.cut:
            office.open_with(edition.opening, players, "--pool", edition.pool)

    def member(self):
        rng = self.rng
        return {
            "rating": rng.choice(self.levels) + rng.randint(-15, 15),
            "total_games": rng.choice([12, 27, 100]),
            "birth_year": self.edition.opening.year - rng.choice([15, 40]),
        }

    def event(self, kind, start, end, newcomers, not_before=date.min):
        """No report arrives before the day `not_before`."""
        rng, code = self.rng, f"T{self.counts['events']}"
        guests = {
            id: rng.choice([None, rng.choice(self.levels)]) for id in rng.sample([*GUEST_NAMES], rng.randint(0, 3))
        }
        rated = rng.sample(RATED, rng.randint(4, 5) if kind == "double round-robin" else rng.randint(6, 9))
        field = [*rated, *rng.sample(newcomers, rng.randint(1, 3)), *guests]
        # One forfeit makes a round robin count as a Swiss, so most have none.
        games = played(rng, pairings(rng, kind, field), start, end, forfeits=rng.choice([0, 0, 0, 0.06]))
        games = with_games_put_off(rng, games) if rng.random() < 0.3 else games
        details = ["--start", start, "--end", end, "--system", kind.split()[-1], "--pool", self.edition.pool]
        for commands in self.commands.values():
            commands.append((start - timedelta(45), ["tournament", "register", code, "--name", code, *details]))
        whole = ["results", "submit", code, sheet(self.whole, games, guests), *AS_IT_STANDS]
        self.commands[self.whole].append((max(end, not_before), whole))
        for day, words in in_parts(rng, self.cut, games, guests, cuts(rng, games)):
            self.commands[self.cut].append((max(day, not_before), ["results", "submit", code, *words]))
            self.counts["parts"] += 1
        self.counts["events"] += 1

    def enter(self, lists):
        """Gives the lists of the ledger with whole reports, and those of the other."""
        days, pool = [self.edition.list_date(number + 1) for number in range(lists)], ["--pool", self.edition.pool]
        for office, commands in self.commands.items():
            publications = [(day, ["list", "publish", "--date", day, *pool]) for day in days]
            for day, words in sorted(publications + commands, key=lambda command: command[0]):
                office.run(*words, "--on", day)
        assert self.cut.replays()
        assert check(written(self.cut, "history")).problems == []
        return [[office.read("list", "show", "--date", day, *pool) for day in days] for office in self.commands]


def rows(listed):
    return {row["id"]: (row["rating"], row["k"], row["games"], row["status"]) for row in listed["players"]}


@pytest.mark.parametrize("edition", EDITIONS if SOAK else [EDITIONS[1], *EDITIONS[4::2], EDITIONS[7]], ids=str)
def test_parts_on_one_list_give_the_list_of_the_whole_report(tmp_path, edition):
    """The second list also shows what the first kept of the newcomers who were still without a rating."""
    counts = Counter()
    for seed in seeds(quick=1, soak=12):
        twins = Twins(tmp_path, edition, WIDE_APART, seed)
        for number, kinds in enumerate([KINDS, twins.rng.sample(KINDS, 2)]):
            for kind in kinds:
                start = edition.list_date(number) + timedelta(twins.rng.randint(0, 2))
                end = start + timedelta(twins.rng.randint(21, 22))
                # Some reports of the first period miss its list.
                arrives = twins.rng.choice([date.min, date.min, date.min, edition.list_date(1)])
                twins.event(kind, start, end, NEWCOMERS[:6], not_before=arrives)
        for whole, cut in zip(*twins.enter(lists=2), strict=True):
            assert rows(cut) == rows(whole), f"SEED={seed}"
            assert cut["digest"] == whole["digest"], f"SEED={seed}"
        counts += twins.counts + Counter({"lists": 2, "first ratings": len(rows(whole).keys() & NEWCOMERS)})
    assert counts["first ratings"]
    report(f"Whole or in parts, on one list, under {edition}", counts)


@pytest.mark.parametrize("edition", sample(EDITIONS, every=5), ids=str)
def test_a_newcomer_loses_no_first_rating_when_the_parts_go_on_several_lists(tmp_path, edition):
    counts = Counter()
    for seed in seeds(quick=1, soak=12):
        twins = Twins(tmp_path, edition, STRONG, seed)
        start, end = edition.opening + timedelta(5), edition.list_date(2) + timedelta(10)
        for number, kind in enumerate(KINDS):
            # Each newcomer plays in one event, so that no other result makes up for a lost one.
            twins.event(kind, start, end, NEWCOMERS[number :: len(KINDS)])
        whole, cut = (rows(lists[-1]).keys() & NEWCOMERS for lists in twins.enter(lists=3))
        assert whole <= cut, f"SEED={seed}"
        counts += twins.counts + Counter({"first ratings": len(whole)})
    assert counts["first ratings"]
    report(f"Whole or in parts, across lists, under {edition}", counts)
