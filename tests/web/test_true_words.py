"""What the pages and the commands say in the less usual cases. All players are invented."""

import re
from datetime import UTC, datetime
from html import unescape

import pytest

from checker.verdict import check
from ledger.formats.rulebooks import shipped
from ledger.lists.rule_books import rules_of
from tests.checker.federation import written
from tests.support.office import Office
from tests.web.visitor import data, text_of
from web.public.rules_in_words import changed_sentences, sentences
from web.public.tournament_names import with_names

NEWCOMER = 9
FIELD = dict.fromkeys(range(1, 6), 1000)


def federation(folder, today, book="national", first="2026-01-01"):
    office = Office(folder).init("--rulebook", book)
    office.now = datetime.fromisoformat(today).replace(hour=12, tzinfo=UTC)
    office.open_with(first, FIELD | {NEWCOMER: {"name": "Invented, Child"}})
    return office


def link(site, address, words):
    return unescape(re.search(f'<a href="([^"]*)"[^>]*>{words}</a>', site.get(address).text)[1])


def feed(site):
    return site.get("/calendar.ics").text.replace("\r\n ", "").replace("\\,", ",")


def test_a_hold_is_told_wherever_its_list_is_promised(tmp_path, site_of):
    office = federation(tmp_path, "2026-02-10")
    office.register("AWAITED", "2026-01-10")
    office.play("SENT", "2026-01-11", [(1, 2, 1)])
    office.run("list", "hold", "--reason", "Zzsecret", "--on", "2026-01-30")
    site, held = site_of(office), "The list of 1 February 2026 is on hold."
    # The report is lost once it has missed the lists of February, March and April.
    when = "its report arrives during the hold, and by 31 March 2026 at the latest"
    assert f"{held} If {when}, it makes the list of 1 February 2026." in text_of(site, "/tournaments/AWAITED")
    assert f"{held} The tournament's latest results wait for it." in text_of(site, "/tournaments/SENT")
    for calendar in text_of(site, "/calendar"), feed(site):
        assert f"{held} Makes the list of 1 February 2026 if {when}." in calendar
        assert "Results received for the list of 1 February 2026." in calendar and "Zzsecret" not in calendar
    for address in "/", "/players/1", "/players/1/lists/2026-02-01":
        assert "on hold" in text_of(site, address)
    for command in ("show", "AWAITED"), ("calendar",):
        assert "The list of 2026-02-01 is on hold." in office.run("tournament", *command).stdout
    office.run("list", "release", "--reason", "Ready")
    assert not any("hold" in text_of(site, address) for address in ("/", "/calendar", "/tournaments/SENT"))


def test_a_leagues_games_have_their_own_days_and_its_players_one_row(tmp_path, site_of):
    office = federation(tmp_path, "2026-02-10", first="2025-11-01")
    office.register("LEAGUE", "2025-11-05", "--system", "team", end="2026-04-01")
    days = ["2025-11-05", "2026-01-07"]
    report = office.table("round,date,white,black,result", [[n, day, 1, 2, "1-0"] for n, day in enumerate(days, 1)])
    office.run("results", "submit", "LEAGUE", report, "--through", days[0], "--on", days[0])
    office.play("BETWEEN", "2025-12-06", [(1, 3, 1)])
    office.publish_through("2026-01-01")
    for command in ("tournament", "list"), ("tournament", "show", "LEAGUE"), ("player", "show", 1):
        assert office.run(*command).stdout.count("partly rated") == 1
    assert "partly" not in office.run("tournament", "list", "--format", "csv").stdout
    office.run("results", "submit", "LEAGUE", report, "--through", days[1], "--on", days[1])
    site = site_of(office)
    games = [(game["code"], game["year"]) for game in data(site, "/players/1/games")["games"]]
    assert games == [("LEAGUE", 2026), ("BETWEEN", 2025), ("LEAGUE", 2025)]
    assert "7 Jan 2026, round 2" in text_of(site, "/players/1/games")
    table = site.get("/tournaments/LEAGUE/ratings").text.partition('aria-label="Rating changes"')[2]
    assert table.count('<th scope="row">') == 2 and "In 2 steps" in table


