"""The simulation under the US Chess and Irish methods, and through changes of method."""

from collections import Counter
from datetime import timedelta

from tests.simulation.cards import Cards
from tests.simulation.clerks import ERRANDS, congress
from tests.simulation.episodes import EPISODES, every_pool, twins, wait_until, whole_period
from tests.simulation.seasons import NATIONAL_SEASONS
from tests.simulation.simulation import Simulation
from tests.simulation.staff import NEWCOMERS, RATED, Command
from tests.support.scale import SOAK, report, seeds


def match_cards(simulation):
    cards = Cards(simulation.staff)
    yield cards.register()
    for _ in range(3):
        yield from wait_until(simulation, simulation.staff.today + timedelta(20))
        yield from (invent() for invent in (cards.submit, cards.submit, cards.submit, cards.correct))
    yield cards.withdraw()


def floor_set_by_staff(simulation):
    """It is above the player's rating, and is set for a list that is already out."""
    staff, pool = simulation.staff, simulation.staff.playing_pool()
    id = staff.person(simulation.rng.choice(RATED))
    start, _, list_date = yield from whole_period(simulation, pool)
    yield from simulation.organisers.one_day_event(pool, id)
    yield from wait_until(simulation, list_date)
    yield staff.set_floor(id, pool, start, 2750)


def private_newcomers(simulation):
    for id in NEWCOMERS[::2]:
        yield Command(["player", "amend", id, "--private"])
        yield from simulation.organisers.one_day_event(simulation.staff.playing_pool(), id)


def changes_of_method(simulation):
    """Each time, an event that began under the old method is rated under the new one."""
    staff, leagues = simulation.staff, simulation.leagues
    for book in simulation.season.changes:
        pool = staff.playing_pool()
        start, closes, list_date = yield from whole_period(simulation, pool)
        league = leagues.invent(pool, start, closes, "swiss", guests=1)
        yield leagues.register(league)
        yield staff.adopt_edition(pool, list_date, f'based_on = "{book}"')
        yield from wait_until(simulation, closes)
        yield leagues.submit(league, closes)
        yield from wait_until(simulation, simulation.record.next_list(pool))
        yield leagues.correct(league)


def test_the_program_agrees_with_the_checker(tmp_path):
    counts = Counter()
    for seed in seeds(quick=3, soak=24):
        simulation = Simulation(tmp_path / str(seed), seed, NATIONAL_SEASONS)
        others = EPISODES + ERRANDS if SOAK else [[twins], [congress], []][seed % 3]
        episodes = [every_pool, match_cards, floor_set_by_staff, private_newcomers, changes_of_method, *others]
        counts += simulation.run(120 if SOAK else 18, episodes) + Counter(seeds=1)
    report("Simulation of the national methods", counts)
    if counts["seeds"] > 1:
        assert [name for name in TO_BE_REACHED if not counts[name]] == []


TO_BE_REACHED = [
    "games under US Chess",
    "games under the Irish method",
    "games on the first list of another method",
    "a floor set by staff",
    "a section of a congress",
    "a rated part corrected",
    "a chain of merges",
    "published rows: corrected",
    "explanations",
]
