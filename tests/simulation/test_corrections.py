"""A history that was entered wrongly and then corrected ends like one that was right from the start."""

from collections import Counter
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

from tests.simulation.games import games_for, with_other_id, with_other_results
from tests.simulation.scale import report, seeds
from tests.support.office import Office, shift

RATED, NEWCOMERS, DUPLICATE = range(1, 11), range(11, 15), 100
REASON = ["--reason", "Mended"]


class Season(NamedTuple):
    book: str
    pools: dict  # the date of each one's opening list
    lists: list
    levels: list  # near each limit that a correction could carry a player across


SEASONS = [
    Season(
        "fide-2009",
        {"standard": "2009-01-01"},
        ["2009-01-01", "2009-04-01", "2009-07-01", "2009-09-01", "2009-11-01"],
        [1415, 1430, 1800, 2100, 2390],
    ),
    Season(
        "fide",
        {"standard": "2024-01-01", "rapid": "2024-02-01"},
        ["2024-01-01", "2024-02-01", "2024-03-01", "2024-04-01", "2024-05-01", "2024-06-01"],
        [1020, 1060, 1500, 1990, 2290, 2390],
    ),
]


class Histories:
    """Two ledgers' commands, as (day, words). Every slip in the wrong one is mended before the last list."""

    def __init__(self, files, season, rng):
        self.files, self.season, self.rng = files, season, rng
        self.right, self.wrong, self.duplicated = [], [], set()
        self.births = {id: rng.choice([1970, int(season.lists[0][:4]) - 18]) for id in [*RATED, *NEWCOMERS]}
        for pool in season.pools:
            self.opening(pool)
        for number in range(8):
            after = season.lists[number % (len(season.lists) - 2)]
            # The rapid rules begin with the list that follows the pool's opening list.
            rapid = "rapid" in season.pools and after > season.pools["rapid"] and rng.random() < 0.7
            self.tournament(f"T{number}", after, "rapid" if rapid else "standard")
        for id in sorted(self.duplicated):
            self.wrong.append((self.later(season.lists[0]), ["player", "merge", DUPLICATE + id, "--into", id, *REASON]))

    def both(self, day, words):
        self.right.append((day, words))
        self.wrong.append((day, words))

    def later(self, day):
        return shift(self.rng.choice([d for d in self.season.lists[:-1] if d > day]), self.rng.randint(0, 27))

    def opening(self, pool):
        # Some have no rapid rating, and play rapid at their standard one.
        rated = RATED if pool == "standard" else self.rng.sample(RATED, 7)
        players = {}
        for id, year in self.births.items():
            players[id] = players[DUPLICATE + id] = {"birth_year": year}
        for id in rated:
            rating = self.rng.choice(self.season.levels) + self.rng.randint(-10, 10)
            players[id] = players[id] | {"rating": rating, "total_games": self.rng.choice([20, 28, 100])}
        first, *computed = [day for day in self.season.lists if day >= self.season.pools[pool]]
        self.both(first, ["list", "import", self.files.list_file(players), "--date", first, "--pool", pool])
        for day in computed:
            self.both(day, ["list", "publish", "--date", day, "--pool", pool])

    def tournament(self, code, after, pool):
        rng, start = self.rng, shift(after, self.rng.randint(1, 27))
        system = rng.choice(["swiss", "round-robin"])
        details = ["--name", code, "--start", start, "--end", start, "--system", system, "--pool", pool]
        self.both(shift(start, -45), ["tournament", "register", code, *details])
        field = rng.sample(RATED, 6) + rng.sample(NEWCOMERS, 2)
        games = reported = games_for(rng, system, field)
        twin = rng.choice(field) if rng.random() < 0.4 else None
        if twin:
            self.duplicated.add(twin)
            reported = with_other_id(games, twin, DUPLICATE + twin)
        if not twin or rng.random() < 0.5:
            self.wrong.append((self.later(start), ["results", "correct", code, self.files.games(reported), *REASON]))
            reported = with_other_results(rng, reported)
        received = shift(start, rng.choice([0, 0, 0, 30])) if after == self.season.lists[0] else start
        received = min([received, *(day for day, words in self.wrong if words[1:3] == ["correct", code])])
        self.right.append((received, ["results", "submit", code, self.files.games(games)]))
        self.wrong.insert(0, (received, ["results", "submit", code, self.files.games(reported)]))


def enter(office, commands):
    """Gives each list, by pool and date, as it was shown on the day."""
    published = {}
    for day, words in sorted(commands, key=lambda command: command[0]):
        office.run(*words, "--on", day)
        if words[0] == "list":
            published[words[-1], day] = shown(office, words[-1], day)
    return published


def shown(office, pool, day, *options):
    listed = office.read("list", "show", "--date", day, "--pool", pool, *options)
    return listed["digest"], {row["id"]: row for row in listed["players"]}


def columns(listed, *names):
    return {id: [row[name] for name in names] for id, row in listed[1].items()}


def assert_rows_add_up(published, season):
    for pool in season.pools:
        for (_, earlier), (_, rows) in pairwise(listed for key, listed in published.items() if key[0] == pool):
            for id, row in rows.items():
                moves = [row["change"], row["correction"], row["adjustment"]]
                if id in earlier:
                    assert row["rating"] == earlier[id]["rating"] + sum(moves), (pool, row)
                else:
                    assert moves == [0, 0, 0], (pool, row)


@pytest.mark.parametrize("season", SEASONS, ids=lambda season: season.book)
def test_corrected_histories_end_like_right_ones(tmp_path, season):
    counts = Counter()
    for seed in seeds(quick=1, soak=8):
        right, wrong = (Office(tmp_path / f"{name}-{seed}").init("--rulebook", season.book) for name in "rw")
        histories = Histories(right, season, Random(seed))
        truth, published = enter(right, histories.right), enter(wrong, histories.wrong)
        figures = ("rating", "k", "games", "status")
        for pool, day in published:
            where = f"SEED={seed}, {pool} list of {day}"
            assert shown(wrong, pool, day) == published[pool, day], where
            corrected = published[pool, day] if day == season.lists[-1] else shown(wrong, pool, day, "--corrected")
            assert columns(corrected, *figures) == columns(truth[pool, day], *figures), where
            assert corrected[0] == truth[pool, day][0], where
            # Otherwise a correction could hide any error in the sum.
            assert not any(row["correction"] for row in truth[pool, day][1].values()), where
            counts["lists compared"] += 1
            counts["lists that were published wrong"] += published[pool, day][0] != truth[pool, day][0]
        assert_rows_add_up(truth, season)
        assert_rows_add_up(published, season)
        assert wrong.replays()
        counts.update(f"{words[0]} {words[1]}" for _, words in histories.wrong if words[1] in ("merge", "correct"))
        counts["histories"] += 1
    assert counts["lists that were published wrong"]
    report(f"Corrected histories under {season.book}", counts)
