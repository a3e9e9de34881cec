"""Erasure spares what may belong to another person of the same name. All players are invented."""

import re

import pytest

FATHER, SON, OTHER = 10, 11, 12


@pytest.fixture
def family(office):
    players = {
        FATHER: {"name": "Tarnwick, Osric", "birth_year": 1955, "rating": 1800, "fide_id": 2500077},
        OTHER: {"name": "Invented, Other", "rating": 1700},
    }
    office.open_with("2009-07-01", players)
    office.register("CUP", "2009-08-01")
    return office


def erase(office, *options, id=FATHER):
    return office.run("player", "erase", id, "--reason", "Asked", *options)


def reasons(office):
    return [line["reason"] for line in office.read("audit", "log")["events"] if line["reason"] not in (None, "Asked")]


def labels(result):
    return re.findall(r"([0-9.]+) \([a-z.]+\): ", result.stderr)


@pytest.mark.parametrize("son", ["Tarnwick, Osric", "OSRIC TARNWICK", "Tarnwick, O.", "Tarnwick, Oswald"])
def test_an_entry_about_a_player_with_the_same_surname_stays_until_it_is_confirmed(family, son):
    family.run("player", "add", "--id", SON, "--name", son)
    family.run("complaint", "lodge", SON, "--reason", "Osric Tarnwick says that he drew")
    family.run("complaint", "lodge", FATHER, "--reason", "Osric Tarnwick says that he won")
    result = erase(family)
    assert f"Osric Tarnwick says that he drew [may mean player {SON}]" in result.stderr
    assert reasons(family) == ["Osric Tarnwick says that he drew", "(erased)"]
    assert family.read("player", "show", SON)["name"] == son
    erase(family, "--confirm", *labels(result))
    assert reasons(family) == ["(erased)", "(erased)"]
    assert family.read("audit", "verify")["ok"]


@pytest.mark.parametrize(
    ("other", "stays"),
    [("Tarnwick, Osric", True), ("Tarnwick, Osric Lyle", True), ("Osric Tärnwick", True), ("Tarnwick, Lyle", False)],
)
def test_a_text_about_nobody_in_particular_stays_if_a_namesake_could_be_meant(family, other, stays):
    family.run("player", "add", "--id", SON, "--name", other)
    family.run("tournament", "decline", "CUP", "--reason", "Osric Tarnwick objects")
    family.run("complaint", "lodge", OTHER, "--reason", "I beat Osric Tarnwick")
    assert len(labels(erase(family))) == 2 * stays
    assert reasons(family) == (["Osric Tarnwick objects", "I beat Osric Tarnwick"] if stays else ["(erased)"] * 2)


def test_a_namesake_is_known_by_a_former_name_too(family):
    family.run("player", "add", "--id", SON, "--name", "Tarnwick, Osric")
    family.run("player", "amend", SON, "--name", "Fellmoor, Osric", "--reason", "Was Osric Tarnwick")
    erase(family)
    assert reasons(family) == ["Was Osric Tarnwick"]


def test_a_merged_id_is_no_namesake_and_an_unmerged_one_is(family):
    family.run("player", "add", "--id", SON, "--name", "Tarnwick, Osric")
    family.run("player", "amend", SON, "--club", "Invented Rooks", "--reason", "Osric Tarnwick joined")
    family.run("player", "merge", SON, "--into", FATHER, "--reason", "The same")
    assert labels(erase(family, "--dry-run")) == []
    family.run("player", "unmerge", SON)
    erase(family)
    assert "Osric Tarnwick joined" in reasons(family)
    assert family.read("player", "show", SON)["club"] == "Invented Rooks"


def test_erasing_the_last_of_two_namesakes_takes_what_could_be_either(family):
    family.run("player", "add", "--id", SON, "--name", "Tarnwick, Osric")
    family.run("tournament", "decline", "CUP", "--reason", "Osric Tarnwick objects")
    erase(family)
    erase(family, id=SON)
    assert reasons(family) == ["(erased)"]


def play_as_guest(office, name, born, id=""):
    """The guest joins afterwards, as player 50."""
    lines = [
        f"001    1      {'Invented, Other':33} 1700 IRL {OTHER:>11} 1970/00/00  0.5    1     2 w =",
        f"001    2      {name:33} 1500 IRL {id:>11} {born}/00/00  0.5    1     1 b =",
    ]
    (report := office.folder / "cup.trf").write_text("\n".join(["012 Event CUP", *lines, ""]))
    office.run("results", "submit", "CUP", report, "--guests", "--on", "2009-08-02")
    office.run("player", "add", "--id", 50, "--name", "Harrowgale, Ines", "--birth-year", 1960, "--fide-id", 2500088)


@pytest.mark.parametrize(("born", "stays"), [(1960, False), (1961, False), (1999, True)])
def test_a_guest_born_in_another_year_is_another_person(family, born, stays):
    play_as_guest(family, "Harrowgale, Ines", born)
    warning = erase(family, id=50).stderr
    assert ("[may mean a guest born in 1999]" in warning) == ("The public site can show" in warning) == stays
    assert ("Harrowgale" in family.run("tournament", "show", "CUP").stdout) == stays


def test_a_guest_with_the_players_fide_id_is_listed_under_any_name(family):
    play_as_guest(family, "Garrovgeil, Agnes", 1960, id=2500088)
    result = erase(family, id=50)
    assert "Garrovgeil, Agnes [a guest with the player's FIDE id]" in result.stderr
    erase(family, "--confirm", *labels(result), id=50)
    assert "Garrovgeil" not in family.run("tournament", "show", "CUP").stdout


def test_a_guest_with_a_misspelt_surname_is_listed(family):
    play_as_guest(family, "Harowgale, Ines", 1960)
    assert "Harowgale, Ines [a guest with a similar name]" in erase(family, id=50).stderr
