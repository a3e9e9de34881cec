import re
from collections import Counter
from pathlib import Path

import pytest

from tests.audit.sample import PLAYERS, failing, meddle
from tests.support.office import Office

NAMES = ("quillfeather", "zephyrine", "zéphyrine", "thistlewood")


def entangle(office):
    """Puts the invented player 1 wherever personal text can go."""
    office.open_with("2009-07-01", PLAYERS)
    office.run("player", "add", "--id", 9, "--name", "Quillfeather, Z.")
    office.run("player", "merge", 9, "--into", 1, "--reason", "Zephyrine entered twice")
    office.run("player", "amend", 1, "--name", "Thistlewood, Zéphyrine", "--reason", "Married")
    office.register("CUP", "2009-08-01", "--organiser", "Zephyrine THISTLEWOOD")
    games = office.table("round,white,black,result,white_name,black_name", [[1, 77, 2, "1-0", "Z. Quillfeather", ""]])
    office.run("results", "submit", "CUP", games, "--guests", "--on", "2009-08-02")
    office.run("tournament", "decline", "CUP", "--reason", "Quillfeather's games look odd", "--on", "2009-08-03")
    office.run("tournament", "reinstate", "CUP", "--reason", "The arbiter vouches for them", "--on", "2009-08-04")
    office.publish("2009-09-01")
    return office


def found_in(data):
    return [name for name in NAMES if name.encode() in data.lower()]


def reasons(office):
    return [line["reason"] for line in office.read("audit", "log")["events"] if line["reason"]]


def test_afterwards_the_name_is_nowhere_in_the_sqlite_file(office):
    entangle(office)
    before = office.ratings("2009-09-01")
    assert found_in(Path(office.db).read_bytes()) == list(NAMES)
    result = office.run("player", "erase", 9, "--reason", "Zéphyrine Thistlewood asked in writing")
    assert "player 1 and 9: 3 names in the register, 1 as a guest, and 3 other texts" in result.stdout
    assert "these events in `audit log`: 6, 8, 10." in result.stdout
    assert [found_in(path.read_bytes()) for path in office.folder.glob("ledger.db*")] == [[]]
    assert reasons(office) == [
        "(erased)",
        "Married",
        "(erased)",
        "The arbiter vouches for them",
        "[erased] [erased] asked in writing",
    ]
    assert office.read("audit", "verify")["erased_texts"] == 7
    assert office.replays()
    assert office.ratings("2009-09-01") == before
    office.run("tournament", "amend", "CUP", "--place", "Elsewhere")
    office.run("db", "rebuild")
    assert office.read("audit", "verify")["ok"]
    assert found_in(Path(office.db).read_bytes()) == []


def test_afterwards_the_name_is_in_no_file_of_postgresqls_tables(tmp_path, postgres_server):
    office = entangle(Office(tmp_path, postgres_server.new_database()).init())
    name = office.db.partition("?")[0].rpartition("/")[2]

    def on_disk():
        postgres_server.execute("CHECKPOINT")
        query = "SELECT pg_relation_filepath(oid) FROM pg_class WHERE relnamespace = 'public'::regnamespace"
        paths = [Path(postgres_server.folder, "data", path) for (path,) in postgres_server.execute(query, name)]
        return found_in(b"".join(path.read_bytes() for path in paths))

    assert on_disk() == list(NAMES)
    assert "remains" not in office.run("player", "erase", 1, "--reason", "Asked").stderr
    assert on_disk() == []
    assert office.read("audit", "verify")["ok"]


def test_no_copy_stays_in_the_pages_of_a_large_register(office):
    names = {id: f"Invented{id * 7919 % 10007:05}x, Given" for id in range(1, 1501)}
    office.open_with("2009-07-01", {id: {"name": name, "rating": None} for id, name in names.items()} | {9999: 1500})
    # Splitting an index page leaves stray copies behind, which a deletion does not touch. Erase those with the most.
    data = Path(office.db).read_bytes().lower()
    copies = Counter(re.findall(rb"invented[0-9]{5}x", data))
    gone = sorted(sorted(names, key=lambda id: copies[names[id][:14].lower().encode()])[-4:])
    for id in gone:
        office.run("player", "erase", id, "--reason", "Asked")
    left = set(re.findall(rb"invented[0-9]{5}x", Path(office.db).read_bytes().lower()))
    assert [id for id, name in names.items() if name[:14].lower().encode() not in left] == gone


