"""Leagues that report by match cards. All players are invented. Between equals with K 20, a win is worth 10 points."""

from datetime import UTC, datetime
from itertools import chain

import pytest

from checker.verdict import check
from ledger.formats import read_report
from tests.checker.federation import written
from tests.support.office import Office

HEADER = "round,date,home_team,away_team,board,home_id,result,away_id"
PLAYERS = {"Harbour": (1, 2), "Hill": (3, 4), "Lakeside": (5, 6), "Ashford": (7, 8)}


@pytest.fixture
def league(tmp_path):
    office = Office(tmp_path).init("--rulebook", "national")
    office.now = datetime(2027, 6, 1, tzinfo=UTC)
    office.open_with("2026-09-01", dict.fromkeys(range(1, 10), 1500))
    office.register("L", "2026-09-08", "--system", "team", end="2027-03-30")
    return office


def rows(home="Harbour", away="Hill", results="1-0 1-0", round=1, day="2026-09-08", names=None, players=None):
    boards = zip(*(players or (PLAYERS[home], PLAYERS[away])), results.split(), strict=False)
    teams = names or (home, away)
    return [[round, day, *teams, board, ours, result, theirs] for board, (ours, theirs, result) in enumerate(boards, 1)]


def card(office, *teams, **details):
    return office.table(HEADER, rows(*teams, **details))


def sending(file, *options, on="2026-09-20"):
    return "results", "submit", "L", file, *options, "--on", on


def correcting(file, *options, on="2026-09-20"):
    return "results", "correct", "L", file, "--reason", "Mended", *options, "--on", on


def changes_nothing(office, *words):
    head = office.head()
    return "Nothing changed" in office.run(*words).output and office.head() == head


def games(office):
    return sum(player["games"] for player in office.entrants("L").values()) // 2


def is_sound(office):
    assert office.read("audit", "verify")["ok"]
    assert check(written(office, "export")).problems == []
    return check(written(office, "history")).problems == []


def test_cards_come_in_any_order_and_a_late_one_goes_on_the_next_list(league):
    league.run(*sending(card(league, "Harbour", "Ashford", round=2, day="2026-09-15")))
    league.run(*sending(card(league)))
    assert league.publish("2026-10-01")[1]["rating"] == 1520
    late = league.run(*sending(card(league, "Lakeside", "Ashford", day="2026-09-10"), on="2026-10-03"))
    assert "list of 2026-11-01" in late.output
    # It is rated from September's list, on which all were equal.
    assert [league.publish("2026-11-01")[5]["rating"], league.ratings("2026-11-01")[7]] == [1510, 1480]
    assert is_sound(league)


@pytest.mark.parametrize(
    "again",
    [
        {},
        {"home": "Hill", "away": "Harbour", "results": "0-1 0-1"},
        {"round": ""},
        {"day": ""},
        {"day": "2026-09-10"},
        {"round": "", "day": "2026-09-09"},
        {"names": ("HARBOUR", "hill.")},
        {"names": ("Harbor", "The Hill Club")},
        {"names": ("Docks", "Uplands")},
        {"players": ((2, 1), (4, 3))},
    ],
    ids=str,
)
def test_the_same_card_again_changes_nothing(league, again):
    league.run("tournament", "amend", "L", "--home-white", "odd", "--on", "2026-09-01")
    league.run(*sending(card(league)))
    assert changes_nothing(league, *sending(card(league, **again)))


def test_a_different_card_corrects_its_match_alone(league):
    league.run(*sending(card(league)))
    league.run(*sending(card(league, "Lakeside", "Ashford")))
    league.publish("2026-10-01")
    other = card(
        league, "Hill", "Harbour", results="1-0 0-1 1-0", names=("Hil", "Harbour"), players=((3, 4, 9), (1, 2, 5))
    )
    said = league.run(*sending(other, on="2026-10-02")).output
    assert "Corrected card 1 of L, Harbour against Hill" in said
    assert ("Adds 1 game" in said, "Changes 1 game" in said, "Removes" in said) == (True, True, False)
    after = league.publish("2026-11-01")
    assert [after[id]["rating"] for id in (1, 2, 6, 9)] == [1490, 1510, 1510, 1510]
    assert is_sound(league)


