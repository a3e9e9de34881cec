"""Servers that are down, refuse or cannot be trusted, a full disk, and a service that is killed or runs twice."""

import logging
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import pytest

from ledger import api, notices, tournaments
from scheduler.clock import Watch
from scheduler.jobs import Jobs
from scheduler.mail import send_mail
from tests.support.mail import PASSWORD, MailServer, body
from tests.support.office import Office
from tests.support.programs import ROOT

STAFF = ("chair", "clerk")
OPEN, CUP = ("olive", "Registered: Open (OPEN)"), ("oscar", "Registered: Cup (CUP)")


def to_staff(*subjects):
    return [(who, subject) for who in STAFF for subject in subjects]


def register_two(federation):
    federation.register()
    federation.register("CUP", "Cup", federation.oscar)


def faults(federation):
    return {fault.cause: fault.text for fault in federation.ask(notices.open_faults)}


def test_a_fault_has_one_alert_and_one_when_it_clears(on_either):
    federation = on_either
    with api.Ledger(federation.office.db, federation.ledger.clock) as second_copy:
        notices.note_cleared(federation.ledger, "backup")
        for _ in "12":
            for ledger in (federation.ledger, second_copy):
                notices.note_fault(ledger, "backup", "The disk is full.")
                notices.note_fault(ledger, "clock", "It is wrong.")
            assert federation.mailed() == to_staff("Alert: backup", "Alert: clock")
            for ledger in (second_copy, federation.ledger):
                notices.note_cleared(ledger, "backup")
                notices.note_cleared(ledger, "clock")
            assert federation.mailed() == to_staff("Cleared: backup", "Cleared: clock")
    assert "The disk is full." in body(federation.server.received[0])


@contextmanager
def no_room():
    """No file of this process can grow."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def out_of_reach(federation):
    moved = Path(federation.office.db).rename(federation.office.folder / "away.db")
    yield
    moved.rename(federation.office.db)


@pytest.mark.parametrize("failure", [lambda _: no_room(), out_of_reach], ids=["full", "out of reach"])
def test_an_alert_is_mailed_once_while_the_database_takes_nothing(federation, failure):
    federation.mailed()
    federation.register()
    with failure(federation):
        for _ in "12":
            notices.note_fault(federation.ledger, "database", "It cannot be written.")
            with pytest.raises(api.StoreError):
                federation.run_job()
    assert federation.server.heard() == to_staff("Alert: database")
    notices.note_cleared(federation.ledger, "database")
    assert federation.mailed() == [*to_staff("Cleared: database"), OPEN]
    assert federation.on_the_desk(federation.clerk) == ["Cleared: database", "Alert: database"]


def test_a_server_that_is_down_delays_mail_and_nothing_else(federation):
    federation.server.stop()
    federation.register()
    federation.mailed(minutes=14)
    assert (federation.on_the_desk(federation.olive), faults(federation)) == ([OPEN[1]], {})
    federation.register("CUP", "Cup", federation.oscar)
    for _ in range(3):
        federation.mailed(days=3)
    assert "cannot be reached" in faults(federation)["mail server"]
    federation.server.start()
    assert federation.mailed() == [*to_staff("Alert: mail server", "Cleared: mail server"), OPEN, CUP]
    assert faults(federation) == {}


def test_a_refused_address_blocks_no_other_and_is_not_logged(federation, caplog):
    caplog.set_level(logging.INFO, "scheduler")
    federation.server.refuses.add("olive@example.org")
    register_two(federation)
    assert federation.mailed() == [CUP]
    assert federation.mailed(minutes=10) == []
    assert federation.ask(notices.refused_addresses) == ["olive@example.org"]
    federation.server.refuses.clear()
    assert federation.mailed(minutes=19) == []
    assert federation.mailed(minutes=1) == [OPEN]
    assert federation.ask(notices.refused_addresses) == []
    logged = " ".join(record.getMessage() for record in caplog.records if record.name == "scheduler")
    assert "refused an address (550)" in logged
    assert [word for word in ("olive", "oscar", "Open", PASSWORD) if word in logged] == []


def test_an_address_that_is_always_refused_is_given_up(federation):
    federation.server.refuses.add("olive@example.org")
    federation.register()
    for _ in range(25):
        federation.mailed(hours=6)
    federation.server.refuses.clear()
    assert federation.mailed(hours=6) == []
    assert [notice.mail for notice in federation.ask(notices.notices_for, federation.olive)] == ["refused"]


def test_a_letter_at_which_the_server_hangs_up_blocks_no_other(federation):
    federation.server.hangs_up_on.add("olive@example.org")
    register_two(federation)
    assert federation.mailed() == [CUP]
    federation.server.hangs_up_on.clear()
    assert federation.mailed(minutes=10) == [OPEN]


def test_a_try_that_a_wrong_clock_put_off_is_made(federation):
    federation.server.refuses.add("olive@example.org")
    federation.register()
    federation.mailed("2036-11-02", hour=0)
    federation.server.refuses.clear()
    assert federation.mailed("2026-11-02") == [OPEN]


def test_a_clock_that_jumps_sends_no_reminder_and_drops_no_notice(federation):
    jobs = Jobs(federation.ledger, federation.settings)
    jobs.rounds.watch = Watch(federation.office.now)
    federation.register()
    jobs.mail()
    federation.office.now += timedelta(95)
    jobs.mail()
    assert federation.server.heard() == [OPEN]
    assert federation.on_the_desk(federation.olive) == [OPEN[1]]


def test_a_bulletin_that_cannot_be_signed_waits_and_blocks_nothing(federation):
    federation.mailed("2026-12-01")
    federation.office.run("list", "publish", "--date", "2026-12-01", "--by", "Clerk")
    key = (federation.office.folder / "signing.key").rename(federation.office.folder / "away.key")
    assert federation.mailed() == to_staff("Alert: bulletin")
    key.rename(federation.office.folder / "signing.key")
    heard = [(who, subject.partition(":")[0]) for who, subject in federation.mailed(minutes=10)]
    assert heard == [("chair", "Bulletin"), *to_staff("Cleared"), ("witness", "Bulletin")]


def test_two_copies_mail_nothing_twice(on_either):
    federation = on_either
    for number in range(8):
        federation.register(f"E{number}", f"Event {number}")

    def run_a_copy(_):
        with api.Ledger(federation.office.db, federation.ledger.clock) as own:
            send_mail(own, federation.settings)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run_a_copy, "12"))
    assert federation.server.heard() == [("olive", f"Registered: Event {n} (E{n})") for n in range(8)]


JOB = """
import sys
from datetime import datetime
from pathlib import Path
from ledger.overview import Ledger
from scheduler.mail import send_mail
from scheduler.settings import load_settings

