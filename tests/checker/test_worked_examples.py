"""The examples in worked_examples.toml, given to the checker as entries. Of the ledger it gets only the rule book."""

from datetime import date
from fractions import Fraction
from functools import cache

import pytest

from checker.claims import due_reports
from checker.entries import Entry, everything
from checker.rating import elo, newcomers, playing
from checker.rating.ages import Ages
from checker.rating.lists import Lists
from checker.rating.seating import Setting, seated
from checker.rating.values import Contest
from checker.record import Record
from checker.versions import LATEST_ARITHMETIC
from ledger.formats.rulebooks import shipped
from tests.rating.cast import Cast
from tests.rating.examples import CASES, IN_PARTS, ROUND_ROBIN, TITLES, cast_in, in_parts, round_robin_of_ten

LETTERS = {1: "1", 0.5: "=", 0: "0"}
ORDINARY = {"pool": "standard", "official": False, "championship": None}


@cache
def stored_book(name):
    return shipped(name).model_dump(mode="json")


class History:
    """A public history, entered straight into the checker's record. It opens in the month of `start`."""

    def __init__(self, book, start, cast):
        self.record, self.seq, self.opened = Record(), 0, start.replace(day=1)
        self.lists = Lists(self.record)
        rated = [{"id": id, "k": None, "total_games": 100, "status": None} | row for id, row in cast.players.items()]
        rows = {column: [row[column] for row in rated if row["rating"]] for column in rated[0]}
        self.add("rules.adopted", self.opened, book=stored_book(book), retroactive=False)
        self.add("list.imported", self.opened, pool="standard", date=str(self.opened), piece=1, rows=rows)

    def add(self, type, on, **body):
        self.seq += 1
        self.record.add(Entry(self.seq, type, 1, on, body))

    def register(self, code, system, start, end):
        registration = ORDINARY | {"system": system, "start": str(start), "end": str(end)}
        self.add("tournament.registered", self.opened, code=code, registration=registration)
        return registration

    def submit(self, code, part, on, report):
        self.add("results.submitted", on, code=code, part=part, began=str(on), through=str(on), report=report)

    def play(self, code, system, on, games):
        """Gives the contest with its players seated."""
        registration = self.register(code, system, on, on)
        self.submit(code, 1, on, report := report_of(games))
        setting = Setting("standard", LATEST_ARITHMETIC, self.record.book(), {}, self.lists.ages, [])
        setting.lists += self.lists.history("standard", self.opened, everything, LATEST_ARITHMETIC)
        return seated(Contest(on, on, code, 1, registration, report), setting)

    def publish_next(self):
        when = self.record.next_list("standard")
        reports = due_reports(self.record, "standard", when, when)
        self.add("list.published", when, pool="standard", date=str(when), cutoff=str(when), reports=reports)
        return self.lists.rows("standard", when, everything, {}, LATEST_ARITHMETIC)


def report_of(games, guests=None):
    """A game is White, Black and White's score. `guests` are ratings by name, and everyone else is an id."""
    players, guests = list(dict.fromkeys(player for game in games for player in game[:2])), guests or {}
    table = {
        "round": list(range(1, len(games) + 1)),
        "white": [players.index(white) for white, _, _ in games],
        "black": [players.index(black) for _, black, _ in games],
        "result": "".join(LETTERS[score] for _, _, score in games),
    }
    return {
        "roster": [0 if player in guests else player for player in players],
        "guests": [{"seat": players.index(name), "rating": guests[name]} for name in guests if name in players],
        "table": {"games": table},
    }


def outcome(seating, id):
    """A newcomer's figure, or a rated player's expected score, K and unrounded change."""
    cards, results = playing.cards_and_results(seating, LATEST_ARITHMETIC)
    seat, edition, own = seating.ids.index(id), seating.edition, seating.own(id)
    if not own:
        return {"figure": newcomers.with_figure(results[seat], edition).figure}
    card, k = cards[seat], elo.k_factor(id, own, edition, seating.contest.start, Ages())
    k = elo.limited_k(k, edition.k_games_limit, len(card))
    surplus = Fraction(elo.surplus(own.rating, card, edition), 100)
    score = Fraction(sum(half_points for _, half_points in card), 2)
    return {"expected": float(score - surplus), "k": k, "change": float(k * surplus)}


@pytest.mark.parametrize(("example", "book", "start", "wanted"), CASES, ids=TITLES)
def test_example(example, book, start, wanted):
    cast, start = Cast(), date.fromisoformat(start)
    player, events = cast_in(cast, example)
    history = History(book, start, cast)
    outcomes = [outcome(history.play(f"E{n}", "swiss", start, games), player) for n, games in enumerate(events)]
    row = history.publish_next().get(player)
    found = (outcomes[0] if outcomes else {}) | {
        "figures": [one.get("figure") for one in outcomes],
        "listed": row and row.rating,
    }
    assert {key: found[key] for key in wanted} == wanted


@pytest.mark.parametrize("wanted", ROUND_ROBIN["under"], ids=lambda wanted: wanted["title"])
def test_round_robin_of_ten(wanted):
    cast, ids, games = round_robin_of_ten()
    history = History(wanted["book"], wanted["start"], cast)
    seating, listed = history.play("TEN", "round-robin", wanted["start"], games), history.publish_next()
    for name, figures in wanted["rated"].items():
        found = outcome(seating, ids[name])
        assert [found["expected"], found["change"]] == figures
    results = playing.cards_and_results(seating, LATEST_ARITHMETIC)[1]
    for name, (_, average, figure) in wanted["newcomers"].items():
        assert (results[seating.ids.index(ids[name])].average, listed[ids[name]].rating) == (average, figure)


@pytest.mark.parametrize("example", IN_PARTS.values(), ids=IN_PARTS)
def test_a_tournament_in_parts(example):
    cast, ids, parts = in_parts(example)
    history = History(example["book"], parts[0].on, cast)
    history.register("PARTS", example["system"], parts[0].on, example.get("end", parts[-1].on))
    for number, part in enumerate(parts, 1):
        games = [(ids.get(white, white), ids.get(black, black), score) for _, white, black, score in part.games]
        history.submit("PARTS", number, part.on, report_of(games, example.get("guests")))
    while history.record.next_list("standard") <= example["list"]:
        listed = history.publish_next()
    found = {name: [listed[id].rating, listed[id].games] for name, id in ids.items() if id in listed}
    assert {name: found.get(name) for name in example["listed"]} == example["listed"]