@pytest.mark.parametrize(
    "second",
    [
        {"round": 4, "day": "2026-09-18"},
        {"home": "Hill", "away": "Harbour", "results": "0-1 0-1", "round": 4, "day": ""},
        {"home": "Hill", "away": "Harbour", "round": "", "day": "2026-09-18"},
    ],
    ids=str,
)
def test_two_teams_may_meet_twice(league, second):
    league.run(*sending(card(league)))
    league.run(*sending(card(league, **second)))
    assert games(league) == 4


@pytest.mark.parametrize(
    "doubtful",
    [
        {"round": 2},
        {"round": 2, "day": ""},
        {"round": "", "day": "2026-09-18"},
        {"players": ((5, 6), (7, 8))},
    ],
    ids=str,
)
def test_staff_settle_a_card_that_may_be_a_slip(league, doubtful):
    league.run(*sending(card(league)))
    file = card(league, **doubtful)
    assert "unconfirmed-match" in league.refusal(*sending(file))
    assert "Corrected card 1" in league.run(*correcting(file, "--accept-removals", "--dry-run")).output or (
        doubtful == {"round": 2, "day": ""}
    )
    league.run(*sending(file, "--accept-match"))
    assert games(league) == 4


def test_a_correction_mends_the_round_the_date_and_a_name(league):
    league.run(*sending(card(league, round=2, day="2026-09-09", names=("Harbor", "Hill"))))
    mended = card(league, day="2026-09-09")
    assert "Harbour against Hill (round 1, 2026-09-09)" in league.run(*correcting(mended)).output
    assert changes_nothing(league, *correcting(mended))


def test_half_a_card_does_not_remove_the_other_half(league):
    league.run(*sending(card(league, results="1-0 1-0 1-0", players=((1, 2, 5), (3, 4, 6)))))
    half = card(league, results="1-0")
    assert "card-removes-most" in league.refusal(*sending(half))
    assert "Removes 2 games" in league.run(*correcting(half, "--accept-removals")).output


def test_a_team_keeps_its_name_but_a_second_team_is_another(league):
    league.run(*sending(card(league)))
    spelt = card(league, "Harbour", "Ashford", round=2, day="2026-09-15", names=("Harbor", "Ashford"))
    assert "team-spelt-otherwise" in league.causes(*sending(spelt))
    league.run(
        *sending(card(league, "Harbour", "Lakeside", round=3, day="2026-09-17", names=("Harbour 2", "Lakeside")))
    )
    teams = {row["team"]: row["match_points"] for row in league.read("tournament", "standings", "L")["teams"]}
    assert teams == {"Harbour": 4, "Harbour 2": 2, "Hill": 0, "Ashford": 0, "Lakeside": 0}


def test_a_file_has_several_matches_and_a_reserve_plays_in_two(league):
    both = [*rows(), *rows("Lakeside", "Ashford", day="2026-09-10", players=((5, 2), (7, 8)))]
    assert "player-plays-twice" in league.causes(*sending(league.table(HEADER, both)))
    assert changes_nothing(league, *sending(card(league)))
    assert league.publish("2026-10-01")[2]["rating"] == 1520
    assert is_sound(league)


def test_defaults_count_for_the_team_and_are_not_rated(league):
    boards = ((1, 2, "", 9), (3, "default", "", 4))
    league.run(*sending(card(league, results="0-1 1-0 0-0 +-", players=boards)))
    teams = {row["team"]: row["points"] for row in league.read("tournament", "standings", "L")["teams"]}
    assert teams == {"Harbour": 2, "Hill": 1}
    assert {id: row["rating"] for id, row in league.publish("2026-10-01").items() if row["games"]} == {1: 1490, 3: 1510}


def test_one_match_is_withdrawn_and_comes_back_to_its_list(league):
    for teams in ("Harbour", "Hill"), ("Lakeside", "Ashford"):
        league.run(*sending(card(league, *teams)))
    league.run(*sending(card(league, "Harbour", "Ashford", round=2, day="2026-09-15")))
    league.publish("2026-10-01")
    withdraw = "results", "withdraw", "L", "--reason", "Void", "--on", "2026-10-02"
    assert "which-card" in league.refusal(*withdraw, "--match", "harbour")
    assert "no-such-card" in league.refusal(*withdraw, "--match", "Hill", "--round", 2)
    assert "withdrawn-by-card" in league.refusal(*withdraw, "--through", "2026-09-08")
    league.run(*withdraw, "--match", "Harbour v Hill")
    assert [league.publish("2026-11-01")[1]["rating"], league.ratings("2026-11-01")[5]] == [1510, 1510]
    assert "card 1" in league.run(*sending(card(league), on="2026-11-02")).output
    assert league.publish("2026-12-01")[1]["rating"] == 1520
    assert is_sound(league)


