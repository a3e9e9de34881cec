from ledger.store import log


def changes(office, *filters):
    return [
        [tuple(change.values()) for change in line["changes"]]
        for line in office.read("audit", "log", *filters)["events"]
    ]


def test_an_amended_player_is_shown_before_and_after(sample):
    sample.run("player", "amend", 1, "--birth-year", 2012, "--title", "GM")
    sample.run("player", "amend", 2, "--name", "Marrowby, Toby")
    sample.run("player", "amend", 1, "--birth-year", 1971)
    expected = [
        [(1, "birth_year", 1970, 2012), (1, "title", None, "GM")],
        [(2, "name", "Marrowby, Tobias", "Marrowby, Toby")],
        [(1, "birth_year", 2012, 1971)],
    ]
    assert changes(sample, "--type", "players.amended") == expected
    assert changes(sample, "--last", 1) == expected[-1:]
    assert "player 1, birth year: 1970 → 2012" in sample.run("audit", "log").stdout
    assert "player 1, title: none → GM" in sample.run("audit", "log", "--format", "csv").stdout
    sample.run("player", "erase", 2, "--reason", "Asked")
    assert changes(sample, "--type", "players.amended")[1] == [(2, "name", "(erased)", "(erased)")]


def test_an_amended_tournament_is_compared_with_its_own_last_registration(sample):
    sample.run("tournament", "amend", "cup", "--organiser", "Example, Ida")
    sample.register("CUP2", "2009-12-01", "--place", "Elsewhere")
    sample.run("tournament", "amend", "CUP", "--place", "Harbour", "--end", "2009-08-02", "--reason", "Two days")
    assert changes(sample, "--type", "tournament.amended") == [
        [(None, "organiser", None, "Example, Ida")],
        [(None, "end", "2009-08-01", "2009-08-02"), (None, "place", None, "Harbour")],
    ]


def test_a_correction_shows_the_games_that_differ_however_the_players_are_seated(sample):
    sample.play("OPEN", "2009-11-10", [(1, 2, 1), (2, 3, 1), (3, 1, 0.5)])
    games = sample.table("round,white,black,result", [[3, 3, 1, "1/2-1/2"], [2, 3, 2, "1-0"], [4, 1, 2, "0-1"]])
    sample.run("results", "correct", "OPEN", games, "--reason", "Mistyped")
    assert changes(sample, "--type", "results.corrected") == [
        [(None, "round 1", "1 v 2 1-0", "1 v 2 0-1")],
        [
            (None, "round 1", "1 v 2 1-0", None),
            (None, "round 2", "2 v 3 1-0", "3 v 2 1-0"),
            (None, "round 4", None, "1 v 2 0-1"),
        ],
    ]


def test_a_changed_penalty_is_shown_though_it_moves_no_rating(sample):
    sample.play("OPEN", "2009-11-10", [(1, 2, "0-0")])
    for result in ("1/2-0", "0-1/2", "1-0"):
        sample.run("results", "correct", "OPEN", sample.games([(1, 2, result)]), "--reason", "The arbiter's ruling")
    assert changes(sample, "--last", 3) == [
        [(None, "round 1", "1 v 2 0-0 awarded, unrated", "1 v 2 ½-0 awarded, unrated")],
        [(None, "round 1", "1 v 2 ½-0 awarded, unrated", "1 v 2 0-½ awarded, unrated")],
        [(None, "round 1", "1 v 2 0-½ awarded, unrated", "1 v 2 1-0")],
    ]


def test_the_last_lines_are_found_without_reading_the_rest(original, monkeypatch):
    read, entry_of = [], log.entry_of
    monkeypatch.setattr(log, "entry_of", lambda row: read.append(row.seq) or entry_of(row))
    original.run("audit", "log", "--last", 2)
    assert sorted(read) == [1, 6, 8, 9]  # the time zone, the report that 8 corrects, and the two