def test_every_page_of_a_player_has_the_results_that_wait(tmp_path, site_of, monkeypatch):
    monkeypatch.setattr("web.public.pages.players.TOURNAMENTS_PER_PAGE", 1)
    office = federation(tmp_path, "2026-02-10")
    office.play("EARLY", "2026-01-10", [(1, 2, 0.5)])
    office.publish("2026-02-01")
    office.play("LATE", "2026-02-05", [(1, 2, 1)])
    site = site_of(office)
    for page in 1, 2:
        assert "Rating so far: 1010 ( +10 ) Event LATE +10.00" in text_of(site, f"/players/1?page={page}")


@pytest.fixture
def first_rated(tmp_path):
    office = federation(tmp_path, "2026-02-10")
    office.play("DEBUT", "2026-01-10", [(NEWCOMER, id, 0) for id in range(1, 5)])
    office.publish("2026-02-01")
    return office


def test_a_newcomers_figure_is_told_in_sentences(first_rated, site_of):
    # (4 x 1000 + 2 x 800) / 6 is 933.3, and the table gives -273 for 17%.
    told = (
        "The player scored 0 points in 4 games. The rules add two imaginary draws against a rating of 800, which makes "
        "1 point in 6. The average rating of those opponents is about 933. Such a score is worth 273 rating points less"
    )
    page = text_of(site_of(first_rated), f"/players/{NEWCOMER}/lists/2026-02-01")
    assert f"worth a rating of 660 . {told}" in page and page.count("DEBUT") == page.count("Event DEBUT")
    assert told in " ".join(first_rated.run("player", "explain", NEWCOMER).stdout.split())


def test_a_first_rating_that_a_reissue_took_away_is_explained(first_rated, site_of):
    first_rated.run("tournament", "decline", "DEBUT", "--reason", "No clocks")
    first_rated.run("list", "reissue", "--reason", "No clocks")
    page = text_of(site_of(first_rated), f"/players/{NEWCOMER}")
    assert "Revision 2 gives no place on the list, instead of 660. Event DEBUT was declined" in page
    assert "from 660 to no rating" in " ".join(first_rated.run("player", "history", NEWCOMER).stdout.split())


def test_a_child_with_only_a_rapid_rating_is_led_to_standard(first_rated, site_of):
    opening = first_rated.table("id,name,rating", [[20, "Invented, Quick", 900]])
    first_rated.run("list", "import", opening, "--date", "2026-01-01", "--pool", "rapid")
    site = site_of(first_rated)
    assert "Standard – Unrated Rapid 900" in text_of(site, "/players/20")
    assert "A first rating needs four games" in text_of(site, link(site, "/players/20", "See what is needed"))
    assert "no standard rating" not in text_of(site, "/players/1?pool=rapid")


def test_a_preliminary_rating_shows_how_far_it_moved(own, site_of):
    own.register("AGAIN", "2009-11-20", "--pool", "solving", "--coefficient", 2, "--max-score", 60)
    scores = own.table("id,score", [[1, 45], [2, 35], [3, 25], [NEWCOMER, 5]])
    own.run("results", "submit", "AGAIN", scores, "--on", "2009-11-21")
    own.publish("2010-01-01", "--pool", "solving")
    before, after = (own.ratings(day, "--pool", "solving")[NEWCOMER] for day in ("2009-10-01", "2010-01-01"))
    site = site_of(own)
    for address in f"/players/{NEWCOMER}?pool=solving", "/lists/2010-01-01?pool=solving":
        assert f"{after} −{before - after} " in text_of(site, address)
    for command in ("player", "history", NEWCOMER), ("list", "show"):
        assert f" {after - before}" in own.run(*command, "--pool", "solving").stdout
    assert own.read("player", "explain", NEWCOMER, "--pool", "solving")["change"] == after - before
    history = written(own, "history")
    for address in "/api/lists/latest", "/lists/latest/download.json", "/lists/latest/download.csv":
        (saved := own.folder / "saved").write_text(text := site.get(f"{address}?pool=solving").text, "utf-8")
        assert text.count(str(after - before)) == 1 and check(history, [saved]).ok
    # The file of an earlier release says 0, as the record does.
    for change, passes in (0, True), (after - before - 1, False):
        saved.write_text(text.replace(str(after - before), str(change)), "utf-8")
        assert check(history, [saved]).ok == passes
    assert check(history, player=NEWCOMER).player.lists[-1].change == after - before


