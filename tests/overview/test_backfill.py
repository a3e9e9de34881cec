import pytest

from tests.support.office import Office

HEADER = "code,name,start,end,system,registered,received,file"
EVENTS = [
    ("C", "2010-01-10", "2010-01-12", [(1, 3, 0)]),
    ("A", "2009-07-10", "2009-07-12", [(1, 2, 1)]),
    ("B", "2009-08-10", "2009-09-20", [(2, 3, 1)]),  # too late for September's list
]
PLAYERS = {1: 2000, 2: 2000, 3: 2000}


def rows(office, events=EVENTS):
    return [
        [code, f"Event {code}", day, day, "swiss", "2009-05-01", received, office.games(games).name]
        for code, day, received, games in events
    ]


@pytest.fixture
def opened(office):
    office.open_with("2009-07-01", PLAYERS)
    return office


def digests(office):
    return [(listed["date"], listed["digest"]) for listed in office.read("list", "dates")["lists"]]


def test_a_backfill_gives_the_lists_of_entering_each_by_hand_and_stops_after_the_last(either, tmp_path):
    by_hand = Office(tmp_path / "by-hand").init()
    for office in (either, by_hand):
        office.open_with("2009-07-01", PLAYERS)
    either.run("backfill", either.table(HEADER, rows(either)))
    for code, day, received, games in EVENTS:
        by_hand.play(code, day, games, received=received)
    by_hand.publish_through("2010-03-01")
    assert digests(either) == digests(by_hand)
    # C: 2008 against 1993 expects 0.52.
    assert either.ratings("2010-03-01") == {1: 2000, 2: 2001, 3: 2001}
    assert [line["on"] for line in either.read("tournament", "show", "B")["story"]] == [
        "2009-05-01",
        "2009-09-20",
        "2009-11-01",
    ]
    assert either.replays()


def test_every_fault_is_named_before_anything_is_written(opened):
    faulty = rows(opened, [*EVENTS, ("D", "2009-10-10", "2009-10-10", [(1, 99, 1)])])
    faulty[0][7], faulty[1][5] = "absent.csv", "2009-07-09"
    message = opened.refused("backfill", opened.table(HEADER, faulty))
    for fault in ("line 2, C: Cannot read", "line 3, A: The notice is too short", "line 5, D: 1 player"):
        assert fault in message


