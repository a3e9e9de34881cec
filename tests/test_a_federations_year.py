"""One invented federation's year, through the command line.

Every figure is worked out in the comments from FIDE's table of expectations, with K 15:
a gap of 4-10 expects 0.51, 11-17 0.52, 18-25 0.53, 77-83 0.61, 84-91 0.62, 92-98 0.63, 99-106 0.64, 107-113 0.65.
"""

ANA, BEN, CAL, DEE = 101, 102, 103, 104


def test_a_year(either):
    office = either

    def do(day, *words):
        return office.run(*words, "--on", day)

    def games(*rows):
        return office.table(
            "round,white,black,result,date,white_name,black_name,black_rating",
            [(*row, *[""] * (8 - len(row))) for row in rows],
        )

    def ratings_on(day):
        office.publish(day)
        return [office.ratings(day).get(player) for player in (ANA, BEN, CAL, DEE)]

    # The opening list gives Dee 1090 for 1900. It is mended at once, and the first list shows the correction.
    names = {ANA: "Ashgrove, Ana", BEN: "Brandvik, Ben", CAL: "Cloverhill, Cal", DEE: "Dunmarrow, Dee"}
    opening = {id: {"name": names[id], "rating": r} for id, r in {ANA: 2000, BEN: 2000, CAL: 1900, DEE: 1090}.items()}
    assert "under the floor" in office.open_with("2010-09-01", opening).stderr
    opening[DEE]["rating"] = 1900
    office.open_with("2010-09-01", opening, "--replace", "--reason", "Two digits swapped", "--on", "2010-09-02")

    # A weekend Swiss, and the league's first round. Ana: +7.5 + 5.4 (a win at +100). Cal: +7.5 − 5.4.
    office.register("LEAGUE", "2010-10-02", "--system", "team", end="2011-04-09")
    office.play("SEPT", "2010-09-18", [(ANA, BEN, 1), (CAL, DEE, 1)])
    league = [(1, ANA, CAL, "1-0", "2010-10-02")]
    do("2010-10-20", "results", "submit", "LEAGUE", games(*league), "--through", "2010-10-20")
    assert ratings_on("2010-11-01") == [2013, 1993, 1902, 1893]
    assert office.listed("2010-11-01")[DEE]["correction"] == 810

    # A visiting grandmaster draws with Ana: 15 × (0.5 − 0.08) = +6.3. In the league Dee beats Ben, at −100: 9.6.
    office.register("VISIT", "2010-11-20")
    visit = games((1, ANA, 4100001, "1/2-1/2", "", names[ANA], "Farwander, Gran", 2600))
    assert "Farwander, Gran (4100001): 2600" in do("2010-11-21", "results", "submit", "VISIT", visit, "--guests").stdout
    league.append((2, DEE, BEN, "1-0", "2010-12-04"))
    do("2010-12-20", "results", "submit", "LEAGUE", games(*league), "--through", "2010-12-20")
    assert ratings_on("2011-01-01") == [2019, 1983, 1902, 1903]

    # Cal enters the next Swiss under a new id and is taken for a newcomer,
    # so the win against Ben counts for nobody.
    office.register("JAN", "2011-01-22")
    january = games((1, BEN, 999, "0-1", "", names[BEN], "Cloverhill, C."))
    do(
        "2011-01-23",
        "results",
        "submit",
        "JAN",
        january,
        "--map",
        office.table("player,id", [["Cloverhill, C. (999)", "new"]]),
    )
    # Another is rejected, and its appeal is still open when the list closes.
    office.play("FEB", "2011-02-12", [(ANA, DEE, 0.5)])
    do("2011-02-14", "tournament", "reject", "FEB", "--reason", "No arbiter was named")
    do("2011-02-20", "appeal", "lodge", "FEB", "--reason", "One was present")
    assert ratings_on("2011-03-01") == [2019, 1983, 1902, 1903]

    # The duplicate is found. Cal's win at −81 is now worth 15 × 0.61 = 9.15, as a correction.
    assert [(pair["id"], pair["other_id"]) for pair in office.read("player", "duplicates")["duplicates"]] == [
        (CAL, 999)
    ]
    do("2011-03-05", "player", "merge", 999, "--into", CAL, "--reason", "One player")
    # The appeal is upheld. The draw at +116 expects 0.66: 2.4 from Ana to Dee.
    do("2011-03-10", "appeal", "decide", "FEB", "--uphold", "--reason", "The arbiter has signed")
    # The league ends with Ben (1974 as corrected) drawing against Cal (1911): +63 expects 0.59, so 1.35.
    league.append((3, BEN, CAL, "1/2-1/2", "2011-04-09"))
    do("2011-04-10", "results", "submit", "LEAGUE", games(*league))
    office.register("APRIL", "2011-04-16")
    assert ratings_on("2011-05-01") == [2017, 1973, 1912, 1905]
    assert [office.listed("2011-05-01")[player]["correction"] for player in (BEN, CAL)] == [-9, 9]

    # April's report turns up two days after the list: Dee beat Ana at −116, for 9.9. With February's 2.4, 12.3.
    assert [report["code"] for report in office.read("status")["missing_reports"]] == ["APRIL"]
    do("2011-05-03", "results", "submit", "APRIL", office.games([(DEE, ANA, 1)]))
    do("2011-05-03", "list", "reissue", "--include", "APRIL", "--reason", "The report was mislaid")
    assert office.ratings("2011-05-01") == {ANA: 2007, BEN: 1973, CAL: 1912, DEE: 1915}
    assert office.ratings("2011-05-01", "--revision", 1)[ANA] == 2017

    assert ratings_on("2011-07-01") == [2007, 1973, 1912, 1915]
    assert not any(row["correction"] for row in office.listed("2011-07-01").values())
    replay = office.read("audit", "replay")
    assert (replay["ok"], len(replay["lists"])) == (True, 7)
