"""The same stops on every way in, and what a correction or a later part remembers. All players are invented."""

import json
from datetime import date

import pytest

from ledger import api

MEMBERS = {
    1: {"name": "Harrowgale, Imre", "rating": 2000, "birth_year": 1966},
    2: {"name": "Pellowmere, Margaret", "rating": 1800, "birth_year": 1984},
    3: {"name": "Sorrelby, Knut", "rating": 1500, "birth_year": 2008},
    4: {"name": "Sorrelby, Knut", "rating": 1950, "birth_year": 1971},
    5: {"name": "Tindlewick, Ash", "rating": 1700},
}
HEADER = "round,white,black,result,black_name,black_birth_year,black_rating"
NEW = 90_000_000_001
WAYS = ["submit", "intake", "backfill"]


@pytest.fixture
def club(fide):
    fide.open_with("2025-03-01", MEMBERS)
    fide.register("T", "2025-03-08")
    return fide


def against_imre(office, id="", name="", born="", rating="", result="1-0"):
    return office.table(HEADER, [[1, 1, id or name, result, name if id else "", born, rating]])


def enter(office, way, path, *options, code="T"):
    """Whether the report is recorded, and all that was said."""
    if way == "backfill":
        row = [code, code, "2025-03-08", "2025-03-08", "2025-01-22", "2025-03-10", path.name]
        words = ["backfill", office.table("code,name,start,end,registered,received,file", [row])]
    else:
        named = office.folder / f"{code}{path.suffix}"
        named.write_bytes(path.read_bytes())
        words = ["results", way, *[code] * (way == "submit"), named, "--on", "2025-03-10"]
    head, result = office.head(), office.invoke(*words, *options)
    assert (result.exit_code == 0) is (office.head() > head), result.output
    return result.exit_code == 0, result.output


def correct(office, path, *options):
    return office.run("results", "correct", "T", path, "--reason", "A slip", *options).stdout


def map_of(office, *rows):
    return "--map", office.table("player,id", rows)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("player", "label", "proposed", "choice"),
    [
        ((3, "Sorrelby, Knut", 1971, 1950), "Sorrelby, Knut (3)", "Sorrelby, Knut (4, born 1971", 4),
        ((2, "Pellowmere, Margaret", 2017), "Pellowmere, Margaret (2)", "(2, born 1984, rated 1800", "new"),
        ((5, "Underbough, Lev"), "Underbough, Lev (5)", "Tindlewick, Ash (5", "guest"),
        (("", "Peggy Pellowmere", "", 1790), "Peggy Pellowmere", "Pellowmere, Margaret (2", 2),
        ((7700123, "Tindlewick, Ash", "", 1700), "Tindlewick, Ash (7700123)", "Tindlewick, Ash (5", 5),
    ],
)
def test_a_doubt_stops_every_way_in_until_a_map_settles_it(club, way, player, label, proposed, choice):
    path = against_imre(club, *player)
    recorded, said = enter(club, way, path, "--add-players", "--guests")
    assert not recorded and proposed in said
    assert enter(club, way, path, *map_of(club, [label, choice]))[0]
    assert set(club.entrants("T")) == {1, *{"new": [NEW], "guest": []}.get(choice, [choice])}


@pytest.mark.parametrize("player", [("", "margaret PELLOWMERE"), (2, "Pelowmere, Margaret", 1985, 1730)])
def test_small_differences_stop_nothing(club, player):
    assert enter(club, "submit", against_imre(club, *player))[0] and set(club.entrants("T")) == {1, 2}


def test_a_name_in_both_orders_in_one_file_is_one_newcomer(club):
    games = club.games([("Underbough, Lev", 1, 1), (2, "Lev Underbough", 0)])
    assert enter(club, "submit", games, "--add-players")[0] and set(club.entrants("T")) == {1, 2, NEW}


def test_a_short_form_is_found_among_many_with_the_surname(club, monkeypatch):
    monkeypatch.setattr("ledger.players.lookalikes.COMMON_WORD", 0)
    recorded, said = enter(club, "submit", against_imre(club, name="Pellowmere, Peggy"), "--add-players")
    assert not recorded and "Pellowmere, Margaret (2" in said


