"""Leagues that report in parts. Between equals with K 15, a win is worth 7.5 points."""

import pytest

from ledger.formats.reports.reader import read_report
from ledger.overview.consequences import Ledger
from ledger.reports import joined_for_a_file, with_the_register
from tests.support.programs import SHARED, needs_shared

ROUNDS = [
    (1, 1, 2, "1-0", "2009-09-05"),
    (2, 2, 1, "0-1", "2009-10-10"),
    (3, 1, 3, "1/2-1/2", "2009-11-14"),
    (4, 2, 3, "1-0", "2010-01-16"),
]


@pytest.fixture
def league(office):
    office.open_with("2009-09-01", {1: 2000, 2: 2000, 3: 2000})
    office.register("L", "2009-09-05", "--system", "team", end="2010-01-16")
    return office


def sheet(office, rounds, dated=True):
    return office.table("round,white,black,result,date", [row if dated else (*row[:4], "") for row in rounds])


def part(office, rounds, through, dated=True):
    return office.run("results", "submit", "L", sheet(office, rounds, dated), "--through", through, "--on", through)


@pytest.mark.parametrize("cumulative", [True, False])
def test_each_part_is_rated_on_its_own_list_with_the_ratings_of_its_first_round(league, cumulative):
    part(league, ROUNDS if cumulative else ROUNDS[:2], "2009-10-20")
    assert league.publish("2009-11-01")[1]["rating"] == 2015
    part(league, ROUNDS if cumulative else ROUNDS[2:3], "2009-12-20")
    assert league.publish("2010-01-01")[1]["rating"] == 2015  # 2015 against 2000 expects 0.52
    league.run("results", "submit", "L", sheet(league, ROUNDS if cumulative else ROUNDS[3:]), "--on", "2010-01-17")
    assert league.publish("2010-03-01")[2]["rating"] == 1993  # 1985 + 15 × 0.52
    shown = league.read("tournament", "show", "L")
    assert [(p["ratings_from"], p["list"]) for p in shown["parts"]] == [
        ("2009-09-01", "2009-11-01"),
        ("2009-11-01", "2010-01-01"),
        ("2010-01-01", "2010-03-01"),
    ]
    assert (shown["status"], sum(player["games"] for player in shown["players"])) == ("rated", 8)
    assert league.replays()


def test_without_dates_a_part_begins_the_day_after_the_one_before(league):
    part(league, ROUNDS[:2], "2009-10-20", dated=False)
    league.publish("2009-11-01")
    part(league, ROUNDS[:3], "2009-12-20", dated=False)
    second = league.read("tournament", "show", "L")["parts"][1]
    assert (second["start"], second["ratings_from"]) == ("2009-10-21", "2009-09-01")


@pytest.mark.parametrize(("through", "rated_on"), [("2009-10-25", "2009-11-01"), ("2009-10-26", "2010-01-01")])
def test_a_part_must_meet_the_closing_date(league, through, rated_on):
    assert f"list of {rated_on}" in part(league, ROUNDS, through).stdout


def test_a_change_to_an_earlier_round_needs_a_correction(league):
    part(league, ROUNDS, "2009-10-20")
    league.publish("2009-11-01")
    changed = [ROUNDS[0], (2, 2, 1, "1-0", "2009-10-10"), *ROUNDS[2:]]
    submit = ["results", "submit", "L", sheet(league, changed), "--through", "2009-12-20", "--on", "2009-12-20"]
    assert "Round 2" in league.refused(*submit)
    league.run("results", "correct", "L", sheet(league, changed), "--reason", "Reversed", "--on", "2009-12-20")
    league.run(*submit)
    row = league.publish("2010-01-01")[1]
    assert (row["rating"], row["games"], row["correction"]) == (2000, 1, -15)


def test_a_part_twice_changes_nothing_and_a_part_without_new_rounds_is_refused(league):
    part(league, ROUNDS, "2009-10-20")
    assert "Nothing changed" in part(league, ROUNDS[:2], "2009-10-20").stdout
    assert "no new round" in league.refused("results", "submit", "L", sheet(league, ROUNDS), "--through", "2009-11-01")
    assert "already on file" in league.refused(
        "results", "submit", "L", sheet(league, ROUNDS), "--through", "2009-09-30"
    )


