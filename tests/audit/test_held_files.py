import pytest

from tests.audit.sample import edited, failing, meddle


def exported(office, name, *options, day="2009-09-01"):
    office.run("list", "export", office.folder / name, "--date", day, *options)
    return office.folder / name


def verdict(office, path):
    return office.read("audit", "verify", "--file", path)["files"][0]


def test_reports_and_opening_lists_are_known_by_their_bytes(sample):
    opening, report, corrected = (sample.folder / f"table-{number}.csv" for number in (1, 2, 3))
    assert "opening list of 2009-07-01 in entry 4, in force" in verdict(sample, opening)["message"]
    assert "report of CUP in entry 6, replaced by entry 8" in verdict(sample, report)["message"]
    assert "in entry 8, in force" in verdict(sample, corrected)["message"]
    assert "no report or opening list has its SHA-256" in failing(
        sample, "audit", "verify", "--file", edited(report, "1-0", "1/2-1/2")
    )
    report.write_bytes(report.read_bytes().replace(b"\r\n", b"\n"))
    assert "but for its line ends" in verdict(sample, report)["message"]
    sample.run("results", "withdraw", "CUP", "--reason", "Never played")
    assert "withdrawn since" in verdict(sample, corrected)["message"]


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx", "txt", "xml"])
def test_an_exported_list_is_known_by_its_figures_even_after_an_erasure(sample, kind):
    path = exported(sample, f"held.{kind}")
    sample.run("player", "erase", 1, "--reason", "Asked")
    assert verdict(sample, path)["event"] == 7


@pytest.mark.parametrize(
    ("kind", "pattern", "replacement", "said"),
    [
        ("csv", ",2008,", ",2018,", "Player 1: rating 2018 in the file, 2008 on record."),
        ("csv", ",active,8,", ",active,9,", "Player 1: change 9 in the file, 8 on record."),
        ("csv", r"\n3,.*\n", "\n", "Player 3 is on the list, but not in the file."),
        ("csv", r"\n3,", "\n4,", "Player 4 is in the file, but not on the list."),
        ("json", '"k": 15', '"k": 25', "Player 1: k 25 in the file, 15 on record."),
        ("json", r'"digest": "\w+"', '"digest": "0"', "gives its digest as '0'"),
        ("json", '"date": "2009-09-01"', '"date": "2009-10-01"', "no such list is published (standard 2009-10-01)"),
        ("json", r"\]\}", "", "is not a list in JSON"),
        ("txt", "2008  1 ", "2008  7 ", "Player 1: games 7 in the file, 1 on record."),
        ("txt", "SEP09", "NOV09", "nearest to the standard list of 2009-11-01"),
        ("xml", "<games>1<", "<games>2<", "Player 1: games 2 in the file, 1 on record."),
        ("xml", "<flag><", "<flag>i<", "Player 1: status 'inactive' in the file, 'active' on record."),
    ],
)
def test_what_differs_is_named(sample, kind, pattern, replacement, said):
    path = edited(exported(sample, f"held.{kind}"), pattern, replacement)
    assert said in failing(sample, "audit", "verify", "--file", path)


def test_a_list_that_another_program_saved_again_still_matches(sample):
    header, *rows = (
        exported(sample, "held.csv").read_text(encoding="utf-8-sig").replace(",2008,", ",2008.0,").splitlines()
    )
    (resaved := sample.folder / "resaved.csv").write_text("\n".join(["Ratings", header, *reversed(rows)]), "cp1252")
    assert verdict(sample, resaved)["event"] == 7
    assert verdict(sample, edited(exported(sample, "held.json"), '"rating": 2008', '"rating": "2008"'))["event"] == 7


def test_a_list_as_corrected_is_not_the_one_that_was_published(sample):
    said = failing(sample, "audit", "verify", "--file", exported(sample, "held.csv", "--corrected"))
    assert "list of 2009-09-01 (entry 7) as corrected since" in said


def test_an_earlier_revision_is_on_record_as_such(sample):
    path = exported(sample, "held.xml", day="2009-11-01")
    sample.run("results", "withdraw", "CUP", "--reason", "Never played", "--on", "2009-11-02")
    sample.run("list", "reissue", "--reason", "Withdrawn", "--on", "2009-11-03")
    assert "revision 1 of 2 (entry 9)" in verdict(sample, path)["message"]


def test_a_file_under_fide_ids_is_recognised(sample):
    sample.run("player", "amend", 1, "--fide-id", 555)
    assert verdict(sample, exported(sample, "held.txt", "--ids", "fide"))["event"] == 7


def test_another_name_is_pointed_out(sample):
    path = edited(exported(sample, "held.csv"), "Marrowby, Tobias", "Impostor, Invented")
    assert "another name for 1 player: 2." in verdict(sample, path)["message"]


def test_a_file_is_judged_by_the_events_and_not_by_the_cache(sample):
    held = exported(sample, "held.csv")
    held.write_bytes(held.read_bytes().replace(b",2008,", b",2108,"))
    meddle(sample, "UPDATE layers SET value = replace(value, '2008', '2108') WHERE kind = 'rows' AND seq = 7")
    said = failing(sample, "audit", "verify", "--file", held)
    assert "rating 2108 in the file, 2008 on record" in said


def test_an_extract_is_nearest_to_the_list_that_it_agrees_with(office):
    office.open_with("2009-07-01", {1: 2100})
    office.open_with("2009-09-01", dict.fromkeys(range(1, 9), 2000))
    extract = exported(office, "list.csv")
    extract.write_bytes(b"".join(extract.read_bytes().splitlines(keepends=True)[:2]))
    assert "nearest to the standard list of 2009-09-01" in failing(office, "audit", "verify", "--file", extract)
