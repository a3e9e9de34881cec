"""The desk under the methods that rate event by event."""

import pytest

from tests.support.office import Office


@pytest.mark.parametrize(("book", "change"), [("us-chess", "+21.3"), ("irish", "+12")])
def test_a_report_from_the_upload_to_the_players_page(tmp_path, desk_of, book, change):
    """Under US Chess K is 800 / 17.57, and the loser counts at 1477.2 in the second pass. The Irish K is 24."""
    office = Office(tmp_path).init("--rulebook", book)
    office.open_with("2026-09-01", {1: 1500, 2: 1500, 3: {"rating": 1400, "total_games": 3}, 4: None})
    office.publish_through("2026-12-01" if book == "us-chess" else "2026-09-01")
    office.register("OPEN", "2026-11-28")
    desk = desk_of(office)
    desk.give("organiser", "OPEN")
    games = "games.csv", b"round,white,black,result\n1,1,2,1-0\n1,3,4,1/2-1/2\n"
    receipt = desk.client("organiser").send("/desk/events/OPEN/report", files=games).send("Send the report")
    officer = desk.client("officer")
    waiting = officer.open(f"/desk/inbox/{receipt.path.rpartition('/')[2]}")
    assert change in waiting.text
    waiting.send("Accept it")
    for address in "/desk", "/desk/events/OPEN", "/desk/review", "/desk/lists", "/desk/players/1", "/desk/players/4":
        officer.open(address)
    assert office.entrants("OPEN")[1]["rating_after"] == pytest.approx(1500 + float(change), abs=0.05)
