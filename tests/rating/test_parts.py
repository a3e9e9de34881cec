"""How a report was cut into parts changes no rating. All players are invented, and figures are worked by hand."""

import pytest

from checker.verdict import check
from tests.checker.federation import written
from tests.rating.cast import Cast, column


def send(office, code, games, *options, on):
    """(round, day, white, black, result), with a guest's rating after the result."""
    rows = [[*game, None][:6] for game in games]
    file = office.table("round,date,white,black,result,black_rating", rows)
    office.run("results", "submit", code, file, "--guests", *options, "--on", on)


def in_two_parts(office, code, games, through, end):
    send(office, code, games, "--through", through, on=through)
    send(office, code, games, on=end)


def level_round_robin(players, days):
    """Every game is drawn. Each cycle has one round to a game, and one day."""
    pairs = [(white, black) for at, white in enumerate(players) for black in players[at + 1 :]]
    games = [(day, *pair) for day in days for pair in pairs]
    return [(number, *game, "1/2-1/2") for number, game in enumerate(games, 1)]


def test_parts_for_one_list_are_a_round_robin(tmp_path):
    """All draw, so the newcomers stand at the field's 2000. As a Swiss they would have 8 games and no rating."""
    cast = Cast()
    players = [*(cast.player(2000) for _ in range(8)), cast.player(), cast.player()]
    office = cast.opens(tmp_path, "2009-07-01")
    office.register("RR", "2009-07-10", "--system", "round-robin", end="2009-07-20")
    games = [(n, "2009-07-10" if n < 20 else "2009-07-20", *rest) for n, _, *rest in level_round_robin(players, [0])]
    in_two_parts(office, "RR", games, "2009-07-15", "2009-07-20")
    listed = office.publish("2009-09-01")
    assert column(listed, "rating", 9, 10) == [2000, 2000]
    assert column(listed, "games", 1, 9, 10) == [9, 9, 9]
    assert [(part["part"], part["last_part"]) for part in office.entrants("RR")[1]["parts"]] == [(1, 2)]


def test_a_limit_that_holds_once_per_event_holds_once_for_its_parts(tmp_path):
    """In 2022 one gap of 500 counts as 400 (0.92), and the other as it is (0.96): 20 x (2 - 1.88) = 2.4."""
    cast = Cast()
    strong, one, other = cast.player(2000), cast.player(1500), cast.player(1500)
    office = cast.opens(tmp_path, "2022-03-01", "fide")
    office.register("CUP", "2022-03-05", end="2022-03-12")
    games = [(1, "2022-03-05", strong, one, "1-0"), (2, "2022-03-12", strong, other, "1-0")]
    in_two_parts(office, "CUP", games, "2022-03-06", "2022-03-12")
    assert office.publish("2022-04-01")[strong]["rating"] == 2002
    assert office.entrants("CUP")[strong]["change"] == 2.4


@pytest.mark.parametrize(("second_guest", "opponents"), [("Tallowby, Wynn", 2), ("Marrowick, Ove", 3)])
def test_a_guest_in_two_parts_is_one_opponent(tmp_path, second_guest, opponents):
    cast = Cast()
    newcomer, member = cast.player(), cast.player(1800)
    office = cast.opens(tmp_path, "2009-07-01")
    office.register("LEAGUE", "2009-07-10", "--system", "team", end="2009-09-20")
    games = [
        (1, "2009-07-10", newcomer, "Tallowby, Wynn", "1-0", 1800),
        (2, "2009-07-11", newcomer, member, "1-0"),
        (3, "2009-09-20", newcomer, second_guest, "1-0", 1800),
    ]
    send(office, "LEAGUE", games, "--through", "2009-07-20", on="2009-07-20")
    office.publish("2009-09-01")
    send(office, "LEAGUE", games, on="2009-09-20")
    office.publish("2009-11-01")
    assert office.read("player", "explain", newcomer)["newcomer"]["games"] == (3 if opponents == 3 else 0)


def across_two_lists(office, code, games):
    send(office, code, games, "--through", "2009-07-20", on="2009-07-20")
    office.publish("2009-09-01")
    send(office, code, games, on="2009-09-20")
    listed = office.publish("2009-11-01")
    assert office.read("audit", "verify")["ok"]
    return listed