def test_one_part_can_be_withdrawn_and_filed_again(league):
    part(league, ROUNDS, "2009-09-20")
    part(league, ROUNDS, "2009-10-20")
    league.run("results", "withdraw", "L", "--through", "2009-10-20", "--reason", "Early", "--on", "2009-10-21")
    assert league.entrants("L")[1]["games"] == 1
    part(league, ROUNDS, "2009-10-22")
    assert league.entrants("L")[1]["games"] == 2


def test_status_names_a_league_that_owes_a_part(league):
    def owing(today):
        league.now = league.now.replace(year=2009, month=today[0], day=today[1])
        return [event["code"] for event in league.read("status")["parts_owed"]]

    assert (owing((10, 5)), owing((10, 6))) == ([], ["L"])
    part(league, ROUNDS, "2009-10-06")
    assert (owing((11, 5)), owing((11, 6))) == ([], ["L"])


def test_a_newcomers_parts_count_together_as_one_event(office):
    office.open_with("2009-09-01", dict.fromkeys(range(1, 10), 2000) | {10: None})
    office.register("L", "2009-09-05", "--system", "team", end="2010-01-16")
    games = [(10, opponent, 0 if opponent <= 2 else 1) for opponent in range(1, 10)]
    # Alone, the first part has too few opponents and no point, and the last too few opponents.
    for played, through in (2, "2009-10-20"), (7, "2009-12-20"), (9, "2010-01-16"):
        office.run("results", "submit", "L", office.games(games[:played]), "--through", through, "--on", through)
    assert office.publish_through("2010-03-01")[10]["rating"] == 2063  # 7/9: five half points over, 2000 + 62.5
    assert office.entrants("L")[10]["first_rating"] == 2063


@needs_shared
def test_a_real_league_goes_through_in_parts_with_each_game_once(office):
    path = SHARED / "data/reports/armstrong_2011.trf"
    entrants = read_report(path.read_bytes(), path.name).entrants
    office.open_with("2010-09-01", {e.id: {"name": e.name, "rating": e.rating} for e in entrants if e.id})
    office.run("tournament", "register", "L", "--from", path, "--on", "2010-08-01")
    for through, day in [
        ("2010-10-20", "2010-11-01"),
        ("2010-12-20", "2011-01-01"),
        ("2011-02-20", "2011-03-01"),
        ("2011-03-13", "2011-05-01"),
    ]:
        office.run("results", "submit", "L", path, "--through", through, "--add-players", "--on", through)
        office.publish(day)
    with Ledger(office.db) as ledger, ledger.reading() as view:
        recorded = with_the_register(view, "L", joined_for_a_file(view, "L").file)
    assert recorded.games_played == 522
    assert len({(game.round, game.white) for game in recorded.games}) == len(recorded.games)
    assert len(office.read("tournament", "show", "L")["parts"]) == 4
    assert office.replays()


def test_a_season_that_comes_back_whole_may_not_land_on_its_first_parts_list(league):
    part(league, ROUNDS, "2009-10-20")
    league.publish("2009-11-01")
    league.run("results", "withdraw", "L", "--reason", "Unsigned", "--on", "2010-01-17")
    assert "--through 2009-10-20" in league.refused("results", "submit", "L", sheet(league, ROUNDS))


def test_a_league_that_is_extended_takes_another_part(league):
    part(league, ROUNDS, "2009-10-20")
    league.run("results", "submit", "L", sheet(league, ROUNDS), "--on", "2010-01-17")
    league.run("tournament", "amend", "L", "--end", "2010-03-06", "--on", "2010-01-20")
    league.run("results", "submit", "L", sheet(league, [(5, 3, 1, "1-0", "2010-03-06")]), "--on", "2010-03-07")
    lists = [one["list"] for one in league.read("tournament", "show", "L")["parts"]]
    assert lists == ["2009-11-01", "2010-03-01", "2010-05-01"]