def test_a_member_who_died_before_the_event_is_a_doubt(club):
    club.run("player", "amend", 2, "--membership", "deceased", "--on", "2025-03-02")
    club.run("player", "amend", 5, "--membership", "deceased", "--on", "2025-03-09")
    assert "marked as deceased" in enter(club, "submit", against_imre(club, 2))[1]
    assert enter(club, "submit", against_imre(club, 5))[0]


def test_a_refusal_carries_its_candidates_as_data(club):
    report = api.submission(against_imre(club, 3, "Sorrelby, Knut", 1971))
    with api.Ledger(club.db) as ledger, pytest.raises(api.Refusal) as refusal:
        ledger.write(lambda action: api.submit(action, "T", report), on=date(2025, 3, 10))
    (player,) = refusal.value.players
    found = [(one.member.id, one.facts["birth_year"]) for one in player.verdict.candidates]
    assert found == [(4, "agrees"), (3, "conflicts")]


@pytest.mark.parametrize("id", ["", 5])
def test_a_map_that_says_new_is_not_obeyed_twice(club, id):
    settled = map_of(club, [f"Underbough, Lev ({id})" if id else "Underbough, Lev", "new"])
    club.register("U", "2025-03-08")
    assert enter(club, "submit", against_imre(club, id, "Underbough, Lev"), *settled)[0]
    second = against_imre(club, id, "Underbough, Lev", result="0-1")
    recorded, said = enter(club, "submit", second, *settled, code="U")
    assert not recorded and "registered already" in said
    assert enter(club, "backfill", second, *settled, code="U")[0] is not bool(id)
    assert len(club.read("player", "search", "underbough")["players"]) == 1


@pytest.mark.parametrize("way", WAYS)
def test_another_events_results_stop_in_any_order_until_they_are_accepted(club, way):
    club.register("U", "2025-03-08")
    enter(club, "submit", club.games([(1, 2, 1), (3, 4, 0.5), (5, 1, 0)]))
    copy = club.games([(1, 5, 1), (4, 3, 0.5), (1, 2, 1)])
    recorded, said = enter(club, way, copy, code="U")
    assert not recorded and "already the report of T" in said and "--accept-duplicate" in said
    assert enter(club, way, copy, "--accept-duplicate", code="U")[0]


def test_a_copy_with_one_result_mended_is_a_copy_and_a_return_game_is_not(club):
    games = [(white, black, 1) for white in range(1, 6) for black in range(1, 6) if white != black]
    for code, day in ("U", "2025-03-08"), ("V", "2025-03-02"), ("W", "2025-03-09"):
        club.register(code, day)
    enter(club, "submit", club.games(games))
    assert "already the report of T" in enter(club, "submit", club.games([*games[1:], (1, 2, 0)]), code="U")[1]
    assert all(enter(club, "submit", club.games([(1, 2, 1)]), code=code)[0] for code in "VW")


@pytest.mark.parametrize("way", WAYS)
def test_far_dates_stop_until_they_are_accepted(club, way):
    path = club.table("round,white,black,result,date", [[1, 1, 2, "1-0", "2024-03-08"]])
    recorded, said = enter(club, way, path)
    assert not recorded and "2024-03-08" in said and "--accept-dates" in said
    assert enter(club, way, path, "--accept-dates")[0]


def test_a_correction_asks_only_about_dates_that_were_not_accepted(club):
    def dated(day, result):
        return club.table("round,white,black,result,date", [[1, 1, 2, result, day]])

    enter(club, "submit", dated("2024-03-08", "1-0"), "--accept-dates")
    for result in "0-1", "1/2-1/2":
        assert "Corrected the report of T" in correct(club, dated("2024-03-08", result))
    another = dated("2023-03-08", "1-0")
    assert "unconfirmed-dates" in club.refusal("results", "correct", "T", another, "--reason", "A slip")


@pytest.mark.parametrize("way", WAYS)
def test_a_maps_label_may_have_other_capitals(club, way):
    assert enter(club, way, against_imre(club, name="Sorrelby, Knut"), *map_of(club, ["SORRELBY, knut", 4]))[0]
    assert set(club.entrants("T")) == {1, 4}


def test_a_row_for_one_file_may_have_other_capitals_and_comes_first(club):
    settled = map_of(club, ["Sorrelby, Knut", 3], ["sorrelby, knut in t.CSV", 4])
    assert enter(club, "submit", against_imre(club, name="Sorrelby, Knut"), *settled)[0]
    assert set(club.entrants("T")) == {1, 4}


