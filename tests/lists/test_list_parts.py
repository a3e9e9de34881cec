"""Parts of a list. All players are invented."""

import csv
import json

import pytest

from tests.support.office import Office


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("parts")).init()
    office.open_with(
        "2010-01-01",
        {
            1: {"rating": 2300, "sex": "M", "federation": "ENG"},
            2: {"rating": 2200, "sex": "F", "status": "inactive"},
            3: {"rating": 2100, "sex": "F", "birth_year": 1992},
            4: {"rating": 2100, "sex": "F", "birth_year": 1991},
            5: {"rating": 2000, "sex": "F", "birth_year": None},
        },
    )
    office.publish("2010-03-01")
    for id, on, *details in (
        (1, "2010-01-15", "--club", "Dún Rooks", "--member-until", "2010-02-28"),
        (2, "2010-01-15", "--club", "Dún Rooks", "--region", "West", "--member-until", "2010-03-01"),
        (3, "2010-01-15", "--club", "Pawns", "--membership", "member"),
        (3, "2010-02-15", "--club", "Dún Rooks"),
        (4, "2010-01-15", "--member-until", "2010-12-31"),
        (4, "2010-02-15", "--membership", "deceased"),
        (5, "2010-01-15", "--club", "Dún Rooks", "--private"),
        (5, "2010-03-02", "--member-until", "2010-12-31"),
    ):
        office.run("player", "amend", id, *details, "--on", on)
    return office


@pytest.mark.parametrize(
    ("options", "ranks"),
    [
        ("--women", {2: None, 3: 1, 4: 1, 5: 3}),
        ("--women --active", {3: 1, 4: 1, 5: 3}),
        ("--women --top 2", {3: 1, 4: 1}),
        ("--men", {1: 1}),
        ("--federation eng", {1: 1}),
        ("--under 18", {3: 1}),
        ("--region west", {2: None}),
        ("--club DUN-ROOKS", {1: 1, 2: None, 3: 2, 5: 3}),
        ("--club dun-rooks --date 2010-01-01", {1: 1, 2: None, 5: 2}),
        ("--members", {2: None, 3: 1}),
        ("--members --date 2010-01-01", {1: 1, 2: None, 3: 2, 4: 2}),
    ],
)
def test_a_part_has_its_own_ranks_as_of_the_lists_date(listed, options, ranks):
    part = listed.read("list", "show", *options.split())
    assert [(row["id"], row["rank"]) for row in part["players"]] == list(ranks.items())
    assert (part["digest"], part["list_size"]) == (None, 5)


def test_a_misspelt_club_is_answered_with_those_on_record(listed):
    assert "2010-03-01: Dún Rooks." in listed.run("list", "show", "--club", "Rook").stderr


@pytest.mark.parametrize("kind", ["csv", "json", "txt", "xml"])
def test_an_exported_part_never_bears_the_digest(listed, tmp_path, kind):
    said = listed.run("list", "export", tmp_path / f"part.{kind}", "--club", "Dún Rooks").stdout
    text = (tmp_path / f"part.{kind}").read_text(encoding="utf-8")
    assert "Invented 3" in text
    assert "Invented 4" not in text
    assert listed.read("list", "show")["digest"] not in text + said


def test_a_public_part_does_not_tell_a_private_players_club(listed, tmp_path):
    for kind in ("json", "csv"):
        listed.run("list", "export", tmp_path / f"part.{kind}", "--club", "Dún Rooks", "--public")
    assert [row["id"] for row in json.loads((tmp_path / "part.json").read_bytes())["players"]] == [1, 2, 3]
    with (tmp_path / "part.csv").open(encoding="utf-8-sig") as file:
        assert [row["rank"] for row in csv.DictReader(file)] == ["1", "", "2"]


def test_a_part_has_no_bulletin(listed, tmp_path):
    assert "whole list" in listed.refused("list", "export", tmp_path / "bulletin.txt", "--women", status=2)
