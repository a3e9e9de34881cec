"""Opening lists, publication in order, revisions and assigned ratings."""

import pytest


@pytest.fixture
def published(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: None})
    office.play("A", "2009-07-10", [(1, 2, 1)] * 2)
    office.publish("2009-09-01")
    return office


def reissue(office, on, *options):
    return office.run("list", "reissue", "--reason", "It was wrong", "--on", on, *options)


def assign(office, player, day, *options, on="2009-09-10"):
    return office.run("player", "assign", player, "--from", day, "--reason", "From abroad", "--on", on, *options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--date", "2009-09-01"], "already published"),
        (["--date", "2010-01-01"], "in order"),
        (["--date", "2009-10-01"], "not a list date"),
        (["--date", "2009-11-01", "--on", "2009-10-31"], "before its date"),
        (["--date", "2009-10-01", "--pool", "solving"], "no opening list"),
    ],
)
def test_lists_are_published_in_order_once_and_never_early(published, options, cause):
    assert cause in published.refused("list", "publish", *options)


def test_the_preview_is_the_list_that_gets_published(published):
    published.play("B", "2009-09-10", [(2, 1, 1)])
    head, preview = published.head(), published.read("list", "preview")
    assert published.head() == head
    published.publish("2009-11-01")
    listed = published.read("list", "show")
    assert (listed["digest"], listed["players"]) == (preview["digest"], preview["players"])


def test_imports_come_first_and_in_date_order_and_the_latest_can_be_withdrawn(office):
    path = office.list_file({1: 2000})
    office.run("list", "import", path, "--date", "2009-09-01")
    again = office.run("list", "import", path, "--date", "2009-09-01").stdout
    assert "Nothing changed" in again
    assert "--replace" in again
    assert "import-out-of-order" in office.refusal("list", "import", path, "--date", "2009-07-01")
    assert "withdraw --pool standard --date 2009-09-01" in office.refused(
        "list", "import", path, "--date", "2009-07-01"
    )
    assert "future" in office.refused("list", "import", path, "--date", "2027-01-01")
    office.run("list", "withdraw", "--date", "2009-09-01", "--reason", "The wrong date")
    office.run("list", "import", path, "--date", "2009-07-01")
    office.publish("2009-09-01")
    assert "import-after-publication" in office.refusal("list", "import", path, "--date", "2009-11-01")
    assert "not-the-latest-import" in office.refusal("list", "withdraw", "--date", "2009-09-01", "--reason", "No")
    assert office.replays()


def test_a_bad_row_is_named_by_line_and_can_be_skipped(office):
    path = office.table(
        "id,name,federation,birth_year,rating", [[1, "One", "IRL", 1970, 2000], [2, "Two", "IRL", 1970, "high"]]
    )
    assert "line 3" in office.refused("list", "import", path, "--date", "2009-07-01")
    assert "line 3" in office.run("list", "import", path, "--date", "2009-07-01", "--skip-bad-rows").stderr
    assert office.ratings("2009-07-01") == {1: 2000}


def test_a_large_import_is_cut_into_events_and_stays_one_list(office, monkeypatch):
    for module in ("lists.opening", "players.register"):
        monkeypatch.setattr(f"ledger.{module}.MAX_PLAYERS_PER_EVENT", 2)
    ratings = {id: 1500 + id for id in range(1, 6)}
    office.open_with("2009-07-01", ratings)
    assert office.head() == 2 + 3 + 3
    office.open_with("2009-07-01", ratings | {5: 1800}, "--replace", "--reason", "A slip")
    office.publish("2009-09-01")
    assert office.ratings("2009-09-01") == ratings | {5: 1800}
    assert office.replays()


def test_a_list_of_fide_ids_finds_the_members_by_them(fide):
    fide.open_with("2025-01-01", {7: {"rating": 2000, "fide_id": 2500007}})
    fide.open_with("2025-01-01", {2500007: 1950, 2500008: 1700}, "--pool", "rapid", "--ids", "fide")
    assert fide.ratings("2025-01-01", "--pool", "rapid") == {7: 1950, 90_000_000_001: 1700}


def test_the_top_is_a_ranking_of_the_active(office):
    office.open_with("2009-07-01", {1: {"rating": 2300, "status": "inactive"}, 2: 2000, 3: 2000, 4: 1900, 5: 1800})
    assert [(row["id"], row["rank"]) for row in office.listed("2009-07-01").values()][:2] == [(1, None), (2, 1)]
    assert [(id, row["rank"]) for id, row in office.listed("2009-07-01", "--top", 3).items()] == [
        (2, 1),
        (3, 1),
        (4, 3),
    ]


def test_newcomers_games_so_far_come_over_with_the_opening_list(office):
    carried = {"newcomer_games": 6, "newcomer_score": 3, "newcomer_average": 1700}
    office.open_with("2009-07-01", {1: 2000, 2: 2000, 3: 2000, 4: carried})
    office.play("A", "2009-07-10", [(4, 1, 1), (4, 2, 1), (4, 3, 0)])
    assert office.publish("2009-09-01")[4]["rating"] == 1813  # 5/9 against 1800


