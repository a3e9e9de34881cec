"""Lists and membership sheets as federations keep them. Every player is invented."""

import re
from datetime import date

import pytest

from cli.support.remedies import worded
from ledger.errors import BadFile
from ledger.formats.lists.members import read_members
from ledger.formats.reports.reader import read_report
from tests.formats.samples import HEADER, messages, pair
from tests.formats.test_list_columns import OLD
from tests.formats.test_lists import XML, line, read
from tests.support.office import Office

CODED = (
    "ECF_code,full_name,member_no,FIDE_no,original_standard,revised_standard,revised_rapid\n"
    "200031B,Quill,501,900011,1640,1650,1600\n200047F,Marsh,,,1500,1510,1450\n"
)
TWICE_HEADED = "Nr;Navn;;Rating;Nr;Rating\n7;Quill;Zoë;1650;900011;1500\n"


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path)
    office.invoke("init", "--rulebook", "fide")
    return office


def load(office, path, text, *command):
    path.write_text(text)
    done = office.invoke(*command[:2], path, *command[2:])
    assert done.exit_code == 0, done.output


def test_codes_in_place_of_ids_become_member_codes(office, tmp_path):
    office.invoke("player", "add", "--id", "5", "--name", "Quill", "--fide-id", "900011")
    for pool in ("standard", "rapid"):
        load(office, tmp_path / "list.csv", CODED, "list", "import", "--date", "2025-01-01", "--pool", pool)
    quill, marsh = (office.invoke("player", "show", code).output for code in ("200031B", "200047f"))
    assert "(5)" in quill and "1650" in quill and "1600" in quill
    assert "1510" in marsh and "1450" in marsh
    (tmp_path / "old.csv").write_text(CODED.replace("1510", "1517"))
    assert "-7" in office.invoke("list", "compare", tmp_path / "old.csv").output


def test_a_code_among_numbers_is_a_slip():
    assert [error.line for error in read("id,rating\n11,1500\n1z,1500\n13,1500\n").errors] == [3]


def test_a_membership_sheet_with_codes_for_ids():
    assert [(row.id, row.member_code) for row in read_members(CODED.encode(), "members").rows] == [
        (None, "200031B"),
        (None, "200047F"),
    ]


def test_the_advice_tells_equal_headings_apart():
    columns = {"id": "Nr"}
    for _ in ("id", "rating"):
        with pytest.raises(BadFile) as refusal:
            read(TWICE_HEADED, columns=columns)
        columns |= [re.search(r'--column (\w+)="(.*?)"', worded(refusal.value)).groups()]
    (warning,) = [each for each in read(TWICE_HEADED, columns=columns).warnings if "no heading" in each.message]
    assert 'given_name="#3"' in worded(warning)
    (row,) = read(TWICE_HEADED, columns=columns | {"given_name": "#3", "fide_id": "Nr#2"}).rows
    assert (row.id, row.name, row.rating, row.fide_id) == (7, "Quill, Zoë", 1650, 900011)


def test_a_row_for_each_club_is_one_player_and_a_passive_member_is_not_preliminary():
    text = "ID,VKZ,Status,Spielername,DWZ\n7,A01,P,Quill,1650\n7,B02,A,Quill,1650\n"
    found = read(text)
    assert ([(row.id, row.status) for row in found.rows], found.errors) == ([(7, "active")], ())
    assert [error.line for error in read(text + "7,C03,P,Quill,1651\n").errors] == [4]


def test_the_national_rating_comes_before_fides_standard_one():
    assert read("id;Elo FIDE Std;Elo;Elo FIDE Rapid\n7;1810;1650;1700\n").rows[0].rating == 1650


@pytest.mark.parametrize(("flag", "status", "sex"), [("ix", "inactive", None), ("wz", "active", "F")])
def test_an_unknown_flag_of_fides_is_a_warning(flag, status, sex):
    found = read(line(OLD | {83: flag}))
    assert ([(row.status, row.sex) for row in found.rows], found.errors) == ([(status, sex)], ())
    assert f'"{flag}"' in messages(found.warnings)
    assert read(XML.replace("</player>", f"<flag>{flag}</flag></player>")).rows[0].status == status


@pytest.mark.parametrize("cells", ["Life,", "LIFE MEMBER,", "Honorary,member", "31/12/9999,", ",life"])
def test_a_membership_for_life_has_no_last_day(cells):
    (row,) = read_members(f"id,Paid until,Status\n7,{cells}\n".encode(), "members").rows
    assert (row.member_until, row.membership, row.for_life) == (None, "member", True)


def test_a_lapsed_member_becomes_one_for_life(office, tmp_path):
    for until, status in (("2020-08-31", "lapsed"), ("Life", "member")):
        load(office, tmp_path / "members.csv", f"id,name,expiry\n7,Quill,{until}\n", "player", "import")
        assert f"Status: {status}." in office.invoke("player", "show", "7").output


@pytest.mark.parametrize("number", ["45366", "45366.75", '"45,366"'])
def test_a_day_number_is_a_date(number):
    day = date(2024, 3, 15)
    assert read(f"id,rating,last_game\n7,1650,{number}\n").rows[0].last_game == day
    assert read_members(f"id,expiry\n7,{number}\n".encode(), "members").rows[0].member_until == day
    assert read_report(f"round,white,black,result,date\n1,7,8,1-0,{number}\n".encode(), "games").start == day
    card = "Date:;45366\nBoard;Rooks;Result;Pawns\n1;Quill;1-0;Marsh\n"
    assert read_report(card.encode(), "card").start == day
    assert read_report((HEADER.replace("2024/03/15", number.strip('"')) + pair()).encode(), "trf").start == day


def test_a_birth_like_a_mistyped_year_is_a_day_number_only_among_others():
    assert [row.birth_year for row in read("id,rating,born\n1,1500,19800\n2,1500,29295\n").rows] == [1954, 1980]
    found = read("id,rating,born\n1,1500,19800\n2,1500,1980\n3,1500,1981\n4,1500,29295\n5,1500,1982\n")
    assert ([error.line for error in found.errors], found.rows[2].birth_year) == ([2], 1980)
