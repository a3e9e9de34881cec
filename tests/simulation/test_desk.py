"""The program agrees with the checker about what organisers do on the desk, and can make the notices of it all."""

from collections import Counter

from tests.simulation.desk import check_notices, congress_on_the_desk, keep_every_notice, league_on_the_desk
from tests.simulation.simulation import Simulation
from tests.support.scale import SOAK, report, seeds


def test_congresses_and_leagues_on_the_desk(tmp_path):
    counts = Counter()
    for seed in seeds(quick=1, soak=8):
        simulation = Simulation(tmp_path / str(seed), seed)
        simulation.begin()
        keep_every_notice(simulation)
        simulation.play_among_others([congress_on_the_desk, league_on_the_desk], 20 if SOAK else 2)
        simulation.audit()
        check_notices(simulation)
        for tournament in simulation.record.tournaments.values():
            sent = [step.body for step in tournament.story if step.body.get("upload") and "report" in step.body]
            counts.update("cards" if body["match"] else "sections" for body in sent)
            counts["rated"] += len(tournament.rated) if sent else 0
    report("Simulation of the desk", counts)
    assert counts["cards"] and counts["sections"] and counts["rated"]
