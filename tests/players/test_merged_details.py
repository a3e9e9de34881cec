"""What a survivor takes from its duplicates, and gives back. All names are invented."""

import json

import pytest

from checker.verdict import check
from ledger.events.players import PlayerMerged
from ledger.overview.consequences import Ledger

DETAILS = ("federation", "birth_year", "sex", "title", "fide_id")
JUNIOR = {"federation": "NOR", "birth_year": 2012, "sex": "F", "title": "WCM", "fide_id": 2500077}
NOTHING = dict.fromkeys(DETAILS)
# Two wins against equals gain 2 × 0.5 × K, and K is 40 for a junior and 20 for an established adult.
AS_JUNIOR, AS_ADULT = (1640, 40), (1620, 20)


@pytest.fixture
def office(fide):
    """Player 1 is a junior who has won twice. The players 7, 8 and 9 are unrated, and have only a name."""
    fide.open_with("2025-01-01", {1: JUNIOR | {"rating": 1600}, 2: 1600, 3: 1600})
    fide.play("A", "2025-01-10", [(1, 2, 1), (3, 1, 0)])
    fide.publish("2025-02-01")
    for id, name in {7: "Yarrowmede, Isa", 8: "Quenby, Tove", 9: "Larkhollow, Siri"}.items():
        fide.run("player", "add", "--id", id, "--name", name)
    return fide


def merge(office, duplicate, into, on="2025-02-05"):
    return office.run("player", "merge", duplicate, "--into", into, "--reason", "One person", "--on", on)


def unmerge(office, duplicate, on="2025-02-06"):
    return office.run("player", "unmerge", duplicate, "--on", on)


def details(office, id, names=DETAILS):
    player = office.read("player", "show", id)
    return {name: player[name] for name in names}


def figures(row):
    return row["rating"], row["k"]


def missing_years(office):
    return [item for item in office.read("list", "review")["items"] if item["kind"] == "missing birth year"]


@pytest.mark.parametrize(("duplicate", "into"), [(1, 7), (7, 1)])
def test_a_junior_stays_one_whichever_id_survives(office, duplicate, into):
    merge(office, duplicate, into)
    rows = office.publish("2025-03-01")
    assert details(office, into) == JUNIOR
    assert figures(rows[into]) == AS_JUNIOR
    assert not any(row["correction"] for row in rows.values())

    unmerge(office, duplicate, "2025-03-05")
    rows = office.publish("2025-04-01")
    assert (details(office, 1), details(office, 7)) == (JUNIOR, NOTHING)
    assert figures(rows[1]) == AS_JUNIOR
    assert not any(row["correction"] for row in rows.values())
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize("on", ["2025-01-05", "2025-03-20"])
def test_a_merge_dated_before_the_last_list_or_after_the_next_moves_no_rating(office, on):
    merge(office, 1, 7, on)
    for day in "2025-03-01", "2025-04-01":
        rows = office.publish(day)
        assert figures(rows[7 if on < day else 1]) == AS_JUNIOR
    assert office.read("audit", "verify")["ok"]


def test_the_survivors_own_games_are_corrected_to_the_juniors_k(fide):
    fide.open_with("2025-01-01", {1: {"rating": 1600, "birth_year": None}, 2: 1600, 3: 1600, 7: JUNIOR})
    fide.play("A", "2025-01-10", [(1, 2, 1), (3, 1, 0)])
    assert figures(fide.publish("2025-02-01")[1]) == AS_ADULT
    merge(fide, 7, 1)
    assert figures(fide.publish("2025-03-01")[1]) == AS_JUNIOR
    unmerge(fide, 7, "2025-03-05")
    assert figures(fide.publish("2025-04-01")[1]) == AS_ADULT


def test_an_unmerge_leaves_what_staff_have_changed(office):
    merge(office, 1, 7)
    office.run("player", "amend", 7, "--birth-year", 1999, "--federation", "SWE")
    office.run("player", "amend", 7, "--federation", "NOR")
    office.run("title", "award", 7, "WFM")
    said = unmerge(office, 1).stdout
    assert "gives back: sex F, FIDE id 2500077." in said
    assert details(office, 7) == NOTHING | {"birth_year": 1999, "federation": "NOR", "title": "WFM"}


def test_details_pass_along_a_chain_and_go_back_from_every_link(office):
    merge(office, 1, 7)
    merge(office, 7, 8)
    assert details(office, 8) == JUNIOR
    unmerge(office, 1)
    assert details(office, 8) == NOTHING
    unmerge(office, 7)
    assert (details(office, 1), details(office, 7)) == (JUNIOR, NOTHING)


def test_a_link_that_leaves_a_chain_keeps_its_own_duplicates_details(office):
    merge(office, 1, 7)
    merge(office, 7, 8)
    unmerge(office, 7)
    assert (details(office, 7), details(office, 8)) == (JUNIOR, NOTHING)
    assert figures(office.publish("2025-03-01")[7]) == AS_JUNIOR


def test_another_duplicate_lends_what_the_first_takes_back(office):
    office.run("player", "amend", 9, "--birth-year", 2011, "--sex", "F")
    merge(office, 1, 7)
    merge(office, 9, 7)
    unmerge(office, 1)
    assert details(office, 7) == NOTHING | {"birth_year": 2011, "sex": "F"}
    unmerge(office, 9)
    assert details(office, 7) == NOTHING


