"""Round robins with newcomers. The handbook's own example is in worked_examples.toml."""

from datetime import date

import pytest

from ledger.events.tournaments import Registration
from ledger.formats import rulebooks
from ledger.rating.fide.round_robin import too_few_rated, without_low_scorers
from tests.rating.cast import Cast, all_play_all, column, publish_next

ROUND_ROBIN = "--system", "round-robin"
DAY = date(2009, 7, 10)


def four_and_a_newcomer(cast):
    return [cast.player(2000) for _ in range(4)], cast.player()


def level(rated, newcomer, scores):
    """The rated players draw among themselves. `scores` are the newcomer's."""
    draws = [(white, black, 0.5) for white, black, _ in all_play_all(rated)]
    return draws + [(newcomer, opponent, score) for opponent, score in zip(rated, scores, strict=True)]


@pytest.mark.parametrize(
    ("players", "rated", "cycles", "championship", "too_few"),
    [
        (9, 4, 1, None, False),
        (9, 3, 1, None, True),
        (12, 4, 1, None, False),
        (13, 4, 1, None, True),
        (6, 4, 2, None, False),
        (5, 4, 2, None, True),
        (5, 4, 1, None, False),
        (3, 3, 2, None, False),
        (12, 3, 1, "national", False),
        (12, 2, 1, "national", True),
        (12, 2, 1, "national-women", False),
        (12, 1, 1, "national-women", True),
    ],
)
def test_how_many_must_be_rated(players, rated, cycles, championship, too_few):
    scores = {seat: [(other, 50) for other in range(players) if other != seat] * cycles for seat in range(players)}
    registration = Registration(name="Closed", start=DAY, end=DAY, championship=championship)
    for edition in rulebooks.shipped("fide-2009").standard:
        assert too_few_rated(edition, registration, scores, [2000] * rated + [None] * (players - rated)) is too_few


@pytest.mark.parametrize(("start", "limit"), [("2009-02-10", 350), ("2009-07-10", 400)])
def test_a_newcomer_with_under_a_point_only_rates_the_opponents(tmp_path, start, limit):
    cast = Cast()
    (rated, half), (others, whole) = four_and_a_newcomer(cast), four_and_a_newcomer(cast)
    swiss = cast.scores(half, 2.5, 5, 1800) + cast.scores(whole, 2.5, 5, 1800)
    office = cast.opens(tmp_path, start[:8] + "01")
    office.play("HALF", start, level(rated, half, [0.5, 0, 0, 0]), *ROUND_ROBIN)
    office.play("WHOLE", start, level(others, whole, [0.5, 0.5, 0, 0]), *ROUND_ROBIN)
    office.play("SWISS", start, swiss)
    entrants = office.entrants("HALF")

    # dpa = (0 + 3 x 95) / 4, so Ra = 2000 - 71.25 x 4/5 = 1943, and the figure is 1943 - 322 x 4/5 = 1685.4.
    assert entrants[half]["first_rating"] == 1685
    assert (entrants[rated[1]]["games"], entrants[rated[1]]["expected"]) == (4, 2.36)  # a gap of 315 gives 0.86
    # For the other, Ra = 2000 - 47.5 x 4/5 = 1962, and the figure is 1962 - 193 x 4/5 = 1807.6.
    # The mean of the figures is (4 x 1808 + 5 x 1800) / 9; as one event, 3.5 of 9 against 1872 is 1872 - 80.
    assert column(publish_next(office), "rating", half, whole) == [None, 1804 if limit == 350 else 1792]


@pytest.mark.parametrize(
    ("start", "scores", "games"),
    [
        ("2014-06-30", [1, 0, 0, 0], 4),
        ("2014-06-30", [0.5, 0, 0, 0], 3),
        ("2014-07-01", [0.5, 0, 0, 0], 4),
        ("2014-07-01", [0, 0, 0, 0], 3),
    ],
)
def test_the_handbook_removes_a_low_scorer_with_the_games(tmp_path, start, scores, games):
    cast = Cast()
    rated, newcomer = four_and_a_newcomer(cast)
    office = cast.opens(tmp_path, start[:8] + "01", "fide")
    office.play("CLOSED", start, level(rated, newcomer, scores), *ROUND_ROBIN)
    assert column(office.entrants("CLOSED"), "games", *rated) == [games] * 4


def test_removal_goes_on_until_nobody_is_left_to_remove():
    # Seat 2's only point is against seat 3, who has none.
    scores = {a: [(b, 100 * (a < b)) for b in range(4) if a != b] for a in range(4)}
    edition = rulebooks.shipped("fide").in_force("standard", DAY)
    assert without_low_scorers(edition, scores, [2000, 2000, None, None]) == {0: [(1, 100)], 1: [(0, 0)]}


def test_what_is_rated_as_a_swiss(tmp_path):
    cast = Cast()
    rated, newcomer = four_and_a_newcomer(cast)
    whole = level(rated, newcomer, [0.5] * 4)
    office = cast.opens(tmp_path, "2009-07-01")
    for code, games, system, warning, counted in [
        ("WHOLE", whole, "round-robin", None, 4),
        ("FORFEIT", [*whole[:-1], (newcomer, rated[3], "+-")], "round-robin", "an unplayed game", 3),
        ("MISSING", whole[:-1], "round-robin", "an unplayed game", 3),
        ("FEW", level(rated[:3], newcomer, [0.5] * 3), "round-robin", "too few rated players", 2),
        ("REGISTERED", whole, "swiss", None, 3),
    ]:
        office.register(code, "2009-07-10", "--system", system)
        report = office.games(games), "--accept-system", "--accept-duplicate", "--on", "2009-07-10"
        warnings = office.run("results", "submit", code, *report).stderr
        assert f"{warning}, so it is rated as a Swiss" in warnings if warning else "as a Swiss" not in warnings
        assert office.entrants(code)[rated[0]]["games"] == counted


def test_a_double_round_robin_counts_each_game(tmp_path):
    cast = Cast()
    rated, (winner, loser) = [cast.player(2000) for _ in range(4)], (cast.player(), cast.player())
    games = [(a, b, 1 if (a, b) == (winner, loser) else 0.5) for a, b, _ in all_play_all([*rated, winner, loser])]
    office = cast.opens(tmp_path, "2009-07-01")
    office.play("DOUBLE", "2009-07-10", games * 2, *ROUND_ROBIN)
    # Ra = 2000. 6 of 10 adds two bonuses of 12.5; 4 of 10 takes 72 x 5/6, for five opponents.
    assert column(publish_next(office), "rating", winner, loser) == [2025, 1940]


def test_the_method_ends_in_2022(tmp_path):
    cast = Cast()
    rated, newcomer = four_and_a_newcomer(cast)
    office = cast.opens(tmp_path, "2021-12-01", "fide")
    for start, games, figure in ("2021-12-31", 4, 1808), ("2022-01-01", 3, 2000 - 193):
        office.play(start, start, level(rated, newcomer, [0.5, 0.5, 0, 0]), *ROUND_ROBIN)
        entrants = office.entrants(start)
        assert (entrants[rated[0]]["games"], entrants[newcomer]["first_rating"]) == (games, figure)