def test_a_card_is_played_within_the_league_but_may_arrive_after_it(league):
    assert "after the day of its arrival" in league.refused(*sending(card(league, day="2026-09-21")))
    league.run(*sending(card(league, day="2027-03-30"), on="2027-03-30"))
    league.run(*sending(card(league, "Lakeside", "Ashford", day="2027-03-29"), on="2027-04-09"))
    after = card(league, "Harbour", "Ashford", round=2, day="2027-04-06")
    assert "unconfirmed-dates" in league.refusal(*sending(after, on="2027-04-09"))
    league.run(*sending(after, "--accept-dates", on="2027-04-09"))
    assert league.publish_through("2027-05-01")[1]["rating"] == 1520
    assert is_sound(league)


def test_a_rated_card_cannot_move_beyond_its_list(league):
    league.run(*sending(card(league)))
    league.publish("2026-10-01")
    assert "card-was-rated" in league.refusal(*correcting(card(league, day="2026-10-05"), on="2026-10-06"))


def cumulative(office, *matches, teams=True):
    lines = [
        [r, day, w, home * teams, b, away * teams, result] for r, day, home, away, _, w, result, b in chain(*matches)
    ]
    return office.table("round,date,white,white_team,black,black_team,result", lines)


def test_a_cumulative_file_after_cards_adds_only_what_is_new(league):
    league.run(*sending(card(league)))
    first, second = rows(), rows("Harbour", "Ashford", round=2, day="2026-09-15")
    assert changes_nothing(league, *sending(cumulative(league, first, teams=False)))
    assert "games-without-teams" in league.refusal(*sending(cumulative(league, first, second, teams=False)))
    assert "round-differs" in league.refusal(*sending(cumulative(league, rows(results="0-1 1-0"), second)))
    league.run(*sending(cumulative(league, first, second), "--through", "2026-09-19"))
    assert league.publish("2026-10-01")[1]["rating"] == 1520


@pytest.mark.parametrize("teams", [True, False])
def test_a_card_after_a_cumulative_file_adds_only_what_is_new(league, teams):
    second = rows("Harbour", "Ashford", round=2, day="2026-09-15")
    league.run(*sending(cumulative(league, rows(), second, teams=teams), "--through", "2026-09-19"))
    assert changes_nothing(league, *sending(card(league)))
    assert "match-in-a-part" in league.refusal(*sending(card(league, results="0-1 1-0")))
    league.run(*sending(card(league, "Lakeside", "Ashford")))
    mended = cumulative(league, rows(results="0-1 1-0"), rows("Lakeside", "Ashford"), second, teams=teams)
    assert "Corrected part 1" in league.run(*correcting(mended)).output
    listed = league.publish("2026-10-01")
    assert [(listed[id]["rating"], listed[id]["games"]) for id in (1, 5)] == [(1500, 2), (1510, 1)]
    assert is_sound(league)


def test_a_guest_is_one_person_on_all_cards(league):
    header = f"{HEADER},away_name,away_rating"
    for round, day, rating in (2, "2026-09-15", ""), (1, "2026-09-08", 1500):
        file = league.table(header, [[round, day, "Harbour", "Hill", 1, 1, "1-0", "", "Quillon, Ada", rating]])
        league.run(*sending(file, *["--guests"] * (round == 2)))
    assert league.publish("2026-10-01")[1]["rating"] == 1520
    assert is_sound(league)


def colours(office):
    players = {row["id"]: row for row in office.read("tournament", "standings", "L")["players"]}
    return [players[id]["cells"][0]["colour"] for id in (1, 2)]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("", [None, None]), ("odd", ["white", "black"]), ("even", ["black", "white"]), ("never", ["black", "black"])],
)
def test_colours_are_unknown_unless_the_league_has_a_rule(league, rule, expected):
    if rule:
        league.run("tournament", "amend", "L", "--home-white", rule, "--on", "2026-09-01")
    league.run(*sending(card(league)))
    assert colours(league) == expected
    assert league.publish("2026-10-01")[2]["rating"] == 1510


def test_a_card_gives_its_own_colours_which_a_later_card_without_any_keeps(league):
    league.run("tournament", "amend", "L", "--home-white", "all", "--on", "2026-09-01")
    league.run(*sending(league.table(f"{HEADER},home_colour", [[*row, "Black"] for row in rows()])))
    league.run(*sending(card(league, results="0-1 1-0")))
    assert colours(league) == ["black", "black"]


