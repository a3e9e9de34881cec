import os
import stat
from datetime import UTC, datetime, timedelta

from scheduler.backups import Backup, expired
from scheduler.settings import Backups
from tests.audit.sample import unguarded
from tests.service.support import Federation
from tests.support.office import Office


def nights(first, days, sound=lambda day: True):
    moments = (datetime.fromisoformat(f"{first}T03:00Z") + timedelta(day) for day in range(days))
    return [Backup(None, moment, "nightly", sound(moment.date().isoformat())) for moment in moments]


def kept(backups, now, **rule):
    gone = expired(backups, Backups(**rule), now)
    return [backup.made.date().isoformat() for backup in backups if backup not in gone]


def test_one_each_night_and_one_before_a_list_each_private_and_whole(tmp_path, new_target):
    federation = Federation(tmp_path, new_target()).go_live("--timezone", "Asia/Tokyo").started()
    with federation.jobs.ledger:
        for moment in "2026-11-29T17:00", "2026-11-29T17:59", "2026-11-29T18:00", "2026-11-30T15:00":
            federation.work(moment)
    assert federation.backups() == [
        "ledger-2026-11-29T170000Z-nightly.db",
        "ledger-2026-11-29T180000Z-nightly.db",  # 03:00 in Tokyo
        "ledger-2026-11-30T150000Z-before-list-2026-12-01.db",
    ]
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "backups").iterdir()} == {0o600}
    copy = Office(tmp_path, str(tmp_path / "backups" / federation.backups()[-1]))
    assert copy.read("audit", "verify")["events"] == federation.head() - 1
    assert federation.published() == ["2026-12-01"]


def test_a_restart_makes_no_second_backup(federation):
    assert len(federation.started().work().started().work("2026-11-20T13:00").backups()) == 1


def test_a_ledger_that_fails_its_audit_is_copied_and_marked(federation):
    with unguarded(federation.db) as connection:
        connection.execute("UPDATE events SET acted_by = 'Someone Else' WHERE seq = 2")
    assert federation.started().work().backups() == ["ledger-2026-11-20T120000Z-nightly-FAILED-AUDIT.db"]


def test_a_broken_chain_on_postgresql_is_kept_as_an_export(tmp_path, postgres_server):
    url = postgres_server.new_database()
    federation = Federation(tmp_path, url).go_live()
    forged = "ALTER TABLE events DISABLE TRIGGER ALL; UPDATE events SET acted_by = 'Someone Else' WHERE seq = 2"
    postgres_server.execute(forged, url.partition("@/")[2].partition("?")[0])
    with federation.started().jobs.ledger:
        [name] = federation.work().backups()
    assert name.endswith("FAILED-AUDIT.jsonl") and "Someone Else" in (tmp_path / "backups" / name).read_text()


def test_two_weeks_are_kept_and_the_first_of_six_months():
    assert kept(nights("2026-01-01", 365), datetime(2026, 12, 31, 4, tzinfo=UTC)) == [
        *(f"2026-{month:02}-01" for month in range(7, 13)),
        *(f"2026-12-{day}" for day in range(18, 32)),
    ]


def test_a_marked_backup_stands_for_no_month_and_the_last_sound_one_always_stays():
    backups = nights("2026-01-01", 365, lambda day: "2026-01-03" <= day <= "2026-01-20")
    now = backups[-1].made
    assert kept(backups, now, days=1, months=12) == ["2026-01-03", "2026-01-20", "2026-12-31"]
    assert kept(backups, now, days=1, months=0) == ["2026-01-20", "2026-12-31"]


def test_an_erased_name_leaves_the_backups_in_the_stated_time(federation):
    def holders():
        return sum(b"Quillfeather" in path.read_bytes() for path in (federation.folder / "backups").iterdir())

    federation.configure(backups={"days": 2, "months": 1}).started().work()
    said = federation.run("player", "erase", 1, "--reason", "On request").stderr
    assert "backups keep the name for up to 1 month" in said
    federation.work("2026-11-30T03:00")
    assert holders() == 1
    federation.work("2026-12-01T03:00")
    assert holders() == 0


def test_only_its_own_files_are_removed(federation):
    folder = federation.folder / "backups"
    own = ["ledger-2020-01-01T030000Z-nightly.db", "ledger-2020-01-02T030000Z-nightly.partial.0123.partial"]
    others = ["ledger-2020-01-01.db", "ledger-2020-13-01T030000Z-nightly.db", "notes.partial"]
    for name in own + others:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    federation.started().work()
    assert {path.name for path in folder.iterdir()} == {*others, "ledger-2026-11-20T120000Z-nightly.db"}


def test_a_command_backs_up_before_a_list_unless_none_is_due_or_it_enters_history(federation):
    federation.run("list", "publish", "--due")
    federation.at("2027-01-01T12:00").run("list", "publish", "--date", "2026-12-01", "--on", "2026-12-01")
    federation.run("list", "publish", "--due", "--dry-run")
    assert federation.backups() == []
    federation.run("list", "publish", "--due")
    federation.run("results", "withdraw", "OPEN", "--reason", "A slip")
    federation.run("list", "reissue", "--reason", "A slip")
    assert federation.backups() == [
        f"ledger-2027-01-01T120000Z-before-{what}-2027-01-01.db" for what in ("list", "reissue")
    ]


def test_a_command_publishes_though_its_backup_fails(federation):
    (federation.folder / "backups").rmdir()
    (federation.folder / "backups").touch()
    said = federation.at("2026-12-01T12:00").run("list", "publish", "--due").stderr
    assert "The backup before this list failed" in said and federation.published() == ["2026-12-01"]