def test_a_shortcut_keeps_the_other_filters_and_can_be_undone(site):
    chosen = link(site, "/lists/2009-09-01?under=18&active=true&men=true", "Women")
    assert set(chosen.partition("?")[2].split("&")) == {"pool=standard", "under=18", "active=true", "women=true"}
    assert "women" not in link(site, chosen, "Women") and "under=18" in link(site, chosen, "Women")


def test_another_pool_opens_on_the_same_date(site):
    assert link(site, "/lists/2009-07-01", "Solving") == "/lists/2009-07-01?pool=solving"
    # Solvers had no list on that day, so it is the one that was then in force.
    assert link(site, "/lists/2009-09-01", "Solving") == "/lists/2009-07-01?pool=solving"
    assert link(site, "/rules?on=2009-08-15", "Solving") == "/rules?pool=solving&on=2009-08-15"


def test_a_pool_whose_rules_began_later_opens_on_their_first_day(first_rated, site_of):
    site = site_of(first_rated)
    assert site.get("/rules?on=2010-01-01&pool=rapid").status_code == 404
    assert site.get(link(site, "/rules?on=2010-01-01", "Rapid")).status_code == 200


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("women=true&under=18", 'filename="standard-2009-09-01-part-women-under-18.csv"'),
        ("club=%22B%C3%A9al%22/..", 'filename="standard-2009-09-01-part-club-beal.csv"'),
        ("club=%D0%AF", "filename*=utf-8''standard-2009-09-01-part-club-%D1%8F.csv"),
    ],
)
def test_a_download_is_named_after_its_filters(site, query, name):
    assert site.get(f"/lists/2009-09-01/download.csv?{query}").headers["content-disposition"] == f"attachment; {name}"


def test_an_old_rule_stands_beside_the_one_that_replaced_it():
    editions = {str(edition.effective): edition for edition in shipped("fide").editions("standard")}
    *_, earlier = (day for day in editions if day < "2024-03-01")
    before, now = (sentences([vars(rule) for rule in rules_of(editions[day])]) for day in (earlier, "2024-03-01"))
    pairs = {new.text: old and old.text for old, new in changed_sentences(before, now) if new}
    assert next(old for new, old in pairs.items() if "published is 1400" in new).startswith("The lowest rating")
    assert pairs["A first rating is at most 2200."] is None


def test_a_notice_in_days_stands_beside_the_notice_in_months(first_rated, site_of):
    pair = "registered 1 calendar month before it starts. A tournament must be registered 7 days"
    assert pair in text_of(site_of(first_rated), "/rules?on=2013-01-01").replace(" unconfirmed", "")


def test_a_name_takes_the_place_of_a_code_and_stays_text():
    names = [{"code": "A.1", "name": "<b>"}, {"code": "7", "name": "Seventh"}]
    assert with_names("7 <of> A.1.", names) == '7 &lt;of&gt; <a href="/tournaments/A.1">&lt;b&gt;</a>.'
    assert with_names("7, part 7", names) == '<a href="/tournaments/7">Seventh</a>, part 7'
