"""When a game is a game, and when two names are one person. Every player is invented."""

import pytest

from ledger.common import names
from ledger.formats.rates_of_play import from_seconds, from_words
from ledger.formats.reports.reader import read_report
from ledger.formats.values import Bye
from tests.formats.samples import HEADER, messages, pair, pgn_game, player

LONG = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7"


def read(*texts):
    return read_report("".join(texts).encode(), "report")


@pytest.mark.parametrize(
    ("moves", "tags", "result"),
    [
        ("1. b3", {}, "+"),
        ("1. b3 {1... e5 was expected} (1. e4 e5 (1... c5))", {}, "+"),
        ("1. b3 --", {}, "+"),
        ("1.b3 e5", {}, "1"),
        ("1. Sf3 Sf6", {"Termination": "Unplayed"}, "1"),
        ("", {"Termination": "Unplayed"}, "+"),
        ("", {}, "1"),
    ],
)
def test_a_game_counts_once_both_players_have_moved(moves, tags, result):
    (game,) = read(pgn_game("Quill", "Marsh", moves=moves, Round=1, **tags)).games
    assert game.result == result


@pytest.mark.parametrize(
    ("tags", "is_chess"),
    [
        ({"Variant": "Atomic"}, False),
        ({"FEN": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"}, False),
        ({"Variant": "Standard", "FEN": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"}, True),
    ],
)
def test_only_ordinary_chess_is_rated(tags, is_chess):
    assert (read(pgn_game("Quill", "Marsh", Round=1, **tags)).errors == ()) == is_chess


@pytest.mark.parametrize(("other", "stops"), [("240+2", True), ("5400+30", False), ("7200+30", True), ("slow", False)])
def test_a_game_at_another_rate_of_play_is_named_and_a_play_off_stops_the_report(other, stops):
    rates = ("2700+15", "2700+15", other)
    report = read(*(pgn_game("Quill", f"Marsh {n}", Round=n, TimeControl=rate) for n, rate in enumerate(rates, 1)))
    said = messages(report.errors if stops else report.warnings)
    assert (report.time_control, bool(report.errors)) == ("2700+15", stops)
    assert f'"Quill" against "Marsh 3", at "{other}"' in said
    assert "Marsh 2" not in said


@pytest.mark.parametrize(
    ("round", "moves", "result", "is_error"),
    [("4.2", "1. c4 c5", "1-0", True), ("5", LONG, "0-1", True), ("5", LONG, "1/2-1/2", False)],
)
def test_a_copy_under_another_round_label(round, moves, result, is_error):
    report = read(*(pgn_game("Quill", "Marsh", result, moves, Round=label) for label in ("4", round)))
    assert "copy" in messages(report.errors if is_error else report.warnings)
    assert bool(report.errors) == is_error


def test_a_sheets_row_repeated_under_another_label_is_named():
    assert "those on line 2" in messages(read("round,white,black,result\n1,5,6,1-0\n1.2,5,6,1-0\n").warnings)


@pytest.mark.parametrize("nobody", ["", "?", "-", "BYE", "(bye)", "Spielfrei", "Exempt"])
def test_a_bye_in_any_form_is_no_player(nobody):
    games = pgn_game("Quill", "Marsh", Round=1), pgn_game(nobody, "Reed", "0-1", "", Round=1)
    report = read(*games)
    assert (len(report.entrants), len(report.games), report.byes, report.errors) == (3, 1, (Bye(1, 2, 2),), ())


@pytest.mark.parametrize(
    "text",
    [
        pgn_game("Quill", "Bye", Round=1),
        pgn_game("Quill", "Bye", moves="", Round=1, BlackFideId=12),
        "round,white,black,result,black_rating\n1,Quill,Bye,1-0,1500\n",
        HEADER + player(1, "Quill", "2 w 0") + player(2, "Bye", "1 b 1"),
    ],
)
def test_someone_may_be_called_bye(text):
    report = read(text)
    assert ([entrant.name for entrant in report.entrants], report.games_played) == (["Quill", "Bye"], 1)


def test_a_dummy_that_evens_out_the_field_is_a_bye():
    report = read(HEADER, player(1, "spielfrei", "4 w 0"), *(player(n, f"P{n}", cell) for n, cell in CELLS))
    assert (len(report.entrants), report.games_played, report.byes) == (3, 1, (Bye(1, 2, 2),))


CELLS = [(2, "3 w ="), (3, "2 b ="), (4, "1 b 1")]


@pytest.mark.parametrize(
    ("text", "awarded"),
    [
        (pgn_game("Quill", "Marsh", "0-1/2", Round=1), "0="),
        (pgn_game("Quill", "Marsh", "0-0", Round=1), "00"),
        ("round,white,black,result\n1,Quill,Marsh,½-0\n", "=0"),
        (HEADER + pair("2 w 0", "1 b ="), "0="),
    ],
)
def test_a_penalty_stands_as_awarded_and_is_named(text, awarded):
    report = read(text)
    assert ([game.awarded for game in report.games], report.games_played, report.errors) == ([awarded], 0, ())
    assert "against Marsh" in messages(report.warnings)


def test_someone_entered_twice_is_an_error_only_if_both_lines_have_games():
    twice = read(HEADER, pair(), player(3, "Marsh, O.", "4 w -", id=12), player(4, "Reed", "3 b +"))
    assert ([entrant.number for entrant in twice.entrants], twice.byes, twice.errors) == (
        [1, 2, 4],
        (Bye(1, 2, 2),),
        (),
    )
    both = read(HEADER, pair(), player(3, "Marsh, O.", "4 w 0", id=12), player(4, "Reed", "3 b 1"))
    assert "The id 12 is also on line 5" in messages(both.errors)


@pytest.mark.parametrize(
    ("cell", "id", "code"), [('"4412"', 4412, None), ("'4412'", 4412, None), ("k20417", None, "K20417")]
)
def test_an_id_in_quotation_marks_or_a_member_code(cell, id, code):
    report = read(HEADER, player(1, "Quill", "2 w 1", id=cell), player(2, "Marsh", "1 b 0"))
    assert (report.entrants[0].id, report.entrants[0].national_id, report.errors) == (id, code, ())


def test_french_titles():
    lines = (player(n, f"P{n}", sex_title=f"w {code}") for n, code in enumerate(("gf", "mf", "ff", "cf"), 3))
    assert [entrant.title for entrant in read(HEADER, pair(), *lines).entrants[2:]] == ["WGM", "WIM", "WFM", "WCM"]


@pytest.mark.parametrize(
    ("column", "values"), [("birth_year", (1961, 1994)), ("federation", ("ISL", "FIN")), ("rating", (2310, 1450))]
)
def test_namesakes_in_a_sheet_are_told_apart_by_the_evidence(column, values):
    header = f"round,white,black,result,white_{column}\n"
    rows = [f"{n},Quill,Marsh {n},1-0,{value}\n" for n, value in enumerate([*values, values[0]], 1)]
    assert [game.white for game in read(header, *rows).games] == [0, 2, 0]
    assert "have this name" in messages(read(header, "4,Quill,Reed,1-0,\n", *rows).errors)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("किरण पटेल", "करण पटेल", False),
        ("สมศักดิ์", "สมศกดิ์", False),
        ("かとう", "がとう", False),
        ("林 小雨", "林小雨", True),
        ("ПЕРОВ,Иван", "Перов, Иван", True),
        ("Ｑｕｉｌｌ", "quill", True),
    ],
)
def test_names_in_any_script(one, other, is_same):
    assert (names.same(one, other), names.near(one, other)) == (is_same, is_same)


def test_a_name_in_another_script_is_not_plainly_another_name():
    assert not names.plainly_different("Перов, Иван", "Perov, Ivan")
    assert names.plainly_different("Перов, Иван", "Quill, Zoë")


@pytest.mark.parametrize(
    ("text", "minutes", "first_control"),
    [
        ("3+2", 5, None),
        ("180+2", 5, None),
        ("120+30", 150, None),
        ("G/45", 45, None),
        ("25' + 10''", 35, None),
        ("1:15 plus 20 per move", 95, None),
        ("1h30 + 30s", 120, None),
        ("75 min + 20 sec increment from move 1", 95, None),
        ("90/40+30+30", 150, 40),
        ("40/90, 30 + 30 sec", 150, 40),
        ("90 minutes for 36 moves, then 15 minutes, with 30 seconds a move", 135, 36),
        ("40/120, 20/60, 15", 180, 40),
        ("40/5400+30:1800+30", 150, 40),
    ],
)
def test_a_rate_of_play_as_people_write_it(text, minutes, first_control):
    assert from_words(text) == (minutes, first_control, True)


def test_a_rate_of_play_that_is_unequal_or_no_rate():
    assert from_seconds("W300-B240") == (4, None, False)
    assert [from_words(text) for text in ("classical", "30 sec a move", "moves/time")] == [None] * 3