def test_a_first_part_that_did_not_count_alone_is_among_the_games(tmp_path):
    cast = Cast()
    newcomer, opponents = cast.player(), [cast.player(1800) for _ in range(10)]
    office = cast.opens(tmp_path, "2009-07-01")
    office.register("LEAGUE", "2009-07-10", "--system", "team", end="2009-09-20")
    games = [(n, "2009-07-10" if n < 3 else "2009-09-20", newcomer, id, "1/2-1/2") for n, id in enumerate(opponents, 1)]
    row = across_two_lists(office, "LEAGUE", games)[newcomer]
    assert (row["rating"], row["games"]) == (1800, 10)


def test_a_round_robin_cycle_by_cycle_keeps_the_newcomers_result(tmp_path):
    cast = Cast()
    players = [*(cast.player(1900) for _ in range(5)), cast.player()]
    office = cast.opens(tmp_path, "2009-07-01")
    office.register("RR", "2009-07-10", "--system", "round-robin", end="2009-09-20")
    row = across_two_lists(office, "RR", level_round_robin(players, ["2009-07-10", "2009-09-20"]))[6]
    assert (row["rating"], row["games"]) == (1900, 5)


def test_a_round_robin_cut_in_mid_cycle_counts_whole_for_a_newcomer_who_had_finished(tmp_path):
    """The first newcomer plays all 9 games before the first list. Only 8 are against rated players.

    The second part is a complete round robin of the other nine, so a rated player has 8 games in it.
    """
    cast = Cast()
    players = [cast.player(), *(cast.player(2000) for _ in range(8)), cast.player()]
    office = cast.opens(tmp_path, "2009-07-01")
    office.register("RR", "2009-07-10", "--system", "round-robin", end="2009-09-20")
    games = [(n, "2009-07-10" if n < 10 else "2009-09-20", *rest) for n, _, *rest in level_round_robin(players, [0])]
    listed = across_two_lists(office, "RR", games)
    assert column(listed, "rating", 1, 10) == [2000, 2000]
    assert column(listed, "games", 1, 2, 10) == [1, 8, 9]
    (whole,) = office.read("player", "explain", 1)["tournaments"]
    assert (whole["covers"], len(whole["games"]), whole["first_rating"]) == ("as a whole", 9, 2000)
    assert [event["covers"] for event in office.read("player", "explain", 2)["tournaments"]] == ["part 2"]
    assert [office.entrants("RR")[10][key] for key in ("games", "first_rating", "not_counted")] == [9, 2000, None]


def test_games_that_gave_a_first_rating_do_not_give_another(tmp_path):
    """Nine draws give 1200, the floor. A loss takes the player under it before the league is complete."""
    cast = Cast()
    newcomer, opponents = cast.player(), [cast.player(1200) for _ in range(9)]
    office = cast.opens(tmp_path, "2009-07-01")
    office.register("LEAGUE", "2009-07-10", "--system", "team", end="2009-11-20")
    games = [(n, "2009-07-10", newcomer, id, "1/2-1/2") for n, id in enumerate(opponents, 1)]
    games.append((10, "2009-11-20", *opponents[1:3], "1/2-1/2"))
    send(office, "LEAGUE", games, "--through", "2009-07-20", on="2009-07-20")
    assert office.publish("2009-09-01")[newcomer]["rating"] == 1200
    office.play("OPEN", "2009-09-10", [(newcomer, opponents[0], 0)])
    assert newcomer not in office.publish("2009-11-01")
    send(office, "LEAGUE", games, on="2009-11-20")
    assert newcomer not in office.publish("2010-01-01")
    assert office.read("audit", "verify")["ok"] and check(written(office, "history")).ok


def test_a_tournament_is_shown_after_a_rated_part_is_withdrawn(office):
    office.open_with("2009-07-01", dict.fromkeys([1, 2, 3, 4], 2000))
    office.register("CUP", "2009-07-10", end="2009-07-20")
    games = [(1, "2009-07-10", 1, 2, "1-0"), (2, "2009-07-15", 3, 4, "1-0"), (3, "2009-07-20", 1, 3, "1-0")]
    send(office, "CUP", games, "--through", "2009-07-10", on="2009-07-10")
    in_two_parts(office, "CUP", games, "2009-07-15", "2009-07-20")
    office.publish("2009-09-01")
    office.run("results", "withdraw", "CUP", "--through", "2009-07-15", "--reason", "Misread", "--on", "2009-09-02")
    send(office, "CUP", games, on="2009-09-02")
    assert office.entrants("CUP")[1]["change"] == 15