def test_rows_that_differ_only_in_capitals_and_disagree_settle_nobody(club):
    settled = map_of(club, ["SORRELBY, KNUT", 3], ["sorrelby, knut", 4])
    assert not enter(club, "submit", against_imre(club, name="Sorrelby, Knut"), *settled)[0]


def test_the_library_can_accept_far_dates_too(club):
    path = club.table("round,white,black,result,date", [[1, 1, 2, "1-0", "2024-03-08"]])
    with api.Ledger(club.db) as ledger:
        with pytest.raises(api.Refusal) as refusal:
            ledger.write(lambda action: api.submit(action, "T", api.submission(path)), on=date(2025, 3, 10))
        accepted = api.submission(path, accept=[refusal.value.question])
        ledger.write(lambda action: api.submit(action, "T", accepted), on=date(2025, 3, 10))
    assert set(club.entrants("T")) == {1, 2}


def mixed_field(office, first_result):
    rows = [
        [1, 1, "Sorrelby, Knut", first_result, "", "", ""],
        [2, 1, "Underbough, Lev", "1-0", "", "", ""],
        [3, 1, "Tindlewick, Ash", "1-0", "", "", 1700],
        [4, 1, "Farrowdene, Pia", "1-0", "", "", 2100],
    ]
    return office.table(HEADER, rows)


@pytest.mark.parametrize("with_the_old_map", [False, True])
def test_a_correction_keeps_members_newcomers_and_guests(club, with_the_old_map):
    settled = map_of(club, ["Sorrelby, Knut", 4], ["Underbough, Lev", "new"], ["Tindlewick, Ash", "guest"])
    enter(club, "submit", mixed_field(club, "1-0"), *settled, "--guests")
    club.run("player", "add", "--name", "Farrowdene, Pia")
    for result in "0-1", "1/2-1/2":
        correct(club, mixed_field(club, result), *settled * with_the_old_map)
        assert set(club.entrants("T")) == {1, 4, NEW}
    assert len(club.read("tournament", "show", "T")["guests"]) == 2


def test_a_correction_changes_who_played_by_the_map_or_by_the_file(club):
    enter(club, "submit", against_imre(club, name="Sorrelby, Knut", born=2008))
    said = correct(club, against_imre(club, name="Sorrelby, Knut", born=1971))
    assert set(club.entrants("T")) == {1, 4} and "Changes 1 game" in said
    correct(club, against_imre(club, name="Sorrelby, Knut", born=1971), *map_of(club, ["Sorrelby, Knut", 3]))
    assert set(club.entrants("T")) == {1, 3}


def test_a_correction_does_not_register_an_erased_player_again(club):
    enter(club, "submit", against_imre(club, name="Tindlewick, Ash"))
    club.run("player", "erase", 5, "--reason", "Asked")
    path = against_imre(club, name="Tindlewick, Ash", result="0-1")
    said = club.refused("results", "correct", "T", path, "--reason", "A slip", "--add-players")
    assert "whose name was erased" in said and "Player (5," in said
    assert "Tindlewick" not in correct(club, path, *map_of(club, ["Tindlewick, Ash", 5]))


def test_a_correction_lists_its_changes_and_may_not_remove_most_games_unasked(club):
    enter(club, "submit", club.games([(1, 2, 1), (3, 4, 1), (5, 1, 0.5)]))
    said = correct(club, club.games([(1, 2, 0), (3, 4, 1), (2, 4, 1)]))
    assert "Adds 1 game:\n  round 3, Pellowmere, Margaret (2) against Sorrelby, Knut (4): 1-0" in said
    assert "Changes 1 game:\n  round 1, Harrowgale, Imre (1) against Pellowmere, Margaret (2): 0-1 (was 1-0)" in said
    assert "Removes 1 game:\n  round 3, Tindlewick, Ash (5) against Harrowgale, Imre (1): ½-½" in said
    short = club.games([(1, 2, 0)])
    assert "remove 2 games, of 3" in club.refused("results", "correct", "T", short, "--reason", "A slip")
    assert "Removes 2 games" in correct(club, short, "--accept-removals")


