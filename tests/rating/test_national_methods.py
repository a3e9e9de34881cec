"""Everything else works under the methods that rate event by event, and a pool can change its method."""

from contextlib import ExitStack
from itertools import pairwise, permutations
from random import Random

import pytest

from ledger.errors import BadFile
from ledger.formats import rulebooks
from ledger.rules.export import write_book
from tests.rating.cast import column
from tests.support.office import Office
from tests.support.scale import SOAK
from tests.web.conftest import client_of

BOOKS = "us-chess", "irish"
PLAYERS = {
    **{id: 1450 + 60 * id for id in range(1, 7)},
    7: {"rating": 1500, "birth_year": 2012},
    8: {"rating": 1450, "total_games": 6},
    9: {"birth_year": 2015},
    10: None,
}


def games(seed, players=PLAYERS):
    """Five rounds in which player 7 wins every game."""
    random, played = Random(seed), []
    for _ in range(5):
        order = random.sample(list(players), len(players))
        for white, black in zip(order[::2], order[1::2], strict=False):
            played.append((white, black, 1 if white == 7 else 0 if black == 7 else random.choice([0, 0.5, 1])))
    return played


REVERSED = [(white, black, 1 - score) for white, black, score in games(1)]


def season(folder, book, first=None):
    folder.mkdir(exist_ok=True)
    office = Office(folder).init("--rulebook", book)
    office.open_with("2026-01-01", PLAYERS | {11: 1600, 12: 1610})
    office.play("A", "2026-01-10", first or games(1))
    office.play("B", "2026-01-20", [*games(2), (1, 11, 0.5)])
    office.play("C", "2026-01-25", [(11, 12, 0.5)])
    office.publish_through("2026-05-01")
    return office


def change_to(office, book, day):
    file = office.folder / "change.toml"
    file.write_text(f'extends = "current"\n[[standard]]\neffective = {day}\nbased_on = "{book}"\n')
    return file


def assert_explained(office, day):
    rows = office.listed(day)
    for player in PLAYERS:
        told = office.read("player", "explain", player, "--date", day)
        assert told["rating"] == rows.get(player, {}).get("rating")
        assert sum(step["points"] for step in told["steps"]) == pytest.approx(told["rating"] or 0)


@pytest.fixture(scope="module", params=BOOKS)
def rated(request, tmp_path_factory):
    return season(tmp_path_factory.mktemp("rated"), request.param)


def first_list(office):
    return office.read("tournament", "show", "A")["list"]


def test_each_event_starts_where_the_one_before_ended(rated):
    first, second = rated.entrants("A"), rated.entrants("B")
    assert column(second, "rating", *PLAYERS) == column(first, "rating_after", *PLAYERS)


def test_explanations_show_each_pass_and_add_up(rated):
    assert_explained(rated, first_list(rated))
    shown = " ".join(rated.run("player", "explain", 7, "--date", first_list(rated)).stdout.split())
    assert all(words in shown for words in ("First pass.", "Second pass.", "A: bonus", "Rating after the event"))


def test_the_other_commands_work(rated):
    for command in (
        *(("player", "show", id) for id in (1, 9)),
        *(("tournament", verb, "A") for verb in ("show", "standings", "screen")),
        ("tournament", "stats", "A"),
        ("list", "preview"),
        ("list", "review"),
        ("rules", "show"),
        ("status",),
        ("audit", "report"),
    ):
        done = rated.invoke(*command)
        assert done.exit_code == 0 or "checker does not know" in done.output, (command, done.output)


def test_the_site_shows_the_rating_after_each_event_and_nobodys_age(rated):
    day = first_list(rated)
    with ExitStack() as stack:
        site = client_of(rated, stack)
        for address in "/", "/players/9", "/tournaments/A", "/calendar", f"/lists/{day}", f"/players/8/lists/{day}":
            assert site.get(address).status_code == 200
        page = site.get("/players/7").text
        assert all(f">{rated.entrants(code)[7]['rating_after']}<" in page for code in "AB")
        assert "Second pass." in site.get(f"/players/7/lists/{day}").text
        assert "start by age is" not in site.get(f"/players/9/lists/{day}").text
        assert "one at a time" in site.get("/rules").text
        assert "not speak for" in site.get("/rules").text


