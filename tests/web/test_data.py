"""The site as other programs use it: the latest list, CORS, and the examples on /data, which are run as they stand."""

import csv
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest

from tests.support.programs import missing
from tests.web.season import ADA
from tests.web.test_serve import serving
from tests.web.visitor import PATIENCE_MS, data

ELSEWHERE = {"Origin": "https://club.example"}


@pytest.fixture(scope="module")
def examples(played):
    """By name, from a site that runs."""
    with serving(played) as address:
        page = httpx.get(f"{address}/data", trust_env=False, timeout=120).text
        found = re.findall(r'<pre id="(\w+)"><code>(.*?)</code>', page, re.DOTALL)
        assert [name for name, _ in found] == ["top_ten", "club", "curl", "python"]
        yield {name: unescape(code) for name, code in found}


@pytest.fixture(scope="module")
def latest(played):
    return played.read("list", "show")


def output(folder, command, **options):
    direct = os.environ | {"no_proxy": "*"}
    return subprocess.run(command, cwd=folder, env=direct, capture_output=True, text=True, check=True, **options).stdout


@contextmanager
def another_site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_scripts_work_on_a_page_of_another_site(examples, latest, browser, tmp_path):
    (tmp_path / "index.html").write_text(examples["top_ten"] + examples["club"], "utf-8")
    with another_site(tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        for name in "top-ten", "members":
            page.wait_for_selector(f"#{name} li", timeout=PATIENCE_MS)
        top, members = (page.locator(f"#{name} li").all_inner_texts() for name in ("top-ten", "members"))
    active = [player for player in latest["players"] if player["status"] == "active"]
    assert [int(line.rpartition(": ")[2]) for line in top] == [player["rating"] for player in active[:10]]
    assert set(members) <= {f"{player['name']}: {player['rating']}" for player in latest["players"]}


def test_the_command_saves_the_latest_list(examples, latest, tmp_path):
    shutil.which("curl") or missing("curl")
    output(tmp_path, examples["curl"], shell=True)
    rows = csv.DictReader((tmp_path / "latest.csv").read_text("utf-8").splitlines())
    assert [int(row["rating"]) for row in rows] == [player["rating"] for player in latest["players"]]


@pytest.mark.parametrize("per_page", [500, 3])
def test_the_program_prints_every_rating(examples, latest, tmp_path, per_page):
    printed = output(tmp_path, [sys.executable, "-I", "-c", examples["python"].replace("=500", f"={per_page}")])
    assert printed.splitlines() == [f"{player['id']} {player['rating']}" for player in latest["players"]]


def test_a_ledger_without_lists_has_no_example_that_would_fail(office, site_of):
    site = site_of(office)
    assert "<pre" not in site.get("/data").raise_for_status().text
    assert site.get("/api/lists/latest").status_code == 404


@pytest.mark.parametrize(
    "address",
    [
        *(f"/api/lists/DATE{below}" for below in ("", "/corrections", "/reissue")),
        *(f"/lists/DATE/{file}" for file in ("download.csv", "bulletin.txt")),
        f"/api/players/{ADA}/lists/DATE",
    ],
)
def test_latest_stands_for_the_date_of_the_latest_list(site, latest, address):
    found, dated = (site.get(address.replace("DATE", date)) for date in ("latest", latest["date"]))
    assert (found.status_code, found.content) == (200, dated.content)


def test_each_pool_has_its_own_latest_list_and_it_follows_the_ledger(own, site_of):
    site = site_of(own)
    for pool in own.read("status")["pools"]:
        assert (
            data(site, f"/lists/latest?pool={pool['pool']}")["date"]
            == own.read("list", "show", "--pool", pool["pool"])["date"]
        )
    coming = own.read("status")["pools"][0]["next_list"]
    own.now = own.now.replace(year=own.now.year + 1)
    own.publish(coming)
    assert data(site, "/lists/latest")["date"] == coming
    assert site.get("/lists/latest").status_code == 200


def test_only_json_may_be_read_from_another_site(site):
    def allowed(address, method="GET", **headers):
        return site.request(method, address, headers=ELSEWHERE | headers).headers.get("access-control-allow-origin")

    for address in (
        "/api",
        "/api/lists/latest",
        "/api/openapi.json",
        "/api/players/999999",
        "/lists/latest/download.json",
    ):
        assert allowed(address) == allowed(address, "OPTIONS") == allowed(address, **{"If-None-Match": "*"}) == "*"
    for address in "/", "/lists/latest", "/lists/latest/download.csv", "/apiary", "/desk", "/desk/api", "/health":
        assert allowed(address) is allowed(address, "OPTIONS") is None
    preflight = site.options("/api/lists/latest", headers=ELSEWHERE | {"Access-Control-Request-Method": "GET"})
    assert (preflight.status_code, preflight.headers["access-control-allow-methods"]) == (204, "GET, HEAD")
