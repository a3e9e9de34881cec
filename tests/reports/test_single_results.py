"""One result or one player corrected in place. The ratings must be those of the report as it should have been."""

from datetime import UTC, datetime

import pytest

from ledger import api, reports
from ledger.overview import Ledger
from tests.formats.samples import player
from tests.support.office import Office

CARD = "round,date,home_team,away_team,board,home_id,result,away_id"
RATINGS = {id: 1500 + 50 * id for id in range(1, 8)}


def opened(folder):
    office = Office(folder).init("--rulebook", "national")
    office.now = datetime(2027, 6, 1, tzinfo=UTC)
    office.open_with("2026-09-01", RATINGS)
    return office


@pytest.fixture
def club(tmp_path):
    return opened(tmp_path)


def correct(office, decision, *arguments, **options):
    with Ledger(office.db, lambda: office.now) as ledger:
        return ledger.write(lambda action: decision(action, "T", *arguments, "The scoresheet", **options))


def cause(office, decision, *arguments, **options):
    with pytest.raises(api.LedgerError) as refused:
        correct(office, decision, *arguments, **options)
    return refused.value.cause


def in_cards(office, games):
    office.register("T", "2026-09-08", "--system", "team", end="2027-03-30")
    for round in (1, 2):
        boards = [game for game in games if game[0] == round]
        rows = [[round, f"2026-09-1{round}", "Hill", "Vale", n, w, r, b] for n, (_, w, b, r) in enumerate(boards, 1)]
        office.run("results", "submit", "T", office.table(CARD, rows), "--on", "2026-09-20")


def in_parts(office, games):
    office.register("T", "2026-09-08", end="2027-03-30")
    for round in (1, 2):
        file = office.table("round,white,black,result", [game for game in games if game[0] == round])
        office.run("results", "submit", "T", file, "--through", f"2026-09-1{round}", "--on", "2026-09-20")


GAMES = [(1, 1, 2, "1-0"), (1, 3, 4, "1-0"), (2, 1, 4, "0-1"), (2, 3, 2, "1-0")]


@pytest.mark.parametrize("file", [in_cards, in_parts])
@pytest.mark.parametrize(
    ("change", "right"),
    [
        ((reports.correct_result, 2, 1, "="), {2: (2, 1, 4, "1/2-1/2")}),
        ((reports.replace_player, 1, 1, 0, 7), {0: (1, 7, 2, "1-0")}),
    ],
)
def test_a_part_or_a_card_is_rated_as_if_it_had_been_right(tmp_path, club, file, change, right):
    reference = opened(tmp_path / "reference")
    file(reference, [right.get(index, game) for index, game in enumerate(GAMES)])
    file(club, GAMES)
    expected, wrong = reference.publish_through("2026-11-01"), club.publish_through("2026-11-01")
    correct(club, *change)
    corrected = club.ratings("2026-11-01", "--corrected")
    assert corrected == {id: row["rating"] for id, row in expected.items()}
    assert corrected != {id: row["rating"] for id, row in wrong.items()}
    standings = [office.read("tournament", "standings", "T") for office in (club, reference)]
    assert standings[0]["teams"] == standings[1]["teams"]
    assert club.read("audit", "verify")["problems"] == []


def test_a_namesake_is_replaced_on_every_card(club):
    in_cards(club, GAMES)
    correct(club, reports.replace_player, 1, 1, 0, 7, throughout=True)
    assert {id: row["games"] for id, row in club.entrants("T").items()} == {7: 2, 2: 2, 3: 2, 4: 2}


def test_one_game_moves_to_a_player_who_was_free_in_that_round(club):
    club.play("T", "2026-09-08", [(1, 2, 1), (1, 3, 1), (4, 5, 1)])
    assert cause(club, reports.replace_player, 1, 1, 0, 2) == "player-not-free"
    assert cause(club, reports.replace_player, 1, 1, 0, 1) == "same-player"
    correct(club, reports.replace_player, 1, 1, 0, 7)
    correct(club, reports.replace_player, 1, 3, 0, 1)
    assert {id: row["score"] for id, row in club.entrants("T").items()} == {7: 1, 1: 2, 2: 0, 3: 0, 5: 0}
    assert club.read("audit", "verify")["problems"] == []


def test_swapped_colours_keep_the_winner(club):
    club.play("T", "2026-09-08", [(1, 2, 1)])
    assert cause(club, reports.correct_result, 1, 1, "1") == "same-result"
    correct(club, reports.correct_result, 1, 1, "1", swap_colours=True)
    winner = club.read("tournament", "standings", "T")["players"][0]
    assert (winner["id"], winner["cells"][0]["colour"]) == (1, "black")


@pytest.mark.parametrize(("scoring", "win"), [("", 1), ("162  W 3.0    D 1.0    P 3.0\n", 3)])
def test_the_stated_totals_follow_and_a_guest_stays(club, scoring, win):
    club.register("T", "2026-09-08")
    file = club.folder / "report.trf"
    lines = [
        player(1, "Invented 1", "2 w 1", "3 b 1", id=1, points=f"{2 * win}.0", rank=1),
        player(2, "Invented 2", "1 b 0", "0000 - U", id=2, points=f"{win}.0", rank=2),
        player(3, "Visitor, Invented", "0000 - Z", "1 w 0", id=7999, rating=1900, points="0.0", rank=3),
    ]
    file.write_text("012 Event T\n" + scoring + "".join(lines))
    club.run("results", "submit", "T", file, "--guests", "--on", "2026-09-08")
    correct(club, reports.correct_result, 1, 1, "0")
    standings = club.read("tournament", "standings", "T")
    assert [(row["name"], row["points"]) for row in standings["players"]] == [
        ("Invented 2", 2 * win),
        ("Invented 1", win),
        ("Visitor, Invented", 0),
    ]
    assert not any("do not" in note for note in standings["notes"])
    assert club.read("tournament", "show", "T")["guests"] == [{"part": 1, "name": "Visitor, Invented", "rating": 1900}]


def test_a_solvers_score_and_name(office):
    office.open_with("2009-07-01", {1: 2400, 2: 2200, 3: 2000, 4: 2100, 5: 2100}, "--pool", "solving")
    office.register("T", "2009-08-20", "--pool", "solving", "--coefficient", 2, "--max-score", 60)
    scores = office.table("id,score", [[1, 45], [2, 35], [3, 25], [4, 30]])
    office.run("results", "submit", "T", scores, "--on", "2009-08-21")
    for impossible in ("61", "-1", "many", "NaN"):
        assert cause(office, reports.correct_result, 1, 2, impossible) == "impossible-score"
    assert cause(office, reports.replace_player, 1, 4, 0, 1) == "player-not-free"
    correct(office, reports.correct_result, 1, 2, "47,5")
    correct(office, reports.replace_player, 1, 4, 0, 5)
    assert {id: row["score"] for id, row in office.entrants("T").items()} == {1: 45, 2: 47.5, 3: 25, 5: 30}
    assert office.read("audit", "verify")["problems"] == []
