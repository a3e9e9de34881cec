"""A fix to the arithmetic takes a new version: old lists still verify, and the fix arrives as a correction."""

import pytest

from ledger.lists import publishing
from ledger.rating.fide import games, versions
from ledger.rating.fide import steps as period
from ledger.rating.fide.method import Fide
from tests.rating.cast import column

FIX = "an invented fault in K and in rounding"
CAUSE = f"rating program was mended (engine 3): {FIX}"


def upgrade(monkeypatch):
    """An invented third version, written as a real one would be: K is 10 higher, and a change is rounded down."""
    outcome, after_games = games.outcome, period.after_games

    def mended_outcome(prepared, seat):
        found = outcome(prepared, seat)
        return found._replace(k=found.k + 10) if prepared.contest.version >= 3 and found.k else found

    def mended_after_games(this, start, outcomes):
        result = after_games(this, start, outcomes)
        if this.version < 3:
            return result
        change = sum(outcome.change for outcome in outcomes) // 100
        return result._replace(rating_state=result.rating_state._replace(rating=start.rating + change), change=change)

    monkeypatch.setitem(versions.FIXES, 3, FIX)
    monkeypatch.setattr(Fide, "outcome", staticmethod(mended_outcome))
    monkeypatch.setattr(period, "after_games", mended_after_games)


@pytest.fixture
def played(office):
    """Version 2 rates a win between equals at 15 x 0.5, so +8 and -7. Version 3 gives 25 x 0.5, so +12 and -13."""
    office.open_with("2009-07-01", dict.fromkeys([1, 2, 3, 4], 2000))
    office.play("OLD", "2009-07-10", [(1, 2, 1)])
    assert column(office.publish("2009-09-01"), "rating", 1, 2) == [2008, 1993]
    office.play("NEW", "2009-09-10", [(3, 4, 1)])
    return office


def bulletin(office):
    office.run("list", "export", office.folder / "bulletin.txt")
    return (office.folder / "bulletin.txt").read_text("utf-8")


def steps(office, player, *options):
    return [(step["what"], step["points"]) for step in office.read("player", "explain", player, *options)["steps"]]


def test_old_lists_keep_their_version_and_the_fix_is_a_correction_with_its_cause(played, monkeypatch):
    old_list, old_steps = played.listed("2009-09-01"), steps(played, 1, "--date", "2009-09-01")
    upgrade(monkeypatch)

    def old_list_holds():
        played.run("audit", "verify")
        played.run("db", "rebuild")
        played.run("audit", "verify")
        assert played.listed("2009-09-01") == old_list
        assert steps(played, 1, "--date", "2009-09-01") == old_steps

    old_list_holds()
    assert played.read("status")["pools"][0]["corrections"] == 1
    moved = played.read("list", "diff")["players"]
    assert [(player["id"], player["after"]) for player in moved] == [(2, 1987), (1, 2012)]
    assert all(CAUSE in player["corrections"][0]["what"] for player in moved)

    rows = played.publish("2009-11-01")
    assert column(rows, "rating", 1, 2, 3, 4) == [2012, 1987, 2012, 1987]
    assert column(rows, "correction", 1, 2, 3, 4) == [4, -6, 0, 0]
    assert steps(played, 1) == [("Rating published on 2009-09-01", 2008), (f"Correction: the {CAUSE}, through OLD", 4)]
    assert CAUSE in bulletin(played)
    old_list_holds()

    assert column(played.publish("2010-01-01"), "correction", 1, 2) == [0, 0]
    assert CAUSE not in bulletin(played)
    assert played.read("status")["pools"][0]["corrections"] == 0


@pytest.mark.parametrize(("score", "is_named"), [(1, True), (0.5, False)])
def test_a_list_names_a_fix_only_if_somebody_on_it_moves(office, monkeypatch, score, is_named):
    """A draw between equals is worth nothing with any K."""
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("OLD", "2009-08-01", [(1, 2, score)])
    office.publish("2009-09-01")
    upgrade(monkeypatch)
    for day in "2009-11-01", "2010-01-01":
        since = office.read("list", "show", "--date", "2009-09-01")["corrections_since"]
        assert since == [f"the {CAUSE}"] * is_named
        office.publish(day)


def test_a_fix_and_a_corrected_report_are_told_apart(played, monkeypatch):
    played.run("results", "correct", "OLD", played.games([(1, 2, 0)]), "--reason", "Reversed", "--on", "2009-10-01")
    upgrade(monkeypatch)
    assert played.publish("2009-11-01")[1]["correction"] == -21
    assert [points for _, points in steps(played, 1)] == [2008, 4, -25]


def test_a_fix_can_arrive_in_a_revision(played, monkeypatch):
    upgrade(monkeypatch)
    played.run("list", "reissue", "--reason", "The program was mended", "--on", "2009-09-20")
    assert column(played.listed("2009-09-01"), "rating", 1, 2) == [2012, 1987]
    assert steps(played, 1, "--revision", 1)[1] == ("OLD", 7.5)
    assert steps(played, 1)[1] == ("OLD", 12.5)
    played.run("audit", "verify")


def test_rapid_reads_the_standard_list_as_its_own_version_has_it(fide, monkeypatch):
    rapid = "--pool", "rapid"
    fide.open_with("2025-01-01", {1: 2000, 2: 2000})
    fide.open_with("2025-01-01", {3: 2010}, *rapid)
    fide.play("STANDARD", "2025-01-10", [(1, 2, 1)])
    fide.play("RAPID", "2025-02-10", [(1, 3, 0.5)], *rapid)
    fide.publish_through("2025-03-01")
    assert fide.publish_through("2025-03-01", "rapid")[1]["rating"] == 2010
    upgrade(monkeypatch)
    fide.publish("2025-04-01")
    # 2000 + 30 x 0.5 in standard, and from there 30 x -0.01 in rapid, rounded down.
    assert column(fide.publish("2025-04-01", *rapid), "rating", 1) == [2014]
    assert steps(fide, 1, "--date", "2025-03-01", *rapid)[0][1] == 2010
    fide.run("audit", "verify")


def test_an_older_release_builds_nothing_on_a_newer_versions_list(played, monkeypatch):
    with monkeypatch.context() as for_a_while:
        upgrade(for_a_while)
        played.publish("2009-11-01")
    for command in ("list", "publish", "--date", "2010-01-01"), ("db", "rebuild"):
        assert "newer release, with version 3 of the arithmetic" in played.refused(*command)
    assert "Upgrade rating-ledger to check it" in played.invoke("audit", "replay").stdout


def test_a_list_may_not_go_back_to_an_earlier_version(played, monkeypatch):
    upgrade(monkeypatch)
    played.publish("2009-11-01")
    monkeypatch.setattr(publishing, "latest_version", lambda *asked: 2)
    played.publish("2010-01-01")
    assert "gives version 2 of the arithmetic, after a list of version 3" in played.invoke("audit", "replay").stdout


def test_a_fix_to_one_method_leaves_the_lists_of_another_alone(office, monkeypatch):
    office.open_with("2009-07-01", {1: 2000}, "--pool", "solving")
    upgrade(monkeypatch)
    office.publish_through("2010-01-01", "solving")
    monkeypatch.undo()
    assert office.replays()
