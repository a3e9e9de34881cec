"""The service as a process. The tests wait for what it says or sends, never for a length of time."""

import os
import re
import shutil
import signal
import ssl
import threading
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue

import httpx
import pytest

from ledger import accounts, api
from tests.scheduler.test_processes import PATIENCE_SECONDS, wait_for
from tests.service.support import EMAIL, SITE, Federation, alerts, free_port
from tests.support import mail
from tests.support.office import Office
from tests.support.programs import missing
from tests.web.desk.support import PASSWORD, PEOPLE, Client, add_people

# A certificate from Caddy's own issuer, which is installed nowhere. Nothing listens beyond this machine.
ON_THIS_MACHINE = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system {storage}
}}
"""


@pytest.fixture
def visitor():
    with ExitStack() as stack:

        def client(site, source="127.0.0.1", **options):
            transport = httpx.HTTPTransport(local_address=source, **options)
            http = httpx.Client(base_url=site, transport=transport, follow_redirects=True, timeout=PATIENCE_SECONDS)
            return Client(stack.enter_context(http))

        yield client


def stopped(service, number=signal.SIGTERM):
    """The rest of its log."""
    service.send_signal(number)
    log = service.stderr.read()
    assert (service.wait(), log.split()[-1]) == (0, "Stopped."), log
    return log


def test_a_kill_loses_nothing_and_a_second_copy_does_nothing(mailing, server, run, visitor):
    (mailing.folder / "backups").rmdir()
    (mailing.folder / "backups").touch()
    mailing.started().work()
    first = run(mailing.at("2026-12-01T00:00"), "committed")
    wait_for(first.stdout, "paused")
    second = run(mailing)
    assert second.wait() == 1 and "running already" in second.stderr.read()
    first.kill()
    first.wait()
    assert mailing.published() == ["2026-12-01"]

    mailed = threading.Event()
    server.on_message = lambda: any(server.received[-1].iter_attachments()) and mailed.set()
    again = run(mailing.at("2026-12-01T01:00"))
    wait_for(again.stderr, "standard-2026-12-01-bulletin.txt")
    assert any(any(message.iter_attachments()) for message in server.received) or mailed.wait(PATIENCE_SECONDS)
    site = visitor(f"http://127.0.0.1:{mailing.port}")
    assert "Quillfeather" in site.open("/lists/2026-12-01").text
    site.open("/health", 503)  # The backups still fail.
    log = stopped(again, signal.SIGINT)
    assert "Quillfeather" not in log and EMAIL not in log and mail.PASSWORD not in log
    assert alerts(server) == ["Alert: backup"]
    assert len({message["Message-ID"] for message in server.received if any(message.iter_attachments())}) == 1
    assert mailing.published() == ["2026-12-01"] and mailing.read("audit", "verify")["ok"]


def test_the_desk_follows_the_settings_mails_links_and_backs_up_before_a_list(mailing, server, run, visitor):
    def link_in_mail():
        return re.search(f"{SITE}(.+)", mail.body(mailed.get(timeout=PATIENCE_SECONDS)))[1]

    mailed, passwords = SimpleQueue(), {"new_password": PASSWORD, "repeated_password": PASSWORD}
    server.on_message = lambda: mailed.put(server.received[-1])
    with api.Ledger(mailing.db, lambda: mailing.now) as ledger:
        accounts.accept(ledger, mailing.link.rpartition("/")[2], PASSWORD)
    mailing.run("scheduler", "disable")
    mailing.run("player", "amend", 2, "--club", "Harbour", "--birth-year", 2016, "--reason", "A slip")
    service = run(
        mailing.configure(show_childrens_clubs=True, fees={"per_game": 0.5, "currency": "EUR"}).at("2026-12-01T09:00")
    )
    wait_for(service.stderr, "Backed up")
    chair, olive = (visitor(f"http://127.0.0.1:{mailing.port}") for _ in range(2))
    chair.sign_in("chair")
    assert "0.50 EUR for each game" in chair.open("/desk/fees").text
    assert b"Harbour" in chair.send("/desk/players-file", program="csv").response.content

    assert "mailed to olive@" in chair.send("/desk/people/invite", name="Olive", email="olive@example.org").notices
    olive.send(invitation := link_in_mail(), **passwords)
    olive.send("/desk/reset", email="olive@example.org")
    reset = link_in_mail()
    assert "Sign in with it" in olive.send(reset, **passwords).notices

    head = mailing.head()
    chair.send("/desk/lists/publish")
    mailing.run("results", "withdraw", "OPEN", "--reason", "A slip")
    chair.send("/desk/lists/standard/reissue", reason="A slip").send()
    log = stopped(service)
    copies = [Office(mailing.folder, str(path)) for path in sorted(mailing.folder.glob("backups/*before*"))]
    assert ([copy.head() for copy in copies], mailing.head()) == ([head, head + 2], head + 3)
    for token in (invitation.rpartition("/")[2], reset.rpartition("/")[2]):
        assert token not in log and token.encode() not in Path(mailing.db).read_bytes()


def test_the_restore_drill(tmp_path, run, visitor):
    federation = Federation(tmp_path / "federation").go_live("--email", "chairman@example.org")
    add_people(federation)
    federation.started().work("2026-12-01T00:00").work("2026-12-01T03:00")
    old, new = federation.folder, Federation(tmp_path / "restored").at("2026-12-01T09:00")
    site, backup = f"http://127.0.0.1:{free_port()}", old / "backups" / federation.backups()[-1]
    about = "--name", "Invented Chess Union", "--address", site
    said = new.run("setup", new.folder, *about, "--from", backup, "--key", old / "signing.key").stdout
    assert "Everyone signs in as before" in said
    service = run(new)
    wait_for(service.stderr, "Next due: the standard list of 2027-01-01")
    for who in PEOPLE:
        client = visitor(site)
        client.sign_in(who)
        assert client.is_signed_in
    client.open("/health")
    stopped(service)
    bulletin = "lists/standard-2026-12-01-bulletin.txt"
    assert (new.folder / bulletin).read_bytes() == (old / bulletin).read_bytes()
    new.run("audit", "verify", "--checkpoint", old / bulletin, "--public-key", old / "signing.key.pub")


def test_behind_caddy(tmp_path, spawn, run, visitor):
    program = shutil.which("caddy") or missing("Caddy (Debian's package `caddy`)")
    site = f"https://localhost:{free_port()}"
    federation = Federation(tmp_path / "federation").go_live("--address", site)
    caddyfile, storage = tmp_path / "Caddyfile", tmp_path / "caddy"
    caddyfile.write_text(ON_THIS_MACHINE.format(storage=storage) + (federation.folder / "Caddyfile").read_text())
    own_folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    caddy = spawn(program, "run", "--config", caddyfile, env=os.environ | own_folders)
    wait_for(caddy.stderr, "releasing lock")  # it has its certificate
    trusted = ssl.create_default_context(cafile=storage / "pki/authorities/local/root.crt")
    chair, stranger = (visitor(site, source, verify=trusted) for source in ("127.0.0.2", "127.0.0.3"))
    assert "try again in a minute" in chair.open(federation.link, 503).text

    service = run(federation)
    wait_for(service.stderr, "Started")
    chair.send(federation.link, new_password=PASSWORD, repeated_password=PASSWORD)
    assert chair.is_signed_in
    assert [(cookie.name, cookie.secure) for cookie in chair.http.cookies.jar] == [("__Host-desk", True)]
    assert f"{site}/tournaments/OPEN" in chair.http.get("/calendar.ics").text.replace("\r\n ", "")

    for attempt in range(5):
        stranger.http.headers["X-Forwarded-For"] = f"203.0.113.{attempt}"  # nobody chooses their own address
        assert stranger.sign_in("chair", "a wrong password").status != 429
    assert stranger.sign_in("chair").status == 429
    chair.http.cookies.clear()
    chair.sign_in("chair")
    assert chair.is_signed_in
    caddy.terminate()
    assert federation.link.rpartition("/")[2] not in stopped(service) + caddy.stderr.read()
