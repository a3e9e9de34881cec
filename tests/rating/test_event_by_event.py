"""An invented method that rates event by event needs no change outside its own class.

In a game each player gains a quarter of the opponent's lead, and the winner takes 80 from the loser. A newcomer starts
at 1600. Whoever wins all of at least two games in a period gets a bonus of 5.
"""

from contextlib import ExitStack

import pytest

from ledger.rating import adjustments, methods
from ledger.rating.contest import Basis, Outcome
from ledger.rating.method import Method
from ledger.rating.opening import rated_rows
from ledger.rating.pairings import pairings_by_seat
from ledger.rating.period import PeriodResult
from ledger.rating.seating import Seating
from ledger.rating.values import DRAW, WIN, Candidacy, RatingState
from ledger.rating.workings import GameLine, NewcomerTerms, Prepared
from tests.rating.cast import column
from tests.web.conftest import client_of


class EventByEvent(Method):
    event_by_event = True

    def opening_states(self, edition, piece, earlier, birth_years):
        for player, rating, _, games, _, last_rated in rated_rows(edition, piece):
            yield player, RatingState(rating, games or 0, rating, last_rated)

    def prepare(self, contests):
        moved = {}
        for contest, sources in contests:
            latest = sources.lists[-1]
            bases = [moved.get(player) or latest.basis(player) for player in contest.players]
            bases = [b if b.rating_state.rating else b._replace(rating_state=RatingState(1600)) for b in bases]
            seating = Seating(contest.players, [basis.rating_state.rating for basis in bases], bases)
            prepared = Prepared(contest, sources, seating)
            for seat, player in enumerate(contest.players):
                moved[player] = Basis(self.outcome(prepared, seat).after, latest.list_date, from_event=True)
            yield prepared

    def game_lines(self, prepared, seat):
        pairings = pairings_by_seat(prepared.contest.report.table.games, len(prepared.contest.players))[seat]
        return [GameLine(pairing, prepared.seating.ratings[pairing.opponent], None) for pairing in pairings]

    def outcome(self, prepared, seat):
        basis, lines = prepared.seating.bases[seat], self.game_lines(prepared, seat)
        before, score = basis.rating_state, sum(line.pairing.score for line in lines)
        leads = sum(line.opponent_rating - before.rating for line in lines)
        rating = before.rating + leads // 4 + 80 * (score - DRAW * len(lines)) // DRAW
        after = before._replace(rating=rating, total_games=before.total_games + len(lines))
        return Outcome(prepared.contest, seat, basis, games=len(lines), score=score, after=after)

    def steps(self, period, player, latest, outcomes):
        result = PeriodResult(outcomes[0].basis.rating_state if outcomes else latest)
        yield "A newcomer's start", result
        if outcomes:
            games, after = sum(o.games for o in outcomes), outcomes[-1].after._replace(last_rated=period.list_date)
            result = PeriodResult(after, games, after.rating - result.rating_state.rating)
            yield "games", result
            if sum(o.score for o in outcomes) == games * WIN > WIN:
                result = result._replace(rating_state=after._replace(rating=after.rating + 5), adjustment=5)
                yield "Bonus", result
        yield from adjustments.steps(period, player, latest, result)

    def candidacy(self, edition, list_date, earlier, outcomes):
        return Candidacy((), outcomes[-1].after.rating if outcomes else None, {})

    def newcomer_terms(self, edition, counting):
        return NewcomerTerms(needed=1, figure=None, how="")


@pytest.fixture(autouse=True)
def chosen(monkeypatch):
    """A real method gets a `case` in `method_of`. This one takes the place of FIDE's."""
    monkeypatch.setattr(methods, "FIDE", EventByEvent())


@pytest.fixture
def played(office):
    """Player 1 beats 2 and draws with 3, who then draws with 4. Neither the codes nor the reports are in that order."""
    office.open_with("2009-07-01", dict.fromkeys([1, 2, 3, 4], 2000) | {5: None})
    office.play("A", "2009-07-25", [(3, 4, 0.5)])
    office.play("M", "2009-07-20", [(1, 3, 0.5)], received="2009-07-26")
    office.play("Z", "2009-07-10", [(1, 2, 1)], received="2009-07-27")
    return office


def steps(office, player, *options):
    return [(step["what"], step["points"]) for step in office.read("player", "explain", player, *options)["steps"]]


def test_each_event_is_rated_from_what_the_one_before_left(played):
    """Z leaves 2080 and 1920. M moves 20 from player 1 to 3, and A moves 5 of those on to 4."""
    assert steps(played, 4, "--date", "2009-09-01") == [("Rating published on 2009-07-01", 2000), ("A", 5)]
    rows = played.publish("2009-09-01")
    assert column(rows, "rating", 1, 2, 3, 4) == [2060, 1920, 2015, 2005]
    assert column(rows, "k", 1) == [None]
    assert steps(played, 3)[1:] == [("M", 20), ("A", -5)]
    assert [(row["rating"], row["change"]) for row in played.entrants("A").values()] == [(2020, -5), (2000, 5)]
    assert "Rating 2020, after the event before." in played.run("player", "explain", 3).stdout
    played.run("audit", "replay")


def test_a_correction_reaches_later_opponents_in_the_same_period(played):
    """With Z reversed every move is reversed, even that of player 4, who met neither of its players."""
    before = played.publish("2009-09-01")
    played.run("results", "correct", "Z", played.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2009-09-02")
    moved = {player["id"]: player for player in played.read("list", "diff")["players"]}
    [cause] = moved[4]["corrections"]
    assert (cause["before"], cause["after"], cause["tournaments"]) == (2005, 1995, ["A"])

    rows = played.publish("2009-11-01")
    assert column(rows, "rating", 1, 2, 3, 4) == [1940, 2080, 1985, 1995]
    assert column(rows, "correction", 1, 2, 3, 4) == [-120, 160, -30, -10]
    assert [points for _, points in steps(played, 4)] == [2005, -10]
    played.run("db", "rebuild")
    played.run("audit", "replay")
    assert played.listed("2009-09-01") == before


def test_the_methods_own_steps_are_explained(played):
    """The newcomer beats 1920 twice, for 2 x (80 + 320 / 4)."""
    played.play("NEW", "2009-08-01", [(5, 2, 1), (2, 5, 0)])
    assert played.publish("2009-09-01")[5]["rating"] == 1925
    assert steps(played, 5) == [("A newcomer's start", 1600), ("NEW", 320), ("Bonus", 5)]


def test_the_site_and_the_other_views_work(played):
    played.publish("2009-09-01")
    for command in ("player", "show", 3), ("tournament", "standings", "A"), ("list", "preview"):
        played.run(*command)
    with ExitStack() as stack:
        site = client_of(played, stack)
        for address in "/players/3", "/tournaments/A", "/calendar", "/lists/2009-09-01", "/rules":
            assert site.get(address).status_code == 200
        assert "after the event before" in site.get("/players/3/lists/2009-09-01").text
