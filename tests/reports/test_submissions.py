"""Reports: matching their players, what they are compared with, and bad files. All names are invented."""

import json

import pytest

from tests.support.programs import ROOT

MEMBERS = {
    1: {"name": "Oakhollow, Tadhg", "rating": 2000, "birth_year": 1980},
    2: {"name": "Eichenlaub, Jürgen", "rating": 2000, "birth_year": 1990},
    3: {"name": "Marlstone, Ivo", "rating": 1900, "birth_year": 1958},
    4: {"name": "Marlstone, Ivo", "rating": 1500, "birth_year": 1995},
}


@pytest.fixture
def club(office):
    office.open_with("2009-07-01", MEMBERS)
    office.register("T", "2009-07-10")
    return office


def trf(office, white, black, results="10"):
    """Each player is a name, an id, a birth year and a rating."""
    lines = [
        f"001 {n:4}      {name:33} {rating or '':4}     {id or '':>11} {born or '':<21} {3 - n:4} {colour} {result}"
        for n, (name, id, born, rating), colour, result in zip((1, 2), (white, black), "wb", results, strict=True)
    ]
    path = office.folder / "report.trf"
    path.write_text("012 Invented\n" + "\n".join(lines) + "\n", encoding="utf-8")
    return path


TADHG = ("Oakhollow, Tadhg", 1, 1980, 2000)


def submit(office, path, *options):
    return office.run("results", "submit", "T", path, "--on", "2009-07-10", *options)


def refused(office, path, *options):
    return office.refused("results", "submit", "T", path, "--on", "2009-07-10", *options)


def test_unknown_players_are_refused_by_name_and_line_unless_added(club):
    path = trf(club, TADHG, ("Newgate, Una", 77, 2000, None))
    assert "line 3, Newgate, Una (77), born 2000: not in the register" in refused(club, path)
    submit(club, path, "--add-players")
    added = club.read("player", "show", 77)
    assert (added["name"], added["birth_year"], added["rating"]) == ("Newgate, Una", 2000, None)


def test_a_new_player_without_an_id_gets_one_that_fide_does_not_use(club):
    submit(club, trf(club, TADHG, ("Newgate, Una", None, None, None)), "--add-players")
    assert set(club.entrants("T")) == {1, 90_000_000_001}


def test_a_new_player_in_a_report_of_fide_ids_gets_a_ledger_id_too(club):
    submit(
        club,
        trf(club, ("Newgate, Una", 2500077, None, None), ("Oldgate, Ben", 1, None, None)),
        "--add-players",
        "--ids",
        "fide",
    )
    assert club.read("player", "show", 2500077)["id"] == 90_000_000_001
    assert club.read("player", "show", 1, "--ids", "fide")["name"] == "Oldgate, Ben"


def test_the_same_report_twice_changes_nothing_and_says_so(club):
    path = trf(club, TADHG, ("Newgate, Una", None, 2000, None))
    submit(club, path, "--add-players")
    head = club.head()
    assert "Nothing changed" in submit(club, path, "--add-players").stdout
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert "Nothing changed" in submit(club, path, "--add-players").stdout
    assert club.head() == head
    assert "results correct" in refused(club, trf(club, TADHG, ("Newgate, Una", None, 2000, None), "=="))


def test_a_unique_name_and_birth_year_match_and_say_so(club):
    result = submit(club, trf(club, TADHG, ("MARLSTONE,Ivo", None, 1995, None)), "--verbose")
    assert "(4, born 1995, rated 1500, of IRL) has the same name and the same birth year" in result.stderr
    assert set(club.entrants("T")) == {1, 4}


@pytest.mark.parametrize("option", ["--guests", "--add-players"])
def test_a_namesake_born_in_another_year_is_never_the_member(club, option):
    path = trf(club, TADHG, ("Eichenlaub, Jürgen", None, 2005, None))
    assert "has the same name and another birth year" in refused(club, path, option)
    submit(club, path, "--map", club.table("player,id", [["Eichenlaub, Jürgen", "new"]]))
    assert 2 not in club.entrants("T")


