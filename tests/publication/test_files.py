"""`list export`. The files are read back by other code than the project's own."""

import csv
import hashlib
import json
from datetime import date
from io import BytesIO, StringIO
from xml.etree import ElementTree

import openpyxl
import pytest

from ledger.publication.files import KINDS, file_name

RATINGS = [(1, 2200), (2, 2008), (3, 1993), (4, 1800), (5, 1700), (6, 1600)]
FORMULAS = ['=HYPERLINK("x") <b>&', "-Dash", "+Plus", "@At"]


def export(office, kind, *options):
    path = office.folder / f"list.{kind}"
    office.run("list", "export", path, *options)
    return path.read_bytes()


def rows(data, kind):
    """Each player as a dict with at least `id`, `name` and `rating`."""
    if kind == "json":
        return json.loads(data)["players"]
    if kind == "csv":
        return list(csv.DictReader(StringIO(data.decode())))
    if kind == "xlsx":
        header, *cells = openpyxl.load_workbook(BytesIO(data)).active.values
        return [dict(zip(header, row, strict=True)) for row in cells]
    if kind == "xml":
        players = ElementTree.fromstring(data).findall("player")
        return [{"id": p.findtext("fideid")} | {child.tag: child.text for child in p} for p in players]
    lines = data.decode().split("\r\n")[1:-1]
    return [{"id": line[:15], "name": line[15:76].strip(), "rating": line[113:119]} for line in lines]


def ratings(data, kind):
    return [(int(row["id"]), int(row["rating"])) for row in rows(data, kind)]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_holds_the_list_and_keeps_it_after_a_correction(march, kind):
    before = export(march, kind)
    assert ratings(before, kind) == RATINGS
    assert rows(before, kind)[0]["name"] == ("Ni Fhearnog, Sile" if kind == "txt" else "Ní Fhearnóg, Síle")
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "Reversed")
    assert export(march, kind, "--date", "2010-03-01") == before
    assert ratings(export(march, kind, "--corrected"), kind)[1:3] == [(3, 2008), (2, 1993)]


def test_the_digest_can_be_worked_out_from_a_public_csv(march):
    players = sorted(rows(export(march, "csv", "--public"), "csv"), key=lambda row: int(row["id"]))
    lines = "".join("{id},{rating},{k},{games},{status}\n".format(**row) for row in players)
    digest = hashlib.sha256(f"rating-ledger list 1\nstandard\n2010-03-01\n{lines}".encode()).hexdigest()
    assert json.loads(export(march, "json"))["digest"] == digest
    assert digest.encode() in export(march, "xml")


def test_txt_has_fides_columns(march):
    header, line, *_ = export(march, "txt").decode().split("\r\n")
    first_columns = {"Name": 16, "Fed": 77, "Sex": 81, "WTit": 90, "MAR10": 114, "Gms": 120, "B-day": 127, "Flag": 133}
    assert {label: header.index(label) + 1 for label in first_columns} == first_columns
    spans = (77, 79), (81, 81), (85, 89), (90, 94), (114, 119), (120, 123), (124, 126), (127, 132), (133, 136)
    cells = [line[first - 1 : last].strip() for first, last in spans]
    assert cells == ["IRL", "F", "WFM", "WFM", "2200", "0", "15", "1970", "w"]


def test_names_that_look_like_formulas_stay_text(march):
    assert [row["name"] for row in rows(export(march, "csv"), "csv")[2:]] == [f"'{name}" for name in FORMULAS]
    names = openpyxl.load_workbook(BytesIO(export(march, "xlsx"))).active["C"][3:]
    assert [(cell.value, cell.data_type) for cell in names] == [(name, "s") for name in FORMULAS]
    assert [row["name"] for row in rows(export(march, "xml"), "xml")[2:]] == FORMULAS


