"""The checker gives the ratings that US Chess and the Irish Chess Union published for real events."""

import json
from datetime import date
from fractions import Fraction

import pytest

from checker.rating import elo, irish, us_chess
from checker.rating.ages import Ages
from checker.rating.seating import Seating, Setting
from checker.rating.values import Contest
from checker.rulebook import Book
from tests.checker.test_worked_examples import LETTERS, stored_book
from tests.support.programs import SHARED, needs_shared

pytestmark = needs_shared


def events(method):
    """Each with its scorecards. A player's id is their seat."""
    for event in json.loads((SHARED / "data" / "methods" / f"{method}.json").read_text())["events"]:
        yield event, elo.scorecards([(white, black, LETTERS[score]) for white, black, score, _ in event["games"]])


def checked(event):
    return {player["id"]: player["after"] for player in event["players"] if player.get("check", True)}


def us_chess_record(before):
    rating, start = (Fraction(str(before[key])) if key in before else None for key in ("rating", "start"))
    games, floor = before.get("games", 50), before.get("floor", 0)
    return us_chess.Record(rating, games, before.get("all"), staff_floor=floor, stated_start=start)


def test_us_chess():
    book, count = Book(stored_book("us-chess")), 0
    for event, cards in events("us-chess"):
        end = date.fromisoformat(event["end_date"] or "2016-01-01")  # a day on which B was 12
        records = {player["id"]: us_chess_record(player["before"]) for player in event["players"]}
        seats, contest = list(range(max(records) + 1)), Contest(end, end, "REAL", 1, {}, {})
        seating = Seating(contest, book.in_force("standard", end), seats, seats, [], [], {})
        found = us_chess.rate(seating, cards, records, Setting("standard", 2, book, {}, Ages(), []))
        for id, after in checked(event).items():
            # The source's ratings before the event are rounded too.
            wanted, within = (after["rating"], 0.0201) if "rating" in after else (after["shown"], 1.5)
            assert float((records | found)[id].rating) == pytest.approx(wanted, abs=within), (event["name"], id)
            count += 1
    assert count == 207


def test_irish():
    version_0, count = Book(stored_book("irish")).in_force("standard", date(2009, 1, 1)), 0
    for event, cards in events("irish"):
        before = {player["id"]: player["before"] for player in event["players"] if player["id"] in cards}
        fixed = {id: Fraction(one["rating"]) for id, one in before.items() if one["status"] in ("full", "foreign")}
        provisional = {id: (one["rating"], one["games"]) for id, one in before.items() if "games" in one}
        k = {id: one["k"] for id, one in before.items() if "k" in one}
        found = fixed | irish.new_ratings(irish.Event(cards, fixed, provisional, k, version_0))
        assert {id: found[id] for id in checked(event)} == {id: one["rating"] for id, one in checked(event).items()}
        count += len(checked(event))
    assert count == 32
