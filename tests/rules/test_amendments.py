"""`rules adopt` and `rules whatif`, and the example books."""

from pathlib import Path

import pytest

from tests.rating.cast import all_play_all, column
from tests.support.office import Office

EXAMPLES = Path(__file__).parents[2] / "examples" / "rules"
RETROACTIVE = "--retroactive", "--reason", "Congress decided so"


@pytest.fixture
def running(fide):
    """Player 1 has beaten player 2, and the list of October 2026 is out: 2010 and 1990."""
    fide.open_with("2026-09-01", {1: 2000, 2: 2000, 3: 1450})
    fide.play("FIRST", "2026-09-10", [(1, 2, 1)])
    fide.publish("2026-10-01")
    return fide


def written(office, text):
    path = office.folder / "amendment.toml"
    path.write_text(text, encoding="utf-8")
    return path


def amendment(office, effective, keys):
    return written(office, f'extends = "current"\n[[standard]]\neffective = {effective}\n{keys}\n')


def test_an_amendment_holds_from_its_date_and_may_be_adopted_twice(running):
    proposal = amendment(running, "2026-10-02", "k_established = 32")
    found = running.read("rules", "show", "--rulebook", proposal, "--compare", "2026-10-01")["differences"]
    assert [(row["key"], row["first"], row["second"]) for row in found] == [("k_established", 32, 20)]
    assert "from 2026-10-02 on, beginning with: k_established." in running.run("rules", "adopt", proposal).stdout
    head = running.head()
    assert "Nothing changed" in running.run("rules", "adopt", proposal).stdout
    assert running.head() == head

    for start in "2026-10-01", "2026-10-02":
        running.play(start, start, [(1, 2, 0)])
    row = running.publish("2026-11-01")[1]
    assert (row["change"], row["correction"], row["k"]) == (-28, 0, 32)  # (20 + 32) x -0.53
    assert running.replays()


def test_a_retroactive_amendment_is_a_correction(running):
    proposal = amendment(running, "2026-09-01", "k_established = 32\nfloor = 1500")
    assert "from the standard list of 2026-10-01 on" in running.refused("rules", "adopt", proposal)
    assert "needs a --reason" in running.refused("rules", "adopt", proposal, "--retroactive", status=2)

    head = running.head()
    found = running.read("rules", "whatif", proposal)
    assert {row["id"]: row["after"] for row in found["players"]} == {1: 2016, 2: 1984, 3: None}
    assert found["after"] == {"players": 2, "mean": 2000, "median": 2000, "lowest": 1984, "highest": 2016}
    assert [list(band.values()) for band in found["bands"]] == [
        [1400, 1599, 1, 0],
        [1800, 1999, 1, 1],
        [2000, 2199, 1, 1],
    ]
    assert "3 players would move" in running.run("rules", "whatif", proposal).stdout
    assert running.head() == head

    running.run("rules", "adopt", proposal, *RETROACTIVE, "--on", "2026-10-15")
    assert running.ratings("2026-10-01") == {1: 2010, 2: 1990, 3: 1450}
    listed = running.publish("2026-11-01")
    assert column(listed, "rating", 1, 2, 3) == [2016, 1984, None]
    assert column(listed, "correction", 1, 2) == [6, -6]
    assert running.replays()


def test_an_exported_book_can_be_edited_in_any_edition(running):
    path = running.folder / "ours.toml"
    running.run("rules", "export", path)
    assert "Nothing changed" in running.run("rules", "adopt", path).stdout
    # Rules that ended before the opening list reach no published period.
    text = path.read_text(encoding="utf-8")
    running.run("rules", "adopt", written(running, text.replace("largest_gap = 350", "largest_gap = 300")))

    changed_table = written(running, text.replace("[[0, 3, 50], [4, 10, 51]", "[[0, 10, 50]"))
    assert "rules-reach-the-past" in running.refusal("rules", "adopt", changed_table)
    running.run(
        "rules", "adopt", written(running, text.replace("k_established = 20", "k_established = 24")), *RETROACTIVE
    )
    assert running.ratings("2026-10-01", "--corrected")[1] == 2012