@pytest.mark.parametrize("book", BOOKS)
def test_a_correction_gives_what_a_right_report_would_have(tmp_path, book):
    """Player 12 met nobody from the corrected event, but met one who later did."""
    office, right = season(tmp_path / "corrected", book), season(tmp_path / "right", book, REVERSED)
    published = office.listed("2026-05-01")
    office.run("results", "correct", "A", office.games(REVERSED), "--reason", "Reversed", "--on", "2026-05-02")
    moved = {player["id"]: player for player in office.read("list", "diff")["players"]}
    assert moved[7]["corrections"][0]["tournaments"] == ["A", "B"]
    assert office.entrants("C") == right.entrants("C")
    for ledger in office, right:
        ledger.publish_through("2026-09-01")
    assert office.ratings("2026-09-01") == right.ratings("2026-09-01") != {}
    assert office.listed("2026-05-01") == published
    assert_explained(office, "2026-06-01" if book == "us-chess" else "2026-09-01")
    assert office.replays()


@pytest.mark.parametrize("book", BOOKS)
def test_a_merge_a_reissue_and_a_proposal(tmp_path, book):
    office = season(tmp_path, book)
    office.run("player", "merge", 12, "--into", 2, "--reason", "One person", "--on", "2026-05-02")
    office.run("list", "reissue", "--reason", "A merge", "--on", "2026-05-03")
    assert 12 not in office.listed("2026-05-01")
    assert office.entrants("C")[2]["rating"] == office.entrants("B")[2]["rating_after"]
    proposal = office.folder / "proposal.toml"
    key = "bonus_threshold = 100" if book == "us-chess" else "bonus_games = 20"
    proposal.write_text(f'extends = "current"\n[[standard]]\neffective = 2026-01-01\n{key}\n')
    moved = {player["id"]: player["difference"] for player in office.read("rules", "whatif", proposal)["players"]}
    assert moved[7] < -10
    assert office.replays()


@pytest.mark.parametrize("book", BOOKS)
def test_parts_on_one_list_are_one_event(tmp_path, book):
    whole = season(tmp_path / "whole", book)
    office = Office(tmp_path).init("--rulebook", book)
    office.open_with("2026-01-01", PLAYERS)
    office.register("A", "2026-01-02", end="2026-01-10")
    rows = [
        [n, white, black, {1: "1-0", 0: "0-1", 0.5: "1/2-1/2"}[s]] for n, (white, black, s) in enumerate(games(1), 1)
    ]
    for part, day in (rows[:10], "2026-01-05"), (rows[10:], "2026-01-10"):
        office.run(
            "results", "submit", "A", office.table("round,white,black,result", part), "--through", day, "--on", day
        )
    assert column(office.entrants("A"), "rating_after", *PLAYERS) == column(
        whole.entrants("A"), "rating_after", *PLAYERS
    )


@pytest.mark.parametrize("book", BOOKS)
def test_sections_are_rated_in_turn_and_match_cards_together(tmp_path, book):
    office = Office(tmp_path).init("--rulebook", book)
    office.open_with("2026-01-01", dict.fromkeys(range(1, 9), 1500))
    office.register("C", "2026-01-03", end="2026-01-04")
    for section, played in ("Late", [(1, 3, 1)]), ("Early", [(1, 2, 1)]):
        office.run("results", "submit", "C", office.games(played), "--section", section, "--on", "2026-01-04")
    early, late = (
        office.entrants(code)[1]
        for code in sorted(s["code"] for s in office.read("tournament", "show", "C")["sections"])
    )
    assert late["rating"] == early["rating_after"] > 1500

    office.register("L", "2026-01-05", "--system", "team", end="2026-03-30")
    for round, day, away in (2, "2026-01-20", 7), (1, "2026-01-10", 6):
        row = [round, day, "Harbour", f"Club {away}", 5, "1-0", away]
        card = office.table("round,date,home_team,away_team,home_id,result,away_id", [row])
        office.run("results", "submit", "L", card, "--on", "2026-01-21")
    office.publish_through("2026-05-01")
    winner, *losers = column(office.entrants("L"), "rating_after", 5, 6, 7)
    assert losers[0] == losers[1] < 1500 < winner
    assert office.replays()


# The quick run leaves each method once, and reaches each once.
CHANGES = [*permutations(["fide", *BOOKS], 2)] if SOAK else [*pairwise(["fide", *BOOKS, "fide"])]


