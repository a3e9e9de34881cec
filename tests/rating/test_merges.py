"""Whose games and ratings hold when one person had two ids."""

from ledger.rating.merges import merged_assignments, merged_opening_list, merged_roster
from ledger.rating.values import UNRATED, RatingState

ALIASES = {2: 1, 4: 3, 6: 5}


def test_a_duplicates_games_are_the_survivors_unless_both_have_a_seat():
    assert merged_roster([2, 3, 0, 0], ALIASES) == [1, 3, 0, 0]
    assert merged_roster([2, 3, 1], ALIASES) is None


def test_the_survivors_row_holds_unless_only_the_duplicate_has_a_rating():
    low, high = RatingState(1500), RatingState(2000)
    assert merged_opening_list({1: low, 2: high, 3: UNRATED, 4: high, 6: low}, ALIASES) == {1: low, 3: high, 5: low}


def test_the_survivors_assigned_rating_holds():
    assert merged_assignments({1: 1500, 2: 2000, 4: 1800}, ALIASES) == {1: 1500, 3: 1800}
