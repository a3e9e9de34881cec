"""An import asks where a guess would give someone a wrong K, a stranger's rating or none. Every player is invented."""

import pytest

DAY = "2025-03-01"


def importing(office, header, rows, day=DAY):
    return ["list", "import", office.table(header, rows), "--date", day]


def ks(office):
    return {id: row["k"] for id, row in office.listed(DAY).items()}


@pytest.mark.parametrize("heading", ["Games", "Gms", "No. of games", "Partien", "Standard games"])
@pytest.mark.parametrize(("field", "k"), [("total_games", 40), ("period_games", 20)])
def test_a_count_of_games_that_decides_a_k_is_asked_about(fide, heading, field, k):
    command = importing(fide, f"id,rating,{heading}", [(1, 1700, 29), (2, 1700, 30)])
    message = fide.refused(*command)
    assert "K of 1 player, such as the one on line 2, who has 29" in message
    assert f'--column {field}="{heading}"' in message
    fide.run(*command, "--column", f"{field}={heading}")
    assert ks(fide) == {1: k, 2: 20}


@pytest.mark.parametrize(
    ("header", "row", "k"),
    [
        ("id,rating,Games", (1, 1700, 30), 20),
        ("id,rating,Games", (1, 1700, "many"), 20),
        ("id,rating,Games,K", (1, 1700, 3, 20), 20),
        ("id,rating,Games,total_games", (1, 1700, 3, 12), 40),
        ("ID Number,SRtng,SGm,SK,B-day", (1, 1700, 9, 40, 1980), 40),
    ],
)
def test_it_is_only_named_where_it_decides_nothing_or_its_meaning_is_known(fide, header, row, k):
    said = fide.run(*importing(fide, header, [row])).stderr
    assert f"period_games from '{header.split(',')[2]}'" in said
    assert ks(fide) == {1: k}


def test_the_newcomers_k_does_not_say_how_many_games_are_left(fide):
    assert "line 2, who has 28" in fide.refused(*importing(fide, "id,rating,Games,K", [(1, 1700, 28, 40)]))


@pytest.mark.parametrize("kind", ["csv", "xlsx", "txt", "xml"])
def test_our_own_lists_import_without_a_question(fide, office, kind):
    office.open_with("2009-07-01", {1: {"rating": 1700, "total_games": 10}, 2: 1700})
    office.play("T", "2009-07-10", [(1, 2, 1)])
    ratings = {id: row["rating"] for id, row in office.publish("2009-09-01").items()}
    office.run("list", "export", file := office.folder / f"ours.{kind}")
    fide.run("list", "import", file, "--date", "2009-09-01")
    assert fide.ratings("2009-09-01") == ratings


def test_a_file_of_assigned_ratings_is_asked_about_too(fide):
    fide.open_with(DAY, {1: None, 2: 1700})
    file = fide.table("id,rating,K,Games", [(1, 1700, 20, 9)])
    assign = ["player", "assign", "--file", file, "--from", "2025-04-01", "--reason", "From abroad", "--on", DAY]
    assert "games-column-in-doubt" in fide.refusal(*assign)
    fide.run(*assign, "--column", "total_games=Games")
    assert fide.publish("2025-04-01")[1]["k"] == 40


def test_every_unread_column_is_named_and_so_is_a_missing_birth_year(fide):
    others = ",".join(f"Extra {number}" for number in range(30))
    result = fide.run(*importing(fide, f"id,rating,{others},Age", [(1, 1700, *[""] * 30, 12)]))
    assert '"Age"' in result.stderr
    assert "Assumed for 1 player: an adult's K" in result.stdout


def test_a_membership_sheet_says_that_it_takes_no_ratings(fide):
    said = fide.run("player", "import", fide.table("name,Rating,Games", [("Quenby, Tove", 1700, 9)])).stderr
    assert '"Rating", "Games"' in said
    assert "`player assign`" in said


def test_fides_rapid_list_does_not_become_the_standard_one_by_default(fide):
    file = fide.list_file({1: 1700}).rename(fide.folder / "rapid_rating_list.csv")
    assert "--pool rapid" in fide.refused("list", "import", file, "--date", DAY)
    fide.run("list", "import", file, "--date", DAY, "--pool", "rapid")


@pytest.mark.parametrize(
    ("name", "born", "is_stranger"),
    [
        ("Larkhollow, Siri", 2015, True),
        ("Larkhollow, Siri", None, True),
        ("Quenby, Siri", 2015, True),
        ("Larkhollow, Tove", 1980, False),
        ("Larkhollow, Tove", None, False),
        ("Tove Quenby", 1990, False),
    ],
)
def test_another_lists_ids_do_not_turn_a_member_into_a_stranger(fide, name, born, is_stranger):
    fide.open_with(DAY, {1: {"name": "Quenby, Tove", "birth_year": 1980, "rating": 1900}})
    command = [*importing(fide, "id,name,birth_year,rating", [(1, name, born, 1500)]), "--pool", "rapid"]
    if is_stranger:
        assert "has the id 1 of Quenby, Tove (born 1980)" in fide.refused(*command)
    fide.run(*command, *["--accept-names"] * is_stranger)
    assert fide.listed(DAY)[1]["name"] == name


def test_a_file_of_a_few_players_does_not_unrate_the_rest(fide):
    fide.open_with("2025-02-01", dict.fromkeys([1, 2, 3], 1700))
    command = ["list", "import", fide.list_file({3: 1700, 4: 1700}), "--date", DAY]
    assert "lacks 2 of the 3 players" in fide.refused(*command)
    assert "now unrated: 1; 2." in fide.run(*command, "--accept-removals").stderr
    assert fide.ratings(DAY).keys() == {3, 4}
