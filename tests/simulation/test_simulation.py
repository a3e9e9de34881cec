"""The program and the model agree, and they do not when a fault is planted in the program."""

from collections import Counter
from datetime import timedelta

import pytest

from ledger.decisions import publishing, tournaments
from ledger.projections.history import corrected as history
from ledger.rating import elo, period, round_robin
from tests.simulation.scale import report, seeds
from tests.simulation.simulation import Disagreement, Simulation
from tests.support.office import Office

COMMANDS = 150


def simulate(folder, seed):
    return Simulation(Office(folder / str(seed)).init(), seed).run(COMMANDS)


def test_the_program_agrees_with_the_model(tmp_path):
    counts = Counter()
    for seed in seeds(quick=1, soak=30):
        counts += simulate(tmp_path, seed) + Counter(seeds=1)
    assert counts["published rows: corrected"] and counts["explanations"]
    report("Simulation", counts)


# Each replaces one function of the program, and is given the real one first.
FAULTS = {
    "no limit on the gap": (elo, "expectations", lambda real, bands, limit=0: real(bands)),
    "changes rounded down": (period, "rounded", lambda real, method, total, unit: total // unit),
    "every round robin rated as a Swiss": (round_robin, "has_unplayed_game", lambda real, games: True),
    "corrections never reach a list": (history, "first_list_affected", lambda real, *_: None),
    "a late list takes late entries": (publishing, "cutoff", lambda real, *a: real(*a) + timedelta(60)),
    "notice never required": (tournaments, "last_day_to_register", lambda real, *_: None),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(tmp_path, monkeypatch, fault):
    module, name, faulty = FAULTS[fault]
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: faulty(real, *arguments))
    # The test above shows that this seed passes without the fault.
    with pytest.raises(Disagreement):
        simulate(tmp_path, seed=0)
