import re
from collections import Counter
from pathlib import Path

import pytest

from ledger.common.frozen import Frozen
from ledger.events import codec
from ledger.events.base import PlayerId, Sealed
from ledger.events.office import SchedulerDisabled
from ledger.overview.consequences import Ledger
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
    guests = office.table("player,id", [["Z. Quillfeather (77)", "guest"]])
    office.run("results", "submit", "CUP", games, "--map", guests, "--on", "2009-08-02")
    office.run(
        "tournament", "decline", "CUP", "--reason", "Zéphyrine Quillfeather's games look odd", "--on", "2009-08-03"
    )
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
    assert "player 1 and 9: 5 texts of their own or about them, and 3 other texts" in result.stdout
    assert "these entries: 8, 9, 10." in result.stdout
    assert [found_in(path.read_bytes()) for path in office.folder.glob("ledger.db*")] == [[]]
    assert reasons(office) == [
        "(erased)",
        "(erased)",
        "(erased)",
        "The arbiter vouches for them",
        "[erased] [erased] asked in writing",
    ]
    assert (
        office.read("audit", "verify")["erased_texts"] == 5 + 3 + 1
    )  # the last is the id that the file gave the guest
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
    ("name", "reason", "fate"),
    [
        ("White, Ann", "White and Black were swapped", "listed"),
        ("White, Ann", "Ann Black had White", "listed"),
        ("White, Ann", "He had White. Ann Black saw it", "listed"),
        ("White, Ann", "Letter from Ann M. White", "erased"),
        ("White, Ann", "WHITE,ANN left early", "erased"),
        ("White, A.", "The arbiter gave White a warning", "listed"),
        ("White", "White and Black were swapped", "listed"),
        ("Müller, Jörg", "Complaint by Joerg MUELLER", "erased"),
        ("Müller, Jörg", "Complaint by MULLER", "listed"),
        ("O'Néill, Síle", "See Sile ONeill's letter", "erased"),
        ("O'Néill, Síle", "See Síle O’Neill's letter", "erased"),
        ("Иванова, Мария", "Письмо: Мария Иванова", "erased"),
        ("Иванов, Пётр", "Жалоба на Иванова", "listed"),
        ("王小明", "王小明退赛", "erased"),
        ("王, 小明", "王小明退赛", "erased"),
        ("王, 小明", "比赛取消", "unseen"),
        ("Li, Na", "Li Na withdrew", "erased"),
        ("Li, Na", "Li withdrew", "listed"),
        ("Wren Abbotsleigh", "Abbotsleigh, Wren withdrew", "erased"),
        ("Abbotsleigh Wren", "Abbotsleigh withdrew", "listed"),
        ("de la Rue, Pim", "Lost in la Coruña", "unseen"),
        ("de la Rue, Pim", "Pim de la Rue lost", "erased"),
        ("García López, María", "The García López cup", "listed"),
        ("Marrowby, Wilhelmina", "Another Wilhelmina complained", "unseen"),
        ("Marrowby, Wilhelmina", "Tobias Marrowby complained", "listed"),
        ("Marrowby, Wilhelmina", "Tobias and Wilhelmina Marrowby complained", "erased"),
        ("Marrow, Al", "Marrowfat peas were served", "unseen"),
    ],
)
def test_which_reasons_name_a_player(sample, name, reason, fate):
    sample.run("player", "add", "--id", 50, "--name", name)
    sample.run("tournament", "decline", "CUP", "--reason", reason)
    result = sample.run("player", "erase", 50, "--reason", "Asked")
    assert reasons(sample) == ["Reversed", "(erased)" if fate == "erased" else reason, "Asked"]
    assert (f"11 (tournament.declined): {reason}" in result.stderr) == (fate == "listed")


def test_a_surname_alone_goes_only_when_staff_confirm_it(sample):
    sample.run("player", "add", "--id", 50, "--name", "White, Ann")
    sample.run("tournament", "decline", "CUP", "--reason", "White and Black were swapped")
    sample.run("appeal", "lodge", "CUP", "--reason", "Mrs White kept the score")
    assert "`player erase 50 --confirm NUMBER`" in sample.run("player", "erase", 50, "--reason", "Asked").stderr
    assert "no text 3 to confirm" in sample.refused("player", "erase", 50, "--reason", "Hers", "--confirm", 3)
    sample.run("player", "erase", 50, "--reason", "Hers", "--confirm", 12)
    assert reasons(sample) == ["Reversed", "White and Black were swapped", "(erased)", "Asked", "Hers"]
    assert sample.read("audit", "verify")["ok"]


def test_a_player_can_be_erased_again(sample):
    sample.run("player", "erase", 1, "--reason", "Asked")
    sample.run("player", "amend", 1, "--federation", "WLS", "--reason", "Zéphyrine has moved")
    sample.run("tournament", "decline", "CUP", "--reason", "Zephyrine Quillfeather objects")
    sample.run("player", "erase", 1, "--reason", "Again")
    assert "add --name" in sample.run("player", "erase", 1, "--reason", "Again").stdout
    sample.run("player", "erase", 1, "--reason", "Quillfeather wrote", "--name", "Quillfeather, Zéphyrine")
    assert reasons(sample) == ["Reversed", "Asked", "(erased)", "(erased)", "Again", "[erased] wrote"]
    assert found_in(Path(sample.db).read_bytes()) == []
    assert sample.read("audit", "verify")["ok"]