def test_a_revision_takes_corrections_and_a_forgotten_report_and_the_next_list_starts_from_it(published):
    first = published.read("list", "show")
    published.run(
        "results", "correct", "A", published.games([(1, 2, 1), (1, 2, 0.5)]), "--reason", "A draw", "--on", "2009-09-03"
    )
    published.play("FORGOTTEN", "2009-08-20", [(1, 2, 1)] * 3, received="2009-09-04")
    published.play("LEFT", "2009-08-21", [(1, 2, 0.5)], received="2009-09-04")
    reissue(published, "2009-09-04", "--include", "forgotten")

    second = published.read("list", "show")
    assert (second["revision"], second["tournaments"]) == (2, ["A", "FORGOTTEN"])
    assert published.ratings("2009-09-01") == {1: 2030, 2: 1970}
    again = published.read("list", "show", "--revision", 1)
    assert (again["digest"], again["players"]) == (first["digest"], first["players"])
    assert [published.read("player", "explain", 1, "--revision", n)["rating"] for n in (1, 2)] == [2015, 2030]

    row = published.publish("2009-11-01")[1]
    assert (row["rating"], row["games"], row["correction"]) == (2030, 1, 0)
    assert published.replays()


def test_what_a_late_revision_counted_stays_counted(published):
    published.run("tournament", "decline", "A", "--reason", "Arranged", "--on", "2010-02-01")
    reissue(published, "2010-02-01")
    assert published.publish("2009-11-01")[1]["rating"] == 2000
    assert published.replays()


def test_a_revision_needs_something_to_revise_and_a_tournament_that_met_the_closing_date(published):
    assert "would be the same" in published.refused("list", "reissue", "--reason", "None")
    published.play("LATE", "2009-08-26", [(1, 2, 1)])
    assert "closing date, 2009-08-25" in published.refused("list", "reissue", "--include", "LATE", "--reason", "No")


def test_an_assigned_rating_is_an_entry_or_an_adjustment(published):
    assign(published, 3, "2009-11-01", "--rating", 1900)
    assign(published, 2, "2009-11-01", "--rating", 2100)
    published.play("B", "2009-09-20", [(2, 1, 0.5)])
    rows = published.publish("2009-11-01")
    fields = ("rating", "k", "change", "correction", "adjustment")
    assert [rows[3][field] for field in fields] == [1900, 15, 0, 0, 0]
    assert [rows[2][field] for field in fields] == [2100, 15, 1, 0, 114]  # 1985 + 15 × 0.04, then the rest
    assert published.replays()


def test_a_rating_assigned_from_a_published_list_is_a_correction_and_can_be_taken_back(published):
    published.play("B", "2009-09-20", [(1, 3, 1)])
    assign(published, 3, "2009-09-01", "--rating", 2015)
    assert published.publish("2009-11-01")[1]["rating"] == 2023
    assign(published, 3, "2009-09-01", "--take-back", on="2009-11-10")
    published.publish("2010-01-01")
    assert published.ratings("2010-01-01") == {1: 2015, 2: 1985}


def test_ratings_are_assigned_from_a_file_whole_or_not_at_all(published):
    words = ["player", "assign", "--from", "2009-11-01", "--reason", "From abroad", "--file"]
    message = published.refused(*words, published.table("id,rating", [[3, 1900], [9, 1900], [2, 1100]]))
    assert "line 3: No player has the id 9" in message
    assert "line 4: Player 2 needs a rating of at least 1200" in message
    published.run(*words, published.table("id,rating,total_games", [[3, 1900, 12]]))
    assert published.publish("2009-11-01")[3]["k"] == 25


def test_an_import_does_not_pass_over_assigned_ratings_or_reports_silently(office):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("A", "2009-07-10", [(1, 2, 1)])
    assign(office, 1, "2009-09-01", "--rating", 2100)
    words = ["list", "import", office.list_file({1: 2008, 2: 1993}), "--date", "2009-09-01"]
    assert "import-passes-assignments" in office.refusal(*words)
    assign(office, 1, "2009-09-01", "--take-back")
    assert "--history-only" in office.refused(*words)


@pytest.mark.parametrize("command", ["tournament reject", "tournament decline", "results withdraw", "results correct"])
@pytest.mark.parametrize(("held", "rating"), [(False, 2008), (True, 2000)])
def test_a_change_after_the_cutoff_of_an_overdue_list_says_how_to_reach_it(office, command, held, rating):
    office.open_with("2009-07-01", {1: 2000, 2: 2000})
    office.play("T", "2009-07-10", [(1, 2, 1)])
    why = "--reason", "Wrong", "--on", "2009-09-02"
    file = [office.games([(1, 2, 0.5)])] if command == "results correct" else []
    assert "list of 2009-09-01 is past its cutoff" in office.run(*command.split(), "T", *file, *why).stderr
    for step in ("hold", "release") if held else ():
        office.run("list", step, *why)
    assert ("overdue list of 2009-09-01" in office.run("tournament", "show", "T").stdout) != held
    office.run("list", "publish", "--date", "2009-09-01", "--on", "2009-09-02")
    assert office.ratings("2009-09-01")[1] == rating


@pytest.mark.parametrize(("day", "warned"), [("2024-02-01", False), ("2024-03-01", True), ("2025-01-01", True)])
def test_a_rating_under_the_floor_is_named_unless_the_compression_is_still_to_lift_it(fide, day, warned):
    assert ("under the floor" in fide.open_with(day, {1: 1850, 2: 1100}).stderr) == warned
