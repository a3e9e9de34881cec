"""What people come for, in a real browser without JavaScript, on a phone and on a desktop."""

import csv
import shutil
import socket
import subprocess
from contextlib import closing
from threading import Thread

import pytest
import uvicorn

from tests.support.programs import missing
from tests.web import club_year
from tests.web.club_year import BEAT_CHILDREN, CHAMPION, JUNIOR, LOST_ALL, NEARLY
from tests.web.visitor import PATIENCE_MS
from web.public.app import create_app
from web.public.reader import Reader

AS_CSV = "Text - txt - csv (StarCalc)"
SCREENS = {"phone": {"width": 340, "height": 700}, "desktop": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    office = club_year.build(tmp_path_factory.mktemp("year"))
    reader = Reader(office.db, lambda: office.now, childrens_clubs=True)
    with closing(reader), socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(reader, "Invented Chess Union"), log_config=None))
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module", params=SCREENS)
def page(request, browser, address):
    with browser.new_context(base_url=address, java_script_enabled=False, viewport=SCREENS[request.param]) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def seen(page, selector="main"):
    """The words that show at this width, on a page that must not scroll sideways."""
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    return " ".join(page.locator(selector).inner_text().split())


def follow(page, name, within="main"):
    page.goto(page.locator(within).get_by_role("link", name=name, exact=True).first.evaluate("link => link.href"))


def in_view(page, element):
    box, screen = element.bounding_box(), page.viewport_size
    return 0 <= box["x"] <= screen["width"] - box["width"] and -1 <= box["y"] <= screen["height"] - box["height"]


@pytest.mark.parametrize(
    ("child", "next_step", "why"),
    [
        (
            LOST_ALL,
            "five games",
            "None of the 5 games counts. That is because the score is under the 0.5 that a result",
        ),
        (BEAT_CHILDREN, "five games", "None of the 3 games counts. In three games, the opponent was unrated"),
        (NEARLY, "two more games", "3 of 4 games count. In one game, the opponent was unrated"),
    ],
)
def test_a_parent_learns_why_there_is_no_rating_and_what_to_do(page, child, next_step, why):
    page.goto(f"/players/{child}")
    told = seen(page, "#first-rating")
    assert f"Why there is no rating yet A first rating needs {next_step} against rated players." in told
    assert why in told


def test_a_player_sees_a_pending_correction_as_a_game_and_the_rating_to_come(page):
    page.goto(f"/players/{CHAMPION}")
    # K is 20. The last game of the match turns from a win to a loss, and the draw against 1924 expects 0.90.
    correction = seen(page, "#correction")
    assert "2290 instead of 2310 (−20)" in correction
    assert "Round 14, Invented, Champion – Invented, Challenger: now 0–1, and was 1–0." in correction
    assert "Rating so far: 2282 (−28) Correction −20 Event MARCH −8.00" in seen(page, "#provisional")
    assert "Standard rank 1 Peak 2310 on 1 Feb 2025" in seen(page)
    assert "With White 0 7 1 3½/8 With Black 0 7 0 3½/7" in seen(page, "#record")
    assert "6½/14 −10.00" in seen(page, "#tournaments")
    page.get_by_label("Record against").select_option(label="Invented, Challenger")
    page.get_by_role("button", name="Show the games").click()
    page.wait_for_url("**/games?*")
    assert "In all 0 13 1 6½/14" in seen(page)


def test_a_reissue_is_told_on_the_calculation_and_on_the_list(page):
    page.goto(f"/players/{JUNIOR}")
    assert "Reissued; it was 1620" in seen(page)
    follow(page, "Calculation for 1 February 2025")
    assert "Revision 2 gives 1580 instead of 1620 (−40)" in seen(page) and "now 0–1, and was 1–0" in seen(page)
    assert "expected to score 0.50" in seen(page) and "(event" not in seen(page)
    follow(page, "The list")
    follow(page, "See whom revision 2 moved")
    assert "1620 1580" in seen(page)


def test_an_organiser_finds_the_list_the_last_day_and_the_feed(page, address):
    page.goto("/calendar")
    assert "Makes the list of 1 May 2025 if its report arrives by 30 April 2025." in seen(page)
    assert f"{address}/calendar.ics" in seen(page)
    assert page.get_by_role("link", name="Subscribe").get_attribute("href").startswith("webcal://127.0.0.1")


def test_the_results_are_sorted_and_keep_their_headings_in_view(page):
    page.goto("/tournaments/OPEN")
    follow(page, "Sort by rating")
    assert page.get_by_role("rowheader").first.inner_text() == "Invented 101"
    follow(page, "Sort by performance")
    # Murphy's one win, over 2000, is the best performance, and is not ranked.
    assert page.get_by_role("rowheader").first.inner_text() != "Murphy, John" and "(2382)" in seen(page)
    page.get_by_role("rowheader").nth(35).scroll_into_view_if_needed()
    assert in_view(page, page.get_by_role("link", name="Sort by change"))
    follow(page, "Rating changes")
    newcomers = seen(page, "#newcomers")
    assert "Unlucky Does not count, because" in newcomers and "Nearly Goes towards a first rating" in newcomers