def test_later_files_do_not_bring_the_name_back(office):
    office.open_with("2009-04-01", PLAYERS)
    office.run("player", "erase", 1, "--reason", "Asked")
    office.open_with("2009-07-01", PLAYERS | {1: PLAYERS[1] | {"birth_year": 1971}})
    office.open_with("2009-07-01", PLAYERS, "--replace", "--reason", "The right file")
    office.register("CUP", "2009-08-01")
    games = office.table("round,white,black,result,white_name,black_name", [[1, 1, 2, "1-0", PLAYERS[1]["name"], ""]])
    office.run("results", "submit", "CUP", games, "--add-players", "--on", "2009-08-02")
    assert office.publish("2009-09-01")[1]["name"] is None
    assert found_in(Path(office.db).read_bytes()) == []
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(
    ("name", "reason", "erased"),
    [
        ("Müller, Jörg", "Complaint by MUELLER", True),
        ("O'Néill, Síle", "See ONeill's letter", True),
        ("Иванова, Мария", "Письмо: Мария Иванова", True),
        ("Иванов, Пётр", "Жалоба на Иванова", True),
        ("王小明", "王小明退赛", True),
        ("王, 小明", "比赛取消", False),
        ("Li, Na", "Li withdrew", True),
        ("Wren Abbotsleigh", "Abbotsleigh withdrew", True),
        ("de la Rue, Pim", "Lost in la Coruña", False),
        ("Marrowby, Wilhelmina", "Another Wilhelmina complained", False),
        ("Marrowby, Wilhelmina", "Tobias Marrowby complained", False),
        ("Marrowby, Wilhelmina", "Tobias and Wilhelmina Marrowby complained", True),
        ("Marrow, Al", "Marrowfat peas were served", False),
    ],
)
def test_which_reasons_name_a_player(sample, name, reason, erased):
    sample.run("player", "add", "--id", 50, "--name", name)
    sample.run("tournament", "decline", "CUP", "--reason", reason)
    sample.run("player", "erase", 50, "--reason", "Asked")
    assert reasons(sample) == ["Reversed", "(erased)" if erased else reason, "Asked"]


def test_what_cannot_or_should_not_go_is_pointed_out(sample):
    sample.run("player", "add", "--id", 50, "--name", PLAYERS[3]["name"])
    sample.run("tournament", "amend", "CUP", "--name", "Oxlade Memorial")
    result = sample.run("player", "erase", 3, "--reason", "Asked")
    assert "keep it: 50." in result.stderr
    assert "cannot be erased. See `audit log` for the events 11." in result.stderr
    assert "does not reach backups" in result.stdout


def test_a_dry_run_and_a_repeat_change_nothing(sample):
    before = Path(sample.db).read_bytes()
    sample.run("player", "erase", 1, "--reason", "Asked", "--dry-run")
    assert Path(sample.db).read_bytes() == before
    sample.run("player", "erase", 1, "--reason", "Asked")
    head = sample.head()
    assert "already erased" in sample.run("player", "erase", 1, "--reason", "Asked").stdout
    assert sample.head() == head
    assert "No player has the id 8" in sample.refused("player", "erase", 8, "--reason", "Asked")


def test_an_erased_text_that_is_put_back_is_a_problem(sample, original):
    sample.run("player", "erase", 3, "--reason", "Asked")
    meddle(
        sample, f"ATTACH '{original.db}' AS old", "INSERT OR IGNORE INTO personal_text SELECT * FROM old.personal_text"
    )
    assert "Event 10: It erased the personal text" in failing(sample, "audit", "verify")
