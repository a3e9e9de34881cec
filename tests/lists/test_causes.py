"""Corrections are traced to the same causes that working every list out again for each one gives, with less work."""

from collections import Counter
from random import Random

import pytest

from ledger.lists import correction_causes
from ledger.overview.consequences import Ledger
from ledger.projections.state.as_of import NOW
from ledger.rating import fast
from ledger.rating.fide import prepared
from tests.simulation.histories import SEASONS, Histories, enter
from tests.support.calls import counting
from tests.support.office import Office
from tests.support.scale import sample, seeds

REASON = ["--reason", "Mended"]


def mistaken_history(folder, season, seed):
    """With every other kind of correction that is traced, and one that is not, after its own."""
    office, rng = Office(folder).init("--rulebook", season.book), Random(seed)
    histories = Histories(office, season, rng)
    enter(office, histories.wrong)
    for words in (
        ["tournament", "decline", "T1"],
        ["player", "amend", 1, "--birth-year", season.lists[0].year - 12],
        ["player", "assign", 2, "--rating", 1950, "--from", season.lists[2]],
        *(["player", "unmerge", 100 + id] for id in sorted(histories.duplicated)),
        ["list", "import", office.list_file(dict.fromkeys(range(1, 11), 1800)), "--date", season.lists[0], "--replace"],
        ["tournament", "reinstate", "T1"],
        ["player", "amend", 4, "--birth-year", 1950],
    ):
        office.run(*words, *REASON)
    return office


@pytest.mark.parametrize("season", sample(SEASONS, every=2), ids=lambda season: season.book)
def test_tracing_finds_what_replaying_finds(tmp_path, monkeypatch, season):
    kinds = Counter()
    for seed in seeds(quick=1, soak=8):
        with Ledger(mistaken_history(tmp_path / str(seed), season, seed).db) as ledger, ledger.reading() as view:
            state = view.state
            everyone = [player.id for player in state.players.all()]
            for publication in [state.lists(pool)[-2] for pool in season.pools]:
                with monkeypatch.context() as patch:
                    patch.setattr(
                        correction_causes, "SWEEPING", {correction.type for correction in state.corrections.all()}
                    )
                    replayed = correction_causes.causes(state, publication, NOW, everyone)
                assert correction_causes.causes(state, publication, NOW, everyone) == replayed
                for player in 2, 11:
                    assert correction_causes.causes(state, publication, NOW, [player]) == {player: replayed[player]}
                kinds.update(cause.type for own in replayed.values() for cause in own)
    assert {"results.corrected", "tournament.declined", "player.unmerged", "list.imported"} <= kinds.keys()


@pytest.fixture
def twenty_corrected(tmp_path):
    """Twenty pairs play a game each. Every result is reversed after the list, which moves a winner by 15."""
    office = Office(tmp_path).init()
    office.open_with("2009-07-01", dict.fromkeys(range(1, 41), 2000))
    for white in range(1, 41, 2):
        office.play(f"T{white}", "2009-07-10", [(white, white + 1, 1)])
    office.publish("2009-09-01")
    for white in range(1, 41, 2):
        reversed_result = office.games([(white, white + 1, 0)])
        office.run("results", "correct", f"T{white}", reversed_result, "--on", "2009-09-02", *REASON)
    return office


def test_a_list_is_worked_out_once_however_many_corrections_it_has(twenty_corrected):
    with counting(fast, "close") as lists, counting(prepared, "prepare_games") as contests:
        moved = twenty_corrected.read("list", "diff")["players"]
    assert (len(lists), len(contests)) == (1, 40)
    assert len(moved) == 40
    for player in moved:
        [cause] = player["corrections"]
        white = player["id"] - 1 + player["id"] % 2
        expected = [2008, 1993] if player["id"] == white else [1993, 2008]
        assert ([cause["before"], cause["after"]], cause["tournaments"]) == (expected, [f"T{white}"])


def test_an_explanation_works_out_only_what_reached_its_player(twenty_corrected):
    twenty_corrected.publish("2009-11-01")
    with counting(fast, "close") as lists, counting(prepared, "prepare_games") as contests:
        explained = twenty_corrected.read("player", "explain", 7)
    assert (len(lists), len(contests)) == (0, 2)
    assert [step["points"] for step in explained["steps"]] == [2008, -15]
