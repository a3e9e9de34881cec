"""Players, merges and the two kinds of id. All names are invented."""

import pytest


def merge(office, duplicate, into, on):
    return office.run("player", "merge", duplicate, "--into", into, "--reason", "One person", "--on", on)


def found(office, *text):
    return [player["id"] for player in office.read("player", "search", *text)["players"]]


@pytest.fixture
def twice_rated(office):
    """One person plays as 1 (rated 2000) and as 2 (rated 1800), and beats a 2000 and an 1800."""
    office.open_with("2009-07-01", {1: 2000, 2: 1800, 3: 2000, 4: 1800})
    office.play("A", "2009-07-10", [(1, 3, 1)])
    office.play("B", "2009-07-20", [(2, 4, 1)])
    office.publish("2009-09-01")
    return office


def test_a_merge_of_two_rated_ids_and_its_undoing(twice_rated):
    office, apart = twice_rated, {1: 2008, 2: 1808, 3: 1993, 4: 1793}
    assert office.ratings("2009-09-01") == apart
    merge(office, 2, 1, "2009-09-10")
    rows = office.publish("2009-11-01")
    # The survivor's 2000 holds, so the second win expects 0.76: 15 × (0.5 + 0.24) = 11.1, and 4 loses 3.6.
    assert {id: (row["rating"], row["correction"]) for id, row in rows.items()} == {
        1: (2011, 3),
        3: (1993, 0),
        4: (1796, 3),
    }
    assert office.read("player", "show", 2)["id"] == 1
    assert office.read("player", "explain", 2, "--date", "2009-09-01")["rating"] == 1808

    office.run("player", "unmerge", 2, "--on", "2009-11-10")
    office.publish("2010-01-01")
    assert office.ratings("2010-01-01") == apart
    assert office.replays()


def test_an_unrated_survivor_takes_the_duplicates_figures_and_chains_resolve(twice_rated):
    for id in (5, 6):
        twice_rated.run("player", "add", "--id", id, "--name", f"Invented {id}")
    merge(twice_rated, 2, 5, "2009-09-10")
    merge(twice_rated, 5, 6, "2009-09-11")
    assert twice_rated.publish("2009-11-01")[6]["rating"] == 1808
    twice_rated.run("player", "unmerge", 5, "--on", "2009-11-10")
    assert {id for id in twice_rated.publish("2010-01-01") if id in (2, 5, 6)} == {5}


def test_games_reported_under_a_merged_id_go_back_to_it(twice_rated):
    merge(twice_rated, 2, 1, "2009-09-10")
    twice_rated.play("C", "2009-09-20", [(2, 4, 0.5)])
    assert set(twice_rated.entrants("C")) == {1, 4}
    twice_rated.run("player", "unmerge", 2, "--on", "2009-09-21")
    assert set(twice_rated.entrants("C")) == {2, 4}


def test_two_ids_in_one_report_are_two_people(twice_rated):
    assert "report of A" in twice_rated.refused("player", "merge", 3, "--into", 1, "--reason", "No")
    merge(twice_rated, 2, 1, "2009-09-10")
    assert "report of B" in twice_rated.refused("player", "merge", 4, "--into", 1, "--reason", "No")
    assert "same player" in twice_rated.refused("player", "merge", 1, "--into", 2, "--reason", "No")
    twice_rated.register("C", "2009-09-20")
    assert "both player 1" in twice_rated.refused("results", "submit", "C", twice_rated.games([(1, 2, 1)]))


def test_a_fide_id_given_years_later_finds_the_player(twice_rated):
    twice_rated.run("player", "amend", 1, "--fide-id", 2500001)
    twice_rated.play("C", "2009-09-20", [(2500001, 3, 1)])
    assert set(twice_rated.entrants("C")) == {1, 3}
    assert twice_rated.read("player", "show", 2500001)["id"] == 1
    assert found(twice_rated, 2500001) == [1]
    assert "belongs to player 1" in twice_rated.refused("player", "amend", 3, "--fide-id", 2500001)
    twice_rated.run("player", "amend", 1, "--clear", "fide-id")
    assert "No player" in twice_rated.refused("player", "show", 2500001)


@pytest.mark.parametrize(("kind", "players"), [("ledger", {3, 4}), ("fide", {1, 2})])
def test_a_number_that_could_mean_two_people_needs_its_kind(twice_rated, kind, players):
    assert "--ids" in twice_rated.run("player", "amend", 1, "--fide-id", 3).stderr
    twice_rated.run("player", "amend", 2, "--fide-id", 4)
    assert "FIDE id of player 1" in twice_rated.refused("player", "show", 3)
    twice_rated.register("C", "2009-09-20")
    submit = ["results", "submit", "C", twice_rated.games([(3, 4, 1)])]
    assert "stands for more than one member" in twice_rated.refused(*submit)
    twice_rated.run(*submit, "--ids", kind)
    assert set(twice_rated.entrants("C")) == players


