"""Uses the desk on a copy of the national ledger, over HTTP, on the eve of its last list. It prints seconds as JSON."""

import gc
import json
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from multiprocessing import Process
from random import Random
from time import perf_counter

import httpx
import uvicorn

from benchmarks import history
from benchmarks.ledgers import FEWEST_PLAYERS
from ledger import accounts, api, office
from ledger.formats import write_trf
from tests.web.desk.support import PASSWORD, Client, Page
from web.desk.app import with_desk
from web.desk.service import Service
from web.public.app import create_app
from web.public.reader import Reader

NOW, FIRST_DAY, REGISTERED = datetime(2019, 12, 31, 12, tzinfo=UTC), date(2019, 12, 1), date(2019, 10, 1)
ORGANISERS, REPORTS_EACH, LARGE_FIELD = 10, 5, 284
CHAIRMAN = "Invented Chair"


def main(db: str, scale: float) -> dict[str, float]:
    everyone, random = history.people(max(FEWEST_PLAYERS, int(20_000 * scale)), 2010), Random(0)
    with api.Ledger(db, lambda: NOW) as ledger:
        chairman = _invited(ledger, CHAIRMAN, "chairman")
        organisers = [_invited(ledger, f"Invented Organiser {number}", "organiser") for number in range(ORGANISERS)]

        def report_of(organiser: int, code: str, players: int, rounds: int) -> tuple[str, bytes]:
            start = FIRST_DAY + timedelta(random.randrange(20))
            about = api.Registration(name=f"Invented {code}", start=start, end=start + timedelta(4))
            ledger.write(lambda action: api.register(action, code, about), on=REGISTERED, by=CHAIRMAN)
            ledger.write(lambda action: office.give_event(action, organisers[organiser][0], code), by=CHAIRMAN)
            report = history.swiss(random, random.sample(everyone, min(players, len(everyone))), rounds)
            return code, write_trf(replace(report, name=about.name, start=about.start, end=about.end))

        large = report_of(0, "LARGE", LARGE_FIELD, 9)
        usual = [[report_of(one, f"E{one}-{n}", 50, 7) for n in range(REPORTS_EACH)] for one in range(ORGANISERS)]

    with _served(db) as address:
        officer, senders = _client(address, chairman[1]), [_client(address, token) for _, token in organisers]
        seconds = {"check": _timed(lambda: _upload(senders[0], *large))}
        seconds |= _all_at_once(senders, usual, _client(address))
        with api.Ledger(db, lambda: NOW) as ledger, ledger.brief_reading() as view:
            if len(view.state.waiting_arrivals()) != ORGANISERS * REPORTS_EACH:
                sys.exit("A report that was sent is not waiting.")
        for page in "inbox", "review", "titles", "players":
            seconds[page] = _timed(partial(_open_whole, officer, f"/desk/{page}"))
        return seconds


def _invited(ledger: api.Ledger, name: str, role: office.AccountRole) -> tuple[str, str]:
    """The account's id, and a session."""
    invitation, email = accounts.Invitation(NOW), f"{name.replace(' ', '.')}@example.org".lower()
    ledger.write(lambda action: accounts.invite(action, invitation, email, name, role), by=CHAIRMAN)
    accounts.accept(ledger, invitation.token, PASSWORD)
    with ledger.brief_reading() as view:
        id = accounts.with_email(view, email)[0].id
    return id, accounts.sign_in(ledger, email, PASSWORD, None).token


def _all_at_once(senders: list[Client], reports: list[list[tuple[str, bytes]]], visitor: Client) -> dict[str, float]:
    """Each organiser sends their reports, while a visitor asks for the first page again and again."""

    def send(sender: Client, own: list[tuple[str, bytes]]) -> None:
        for code, data in own:
            _upload(sender, code, data).send("Send the report")

    visitor.open("/")
    started, answers = perf_counter(), []
    with ThreadPoolExecutor(len(senders)) as threads:
        sending = [threads.submit(send, *each) for each in zip(senders, reports, strict=True)]
        while wait(sending, timeout=0.5).not_done:
            answers.append(_timed(lambda: visitor.open("/")))
        for each in sending:
            each.result()
    return {"uploads": perf_counter() - started, "public": max(answers, default=0)}


def _upload(sender: Client, code: str, data: bytes) -> Page:
    return sender.send(f"/desk/events/{code}/report", files=("report.trf", data))


def _open_whole(client: Client, address: str) -> None:
    """A page that takes long first shows what is ready, and tells the browser to ask again."""
    while "refresh" in client.open(address).response.headers:
        pass


def _client(address: str, session: str | None = None) -> Client:
    cookies = {"desk": session} if session else {}
    return Client(httpx.Client(base_url=address, cookies=cookies, follow_redirects=True, timeout=600, trust_env=False))


def _timed(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started


@contextmanager
def _served(db: str) -> Iterator[str]:
    """In a process of its own, because the command would read the real clock."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = Process(target=_serve, args=[db, listener, address])
        server.start()
        try:
            yield address
        finally:
            server.terminate()
            server.join()


def _serve(db: str, listener: socket.socket, address: str) -> None:
    gc.set_threshold(500_000, 50, 50)  # as the command does
    site = create_app(Reader(db, lambda: NOW), "Invented", has_desk=True)
    app = with_desk(site, api.Ledger(db, lambda: NOW), "Invented", address, Service())
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1], float(sys.argv[2]))))
