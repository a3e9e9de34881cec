import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.audit.verifying import verify
from ledger.store.database import Database
from tests.audit import tampering
from tests.audit.sample import EVENTS, failing, meddle, unguarded
from tests.support.scale import sample as sample_of

WRONG_FIGURE = "UPDATE events SET body = replace(body, '\"rating\":[2008', '\"rating\":[2009') WHERE seq = 7"


def problems(office):
    found = json.loads(failing(office, "audit", "verify", "--format", "json"))
    assert found["ok"] is False
    return [(problem["event"], problem["message"]) for problem in found["problems"]]


def test_a_sound_ledger_verifies_and_is_not_written_to(sample):
    before = Path(sample.db).read_bytes()
    found = sample.read("audit", "verify")
    assert (found["ok"], found["events"], found["problems"], found["lists"]) == (True, EVENTS, [], 2)
    assert found["texts"] == 4  # three names and a reason
    assert Path(sample.db).read_bytes() == before


@pytest.mark.parametrize("table", tampering.TABLES)
def test_every_single_edit_deletion_and_swap_is_detected(original, tmp_path, table):
    made, scratch = list(tampering.changes(original.db, table)), Database(tmp_path / "copy.db")
    # Seven shares no factor with the number of changes to a row, so the sample meets each column.
    tried = sample_of(made, every=7 if len(made) > 15 else 1)
    assert [change for change in tried if not tampering.detected(original.db, scratch, change)] == []
    if table == "events":
        assert len(made) == EVENTS + EVENTS * 10 + EVENTS * (EVENTS - 1) // 2
    assert made


def test_the_meddling_itself_leaves_no_trace(original, tmp_path):
    nothing = tampering.Change("none", "events", [], [])
    assert not tampering.detected(original.db, Database(tmp_path / "copy.db"), nothing)


def test_one_run_reports_every_problem_with_its_event(sample):
    meddle(
        sample,
        "UPDATE events SET acted_by = 'Someone' WHERE seq = 5",
        "UPDATE personal_text SET text = 'Forged' WHERE text = 'Reversed'",
        "DELETE FROM personal_text WHERE text LIKE 'Oxlade%'",
        "UPDATE layers SET value = replace(value, '2008', '2108') WHERE kind = 'rows' AND seq = 7 AND player = 1",
    )
    with closing(sqlite3.connect(sample.db)) as connection:
        connection.execute("DROP TRIGGER events_no_delete")
    found = problems(sample)
    for event, words in [
        (5, "hash does not follow"),
        (8, "was altered"),
        (3, "lost 1 personal text, with no erasure"),
        (7, "player 1 on the list of 2009-09-01"),
        (None, "events_no_delete is missing"),
    ]:
        assert any(number == event and words in message for number, message in found), (event, found)


def test_a_guard_that_only_keeps_its_name_is_noticed(sample):
    with closing(sqlite3.connect(sample.db)) as connection:
        connection.execute("DROP TRIGGER events_no_update")
        connection.execute("CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT 1; END")
    assert problems(sample) == [(None, "The guard events_no_update was altered or switched off.")]


@pytest.mark.parametrize(
    ("statement", "event"),
    [
        ("UPDATE events SET body = CAST(x'7bff7d' AS TEXT) WHERE seq = 6", 6),
        ("UPDATE events SET body = CAST(body AS BLOB) WHERE seq = 6", 6),
        ("UPDATE events SET last_seq = 'many' WHERE seq = 6", 6),
        ("UPDATE events SET hash = CAST(x'ff' AS TEXT) WHERE seq = 9", 9),
        ("UPDATE personal_text SET text = CAST(x'ff' AS TEXT) WHERE seq = 3", 3),
        ("INSERT INTO events SELECT -1, -1, type, version, dated_on, '', '', '', hash, body FROM events LIMIT 1", -1),
        ("DELETE FROM events WHERE seq > 3", 4),
        ("DELETE FROM events", 1),
        ("DROP TABLE layers", None),
    ],
)
def test_gross_damage_is_reported_and_no_command_crashes_on_it(sample, statement, event):
    meddle(sample, statement)
    assert event in [number for number, _ in problems(sample)]
    folder = sample.folder
    for words in (
        ["replay"],
        ["log"],
        ["report"],
        ["checkpoint"],
        ["export", folder / "e"],
        ["replay", "--until", "2009-09-01"],
    ):
        assert sample.invoke("audit", *words).exit_code in (0, 1)
    assert sample.invoke("db", "backup", folder / "backup.db").exit_code == 1


