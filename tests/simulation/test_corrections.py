"""A history that was entered wrongly and then corrected ends like one that was right from the start."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from checker.verdict import check
from tests.checker.federation import written
from tests.simulation.histories import SEASONS, Histories, enter, shown
from tests.support import junior_years
from tests.support.office import Office
from tests.support.scale import report, sample, seeds

MOVES = ("change", "correction", "adjustment")


def columns(listed, *names):
    return {id: [row[name] for name in names] for id, row in listed[1].items()}


def assert_rows_add_up(published, season):
    for pool in season.pools:
        for (_, earlier), (_, rows) in pairwise(listed for key, listed in published.items() if key[0] == pool):
            for id, row in rows.items():
                moves = [row[name] for name in MOVES]
                if id in earlier:
                    assert row["rating"] == earlier[id]["rating"] + sum(moves), (pool, row)
                else:
                    assert moves == [0, 0, 0], (pool, row)


@pytest.mark.parametrize("season", sample(SEASONS, every=2), ids=lambda season: season.book)
def test_corrected_histories_end_like_right_ones(tmp_path, season):
    counts = Counter()
    for seed in seeds(quick=1, soak=8):
        right, wrong = (Office(tmp_path / f"{name}-{seed}").init("--rulebook", season.book) for name in "rw")
        histories = Histories(right, season, Random(seed))
        truth, published = enter(right, histories.right), enter(wrong, histories.wrong)
        figures = ("rating", "k", "games", "status")
        for pool, day in published:
            where = f"SEED={seed}, {pool} list of {day}"
            as_published = shown(wrong, pool, day)
            assert as_published[0] == published[pool, day][0], where
            assert columns(as_published, *figures, *MOVES) == columns(published[pool, day], *figures, *MOVES), where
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
        assert check(written(wrong, "export")).problems == []
        assert not junior_years.missed(wrong.db)
        counts += histories.counts + Counter(histories=1)
    assert counts["lists that were published wrong"]
    report(f"Corrected histories under {season.book}", counts)
