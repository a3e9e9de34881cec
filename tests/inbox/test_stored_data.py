"""What the desk keeps: in erasures, backups, exports, upgrades and the audit."""

import gzip
from contextlib import closing
from pathlib import Path

import pytest

from ledger import api, disputes, inbox, notices, office, tournaments
from ledger.store import desk_rows, schema
from ledger.store.database import Database
from tests.frozen.test_frozen_ledgers import HERE
from tests.inbox.conftest import Inbox
from tests.support.office import Office
from tests.support.scale import sample

PHOTO = api.Upload("hall.jpg", b"\xff\xd8\0 a picture of the hall")


def appeal_with(desk, *files):
    desk.do(desk.clerk, tournaments.reject, "CUP", "No venue")
    desk.do(desk.olive, disputes.lodge_appeal, "CUP", "There is one", exhibits=office.exhibits(files))


def kept_in(target):
    with closing(Database(target)) as database, database.reading() as connection:
        return {table.name: sorted(map(repr, rows)) for table, rows in desk_rows.read(connection).items()}


def test_evidence_is_for_staff_and_the_events_own_organisers(desk):
    appeal_with(desk, PHOTO)
    [sha256] = desk.ask(disputes.kept_evidence, desk.chair, "CUP")
    assert desk.ask(disputes.evidence_file, desk.olive, "CUP", sha256) == PHOTO
    for account, code in (desk.oscar, "CUP"), (desk.olive, "OPEN"), (desk.olive, 1):
        with pytest.raises(api.Refusal):
            desk.ask(disputes.evidence_file, account, code, sha256)


def test_a_players_erasure_reaches_what_waits(desk):
    named, by_id = desk.sent([("Cedar, Cora", 4, 1)]), desk.sent([(3, 1, 1)], code="CUP")
    desk.draft([("Cora Cedar", 2, "nonsense")])
    appeal_with(desk, PHOTO, api.Upload("letter.txt", b"Cora Cedar was there."))
    desk.office.run("player", "erase", 3, "--reason", "Asked", "--by", "Clerk")
    assert b"Cedar" not in Path(desk.office.db).read_bytes()
    assert (desk.seen_by(desk.olive, named).stage, desk.concerns(by_id)) == ("sent back", ["unchecked"])
    assert len(desk.ask(disputes.kept_evidence, desk.chair, "CUP")) == 1
    assert desk.verifies()


def test_an_organisers_erasure_drops_their_drafts_and_keeps_their_results(desk):
    sent = desk.sent()
    desk.draft(code="CUP")
    desk.do(desk.clerk, office.erase_account, desk.olive)
    assert [row.id for row in desk.rows(schema.uploads)] == [sent.id]
    assert inbox.accept(desk.ledger, desk.clerk, sent.id).report.sender == f"organiser {desk.olive}"
    assert desk.verifies()


def test_backups_and_rebuilds_keep_the_desks_tables_and_exports_lack_them(either, new_target, tmp_path):
    desk = Inbox(either)
    sent = desk.sent()
    appeal_with(desk, PHOTO)
    before = kept_in(either.db)
    either.run("db", "rebuild")
    either.run("db", "backup", backup := tmp_path / "backup.db")
    either.run("audit", "export", export := tmp_path / "log.jsonl")
    copies = [Office(tmp_path, new_target()) for _ in "12"]
    for copy, source in zip(copies, (backup, export), strict=True):
        copy.now = either.now
        copy.run("db", "restore", source)
    assert before == kept_in(either.db) == kept_in(copies[0].db)
    assert not any(kept_in(copies[1].db).values())
    with api.Ledger(copies[0].db, desk.ledger.clock) as whole, api.Ledger(copies[1].db, desk.ledger.clock) as bare:
        assert inbox.accept(whole, desk.clerk, sent.id).changed
        with pytest.raises(api.Refusal, match="only be sent back"):
            inbox.accept(bare, desk.clerk, sent.id)
        assert inbox.send_back(bare, desk.clerk, sent.id, "Lost").changed
    either.run("player", "erase", 1, "--reason", "Asked", "--by", "Clerk")
    assert desk.verifies()
    desk.ledger.database.close()


def test_the_public_history_says_nothing_of_organisers(desk, tmp_path):
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    sent = desk.sent()
    desk.office.run("audit", "history", history := tmp_path / "history.jsonl")
    text = history.read_text()
    assert "results.submitted" in text
    assert [word for word in ("Olive", desk.olive, sent.id, "organiser", "desk:", "account") if word in text] == []


def test_the_boards_report_shows_a_ruling_that_was_only_stated(desk, tmp_path):
    run = desk.office.run
    run("tournament", "reject", "CUP", "--reason", "No venue", "--by", "Clerk")
    desk.do(desk.olive, disputes.lodge_appeal, "CUP", "There is one")
    decide = ["appeal", "decide", "CUP", "--dismiss", "--reason", "None", "--by", "Chair"]
    assert "name-only-stated" in desk.office.causes(*decide)
    report = desk.office.read("audit", "report", "--out", tmp_path / "report.html")
    lines = {line["type"]: line for line in report["ranked"]}
    ruling = lines["appeal.dismissed"]
    assert (ruling["kinds"], ruling["signed_in"]) == (["appeal", "name only stated"], False)
    assert "same computer account" in ruling["details"][0]
    assert lines["appeal.lodged"]["signed_in"]
    assert {one["by"]: one["signed_in"] for one in report["officers"] if one["signed_in"]} == {
        f"organiser {desk.olive}": 3
    }
    assert [line["signed_in"] for line in desk.office.read("audit", "log", "--last", 2)["events"]] == [True, False]


def as_released(folder, name, target):
    """A frozen ledger in the tables of its release. On PostgreSQL, its log is copied into such tables."""
    path = folder / "released.db"
    path.write_bytes(gzip.decompress((HERE / f"{name}.db.gz").read_bytes()))
    if "://" not in target:
        return Office(folder, str(path))
    old = Office(folder, target)
    old.run("db", "restore", path)
    with closing(Database(target)) as database, database.writing() as connection:
        for table in desk_rows.tables_in(connection):
            table.drop(connection)
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'ledger_0001'")
        connection.commit()
    return old


# The quick run takes one ledger of each released format.
@pytest.mark.parametrize(
    "name", sample(["every-event", "fide-2024", "in-parts-2010", "upgraded-2025", "history-2025"], every=3)
)
def test_a_released_ledger_gets_the_desks_tables(tmp_path, new_target, name):
    old = as_released(tmp_path, name, new_target())
    assert kept_in(old.db) == {}
    assert old.refusal("status").keys() & {"older-ledger", "cache-out-of-date"}
    old.run("audit", "export", tmp_path / "before.jsonl")
    old.run("db", "upgrade")
    old.run("audit", "export", tmp_path / "after.jsonl")
    assert (tmp_path / "before.jsonl").read_bytes() == (tmp_path / "after.jsonl").read_bytes()
    assert kept_in(old.db) == {
        table.name: [] for table in schema.metadata.sorted_tables if table not in schema.LOG_AND_CACHES
    }
    with api.Ledger(old.db, lambda: old.now) as ledger:
        ledger.write(lambda action: office.open_account(action, "Olive Invented", "organiser"), by="Chair")
        notices.set_up_mail(ledger, by_mail=True, witnesses=["witness@example.org"])
        notices.collect_entries(ledger)
        assert notices.take_next(ledger) is None
    assert old.read("audit", "verify")["ok"]
