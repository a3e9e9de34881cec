"""A congress and its sections. Between equals with K 15, a win is worth 7.5 points, and two are worth 15."""

import pytest

OPEN, MAJOR = [(1, 2, 1), (2, 1, 0)], [(3, 4, 1), (4, 3, 0)]
UNMOVED = dict.fromkeys(range(1, 9), 2000)
OPEN_RATED, MAJOR_RATED = {1: 2015, 2: 1985}, {3: 2015, 4: 1985}


@pytest.fixture
def congress(office):
    office.open_with("2009-07-01", UNMOVED)
    office.register("C", "2009-07-10", end="2009-07-12")
    return office


@pytest.fixture
def reported(congress):
    congress.run(*submit(congress, OPEN, "Open"))
    congress.run(*submit(congress, MAJOR, "Major"))
    return congress


def submit(office, games, section, *options, on="2009-07-13"):
    named = ("--section", section) if section else ()
    return "results", "submit", "C", office.games(games), *named, *options, "--on", on


def step(group, verb, on, *options):
    return group, verb, "C", *options, "--reason", f"Why we {verb}", "--on", on


def sections(office, field="status"):
    return {section["name"]: section[field] for section in office.read("tournament", "show", "C")["sections"]}


def verifies(office):
    return office.read("audit", "verify")["ok"]


def test_sections_named_by_their_reports_need_no_notice_and_are_rated(reported):
    assert sections(reported, "games") == {"Open": 2, "Major": 2}
    assert reported.read("tournament", "show", "C")["status"] == "reported"
    reported.publish("2009-09-01")
    assert reported.ratings("2009-09-01") == UNMOVED | OPEN_RATED | MAJOR_RATED
    [event] = reported.read("tournament", "calendar")["tournaments"]
    assert (event["code"], event["status"], event["list"]) == ("C", "rated", "2009-09-01")
    listed = reported.read("tournament", "list", "--sections")["tournaments"]
    assert [t["name"] for t in listed] == ["Event C: Major", "Event C: Open"]
    assert verifies(reported)


@pytest.mark.parametrize("command", [("results", "withdraw"), ("tournament", "decline")])
def test_a_rated_section_is_taken_out_alone(reported, command):
    reported.publish("2009-09-01")
    reported.run(*step(*command, "2009-09-05", "--section", "MAJOR"))
    reported.publish("2009-11-01")
    assert reported.ratings("2009-11-01") == UNMOVED | OPEN_RATED
    assert verifies(reported)


def test_corrections_move_a_player_from_one_section_to_another(reported):
    reported.publish("2009-09-01")
    for section, games in ("Open", [(1, 3, 1), (3, 1, 0)]), ("Major", [(2, 4, 1), (4, 2, 0)]):
        options = reported.games(games), "--section", section, "--accept-removals"
        reported.run(*step("results", "correct", "2009-09-05", *options))
    reported.publish("2009-11-01")
    assert reported.ratings("2009-11-01") == UNMOVED | {1: 2015, 2: 2015, 3: 1985, 4: 1985}


@pytest.mark.parametrize("name", ["major", " MAJOR section", "Májor", "C-MAJOR", "Event C: Major"])
def test_the_same_report_under_another_spelling_changes_nothing(reported, name):
    head = reported.head()
    reported.run(*submit(reported, MAJOR, name))
    assert reported.head() == head


def test_a_slip_in_the_name_does_not_rate_the_games_twice_even_if_results_were_mended(congress):
    games = [(1, 2, 1), (3, 4, 1), (1, 3, 1), (2, 4, 1)]
    congress.run(*submit(congress, games, "Major"))
    for again in games, [(white, black, 0) for white, black, _ in games]:
        assert "unconfirmed-duplicate" in congress.refusal(*submit(congress, again, "Majro"))


def test_a_congress_with_sections_asks_which_is_meant(reported):
    assert "section-needed" in reported.refusal(*submit(reported, [(5, 6, 1)], None))
    assert "section-needed" in reported.refusal(*step("results", "withdraw", "2009-07-14"))
    assert "section-needed" in reported.refusal("tournament", "standings", "C")
    assert "unknown-section" in reported.refusal(*step("results", "withdraw", "2009-07-14", "--section", "Minor"))
    reported.run(*step("tournament", "decline", "2009-07-14", "--section", "Major"))
    assert "section-needed" in reported.refusal(*step("appeal", "lodge", "2009-07-15"))