def test_search_ignores_accents_case_and_order(either):
    for name in ("Brandvik, Søren", "Wrzosek, Łucja", "Ní Fhearnóg, Síle", "O'Quill, 100%_Art"):
        either.run("player", "add", "--name", name)
    first = 90_000_000_001
    assert found(either, "SOREN brand") == [first]
    assert found(either, "lucja") == [first + 1]
    assert found(either, "fhearnog", "ní") == [first + 2]
    assert found(either, "o'quill") == [first + 3]
    assert found(either, "%") == found(either, "nobody") == []
    either.run("player", "amend", first, "--name", "Ashgrove, Søren")
    assert (found(either, "brandvik"), found(either, "ashgrove")) == ([], [first])


def test_duplicates_are_suggested_unless_something_tells_them_apart(office):
    people = {
        1: ("Eichenlaub, Jürgen", 1980),
        2: ("Juergen Eichenlaub", 1980),
        3: ("Eichenlaub, Jürgen", 2005),
        4: ("Marlstone, Ivo", 1990),
        5: ("Marlstone, I.", None),
        6: ("Oakhollow, Tadhg", 1970),
        7: ("Oakhollow, Tadhg", 1970),
        8: ("Marlstone, Ida Anne", 1991),
    }
    office.open_with("2009-07-01", {id: {"name": n, "birth_year": y, "rating": 1800} for id, (n, y) in people.items()})
    office.play("A", "2009-07-10", [(6, 7, 1)])
    pairs = [(pair["id"], pair["other_id"]) for pair in office.read("player", "duplicates")["duplicates"]]
    assert pairs == [(1, 2), (4, 5), (5, 8)]


def test_a_later_import_updates_details_but_not_those_that_staff_amended(office):
    office.open_with("2009-05-01", {1: 2000, 2: 2000})
    office.run("player", "amend", 2, "--name", "As Staff Have It")
    office.open_with("2009-07-01", {id: {"name": "From The List", "rating": 2300, "title": "FM"} for id in (1, 2)})
    rows = office.listed("2009-07-01")
    assert [(rows[id]["name"], rows[id]["title"]) for id in (1, 2)] == [
        ("From The List", "FM"),
        ("As Staff Have It", "FM"),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--federation", "Ireland"], "three letters"), (["--birth-year", 2030], "birth year"), (["--id", 1], "already")],
)
def test_a_bad_detail_is_refused(twice_rated, options, cause):
    assert cause in twice_rated.refused("player", "add", "--name", "Invented", *options)


def test_a_player_merged_into_a_new_id_keeps_the_lists_of_the_old_one(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("T", "2009-07-10", [(1, 2, 1)])
    office.publish("2009-09-01")
    office.run("player", "add", "--id", 7, "--name", "Invented 7")
    merged = office.run("player", "merge", 1, "--into", 7, "--reason", "One person", "--on", "2009-09-02")
    assert "federation IRL, birth year 1970" in merged.stdout
    assert office.read("player", "show", 7)["ratings"][0]["rating"] == 2008  # 15 x (1 - 0.5), rounded up
    assert [player["rating"] for player in office.read("player", "search", "7")["players"]] == [2008]

    office.publish("2009-11-01")
    lines = [(line["rating"], line["listed_as"]) for line in office.read("player", "history", 1)["lists"]]
    assert lines == [(2000, 1), (2008, 1), (2008, 7)]
    assert office.read("player", "explain", 7, "--date", "2009-09-01")["rating"] == 2008


def test_an_old_list_is_explained_under_the_id_that_it_knew(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: None, 4: 1205, 5: None, 6: 1205})
    office.play("T", "2009-07-10", [(3, 2, 1), (4, 6, 0)])
    office.publish("2009-09-01")
    for duplicate, into in (3, 1), (4, 5):
        office.run("player", "merge", duplicate, "--into", into, "--reason", "One person")
    explained = [office.read("player", "explain", id, "--date", "2009-09-01") for id in (1, 3, 5)]
    assert [(found["id"], len(found["tournaments"])) for found in explained] == [(1, 0), (3, 1), (4, 1)]
    assert "under the floor" in explained[2]["steps"][-1]["what"]