def test_a_crosstable_keeps_place_and_name_in_view_and_leads_to_opponents(page):
    page.goto("/tournaments/MATCH/crosstable")
    assert "There are 14 rounds. If some are out of view, scroll the table sideways." in seen(page)
    row = page.get_by_role("row").last
    row.get_by_role("cell").last.scroll_into_view_if_needed()
    assert all(in_view(page, part) for part in (row.get_by_role("cell").first, row.get_by_role("rowheader")))
    row.get_by_role("link").last.click()
    page.wait_for_url("**/players/*")
    assert page.get_by_role("heading", level=1).inner_text() == "Invented, Challenger"


def test_a_wide_screen_shows_every_game_of_a_long_match(browser, address):
    with browser.new_page(viewport={"width": 1920, "height": 1080}, java_script_enabled=False) as wide:
        wide.goto(f"{address}/tournaments/MATCH/crosstable")
        assert wide.get_by_role("region", name="Crosstable").evaluate("box => box.scrollWidth == box.clientWidth")


def test_a_round_robin_is_a_grid(page):
    page.goto("/tournaments/TRIO/crosstable")
    rows = [row.get_by_role("cell").all_inner_texts()[2:] for row in page.get_by_role("row").all()[1:]]
    assert rows == [["", "1", "1"], ["0", "", "1"], ["0", "0", ""]]


def test_a_league_shows_its_matches_its_lists_and_its_winning_team(page):
    page.goto("/tournaments/LEAGUE")
    assert "Partly rated" in seen(page)
    # The rating is that of the first part, not the higher one with which the second was played.
    assert " 1850 2 " in " ".join(page.get_by_role("row").filter(has_text="Invented 131").inner_text().split())
    follow(page, "Matches")
    assert "Round 1 Harbour 1 – 2 Lakeside" in seen(page)
    follow(page, "In 2 parts")
    lists = seen(page, "[aria-label=Parts]")
    assert (
        lists.index("Round 1") < lists.index("1 Mar 2025") < lists.index("Round 2") < lists.index("1 Apr 2025 to come")
    )
    follow(page, "Invented League")
    assert "2025 Lakeside 4 match points Top scorer:" in seen(page)


def test_namesakes_are_told_apart(page):
    page.goto("/players?q=john+p+murphy")
    elder, younger = (row.inner_text() for row in page.get_by_role("row").all()[1:])
    assert ("Harbour" in elder and "1960" in elder) and ("Lakeside" in younger and "1995" in younger)
    assert "2 players found" in seen(page)


def test_a_selector_keeps_a_filter_from_list_to_list_and_in_the_download(page):
    page.goto("/lists/2025-03-01")
    follow(page, "Under 12")
    follow(page, "← 1 Feb 2025")
    assert page.get_by_role("rowheader").all_inner_texts() == ["Müller, Zoë Invented", "Invented, Junior"]
    page.get_by_label("Club").select_option("Lakeside")
    page.get_by_role("button", name="Filter").click()
    page.wait_for_url("**club=Lakeside*")
    assert "Club Lakeside, under 12: 1 of 47 players" in seen(page)
    file = page.request.get(page.get_by_role("link", name="CSV", exact=True).get_attribute("href"))
    assert [(row["rank"], row["name"]) for row in csv.DictReader(file.text().splitlines())] == [
        ("1", "Invented, Junior")
    ]


def test_a_spreadsheet_opens_the_downloads_with_their_accents(browser, address, tmp_path):
    office = shutil.which("soffice") or missing("LibreOffice (Debian's package `libreoffice-calc`)")
    with browser.new_context(base_url=f"{address}/lists/2025-03-01/") as context:
        wanted = {"plain.csv": "csv?", "marked.csv": "csv?excel=true&", "book.xlsx": "xlsx?"}
        files = {name: context.request.get(f"download.{end}women=true").body() for name, end in wanted.items()}
    assert files["marked.csv"] == b"\xef\xbb\xbf" + files.pop("plain.csv")
    command = [office, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    # It is told of the commas (44) and quotes (34), and must find the encoding itself. It writes UTF-8 (76).
    for name, reading in [("marked.csv", [f"--infilter={AS_CSV}:44,34"]), ("book.xlsx", [])]:
        (tmp_path / name).write_bytes(files[name])
        writing = ["--convert-to", f"csv:{AS_CSV}:44,34,76", "--outdir", "out", name]
        subprocess.run([*command, *reading, *writing], cwd=tmp_path, check=True, capture_output=True, timeout=300)
        (row,) = csv.DictReader((tmp_path / "out" / name).with_suffix(".csv").read_text("utf-8").splitlines())
        assert (row["rank"], row["name"], row["birth_year"]) == ("1", "Müller, Zoë Invented", "2013")