@pytest.mark.parametrize("rehash", [False, True])
@pytest.mark.parametrize("command", ["replay", "verify"])
def test_a_wrong_published_figure_is_named_by_list_and_player(sample, rehash, command):
    meddle(sample, WRONG_FIGURE, rehash=rehash)
    if rehash:
        sample.run("db", "rebuild")
    said = failing(sample, "audit", command)
    assert "Entry 7: The standard list of 2009-09-01 shows player 1 at 2009 " in said
    assert "but replay has them at 2008 " in said
    assert ("hash does not follow" in said) is not rehash


def test_a_result_that_was_changed_and_hashed_again_no_longer_gives_its_list(sample):
    meddle(
        sample, """UPDATE events SET body = replace(body, '"result":"1"', '"result":"="') WHERE seq = 6""", rehash=True
    )
    assert "list of 2009-09-01 shows player 2 at" in failing(sample, "audit", "replay")


def test_the_caches_are_not_rebuilt_on_a_broken_chain(sample):
    meddle(sample, WRONG_FIGURE)
    assert "broken at entry 7" in sample.refused("db", "rebuild")


def test_rebuilding_mends_the_caches(sample):
    with unguarded(sample.db) as connection:
        connection.execute("DELETE FROM name_words")
        connection.execute("UPDATE records SET value = 'x' WHERE kind = 'players'")
    assert problems(sample)
    sample.run("db", "rebuild")
    assert sample.read("audit", "verify")["ok"]


def test_writers_during_a_verification_neither_wait_nor_cause_problems(sample):
    def write(done, total):
        if done == 2:
            sample.run("player", "erase", 1, "--reason", "Asked")
            sample.run("list", "publish", "--date", "2010-01-01")

    found = verify(Database(sample.db), progress=write)
    assert (found.problems, found.events, sample.head()) == ([], EVENTS, EVENTS + 2)


def test_replay_stops_at_an_event_and_never_reads_beyond_it(sample):
    meddle(sample, "UPDATE events SET body = '{}' WHERE seq = 8")
    found = sample.read("audit", "replay", "--until", 7)
    assert (found["ok"], found["events"]) == (True, 7)
    assert [listed["date"] for listed in found["lists"]] == ["2009-07-01", "2009-09-01"]
    assert sample.read("audit", "replay", "--until", 3)["ok"]  # in the middle of a command
    assert "There is no entry 10" in sample.refused("audit", "replay", "--until", 10)
    assert "not a date" in sample.refused("audit", "replay", "--until", "May", status=2)


def test_replay_until_a_day_shows_what_was_recorded_by_then(sample):
    sample.now = sample.now.replace(day=5)
    sample.run("player", "add", "--name", "Latecomer, Invented", "--on", "2009-08-01")
    assert sample.read("audit", "replay", "--until", "2026-12-04")["events"] == EVENTS
    assert sample.read("audit", "replay", "--until", "2026-12-05")["events"] == EVENTS + 1


def test_replay_until_a_day_of_entered_history_goes_by_the_entries_dates(sample):
    assert sample.read("audit", "replay", "--until", "2009-08-31")["events"] == 6
    assert "Up to entry 7: entered later as history" in sample.run("audit", "replay", "--until", "2009-09-01").stdout
    assert "before-the-ledger" in sample.refusal("audit", "replay", "--until", "2001-01-01")