@pytest.mark.parametrize("kind", KINDS)
def test_a_public_file_keeps_a_private_players_figures_and_nothing_else(march, kind):
    assert rows(export(march, kind, "--name-private"), kind)[1]["name"] == "Hushwell, Tam"
    data = export(march, kind, "--public", "--ids", "fide")
    assert ratings(data, kind)[1] == (2, 2008)
    assert not any(secret in str(rows(data, kind)) for secret in ("Hushwell", "2500022", "1997"))


def test_a_duplicate_on_an_old_list_is_as_private_as_its_survivor(march):
    march.run("player", "merge", 4, "--into", 2, "--reason", "One person")
    assert [row["id"] for row in rows(export(march, "json", "--public"), "json") if not row["name"]] == [2, 4]


@pytest.mark.parametrize("kind", ["txt", "xml"])
def test_pairing_files_carry_the_ids_asked_for_and_say_what_they_lack(march, kind):
    path = march.folder / f"list.{kind}"
    assert "5 players with another FIDE id" in march.run("list", "export", path, "--name-private").stderr
    assert "1 player without a FIDE id" in march.run("list", "export", path, "--ids", "fide", "--name-private").stderr
    assert [id for id, _ in ratings(path.read_bytes(), kind)] == [2500011, 2500022, 2500033, 4, 2500055, 2500066]


def test_a_number_that_would_mean_two_players_is_refused(march):
    march.run("player", "amend", 1, "--fide-id", 4)
    assert "share a number: 4" in march.refused("list", "export", march.folder / "list.txt", "--ids", "fide")
    assert not (march.folder / "list.txt").exists()


def test_files_say_which_revision_they_are_and_whether_it_is_corrected(march):
    march.run("results", "correct", "A", march.games([(2, 3, 0.5)]), "--reason", "A draw")
    assert b"revision 1 as corrected" in export(march, "xml", "--corrected")
    assert json.loads(export(march, "json", "--corrected"))["kind"] == "corrected"
    march.run("list", "reissue", "--reason", "A draw")
    assert json.loads(export(march, "json"))["revision"] == 2
    assert b"revision 2," in export(march, "xml")
    assert openpyxl.load_workbook(BytesIO(export(march, "xlsx"))).sheetnames == ["standard 2010-03-01 rev 2"]
    assert ratings(export(march, "csv", "--revision", 1), "csv") == RATINGS
    assert file_name("rapid", date(2010, 3, 1), "csv", revision=1) == "rapid-2010-03-01.csv"
    assert (
        file_name("rapid", date(2010, 3, 1), "xml", revision=2, corrected=True) == "rapid-2010-03-01-r2-corrected.xml"
    )


def test_the_kind_comes_from_the_option_or_the_extension_in_any_case(march):
    assert export(march, "dat", "--kind", "csv") == export(march, "CSV") == export(march, "csv")


@pytest.mark.parametrize(
    ("name", "options", "status", "cause"),
    [
        ("list.pdf", [], 2, "does not say what to write"),
        ("csv", [], 2, "does not say what to write"),
        ("no/list.csv", [], 1, "Cannot write"),
        ("ledger.db", ["--kind", "csv"], 1, "is a database"),
        ("old.csv", ["--date", "2010-05-01"], 1, "list of 2010-05-01 is not published yet"),
        ("old.csv", ["--revision", "2"], 1, "no revision 2"),
        ("old.csv", ["--pool", "solving"], 1, "no list yet"),
        ("bulletin.txt", ["--corrected"], 1, "none for a list as corrected"),
        ("bulletin.txt", ["--date", "2010-01-01"], 1, "none for an opening list"),
        ("bulletin.txt", ["--key", "no.key"], 1, "no.key"),
    ],
)
def test_bad_requests_are_named_and_touch_no_file(march, name, options, status, cause):
    (march.folder / "old.csv").write_text("kept")
    assert cause in march.refused("list", "export", march.folder / name, *options, status=status)
    assert sorted(path.name for path in march.folder.iterdir()) == ["ledger.db", "old.csv"]
    assert (march.folder / "old.csv").read_text() == "kept"
