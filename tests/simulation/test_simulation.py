"""The program and the checker agree, and they do not when a fault is planted in what the program decides."""

from collections import Counter
from datetime import timedelta

import pytest

from ledger.decisions import publishing, tournaments
from tests.simulation.agreement import Disagreement
from tests.simulation.mishaps import MISHAPS
from tests.simulation.scale import report, seeds
from tests.simulation.simulation import Simulation

COMMANDS = 150


def test_the_program_agrees_with_the_checker(tmp_path):
    counts = Counter()
    for seed in seeds(quick=2, soak=36):
        counts += Simulation(tmp_path / str(seed), seed).run(COMMANDS) + Counter(seeds=1)
    assert counts["published rows: corrected"] and counts["explanations"]
    report("Simulation", counts)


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
    "notice never required": (tournaments, "last_day_to_register", lambda real, *_: None),
    "notice never met": (tournaments, "last_day_to_register", lambda real, edition, start, *_: start.min),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(tmp_path, monkeypatch, fault):
    module, name, faulty = FAULTS[fault]
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: faulty(real, *arguments))
    # The first test shows that this seed passes without the fault.
    with pytest.raises(Disagreement):
        Simulation(tmp_path, seed=0).run(COMMANDS)
