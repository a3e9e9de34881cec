"""`tournament stats`, `stats attach` and `stats detach`. Players are invented, but for the title match."""

import csv
import sqlite3
import subprocess
import sys
from contextlib import closing
from math import log10
from statistics import fmean

import pytest

from ledger.analysis import attaching as evaluations
from tests.support.programs import ROOT, SHARED, needs_shared

NAMES = {1: "Åberg, Märta", 2: "Byrne, Con", 3: "Byrne, Cait", 4: "Dunne, Eve", 5: "Eberg, Marta"}
RATINGS = {1: 2000, 2: 1900, 3: 1801, 4: None, 5: None}
GAMES = [(1, 2, 0), (3, 1, 0), (1, 4, 1), (2, 3, "+-")]
# White goes from level to mated: half a point missed, and none by Black.
BLUNDER = "1. f3 {[%eval 0.0]} e5 {[%eval 0.0]} 2. g4 {[%eval #-1]} Qh4# {[%eval #0]} 0-1"
LOST, WON = 157.57 - 18.55 * 0.5, 176.12


def game(white, black, moves=BLUNDER, **tags):
    tags = {"White": white, "Black": black, "EngineName": "Toy 1", "EngineDepth": 9} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{moves}\n\n"


def pgn(office, *games):
    path = office.folder / "games.pgn"
    path.write_text("".join(games), "utf-8")
    return path


def figures(office, *fields, code="A"):
    return {p["id"]: tuple(p[f] for f in fields) for p in office.read("tournament", "stats", code)["players"]}


@pytest.fixture
def club(office):
    office.open_with("2009-07-01", {id: {"name": NAMES[id], "rating": RATINGS[id]} for id in NAMES})
    office.play("A", "2009-08-01", GAMES)
    return office


@pytest.fixture
def attached(club):
    club.run("stats", "attach", "A", pgn(club, game("Marta Aberg", "Byrne, Con"), game("Byrne, Cait", "Åberg, M.")))
    return club


def test_performances_leave_out_unrated_opponents_and_unplayed_games(club):
    assert figures(club, "performance", "performance_kind", "fide_performance", "unrated_opponents", "unplayed") == {
        1: (1850.5, "TPR", 1851, 1, 0),
        2: (pytest.approx(2000 + 800 * log10(3)), "CPR", 2800, 0, 1),
        3: (pytest.approx(2000 - 800 * log10(3)), "CPR", 1200, 0, 1),
        4: (pytest.approx(2000 - 800 * log10(3)), "CPR", 1200, 0, 0),
    }
    assert "1 game with an unrated player, 1 unplayed game" in club.run("tournament", "stats", "A").stdout
    assert set(figures(club, "mp", "gi").values()) == {(None, None)}


def test_each_part_of_a_long_event_has_the_ratings_of_its_start(club):
    club.register("L", "2009-07-04", end="2009-10-20")
    club.run("results", "submit", "L", club.games([(1, 3, 0.5)]), "--through", "2009-08-31", "--on", "2009-08-31")
    later = club.publish("2009-09-01")[3]["rating"]
    club.run("results", "submit", "L", club.games([(1, 3, 0.5), (3, 1, 0.5)]), "--on", "2009-10-20")
    assert later != 1801 and figures(club, "average", code="L")[1] == ((1801 + later) / 2,)


def test_attached_games_give_mp_and_gi_and_leave_the_rest_alone(club):
    before = club.read("tournament", "show", "A"), club.read("list", "preview")
    club.run("stats", "attach", "a", pgn(club, game("Marta Aberg", "Byrne, Con"), game("Byrne, Cait", "Åberg, M.")))
    assert figures(club, "analysed", "mp", "gi") == {
        1: (2, 0.25, pytest.approx((LOST + WON) / 2)),
        2: (1, 0, pytest.approx(WON)),
        3: (1, 0.5, pytest.approx(LOST)),
        4: (0, None, None),
    }
    player = club.read("player", "show", 1)
    assert (player["mp"], player["analysed"][0]["engines"]) == (0.25, ["Toy 1 at depth 9"])
    assert "MP 0.25, GI 162.2" in club.run("player", "show", 1).stdout
    assert (club.read("tournament", "show", "A"), club.read("list", "preview")) == before
    with closing(sqlite3.connect(club.db)) as database:
        [(body,)] = database.execute("SELECT body FROM events WHERE type = 'evaluations.attached'")
    assert "berg" not in body and "Byrne" not in body
    club.publish("2009-09-01")
    assert club.replays()


def test_figures_follow_a_correction_a_merge_and_a_withdrawal(attached):
    attached.run("results", "correct", "A", attached.games([(2, 1, 0.5), (4, 1, 0)]), "--reason", "Misread")
    assert figures(attached, "analysed", "gi")[2] == (1, pytest.approx(157.57 + 18.55 * 0.5))
    assert "1 game that the report no longer has" in attached.run("tournament", "stats", "A").stdout
    attached.run("player", "merge", 1, "--into", 5, "--reason", "The same person")
    assert figures(attached, "analysed", "mp")[5] == (1, 0.5) == (1, attached.read("player", "show", 1)["mp"])
    attached.run("results", "withdraw", "A", "--reason", "Wrong event")
    assert attached.read("player", "show", 5)["mp"] is None


