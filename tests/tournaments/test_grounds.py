"""The public ground of a rejection or a refusal to rate."""

from contextlib import closing
from typing import get_args

import pytest
from starlette.testclient import TestClient

from checker.conduct import steps
from cli.tournament import group
from ledger import events, tournaments
from web.public.app import create_app
from web.public.reader import Reader


@pytest.fixture
def registered(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.register("T", "2009-07-10")
    return office


def test_every_part_knows_the_same_grounds():
    fixed = ("notice", "rate-of-play", "venue", "report", "conduct", "other")
    assert get_args(events.Ground) == tuple(tournaments.GROUNDS) == group.GROUNDS == steps.GROUNDS == fixed


@pytest.mark.parametrize("step", ["reject", "decline"])
def test_the_public_reads_the_ground_and_not_the_reason(registered, step):
    registered.run("tournament", step, "T", "--ground", "rate-of-play", "--reason", "A private matter")
    with closing(Reader(registered.db, lambda: registered.now)) as reader:
        site = TestClient(create_app(reader, "Invented Chess Union"))
        page = site.get("/tournaments/T").text
    assert "The ground is the rate of play." in page
    assert "private matter" not in page
    assert registered.read("tournament", "show", "T")["ground"] == "rate-of-play"
    assert registered.read("audit", "verify")["problems"] == []
    registered.run("tournament", "reinstate", "T", "--reason", "A mistake")
    assert registered.read("tournament", "show", "T")["ground"] is None


def test_a_ground_is_optional_and_from_the_list(registered):
    assert "venue" in registered.refused("tournament", "reject", "T", "--ground", "hall", "--reason", "No", status=2)
    registered.run("tournament", "reject", "T", "--reason", "No")
    assert "No ground was made public." in " ".join(registered.run("tournament", "show", "T").stdout.split())


def test_sections_have_the_ground_of_their_congress(registered):
    registered.run("tournament", "add-section", "T", "Major", "--on", "2009-06-01")
    registered.run("tournament", "reject", "T", "--ground", "venue", "--reason", "No", "--on", "2009-06-02")
    registered.run("tournament", "add-section", "T", "Minor", "--on", "2009-06-03")
    assert {registered.read("tournament", "show", code)["ground"] for code in ("T-MAJOR", "T-MINOR")} == {"venue"}