def test_a_merge_the_other_way_round_after_an_unmerge(office):
    office.run("player", "amend", 7, "--title", "WFM")
    office.run("player", "amend", 1, "--clear", "title")
    merge(office, 1, 7)
    unmerge(office, 1)
    merge(office, 7, 1, "2025-02-07")
    assert details(office, 1) == JUNIOR | {"title": "WFM"}
    assert figures(office.publish("2025-03-01")[1]) == AS_JUNIOR


def test_details_that_differ_are_shown_and_the_survivors_hold(office):
    office.run("player", "amend", 7, "--birth-year", 1960)
    warning = merge(office, 1, 7).stderr
    assert "keeps birth year 1960, where 1 has birth year 2012" in warning
    assert figures(office.publish("2025-03-01")[7]) == AS_ADULT
    unmerge(office, 1, "2025-03-05")
    assert details(office, 7) == NOTHING | {"birth_year": 1960}


def test_a_dropped_imported_rating_is_shown(fide):
    fide.open_with("2025-01-01", {1: 1900, 2: 1600})
    assert "has 2 at 1600 and 1 at 1900. The rating of 2 holds" in merge(fide, 1, 2, "2025-01-05").stderr
    assert fide.publish("2025-02-01")[2]["rating"] == 1600


def test_a_borrowed_fide_id_still_leads_to_the_duplicate(office):
    merge(office, 1, 7)
    office.run("player", "amend", 7, "--name", "Yarrowmede, Isabel")
    office.play("B", "2025-02-06", [(JUNIOR["fide_id"], 2, 1)])
    assert set(office.entrants("B")) == {7, 2}
    unmerge(office, 1, "2025-02-07")
    assert set(office.entrants("B")) == {1, 2}
    assert office.read("player", "show", JUNIOR["fide_id"])["id"] == 1


def test_the_membership_follows_the_merge(office):
    member = {"member_code": "D50113", "club": "Fjord Rooks", "region": "North", "member_until": "2027-08-31"}
    office.run("player", "amend", 1, *(f"--{name.replace('_', '-')}={value}" for name, value in member.items()))
    merge(office, 1, 7)
    assert details(office, 7, member) == member
    unmerge(office, 1)
    assert (details(office, 1, member), details(office, 7, member)) == (member, dict.fromkeys(member))


@pytest.mark.parametrize("erased", [1, 7])
def test_an_erased_player_keeps_the_juniors_k_and_gets_no_name_back(office, erased):
    office.run("player", "erase", erased, "--reason", "A request")
    merge(office, 1, 7)
    assert figures(office.publish("2025-03-01")[7]) == AS_JUNIOR
    unmerge(office, 1, "2025-03-05")
    assert office.read("player", "show", erased)["name"] is None
    assert office.read("audit", "verify")["ok"]


def test_an_unmerge_that_misses_an_overdue_list_says_how_to_get_it_in(office):
    merge(office, 1, 7)
    assert "list hold" in unmerge(office, 1, "2025-03-03").stderr
    for step in "hold", "release":
        office.run("list", step, "--pool", "standard", "--reason", "An unmerge", "--on", "2025-03-03")
    office.run("list", "publish", "--date", "2025-03-01")
    assert figures(office.listed("2025-03-01")[1]) == AS_JUNIOR


def test_a_merge_that_lent_nothing_is_pointed_out_and_mended_by_repeating_it(office):
    with Ledger(office.db) as ledger:
        ledger.write(lambda action: iter([PlayerMerged(duplicate=1, into=7, reason=action.reason("As a release did"))]))
    (item,) = missing_years(office)
    assert "`player merge 1 --into 7 --reason TEXT`" in item["text"]

    office.run("player", "merge", 1, "--into", 7, "--reason", "To take the details")
    assert details(office, 7) == JUNIOR
    assert not missing_years(office)
    assert "already-merged" in office.refusal("player", "merge", 1, "--into", 7, "--reason", "Once more")

    office.run("player", "amend", 7, "--clear", "birth-year")
    assert not missing_years(office)


def test_a_borrowed_title_keeps_the_day_of_its_award(office):
    office.run("title", "award", 2, "FM", "--since", "2024-06-01")
    merge(office, 2, 7)
    assert office.publish("2025-03-01")[7]["title"] == "FM"
    (title,) = office.read("title", "progress", 7)["titles"]
    assert (title["since"], title["awarded"]) == ("2024-06-01", True)


def test_the_public_history_never_shows_a_private_duplicates_birth_year(office):
    office.run("player", "amend", 1, "--private")
    merge(office, 1, 7)
    office.publish("2025-03-01")
    unmerge(office, 1, "2025-03-05")
    office.publish("2025-04-01")
    history = office.folder / "history.jsonl"
    office.run("audit", "history", history)
    bodies = [json.loads(line).get("body", {}) for line in history.read_text().splitlines()]
    years = {year for body in bodies if "players" in body for year in body["players"]["birth_year"]}
    assert 1970 in years
    assert JUNIOR["birth_year"] not in years
    assert check(history).ok