def test_a_report_without_a_section_stays_beside_later_sections(congress):
    congress.run(*submit(congress, OPEN, None))
    assert "unconfirmed-duplicate" in congress.refusal(*submit(congress, OPEN, "Open"))
    assert "report-beside-sections" in congress.causes(*submit(congress, MAJOR, "Major"))
    congress.publish("2009-09-01")
    assert congress.ratings("2009-09-01") == UNMOVED | OPEN_RATED | MAJOR_RATED


def test_a_congress_is_awaited_until_it_has_sections_and_then_they_are(congress):
    def awaited():
        return [report["code"] for report in congress.read("status")["missing_reports"]]

    assert awaited() == ["C"]
    congress.run("tournament", "add-section", "C", "Minor", "--on", "2009-07-01")
    assert "other-sections-awaited" in congress.causes(*submit(congress, OPEN, "Open"))
    assert awaited() == ["C-MINOR"]
    congress.run(*step("tournament", "cancel", "2009-07-14", "--section", "Minor"))
    assert awaited() == []


@pytest.mark.parametrize(("verb", "status"), [("reject", "rejected"), ("decline", "declined")])
def test_a_decision_on_the_congress_and_its_appeal_reach_all_but_a_section_declined_alone(reported, verb, status):
    reported.run(*step("tournament", "decline", "2009-07-14", "--section", "Major"))
    reported.run(*step("tournament", verb, "2009-07-15"))
    reported.run(*submit(reported, [(5, 6, 1), (6, 5, 0)], "Minor", on="2009-07-16"))
    assert sections(reported) == {"Open": status, "Major": "declined", "Minor": status}
    alone = step("tournament", "reinstate", "2009-07-17", "--section", "Open")
    assert "congress-not-in-good-standing" in reported.refusal(*alone)
    reported.run(*step("appeal", "lodge", "2009-07-17"))
    assert {row["id"] for row in reported.read("appeal", "show", "C")["if_upheld"]} == {1, 2, 5, 6}
    reported.run(*step("appeal", "decide", "2009-07-18", "--uphold"))
    reported.publish("2009-09-01")
    assert reported.ratings("2009-09-01") == UNMOVED | OPEN_RATED | {5: 2015, 6: 1985}
    assert verifies(reported)


def test_a_section_has_its_own_appeal(reported):
    reported.run(*step("tournament", "decline", "2009-07-14", "--section", "Major"))
    reported.run(*step("appeal", "lodge", "2009-07-15", "--section", "Major"))
    reported.run(*step("appeal", "decide", "2009-07-16", "--uphold", "--section", "Major"))
    assert sections(reported) == {"Open": "reported", "Major": "reported"}


def test_only_a_chairman_declines_a_section_after_the_congress_won_its_appeal(reported):
    reported.run("officer", "appoint", "Chair", "--role", "chairman", "--by", "Chair")
    reported.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Chair")
    reported.run(*step("tournament", "decline", "2009-07-14", "--by", "Clerk"))
    reported.run(*step("appeal", "lodge", "2009-07-15", "--by", "Clerk"))
    reported.run(*step("appeal", "decide", "2009-07-16", "--uphold", "--by", "Chair"))
    again = step("tournament", "decline", "2009-07-17", "--section", "Open", "--by", "Clerk")
    assert "not-a-chairman" in reported.refusal(*again)
    assert verifies(reported)


def test_a_congress_with_a_report_or_a_rated_section_is_not_cancelled_or_rejected(reported):
    assert "step-not-open" in reported.refusal(*step("tournament", "cancel", "2009-07-14"))
    reported.publish("2009-09-01")
    assert "step-not-open" in reported.refusal(*step("tournament", "reject", "2009-09-02"))


def test_sections_follow_an_amendment_except_in_what_is_their_own(fide):
    fide.register("C", "2015-07-10", end="2015-07-12")
    saturday = "--start", "2015-07-11", "--end", "2015-07-11"
    fide.run("tournament", "add-section", "C", "Blitz", "--pool", "blitz", *saturday, "--on", "2015-06-01")
    for name in "Open", "Minor":
        fide.run("tournament", "add-section", "C", name, "--on", "2015-06-01")
    fide.run(*step("tournament", "cancel", "2015-06-02", "--section", "Minor"))
    week_later = "--name", "Harbour", "--start", "2015-07-17", "--end", "2015-07-19", "--pool", "rapid"
    fide.run(*step("tournament", "amend", "2015-06-03", *week_later))
    fide.run(*step("tournament", "reinstate", "2015-06-04", "--section", "Minor"))
    fide.run(*step("tournament", "amend", "2015-06-05", "--section", "Minor", "--name", "Under 1600"))
    listed = fide.read("tournament", "list", "--sections")["tournaments"]
    assert {t["name"]: (t["start"], t["end"], t["pool"]) for t in listed} == {
        "Harbour: Blitz": ("2015-07-18", "2015-07-18", "blitz"),
        "Harbour: Open": ("2015-07-17", "2015-07-19", "rapid"),
        "Harbour: Under 1600": ("2015-07-17", "2015-07-19", "rapid"),
    }
    assert verifies(fide)


