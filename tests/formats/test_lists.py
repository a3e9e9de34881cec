"""Every player is invented."""

from datetime import date
from decimal import Decimal
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pytest

from ledger.errors import BadFile
from ledger.formats import limits
from ledger.formats.lists.reader import read_list
from ledger.formats.lists.writers import ListSheet, SheetRow, write_list
from ledger.formats.values import ListRow
from tests.formats.samples import messages, zipped


def line(fields):
    """Text placed at columns that count from 1."""
    text = ""
    for column, value in sorted(fields.items()):
        text = text.ljust(column - 1) + value
    return text + "\n"


LABELS = {1: "ID Number", 16: "Name", 77: "Fed", 81: "Sex", 85: "Tit", 90: "WTit", 95: "OTit"}
ZOE = {1: "11", 16: "Quill, Zoë", 77: "ISL", 81: "F", 90: "WFM"}
SINGLE = line(LABELS | {110: "jun13", 116: "Gms", 120: "K", 123: "B-day", 129: "Flag"})
POOLS = {114: "SRtng", 120: "SGm", 124: "SK", 127: "RRtng", 133: "RGm", 137: "Rk", 140: "BRtng", 146: "BGm", 150: "BK"}
COMBINED = line(LABELS | POOLS | {110: "FOA", 153: "B-day", 159: "Flag"})
FIGURES = {114: "2150", 120: "7", 124: "20", 127: "2050", 133: "0", 137: "40", 140: "0", 150: "0", 153: "1979"}
XML = (
    "<playerslist>\n<player><fideid>11</fideid><name>Quill &amp; Zoë</name><rating>2150</rating><k>20</k>"
    "<rapid_rating>2050</rapid_rating><rapid_k>40</rapid_k><blitz_rating/></player>\n</playerslist>"
)


def read(text, **options):
    return read_list(text.encode(), "list", **options)


def test_every_column_of_a_spreadsheet():
    found = read(
        "id,fide_id,name,federation,birth_year,rating,sex,title,k,total_games,games,status\n"
        "11,900011,Quill,isl,05/06/1979,2150,w,wf,20,88,7,inactive\n"
    )
    assert found.rows == (ListRow(2, 11, "Quill", "ISL", 1979, 2150, "F", "WFM", 20, 88, "inactive", 900011),)
    assert read("FIDE ID,rating,games\n900011,2150,7\n").rows == (ListRow(2, 900011, rating=2150, possible_total=7),)


def test_a_newcomers_games():
    header = "id,rating,newcomer_games,newcomer_score,newcomer_average\n"
    found = read(header + "1,,5,2½,1700\n2,,5,,1700\n3,,5,6,1700\n4,1500,5,2,1700\n5,,5,2.3,1700\n6,1500,0,0,0\n")
    assert found.rows == (
        ListRow(2, 1, newcomer_games=5, newcomer_score=Decimal("2.5"), newcomer_average=1700),
        ListRow(7, 6, rating=1500),
    )
    assert [error.line for error in found.errors] == [3, 4, 5, 6]


def test_the_edges_of_each_range():
    good = "1,1,1850\n999999999999,4000,2200\n"
    bad = "0,1,\n1000000000000,1,\n2,4001,\n3,-5,\n4,1,1849\n5,1,2201\n6,1,79\n1,1,\n7,9999,1\n"
    found = read("id,rating,birth_year\n" + good + bad)
    assert [row.id for row in found.rows] == [1, 999_999_999_999]
    assert [error.line for error in found.errors] == list(range(4, 13))


@pytest.mark.parametrize(
    "text",
    [
        SINGLE + line(ZOE | {110: "2150", 116: "7", 120: "20", 123: "1979", 129: "wi"}),
        COMBINED + line(ZOE | FIGURES | {159: "wi"}),
        COMBINED + line(ZOE | FIGURES | {159: "wi"}).replace("Zoë ", "Zoë"),
        COMBINED + line(ZOE | FIGURES | {95: "X" * 14, 159: "wi"}).replace("X" * 14, "IA,FST,IO,FI,NA,SI,DI"),
        "ID number Name   TitlFed  July11 GamesBorn  Flag\n"
        + line({7: "11", 11: "Quill, Zoë", 45: "wf", 49: "ISL", 54: "2150", 62: "7", 65: "1979", 71: "wi"}),
        "\n" + line({7: "11", 11: "Quill, Zoë", 45: "wf", 49: "ISL", 54: "2150", 62: "7", 65: "05.06.79", 77: "wi"}),
        "\n" + line({10: "11", 13: "Quill, Zoë", 46: "wf", 52: "ISL", 61: "2150", 70: "7", 72: "05.06.1979", 83: "wi"}),
    ],
    ids=["2013", "combined", "padded by bytes", "long titles", "2011", "2003", "2001"],
)
def test_each_txt_layout(text):
    found = read(text)
    assert found.errors == ()
    assert found.rows == (
        ListRow(2, 11, "Quill, Zoë", "ISL", 1979, 2150, "F", "WFM", found.rows[0].k, None, "inactive"),
    )


