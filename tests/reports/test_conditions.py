"""FIDE's conditions for rating an event, as warnings and as screening flags. Every player is invented."""

import pytest

RATINGS = {1: 1700, 2: 1750, 3: 1850, 4: 2450, 5: 2710, 6: {"rating": 2510, "sex": "F"}, 7: 2510}
RATINGS |= dict.fromkeys(range(11, 20), 1600)
NINE = [(1, other, 1) for other in range(11, 20)]


def flags(office):
    return [
        flag["summary"] for flag in office.read("tournament", "screen", "T")["flags"] if flag["check"] == "condition"
    ]


@pytest.mark.parametrize(
    ("options", "games", "more", "said"),
    [
        ("--time-control 3+2", [(1, 2, 1)], {}, "standard needs at least 60"),
        ("--time-control 30+30", [(1, 2, 1)], {}, None),
        ("--time-control 30+30", [(1, 2, 1), (1, 3, 1)], {}, "1 game: 90 are needed if either player is rated 1800"),
        ("--time-control 60+30", [(1, 4, 1)], {}, "120 are needed"),
        ("--time-control 90+30", [(1, 4, 1)], {}, None),
        ("--time-control 25/90,30", [(1, 2, 1)], {}, "25 moves, and must have at least 30"),
        ("--pool blitz --time-control 90+30", [(1, 2, 1)], {}, "blitz allows at most 10"),
        ("--pool blitz --time-control 3+0", [(1, 2, 1)], {}, "blitz needs more than 3"),
        ("--pool blitz --time-control 5+5", NINE, {}, None),
        ("--pool rapid --time-control 5+5", [(1, 2, 1)], {}, "rapid needs more than 10"),
        ("--pool rapid --time-control 30+30", [(1, 2, 1)], {}, "rapid needs less than 60"),
        ("--pool rapid --time-control W900-B720", [(1, 2, 1)], {}, "times differ"),
        ("", NINE, {}, "can take 18 hours"),
        ("", NINE[:6], {}, None),
        ("", [(1, 2, 1), (2, 1, 0)], {}, "played only each other"),
        ("--system match", [(1, 2, 1), (2, 1, 0)], {}, None),
        ("--system match", [(1, 2, 1), (1, 3, 0)], {}, "a match, which has two players, but its report has 3"),
        ("", [(1, 2, 1)], {"end": "2025-04-20"}, "covers 44 days"),
        ("", [(1, 2, 1)], {"received": "2025-04-01"}, "due by 2025-03-31"),
        ("", [(1, 2, 1)], {"end": "2025-03-25", "received": "2025-04-10"}, "due by 2025-03-31"),
        ("", [(1, 2, 1)], {"end": "2025-03-26", "received": "2025-04-10"}, None),
    ],
)
def test_a_condition_warns_and_flags(fide, options, games, more, said):
    fide.open_with("2025-03-01", RATINGS, *(options.split()[:2] if "--pool" in options else ()))
    fide.register("T", "2025-03-08", *options.split(), end=more.get("end"))
    received = more.get("received") or more.get("end") or "2025-03-08"
    warnings = fide.run("results", "submit", "T", fide.games(games), "--accept-pool", "--on", received).stderr
    assert [said in flag and said in warnings for flag in flags(fide)] == [True] * bool(said)


@pytest.mark.parametrize(("star", "is_elite"), [(5, True), (6, True), (7, False)])
def test_elite_players_need_longer_notice(fide, star, is_elite):
    fide.open_with("2025-03-01", RATINGS)
    fide.run(
        "tournament",
        "register",
        "T",
        "--name",
        "T",
        "--start",
        "2025-03-08",
        "--end",
        "2025-03-08",
        "--on",
        "2025-03-03",
    )
    warnings = fide.run("results", "submit", "T", fide.games([(star, 4, 1)]), "--on", "2025-03-08").stderr
    assert ("30 days' notice" in warnings, len(flags(fide))) == (is_elite, is_elite)


def test_in_2009_the_whole_field_sets_the_time_and_a_registration_is_warned(fide):
    fide.open_with("2009-09-01", RATINGS)
    assert "needs at least 60" in fide.register("U", "2009-09-05", "--time-control", "15+10").stderr
    assert (
        "too few for 2 games" in fide.play("T", "2009-09-05", [(1, 2, 1), (3, 4, 1)], "--time-control", "60+30").stderr
    )


@pytest.mark.parametrize(("ids", "flagged"), [((None, None), [[1]]), ((501, 502), [])])
def test_a_large_gain_from_guests_without_ids_is_flagged(fide, ids, flagged):
    fide.open_with("2025-03-01", RATINGS)
    fide.register("T", "2025-03-08")
    rows = [(n, 1, id, f"Stranger {n}", 2100, "1-0") for n, id in enumerate(ids, 1)]
    sheet = fide.table("round,white,black_id,black_name,black_rating,result", rows)
    fide.run("results", "submit", "T", sheet, "--guests", "--on", "2025-03-08")
    found = fide.read("tournament", "screen", "T")["flags"]
    assert [flag["players"] for flag in found if flag["check"] == "unidentified-guests"] == flagged


def test_a_rate_of_play_that_cannot_be_read_is_not_passed_in_silence(fide):
    assert "not checked" in fide.register("A", "2025-03-08", "--time-control", "Quick").stderr
    assert "rate of play" not in fide.register("B", "2025-03-08").stderr


def test_inactivity_runs_from_the_last_game_that_an_opening_list_gives(fide):
    days = {1: "2024-04-10", 2: "2024-05-10", 3: None}
    fide.open_with("2025-03-01", {id: {"rating": 1800, "last_game": day} for id, day in days.items()})
    assert [row["status"] for _, row in sorted(fide.publish_through("2025-05-01").items())] == [
        "inactive",
        "active",
        "active",
    ]
