"""Bad requests, caching, and a ledger that changes or fails under a running site."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from threading import Event
from unittest.mock import Mock

import pytest

from ledger.store import database
from tests.support.calls import counting
from tests.web.season import ADA, BJORN, CLEO
from tests.web.visitor import data, ids, text_of
from web.public import page_cache, routes
from web.public.pages import players
from web.public.reader import Reader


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


def test_a_ledger_that_is_being_restored_is_not_called_damaged(own, site_of, caplog):
    site = site_of(own)
    assert "Standard top ten" in text_of(site, "/")
    Path(own.db).write_bytes(b"")
    assert "try again" in text_of(site, "/", 503)
    assert own.db in caplog.text and "damaged" not in caplog.text


def test_visitors_share_a_check_of_the_ledger_but_not_one_that_began_before_them(own, monkeypatch):
    begun, released, checks = Event(), Event(), []

    def slow_check(reader):
        checks.append(reader)
        begun.set()
        released.wait()
        return len(checks)

    async def versions(reader):
        first = asyncio.create_task(reader.version())
        await asyncio.to_thread(begun.wait)
        leaving, *others = (asyncio.create_task(reader.version()) for _ in range(4))
        await asyncio.sleep(0)
        leaving.cancel()
        await asyncio.wait([leaving])
        released.set()
        return await asyncio.gather(first, *others)

    monkeypatch.setattr(Reader, "_renew", slow_check)
    with closing(Reader(own.db, lambda: own.now)) as reader:
        assert asyncio.run(versions(reader)) == [1, 2, 2, 2]


def test_without_memory_for_a_new_snapshot_the_old_one_is_not_served(own, site_of, monkeypatch, caplog):
    site = site_of(own)
    assert "Inventée" in text_of(site, "/")
    own.run("player", "amend", ADA, "--private")
    with monkeypatch.context() as patch:
        patch.setattr(database.Database, "copy_into", Mock(side_effect=MemoryError))
        assert "try again" in text_of(site, "/", 503)
    assert "not enough memory" in caplog.text
    assert "Inventée" not in text_of(site, "/")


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


def test_no_page_file_or_etag_outlives_a_name_on_either_database(either, site_of):
    site = site_of(either)
    either.open_with("2009-07-01", {1: 2000, 2: 2000})

    def named():
        answers = [site.get(address, headers={"If-None-Match": tag}) for address, tag in tags.items()]
        tags.update(zip(tags, (answer.headers["etag"] for answer in answers), strict=True))
        assert [answer.status_code for answer in answers] == [200] * 3
        return [[id for id in (1, 2) if f"Invented {id}" in answer.text] for answer in answers]

    tags = dict.fromkeys(["/", "/api/lists/2009-07-01", "/lists/2009-07-01/download.csv"], "")
    assert named() == [[1, 2]] * 3
    either.run("player", "amend", 1, "--private")
    assert named() == [[2]] * 3
    either.run("player", "erase", 2, "--reason", "Asked")
    assert named() == [[]] * 3


def test_a_writer_passes_a_page_which_is_read_once_and_at_one_moment(own, site_of, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    site, details, calls = site_of(own), players.player_details, []

    def after_a_write(*arguments):
        calls.append(own.run("player", "amend", ADA, "--name", "Renamed, Ada"))
        return details(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(players, "player_details", after_a_write)
        assert (data(site, f"/players/{ADA}")["name"], len(calls)) == ("Inventée, Ada", 1)
    assert data(site, f"/players/{ADA}")["name"] == "Renamed, Ada"


def test_a_page_that_ends_after_an_erasure_is_not_given_to_the_next_visitor(own, site_of, monkeypatch):
    site, details = site_of(own), players.player_details

    def overtaken(*arguments):
        own.run("player", "erase", ADA, "--reason", "At her request")
        with ThreadPoolExecutor(1) as other:
            assert "Inventée" not in other.submit(site.get, "/").result().text
        return details(*arguments)

    monkeypatch.setattr(players, "player_details", overtaken)
    assert data(site, f"/players/{ADA}")["name"] == "Inventée, Ada"
    assert site.get(f"/api/players/{ADA}").status_code == 404


def test_a_page_is_worked_out_once_for_each_head_day_and_build(own, site_of):
    site = site_of(own)

    def times_worked_out():
        with counting(routes, "public") as calls:
            assert site.get("/calendar").text == site.get("/calendar").text
        return len(calls)

    assert [times_worked_out(), times_worked_out()] == [1, 0]
    own.register("NEW", "2010-02-22")
    assert times_worked_out() == 1
    own.now += timedelta(1)
    assert times_worked_out() == 1
    own.run("db", "rebuild")
    assert times_worked_out() == 1


def test_the_cache_drops_the_oldest_pages_and_keeps_none_that_is_too_large(own, site_of, monkeypatch):
    monkeypatch.setattr(page_cache, "CACHE_BYTES", 2 * page_cache.BYTES_BESIDE_THE_BODY + 1500)
    site = site_of(own)
    with counting(routes, "public") as calls:
        for address in [f"/api/players?q=x{letter}" for letter in "abcbca"] + ["/verify/checker.pyz"] * 2:
            assert site.get(address).status_code == 200
    assert len(calls) == 4 + 2


def test_a_kept_page_is_compressed_only_for_those_who_ask(site):
    answers = [site.get("/rules", headers={"Accept-Encoding": asked}) for asked in ("gzip", "identity", "gzip")]
    assert [answer.headers.get("content-encoding") for answer in answers] == ["gzip", None, "gzip"]
    assert len({answer.text for answer in answers}) == 1


@pytest.mark.parametrize("address", ["/rules", "/static/site.css"])
def test_a_304_repeats_the_headers_that_a_cache_needs(site, address):
    full = site.get(address)
    short = site.get(address, headers={"If-None-Match": full.headers["etag"]})
    assert (short.status_code, short.content, short.headers["vary"]) == (304, b"", "Accept-Encoding")
    assert all(short.headers[name] == full.headers[name] for name in ("vary", "etag", "cache-control"))


@pytest.mark.parametrize(("address", "status"), [("/nowhere", 404), ("/players/424242", 404), ("/players/x", 422)])
def test_only_an_address_with_a_page_gets_a_304(site, address, status):
    assert site.get(address, headers={"If-None-Match": site.get("/").headers["etag"]}).status_code == status


def test_the_feed_has_the_scheme_and_host_that_the_proxy_passes_on(site):
    proxied = {"Host": "ratings.example.org", "X-Forwarded-Proto": "https"}
    assert "https://ratings.example.org/tournaments/" in site.get("/calendar.ics", headers=proxied).text
    assert "http://ratings.example.org/" in site.get("/calendar.ics", headers={"Host": proxied["Host"]}).text
    assert "example.org" not in site.get("/calendar.ics").text
