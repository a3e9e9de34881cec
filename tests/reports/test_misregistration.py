"""A report that its registration would rate wrongly stops until staff settle it. Every player is invented."""

from itertools import combinations

import pytest

from checker.verdict import check
from tests.checker.federation import written

FIELD = {1: 2000, 2: 2000, 3: 2000, 4: 2000, 5: None}
# All draw, except that player 1 beats the newcomer, and the newcomer beats player 2.
ALL_PLAY_ALL = [(one, other, {(1, 5): 1, (2, 5): 0}.get((one, other), 0.5)) for one, other in combinations(FIELD, 2)]
# Player 1 wins three games and draws the fourth.
MATCH = [(1, 2, 1), (2, 1, 0), (1, 2, 1), (2, 1, 0.5)]


def submitting(office, games, day):
    return ["results", "submit", "T", office.games(games), "--on", day]


def test_a_blitz_event_in_the_default_pool_is_moved_by_the_advice(fide):
    for pool in "standard", "blitz":
        fide.open_with("2025-03-01", {1: 1800, 2: 1800}, "--pool", pool)
    fide.register("T", "2025-03-08", "--time-control", "3+2")
    submit = submitting(fide, [(1, 2, 1)], "2025-03-08")
    assert "`tournament amend T --pool POOL`" in fide.refused(*submit)
    fide.run("tournament", "amend", "T", "--pool", "blitz", "--on", "2025-03-08")
    fide.run(*submit)
    assert fide.publish("2025-04-01")[1]["rating"] == 1800
    assert fide.publish("2025-04-01", "--pool", "blitz")[1]["rating"] == 1810


def test_staff_may_keep_an_event_in_its_pool(fide):
    fide.open_with("2025-03-01", {1: 1800, 2: 1800})
    fide.register("T", "2025-03-08", "--time-control", "45+0")
    fide.run(*submitting(fide, [(1, 2, 1)], "2025-03-08"), "--accept-pool")
    assert fide.publish("2025-04-01")[1]["rating"] == 1810


@pytest.mark.parametrize(("was_swiss", "games"), [(True, 3), (False, 4)])
def test_an_all_play_all_with_a_newcomer_is_not_taken_for_a_swiss_unasked(office, was_swiss, games):
    office.open_with("2009-07-01", FIELD)
    office.register("T", "2009-07-10")
    submit = submitting(office, ALL_PLAY_ALL, "2009-07-10")
    assert "unconfirmed-system" in office.refusal(*submit)
    if not was_swiss:
        office.run("tournament", "amend", "T", "--system", "round-robin", "--on", "2009-07-10")
    office.run(*submit, *["--accept-system"] * was_swiss)
    # The game against the newcomer counts only in a round robin.
    assert office.publish("2009-09-01")[1]["games"] == games


def test_the_system_is_no_question_where_it_changes_no_rating(office, fide):
    office.open_with("2009-07-01", FIELD | {5: 2000})
    office.play("T", "2009-07-10", ALL_PLAY_ALL)
    fide.open_with("2025-03-01", FIELD)
    fide.play("T", "2025-03-08", ALL_PLAY_ALL)
    assert office.entrants("T").keys() == fide.entrants("T").keys() == FIELD.keys()


@pytest.mark.parametrize(("scheduled", "rated"), [(6, 4), (4, 3)])
def test_a_match_that_may_have_been_won_early_needs_its_length(fide, scheduled, rated):
    fide.open_with("2025-03-01", {1: 1800, 2: 1800})
    fide.register("T", "2025-03-08", "--system", "match")
    submit = submitting(fide, MATCH, "2025-03-08")
    assert "`tournament amend T --match-games N`" in fide.refused(*submit)
    fide.run("tournament", "amend", "T", "--match-games", scheduled, "--on", "2025-03-08")
    fide.run(*submit)
    assert fide.publish("2025-04-01")[1]["games"] == rated


def test_a_match_that_was_open_until_its_last_game_needs_no_length(fide):
    fide.open_with("2025-03-01", {1: 1800, 2: 1800})
    fide.play("T", "2025-03-08", MATCH[::-1][:3], "--system", "match")
    assert fide.publish("2025-04-01")[1]["games"] == 3


def test_two_players_lose_no_game_unless_they_are_registered_as_a_match(fide):
    fide.open_with("2025-03-01", {1: 1800, 2: 1800})
    assert "played only each other" in fide.play("T", "2025-03-08", MATCH).stderr
    assert fide.publish("2025-04-01")[1]["games"] == 4


def test_a_match_of_more_than_two_players_loses_only_the_unrated_players_games(fide):
    """Between equals with K 20, a win is worth 10 points."""
    fide.open_with("2025-03-01", FIELD)
    fide.play("T", "2025-03-08", [(1, 2, 1), (1, 5, 0)], "--system", "match")
    assert [fide.publish("2025-04-01")[1]["rating"], check(written(fide, "export")).problems] == [2010, []]