def test_it_is_safe_to_run_again_after_an_interruption_or_with_more_rows(opened, monkeypatch):
    all_rows = rows(opened)
    manifest, head = opened.table(HEADER, all_rows), opened.head()

    def interrupted(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("ledger.lists.publishing.publish", interrupted)
        assert opened.invoke("backfill", manifest).exit_code == 1
    assert opened.head() == head

    opened.run("backfill", opened.table(HEADER, all_rows[1:]))
    assert "Entered 1 tournament; 2 were already on record" in opened.run("backfill", manifest).stdout
    head = opened.head()
    opened.run("backfill", manifest)
    assert opened.head() == head


def test_a_row_that_differs_from_its_registration_is_not_passed_over(opened):
    all_rows = rows(opened)
    opened.run("backfill", opened.table(HEADER, all_rows))
    all_rows[0][4] = "round-robin"
    assert "line 2, C: The code is already registered, with another system" in opened.refused(
        "backfill", opened.table(HEADER, all_rows)
    )


def test_rapid_lists_bring_the_standard_lists_that_they_wait_for(fide):
    fide.open_with("2025-01-01", PLAYERS)
    fide.open_with("2025-01-01", PLAYERS, "--pool", "rapid")
    row = [
        "R",
        "Rapid",
        "2025-02-10",
        "2025-02-10",
        "swiss",
        "2025-01-01",
        "2025-02-11",
        fide.games([(1, 2, 1)]).name,
        "rapid",
    ]
    fide.run("backfill", fide.table(f"{HEADER},pool", [row]))
    assert [pool["latest_list"] for pool in fide.read("status")["pools"]] == ["2025-03-01", "2025-03-01"]
    assert fide.ratings("2025-03-01", "--pool", "rapid")[1] == 2010


def test_a_long_manifest_gives_the_same_lists_and_faults(opened, tmp_path, monkeypatch):
    short = Office(tmp_path / "short").init()
    short.open_with("2009-07-01", PLAYERS)
    short.run("backfill", short.table(HEADER, rows(short)))

    monkeypatch.setattr("ledger.overview.backfilling.MANY_ROWS", 1)
    good = rows(opened)
    assert "line 3, A: Cannot read" in opened.refused(
        "backfill", opened.table(HEADER, [good[0], [*good[1][:-1], "lost.csv"], good[2]])
    )
    opened.run("backfill", opened.table(HEADER, good))
    assert digests(opened) == digests(short)


def test_a_manifest_needs_no_days_of_registration_or_receipt(opened):
    events = [
        ["A", "Event A", "2009-07-10", "2009-07-12", opened.games([(1, 2, 1)]).name, "Rooks", "90+30"],
        ["B", "Event B", "2009-08-29", "2009-08-31", opened.games([(2, 3, 1)]).name, None, None],
    ]
    manifest = opened.table("code,name,start,end,file,Organizer,Time control", events)
    assert "Assumed for 2 tournaments: registered in time" in opened.run("backfill", manifest).stdout
    # B ended after September's list had closed. The notice is one month.
    rated = [opened.read("list", "show", "--date", day)["tournaments"] for day in ("2009-09-01", "2009-11-01")]
    assert rated == [["A"], ["B"]]
    shown = opened.read("tournament", "show", "A")
    assert [line["on"] for line in shown["story"]] == ["2009-06-10", "2009-07-12", "2009-09-01"]
    assert (shown["organiser"], shown["time_control"]) == ("Rooks", "90+30")
    head = opened.head()
    opened.run("backfill", manifest)
    assert opened.head() == head
    assert opened.read("audit", "verify")["ok"]


def test_a_row_may_give_one_of_those_days_alone(opened):
    some = rows(opened)
    some[0][5], some[1][6] = "-", None
    opened.run("backfill", opened.table(HEADER, some))
    days = {code: [line["on"] for line in opened.read("tournament", "show", code)["story"][:2]] for code in "CA"}
    assert days == {"C": ["2009-12-10", "2010-01-12"], "A": ["2009-05-01", "2009-07-10"]}


def test_rows_with_one_code_are_the_sections_of_a_congress(opened):
    header = "code,name,section,start,end,system,file"
    sections = [
        ["C", "Congress", "Major", "2009-07-11", "2009-07-12", "swiss", opened.games([(2, 3, 1)]).name],
        ["C", "Congress", "Open", "2009-07-10", "2009-07-11", "swiss", opened.games([(1, 2, 1)]).name],
    ]
    manifest = opened.table(header, sections)
    assert "Entered 1 tournament; 0 were" in opened.run("backfill", manifest).stdout
    shown = opened.read("tournament", "show", "C")
    assert (shown["start"], shown["end"]) == ("2009-07-10", "2009-07-12")
    assert {section["name"]: section["games"] for section in shown["sections"]} == {"Open": 1, "Major": 1}
    assert opened.ratings("2009-09-01") == {1: 2008, 2: 2000, 3: 1993}
    assert "Entered 0 tournaments; 1 were" in opened.run("backfill", manifest).stdout
    assert opened.read("audit", "verify")["ok"]
    for name in ("major", None):
        sections[1][2] = name
        assert "also on line 2" in opened.refused("backfill", opened.table(header, sections))


def test_many_old_events_are_asked_about_once_and_kept_as_history(opened):
    old = [[f"Y{year}", "Open", f"{year}-05-01", f"{year}-05-01"] for year in range(2001, 2006)]
    games = [[(1, 2, 1)], [(2, 3, 1)], [(3, 1, 1)], [(2, 1, 1)], [(3, 2, 1)]]
    files = [opened.games(own).name for own in games]
    manifest = opened.table("code,name,start,end,file", [[*row, file] for row, file in zip(old, files, strict=True)])
    assert opened.refused("backfill", manifest).count("--history-only") == 1
    opened.run("backfill", manifest, "--history-only")
    assert {event["status"] for event in opened.read("player", "show", 1)["tournaments"]} == {"history"}
    assert {row["rating"] for row in opened.read("list", "preview")["players"]} == {2000}
