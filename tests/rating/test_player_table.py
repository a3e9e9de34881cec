"""A table of players behaves as a dictionary of named tuples does, whether or not it is packed into arrays."""

from random import Random
from typing import NamedTuple

import pytest

from ledger.rating.tables.packed import packed
from ledger.rating.tables.table import PlayerTable


class Pair(NamedTuple):
    left: int | None = None
    right: int = 0


BLANK = Pair()
FORMS = {"columns": lambda table: table, "arrays": packed}


@pytest.mark.parametrize("size", [0, 1, 2, 9])
@pytest.mark.parametrize("first_form", FORMS)
@pytest.mark.parametrize("second_form", FORMS)
def test_against_a_dictionary(size, first_form, second_form):
    random = Random(size)
    for _ in range(30):
        one, other = (
            {id: Pair(random.randrange(4) or None, random.randrange(9)) for id in random.sample(range(12), count)}
            for count in (size, random.randrange(4))
        )
        first, second = FORMS[first_form](PlayerTable.of(BLANK, one)), FORMS[second_form](PlayerTable.of(BLANK, other))
        table, both, asked = first | second, one | other, random.choices(range(12), k=size)
        assert (table.as_dict(), dict(table), first.as_dict()) == (both, both, one)
        assert [table.get(id) for id in range(13)] == [both.get(id) for id in range(13)]
        assert list(table.in_id_order().items()) == sorted(both.items())
        assert dict(table.only(asked)) == {id: both[id] for id in asked if id in both}
        assert dict(table.having("left")) == {id: pair for id, pair in both.items() if pair.left is not None}
        assert dict(table.keeping("right")) == {id: Pair(None, pair.right) for id, pair in both.items()}


def test_a_number_too_large_for_arrays_is_merged_all_the_same():
    small, large = packed(PlayerTable.of(BLANK, {1: Pair(1, 1)})), PlayerTable.of(BLANK, {2: Pair(10**30, 2)})
    assert dict(small | large) == dict(large | small) == {1: Pair(1, 1), 2: Pair(10**30, 2)}