def test_a_cancelled_congress_takes_no_report_and_returns_with_its_sections(office):
    office.open_with("2009-07-01", UNMOVED)
    office.register("C", "2009-07-10", "--section", "Open", "--section", "Major")
    office.run(*step("tournament", "cancel", "2009-07-01"))
    assert sections(office) == {"Open": "cancelled", "Major": "cancelled"}
    assert "congress-not-in-good-standing" in office.refusal(*submit(office, OPEN, "Open"))
    assert "step-not-open" in office.refusal(*submit(office, OPEN, "Minor"))
    office.run(*step("tournament", "reinstate", "2009-07-02"))
    assert sections(office) == {"Open": "registered", "Major": "registered"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("add-section", "C", "OPEN"), "section-exists"),
        (("add-section", "C-OPEN", "A"), "section-of-a-section"),
        (("add-section", "C", "Late", "--end", "2009-07-13"), "section-outside-congress"),
        (("amend", "C", "--section", "Open", "--abroad"), "shared-with-congress"),
        (("amend", "C", "--section", "Open", "--name", "major"), "section-exists"),
    ],
)
def test_a_section_keeps_to_its_congress(reported, words, cause):
    assert cause in reported.refusal("tournament", *words, "--on", "2009-07-14")


def test_a_section_that_needs_more_notice_than_its_congress_gave_is_refused(fide):
    dates = "--start", "2024-06-10", "--end", "2024-06-12", "--on", "2024-06-01"
    fide.run("tournament", "register", "C", "--name", "Harbour", *dates)
    assert "notice-too-short" in fide.refusal("tournament", "add-section", "C", "GM", "--norms", "--on", "2024-06-01")


def test_a_new_round_robin_section_is_asked_for_its_system(office):
    office.open_with("2009-07-01", UNMOVED | {9: None})
    office.register("C", "2009-07-10", end="2009-07-12")
    field = [1, 2, 3, 4, 5, 9]
    games = [(one, other, 0.5) for one in field for other in field if one < other]
    assert office.refusal(*submit(office, games, "Masters")) == {"new-section-system": {}}
    office.run(*submit(office, games, "Masters", "--system", "round-robin"))
    assert sections(office, "system") == {"Masters": "round-robin"}


def test_codes_stay_distinct_whatever_the_names(congress):
    congress.register("C-OPEN", "2009-08-10")
    for name in "Open", "1600+", "1600", "★ Звёзды":
        congress.run("tournament", "add-section", "C", name, "--on", "2009-07-01")
    congress.run("tournament", "add-section", "C", "U1400", "--on", "2009-07-01")
    assert "section-exists" in congress.refusal("tournament", "add-section", "C", "Under-1400", "--on", "2009-07-01")
    codes = list(sections(congress, "code").values())
    assert codes == ["C-OPEN-2", "C-1600", "C-1600-2", "C-ZVEZDY", "C-U1400"]


def rounds(office, *games):
    """Each game is its round, its day in July or None, and the winner and the loser."""
    rows = [[number, day and f"2009-07-{day}", winner, loser, "1-0"] for number, day, winner, loser in games]
    return office.table("round,date,white,black,result", rows)


@pytest.mark.parametrize(
    ("days", "round_in_major", "clash"),
    [((11, 12), 1, True), ((11, 12), 2, False), ((None, None), 1, True), ((None, None), 2, False)],
)
def test_a_player_in_two_sections_is_flagged_only_if_the_games_clash(congress, days, round_in_major, clash):
    """Player 1 leaves the Open after its first round."""
    in_open = rounds(congress, (1, days[0], 1, 2), (2, days[1], 2, 3))
    in_major = rounds(congress, *((n, days[n - 1], 1 if n == round_in_major else 6, 3 + n) for n in (1, 2)))
    congress.run("results", "submit", "C", in_open, "--section", "Open", "--on", "2009-07-13")
    warned = congress.causes("results", "submit", "C", in_major, "--section", "Major", "--on", "2009-07-13")
    flags = congress.read("tournament", "screen", "C")["flags"]
    assert ("sections-clash" in warned) == clash
    assert [(flag["check"], flag["players"]) for flag in flags] == [("two-places", [1])] * 2 * clash
    congress.publish("2009-09-01")
    assert congress.listed("2009-09-01")[1]["games"] == 2


