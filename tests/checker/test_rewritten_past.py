"""A kept bulletin against a federation that built its ledger again, with one old result changed."""

import json
import re
import shutil
from hashlib import sha256
from textwrap import wrap

import pytest

from checker.command import main
from checker.verdict import check
from tests.checker.federation import lines_of, written
from tests.support.office import Office

LISTS = "2025-02-01", "2025-03-01", "2025-04-01"


def built(office, first_score):
    """The first result is declined after its list, so that later lists bear no trace of it."""
    for pool in "standard", "rapid":
        office.open_with("2025-01-01", {1: 2000, 2: 2000}, "--pool", pool)
    for code, day, score in ("A", "2025-01-10", first_score), ("B", "2025-01-11", 0.5):
        office.play(code, day, [(1, 2, score)])
    office.publish(LISTS[0])
    office.run("tournament", "decline", "A", "--reason", "Never played", "--on", "2025-02-10")
    for day in LISTS[1:]:
        office.publish(day)
    office.publish_through(LISTS[-1], "rapid")
    office.history = written(office, "history")
    return office


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory):
    """The true one and the rewritten one. They have one id and one key."""
    true, rewritten = (Office(tmp_path_factory.mktemp(name)) for name in ("true", "rewritten"))
    true.init("--rulebook", "fide", "--on", "2024-11-01")
    shutil.copy(true.db, rewritten.db)
    true.run("audit", "keygen", true.folder / "key")
    return built(true, 1), built(rewritten, 0)


def bulletin(office, pool="standard", day=LISTS[-1]):
    path = office.folder / f"{pool}-{day}-bulletin.txt"
    office.run("list", "export", path, "--pool", pool, "--date", day, "--key", office.folder / "key")
    return path


def test_only_an_earlier_list_differs(ledgers):
    true, rewritten = (
        [one.digest for one in check(office.history).lists if one.pool == "standard"] for office in ledgers
    )
    assert [one == other for one, other in zip(true, rewritten, strict=True)] == [True, False, True, True]


@pytest.mark.parametrize("pool", ["standard", "rapid"])
def test_a_later_bulletin_of_any_pool_shows_it(ledgers, capsys, pool):
    true, rewritten = ledgers
    kept = [str(bulletin(true, pool)), "--public-key", str(true.folder / "key.pub")]
    assert main([str(true.history), *kept]) == 0
    assert main([str(rewritten.history), *kept]) == 1
    said = capsys.readouterr().out
    assert "pins other standard lists than the history has" in said and "pins other rapid" not in said
    assert f"The first difference is at the standard list of {LISTS[0]}." in said


def test_marks_survive_a_mail_and_decide_nothing(ledgers, tmp_path):
    true, rewritten = ledgers
    text, kept = bulletin(true).read_text("utf-8"), tmp_path / "kept.txt"
    kept.write_text("\n".join(f"> {line}" for line in wrap(text, 30, break_long_words=False, break_on_hyphens=False)))
    assert LISTS[0] in check(rewritten.history, [kept]).problems[0].message
    for marks in "", "rating-ledger list marks 1\nstandard 00":
        kept.write_text(text.partition("rating-ledger list marks")[0] + marks)
        assert check(true.history, [kept]).ok
        assert "was changed, added or removed" in check(rewritten.history, [kept]).problems[0].message


def test_an_older_bulletin_is_told_as_confirming_only_its_own_list(ledgers, tmp_path, capsys):
    true, rewritten = ledgers
    text, cut = re.subn(r"(?s)rating-ledger lists so far.*?\n\n", "", bulletin(true).read_text("utf-8"))
    (older := tmp_path / "older.txt").write_text(text)
    assert cut == 1
    assert main([str(rewritten.history), str(older), "--public-key", str(true.folder / "key.pub")]) == 0
    said = capsys.readouterr().out
    assert "Confirmed by an older bulletin: the standard list of 2025-04-01.\n" in said
    assert "every list of every pool" not in said and "Whether the other lists are those that were announced" in said
    assert len(check(rewritten.history, [older]).confirmed) == 1


def test_the_pins_are_as_the_manual_describes_them(ledgers):
    true, pins = ledgers[0], {}
    for line in lines_of(true.history)[1:]:
        if line["type"] in ("list.imported", "list.published"):
            body = line["body"]
            values = [
                line["type"],
                line["dated_on"],
                body["date"],
                body.get("revision"),
                body.get("digest"),
                body["rows"],
            ]
            own = sha256(json.dumps(values, separators=(",", ":"), sort_keys=True).encode()).hexdigest()
            pins[body["pool"]] = sha256((pins.get(body["pool"], "") + own).encode()).hexdigest()
    block = f"through rapid 2025-04-01 revision 1\nstandard {pins['standard']}\nrapid {pins['rapid']}\nend\n"
    assert block in bulletin(true, "rapid").read_text("utf-8")


def test_a_bulletin_stays_the_same_and_true_whatever_comes_later(ledgers, tmp_path):
    office = Office(tmp_path)
    shutil.copy(ledgers[0].db, office.db)
    shutil.copy(ledgers[0].folder / "key", tmp_path)
    office.open_with("2025-04-01", {1: 1900}, "--pool", "blitz")
    office.publish("2025-05-01")
    kept = bulletin(office, day="2025-05-01")
    before = kept.read_bytes()
    office.run("list", "withdraw", "--pool", "blitz", "--date", "2025-04-01", "--reason", "A wrong file")
    office.run("list", "annul", "--pool", "rapid", "--from", LISTS[-1], "--reason", "Too early")
    office.publish_through("2025-05-01", "rapid")
    office.publish("2025-06-01")
    assert b"\nblitz " in before and bulletin(office, day="2025-05-01").read_bytes() == before
    assert all(check(written(office, kind), [kept]).ok for kind in ("history", "export"))
