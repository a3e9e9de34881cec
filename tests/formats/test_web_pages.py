"""A saved web page gives what its table gives as a sheet. Every player is invented."""

import quopri

import pytest

from ledger.errors import BadFile
from ledger.formats import Upload, read_members
from ledger.formats.containers.unpacking import unpack
from ledger.formats.lists.reader import read_list
from tests.formats.samples import html_table, web_page, xlsx
from tests.formats.test_crosstables import ALIGNED, PAIRINGS, ROUND_ROBIN, SWISS, read

TABLE = html_table(SWISS)
SINGLE_FILE = (
    b'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="B"\n\n--B\n'
    b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n%b\n--B--\n"
)
PAGES = {
    "table alone": TABLE.encode(),
    "nested": web_page(html_table("Organiser;Rooks\nRounds;2") + TABLE),
    "no end tags": web_page(TABLE.replace("</td>", "").replace("</tr>", "").upper().replace("ZOË", "Zoë")),
    "entities": web_page(TABLE.replace("½", "&frac12;").replace("ë", "&#235;").replace("<td><", "<td>&nbsp;<")),
    "declared encoding": web_page(TABLE, "windows-1252"),
    "utf-16": web_page(TABLE, "utf-16"),
    "table in a cell": web_page(TABLE.replace("Reed, Ida", "<table><tr><td><img><td><a>Reed,\n Ida</a></table>")),
    "merged cells": web_page(TABLE.replace("<td></td><td>Reed", '<td colspan="1"></td><td rowspan=9>Reed')),
    "preformatted": web_page(f"<pre>{ALIGNED.replace('Marsh, Odo', '<a href=x>Marsh, Odo</a>')}</pre>"),
    "preformatted below a table": web_page(html_table("Rounds;2;Players;3\nK;20;Type;Swiss") + f"<pre>{ALIGNED}</pre>"),
    "single file": SINGLE_FILE % quopri.encodestring(web_page(TABLE)),
    "text pasted into a workbook": xlsx([[line] for line in SWISS.splitlines()]),
}


def content(report):
    return [(each.name.casefold(), each.rating) for each in report.entrants], report.games, report.byes


def members(content):
    return [row.name for row in read_members(web_page(content), "page").rows]


@pytest.mark.parametrize("page", PAGES)
def test_a_crosstable(page):
    report = read(PAGES[page])
    assert content(report) == content(read(SWISS))
    titles = ['line 4: "Rounds, 2" is above the header, and is taken for a title.'] if page == "nested" else []
    assert (report.errors, [*map(str, report.warnings)]) == ((), titles)


@pytest.mark.parametrize("table", ["name\nOdo Vik\nFlo Fay", "name;club\nOdo Vik;Quay\nFlo Fay;Moor"])
@pytest.mark.parametrize("menu", ["", "Contact us", "Contact us;Privacy", "Contact us;Privacy;© 2025"])
def test_the_footer_below_a_narrow_table_adds_no_member(table, menu):
    found = read_members(web_page(f"{html_table(table)}<p>Updated today</p>{html_table(menu)}"), "page")
    assert [row.name for row in found.rows] == ["Odo Vik", "Flo Fay"]
    is_as_wide = bool(menu) and menu.count(";") * 3 == table.count(";")
    assert any(warning.message.startswith('"Contact us') for warning in found.warnings) == is_as_wide


@pytest.mark.parametrize("footer", ["© 2025 Quay;;;", ";;;", "Total;Quay;1-1;Moor", "Contact us;Privacy"])
def test_a_footer_that_could_be_no_game_draws_no_warning(footer):
    games = html_table("Bo.;White;Result;Black\n1;Fay;1-0;Vik")
    report = read(web_page(f"<h2>Round 1</h2>{games}{html_table(footer)}"))
    assert (len(report.games), [warning for warning in report.warnings if not warning.routine]) == (1, [])


