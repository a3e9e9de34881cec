"""The page's steps, as a visitor with Python and nothing else would take them."""

import json
import re
import subprocess
import sys
from html import unescape

import httpx
import pytest

from tests.web.test_serve import serving
from tests.web.visitor import data, text_of


def python(folder, *words):
    return subprocess.run([sys.executable, "-I", "-S", *words], cwd=folder, capture_output=True, text=True, check=False)


@pytest.fixture
def visited(own, tmp_path, monkeypatch):
    """The page of a running site that signs, and a folder with every file that the page links to."""
    own.run("audit", "keygen", tmp_path / "federation.key")
    monkeypatch.setenv("RATING_LEDGER_SIGNING_KEY", str(tmp_path / "federation.key"))
    (folder := tmp_path / "downloads").mkdir()
    with serving(own) as address, httpx.Client(base_url=address, trust_env=False, timeout=120) as site:
        page = site.get("/verify").text
        for link in re.findall(r'href="(/verify/[^"]+|/lists/[^"]+)"', page):
            response = site.get(unescape(link)).raise_for_status()
            (folder / re.search('filename="(.*)"', response.headers["content-disposition"])[1]).write_bytes(
                response.content
            )
    return page, folder


def test_the_commands_on_the_page_check_every_list_with_the_files_from_it(own, visited, tmp_path):
    page, folder = visited
    published = {
        (listed["pool"], listed["date"], listed["revision"]): listed["digest"]
        for listed in own.read("audit", "replay")["lists"]
        if not listed["imported"]
    }
    commands = [command.split() for command in re.findall("<code>python (checker.*?)</code>", page)]
    assert len(commands) == 3
    for command in commands[2], commands[0], commands[1]:
        done = python(folder, *command, "--format", "json")
        assert done.returncode == 0, done.stdout + done.stderr
        verdict = json.loads(done.stdout)
        assert (
            published.items() <= {(x["pool"], x["date"], x["revision"]): x["digest"] for x in verdict["lists"]}.items()
        )
    assert verdict["signed"] == len(published) == len(list(folder.glob("*-bulletin.txt")))
    assert (folder / "public-key.pub").read_bytes() == (tmp_path / "federation.key.pub").read_bytes()
    assert python(folder, "checker.pyz", "history.jsonl", ".", "--public-key", "public-key.pub").returncode == 0

    bulletins, digest = folder / "bulletins.txt", next(iter(published.values()))
    bulletins.write_text(bulletins.read_text().replace(digest, "0" * 64))
    assert python(folder, *commands[1]).returncode == 1


def test_each_list_offers_its_own_bulletin(site):
    lists = data(site, "/lists")["lists"]
    assert {listed["imported"] for listed in lists} == {True, False}
    for listed in lists:
        page = site.get(f"/lists/{listed['date']}?revision={listed['revision']}").text
        links = re.findall(r'href="([^"]*bulletin.txt[^"]*)"', page)
        assert len(links) == (0 if listed["imported"] else 1)
        for link in links:
            assert f"Digest of the list: {listed['digest']}" in site.get(unescape(link)).text
            assert link in site.get("/lists").text


def test_without_a_key_the_page_promises_no_signature(site):
    page = text_of(site, "/verify")
    assert "not signed" in page
    assert "--public-key" not in page
    assert site.get("/verify/public-key.pub").status_code == 404
    assert "signature" not in site.get("/verify/bulletins.txt").text


def test_the_history_follows_the_ledger_without_a_restart(own, site_of):
    site = site_of(own)
    before = site.get("/verify/history").text
    own.register("LATER", own.now.date().isoformat(), "--waive-notice", "--reason", "Late")
    assert ("LATER" in before, "LATER" in site.get("/verify/history").text) == (False, True)


def test_a_ledger_without_lists_has_the_page_and_no_bulletin(office, site_of):
    assert "The first bulletin comes" in text_of(site_of(office), "/verify")
    office.open_with("2009-07-01", {1: 2000})
    assert site_of(office).get("/lists/2009-07-01/bulletin.txt").status_code == 404


def test_a_key_that_cannot_sign_is_refused_at_the_start(own):
    assert "not-a-private-key" in own.refusal("serve", "--port", 0, "--key", own.db)
