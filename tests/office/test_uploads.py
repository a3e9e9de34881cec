"""A file may come as bytes with a name. All players are invented."""

from datetime import date
from hashlib import sha256

import pytest

from ledger import api, formats, office, reports, titles
from ledger.formats import limits

LIST = b"id,name,rating\n1,Invented One,2000\n2,Invented Two,1900\n"
REPORT = b"round,white,black,result\n1,1,2,1-0\n"
MAP = b"player,id\nInvented One,1\n"
NORM_SHEET = b"round,opponent,rating,title,federation,result\n1,Invented One,2400,IM,IRL,1\n"


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (api.opening_list, LIST),
        (api.submission, REPORT),
        (reports.player_map, MAP),
        (titles.read_sheet, NORM_SHEET),
        (lambda source: office.exhibits([source]), b"\x00any bytes"),
    ],
)
def test_bytes_are_read_as_the_same_file_on_disk_is(tmp_path, read, data):
    (path := tmp_path / "sent.csv").write_bytes(data)
    assert read(api.Upload("sent.csv", data)) == read(path)


def test_a_list_and_a_report_are_recorded_from_bytes(tmp_path):
    event = api.Registration(name="Open", start=date(2009, 7, 10), end=date(2009, 7, 10))
    opening, report = api.opening_list(api.Upload("list.csv", LIST)), api.submission(api.Upload("open.csv", REPORT))
    with api.Ledger.create(tmp_path / "ledger.db") as ledger:
        ledger.write(lambda action: api.import_list(action, "standard", date(2009, 7, 1), opening))
        ledger.write(lambda action: api.register(action, "OPEN", event), on=date(2009, 6, 1))
        receipt = ledger.write(lambda action: api.submit(action, "OPEN", report), on=date(2009, 7, 11))
    assert receipt.entries[-1].event.file == sha256(REPORT).hexdigest()


def test_bytes_have_the_limit_of_a_file():
    too_long = api.Upload("long.csv", REPORT.ljust(limits.MAX_REPORT_BYTES + 1))
    for read in (api.submission, reports.player_map):
        with pytest.raises(api.BadFile, match=r"long\.csv is over the limit of 30,000,000 bytes"):
            read(too_long)


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("C:\\Users\\Una\\open.trf", "open.trf"),
        ("../../open.trf", "open.trf"),
        ("a\n\x1b.trf", "a ?.trf"),
        ("", "unnamed"),
    ],
)
def test_only_a_printable_name_without_folders_is_kept(sent, kept):
    assert formats.name_of(api.Upload(sent, b"")) == kept
