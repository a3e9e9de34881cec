"""A small federation of invented players for each method that rates event by event. Its last list is not out yet."""

from itertools import combinations

from tests.support.office import Office

OPENING, FIRST_LIST, LAST_LIST = "2025-01-01", "2025-05-01", "2025-09-01"
JUNIOR, NEW_CHILD, NEW_ADULT, PROVISIONAL, LOW, ADULT = 1, 7, 8, 9, 10, 2
PLAYERS = {
    JUNIOR: {"rating": 1400, "birth_year": 2012},
    ADULT: {"rating": 1610},
    3: {"rating": 1720},
    4: {"rating": 1830},
    5: {"rating": 1901},
    6: {"rating": 2380},
    NEW_CHILD: {"birth_year": 2010},
    NEW_ADULT: {},
    PROVISIONAL: {"rating": 1500, "total_games": 6},
    LOW: {"rating": 520},
    11: {},
}
OWN_COLUMNS = {
    "us-chess": {
        ADULT: {"rating": 1610.49, "floor": 1600},
        PROVISIONAL: {"only": "wins"},
        11: {"start_rating": 1450.5, "total_games": 5},
    },
    "irish": {3: {"joined": 2020}, 4: {"k": 32}},
}
BOOKS = list(OWN_COLUMNS)


def federation(folder, book, db=None):
    office = Office(folder, db).init("--rulebook", book, "--on", OPENING)
    office.open_with(OPENING, {id: row | OWN_COLUMNS[book].get(id, {}) for id, row in PLAYERS.items()})
    winter = [(3, 4, 0.5), (LOW, 5, 0), (11, 4, 1), (11, 5, 0), (6, 3, 1)]
    office.play("WINTER", "2025-02-08", winter)
    office.publish_through(FIRST_LIST)
    corrected = office.games([(3, 4, 1), *winter[1:]])
    office.run("results", "correct", "WINTER", corrected, "--reason", "A wrong result", "--on", "2025-05-10")
    if book == "us-chess":
        office.run("player", "assign", 5, "--floor", 1900, "--from", "2025-06-01", "--reason", "Won a large prize")
        office.publish_through("2025-08-01")
    # The junior wins every game and earns a bonus. The adult loses every game, and so falls to any floor.
    field = [JUNIOR, 3, NEW_CHILD, 4, PROVISIONAL, NEW_ADULT, 5, ADULT]
    office.play("SUMMER", "2025-08-09", [(white, black, 1) for white, black in combinations(field, 2)])
    office.play("AFTER", "2025-08-16", [(JUNIOR, 6, 0.5), (NEW_CHILD, 11, 0), (LOW, NEW_ADULT, 0.5)])
    return office
