"""An officer's day with the register, on a phone and on a desktop. Everyone is invented."""

from tests.web.desk.browsing import checked

BY = ("--by", "Invented Officer")
SHEET = b"""id,name,birth year,club,member code,paid until
1,,,Harbour Rooks,M1,2027-08-31
2,,,Harbour Rooks,M2,2026-08-31
,"Murphy, John",,Harbour Rooks,M3,2027-08-31
,"Featherstonehaugh-Quill, Adelaide",2016,Harbour Rooks,M4,2027-08-31
,"Late, Lee",2040,Lakeside Knights and Bishops Chess Society,M5,2027-08-31
3,,,Lakeside Knights and Bishops Chess Society,M6,2027-08-31
"""


def test_an_officers_day(desk, browse):
    desk.office.open_with("2026-11-01", {1: 1600, 3: 1700}, "--pool", "rapid", *BY)
    desk.office.open_with("2026-11-01", {1: 1500}, "--pool", "blitz", *BY)
    desk.office.run("results", "submit", "OPEN", desk.office.games([(1, 2, 0)]), *BY)
    for id, year in [(31, ("--birth-year", 1980)), (32, ())]:
        desk.office.run("player", "add", "--id", id, "--name", "Murphy, John", *year, *BY)
    tab = browse(desk, "officer")

    def go(label, role="link"):
        tab.get_by_role(role, name=label, exact=True).first.click()

    tab.goto("/desk/players")
    go("Load the membership sheet")
    tab.get_by_label("Membership sheet").set_input_files({"name": "m.csv", "mimeType": "text/csv", "buffer": SHEET})
    go("Preview", "button")
    assert "1 row in doubt and 1 row with a fault" in checked(tab)
    tab.get_by_label("(31, born 1980)").check()
    tab.get_by_label("Load the rest").check()
    go("Preview", "button")
    tab.get_by_text("How the file is read").click()
    assert "Added 1 player, updated 4" in checked(tab)
    go("Load the sheet", "button")
    assert "11 players" in checked(tab)

    tab.get_by_label("Name, id or member code").fill("harbour")
    tab.keyboard.press("Enter")
    go("Look among the clubs")
    go("Harbour Rooks")
    assert all(map(checked(tab).count, ["3 members", "Adelaide"]))
    for address in ("/clubs", "/clubs/Harbour Rooks"):
        tab.goto(address)
        assert "2 members" in checked(tab)

    tab.goto("/desk/players/duplicates")
    checked(tab)
    go("Compare 31 and 32")
    tab.get_by_label("Reason").fill("Entered twice")
    go("Preview", "button")
    checked(tab)
    go("Merge them", "button")
    go("Amend")
    tab.get_by_label("Federation").fill("Ireland?")
    go("Preview", "button")
    assert "Nothing was done" in checked(tab)

    tab.goto("/desk/complaints/new?q=invented")
    checked(tab)
    go("Invented 1")
    tab.get_by_label("What is it about?").select_option("OPEN")
    tab.get_by_label("What does the player say?").fill("I won in round 1.")
    go("Record it", "button")
    checked(tab)
    tab.get_by_label("Uphold it").check()
    tab.get_by_label("Your reasons").fill("Both scoresheets say so.")
    go("Record the decision", "button")
    go("Disputes")
    assert "Upheld" in checked(tab)

    tab.goto("/desk/players/1")
    assert "Paid up until 31 Aug 2027" in checked(tab)
    go("Certificate")
    assert "Georgia" in tab.evaluate("getComputedStyle(document.body).fontFamily")
    tab.goto("/desk/players/31/erase")
    tab.get_by_label("Reason").fill("His letter of 3 May")
    go("Preview", "button")
    assert checked(tab).count("cannot be undone") == 2
    go("Erase for good", "button")

    go("Log")
    tab.get_by_text("Filters").click()
    assert "Player erased" in checked(tab)
    tab.locator(".entries a", has_text="Members amended").click()
    assert "Harbour Rooks" in checked(tab)
    tab.goto("/desk/log/report")
    go("Make the report", "button")
    tab.get_by_role("link", name="Version to print").wait_for()
    assert "passes its check" in checked(tab)