def test_a_later_part_asks_only_about_a_guest_who_may_have_joined(club):
    club.run("tournament", "amend", "T", "--end", "2025-06-30", "--on", "2025-03-01")

    def part(number, through):
        rows = [
            [number, "Sorrelby, Knut", 1, "1-0", "", "", ""],
            [number, 2, "Farrowdene, Pia", "1-0", "", "", 2100],
        ]
        return "results", "submit", "T", club.table(HEADER, rows), "--through", through, "--on", through

    club.run(*part(1, "2025-03-10"), "--guests", *map_of(club, ["Sorrelby, Knut", 3]))
    club.run(*part(2, "2025-03-20"))
    assert set(club.entrants("T")) == {1, 2, 3}
    club.run("player", "add", "--name", "Farrowdene, Pia")
    club.run(*part(3, "2025-03-25"))
    assert set(club.entrants("T")) == {1, 2, 3, NEW}


def test_a_sheets_row_with_a_members_id_and_a_childs_birth_year_is_held_back(club):
    sheet = club.table("id,name,birth_year,club", [[1, "Harrowgale, Imre", 2016, "Quay"], [2, "", "", "Mill"]])
    assert "has this ledger id, the same name and another birth year" in club.refused("player", "import", sheet)
    assert "Mend the row" in club.refused("player", "import", sheet, *map_of(club, ["Harrowgale, Imre (1)", "new"]))
    club.run("player", "import", sheet, "--skip-bad-rows")
    assert [club.read("player", "show", id)["club"] for id in (1, 2)] == [None, "Mill"]
    club.run("player", "import", sheet, *map_of(club, ["Harrowgale, Imre (1)", 1]))
    assert club.read("player", "show", 1)["birth_year"] == 2016


def test_a_manifest_gives_a_matchs_length(club):
    row = ["M", "Match", "2025-03-08", "2025-03-08", "2025-01-22", "2025-03-10", "match"]
    row.append(club.games([(1, 2, 1), (2, 1, 0), (1, 2, 1), (2, 1, 0.5)]).name)
    header = "code,name,start,end,registered,received,system,file,match_games"
    assert "match-length-unknown" in club.refusal("backfill", club.table(header, [[*row, ""]]))
    assert "not a whole number" in club.refused("backfill", club.table(header, [[*row, "six"]]))
    club.run("backfill", club.table(header, [[*row, 6]]))
    assert club.entrants("M")[1]["games"] == 4


def test_a_files_name_stays_one_line_of_text(club):
    inbox = club.folder / "in"
    inbox.mkdir()
    (inbox / "x\x1b[2J\r\nCc: y.csv").write_text("nothing")
    against_imre(club, name="Sorrelby, Knut").rename(inbox / "Event\n T\u202e.csv")
    result = club.invoke("results", "intake", inbox, "--on", "2025-03-10", "--format", "json")
    assert [row["file"] for row in json.loads(result.stdout)["files"]] == ["Event  T?.csv", "x?[2J  Cc: y.csv"]
    replies = [path.read_text(encoding="utf-8") for path in (inbox / "replies").glob("*.txt")]
    assert [reply.split("\n")[1] for reply in replies] == ["", ""] and "\x1b" not in str(replies) + result.stderr
    players = inbox / "replies" / "players.csv"
    players.write_text(players.read_text(encoding="utf-8").replace(",,", ",4,"), encoding="utf-8")
    club.invoke("results", "intake", inbox, "--on", "2025-03-10")
    assert set(club.entrants("T")) == {1, 4}


QUAD = [(1, 2, 1), (3, 4, 0), (1, 3, 1), (2, 4, 0.5), (4, 1, 1), (2, 3, 1)]


@pytest.mark.parametrize("copy", [[*QUAD[:5], (2, 3, 0)], QUAD[:4], [*QUAD, (5, 1, 0)]])
def test_on_the_same_days_a_small_event_is_a_copy_with_a_few_differences(club, copy):
    club.register("U", "2025-03-08")
    club.register("V", "2025-03-02")
    enter(club, "submit", club.games(QUAD))
    assert "already the report of T" in enter(club, "submit", club.games(copy), code="U")[1]
    assert enter(club, "submit", club.games(copy), code="V")[0]


def test_a_copy_is_found_though_it_has_a_late_entrant(club):
    club.register("U", "2025-03-02")
    enter(club, "submit", club.games(QUAD * 2))
    assert "already the report of T" in enter(club, "submit", club.games([*QUAD * 2, (1, 5, 1)]), code="U")[1]


