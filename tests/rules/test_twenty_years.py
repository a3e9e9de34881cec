"""One ledger from 2007 to 2026. At each change of the rules, one tournament starts on its eve and one on the day."""

from datetime import date
from itertools import pairwise

import pytest

from ledger.formats.rulebooks import shipped
from tests.rating.cast import Cast, column
from tests.support.office import shift
from tests.support.scale import soak_only

# For a start from each day on, the change of three players who play no other tournament: a learner who beats an
# equal, a giant of 2700 who beats 2250, 2100, 1900 and 1900, and an outsider of 2100 who loses to 2600 and 2700.
RULES = {
    "2007-01-01": [13, 4, -3],  # 25 x 0.5; 10 x 4 x 0.11; 15 x 2 x -0.11
    "2007-03-01": [13, 4, -3],
    "2009-07-01": [13, 3, -2],  # the limit of 400: 10 x 4 x 0.08; 15 x 2 x -0.08
    "2011-07-01": [15, 3, -2],  # 30 x 0.5
    "2012-07-01": [15, 3, -2],
    "2013-01-01": [15, 3, -2],
    "2013-03-01": [15, 3, -2],
    "2014-07-01": [20, 3, -3],  # 40 x 0.5; 20 x 2 x -0.08
    "2017-07-01": [20, 3, -3],
    "2018-11-01": [20, 3, -3],
    "2022-01-01": [20, 2, -1],  # the limit once: 10 x (0.06 + 0.02 + 0.08 + 0); none below: 20 x -(0.04 + 0.02)
    "2023-12-25": [20, 2, -1],
    "2024-03-01": [20, 3, -3],  # the limit in every game again
    "2025-10-01": [20, 1, -3],  # no limit above 2650: 10 x (0.06 + 0.02 + 0 + 0)
    "2026-06-01": [20, 1, -3],
}
# A veteran of 2000 draws with a 2700 in every tournament, which is worth K x 0.39 under the limit of 350 and
# K x 0.42 after it. Each pair of tournaments is rated on one list: 11.7, 12.15, four of 12.6, 14.7, seven of 16.8.
# From 2022 to February 2024 the veteran's gap is not limited. It is between 518 and 559 then, so four of the draws are
# worth K x 0.47, which makes three of those seven lists 17.8, 18.8 and 17.8.
VETERAN = 2000 + 12 + 12 + 4 * 13 + 15 + 4 * 17 + 18 + 19 + 18


def field(cast):
    """The learner, the giant and the outsider, and their games."""
    learner, giant, outsider = cast.player(2000, total_games=10), cast.player(2700), cast.player(2100)
    games = cast.meets(learner, [2000], [1]) + cast.meets(giant, [2250, 2100, 1900, 1900], [1] * 4)
    return (learner, giant, outsider), games + cast.meets(outsider, [2600, 2700], [0, 0])


def test_every_edition_is_tried():
    assert {edition.effective for edition in shipped("fide").standard[1:]} <= set(map(date.fromisoformat, RULES))


@pytest.mark.parametrize(("earlier", "day"), list(pairwise(RULES)))
def test_the_start_picks_the_rules(tmp_path, earlier, day):
    cast, eve = Cast(), shift(day, -1)
    fields = {start: field(cast) for start in (eve, day)}
    office = cast.opens(tmp_path, eve[:8] + "01", "fide")
    for start, (_, games) in fields.items():
        office.play(start, start, games, end=shift(day, 2))
    office.run("list", "publish", "--due", "--on", shift(day, 95))
    listed = {row["id"]: row["rating"] for row in office.read("list", "show")["players"]}
    changes = [[listed[id] - cast.players[id]["rating"] for id in players] for players, _ in fields.values()]
    assert changes == [RULES[earlier], RULES[day]]


@soak_only
def test_tournaments_that_straddle_each_change_replay(tmp_path):
    cast, tournaments = Cast(), {}
    veteran, retired = cast.player(2000), cast.player(1500)
    for earlier, day in pairwise(RULES):
        for start, rules in (shift(day, -1), RULES[earlier]), (day, RULES[day]):
            players, games = field(cast)
            tournaments[start] = shift(day, 2), games + cast.meets(veteran, [2700], [0.5]), players, rules
    office = cast.opens(tmp_path, "2007-01-01", "fide")
    for start, (end, games, *_) in tournaments.items():
        office.play(start, start, games, end=end)
    office.run("list", "publish", "--due")

    listed = office.listed("2026-12-01")
    for start, (_, _, players, changes) in tournaments.items():
        assert [listed[id]["rating"] - cast.players[id]["rating"] for id in players] == changes, start
    assert column(listed, "rating", veteran, retired) == [VETERAN, 1700]
    assert office.replays()
