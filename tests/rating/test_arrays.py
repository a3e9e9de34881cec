"""The arrays give what the readable rules do: for every player, under every shipped edition of every pool."""

from contextlib import nullcontext
from decimal import Decimal
from random import Random

import numpy as np
import pytest

from ledger.formats import rulebooks
from ledger.rating import fast, readable
from ledger.rating import listing as rule
from ledger.rating.fide.arrays import closing, first_rating, listing
from ledger.rating.fide.first_rating import ru
from ledger.rating.tables.packed import LIMIT, NONE
from ledger.rating.tables.rows import carried_over
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import NO_CHANGE
from ledger.rating.values import UNRATED, RatingState
from ledger.rules.editions import POOLS
from tests.rating.worlds import PLAYERS, World
from tests.support.scale import SOAK

VERSIONS = 2, 1, 2  # a seed for each
TODAY = rulebooks.shipped("fide").standard[-1]
EDITIONS = {
    f"{name}, {pool}, {edition.effective}": (pool, editions[max(0, at - 1)], edition)
    for name in rulebooks.SHIPPED
    for pool in POOLS
    for editions in [rulebooks.shipped(name).editions(pool)]
    for at, edition in enumerate(editions)
}
# What a federation's own book may choose, and no shipped edition does.
for keys in (
    {"nominal_rating": 1500},
    {"above_half": "bonus", "bonus": Decimal("12.25"), "round_average": False, "first_rating_most": 1900},
    {"limit_for_lower": "once-per-event"},
    {"largest_gap": 0, "floor": 0, "inactive_after_months": 0},
    {"k_read_from": "latest", "starts_from_standard": True, "k_games_limit": 100},
):
    EDITIONS[str(keys)] = "rapid", *[TODAY.model_copy(update=keys)] * 2


def worlds(title):
    """The quick run tries the first version only in the standard and rapid pools of the book `fide`."""
    seeds = len(VERSIONS) if SOAK else 2 if title.startswith(("fide, standard", "fide, rapid")) else 1
    return [
        World(Random(f"{title} {seed}"), *EDITIONS[title], version) for seed, version in enumerate(VERSIONS[:seeds])
    ]


def plain_values(tables):
    """As text, so that a NumPy number does not pass for Python's."""
    return [repr(sorted(table.as_dict().items())) if isinstance(table, PlayerTable) else table for table in tables]


@pytest.mark.parametrize("title", EDITIONS)
def test_a_period_and_its_list(title, monkeypatch):
    monkeypatch.setattr(fast, "suppress", lambda error: nullcontext())  # no falling back unnoticed
    for world in worlds(title):
        period, latest, contests = world.period, world.latest, world.contests
        assert fast.outcomes(period, contests, PLAYERS) == readable.outcomes(period, contests, PLAYERS)

        quick, slow = fast.close(period, latest, contests), readable.close(period, latest, contests)
        assert slow.changed
        assert plain_values(quick) == plain_values(slow)

        rest = world.birth_years, world.previous
        quick_list = fast.whole_list(period, latest | quick.changed, quick.period_changes, *rest)
        slow_list = readable.whole_list(period, latest | slow.changed, slow.period_changes, *rest)
        assert plain_values(quick_list) == plain_values(slow_list)
        assert list(quick_list.changed) == list(slow_list.changed)
        for rows in quick_list.rows, slow_list.rows:
            assert carried_over(rows).as_dict() == {player: rule.carried_over(row) for player, row in rows.items()}


@pytest.mark.parametrize("huge", [LIMIT, NONE, 2**62, 10**30])
@pytest.mark.parametrize("field", ["rating", "total_games", "peak"])
def test_a_number_beyond_the_limit_goes_by_the_plain_rule(field, huge):
    world = worlds("fide, standard, 2025-10-01")[0]
    latest = world.latest | PlayerTable.of(UNRATED, {1: RatingState(2000, 30, 2000)._replace(**{field: huge})})
    with pytest.raises(OverflowError):
        closing.close(world.period, latest, world.contests)
    closed = fast.close(world.period, latest, world.contests)
    assert plain_values(closed) == plain_values(readable.close(world.period, latest, world.contests))
    asked = world.period, latest | closed.changed, closed.period_changes, world.birth_years, world.previous
    assert plain_values(fast.whole_list(*asked)) == plain_values(readable.whole_list(*asked))


@pytest.mark.parametrize("ratings", [[], [0], [-1, 0, 9, 10, -100, 99, LIMIT - 1]])
def test_the_digest_of_unusual_lists(ratings):
    world = worlds("fide, standard, 2025-10-01")[0]
    rating_states = PlayerTable.of(UNRATED, {10**n: RatingState(rating) for n, rating in enumerate(ratings)})
    period, rest = world.period._replace(imported=False), (PlayerTable(NO_CHANGE), {}, world.previous)
    quick = listing.whole_list(period, rating_states, *rest)
    assert plain_values(quick) == plain_values(readable.whole_list(period, rating_states, *rest))


@pytest.mark.parametrize("title", [title for title, (*_, edition) in EDITIONS.items() if edition.method == "elo"])
def test_a_newcomers_figure_for_every_score(title):
    edition, random = EDITIONS[title][-1], Random(title)
    sizes = [*range(1, 13), LIMIT - 1 - edition.imaginary_draws]
    scores = [(games, half_points) for games in sizes for half_points in {*range(min(2 * games, 24)), 2 * games}]
    cases = [(games, 50 * half_points, random.randint(1000 * games, LIMIT * games)) for games, half_points in scores]
    assert first_rating.ru(edition, *np.array(cases).T).tolist() == [ru(edition, *case) for case in cases]
