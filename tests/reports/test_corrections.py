"""Corrections that cascade. Expectations are read by hand from FIDE's table; K is 15 unless stated."""

import pytest


def correct(office, code, games, on, *options):
    return office.run("results", "correct", code, office.games(games), "--reason", "A slip", "--on", on, *options)


def moves(row):
    return row["rating"], row["change"], row["correction"]


@pytest.fixture
def chain(office):
    """Player 1 is wrongly given four wins against 2, and then draws four games with 3, who never met 2."""
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: 2000, 4: 2000})
    office.play("A", "2009-07-10", [(1, 2, 1)] * 4)
    office.publish("2009-09-01")
    office.play("B", "2009-09-10", [(1, 3, 0.5)] * 4)
    # 2030 against 2000 expects 0.54: 15 × 4 × 0.04 = 2.4.
    office.publish("2009-11-01")
    assert office.ratings("2009-11-01") == {1: 2028, 2: 1970, 3: 2002, 4: 2000}
    return office


def test_a_correction_reaches_the_opponents_opponents_on_the_next_list(chain):
    published = [chain.read("list", "show", "--date", day) for day in ("2009-09-01", "2009-11-01")]
    correct(chain, "A", [(1, 2, 0)] * 4, "2009-11-10")
    assert chain.ratings("2009-11-01", "--corrected") == {1: 1972, 2: 2030, 3: 1998, 4: 2000}
    rows = chain.publish("2010-01-01")
    assert [moves(rows[id]) for id in (1, 2, 3, 4)] == [(1972, 0, -56), (2030, 0, 60), (1998, 0, -4), (2000, 0, 0)]
    for before in published:
        after = chain.read("list", "show", "--date", before["date"])
        assert (after["digest"], after["players"]) == (before["digest"], before["players"])
    assert chain.replays()


def test_the_diff_names_each_correction_and_the_tournaments_it_came_through(chain):
    correct(chain, "A", [(1, 2, 0)] * 4, "2009-11-10")
    chain.run("tournament", "decline", "B", "--reason", "Arranged", "--on", "2009-11-11")
    players = chain.read("list", "diff", "--date", "2009-11-01")["players"]
    reached = {
        p["id"]: [(c["type"], c["after"] - c["before"], c["tournaments"]) for c in p["corrections"]] for p in players
    }
    assert reached == {
        1: [("results.corrected", -56, ["A", "B"]), ("tournament.declined", -2, ["B"])],
        2: [("results.corrected", 60, ["A"])],
        3: [("results.corrected", -4, ["B"]), ("tournament.declined", 2, ["B"])],
    }
    chain.publish("2010-01-01")
    assert chain.read("list", "diff", "--date", "2009-11-01")["players"] == players
    assert chain.read("list", "diff")["players"] == []


def test_a_dry_run_shows_who_would_move_and_writes_nothing(chain):
    head = chain.head()
    lines = correct(chain, "A", [(1, 2, 0)] * 4, "2009-11-10", "--dry-run").stdout.splitlines()
    assert chain.head() == head
    assert [(line.split()[0], *line.split()[-3:]) for line in lines[-3:]] == [
        ("2", "1970", "2030", "+60"),
        ("1", "2028", "1972", "-56"),
        ("3", "2002", "1998", "-4"),
    ]


def test_only_the_periods_from_the_earliest_one_affected_are_worked_out(chain, monkeypatch):
    from ledger.projections.history.corrected import History

    correct(chain, "B", [(1, 3, 1)] * 4, "2009-11-10")
    worked, work_out = [], History.work_out
    monkeypatch.setattr(
        History, "work_out", lambda self, day, *rest: worked.append(str(day)) or work_out(self, day, *rest)
    )
    chain.run("list", "publish", "--date", "2010-01-01")
    assert sorted(worked) == ["2009-11-01", "2009-11-01", "2010-01-01"]  # with the correction, and as proof without


def test_a_correction_dated_after_the_cutoff_waits_for_the_list_after(chain):
    assert "list of 2010-03-01" in correct(chain, "A", [(1, 2, 0)] * 4, "2010-01-01").stdout
    assert moves(chain.publish("2010-01-01")[2]) == (1970, 0, 0)
    assert moves(chain.publish("2010-03-01")[2]) == (2030, 0, 60)


def test_a_withdrawn_report_that_comes_back_stays_in_its_first_period(chain):
    chain.run("results", "withdraw", "A", "--reason", "Wrong file", "--on", "2009-11-10")
    assert chain.ratings("2009-11-01", "--corrected") == dict.fromkeys((1, 2, 3, 4), 2000)
    chain.publish("2010-01-01")
    chain.run("results", "submit", "A", chain.games([(1, 2, 1)] * 4), "--on", "2010-01-10")
    assert chain.read("tournament", "show", "A")["list"] == "2009-09-01"
    assert moves(chain.publish("2010-03-01")[1]) == (2028, 0, 28)


def test_declining_and_reinstating_a_rated_tournament_undo_each_other(chain):
    chain.run("tournament", "decline", "A", "--reason", "Arranged", "--on", "2009-11-10")
    assert moves(chain.publish("2010-01-01")[2]) == (2000, 0, 30)
    chain.run("tournament", "reinstate", "A", "--reason", "It was not", "--on", "2010-01-10")
    chain.publish("2010-03-01")
    assert chain.ratings("2010-03-01") == chain.ratings("2009-11-01")