@pytest.mark.parametrize("key", ["Win;Draw;Loss", "1-0;½-½;0-1"])
def test_a_key_to_the_results_is_no_game(key):
    games = html_table("White;Result;Black\nFay;1-0;Vik")
    report = read(web_page(f"<h2>Round 1</h2>{games}{html_table(key)}"))
    assert (len(report.games), report.errors) == (1, ())


def test_a_short_list_is_no_footer_of_a_longer_banner():
    banner = html_table("Quay Chess Club\nWe meet on Tuesdays in the hall behind the church")
    found = read_members(web_page(banner + html_table("name;club\nOdo Vik;Quay")), "page")
    assert [row.name for row in found.rows] == ["Odo Vik"]


@pytest.mark.parametrize(
    "between",
    ["", "<h2>Juniors</h2><p>2025 season</p>", html_table("Top;Print;Help"), "<pre>Juniors\nunder eighteen</pre>"],
)
@pytest.mark.parametrize("club", ["", ";Quay"])
def test_a_second_narrow_table_with_the_headings_is_read_without_the_lines_above_it(club, between):
    header = f"name{club and ';club'}"
    tables = html_table(f"{header}\nOdo Vik{club}"), html_table(f"{header}\nAl Ash{club}\nEd Elm{club}")
    assert members(between.join(tables)) == ["Odo Vik", "Al Ash", "Ed Elm"]


@pytest.mark.parametrize("table", ["name\nOdo Vik", "name;club\nOdo Vik;Quay", "name;club;born\nOdo Vik;Quay;1990"])
@pytest.mark.parametrize(
    "footer", ["Contact us\nPrivacy", "Contact us;Help\nPrivacy;© 2025", "Contact us;A;B\nC;D;2025"]
)
def test_a_footer_of_several_rows_adds_no_member_and_is_named(table, footer):
    found = read_members(web_page(html_table(table) + html_table(footer)), "page")
    assert [row.name for row in found.rows] == ["Odo Vik"]
    assert any('and not "Contact us' in warning.message for warning in found.warnings)


@pytest.mark.parametrize(
    "below",
    [
        "<p>We meet on Tuesdays in the hall behind the church</p><p>Visitors are always welcome</p>",
        html_table("Event;Day;Rounds\nSpring Open;12 March;5\nQuay Blitz;3 April;9"),
    ],
)
def test_what_is_longer_than_the_list_and_below_it_adds_no_member(below):
    assert members(html_table("name;club\nOdo Vik;Quay") + below) == ["Odo Vik"]


def test_a_further_table_of_figures_without_headings_is_read_and_named():
    found = read_list(web_page(html_table("id;rating\n7;1650") + html_table("8;1700\n9;1750")), "page")
    assert [(row.id, row.rating) for row in found.rows] == [(7, 1650), (8, 1700), (9, 1750)]
    assert any('further table, at "8 1700"' in warning.message for warning in found.warnings)


def test_the_heading_of_a_further_table_is_named():
    tables = html_table("name;club\nOdo Vik;Quay"), html_table("name;club\nAl Ash;Quay")
    found = read_members(
        web_page(f"<p>{'Fees are due. ' * 5}</p><h2>Former members</h2><p>As of 2025</p>".join(tables)), "page"
    )
    assert any(
        '"Former members" and "As of 2025", is taken for more rows' in warning.message for warning in found.warnings
    )


def test_a_table_of_fees_adds_no_member():
    assert members(html_table("name;club\nOdo Vik;Quay") + html_table("Adults;£20\nJuniors;£10")) == ["Odo Vik"]


def test_a_table_of_one_row_above_a_menu_is_named():
    tables = "id;name;rating\n7;Odo Vik;1650", "9;Al Ash;1500", "Home\nNews"
    found = read_list(web_page("".join(map(html_table, tables))), "page")
    assert any(warning.message.startswith('"9, Al Ash, 1500" is not taken') for warning in found.warnings)