@pytest.mark.parametrize(("duplicate", "into"), [(3, 50), (50, 3)])
def test_merging_an_erased_id_says_which_name_stays_and_how_to_remove_it(sample, duplicate, into):
    sample.run("player", "erase", 3, "--reason", "Asked")
    sample.run("player", "add", "--id", 50, "--name", PLAYERS[3]["name"])
    warning = sample.run("player", "merge", duplicate, "--into", into, "--reason", "The same").stderr
    assert "3 was erased, but 50 still has a name" in warning
    sample.run(*re.search("`(player erase .*?)`", warning)[1].split(), "--reason", "Asked")
    assert b"oxlade" not in Path(sample.db).read_bytes().lower()


def test_a_private_member_is_told_of_their_name_as_a_guest_and_can_have_it_removed(sample):
    sample.register("OPEN", "2009-11-10")
    rows = [[1, 77, 1, "1-0", "Perpetua Oxlade", ""], [2, 78, 1, "1-0", "Oxlade, P.", ""]]
    games = sample.table("round,white,black,result,white_name,black_name", rows)
    guests = sample.table("player,id", [["Perpetua Oxlade (77)", "guest"], ["Oxlade, P. (78)", "guest"]])
    sample.run("results", "submit", "OPEN", games, "--map", guests, "--on", "2009-11-11")
    warning = sample.run("player", "amend", 3, "--private").stderr
    assert "Perpetua Oxlade in OPEN; Oxlade, P. in OPEN" in warning
    remedy = [*re.search("`(player erase .*?)`", warning)[1].split(), "--reason", "Private"]
    assert "11.2 (results.submitted): Oxlade, P." in sample.run(*remedy).stderr
    sample.run(*remedy, "--confirm", "11.2")
    assert "Oxlade" not in sample.run("tournament", "show", "OPEN").stdout
    assert sample.read("player", "show", 3)["name"] == PLAYERS[3]["name"]
    assert sample.read("audit", "verify")["ok"]


def test_a_reports_dates_of_birth_go_with_their_owner_whether_member_or_guest(sample):
    def line(number, name, id, born, game):
        return f"001 {number:4}      {name:33} 2000 IRL {id:>11} {born}  0.5    1  {game}"

    lines = [
        line(1, "Oxlade, Perpetua", 3, "1970/03/03", "   2 w ="),
        line(2, "Marrowby, Tobias", 2, "1970/02/02", "   1 b ="),
        line(3, "Quillfeather, Zephyrine", "", "1970/01/11", "   4 w ="),
        line(4, "Visitor, Vi", "", "1970/04/04", "   3 b ="),
    ]
    (report := sample.folder / "open.trf").write_text("\n".join(["012 Invented Open", *lines, ""]))
    sample.run("player", "amend", 1, "--name", "Thistlewood, Zed")
    sample.register("OPEN", "2009-11-10")
    sample.run("results", "submit", "OPEN", report, "--guests", "--on", "2009-11-11")

    def born():
        return sorted(set(re.findall(rb"1970-([0-9]{2})-", Path(sample.db).read_bytes())))

    assert born() == [b"01", b"02", b"03", b"04"]
    sample.run("player", "erase", 3, "--reason", "Asked")
    sample.run("player", "erase", 1, "--reason", "Asked")
    assert born() == [b"02", b"04"]


class Witness(Frozen):
    name: Sealed
    address: Sealed


class Hearing(SchedulerDisabled):
    TYPE = "hearing.held"
    player: PlayerId
    plea: Sealed
    witnesses: tuple[Witness, ...]


def test_a_new_kind_of_event_is_covered_by_its_shape_alone(sample, monkeypatch):
    monkeypatch.setitem(codec.MODELS, (Hearing.TYPE, 1), Hearing)

    def hear(action):
        seal = action.texts.seal
        yield Hearing(player=3, plea=seal("I was ill"), witnesses=())
        witnesses = [("Perpetua Oxlade", "1 Invented Row"), ("Ida Example", "2 Invented Row")]
        yield Hearing(
            player=2,
            plea=seal("I was late"),
            witnesses=tuple(Witness(name=seal(name), address=seal(address)) for name, address in witnesses),
        )

    with Ledger(sample.db, lambda: sample.now) as ledger:
        ledger.write(hear)
    sample.run("player", "erase", 3, "--reason", "Asked")
    texts = ["I was ill", "I was late", "Perpetua", "1 Invented Row", "Ida Example", "2 Invented Row"]
    left = [text for text in texts if text.encode() in Path(sample.db).read_bytes()]
    assert left == ["I was late", "Ida Example", "2 Invented Row"]


def test_what_cannot_or_should_not_go_is_pointed_out(sample):
    sample.run("player", "add", "--id", 50, "--name", PLAYERS[3]["name"])
    sample.run("tournament", "amend", "CUP", "--name", "Oxlade Memorial")
    result = sample.run("player", "erase", 3, "--reason", "Asked")
    assert "keep it: 50." in result.stderr
    assert "It is in the entries 11." in result.stderr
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
    assert "Entry 10: It erased the personal text" in failing(sample, "audit", "verify")