settings = load_settings(Path(sys.argv[1]))
send_mail(Ledger(settings.database, lambda: datetime.fromisoformat(sys.argv[2])), settings)
"""


def test_a_process_that_is_killed_while_it_sends_loses_nothing(federation):
    register_two(federation)
    command = [sys.executable, "-c", JOB, federation.office.folder, federation.office.now.isoformat()]
    with subprocess.Popen(command, cwd=ROOT) as process:
        federation.server.on_message = lambda: (process.kill(), process.wait())
        assert process.wait() == -signal.SIGKILL
    federation.server.on_message = lambda: None
    assert federation.mailed() == [OPEN, CUP]
    # The process never heard that the first was taken. It goes again, as the same message.
    assert federation.mailed(minutes=10) == [OPEN]
    first, _, again = federation.server.received
    assert first["Message-ID"] == again["Message-ID"] != federation.server.received[1]["Message-ID"]
    assert federation.mailed(hours=1) == []


def test_a_crash_while_notices_are_made_loses_none(federation, monkeypatch):
    register_two(federation)
    federation.do(federation.clerk, tournaments.reject, "CUP", "No venue")
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr("ledger.notices.collecting.keep_cursor", lambda *_: 1 / 0)
        federation.run_job()
    assert federation.mailed() == [OPEN, CUP, ("oscar", "Rejected: Cup (CUP)")]


def send_test(federation, address="you@example.org"):
    return Office(federation.office.folder, str(federation.office.folder)).invoke("mail", "test", address)


@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
def test_the_test_message_arrives(federation, tmp_path, security):
    federation.server = MailServer(tmp_path, security).start()
    try:
        federation.configure()
        assert send_test(federation).exit_code == 0
    finally:
        federation.server.stop()
    [message] = federation.server.received
    assert (message["From"], message["To"]) == ("Invented Chess Union <ratings@example.org>", "you@example.org")


@pytest.mark.parametrize(
    ("kind", "settings", "said"),
    [
        ({}, {"ca_file": None}, "certificate that is not trusted"),
        ({"name": "other.example"}, {}, "certificate that is not trusted"),
        ({"security": "tls"}, {"ca_file": None}, "certificate that is not trusted"),
        ({"security": "none"}, {"security": None}, "STARTTLS extension not supported"),
        ({}, {"security": "tls"}, "587 usually needs"),
        ({}, {"password": "a wrong password"}, "refused the user or the password"),
        ({}, {"password": "pässword"}, "in ASCII"),
        ({}, {"user": None, "password": None}, "refused the sender (530)"),
        ({}, {"ca_file": "missing.pem"}, "not a readable file of certificates"),
    ],
)
def test_nothing_goes_to_a_server_that_is_not_trusted_or_wrongly_set(federation, tmp_path, kind, settings, said):
    federation.server = MailServer(tmp_path, **kind).start()
    try:
        federation.configure(**settings)
        result = send_test(federation)
        federation.register()
        assert federation.mailed() == []
        federation.configure()
        assert federation.mailed() == ([] if "name" in kind else [OPEN])
    finally:
        federation.server.stop()
    assert result.exit_code == 1 and said in result.stderr


def test_the_test_command_explains_bad_input(federation):
    federation.server.refuses.add("you@example.org")
    assert "It answered: No mailbox you@example.org" in send_test(federation).stderr
    assert "write one e-mail address" in send_test(federation, "you@example.org\nBcc: x@example.org").stderr
    federation.configure(password=None)
    assert "mail.user needs a password" in send_test(federation).stderr
    federation.configure(by_mail=False)
    assert "no [mail] table" in send_test(federation).stderr
