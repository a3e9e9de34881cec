"""Bad requests, caching, and a ledger that changes or fails under a running site."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from ledger.store import database
from tests.support.office import Office
from tests.web.season import ADA, BJORN, CLEO
from tests.web.visitor import data, ids, text_of
from web.reader import TRIES_WITHOUT_A_LOCK, Visit


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/nowhere", 404, "no page at this address"),
        ("/players/424242", 404, "has the id 424242"),
        ("/players/1/lists/2009-09-02", 404, "The nearest"),
        ("/players/1/lists/2009-09-01?pool=blitz", 404, "has no blitz pool"),
        ("/lists/2009-09-02", 404, "The nearest"),
        ("/lists/2009-09-01?revision=2", 404, "no revision 2"),
        (f"/lists/2009-09-01?page={10**30}", 404, "the last is page 1"),
        ("/tournaments/NOPE", 404, "No tournament has the code 'NOPE'"),
        ("/series/nope%00", 404, "The series are"),
        ("/rules?pool=blitz", 404, "no blitz rules"),
        ("/players/abc", 422, "“id” cannot be used: it should be a valid integer."),
        (f"/players/{10**30}", 422, "“id”"),
        ("/players/0", 422, "“id”"),
        (f"/players?q={'a' * 201}", 422, "at most 200"),
        ("/lists/2009-02-30", 422, "YYYY-MM-DD"),
        ("/lists/0", 422, "YYYY-MM-DD"),
        ("/lists/2009-09-01?pool=bullet", 422, "'standard', 'rapid', 'blitz' or 'solving'"),
        ("/lists/2009-09-01?per_page=501&page=0", 422, "“per_page”"),
        ("/lists/2009-09-01?federation=%ff", 422, "three letters"),
        ("/tournaments/%3Cb%3E%00", 422, "letters, digits"),
        ("/calendar?from=soon", 422, "“from”"),
        ("/rules?on=9999-12-31", 422, "1900 to 2200"),
    ],
)
def test_an_unknown_or_malformed_address_says_why(site, address, status, words):
    answer = site.get(f"/api{address}")
    assert answer.status_code == status
    assert words in answer.json()["detail"] and "`" not in answer.text and "etag" not in answer.headers
    assert words in text_of(site, address, status)


def test_an_unknown_kind_of_file_names_the_kinds(site):
    assert "'csv', 'json'" in text_of(site, "/lists/2009-09-01/download.exe", 422)


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
def test_nothing_can_be_written(site, method):
    answer = site.request(method, "/api/players/1")
    assert (answer.status_code, answer.headers["allow"]) == (405, "GET, HEAD")


def test_the_etag_follows_the_head_and_the_day(own, site_of):
    site = site_of(own)

    def status_with(tag):
        return site.get("/calendar", headers={"If-None-Match": f'"other", {tag}'}).status_code

    first = site.head("/calendar").headers["etag"]
    assert status_with(first) == 304
    own.register("NEW", "2010-02-22")
    second = site.get("/calendar").headers["etag"]
    assert (status_with(first), status_with(second)) == (200, 304)
    own.now += timedelta(1)
    assert status_with(second) == 200


def test_what_is_kept_in_memory_follows_the_register(own, site_of):
    site = site_of(own)
    addresses = ["/", "/players?q=inv", "/lists/2009-09-01/corrections", "/lists/2009-09-01/download.csv"]

    def seen():
        return [a for a in addresses if "Inventée" in site.get(a).text], ids(
            data(site, "/lists/2009-09-01?women=1")["players"]
        )

    assert seen() == (addresses, [ADA, CLEO])
    own.run("player", "amend", ADA, "--private")
    assert seen() == ([], [CLEO])
    own.run("player", "amend", ADA, "--public")
    own.run("player", "amend", BJORN, "--sex", "F")
    assert seen() == (addresses, [ADA, BJORN, CLEO])
    own.run("player", "erase", ADA, "--reason", "At her request")
    assert seen() == ([], [BJORN, CLEO])
    assert site.get(f"/players/{ADA}").status_code == 404


def test_what_is_kept_in_memory_follows_corrections(own, site_of):
    site = site_of(own)

    def seen():
        file = site.get("/lists/2009-11-01/download.json?corrected=true").json()
        moved = data(site, "/lists/2009-11-01/corrections")["players"]
        return next(p["rating"] for p in file["players"] if p["id"] == BJORN), sorted(ids(moved))

    assert seen() == (2025, [])
    own.run("tournament", "decline", "LATE", "--reason", "Never played")
    assert seen() == (2018, [BJORN, CLEO])


def test_a_restored_backup_replaces_what_is_kept_in_memory(own, played, site_of):
    site = site_of(own)
    own.run("player", "amend", BJORN, "--sex", "F")
    assert BJORN in ids(data(site, "/lists/2009-09-01?women=1")["players"])
    shutil.copy(played.db, own.db)
    own.register("NEW", "2010-02-22")
    assert BJORN not in ids(data(site, "/lists/2009-09-01?women=1")["players"])


def test_a_ledger_out_of_reach_is_told_to_the_operator_only(own, site_of, caplog):
    site, file = site_of(own), Path(own.db)
    away = file.rename(file.with_name("away.db"))
    page = text_of(site, "/", 503)
    assert "try again" in page and file.name not in page
    assert f"There is no ledger at {file}" in caplog.text
    away.rename(file)
    assert "Standard top ten" in text_of(site, "/")


def test_from_an_empty_ledger_to_a_list_on_each_database(either, site_of):
    site = site_of(either)
    assert "No list has been published yet" in text_of(site, "/")
    assert [site.get(a).status_code for a in ("/lists", "/calendar", "/calendar.ics", "/series")] == [200] * 4
    either.open_with("2009-07-01", {1: 2000, 2: 2000})
    either.play("OPEN", "2009-08-01", [(1, 2, 1)])
    either.publish("2009-09-01")
    assert [p["rating"] for p in data(site, "/lists/2009-09-01")["players"]] == [2008, 1993]
    assert ids(data(site, "/players?q=invented 2")["players"]) == [2]
    assert "Crosstable" in text_of(site, "/tournaments/OPEN")


def answer_of(site, page):
    site.app.get("/page")(page)
    return site.get("/page").json()


def test_a_writer_need_not_wait_for_a_page_which_is_then_read_again(own, site_of, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    heads = []

    def page(visit: Visit):
        heads.append(visit.view.state.head)
        if len(heads) == 1:
            own.register("MEANWHILE", "2010-02-22")
        return heads[-1]

    assert answer_of(site_of(own), page) == heads[0] + 1


def test_under_constant_writes_a_page_is_read_in_one_transaction(own, site_of):
    tries = []

    def page(visit: Visit):
        tries.append(visit)
        if len(tries) <= TRIES_WITHOUT_A_LOCK:
            own.register(f"MEANWHILE{len(tries)}", "2010-02-22")
            raise KeyError("a torn read")
        with closing(sqlite3.connect(own.db, timeout=0)) as other, pytest.raises(sqlite3.OperationalError):
            other.execute("BEGIN EXCLUSIVE")
        return "whole"

    assert answer_of(site_of(own), page) == "whole"


def test_a_page_costs_the_database_the_same_however_many_players(tmp_path, site_of):
    """Counted in SQLite's own instructions, which a loaded machine does not change."""

    def cost(players):
        office = Office(tmp_path / str(players)).init()
        office.open_with("2009-07-01", {id: 1400 + id % 1000 for id in range(1, players + 1)})
        site, steps = site_of(office), []
        addresses = ["/lists/2009-07-01?page=2&active=true", "/players/7", "/"]
        for address in addresses:
            site.get(address)

        def count(connection, record):
            connection.set_progress_handler(lambda: steps.append(1), 10)

        event.listen(Engine, "connect", count)
        try:
            assert [site.get(address).status_code for address in addresses] == [200] * 3
        finally:
            event.remove(Engine, "connect", count)
        return len(steps)

    assert 0 < cost(1500) < 1.1 * cost(100)