@pytest.mark.parametrize("text", [COMBINED + line(ZOE | FIGURES | {159: "w"}), XML], ids=["txt", "xml"])
def test_the_pool_picks_the_columns_and_a_woman_is_active(text):
    rows = [read(text, pool=pool).rows[0] for pool in ("standard", "rapid", "blitz")]
    assert [(row.rating, row.k, row.status, row.line) for row in rows] == [
        (2150, 20, "active", 2),
        (2050, 40, "active", 2),
        (None, None, "active", 2),
    ]
    with pytest.raises(BadFile, match="solving ratings"):
        read(text, pool="solving")


def test_a_txt_header_with_a_heading_twice_is_refused():
    with pytest.raises(BadFile, match="a heading twice"):
        read(COMBINED.replace("Flag", "WTit") + line(ZOE | FIGURES))


def test_a_txt_row_that_is_shifted_or_cut_is_an_error():
    row = line(ZOE | FIGURES)
    for bad in (row.replace("Zoë", "Zoë Long"), row[:116]):
        found = read(COMBINED + bad)
        assert (found.rows, len(found.errors)) == ((), 1)


def test_the_filter_by_federation():
    text = "id,fed,rating\n1,ISL,1500\n2,NOR,oops\n3,Iceland,1500\n"
    found = read(text, federation="isl")
    assert ([row.id for row in found.rows], [error.line for error in found.errors]) == ([1], [4])
    with pytest.raises(BadFile, match="whose federation is FAI"):
        read("id,fed,rating\n1,ISL,1500\n", federation="FAI")


def test_xml_in_its_declared_encoding():
    data = ('<?xml version="1.0" encoding="ISO-8859-1"?>' + XML).encode("latin-1")
    assert read_list(data, "list").rows[0].name == "Quill & Zoë"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE p [<!ENTITY a "aaa">]>' + XML.replace("&amp;", "&a;"), "never expanded"),
        (XML[:-20], "line 2: the XML is damaged or cut short"),
        ("<a>" * 2000, "nested elements"),
    ],
    ids=range(3),
)
def test_bad_xml(text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)


def test_zip(monkeypatch):
    data = zipped({"rapid_jun13frl.xml": XML, "__MACOSX/._x": "junk"})
    found = read_list(data, "download.zip")
    assert found.rows[0].rating == 2150
    assert "named like FIDE's rapid list" in messages(found.warnings)
    with pytest.raises(BadFile, match="should hold one file"):
        read_list(zipped({"a.xml": XML, "b.xml": XML}), "download.zip")
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    with pytest.raises(BadFile, match="100 bytes when unpacked"):
        read_list(data, "download.zip")


def test_too_many_players(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LIST_PLAYERS", 2)
    with pytest.raises(BadFile, match="2 players"):
        read("id,rating\n1,\n2,\n3,\n")


SHEET = ListSheet(
    "standard",
    date(2024, 3, 1),
    1,
    "ab12",
    [SheetRow(11, None, "=Quill", "ISL", "F", "WFM", 1979, 2150, 7, 20, "inactive", -12, 0, 0)],
)


def test_written_txt_and_xml_are_in_fides_layouts():
    header, row = write_list(SHEET, "txt").decode().splitlines()
    labels = LABELS | {110: "FOA", 114: "MAR24", 120: "Gms", 124: "K", 127: "B-day", 133: "Flag"}
    assert header + "\n" == line(labels)
    assert row.rstrip() + "\n" == line(
        ZOE | {16: "=Quill", 85: "WFM", 114: "2150", 120: "7", 124: "20", 127: "1979", 133: "wi"}
    )
    written = ElementTree.fromstring(write_list(SHEET, "xml")).find("player")
    assert [written.findtext(tag) for tag in ("fideid", "rating", "games", "flag")] == ["11", "2150", "7", "wi"]


def test_a_name_is_never_a_formula_and_a_loss_stays_a_number():
    assert write_list(SHEET, "csv").decode().splitlines()[1] == "11,,'=Quill,ISL,F,WFM,1979,2150,7,20,inactive,-12,0,0"
    page = openpyxl.load_workbook(BytesIO(write_list(SHEET, "xlsx"))).active
    assert (page["C2"].value, page["C2"].data_type, page["L2"].value) == ("=Quill", "s", -12)


def test_xlsx_holds_no_trace_of_the_clock():
    data = write_list(SHEET, "xlsx")
    properties = openpyxl.load_workbook(BytesIO(data)).properties
    assert properties.created.date() == properties.modified.date() == SHEET.date
    assert {member.date_time[0] for member in ZipFile(BytesIO(data)).infolist()} == {1980}
    assert write_list(SHEET, "xlsx") == data
