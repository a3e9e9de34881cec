"""The program agrees with the checker about what organisers do on the desk, and can make the notices of it all."""

from collections import Counter

from tests.simulation.desk import check_notices, congress_on_the_desk, keep_every_notice, league_on_the_desk
from tests.simulation.simulation import Simulation
from tests.support.scale import SOAK, report, seeds


def test_congresses_and_leagues_on_the_desk(tmp_path):
    counts = Counter()
    for seed in seeds(quick=1, soak=24):
        simulation = Simulation(tmp_path / str(seed), seed)
        simulation.begin()
        keep_every_notice(simulation)
        simulation.play_among_others([congress_on_the_desk, league_on_the_desk], 20 if SOAK else 2)
        simulation.audit()
        check_notices(simulation)
        for code, tournament in simulation.record.tournaments.items():
            for step in (step for step in tournament.story if step.body.get("upload") and step.body.get("report")):
                counts["cards" if step.body["match"] else "sections"] += 1
            counts["rated"] += len(tournament.rated) * code.startswith("D")
    report("Simulation of the desk", counts)
    assert counts["cards"] and counts["sections"] and counts["rated"]
