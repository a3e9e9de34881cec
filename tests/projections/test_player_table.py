"""A roll behaves as a dictionary of named tuples does."""

from random import Random
from typing import NamedTuple

import pytest

from ledger.projections.columns.table import PlayerTable


class Pair(NamedTuple):
    left: int | None = None
    right: int = 0


BLANK = Pair()


@pytest.mark.parametrize("size", [0, 1, 2, 9])
def test_against_a_dictionary(size):
    random = Random(size)
    for _ in range(50):
        one, other = (
            {id: Pair(random.randrange(9), random.randrange(9)) for id in random.sample(range(12), count)}
            for count in (size, random.randrange(4))
        )
        first = PlayerTable.of(BLANK, one)
        roll, both, asked = first | PlayerTable.of(BLANK, other), one | other, random.choices(range(12), k=size)
        assert (roll.as_dict(), dict(roll), first.as_dict()) == (both, both, one)
        assert list(roll.in_id_order().items()) == sorted(both.items())
        assert list(roll.only(asked).items()) == list({id: both[id] for id in asked if id in both}.items())
        assert dict(roll.where(id % 2 for id in roll)) == {id: pair for id, pair in both.items() if id % 2}
        assert list(*roll.select(asked, "left")) == [both.get(id, BLANK).left for id in asked]
