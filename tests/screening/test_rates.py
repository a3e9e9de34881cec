"""A small run of the measurement in docs/screening.md."""

from tests.screening.federation import Federation
from tests.screening.measure import detections, false_alarms


def test_under_two_in_a_hundred_honest_events_are_flagged():
    found = [one for seed in (1, 2) for one in false_alarms(seed, weeks=26)]
    assert len({event.kind for event, _ in found}) == 8
    assert sum(bool(checks) for _, checks in found) < 0.02 * len(found)


def test_most_planted_events_are_found_and_every_check_finds_one():
    found = [one for seed in (1, 2, 3) for one in detections(seed, weeks=28, times=1)]
    assert sum(bool(checks) for _, checks in found) >= 0.7 * len(found)
    assert set().union(*(checks for _, checks in found)) == {event.planted for event, _ in found}


def test_the_honest_federation_has_the_cases_that_could_mislead():
    world = Federation(seed=1, weeks=26)
    assert any(p.rating and p.born > 2005 and p.strength > p.rating + 250 for p in world.players.values())
    league_days = {(g[1], g[4]) for event in world.events if event.kind == "league" for g in event.games}
    weekend_days = {(g[1], g[4]) for event in world.events if event.kind == "weekend Swiss" for g in event.games}
    assert league_days & weekend_days