@pytest.mark.parametrize(
    "content",
    [
        "<pre>id,rating\n7,1650\n8,1700\n9,1750</pre><pre>Made on 1 January\nby the office</pre>",
        html_table("id;rating\n7;1650\n8;1700\n9;1750")
        + f"<pre>{'Send any corrections to the office.' * 2}\nThanks</pre>",
    ],
)
def test_a_list_with_preformatted_text(content):
    assert [row.id for row in read_list(web_page(content), "page").rows] == [7, 8, 9]


def test_a_pairing_list_without_figures_keeps_its_rounds():
    rounds = [html_table(f"White;Result;Black\n{game}") for game in ("Fay;draw;Vik", "Reed;draw;Ash")]
    report = read(web_page("<h2>Round 1</h2>{}<h2>Round 2</h2>{}".format(*rounds)))
    assert [game.round for game in report.games] == [1, 2]


def test_a_footer_that_is_taken_for_more_solvers_is_named():
    report = read(web_page(html_table("name;score\nFay;25\nVik;20") + html_table("Contact;2025\nTel;123")))
    assert [warning.routine for warning in report.warnings if '"Contact 2025"' in warning.message] == [False]


@pytest.mark.parametrize("below", ["<p>Contact us</p>", html_table("Home\nNews")])
@pytest.mark.parametrize("lines", ["name,club\nOdo Vik,Quay", "name\nOdo Vik"])
def test_a_preformatted_list_without_figures(lines, below):
    assert members(f"<pre>{lines}</pre>{below}") == ["Odo Vik"]


def test_a_longer_preformatted_address_hides_no_table():
    address = "<pre>Quay Chess Club, The Old Hall, Harbour Street\nTuesdays, from seven</pre>"
    assert members(html_table("name;club\nOdo Vik;Quay") + address) == ["Odo Vik"]


@pytest.mark.parametrize("table", ["Date;1 January 2025\nPlayers;1", "Home\nNews"])
def test_a_preformatted_list_below_a_table(table):
    assert members(f"{html_table(table)}<pre>id,name\n7,Odo Vik</pre>") == ["Odo Vik"]


def test_a_table_with_names_does_not_take_the_place_of_a_preformatted_list():
    with pytest.raises(BadFile, match="several sheets"):
        members(html_table("Office;Name\nChair;Ida Reed") + "<pre>id,name\n7,Odo Vik</pre>")


def test_a_table_of_one_row_below_preformatted_text_is_named():
    page = html_table("id;rating\n7;1650") + "<pre>Juniors\nunder eighteen</pre>" + html_table("8;1700")
    assert any(warning.message.startswith('"8, 1700"') for warning in read_list(web_page(page), "page").warnings)


def test_headings_may_have_a_table_of_their_own():
    assert members(html_table("name;club") + html_table("Odo Vik;Quay\nFlo Fay;Moor")) == ["Odo Vik", "Flo Fay"]


def test_a_footer_below_a_preformatted_report_draws_no_warning():
    assert read(web_page(f"<pre>{ALIGNED}</pre>{html_table('© 2025 Quay')}")).warnings == ()


@pytest.mark.parametrize("footer", ["Contact us;Privacy;© 2025 Quay", "Contact us;Privacy;© 2025"])
def test_a_footer_as_wide_as_the_table_adds_no_member(footer):
    table = html_table("name;club;born\nOdo Vik;Quay;1990\nFlo Fay;Moor;1985")
    found = read_members(web_page(table + html_table(footer)), "page")
    assert [row.name for row in found.rows] == ["Odo Vik", "Flo Fay"]


def test_a_table_without_figures_is_read_if_it_repeats_the_headings():
    tables = html_table("name;club;born\nOdo Vik;Quay;1990") + html_table("name;club;born\nFlo Fay;Moor;")
    assert [row.name for row in read_members(web_page(tables), "page").rows] == ["Odo Vik", "Flo Fay"]


@pytest.mark.parametrize("result", ["draw", "½-½"])
def test_a_last_round_of_one_game_is_read(result):
    first = html_table("Bo.;White;Result;Black\n1;Fay;1-0;Vik\n2;Reed;0-1;Ash")
    report = read(web_page(f"<h2>Round 1</h2>{first}<h2>Round 2</h2>{html_table(f'1;Fay;{result};Ash')}"))
    assert [(game.round, game.result) for game in report.games] == [(1, "1"), (1, "0"), (2, "=")]


