"""What the review finds, and in which order. All players are invented."""

from tests.scheduler.steps import at, once


def test_worst_first(office):
    at(office, "2009-07-28T12:00").open_with("2009-07-01", dict.fromkeys((1, 2, 3), 2000) | {4: {"name": "Invented 1"}})
    office.run("player", "amend", 3, "--member-until", "2009-06-30", "--on", "2009-07-01")
    office.register("CUP", "2009-07-20")
    office.register("SILENT", "2009-07-21")
    games = [[1, 2, 3, "1/2-1/2", None, None], [2, 1, 4100001, "1-0", "Farwander, Grigor", 2000]]
    office.run(
        "results", "submit", "CUP", office.table("round,white,black,result,black_name,black_rating", games), "--guests"
    )
    office.run("player", "amend", 2, "--membership", "deceased", "--on", "2009-07-01")
    items = office.read("list", "review")["items"]
    assert [(item["kind"], item["player"] or item["code"]) for item in items] == [
        ("deceased", 2),
        ("missing report", "SILENT"),
        ("likely duplicate", 1),
        ("gain from guests", 1),
        ("lapsed", 3),
        ("mover", 1),
    ]
    assert "gains 7.5" in items[3]["text"] and "+8 to 2008" in items[5]["text"]  # K is 15, and the two were equals

    office.run("scheduler", "enable")
    assert "list review" not in once(office, "2009-08-26T12:00")
    assert "`list review` has 6 items for the standard list of 2009-09-01" in once(office, "2009-08-27T12:00")


def test_nothing_to_review(office):
    assert "No pool is in use" in office.run("list", "review").stdout
    assert "no-opening-list" in office.refusal("list", "review", "--pool", "standard")
    office.open_with("2009-07-01", {1: 2000})
    assert "nothing to look at" in office.run("list", "review").stdout
