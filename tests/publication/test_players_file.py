"""`player list` and `player export`. All players are invented, and today is 2026-12-01."""

import csv
import shutil
import stat

import pytest

from tests.support.office import Office

LONG_ID = 90_000_000_001
MEMBERS = [
    [412, "Aldercott, Bea", 1990, None, "Harbour Rooks", "2027-08-31", None],
    [2, "Ní Fhearnóg, Síle", 1963, "D2", "Newtown Wolves", "2026-08-31", None],
    [3, "Hushwell, Tam", 1997, "D3", "Quiet Club", "2027-08-31", None],
    [4, "Sprout, Wil", 2016, None, "Elm School", "2027-08-31", None],
    [5, "Oldways, Ned", 1940, None, None, None, "deceased"],
    [6, "=Evergreen", 1950, None, "=Club", None, "member"],
    [7, "Gone, Lou", 1980, None, "harbour rooks", "2020-08-31", None],
    [None, "Latecomer, Ann", 1985, "7001", None, "2027-08-31", None],
    [None, "Newleaf, Ivo", 1986, "412", None, "2027-08-31", None],
]


@pytest.fixture(scope="module")
def register(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("register")).init("--rulebook", "fide")
    rated = {
        412: {"name": "Aldercott, Bea", "rating": 2005, "sex": "F", "title": "WFM", "birth_year": 1990},
        2: {"name": "Ní Fhearnóg, Síle", "rating": 1800, "birth_year": 1963, "fide_id": 2500022},
        3: {"name": "Hushwell, Tam", "rating": 1900, "birth_year": 1997, "fide_id": 2500033},
        8: {"name": "Forgotten, Max", "rating": 1700},
        9: {"name": "Aldercott, B.", "rating": None, "birth_year": 1990},
    }
    office.open_with("2026-11-01", rated)
    office.open_with("2026-11-01", {7: {"name": "Gone, Lou", "rating": 1600, "birth_year": 1980}}, "--pool", "rapid")
    office.run("player", "merge", 9, "--into", 412, "--reason", "Entered twice")
    office.run("player", "import", office.table("id,name,birth_year,member_code,club,member_until,membership", MEMBERS))
    office.run("player", "amend", 3, "--private")
    office.run("player", "erase", 8, "--reason", "Asked")
    return office


def listed(office, *options):
    return [player["id"] for player in office.read("player", "list", *options)["players"]]


def exported(office, path, program, *options):
    office.run("player", "export", path, "--for", program, *options)
    return path.read_bytes()


def test_the_register_is_listed_by_name_with_ratings_by_pool(register):
    players = register.read("player", "list")["players"]
    assert [player["id"] for player in players] == [412, 6, 7, 3, LONG_ID, LONG_ID + 1, 2, 5, 4, 8]
    assert [players[0][key] for key in ("name", "club", "member_until", "ratings")] == [
        "Aldercott, Bea",
        "Harbour Rooks",
        "2027-08-31",
        {"standard": 2005, "rapid": None},
    ]


def test_lapsed_and_unrated_members_are_found(register):
    assert listed(register, "--lapsed") == [7, 2]
    assert listed(register, "--club", "HARBOUR ROOKS") == [412, 7]
    assert listed(register, "--members", "--unrated") == [6, LONG_ID, LONG_ID + 1, 4]
    assert listed(register, "--lapsed", "--unrated") == []
    assert listed(register, "--lapsed", "--unrated", "--pool", "standard") == [7]
    assert "Newtown Wolves" in register.run("player", "list", "--club", "Newton").stderr
    assert "no-opening-list" in register.refusal("player", "list", "--unrated", "--pool", "blitz")


def test_swiss_manager_gets_ascii_in_its_columns(register, tmp_path):
    assert exported(register, tmp_path / "players.txt", "swiss-manager").decode("ascii").split("\r\n") == [
        "ID number Name                              TitlFed  Nov26 GamesBorn  Flag",
        "0412      Aldercott, Bea                    wf  IRL  2005    0  1990  wS Harbour Rooks",
        "0006      =Evergreen                                         0  1950  L =Club",
        "0007      Gone, Lou                             IRL          0  1980  U harbour rooks",
        "7001      Latecomer, Ann                                     0  1985  S",
        "0000      Newleaf, Ivo                                       0  1986  S",  # his code is another's id
        "0002      Ni Fhearnog, Sile                     IRL  1800    0  1963  P NeWtoWn Wolves",
        "0004      Sprout, Wil                                        0  2016  S",
        "0003                                                 1900    0",
        "",
    ]


