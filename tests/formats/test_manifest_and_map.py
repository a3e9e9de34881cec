"""Every tournament and player is invented."""

from datetime import date
from decimal import Decimal

import pytest

from ledger.errors import BadFile
from ledger.formats.reports.manifest import ManifestRow, read_manifest
from ledger.formats.reports.player_map import read_map, write_map

HEADER = "code,name,start,end,system,registered,received,file"


def test_a_manifest_with_every_column():
    text = (
        f"{HEADER},pool,official,coefficient,Max score,series,place\n"
        "A,Cup,01/02/2010,03/02/2010,Round Robin,15/12/2009,04/02/2010,old\\a.csv,Solving,YES,2.5,90,Cups,Vik\n"
    )
    start, end, registered, received = date(2010, 2, 1), date(2010, 2, 3), date(2009, 12, 15), date(2010, 2, 4)
    details = "old/a.csv", "solving", True, Decimal("2.5"), 90, "Cups", "Vik"
    assert read_manifest(text.encode(), "m.csv") == (
        ManifestRow(2, "A", "Cup", start, end, "round-robin", registered, received, *details),
    )


def test_ambiguous_dates_need_an_order():
    data = f"{HEADER}\nA,Cup,01/02/2010,03/02/2010,,01/01/2010,04/02/2010,a.csv\n".encode()
    with pytest.raises(BadFile, match=r"line 2: .* could be 2010-01-02 or 2010-02-01"):
        read_manifest(data, "m.csv")
    (row,) = read_manifest(data, "m.csv", date_order="mdy")
    assert (row.start, row.system, row.pool, row.official) == (date(2010, 1, 2), "swiss", "standard", False)


def test_every_fault_of_a_manifest_is_listed():
    text = (
        f"{HEADER},official\n"
        "A,Cup,2010-02-03,2010-02-01,knockout,2010-01-01,2010-02-04,a.csv,maybe\n"
        "a,,2010-02-30,2010-03-01,swiss,soon,,b.csv,no\n"
    )
    with pytest.raises(BadFile) as refusal:
        read_manifest(text.encode(), "m.csv")
    causes = "before the start", "knockout", "maybe", "also on line 2", "name is empty", "2010-02-30", "soon"
    assert [cause for cause in causes if cause not in str(refusal.value)] == []


def test_a_misspelt_optional_column_is_passed_on_as_a_warning():
    text = f"{HEADER},oficial\nA,Cup,2010-02-01,2010-02-01,,2010-01-01,2010-02-04,a.csv,yes\n"
    assert '"oficial"' in read_manifest(text.encode(), "m.csv")[0].warnings[0].message


def test_a_map_once_filled_in():
    blank = write_map([("Quill, Zoë", "a"), ("=Marsh", "b"), ("#3 Reed", "c"), ("Sedge", "d")])
    assert read_map(blank.encode(), "map.csv") == {}
    filled = blank.replace(",,a", ",11.0,a").replace(",,b", ",New,b").replace(",,c", ",guest,c")
    assert read_map(filled.encode(), "map.csv") == {"Quill, Zoë": 11, "=Marsh": "new", "#3 Reed": "guest"}


def test_every_fault_of_a_map_is_listed():
    with pytest.raises(BadFile, match=r"(?s)line 2.*gest.*line 4.*gives 5.*line 5.*no player"):
        read_map(b"player,id\nQuill,gest\nMarsh,5\nMarsh,6\n,7\n", "map.csv")