def test_attaching_again_replaces_and_detaching_removes(attached):
    head = attached.head()
    assert "Nothing changed" in attached.run("stats", "attach", "A", attached.folder / "games.pgn").stdout
    assert attached.head() == head
    assert (
        "replace those of 2" in attached.run("stats", "attach", "A", pgn(attached, game(*[NAMES[1], NAMES[2]]))).stdout
    )
    assert figures(attached, "analysed")[1] == (1,)
    attached.run("stats", "detach", "A")
    assert figures(attached, "analysed")[1] == (0,)
    assert "no evaluations attached" in attached.refused("stats", "detach", "A")


def test_a_large_file_is_cut_into_events_that_survive_a_rebuild(club, monkeypatch):
    monkeypatch.setattr(evaluations, "MAX_GAMES_PER_EVENT", 1)
    head = club.head()
    club.run("stats", "attach", "A", pgn(club, game(NAMES[1], NAMES[2]), game(NAMES[3], NAMES[1])))
    club.run("db", "rebuild")
    assert (club.head(), figures(club, "analysed")[1]) == (head + 2, (2,))


def test_the_figures_need_no_python_chess(attached):
    script = "import sys; sys.modules['chess'] = None; from cli.main import main; main()"
    words = [sys.executable, "-c", script, "--db", attached.db, "tournament", "stats", "A"]
    assert "176.1" in subprocess.run(words, capture_output=True, text=True, check=True, cwd=ROOT).stdout


def test_each_game_that_cannot_be_attached_has_its_reason(club):
    reasons = {
        game("Nobody, Ned", NAMES[2]): "nobody in the report fits the tags White",
        game(NAMES[1], "Byrne"): "more than one pairing",
        game(NAMES[2], NAMES[3]): "no played game between the two",
        game(NAMES[1], NAMES[2], Date="2008.08.01"): "it is dated 2008-08-01",
        game(NAMES[1], NAMES[4], Round="7"): "neither its round nor its result",
        game(NAMES[1], NAMES[2], "1. f3 e5 2. g4 Qh4# 0-1"): "`stats analyse` adds",
        game(NAMES[3], NAMES[1], BLUNDER.replace("g4", "g5")): "2. g5 is not legal",
    }
    lines = club.refused("stats", "attach", "A", pgn(club, *reasons)).splitlines()[1:]
    assert [reason in line for reason, line in zip(reasons.values(), lines, strict=True)] == [True] * len(reasons)


def test_ids_settle_names_and_differences_from_the_report_are_named(club):
    games = game("?", "Byrne", WhiteId=1, BlackId=2), game(NAMES[1], NAMES[2]), game(NAMES[1], NAMES[4], Round="3.1")
    warnings = club.run("stats", "attach", "A", pgn(club, *games)).stderr
    assert "game 1 is the same pairing" in warnings and "the report has 1-0, which GI will use" in warnings
    assert figures(club, "gi")[4] == (pytest.approx(157.57),)


def test_one_of_a_matchs_games_needs_its_round(club):
    club.play("M", "2009-08-02", [(1, 2, 0), (2, 1, 0), (1, 2, 0)], "--system", "match")
    assert "does not say which" in club.refused("stats", "attach", "M", pgn(club, game(NAMES[1], NAMES[2])))
    club.run("stats", "attach", "M", pgn(club, game(NAMES[1], NAMES[2], Round=3)))
    assert figures(club, "mp", code="M")[1] == (0.5,)


@needs_shared
def test_the_title_match_of_2024_has_the_authors_published_means(office):
    with (SHARED / "data/analysis/published-wcc2024.csv").open() as file:
        published = list(csv.DictReader(file))
    scores = [round(2 * (float(row["white_gi_raw"]) + float(row["white_mp"]))) / 2 for row in published]
    office.open_with(
        "2024-11-01", {1: {"name": "Gukesh, D", "rating": 2783}, 2: {"name": "Ding, Liren", "rating": 2728}}
    )
    games = [(1 + n % 2, 2 - n % 2, score) for n, score in enumerate(scores)]
    office.play("A", "2024-11-25", games, "--system", "match", end="2024-12-12")
    office.run("stats", "attach", "A", SHARED / "data/analysis/games.pgn")
    for player in office.read("tournament", "stats", "A", "--model", "sf16")["players"]:
        own = [row["white_gi" if g[0] == player["id"] else "black_gi"] for row, g in zip(published, games, strict=True)]
        assert (player["analysed"], player["gi"]) == (14, pytest.approx(fmean(map(float, own)), abs=0.05))