def standings(office):
    return {row["team"]: row["match_points"] for row in office.read("tournament", "standings", "L")["teams"]}


def test_an_empty_board_and_a_team_that_stays_away_count_in_the_match(league):
    league.run(*sending(card(league, results="0-1 +-", players=((1, 2), (3, "")))))
    league.run(*sending(card(league, "Lakeside", "Ashford", results="+- +-", players=((5, 6), ("", "")))))
    assert standings(league) == {"Harbour": 1, "Hill": 1, "Lakeside": 2, "Ashford": 0}
    assert is_sound(league)


def test_cards_without_rounds_are_separate_matches_in_the_order_of_their_dates(league):
    league.run(*sending(card(league, "Hill", "Harbour", round="", day="2026-09-18")))
    league.run(*sending(card(league, round="")))
    harbour = next(row for row in league.read("tournament", "standings", "L")["players"] if row["id"] == 1)
    assert ([cell["points"] for cell in harbour["cells"]], standings(league)) == ([1, 0], {"Harbour": 2, "Hill": 2})


@pytest.mark.parametrize(
    ("away", "today", "is_complete"),
    [("Ashford", (3, 29), False), ("Ashford", (3, 31), True), ("Hill", (3, 31), False), ("Hill", (5, 1), True)],
)
def test_a_league_is_complete_once_it_is_over_and_no_card_seems_to_be_missing(league, away, today, is_complete):
    for teams, round in (("Harbour", "Hill"), 1), (("Lakeside", away), 2):
        league.run(*sending(card(league, *teams, round=round, day="2027-03-20"), on="2027-03-21"))
    league.now = datetime(2027, *today, tzinfo=UTC)
    assert league.read("tournament", "standings", "L")["final"] == is_complete
    assert bool(league.read("status")["parts_owed"]) == (today == (3, 31) and not is_complete)


def exported(office, *options):
    path = office.folder / "month.trf"
    causes = office.causes("results", "export", "L", path, "--name-private", *options)
    file = read_report(path.read_bytes(), path.name)
    return file, causes


def test_one_month_of_a_league_is_exported_with_the_ratings_of_that_month(league):
    league.run(*sending(card(league)))
    league.publish("2026-10-01")
    for teams, round, day in (("Harbour", "Ashford"), 3, "2026-10-20"), (("Harbour", "Lakeside"), 2, "2026-10-06"):
        league.run(*sending(card(league, *teams, round=round, day=day), on="2026-10-21"))
    file, causes = exported(league, "--from", "2026-10-01", "--through", "2026-10-31")
    assert (str(file.start), str(file.end), file.errors) == ("2026-10-01", "2026-10-31", ())
    assert sorted({(game.round, game.day.day, game.colours_known) for game in file.games}) == [
        (1, 6, False),
        (2, 20, False),
    ]
    assert {e.id: (e.rating, e.points) for e in file.entrants if e.id < 6} == {1: (1510, 2), 2: (1510, 2), 5: (1500, 0)}
    assert "rounds-renumbered" in causes
    assert exported(league, "--ids", "fide", "--through", "2026-09-30")[0].games_played == 2
    assert "no-games-then" in league.refusal("results", "export", "L", league.folder / "x.trf", "--from", "2026-11-01")


def test_a_month_is_cut_out_of_a_cumulative_part_only_if_its_games_have_dates(league):
    later = rows("Harbour", "Ashford", round=2, day="2026-10-06")
    league.run(*sending(cumulative(league, rows(), later), "--through", "2026-10-10", on="2026-10-10"))
    league.run(*sending(cumulative(league, rows(round=3, day="")), "--through", "2026-11-10", on="2026-11-10"))
    assert {e.id for e in exported(league, "--from", "2026-10-01", "--through", "2026-10-10")[0].entrants} == {
        1,
        2,
        7,
        8,
    }
    month = "results", "export", "L", league.folder / "x.trf", "--from", "2026-11-01"
    assert "games-without-dates" in league.refusal(*month)


def test_a_reserves_second_game_of_a_round_is_exported_in_a_round_of_its_own(league):
    both = [*rows(), *rows("Lakeside", "Ashford", day="2026-09-10", players=((5, 2), (7, 8)))]
    league.run(*sending(league.table(HEADER, both)))
    assert sorted(game.round for game in exported(league)[0].games) == [1, 1, 1, 2]