def test_a_son_is_added_where_his_father_plays_too(club):
    path = trf(club, ("Eichenlaub, Jürgen", None, 1990, None), ("Eichenlaub, Jürgen", None, 2005, None))
    submit(club, path, "--add-players")
    assert set(club.entrants("T")) == {2, 90_000_000_001}


@pytest.mark.parametrize(
    ("codes", "strangers", "are_clubs"),
    [
        ("LIM COR BRA IRL", 6, True),
        ("LIM LIM COR COR", 2, True),  # a match between two clubs
        ("IRL IRL IRL ENG", 2, False),
        ("ENG ENG ENG IRL", 6, False),  # an open abroad
    ],
)
def test_clubs_in_the_column_for_federations_are_no_evidence(office, codes, strangers, are_clubs):
    names = ["Ashgrove, Bea", "Cloverdale, Dan", "Elderfield, Fay", "Gorsehill, Hal"]
    office.open_with("2009-07-01", {id: {"name": name, "rating": 1800} for id, name in enumerate(names, 1)})
    office.register("T", "2009-07-10")
    field = [*zip(names, codes.split(), strict=True), *((f"Stranger{n}", "ENG") for n in "abcdef"[:strangers])]
    rows = [(1, *white, *black, "1-0") for white, black in zip(field[::2], field[1::2], strict=True)]
    path = office.table("round,white,white_federation,black,black_federation,result", rows)
    if are_clubs:
        assert "taken to hold clubs" in submit(office, path, "--add-players").stderr
        assert set(office.entrants("T")) > {1, 2, 3, 4}
        assert office.read("player", "show", 90_000_000_001)["federation"] is None
    else:
        assert "the same name and another federation" in refused(office, path, "--guests")


def test_a_name_that_two_players_share_is_refused_even_when_adding(club):
    message = refused(club, trf(club, TADHG, ("Marlstone, Ivo", None, None, None)), "--add-players")
    assert "more than one member fits" in message and "(3, born 1958" in message and "(4, born 1995" in message


@pytest.mark.parametrize("spelling", ["Eichenlaup, Jürgen", "Eichenlaub, J.", "Eichenlaub"])
def test_a_near_match_is_offered_in_a_map_ready_to_edit(club, spelling):
    path = trf(club, TADHG, (spelling, None, None, None))
    message = refused(club, path)
    assert "Eichenlaub, Jürgen (2, born 1990" in message
    offered = club.folder / "map.csv"
    offered.write_text(message[message.index("player,id,note") :].replace(",,", ",2,"), encoding="utf-8")
    submit(club, path, "--map", offered)
    assert set(club.entrants("T")) == {1, 2}


@pytest.mark.parametrize(("own", "sisters"), [("Fernhill, Ada", "Fernhill, Una"), ("王小明", "王大明")])
def test_a_sisters_id_stops_the_report(club, own, sisters):
    for id, name in (7, own), (8, sisters):
        club.run("player", "add", "--id", id, "--name", name)
    assert f"{own} (7) has the same name" in refused(club, trf(club, TADHG, (own, 8, None, None)))
    submit(club, trf(club, TADHG, (own, 7, None, None)))


def test_a_rating_in_the_report_is_only_compared(club):
    result = submit(club, trf(club, TADHG, ("Eichenlaub, Jürgen", 2, 1990, 2400)), "--verbose")
    assert "2400 in the report, 2000 on the list" in result.stderr
    assert club.entrants("T")[1]["change"] == 7.5


