"""A real server is killed at each step of a report's way. The report is then absent, waiting or recorded, and whole."""

import http.client
import signal
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count, groupby

import httpx
import pytest

from ledger import inbox
from ledger.store import schema
from tests.inbox.test_stored_data import kept_in
from tests.support.scale import soak_only
from tests.web.desk.process import running
from tests.web.desk.support import Client

UPLOAD = "/desk/events/{}/report"
SEND = "Send the report"
FILES = {
    "OPEN": b"round,white,black,result\n1,1,2,1-0\n1,3,4,0-1\n",
    "CUP": b"round,white,black,result\n1,5,6,1-0\n1,7,8,1/2-1/2\n",
}


@pytest.fixture
def desk(either, desk_of):
    either.open_with("2026-11-01", {id: 1500 + 10 * id for id in range(1, 9)})
    for code in FILES:
        either.register(code, "2026-11-28")
    found = desk_of(either)
    for code in FILES:
        found.give("organiser", code)
    return found


@contextmanager
def visiting(address, session):
    # The address is plain HTTP, and loading certificates takes long.
    options = {"follow_redirects": True, "trust_env": False, "verify": False}
    with httpx.Client(base_url=address, cookies={"desk": session}, **options) as http:
        http.timeout = 240
        yield Client(http)


def stage_of(desk, code):
    """It fails unless the log, the desk's tables and the tournament all tell the same story."""
    organiser = desk.id("organiser")
    with desk.ledger.brief_reading() as view:
        found = [one for one in inbox.drafts(view, organiser) + inbox.sent_reports(view, organiser) if one.code == code]
        parts, kept = view.state.tournament(code).now.parts, schema.upload_files
        files = [row.data for one in found for row in view.connection.execute(kept.select().filter_by(upload=one.id))]
    stage = found[0].stage if found else "absent"
    assert len(found) <= 1
    assert files == ([FILES[code]] if stage in ("draft", "waiting") else [])
    assert [part.file for part in parts] == ([sha256(FILES[code]).hexdigest()] if stage == "accepted" else [])
    return stage


def killed_at_each_moment(desk, who, step):
    """The person tries again after each kill, until the step succeeds. Gives the stages that were seen, in order."""
    session, seen = desk.session(who), []
    for moment in count(1):
        with running(desk.office, moment) as (address, process), visiting(address, session) as client:
            with suppress(httpx.TransportError):
                page = step(client)
                assert page.status == 200, page.text
                break
            process.join()
            assert process.exitcode == -signal.SIGKILL
        seen.append(tuple(stage_of(desk, code) for code in FILES))
    seen.append(tuple(stage_of(desk, code) for code in FILES))
    assert desk.office.read("audit", "verify")["problems"] == []
    return [stages for stages, _ in groupby(seen)]


@pytest.mark.parametrize("new_target", ["sqlite", pytest.param("postgresql", marks=soak_only)], indirect=True)
def test_a_kill_at_each_commit_from_the_upload_to_the_acceptance(desk):
    def upload(client):
        return client.send(UPLOAD.format("OPEN"), files=("games.csv", FILES["OPEN"]))

    assert killed_at_each_moment(desk, "organiser", upload) == [("absent", "absent"), ("draft", "absent")]
    with desk.ledger.brief_reading() as view:
        [draft] = inbox.drafts(view, desk.id("organiser"))

    def send(client):
        page = client.open(f"/desk/reports/{draft.id}")
        return page.send(SEND) if page.html.select("button[value=send]") else page

    assert killed_at_each_moment(desk, "organiser", send) == [("draft", "absent"), ("waiting", "absent")]
    desk.client("organiser").send(UPLOAD.format("CUP"), files=("games.csv", FILES["CUP"])).send(SEND)

    def accept_all(client):
        page = client.open("/desk/inbox")
        return page.send() if page.html.select("input[name=reports]") else page

    seen = killed_at_each_moment(desk, "officer", accept_all)
    assert seen == [("waiting", "waiting"), ("accepted", "waiting"), ("accepted", "accepted")]
    assert kept_in(desk.office.db)["upload_files"] == []


def test_a_kill_while_the_file_arrives_leaves_nothing(desk):
    session, path = desk.session("organiser"), UPLOAD.format("OPEN")
    before = kept_in(desk.office.db), desk.office.head()
    with running(desk.office) as (address, process), visiting(address, session) as client:
        # More than the sockets hold, so the server has read a part when the sending returns.
        files = {"files": ("games.csv", FILES["OPEN"] + b"\n" * 20_000_000)}
        request = client.http.build_request("POST", path, data=client.open(path).values(), files=files)
        connection = http.client.HTTPConnection(request.url.host, request.url.port)
        connection.request("POST", path, request.read()[:-1000], dict(request.headers))
        process.kill()
        with pytest.raises(ConnectionError):
            connection.getresponse()
    assert (kept_in(desk.office.db), desk.office.head()) == before
    with running(desk.office) as (address, _), visiting(address, session) as client:
        client.send(path, files=("games.csv", FILES["OPEN"])).send(SEND)
    assert stage_of(desk, "OPEN") == "waiting"
