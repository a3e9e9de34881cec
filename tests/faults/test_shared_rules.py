"""A fault in a rule that a replay shares with publishing. Only the checker can find it. All players are invented."""

import json
from itertools import combinations

import pytest

from ledger.rating.fide import first_rating, prepared, round_robin
from ledger.rating.solving import line

RATED = dict.fromkeys(range(1, 10), 2000)
NEWCOMER = 10


def newcomer(office):
    """Half the points against players of 2000."""
    office.open_with("2009-07-01", RATED | {NEWCOMER: None})
    office.play("OPEN", "2009-08-01", [(NEWCOMER, id, 0.5) for id in RATED])
    return office.publish("2009-09-01")[NEWCOMER]["rating"]


def match(office):
    """Each of the three wins is worth 7.5."""
    office.open_with("2009-07-01", RATED)
    office.play("MATCH", "2009-08-01", [(1, 2, 1), (2, 1, 0), (1, 2, 1)], "--system", "match", "--match-games", 6)
    return office.publish("2009-09-01")[1]["rating"]


def round_robin_with_a_newcomer(office):
    """Every game is drawn."""
    office.open_with("2009-07-01", RATED | {NEWCOMER: None})
    games = [(white, black, 0.5) for white, black in combinations([*RATED, NEWCOMER], 2)]
    office.play("ALL", "2009-08-01", games, "--system", "round-robin")
    return office.publish("2009-09-01")[NEWCOMER]["rating"]


def solving(office):
    """A newcomer with the average score performs at the average rating."""
    pool = "--pool", "solving"
    office.open_with("2010-01-01", {1: 1800, 2: 2000, 3: 2200, NEWCOMER: None}, *pool)
    office.register("CUP", "2010-02-01", *pool, "--coefficient", 2, "--max-score", 90)
    scores = office.table("id,score", [[1, 20], [2, 50], [3, 50], [NEWCOMER, 40]])
    office.run("results", "submit", "CUP", scores, "--on", "2010-02-01")
    return office.publish("2010-04-01", *pool)[NEWCOMER]["rating"]


# Each story, with its rating by the rules, and a fault to plant.
CASES = [
    (newcomer, 2000, (first_rating, "combined_ru", lambda edition, results: 2100)),
    (match, 2023, (prepared, "after_the_match_is_won", lambda contest, edition, games: {2: "already won"})),
    (round_robin_with_a_newcomer, 2000, (round_robin, "field_average", lambda edition, scores, rated: 2100)),
    (solving, 2000, (line, "mean_performance", lambda edition, results: 2100)),
]


@pytest.mark.parametrize(("story", "right"), [case[:2] for case in CASES])
def test_the_right_list_verifies(office, story, right):
    assert story(office) == right
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(("story", "right", "fault"), CASES)
def test_verify_catches_what_a_replay_cannot(office, monkeypatch, story, right, fault):
    monkeypatch.setattr(*fault)
    assert story(office) != right and office.replays()
    verdict = json.loads(office.invoke("audit", "verify", "--format", "json").stdout)
    assert not verdict["ok"] and {problem["event"] for problem in verdict["problems"]} == {office.head()}


def test_one_acknowledgement_serves_before_and_after_the_program_is_mended(office, monkeypatch):
    story, right, fault = CASES[1]
    with monkeypatch.context() as patch:
        patch.setattr(*fault)
        story(office)
        office.run("audit", "acknowledge", office.head(), "--reason", "A fault in the program")
        office.run("audit", "verify")
    office.run("db", "rebuild")
    assert office.publish("2009-11-01")[1]["rating"] == right
    office.run("audit", "verify")