@pytest.mark.parametrize(("old", "new"), CHANGES)
def test_a_change_of_method(tmp_path, old, new):
    """The listed ratings and games carry over, so the next event goes as in a new ledger that opened with them."""
    office = season(tmp_path / "changed", old)
    before = office.listed("2026-05-01")
    office.run("rules", "adopt", change_to(office, new, "2026-05-15"), "--on", "2026-05-02")
    adults = [1, 2, 3, 4, 5, 6]
    counts = {id: office.read("player", "show", id)["ratings"][0]["total_games"] for id in adults}
    fresh = Office(tmp_path).init("--rulebook", new)
    fresh.open_with("2026-05-01", {id: {"rating": before[id]["rating"], "total_games": counts[id]} for id in adults})
    for ledger in office, fresh:
        ledger.play("D", "2026-05-10", games(3, adults))  # it began under the old method
        ledger.publish_through("2026-09-01")
    rows = office.listed("2026-09-01")
    assert column(rows, "rating", *adults) == column(fresh.listed("2026-09-01"), "rating", *adults)
    assert (rows[7]["rating"], rows[7]["correction"], rows[7]["adjustment"]) == (before[7]["rating"], 0, 0)
    assert_explained(office, office.read("tournament", "show", "D")["list"])

    office.run("results", "correct", "A", office.games(REVERSED), "--reason", "Reversed", "--on", "2026-09-02")
    assert office.read("list", "diff")["players"]
    office.run("list", "reissue", "--reason", "Corrected", "--on", "2026-09-03")
    assert office.listed("2026-05-01") == before
    assert office.replays()
    office.run("rules", "show", "--on", "2026-05-01", "--compare", "2026-06-01")
    with ExitStack() as stack:
        assert "What this edition changed" in client_of(office, stack).get("/rules?on=2026-06-01").text


@pytest.mark.parametrize(
    ("book", "edition", "shown_before"),
    [("us-chess", 'based_on = "irish"', 520), ("irish", "lowest_shown = 800", 700)],
)
def test_a_new_lowest_shown_rating_is_an_adjustment_also_for_those_who_do_not_play(
    tmp_path, book, edition, shown_before
):
    """Players 1 and 2 are equal and have K = 24, so the win is worth 12 points."""
    office, lowest = Office(tmp_path).init("--rulebook", book), 700 if book == "us-chess" else 800
    office.open_with("2026-05-01", dict.fromkeys(PLAYERS, 520))
    (file := tmp_path / "change.toml").write_text(
        f'extends = "current"\n[[standard]]\neffective = 2026-05-15\n{edition}\n'
    )
    office.run("rules", "adopt", file, "--on", "2026-05-02")
    office.play("A", "2026-05-10", [(1, 2, 1)])
    rows = office.publish_through("2026-09-01")
    moves = {(row["rating"], row["change"], row["adjustment"]) for row in rows.values()}
    assert moves == {(lowest, 0, lowest - shown_before)}
    assert office.entrants("A")[1]["rating_after"] == 532
    assert_explained(office, "2026-09-01")
    assert office.read("audit", "verify")["ok"]


def test_rapid_stays_under_fides_method_while_standard_changes(tmp_path):
    """A rapid newcomer plays at the standard rating as it is listed, without its fraction."""
    office = season(tmp_path, "fide")
    office.open_with("2026-05-01", {2: 1600}, "--pool", "rapid")
    office.run("rules", "adopt", change_to(office, "us-chess", "2026-05-15"), "--on", "2026-05-02")
    office.play("D", "2026-05-20", [(1, 3, 1)])
    listed = office.publish("2026-06-01")[1]["rating"]
    office.publish("2026-06-01", "--pool", "rapid")
    office.play("R", "2026-06-10", [(1, 2, 1)], "--pool", "rapid")
    office.publish("2026-07-01")
    rating = office.publish("2026-07-01", "--pool", "rapid")[1]["rating"]
    steps = office.read("player", "explain", 1, "--pool", "rapid")["steps"]
    assert (steps[0]["points"], sum(step["points"] for step in steps)) == (listed, pytest.approx(rating))
    assert office.replays()


def adopt(office, editions):
    (file := office.folder / "editions.toml").write_text(f'extends = "current"\n{editions}\n')
    return "rules", "adopt", file, "--on", "2026-01-02"


