"""Which column of a list is taken for what. Every player is invented."""

from datetime import date

import pytest

from cli.support.remedies import worded
from ledger.errors import BadFile
from ledger.formats.lists import fide_download
from ledger.formats.lists.fide_download import read_fide_players
from ledger.formats.lists.members import MemberRow, read_members
from ledger.formats.lists.reader import read_list
from tests.formats.samples import messages, zipped
from tests.formats.test_lists import COMBINED, FIGURES, XML, ZOE, line, read
from tests.support.office import Office


@pytest.mark.parametrize(
    "text",
    [
        "ID_No,Name,Fed,ClubName,Rtg_Nat,Fide_No,Rtg_Int\n7,Quill,ISL,Rooks,1650,900011,1810",
        "CFC#,Last,Rating,FIDE Number,FIDE Rating\n7,Quill,1650,900011,1810",
        "ID;Spielername;DWZ;FIDE-Elo;FIDE-ID\n7;Quill;1650;1810;900011",
        "id,Nom,Elo,Rapid Elo,Peak rating,FIDE ID\n7,Quill,1650,1500,1900,900011",
    ],
)
def test_the_national_id_and_rating_come_before_fides(text):
    (row,) = read(text).rows
    assert (row.id, row.name, row.rating, row.fide_id) == (7, "Quill", 1650, 900011)


@pytest.mark.parametrize(
    ("text", "pool", "columns"),
    [
        ("Licence no,Rating,FIDE ID\n7,1650,900011", "standard", {"id": "Licence no"}),
        ("id,Elo,Club rating\n7,1810,1650", "standard", {"rating": "Club rating"}),
        ("id,Rating,Rapid (nat.)\n7,1810,1650", "rapid", {"rating": "Rapid (nat.)"}),
        ("id,Elo,Blitz Elo\n7,1650,1500", "rapid", {"rating": "Elo"}),
        ("Номер,Рейтинг\n7,1650", "standard", {"id": "номер", "rating": "Рейтинг"}),
        ("id,rating,Status\n7,1650,N", "standard", {"status": ""}),
    ],
)
def test_a_doubtful_column_is_refused_until_it_is_named(text, pool, columns):
    try:
        (refusal,) = read(text, pool=pool).errors
    except BadFile as error:
        refusal = error
    assert "--column" in worded(refusal)
    (row,) = read(text, pool=pool, columns=columns).rows
    assert (row.id, row.rating) == (7, 1650)


def test_a_column_that_is_named_must_exist():
    with pytest.raises(BadFile, match='rating headed "Nat"'):
        read("id,rating\n1,1500", columns={"rating": "Nat"})
    with pytest.raises(BadFile, match='no field "elo"'):
        read("id,rating\n1,1500", columns={"elo": "rating"})


def test_the_headings_that_were_taken_are_given():
    assert read("ID,Elo,Rapid Elo\n1,1950,1600", pool="rapid").headings == {"id": "ID", "rating": "Rapid Elo"}


@pytest.mark.parametrize(
    "text",
    [
        COMBINED + line(ZOE | FIGURES | {159: "wi"}),
        XML.replace("</player>", "<flag>wi</flag></player>"),
        "id,SRtng,RRtng,Flag\n11,2150,2050,wi",
    ],
    ids=["txt", "xml", "csv"],
)
def test_a_combined_lists_flag_describes_standard_play(text):
    rows = [read(text, pool=pool).rows[0] for pool in ("standard", "rapid")]
    assert [(row.rating, row.status, row.sex) for row in rows] == [(2150, "inactive", "F"), (2050, "active", "F")]


OLD = {10: "11", 13: "Quill, Zoë", 52: "ISL", 61: "2150", 70: "7", 72: "05.06.1979"}


@pytest.mark.parametrize("end", [{83: "F", 87: "i"}, {83: "win"}])
def test_an_old_list_with_a_sex_column_or_a_longer_flag(end):
    (row,) = read(line(OLD | end)).rows
    assert (row.sex, row.status, row.birth_year) == ("F", "inactive", 1979)


