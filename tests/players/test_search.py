import pytest

from tests.support.office import Office

NAMES = [
    "O'Brien, Invented",
    "OBrien, Second",
    "Müller, Invented",
    "Mueller, Second",
    "Invented, Mary-Anne",
    "Murphy, John",
    "Murphy, John Patrick",
    "Murphy, John Kevin",
    "van der Berg, Invented",
    "Anderson, D.",
    "Martin, Adam",
]


@pytest.fixture(scope="module")
def register(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("search")).init()
    office.open_with("2009-07-01", {id: {"name": name, "rating": 1500} for id, name in enumerate(NAMES, 1)})
    return office


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("obrien", {1, 2}),
        ("O’Brien", {1, 2}),
        ("obri invented", {1}),
        ("mueller", {3, 4}),
        ("Müller", {3, 4}),
        ("muell second", {4}),
        ("maryanne", {5}),
        ("john p murphy", {6, 7}),
        ("john patrick murphy", {6, 7}),
        ("vanderberg", {9}),
        ("dand", set()),  # an initial and the family name before it are no one word
        ("martina", set()),
    ],
)
def test_a_name_is_found_as_people_type_it(register, typed, ids):
    assert {player["id"] for player in register.read("player", "search", typed)["players"]} == ids