@pytest.mark.parametrize("more", ["", ";100"])
def test_a_last_table_of_one_row_that_could_be_a_footer_is_named(more):
    first = html_table(f"name;score{more and ';minutes'}\nFay;25{more}\nVik;20{more}")
    report = read(web_page(first + html_table(f"Page;1{more}")))
    assert [one.name for one in report.entrants] == ["Fay", "Vik"]
    assert [warning.routine for warning in report.warnings if '"Page, 1' in warning.message] == [False]


@pytest.mark.parametrize("page", ["nested", "single file"])
def test_intake_takes_a_page_whole(page):
    assert [file.data for file in unpack(Upload("page", PAGES[page])).files] == [PAGES[page]]


def test_intake_takes_a_pages_crosstables_as_sections():
    page = web_page(f"<h2>Open</h2>{TABLE}<h2>Minor</h2>{html_table(ROUND_ROBIN)}")
    found = {file.name: read(file.data).games for file in unpack(Upload("page", page)).files}
    assert found == {"page/Open": read(SWISS).games, "page/Minor": read(ROUND_ROBIN).games}


def test_a_pairing_list_with_a_table_for_each_round():
    lines = PAIRINGS.splitlines(keepends=True)
    rounds = (f"<h3>{part[0]}</h3>{html_table(''.join(part[1:]))}" for part in (lines[1:5], lines[5:]))
    assert content(read(web_page("".join(rounds)))) == content(read(PAIRINGS))


def test_a_cell_merged_downwards_belongs_to_each_row():
    table = "<table><tr><th>Round<th>White<th>Black<th>Result<tr><td rowspan=2>3<td>1<td>2<td>1-0<tr><td>3<td>4<td>0-1"
    assert [game[:4] for game in read(f"{table}</table>").games] == [(3, 0, 1, "1"), (3, 2, 3, "0")]


@pytest.mark.parametrize("table", ["id;name;rating\n7;Řeka, Ida;1650", "id;rating\n7;1650"])
def test_a_rating_list(table):
    found = read_list(web_page(html_table(table), "windows-1250"), "list.xls")
    assert [(row.id, row.rating) for row in found.rows] == [(7, 1650)]
    assert found.rows[0].name in (None, "Řeka, Ida")


@pytest.mark.parametrize("second", [SWISS, ROUND_ROBIN])
def test_two_sections_are_not_mixed(second):
    with pytest.raises(BadFile, match='"Open", "Minor"'):
        read(web_page(f"<h2>Open</h2>{TABLE}<h2>Minor</h2>{html_table(second)}"))


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (TABLE.rpartition("<tr>")[0], "middle of a table"),
        ("<table>" * 51, "tables inside one another"),
        ("<table><tr>" + "<td colspan=9999>" * 101, "1,000,000 cells"),
        ("<table><tr><td colspan=9999><td rowspan=9999>" + "<tr><td>" * 200 + "</table>", "1,000,000 cells"),
        ("<html><a " + "x" * 1_200_000, "in one tag"),
        ("<html>" + "<" * 500_000, "500,000 tags"),
        ("<html>" + " " * 5_000_000, "5,000,000 bytes"),
    ],
    ids=range(7),
)
def test_a_page_that_is_cut_short_or_over_a_limit_is_refused(page, cause):
    with pytest.raises(BadFile, match=cause):
        read(page)


@pytest.mark.parametrize("menu_rows", [1, 3])
def test_a_menu_hides_no_report_that_is_written_in_paragraphs(menu_rows):
    menu = "<tr><td>Home</td><td>News</td></tr>" * menu_rows
    data = f"<html><table>{menu}</table><p>round,white,black,result</p><p>1,Fay,Vik,1-0</p>".encode()
    report = read(data)
    assert ([game.result for game in report.games], report.errors, report.warnings) == (["1"], (), ())
