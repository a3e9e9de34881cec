"""The checker under the US Chess and Irish methods: it finds a misread rule, and needs little of a private age."""

from datetime import date

import pytest

from checker.verdict import check
from tests.audit.sample import copy_of
from tests.checker.federation import written
from tests.checker.national import BOOKS, JUNIOR, LAST_LIST, NEW_ADULT, NEW_CHILD, PLAYERS, federation
from tests.checker.test_history import birth_years
from tests.support.office import Office
from tests.support.planted import edition_changed


@pytest.fixture(scope="module")
def unpublished(tmp_path_factory):
    return {book: federation(tmp_path_factory.mktemp(book), book) for book in BOOKS}


def made_private(office, ids):
    for id in ids:
        office.run("player", "amend", id, "--private")
    office.history = written(office, "history")
    return office


# A K of 40 on 1 September 2025 shows a birth after 1 July 2004. Under US Chess only a newcomer's age counts.
SHOWN = {"irish": {JUNIOR: 2005}, "us-chess": {NEW_CHILD: 2010, NEW_ADULT: 1900}}


@pytest.mark.parametrize("book", BOOKS)
def test_every_check_passes_when_all_players_are_private(unpublished, tmp_path, book):
    office = copy_of(unpublished[book], tmp_path)
    office.publish(LAST_LIST)
    made_private(office, PLAYERS)
    assert birth_years(office) == SHOWN[book]
    assert check(office.history).problems == check(written(office, "export")).problems == []
    assert office.read("audit", "verify")["ok"]


def test_a_start_too_low_to_move_any_figure_is_not_told(tmp_path):
    office = Office(tmp_path).init("--rulebook", "us-chess", "--on", "2025-01-01")
    office.open_with("2025-01-01", {1: {"birth_year": 2017}, 2: 1600, 3: 1600, 4: 1600})
    office.play("A", "2025-01-11", [(1, 2, 1), (1, 3, 0.5), (1, 4, 0.5)])
    office.publish("2025-02-01")
    # The estimate solves 1 + 3 p(x, 1600) = 2.5, so it is 1600 for any start up to 1200: an age of 24.
    assert birth_years(made_private(office, [1, 2, 3, 4])) == {1: 2001}
    assert check(office.history).ok


MISREAD = [
    ("us-chess", {"bonus_threshold": 12}),
    ("us-chess", {"special_games": 200}),
    ("us-chess", {"special_most": 1800}),
    ("us-chess", {"start_per_year": 200, "start_most": 2600}),
    ("us-chess", {"start_most": 750}),
    ("us-chess", {"peak_floor_drop": 1}),
    ("us-chess", {"keeps_fractions": False}),
    ("irish", {"second_pass": "bonuses-again"}),
    ("irish", {"second_rounds": 1}),
    ("irish", {"settled_within": 200}),
    ("irish", {"bonus_games": 8}),
    ("irish", {"new_member_years": 4}),
    ("irish", {"young_under": 13}),
    ("irish", {"full_games": 5}),
]


@pytest.mark.parametrize(("book", "values"), MISREAD, ids=str)
def test_a_misread_rule_is_found(unpublished, tmp_path, book, values):
    office = copy_of(unpublished[book], tmp_path)
    with edition_changed(values, since=date(2025, 8, 2)):
        office.publish(LAST_LIST)
        assert office.replays()
    assert any("gives player" in problem.message for problem in check(written(office, "history")).problems)
