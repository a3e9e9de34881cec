"""The public history: what it shows, what it withholds, and what a change to it does."""

import re

import pytest

from checker.verdict import check
from ledger.events.codec import decode
from tests.checker import federation as people
from tests.checker.federation import body_of, checked, lines_of


def birth_years(federation):
    tables = [line["body"]["players"] for line in lines_of(federation.history)[1:] if "players" in line["body"]]
    return {id: year for table in tables for id, year in zip(table["id"], table["birth_year"], strict=True)}


def test_it_gives_the_digests_that_the_ledger_published(federation):
    verdict, replayed = check(federation.history), federation.read("audit", "replay")["lists"]
    assert verdict.ok
    assert [one.digest for one in verdict.lists] == [one["digest"] for one in replayed]


def test_it_holds_no_name_reason_officer_or_private_particular(federation):
    history, export = federation.history.read_text(), federation.export.read_text()
    secrets = "Zname1 Zguest Zorganiser Zarbiter Zreason Zgrounds Zrequest Zchair Zofficer Zfounder Zevent Zplace"
    for secret in [*secrets.split(), "7770003", "fide_id", "private", "acted_by", "account", "recorded_at"]:
        assert secret in export
        assert secret not in history
    rows = lines_of(federation.export)[1:]
    digests = {digest for r in rows for digest in decode(r["seq"], r["type"], r["version"], r["body"]).sealed()}
    assert digests and digests.isdisjoint(re.findall("[0-9a-f]{64}", history))


def test_a_withheld_birth_year_says_no_more_than_the_k_on_the_list(federation):
    listed = federation.listed("2025-02-01")
    assert [listed[id]["k"] for id in people.BORN] == [40, 40, 20, 40, 40]
    # A junior's K in 2025 shows a birth in 2007 or later. A beginner has that K at any age, so it shows nothing.
    withheld = {people.PRIVATE_JUNIOR: 2007, people.ERASED_JUNIOR: 2007}
    assert birth_years(federation) == {1: 1970, 2: 1970, people.OPEN_JUNIOR: 2011} | withheld


def reverse_a_game(lines):
    games = body_of(lines, "results.submitted")["report"]["table"]["games"]
    games["result"] = "1" + games["result"][1:]


def raise_by_100(table, column="rating"):
    table[column][0] += 100


CHANGES = {
    "a game": (reverse_a_game, "gives player 1 "),
    "a published rating": (lambda lines: raise_by_100(body_of(lines, "list.published")["rows"]), "gives player 1 "),
    "a published change": (lambda lines: raise_by_100(body_of(lines, "list.published")["rows"], "change"), "player 1 "),
    "an opening rating": (lambda lines: raise_by_100(lines[4]["body"]["rows"]), "gives player 1 "),
    "a birth year": (lambda lines: body_of(lines, "players.registered")["players"]["birth_year"].reverse(), "(K 40"),
    "a guest's rating": (
        lambda lines: body_of(lines, "results.submitted")["report"]["guests"][0].update(rating=2600),
        "player 2 ",
    ),
    "a digest": (lambda lines: body_of(lines, "list.published").update(digest="0" * 64), "has the digest"),
    "a report left out": (lambda lines: body_of(lines, "list.published").update(reports=[]), "than were due: CUP"),
    "a cutoff": (lambda lines: body_of(lines, "list.published").update(cutoff="2025-03-01"), "as its cutoff"),
    "a revision": (lambda lines: body_of(lines, "list.published").update(revision=2), "out of turn"),
    "a version of the arithmetic": (
        lambda lines: body_of(lines, "list.published").update(engine=0),
        "gives arithmetic version 0",
    ),
    "a digest's version": (lambda lines: body_of(lines, "list.published").update(digest_version=0), "never existed"),
    "a version": (lambda lines: lines[-1].update(version=0), "No entry has version 0"),
    "the last line": (lambda lines: lines.pop(), "its first line says"),
}


@pytest.mark.parametrize("what", CHANGES)
def test_a_change_is_found(federation, tmp_path, what):
    lines, (change, message) = lines_of(federation.history), CHANGES[what]
    change(lines)
    assert any(message in problem.message for problem in checked(tmp_path, lines).problems)


def test_the_command_replaces_only_a_history(federation, tmp_path):
    path = tmp_path / "history.jsonl"
    for _ in range(2):
        federation.run("audit", "history", path)
        assert path.read_bytes() == federation.history.read_bytes()
    assert "left untouched" in federation.refused("audit", "history", federation.export)
    assert "left untouched" in federation.refused("audit", "history", federation.db)
    assert ".pyz" in federation.refused("audit", "history", path, "--checker", federation.export, status=2)