def test_a_guest_counts_for_members_and_never_appears_on_a_list(club):
    result = submit(club, trf(club, TADHG, ("Farwander, Gran", 4100001, 1975, 2600)), "--guests")
    assert "Farwander, Gran (4100001): 2600" in result.stdout
    rows = club.publish("2009-09-01")
    assert (set(rows), rows[1]["rating"]) == ({1, 2, 3, 4}, 2014)  # 15 × 0.92
    game = club.read("player", "explain", 1)["tournaments"][0]["games"][0]
    assert (game["opponent"], game["opponent_name"], game["rating_source"]) == (None, "Farwander, Gran", "report")
    assert club.read("player", "search", "farwander")["players"] == []

    mended = trf(club, TADHG, ("Farwander, Gran", 4100001, 1975, 2200))
    club.run("results", "correct", "T", mended, "--guests", "--reason", "The guest's rating", "--on", "2009-09-05")
    assert club.publish("2009-11-01")[1]["rating"] == 2011  # 15 × 0.76
    assert club.replays()


def test_a_report_of_which_nothing_counts_says_how_many_and_why(club):
    result = submit(club, trf(club, TADHG, ("Newgate, Una", 77, None, None)), "--add-players")
    assert "0 of 1. Left out: an unrated player took part (1)" in result.stderr


def test_a_report_may_not_be_dated_before_the_end(club):
    message = club.refused("results", "submit", "T", club.games([(1, 2, 1)]), "--on", "2009-07-09")
    assert "before the end" in message


def test_a_tournament_that_began_before_the_earliest_list_is_refused(club):
    club.register("OLD", "2009-06-30")
    message = club.refused("results", "submit", "OLD", club.games([(1, 99, 1)]), "--add-players")
    assert "began before the earliest standard list" in message


def test_bad_input_gets_one_message_and_writes_nothing(club):
    whole, bad = (ROOT / "examples/spring-open.trf").read_bytes(), club.folder / "bad.trf"
    assert "line 2" in refused(club, trf(club, TADHG, ("Eichenlaub, Jürgen", 2, None, None), "11"))
    for data in (whole[: len(whole) // 2], bytes(range(256)) * 4, b""):
        bad.write_bytes(data)
        message = refused(club, bad, "--add-players")
        assert message.count("Error:") == 1
        assert "bad.trf" in message
    assert "No tournament has the code 'X'" in club.refused("results", "submit", "X", bad)


def test_check_prints_its_findings_also_when_it_fails(office):
    result = office.invoke(
        "results", "check", trf(office, TADHG, ("Other, One", 2, None, None), "11"), "--format", "json"
    )
    found = json.loads(result.stdout)
    assert (result.exit_code, found["players"], found["errors"][0]["round"]) == (1, 2, 1)


def test_a_registration_from_the_header_and_an_export_that_reads_back(office):
    source, copy = ROOT / "examples/spring-open.trf", office.folder / "copy.trf"
    office.run("list", "import", ROOT / "examples/list-2009-04.csv", "--date", "2009-04-01")
    office.run("tournament", "register", "T", "--from", source, "--place", "Elsewhere", "--on", "2009-04-02")
    shown = office.read("tournament", "show", "T")
    assert (shown["start"], shown["end"], shown["place"]) == ("2009-05-08", "2009-05-10", "Elsewhere")
    office.run("results", "submit", "T", source, "--add-players")
    office.run("results", "export", "T", copy)
    players = [
        [line for line in path.read_text(encoding="utf-8").splitlines() if line[:3] == "001"] for path in (source, copy)
    ]
    assert players[0] == players[1]
    assert "is a database" in office.refused("results", "export", "T", office.db)
    office.run("db", "backup", office.folder / "backup.db")
    assert "is a database" in office.refused("results", "export", "T", office.folder / "backup.db")
    assert "TRF, not as .csv" in office.refused("results", "export", "T", office.folder / "games.csv", status=2)


def test_a_guests_name_can_be_corrected(club):
    submit(club, trf(club, TADHG, ("Farwander, Gran", None, None, 2200)), "--guests")
    club.run(
        "results",
        "correct",
        "T",
        trf(club, TADHG, ("Belloverde, Nino", None, None, 2200)),
        "--guests",
        "--reason",
        "Who",
    )
    assert [guest["name"] for guest in club.read("tournament", "show", "T")["guests"]] == ["Belloverde, Nino"]
