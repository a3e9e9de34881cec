"""The benchmarks' histories are what they are said to be. Nothing here is timed."""

from benchmarks import ledgers
from tests.support.office import Office


def test_the_files_and_the_corrected_history_go_through_and_replay(tmp_path):
    plain, corrected = Office(tmp_path / "files"), Office(tmp_path / "corrected")
    for office in (plain, corrected):
        ledgers.build(office.folder, office.folder.name, players=200, games=3000)
    plain.run("backfill", plain.folder / "manifest.csv")
    corrected.publish("2012-01-01")

    lists = [office.read("audit", "replay")["lists"] for office in (plain, corrected)]
    same = [one["digest"] == other["digest"] for one, other in zip(*lists, strict=True)]
    assert same == [True, True] + [False] * 11  # the first correction is in the second period
    assert len((plain.folder / "games.csv").read_text().splitlines()) >= 3000
    assert len(corrected.read("appeal", "list")["appeals"]) == 12