def test_a_file_of_all_sections_stops_if_one_is_on_file(club):
    others = range(10, 20)
    club.run("player", "import", club.table("id,name", [[id, f"Invented {id}"] for id in others]))
    club.register("U", "2025-03-08")
    enter(club, "submit", club.games(QUAD))
    sections = club.games([*((id, id + 1, 1) for id in others[::2]), *QUAD])
    assert "already the report of T" in enter(club, "submit", sections, code="U")[1]


def test_a_reinstatement_or_a_merge_warns_of_the_copy_that_it_makes(club):
    for code in "UV":
        club.register(code, "2025-03-08")
    enter(club, "submit", club.games([(1, 2, 1)]))
    club.run("tournament", "decline", "T", "--reason", "A slip")
    enter(club, "submit", club.games([(1, 2, 1)]), code="U")
    assert "also the report of U" in club.run("tournament", "reinstate", "T", "--reason", "A slip").stderr
    enter(club, "submit", club.games([(1, "Underbough, Lev", 1)]), "--add-players", code="V")
    assert "V are also the report of T" in club.run("player", "merge", NEW, "--into", 2, "--reason", "One").stderr


def test_intake_takes_a_file_for_the_event_that_it_is_named_after(club):
    club.register("U", "2025-03-08")
    path = club.games(QUAD)
    enter(club, "intake", path)
    assert "already the report of T" in enter(club, "intake", path, code="U")[1]
    club.run("results", "withdraw", "T", "--reason", "The wrong file", "--on", "2025-03-10")
    assert enter(club, "intake", path, code="U")[0] and set(club.entrants("U")) == {1, 2, 3, 4}


@pytest.mark.parametrize("choice", [2, "new"])
def test_another_map_for_a_report_on_file_is_sent_to_correct(club, choice):
    path, first = against_imre(club, name="Underbough, Lev"), map_of(club, ["Underbough, Lev", "guest"])
    enter(club, "submit", path, *first)
    assert "Nothing changed" in club.run("results", "submit", "T", path, *first).stdout
    second = map_of(club, ["Underbough, Lev", choice])
    assert "`results correct`" in club.refused("results", "submit", "T", path, *second)
    now = "Pellowmere, Margaret (2)" if choice == 2 else f"Underbough, Lev ({NEW})"
    assert f"against {now}: 1-0 (was" in correct(club, path, *second)
    assert "Nothing changed" in club.run("results", "submit", "T", path, *second).stdout


@pytest.mark.parametrize("way", WAYS)
def test_a_newcomer_who_is_misspelt_in_one_round_is_not_registered_twice(club, way):
    path = club.table("round,white,black,result", [[1, 1, "Lev Underbough", "1-0"], [2, 2, "Lev Underbogh", "1-0"]])
    recorded, said = enter(club, way, path, "--add-players")
    assert not recorded and "may be Lev Underbough of line 2" in said
    assert enter(club, way, path, "--add-players", *map_of(club, ["Lev Underbogh", "new"]))[0]


def test_newcomers_in_one_round_are_two_people(club):
    assert enter(club, "submit", club.games([("Lev Underbough", "Lev Underbogh", 1)]), "--add-players")[0]


def test_a_member_with_another_name_is_warned_of(club):
    said = enter(club, "submit", against_imre(club, 3, "Sorrelby, Olaf", 2008, 1510))[1]
    assert "Sorrelby, Olaf (3): taken as Sorrelby, Knut (3)" in said
    club.register("U", "2025-03-08")
    mistyped = map_of(club, ["Peggy Pellowmere", 5])
    said = enter(club, "submit", against_imre(club, name="Peggy Pellowmere"), *mistyped, code="U")[1]
    assert "Peggy Pellowmere: taken as Tindlewick, Ash (5)" in said


def test_a_bare_id_that_is_added_is_warned_of(club):
    assert "Added without a name" in enter(club, "submit", against_imre(club, 22), "--add-players")[1]


def test_the_advice_about_a_visitor_who_was_added_works(club):
    path = against_imre(club, name="Farrowdene, Pia", rating=2100)
    assert "give `results correct` a map that says `guest`" in enter(club, "submit", path, "--add-players")[1]
    correct(club, path, *map_of(club, ["Farrowdene, Pia", "guest"]))
    assert set(club.entrants("T")) == {1}
