"""The program and the checker agree, and they do not when a fault is planted in what the program decides."""

from collections import Counter
from datetime import timedelta

import pytest

from checker.conduct import EVENTS
from ledger.lists import publishing
from ledger.tournaments import registering
from tests.simulation.agreement import Disagreement
from tests.simulation.mishaps import MISHAPS
from tests.simulation.scale import SOAK, report, seeds
from tests.simulation.simulation import Simulation
from tests.simulation.situations import SITUATIONS

COMMANDS = 200 if SOAK else 100
# No list reads these, and each needs a file or a tournament of a special kind.
NOT_SIMULATED = {"fide_list.noted", "norm.certified", "evaluations.attached", "evaluations.detached"}


def test_the_program_agrees_with_the_checker_in_every_situation(tmp_path):
    counts = Counter()
    for seed in seeds(quick=2, soak=36):
        counts += Simulation(tmp_path / str(seed), seed).run(COMMANDS) + Counter(seeds=1)
    report("Simulation", counts)
    # One seed that is being repeated need not reach everything.
    assert counts["seeds"] == 1 or not_reached(counts) == []


def not_reached(counts):
    situations = [name for of_one_type in SITUATIONS.values() for name in of_one_type]
    events = [f"events: {type}" for type in EVENTS if type not in NOT_SIMULATED]
    answers = ["answered: --history-only", "answered: --rate"]
    commands = ["done: backfill", "done: results intake", "done: waiver grant", "done: player import"]
    figures = ["published rows: corrected", "explanations"]
    return [name for name in [*situations, *events, *answers, *commands, *figures] if not counts[name]]


def test_each_mishap_is_noticed_and_mended(tmp_path):
    simulation = Simulation(tmp_path, seed=3)
    simulation.begin()
    simulation.go_on(20, mishaps=0)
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
    "notice never required": (registering, "last_day_to_register", lambda real, *_: None),
    "notice never met": (registering, "last_day_to_register", lambda real, edition, start, *_: start.min),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(tmp_path, monkeypatch, fault):
    module, name, faulty = FAULTS[fault]
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: faulty(real, *arguments))
    # The first test shows that this seed passes without the fault.
    with pytest.raises(Disagreement):
        Simulation(tmp_path, seed=0).run(COMMANDS)
