"""Match cards in any order give what the whole report gives, and the program agrees with the checker about them."""

from collections import Counter
from datetime import timedelta

import pytest

from tests.simulation.cards import Cards, card, season
from tests.simulation.rounds import GUEST_NAMES, sheet
from tests.simulation.simulation import Simulation
from tests.simulation.test_parts import EDITIONS, NEWCOMERS, RATED, WIDE_APART, Twins, rows
from tests.support.scale import report, sample, seeds


@pytest.mark.parametrize("edition", sample(EDITIONS, every=3), ids=str)
def test_cards_on_one_list_give_the_list_of_the_whole_report(tmp_path, edition):
    """Some cards come twice, some from the other captain, and some with a mistake that a later card mends."""
    counts = Counter()
    for seed in seeds(quick=1, soak=12):
        twins = Twins(tmp_path, edition, WIDE_APART, seed)
        rng, start = twins.rng, edition.opening + timedelta(1)
        end = start + timedelta(21)
        guests = {id: rng.choice([None, rng.choice(WIDE_APART)]) for id in GUEST_NAMES}
        field = [*rng.sample(RATED, 10), *NEWCOMERS[:3], *guests]
        matches = season(rng, rng.sample(field, len(field)), start, end)
        details = ["--start", start, "--end", end, "--system", "team", "--pool", edition.pool]
        for commands in twins.commands.values():
            commands.append((start - timedelta(45), ["tournament", "register", "L", "--name", "L", *details]))
        whole = sheet(twins.whole, [game for match in matches for game in match.games], guests, named=True)
        twins.commands[twins.whole].append((end, ["results", "submit", "L", whole, "--guests"]))
        cards = [[match._replace(games=match.games[1:])] for match in rng.sample(matches, 2)]
        cards += rng.sample([matches[:3], *([match] for match in matches[2:]), matches[-1:]], len(matches))
        for own in cards:
            file = card(twins.cut, own, guests, swapped=rng.random() < 0.5)
            twins.commands[twins.cut].append((end, ["results", "submit", "L", file, "--guests"]))
        for one, other in zip(*twins.enter(lists=1), strict=True):
            assert rows(other) == rows(one), f"SEED={seed}"
            assert other["digest"] == one["digest"], f"SEED={seed}"
        counts += Counter(cards=len(cards), games=sum(games for _, _, games, _ in rows(one).values()))
    assert counts["games"]
    report(f"Whole or by cards, under {edition}", counts)


def test_the_program_agrees_with_the_checker_about_cards(tmp_path):
    counts = Counter()
    for seed in seeds(quick=3, soak=12):
        simulation = Simulation(tmp_path / str(seed), seed)
        cards = Cards(simulation.staff)
        simulation.begin()
        for _ in range(24):
            simulation.go_on(1, mishaps=0)
            for invent in simulation.rng.choices([cards.submit, cards.correct, cards.withdraw], [6, 2, 1], k=2):
                simulation.give(invent())
        simulation.audit()
        stories = [
            simulation.record.tournaments[code] for code in cards.matches if code in simulation.record.tournaments
        ]
        counts.update(step.type for league in stories for step in league.story)
        counts["rated cards"] += sum(len(league.rated) for league in stories)
    report("Simulation of match cards", counts)
    assert counts["rated cards"] and counts["results.corrected"] and counts["results.withdrawn"]