def test_a_replaced_opening_list_is_a_correction(chain):
    mended = {1: 2000, 2: 2000, 3: 2000, 4: 2100}
    assert "--replace" in chain.refused("list", "import", chain.list_file(mended), "--date", "2009-07-01")
    chain.open_with("2009-07-01", mended, "--replace", "--reason", "A typing slip", "--on", "2009-11-10")
    assert (chain.ratings("2009-07-01")[4], chain.ratings("2009-07-01", "--corrected")[4]) == (2000, 2100)
    assert moves(chain.publish("2010-01-01")[4]) == (2100, 0, 100)
    assert chain.replays()


def test_a_correction_that_says_the_same_changes_nothing(chain):
    head = chain.head()
    assert "Nothing changed" in correct(chain, "A", [(1, 2, 1)] * 4, "2009-11-10").stdout
    assert chain.head() == head


def test_a_correction_unmakes_a_first_rating_and_makes_it_again(office):
    office.open_with("2009-07-01", dict.fromkeys(range(1, 10), 2000) | {10: None})
    draws = [(10, opponent, 0.5) for opponent in range(1, 10)]
    office.play("A", "2009-07-10", draws)
    assert office.publish("2009-09-01")[10]["rating"] == 2000
    office.play("B", "2009-09-10", [(1, 10, 1)])
    assert office.publish("2009-11-01")[1]["rating"] == 2008

    # With one game a forfeit there are only eight, so the win against the newcomer never counted.
    correct(office, "A", [*draws[:8], (10, 9, "+-")], "2009-11-10")
    rows = office.publish("2010-01-01")
    assert 10 not in rows
    assert moves(rows[1]) == (2000, 0, -8)

    correct(office, "A", draws, "2010-01-10")
    rows = office.publish("2010-03-01")
    assert moves(rows[10]) == (1988, 0, 0)  # an entry: 2000 − 25 × 0.5, with the half going up
    assert moves(rows[1]) == (2008, 0, 8)
    assert office.replays()


def test_a_correction_across_2400_changes_k_for_later_events(office):
    office.open_with("2009-07-01", {1: 2395, 2: 2395, 3: 2395})
    office.play("A", "2009-07-10", [(1, 2, 0.5)])
    office.publish("2009-09-01")
    office.play("B", "2009-09-10", [(1, 3, 0)])
    assert office.publish("2009-11-01")[1]["rating"] == 2388
    correct(office, "A", [(1, 2, 1)], "2009-11-10")
    row = office.publish("2010-01-01")[1]
    # 2403 after A, so K 10; then a loss with an expectation of 0.51.
    assert (row["rating"], row["k"], office.entrants("B")[1]["k"]) == (2398, 10, 10)


def test_a_correction_across_the_floor_brings_a_player_back_with_their_later_games(office):
    office.open_with("2009-07-01", {1: 1204, 2: 1204, 3: 1204})
    office.play("A", "2009-07-10", [(1, 2, 0)])
    assert 1 not in office.publish("2009-09-01")
    office.play("B", "2009-09-10", [(1, 3, 0.5)])
    office.play("C", "2009-09-11", [(2, 1, 1)])
    assert office.publish("2009-11-01")[2]["rating"] == 1212
    correct(office, "A", [(1, 2, 0.5)], "2009-11-10")
    assert office.ratings("2009-09-01", "--corrected") == {1: 1204, 2: 1204, 3: 1204}
    # The loss in C now counts, and takes player 1 under the floor one list later.
    assert office.ratings("2009-11-01", "--corrected") == {2: 1212, 3: 1204}
    assert office.entrants("C")[2]["games"] == 1


def test_a_start_amended_across_july_2009_takes_the_rules_and_ratings_of_the_new_start(office):
    office.open_with("2009-04-01", {1: 2300, 2: 1800})
    office.publish("2009-07-01")
    office.play("A", "2009-07-01", [(1, 2, 1)] * 10, end="2009-07-05")
    assert office.publish("2009-09-01")[1]["rating"] == 2312  # 15 × 10 × 0.08
    office.run("tournament", "amend", "A", "--start", "2009-06-30", "--on", "2009-09-10")
    assert moves(office.publish("2009-11-01")[1]) == (2317, 0, 5)  # 15 × 10 × 0.11 = 16.5
    assert office.read("tournament", "show", "A")["list"] == "2009-09-01"


def test_a_start_amended_to_before_the_earliest_list_contributes_nothing_and_says_why(chain):
    chain.run("tournament", "amend", "A", "--start", "2009-06-30", "--on", "2009-11-10")
    assert moves(chain.publish("2010-01-01")[2]) == (2000, 0, 30)
    explained = chain.run("player", "explain", 2, "--date", "2009-09-01", "--corrected").stdout
    assert "began before the earliest standard list" in explained
    assert chain.replays()


def test_a_birth_year_amended_changes_a_juniors_k(fide):
    fide.open_with("2025-01-01", {1: 2000, 2: 2000})
    fide.play("A", "2025-01-10", [(1, 2, 1)])
    assert fide.publish("2025-02-01")[1]["rating"] == 2010
    fide.run("player", "amend", 1, "--birth-year", 2010)
    row = fide.publish("2025-03-01")[1]
    assert (*moves(row), row["k"]) == (2020, 0, 10, 40)
    assert fide.read("player", "explain", 1, "--date", "2025-02-01")["tournaments"][0]["k"] == 20
    assert fide.replays()