def test_a_guest_who_joins_does_not_block_the_next_cumulative_file(league):
    rounds = [(1, 1, 77, "1-0", "2009-09-05"), (2, 77, 2, "0-1", "2009-11-14")]
    league.run(
        "results", "submit", "L", sheet(league, rounds), "--through", "2009-10-20", "--guests", "--on", "2009-10-20"
    )
    league.run("player", "add", "--id", 77, "--name", "Invented 77")
    part(league, rounds, "2009-12-20")
    shown = league.read("tournament", "show", "L")
    assert ([guest["part"] for guest in shown["guests"]], 77 in league.entrants("L")) == ([1], True)


def test_a_postponed_game_is_left_for_a_later_part_and_a_match_has_no_parts(league):
    league.run("player", "add", "--id", 4, "--name", "Invented 4")
    said = part(league, [ROUNDS[0], (1, 3, 4, "1-0", "2009-12-01")], "2009-10-20").stdout
    assert "2 players, 1 game" in said and "Left for a later part: 1 game" in said
    assert "reported whole" in league.refused("tournament", "amend", "L", "--system", "match")


def test_a_file_that_says_more_or_otherwise_is_not_called_already_on_file(league):
    part(league, ROUNDS[:1], "2009-10-20")
    longer = sheet(league, ROUNDS)
    assert "without round 2" in league.refused("results", "submit", "L", longer, "--through", "2009-10-20")
    league.run("results", "submit", "L", longer, "--on", "2010-01-17")
    assert "already on file" in league.run("results", "submit", "L", sheet(league, ROUNDS[::-1])).stdout
    changed = sheet(league, [(1, 1, 2, "0-1", "2009-09-05"), *ROUNDS[1:]])
    assert "Round 1 in" in league.refused("results", "submit", "L", changed)


def test_a_correction_that_drops_games_says_so(office):
    office.open_with("2009-09-01", dict.fromkeys((1, 2, 3, 4), 2000))
    office.register("L", "2009-09-05", end="2010-01-16")
    games = [(1, 1, 2, "1-0", ""), (1, 3, 4, "1-0", "")]
    part(office, games, "2009-10-20")
    said = office.run("results", "correct", "L", sheet(office, games[1:]), "--reason", "Late").stdout
    assert "Removes 1 game:\n  round 1, Invented 1 (1) against Invented 2 (2): 1-0" in said


def league_file(office, kind, last_result):
    """A game of round 1 is put off to 10 February."""
    games = [(1, "2025.01.10", 1, 2, "1-0"), (1, "2025.02.10", 3, 4, last_result), (2, "2025.01.17", 3, 1, "0-1")]
    if kind == "sheet":
        return office.table("round,date,white,black,result", games)
    tags = '[Round "{}"]\n[Date "{}"]\n[WhiteFideId "{}"]\n[BlackFideId "{}"]\n[Result "{result}"]\n\n{result}\n\n'
    (path := office.folder / "league.pgn").write_text("".join(tags.format(*g, result=g[-1]) for g in games))
    return path


@pytest.mark.parametrize(("kind", "unfinished"), [("sheet", ""), ("sheet", "postponed"), ("pgn", "*")])
def test_an_unfinished_game_stops_only_the_part_that_it_belongs_to(fide, kind, unfinished):
    fide.open_with("2025-01-01", dict.fromkeys(range(1, 5), 2100))
    fide.register("L", "2025-01-10", end="2025-02-15")
    path, first = league_file(fide, kind, unfinished), ("--through", "2025-01-20", "--on", "2025-01-21")
    assert "Left for a later part: 1 game" in fide.run("results", "submit", "L", path, *first).stdout
    assert "Nothing changed" in fide.run("results", "correct", "L", path, "--reason", "Checking").stdout
    assert fide.publish("2025-02-01")[4]["rating"] == 2100
    assert "unfinished" in fide.refused("results", "submit", "L", path, "--on", "2025-02-16")
    fide.run("results", "submit", "L", league_file(fide, kind, "0-1"), "--on", "2025-02-16")
    row = fide.publish("2025-03-01")[4]
    assert row["rating"] > 2100 and (row["games"], row["correction"]) == (1, 0)