@pytest.mark.parametrize(("byte", "shown"), [(b"\xa4", "Quill, Zo¤"), (b"\x81", "Quill, Zo\ufffd")])
def test_a_stray_byte_costs_a_letter_and_not_the_list(byte, shown):
    found = read_list(line(OLD).encode().replace("ë".encode(), byte), "list")
    assert [(row.name, row.rating) for row in found.rows] == [(shown, 2150)]
    assert shown in messages(found.warnings)


def test_the_dates_of_last_games_settle_one_another():
    text = "id,rating,last_game\n1,1500,03/04/2024\n2,1500,2023-02\n3,1500,\n4,1500,soon\n"
    found = read(text + "5,1500,25/04/2024\n")
    assert [row.last_game for row in found.rows] == [date(2024, 4, 3), date(2023, 2, 28), None, date(2024, 4, 25)]
    assert [error.line for error in found.errors] == [5]
    with pytest.raises(BadFile, match="line 2: ") as refusal:
        read(text)
    assert "--date-order" in worded(refusal.value)
    assert read(text, date_order="mdy").rows[0].last_game == date(2024, 3, 4)


def test_members_need_no_rating_and_no_id():
    found = read_members(b"FIDE ID,Name,Club,Expiry,Status\n900011,Quill,Rooks,2025,lapsed\n,,Rooks,,\n", "members")
    assert found.rows == (
        MemberRow(2, None, 900011, "Quill", club="Rooks", member_until=date(2025, 12, 31), membership="lapsed"),
    )
    assert [error.line for error in found.errors] == [3]


MANY = XML.replace("<player>", "<player><fideid>20</fideid><rating>1</rating></player>" * 1100 + "<player>")
OTHERS = "".join(line(ZOE | FIGURES | {1: str(id)}) for id in range(20, 90))


@pytest.mark.parametrize("text", [COMBINED + OTHERS + line(ZOE | FIGURES), MANY], ids=["txt", "xml"])
@pytest.mark.parametrize("packed", [False, True])
def test_fides_download_gives_every_rating_of_the_wanted_players(tmp_path, monkeypatch, text, packed):
    monkeypatch.setattr(fide_download, "_PIECE", 1000)
    (path := tmp_path / "download").write_bytes(zipped({"players": text}) if packed else text.encode())
    players = read_fide_players(path, {11, 12}).players
    assert {id: player.ratings for id, player in players.items()} == {
        11: {"standard": 2150, "rapid": 2050, "blitz": None}
    }


def test_another_file_is_not_taken_for_fides_download(tmp_path):
    (path := tmp_path / "list.csv").write_text("id,rating\n11,1500\n")
    with pytest.raises(BadFile, match="not one of FIDE's"):
        read_fide_players(path, {11})


def test_an_import_names_its_columns_and_the_pools_go_out_combined(tmp_path):
    office = Office(tmp_path)
    (path := tmp_path / "list.csv").write_text("Licence,Name,Elo,Rapid Elo\n1,Quill,1950,1600\n2,Marsh,,1500\n")
    office.invoke("init", "--rulebook", "fide")
    for pool in ("standard", "rapid"):
        done = office.invoke("list", "import", path, "--date", "2025-01-01", "--pool", pool, "--column", "id=Licence")
    assert "id from 'Licence', name from 'Name', rating from 'Rapid Elo'" in done.stderr
    for name in ("all.txt", "all.xml"):
        assert office.invoke("list", "export", tmp_path / name, "--combined").exit_code == 0
        assert {id: player.ratings for id, player in read_fide_players(tmp_path / name, {1, 2}).players.items()} == {
            1: {"standard": 1950, "rapid": 1600, "blitz": None},
            2: {"standard": None, "rapid": 1500, "blitz": None},
        }
    assert (tmp_path / "all.txt").read_text().startswith(COMBINED)
