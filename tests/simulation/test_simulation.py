"""The program and the checker agree, and they do not when a fault is planted in what the program decides."""

from collections import Counter
from datetime import timedelta
from functools import partial
from unittest.mock import patch

import pytest

from checker.conduct import EVENTS
from ledger.audit import replaying
from ledger.lists import publishing
from ledger.tournaments import details
from tests.simulation.agreement import Disagreement
from tests.simulation.clerks import ERRANDS
from tests.simulation.desk import on_the_desk
from tests.simulation.episodes import EPISODES, every_pool, held_list, late_part, notice
from tests.simulation.mishaps import MISHAPS
from tests.simulation.simulation import Simulation
from tests.simulation.situations import SITUATIONS
from tests.support.scale import SOAK, report, seeds

# No list reads these, and each needs a file or a tournament of a special kind.
NOT_SIMULATED = {"fide_list.noted", "norm.certified", "evaluations.attached", "evaluations.detached"}


def simulate(folder, seed):
    """A replay costs more the longer the history, so two short ones share the episodes in the quick run."""
    share = EPISODES + ERRANDS if SOAK else (EPISODES + ERRANDS)[seed % 2 :: 2]
    return Simulation(folder, seed).run(200 if SOAK else 24, [every_pool, on_the_desk, *share])


def test_the_program_agrees_with_the_checker(tmp_path):
    counts = Counter()
    for seed in seeds(quick=2, soak=36):
        counts += simulate(tmp_path / str(seed), seed) + Counter(seeds=1)
    report("Simulation", counts)
    missed = [name for name in to_be_reached() if not counts[name]]
    # Chance decides a few situations, so only the soak must reach them all. One seed that is repeated need reach none.
    if counts["seeds"] > 1:
        assert len(missed) <= (0 if SOAK else len(to_be_reached()) // 6), missed


def to_be_reached():
    situations = [name for of_one_type in SITUATIONS.values() for name in of_one_type]
    events = [f"events: {type}" for type in EVENTS if type not in NOT_SIMULATED]
    answers = ["answered: --history-only", "answered: --rate"]
    commands = ["done: backfill", "done: results intake", "done: waiver grant", "done: player import"]
    return [*situations, *events, *answers, *commands, "published rows: corrected", "explanations"]


def test_each_mishap_is_noticed_and_mended(tmp_path):
    simulation = Simulation(tmp_path, seed=3)
    simulation.begin()
    simulation.go_on(8, mishaps=0)
    for mishap in MISHAPS:
        before = simulation.counts.copy()
        while not any(name.startswith("mishaps") for name in simulation.counts - before):
            simulation.go_on(1, mishaps=0)
            mishap(simulation)
    simulation.audit()


# Each replaces one function of the program, and is given the real one first.
# Faults in the arithmetic are planted in tests/checker/test_planted.py.
FAULTS = {
    "a late list takes late entries": (publishing, "cutoff", lambda real, *a: real(*a) + timedelta(60)),
    "notice never required": (details, "last_day_to_register", lambda real, *_: None),
    "notice never met": (details, "last_day_to_register", lambda real, edition, start, *_: start.min),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(tmp_path, monkeypatch, fault):
    module, name, faulty = FAULTS[fault]
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: faulty(real, *arguments))
    with pytest.raises(Disagreement):
        register_and_publish(tmp_path)


def test_the_same_commands_pass_without_a_fault(tmp_path):
    assert register_and_publish(tmp_path)["commands refused"]


def register_and_publish(folder):
    simulation = Simulation(folder, seed=4)
    simulation.begin()
    simulation.play(notice)
    simulation.play(held_list)
    return simulation.counts


def test_an_audit_that_fails_an_honest_reissue_is_found(tmp_path):
    """The planted audit expects a revision to rate every part that has arrived of the tournaments on its list."""
    real = replaying.revision_reports

    def faulty(state, pool, due, included):
        on_the_list = {report.code for report in real(state, pool, (), set())}
        return real(state, pool, due, included | on_the_list)

    simulation = Simulation(tmp_path, seed=3)
    simulation.begin()
    simulation.play(partial(late_part, include=False))
    with patch.object(replaying, "revision_reports", faulty), pytest.raises(Disagreement, match="other reports"):
        simulation.audit()
    simulation.audit()