def test_published_and_held_list_dates_do_not_move(office):
    office.open_with("2026-05-01", {1: 2000})
    office.publish("2026-07-01")
    office.run("list", "hold", "--reason", "A dispute")
    for effective, months, reason in [
        ("2026-06-01", [2, 8], "drop the published standard list of 2026-07-01"),
        ("2026-06-01", [6, 7, 9], "add a standard list of 2026-06-01"),
        ("2026-08-01", [1, 10], "drop the standard list of 2026-09-01, which is on hold"),
    ]:
        proposal = amendment(office, effective, f"list_months = {months}")
        assert reason in office.refused("rules", "adopt", proposal, *RETROACTIVE)
        assert reason in office.refused("rules", "whatif", proposal)


def test_a_book_must_cover_the_pools_and_tournaments_in_use(fide):
    fide.register("RAPID", "2026-10-10", "--pool", "rapid")
    assert "no rapid rules for 2026-10-10, when RAPID starts" in fide.refused("rules", "adopt", "fide-2009")
    fide.run("tournament", "cancel", "RAPID")
    fide.open_with("2026-10-01", {1: 2000}, "--pool", "blitz")
    assert "no blitz pool, which this ledger uses" in fide.refused("rules", "adopt", "fide-2009")


def test_six_lists_keeps_todays_formulas(running):
    example = EXAMPLES / "six-lists.toml"
    running.run("rules", "adopt", example)
    found = running.read("rules", "show", "--on", "2026-12-31", "--compare", "2027-01-01")["differences"]
    assert [row["key"] for row in found] == ["list_months"]

    running.now = running.now.replace(year=2027, month=3)
    running.play("WINTER", "2027-01-10", [(2, 1, 1)])
    running.run("list", "publish", "--due", "--on", "2027-02-15")
    assert "not a list date" in running.refused("list", "publish", "--date", "2027-02-01")
    found = running.read("rules", "whatif", "fide")
    assert (found["players"], found["next_list_before"], found["next_list_after"]) == ([], "2027-03-01", "2027-02-01")
    assert running.publish("2027-03-01")[2]["rating"] == 2001  # 1990 + 20 x 0.53
    assert running.replays()


def test_the_national_book_rates_a_junior_event_without_a_rated_player(tmp_path, fide):
    national = Office(tmp_path / "national").init("--rulebook", EXAMPLES / "national.toml")
    juniors = {id: {"birth_year": 2016} for id in range(1, 6)}
    for office in fide, national:
        office.open_with("2026-01-01", juniors | {6: 1500})
        office.play("JUNIORS", "2026-01-10", all_play_all(juniors))
    assert list(fide.publish("2026-02-01")) == [6]

    # With the two imaginary draws, 5 down to 1 of 6 against 800.
    listed = national.publish("2026-02-01")
    assert column(listed, "rating", *juniors) == [800 + 273, 800 + 125, 800, 800 - 125, 800 - 273]
    games = national.read("player", "explain", 1, "--date", "2026-02-01")["tournaments"][0]["games"]
    assert {(game["opponent_rating"], game["rating_source"]) for game in games} == {(800, "nominal")}

    national.run("player", "add", "--id", 7, "--name", "Invented 7")
    national.play("CLUB", "2026-02-10", [(7, 6, 1)])
    assert national.publish("2026-03-01")[6]["games"] == 0  # a rated player's game against a newcomer still is none
    assert national.replays()


def test_a_book_without_a_name_takes_that_of_a_file_in_any_script(tmp_path):
    (path := tmp_path / "Наши правила.toml").write_text(
        'extends = "fide"\n[[standard]]\neffective = 2026-01-01\nfloor = 400\n'
    )
    assert Office(tmp_path).init("--rulebook", path).read("status")["rulebook"] == "nashi-pravila"