def test_a_report_made_from_swiss_managers_file_finds_every_player(register, tmp_path):
    office = Office(tmp_path)
    shutil.copy(register.db, office.db)
    lines = exported(office, tmp_path / "players.txt", "swiss-manager").decode().splitlines()
    lou, ann, ivo, sile = ([line[:8].strip(), line[10:42].strip(), line[64:68]] for line in lines[3:7])
    header = "round,white_id,white_name,white_birth_year,black_id,black_name,black_birth_year,result"
    office.register("T", "2026-11-07")
    office.run("results", "submit", "T", office.table(header, [[1, *lou, *ann, "1-0"], [1, *ivo, *sile, "0-1"]]))
    assert office.entrants("T").keys() == {7, LONG_ID, LONG_ID + 1, 2}


def test_sharly_chess_gets_split_names_and_no_rating_of_zero(register, tmp_path):
    rows = list(csv.reader(exported(register, tmp_path / "players.csv", "sharly-chess").decode().splitlines()))
    comment = "id 412, paid up until 2027-08-31"
    assert rows[1] == ["Aldercott", "Bea", "WFM", "1990", "F", "IRL", "Harbour Rooks", "", comment, "2005"]
    assert rows[2] == ["'=Evergreen", "", "", "1950", "", "", "'=Club", "", "id 6, paid up", ""]
    assert rows[-1] == ["Player 3", "", "", "", "", "", "", "", "id 3", "1900"]


@pytest.mark.parametrize("program", ["swiss-manager", "sharly-chess", "spreadsheet"])
def test_private_players_and_childrens_clubs_are_given_only_if_asked_for(register, tmp_path, program):
    path = tmp_path / "players"
    assert {"private-players-unnamed", "childrens-clubs-left-out"} <= register.causes(
        "player", "export", path, "--for", program
    ).keys()
    assert [text for text in (b"Hushwell", b"Quiet", b"2500033", b"D3", b"Elm") if text in path.read_bytes()] == []
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    named = exported(register, path, program, "--name-private")
    assert [text in named for text in (b"Hushwell", b"Elm", b"Forgotten", b"Oldways")] == [True, False, False, False]
    assert b"Elm School" in exported(register, path, program, "--show-childrens-clubs")


@pytest.mark.parametrize("name", ["players.csv", "players.xlsx"])
def test_a_spreadsheet_reads_back_as_the_register(register, office, tmp_path, name):
    for _ in range(2):  # an earlier export is replaced
        exported(register, tmp_path / name, "spreadsheet", "--name-private", "--show-childrens-clubs")
    office.run("list", "import", tmp_path / name, "--date", "2026-11-01")
    office.run("player", "import", tmp_path / name)

    def details(ledger):
        keys = ("name", "fide_id", "member_code", "club", "member_until", "membership")
        players = ledger.read("player", "list")["players"]
        return {p["id"]: [*map(p.get, keys), p["ratings"]["standard"]] for p in players if p["id"] not in (5, 8)}

    assert details(office) == details(register)


def test_another_kind_of_file_is_neither_written_nor_replaced(register, tmp_path):
    register.refused("player", "export", tmp_path / "players.xlsx", "--for", "swiss-manager", status=2)
    (tmp_path / "members.csv").write_text("id,name\n")
    register.refused("player", "export", tmp_path / "members.csv", "--for", "spreadsheet")
    assert (tmp_path / "members.csv").read_text() == "id,name\n"


def test_fides_txt_is_ascii_at_fixed_offsets(march, tmp_path):
    march.run("player", "amend", 4, "--name", "Щербакова-Großmüller, " + "Ж" * 40)
    for name, options in ("one.txt", []), ("all.txt", ["--combined"]):
        march.run("list", "export", tmp_path / name, *options)
        header, *lines = (tmp_path / name).read_bytes().decode("ascii").splitlines()
        assert {len(line) for line in lines} == {len(header)}
        assert (lines[0][15:76].rstrip(), lines[0][76:79]) == ("Ni Fhearnog, Sile", "IRL")
    assert "another name" not in march.run("audit", "verify", "--file", tmp_path / "one.txt").output


def test_a_list_in_plain_letters_leaves_the_accents_on_a_name(office):
    office.open_with("2010-01-01", {1: {"name": "Ní Fhearnóg, Síle", "rating": 2000}})
    office.open_with("2010-03-01", {1: {"name": "Ni Fhearnog, Sile", "rating": 2000}})
    assert office.read("player", "show", 1)["name"] == "Ní Fhearnóg, Síle"
