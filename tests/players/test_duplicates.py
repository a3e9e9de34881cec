"""Whom `player duplicates` pairs. All players are invented."""

import pytest

from ledger.common import names

TWO_PEOPLE = [
    ("Tyrrell, John F.", "Flanagan, John"),
    ("John F. Tyrrell", "John Flanagan"),
    ("Tyrrell, John F.", "John Flanagan"),
    ("Tyrrell John F", "Flanagan, John"),
    ("Ryan, J.", "Jones, Ryan"),
    ("Kelly, John", "Smith, John Kelly"),
    ("O'Brien, Sean", "O'Neill, Sean B."),
    ("Van Dyk, Jan", "Van Berg, Jan D."),
    ("Van Dyk, Jan", "Jan D. van Berg"),
    ("Brien, Owen", "O'Brien, Sean"),
    ("Tyrrell, John F.", "Tyrrell, John P."),
]
PERHAPS_ONE = [
    ("Tyrrell, John F.", "Tyrrell, John"),
    ("Tyrrell, John F.", "Tyrrell, John Francis"),
    ("Tyrrell, John F.", "John, Tyrrell"),
    ("Tyrrell, J. Francis", "Tyrrell, John"),
    ("Tyrrell, J. Francis", "John Tyrrell"),
    ("J. Tyrrell", "Tyrrell John"),
    ("García López, Ana", "Garcia, Ana"),
    ("García López, Ana", "Ana Garcia"),
    ("Müller, Jörg", "Joerg Mueller"),
]


@pytest.mark.parametrize(("one", "other"), TWO_PEOPLE + PERHAPS_ONE)
def test_an_initial_or_a_given_name_is_nobodys_surname(one, other):
    assert names.near(one, other) == names.near(other, one) == ((one, other) in PERHAPS_ONE)


def test_only_the_likely_pair_is_suggested(office):
    spelt = ["Tyrrell, John F.", "Flanagan, John", "Tyrrell, John"]
    office.open_with("2009-07-01", {id: {"name": name, "rating": 1800} for id, name in enumerate(spelt, 1)})
    assert [(pair["id"], pair["other_id"]) for pair in office.read("player", "duplicates")["duplicates"]] == [(1, 3)]