@pytest.mark.parametrize(("round_in_major", "clash"), [(1, True), (2, False)])
def test_sections_that_began_on_other_days_clash_by_the_order_of_the_days_rounds(congress, round_in_major, clash):
    """On the 11th the Open has its rounds 2 and 3, and the Major its rounds 1 and 2."""
    in_open = rounds(congress, (1, 10, 2, 7), (2, 11, 1, 2), (3, 11, 2, 3))
    in_major = rounds(congress, *((n, 11, 1 if n == round_in_major else 6, 3 + n) for n in (1, 2)))
    congress.run("results", "submit", "C", in_open, "--section", "Open", "--on", "2009-07-13")
    warned = congress.causes("results", "submit", "C", in_major, "--section", "Major", "--on", "2009-07-13")
    assert ("sections-clash" in warned) == clash


def test_the_blitz_of_a_congress_goes_to_its_own_pool_and_clashes_with_nothing(fide):
    for pool in "standard", "blitz":
        fide.open_with("2024-06-01", UNMOVED, "--pool", pool)
    fide.register("C", "2024-06-10", "--time-control", "90+30", end="2024-06-12")
    fide.run(*submit(fide, OPEN, "Open", on="2024-06-13"))
    tags = {"Date": "2024.06.11", "Round": 1, "WhiteFideId": 1, "BlackFideId": 3, "TimeControl": "180+2"}
    tags |= {"White": "Invented 1", "Black": "Invented 3", "Result": "1-0"}
    blitz = fide.folder / "blitz.pgn"
    blitz.write_text("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + "\n1. e4 1-0\n")
    fide.run("results", "submit", "C", blitz, "--section", "Evening", "--on", "2024-06-13")
    assert sections(fide, "pool") == {"Open": "standard", "Evening": "blitz"}
    assert "two-places" not in {flag["check"] for flag in fide.read("tournament", "screen", "C")["flags"]}
    assert [t["code"] for t in fide.read("tournament", "list", "--pool", "blitz")["tournaments"]] == ["C"]


def test_a_congress_counts_once_in_the_year_and_the_fees_and_its_log_has_its_sections(reported):
    year = reported.read("stats", "year", 2009)
    fees = reported.read("stats", "fees", "--since", "2009-01-01", "--until", "2009-12-31")
    assert (year["tournaments"], year["games"]) == (1, 4)
    assert (fees["tournaments"], fees["games"], fees["awaited"]) == (1, 4, [])
    assert reported.run("audit", "log", "--tournament", "C").stdout.count("results.submitted") == 2


def test_the_report_for_fide_is_of_one_section(reported):
    file = reported.folder / "major.trf"
    assert "section-needed" in reported.refusal("results", "export", "C", file)
    reported.run("results", "export", "C", file, "--section", "major", "--ids", "fide", "--name-private")
    lines = file.read_text().splitlines()
    assert lines[0] == "012 Event C: Major"
    assert [line[14:47].strip() for line in lines if line.startswith("001")] == ["Invented 3", "Invented 4"]


def test_a_manifest_has_a_row_for_each_section(office):
    office.open_with("2009-07-01", UNMOVED)

    def manifest(*names):
        own = [("2009-07-11", "swiss", OPEN), ("2009-07-10", "team", MAJOR)]
        rows = [
            ["C", "Harbour", name, start, "2009-07-12", system, office.games(games).name]
            for name, (start, system, games) in zip(names, own, strict=True)
        ]
        return office.table("code,name,section,start,end,system,file", rows)

    for names in ("Open", "OPEN"), ("Open", ""):
        assert "also on line 2" in office.refused("backfill", manifest(*names))
    office.run("backfill", manifest("Open", "Major"))
    assert sections(office, "system") == {"Open": "swiss", "Major": "team"}
    assert sections(office, "start") == {"Open": "2009-07-11", "Major": "2009-07-10"}
    assert office.ratings("2009-09-01") == UNMOVED | OPEN_RATED | MAJOR_RATED
    head = office.head()
    office.run("backfill", manifest("Open", "Major"))
    assert office.head() == head
    assert verifies(office)