def test_a_rapid_newcomer_starts_from_the_rating_that_an_irish_standard_list_shows(tmp_path):
    """A draw with an equal leaves the start as it is."""
    office = Office(tmp_path).init("--rulebook", "us-chess")
    office.run(*adopt(office, '[[standard]]\neffective = 2026-01-01\nbased_on = "irish"'))
    office.open_with("2026-01-01", {1: 520, 2: 1500})
    assert office.ratings("2026-01-01")[1] == 700
    office.open_with("2026-01-01", {2: 700}, "--pool", "rapid")
    office.play("R", "2026-01-10", [(1, 2, 0.5)], "--pool", "rapid")
    assert office.publish("2026-02-01", "--pool", "rapid")[1]["rating"] == 700
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(
    ("established_games", "second_edition", "day"),
    [
        ((26, 200), "2026-03-01", "2026-03-10"),
        ((200, 26), "2026-03-01", "2026-03-10"),
        ((26, 200), "2026-02-01", "2026-01-20"),
    ],
)
def test_the_first_us_chess_list_decides_whether_a_carried_rating_is_a_peak(
    tmp_path, established_games, second_edition, day
):
    """Player 1 has 100 games. If 1900 is their peak, it gives a floor of 1700, which twenty losses would pass."""
    office, (first, second) = Office(tmp_path).init("--rulebook", "fide"), established_games
    office.open_with("2026-01-01", {1: 1900} | dict.fromkeys(range(2, 22), 1400))
    editions = f'[[standard]]\neffective = 2026-01-15\nbased_on = "us-chess"\nestablished_games = {first}\n'
    office.run(*adopt(office, f"{editions}[[standard]]\neffective = {second_edition}\nestablished_games = {second}"))
    office.play("A", day, [(1, opponent, 0) for opponent in range(2, 22)])
    rating = office.publish_through("2026-04-01")[1]["rating"]
    is_peak = (second if second_edition == "2026-02-01" else first) <= 100
    assert rating == 1700 if is_peak else rating < 1700
    assert office.read("audit", "verify")["ok"]


def test_a_calendar_may_not_drop_the_list_that_a_floor_waits_for(tmp_path):
    office = Office(tmp_path).init("--rulebook", "us-chess")
    office.open_with("2026-01-01", {1: 1900})
    floor = "player", "assign", 1, "--from", "2026-03-01", "--reason", "A prize", "--on", "2026-01-02", "--floor"
    office.run(*floor, 1800)
    change = adopt(office, "[[standard]]\neffective = 2026-01-15\nlist_months = [1, 7]")
    assert "would drop the standard list of 2026-03-01" in " ".join(office.refused(*change).split())
    office.run(*floor, 0)
    office.run(*change)


def test_a_change_of_method_names_the_other_rules_that_go_with_it(tmp_path):
    office = Office(tmp_path).init("--rulebook", "fide")
    told = office.run(*adopt(office, '[[standard]]\neffective = 2027-01-01\nbased_on = "irish"')).stdout
    assert all(key in told for key in ("method", "list_months", "inactive_after_months"))
    assert "k_young" not in told


def test_a_proposal_says_in_words_that_a_list_would_have_no_k(tmp_path):
    office = Office(tmp_path).init("--rulebook", "fide")
    office.open_with("2026-01-01", {1: 1900})
    office.publish("2026-02-01")
    assert "K 20 to none" in office.run("rules", "whatif", change_to(office, "us-chess", "2026-01-15")).stdout


def test_a_book_that_changes_method_survives_export():
    text = "".join(
        f'[[standard]]\neffective = {2027 + n}-01-01\nbased_on = "{b}"\n' for n, b in enumerate([*BOOKS, "fide"])
    )
    book = rulebooks.from_text(f'extends = "fide"\n{text}', "changes.toml")
    assert [edition.method for edition in book.standard[-3:]] == [*BOOKS, "elo"]
    assert rulebooks.from_text(write_book(book), "exported.toml") == book


@pytest.mark.parametrize(
    ("book", "keys", "fault"),
    [
        ("fide", 'method = "irish"', 'write based_on = "irish"'),
        ("irish", 'method = "elo"', 'write based_on = "fide"'),
        ("irish", 'method = "glicko"', "give the key `method` as one of 'elo', 'us-chess', 'irish'"),
        ("irish", "method = [1]", "give the key `method` as one of"),
        ("irish", "k_newcomer = 30", "k_newcomer: the method 'irish' has no such key"),
        ("irish", "k_yong = 30", "did you mean k_young"),
        ("irish", "settled_within = 0", "settled_within: it must be greater than 0"),
        ("irish", "first_rounds = 1", "no event could settle"),
        ("us-chess", "floor = 1000", "this method has no rule `floor`"),
        ("us-chess", "bonus_threshold = -1", "of 2027-01-01, bonus_threshold: it must be greater"),
        ("us-chess", "peak_floor_least = 2200", "`peak_floor_least` is above `peak_floor_most`"),
        ("us-chess", 'based_on = "glicko"', "no shipped book"),
    ],
)
def test_a_bad_rule_book(book, keys, fault):
    with pytest.raises(BadFile) as raised:
        rulebooks.from_text(f'extends = "{book}"\n[[standard]]\neffective = 2027-01-01\n{keys}\n', "own.toml")
    assert fault in str(raised.value)
