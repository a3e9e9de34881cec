"""A file replaces only an earlier output of its own kind."""

import shutil

import pytest

from ledger.common.file_modes import is_for_owner_only
from tests.support.office import Office
from tests.support.programs import ROOT, SHARED, needs_shared
from tests.titles import events

# By kind of output. Each command ends where the file's name goes.
WRITERS = {
    "list": "list export --kind csv",
    "bulletin": "list export --kind bulletin",
    "report": "results export A",
    "rules": "rules export",
    "log": "audit export",
    "history": "audit history",
    "audit": "audit report --out",
    "year": "stats year 2010 --out",
    "comparison": "rules compare current --out",
    "certificate": "player certificate 1",
}


@pytest.mark.parametrize("kind", WRITERS)
def test_an_output_replaces_its_own_kind_and_an_empty_file_and_nothing_else(march, kind):
    folder = march.folder / "files"
    folder.mkdir()
    for name, command in WRITERS.items():
        march.run(*command.split(), folder / name)
    march.run("audit", "keygen", folder / "key")
    march.run("db", "backup", folder / "backup")
    (folder / "notes").write_text("Ring the arbiter.\n")
    shutil.copy(ROOT / "examples" / "spring-open.trf", folder / "arbiters")
    shutil.copy(ROOT / "examples" / "list-2009-04.csv", folder / "opening")
    (folder / "link").symlink_to("key")
    for other in (path for path in folder.iterdir() if path.name != kind):
        before = other.read_bytes()
        assert "left untouched" in march.refused(*WRITERS[kind].split(), other)
        assert other.read_bytes() == before
    (folder / "empty").touch()
    for name in (kind, "empty"):
        march.run(*WRITERS[kind].split(), folder / name)
    assert (folder / "empty").read_bytes() == (folder / kind).read_bytes()


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx", "txt", "xml"])
def test_a_list_replaces_any_earlier_list(march, kind):
    path = march.folder / f"list.{kind}"
    combined = [["--combined"]] if kind in ("txt", "xml") else []
    for options in [[], ["--women"], ["--corrected"], ["--date", "2010-01-01"], *combined, []]:
        march.run("list", "export", path, *options)


def test_a_letter_and_a_norm_certificate_are_private_and_replace_only_their_own_kind(tmp_path):
    office = Office(tmp_path).init("--on", "2024-11-01")
    office.open_with("2025-01-01", {events.ANN: {"rating": 2410, "name": "Invented, Ann", "sex": "F"}})
    events.file(office, "OPEN", events.gauntlet(office, "111111111"))
    office.register("CUP", "2025-06-10")
    office.run("tournament", "reject", "CUP", "--reason", "No venue")
    office.run("appeal", "lodge", "CUP", "--reason", "There is one")
    office.run("appeal", "withdraw", "CUP")
    letter = ["appeal", "letter", "CUP"], tmp_path / "letter.html"
    certificate = ["norm", "certificate", "--title", "GM", "OPEN", events.ANN], tmp_path / "norm.html"
    for command, path in (letter, certificate) * 2:
        office.run(*command, path)
        assert is_for_owner_only(path)
    assert "is not an appeal letter" in office.refused(*letter[0], certificate[1])


def test_the_checker_replaces_only_a_checker(march):
    history, checker = march.folder / "history.jsonl", march.folder / "checker.pyz"
    for _ in range(2):
        march.run("audit", "history", history, "--checker", checker)
    checker.unlink()
    march.run("list", "export", checker, "--kind", "xlsx")
    assert "is not the checker" in march.refused("audit", "history", history, "--checker", checker)


def test_an_export_that_went_on_record_is_not_replaced(march):
    report = march.folder / "a.trf"
    march.run("results", "export", "A", report, "--name-private")
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "Reversed")
    march.run("results", "correct", "A", report, "--reason", "It was right at first")
    assert "is on record in event" in march.refused("results", "export", "A", report)


def test_an_exported_list_that_opened_another_ledger_is_not_replaced_there(march):
    opening, office = march.folder / "opening.csv", Office(march.folder / "other").init()
    march.run("list", "export", opening, "--name-private")
    office.run("list", "import", opening, "--date", "2010-03-01")
    assert "is on record in event" in office.refused("list", "export", opening)


@needs_shared
def test_no_real_report_passes_for_an_export(march):
    for report in (SHARED / "data" / "reports").glob("*.trf"):
        copy = shutil.copy(report, march.folder / "copy.trf")
        assert "left untouched" in march.refused("results", "export", "A", copy)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("largest_gap = 350", "largest_gap = 300"),
        lambda text: text + "\n[[standard]]\neffective = 2030-01-01\nfloor = 1000\n",
        lambda text: "# Agreed at the congress.\n" + text,
    ],
)
def test_a_rule_book_is_replaced_only_until_it_is_edited(march, edit):
    path = march.folder / "ours.toml"
    march.run("rules", "export", path, "--rulebook", "fide")
    march.run("rules", "export", path)
    edited = edit(path.read_text("utf-8")).encode()
    path.write_bytes(edited)
    assert "left untouched" in march.refused("rules", "export", path)
    assert path.read_bytes() == edited


@pytest.mark.parametrize(
    ("command", "name"),
    [("results export A", "a.trf"), *(("list export", f"list.{kind}") for kind in ("csv", "json", "txt", "xml"))],
)
def test_a_list_or_a_report_is_replaced_only_until_it_is_edited(march, command, name):
    path = march.folder / name
    march.run(*command.split(), path)
    march.run("player", "amend", 3, "--name", "Renamed, Rita")
    march.run(*command.split(), path)
    assert b"Rita" in path.read_bytes()
    edited = path.read_bytes().replace(b"Rita", b"Rina")
    path.write_bytes(edited)
    assert "may have been edited" in march.refused(*command.split(), path)
    assert path.read_bytes() == edited
