"""An organiser's results, from the files or the typed names to the receipt. All people are invented."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import sha256
from itertools import combinations, permutations
from threading import Event, Semaphore
from typing import get_args

import pytest

from cli.lifelike.packing import mailed, zipped
from ledger import inbox
from ledger.errors import Refusal
from ledger.overview import FeeRates
from ledger.reports import Question
from tests.support.office import Office
from tests.support.programs import ROOT
from tests.web.desk.browsing import checked, on_each_screen
from tests.web.desk.support import OpenDesk, add_people
from web.desk.questions import CONFIRMATIONS
from web.desk.service import Service

CHAIR, OFFICER = ("--by", "Invented Chair"), ("--by", "Invented Officer")
PLAYERS = {
    1: {"name": "Ash, Anna", "rating": 2000},
    2: {"name": "Birch, Ben", "rating": 2000},
    3: {"name": "Cedar, Cora", "rating": 1800},
    4: {"name": "Dogwood, Dan", "rating": 1800},
    5: {"name": "Elm, Eve", "rating": 1500, "birth_year": 1980},
    6: {"name": "Elm, Eve", "rating": 1600, "birth_year": 1990},
    7: {"name": "Secret, Sylvia", "rating": 1700},
    8: {"name": "Sapling, Sam", "rating": 1100, "birth_year": 2016},
}
CLEAN = ((1, "Ash, Anna", "Birch, Ben", "1-0"), (1, "Cedar, Cora", "Dogwood, Dan", "1/2-1/2"))
MATCH = {"home": "Harbour", "away": "Hill", "day": "2026-11-20", "round": "1"}
UPLOAD, CARD, GAMES = "/desk/events/OPEN/report", "/desk/events/LEAGUE/card", "/desk/events/OPEN/games"


@pytest.fixture(scope="module")
def _prepared(tmp_path_factory, _quick_hashes_and_templates):
    office = Office(tmp_path_factory.mktemp("reports")).init("--rulebook", "fide")
    office.open_with("2026-11-01", PLAYERS)
    office.register("OPEN", "2026-11-28")
    office.register("LEAGUE", "2026-11-10", "--system", "team", "--home-white", "odd", end="2027-03-31")
    office.run("player", "amend", 7, "--private", "--club", "Hidden Club")
    for id, club in (5, "Harbour Rooks"), (6, "Hill Knights"), (8, "Little School"):
        office.run("player", "amend", id, "--club", club)
    add_people(office)
    with ExitStack() as stack:
        desk = OpenDesk(office, stack)
        for who, code in ("organiser", "OPEN"), ("organiser", "LEAGUE"), ("other", "LEAGUE"):
            desk.give(who, code)
    return office


@pytest.fixture
def desk(_prepared, tmp_path):
    office = Office(tmp_path)
    shutil.copy(_prepared.db, office.db)
    with ExitStack() as stack:
        yield OpenDesk(office, stack)


def sheet(games=CLEAN, name="games.csv", day="2026-11-28"):
    rows = [f'{round},{day},"{white}","{black}",{result}' for round, white, black, result in games]
    return name, "\n".join(["round,date,white,black,result", *rows]).encode()


def boards(*games):
    cells = ("first", "result", "second", "round")
    return {f"{cell}_{n}": text for n, game in enumerate(games, 1) for cell, text in zip(cells, game, strict=False)}


def pick(page, legend, label):
    """The field and value of a player's choice."""
    group = next(each for each in page.html("fieldset") if each.legend.text.startswith(legend))
    control = next(each for each in group("label") if label in each.text).input
    return {control["name"]: control["value"]}


def field(page, label):
    return next(each["for"] for each in page.html("label") if each.text.startswith(label))


def accept(desk, page):
    inbox.accept(desk.ledger, desk.id("officer"), page.path.rpartition("/")[2])
    return page.client.open(page.path)


def published(desk):
    desk.office.now = datetime(2027, 1, 1, 12, tzinfo=UTC)
    desk.office.run("list", "publish", "--date", "2026-12-01", *OFFICER)
    desk.office.run("list", "publish", "--date", "2027-01-01", *OFFICER)
    return desk.office.ratings("2027-01-01")


def test_a_report_from_the_upload_to_the_list(desk):
    organiser, head = desk.client("organiser"), desk.office.head()
    draft = organiser.open("/desk/events/OPEN").follow("Upload files").send(files=sheet())
    assert "It is ready to send" in draft.text and "1 Ash, Anna 1 4w1" in draft.text and desk.office.head() == head
    assert "Not sent yet" in organiser.open("/desk").text and desk.client("other").open(draft.path, 404)
    receipt = draft.send("Send the report")
    assert sha256(sheet()[1]).hexdigest() in receipt.text and f"Report no. {head + 1}" in receipt.text
    assert receipt.follow("games.csv").response.content == sheet()[1]
    assert "already sent" in organiser.http.post(draft.path, data=draft.values() | {"form_id": "another"}).text
    assert "Event OPEN 30 days left" not in organiser.open("/desk").text and desk.office.head() == head + 1
    assert "It will be rated on the list of 1 January 2027" in accept(desk, receipt).text
    # Equal ratings expect half a point, and K is 20.
    assert published(desk)[1] == 2010
    assert "Rated on the list of 1 January 2027" in desk.client("organiser").open("/desk").text


def test_a_report_that_is_sent_back_is_due_again_with_the_reason(desk):
    organiser = desk.client("organiser")
    assert "Event OPEN 30 days left Send its report by 31 December 2026" in organiser.open("/desk").text
    receipt = organiser.send(UPLOAD, files=sheet()).send("Send the report")
    inbox.send_back(desk.ledger, desk.id("officer"), receipt.path.rpartition("/")[2], "Round 2 is missing.")
    assert "1 January 2027. Sent back on 1 December 2026: Round 2 is missing." in organiser.open("/desk").text
    assert organiser.open(receipt.path).follow("Send it again").path == "/desk/events/OPEN"


def test_faults_are_shown_by_line_and_mended_files_take_the_drafts_place(desk):
    organiser = desk.client("organiser")
    draft = organiser.send(UPLOAD, files=sheet([CLEAN[0], (1, "Cedar, Cora", "Dogwood, Dan", "2-0")]))
    assert "line 3, Cedar, Cora, round 1: The result" in draft.notices and "Send the report" not in draft.text
    mended = draft.follow("Choose mended files").send(files=sheet())
    assert "It is ready to send" in mended.text and organiser.open(draft.path, 404)
    assert "Discarded" in mended.follow("Discard the draft").send().notices and organiser.open(mended.path, 404)


@pytest.mark.parametrize(
    "file",
    [
        ("empty.trf", b""),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(50)),
        ("<i>.zip", b"PK\x03\x04junk"),
        ("a", b"\0\1"),
    ],
)
def test_a_file_that_is_no_report_gets_a_clear_refusal(desk, file):
    page = desk.client("organiser").send(UPLOAD, files=file)
    assert (page.status, page.html.select("main i")) == (200, []) and "It cannot be sent as it is" in page.text
    assert file[0] in page.notices


@pytest.mark.parametrize("name", ["harbour-open.trf", "autumn-cup.csv", "card.csv", "solving-championship.csv"])
def test_each_kind_of_report_is_shown_as_read_inside_a_mail(desk, name):
    mail = mailed("Invented Arbiter", "Results", {"all.zip": zipped({name: (ROOT / "examples" / name).read_bytes()})})
    page = desk.client("organiser").send(UPLOAD, files=("results.eml", mail))
    assert page.status == 200 and f"results.eml/all.zip/{name}" in page.text and page.html.select("table td")


def test_unknown_players_are_settled_from_candidates_or_a_search(desk):
    games = [(1, "Elm, Eve", "Maiden, Cora", "1-0"), (1, "Newman, Ned", "Zed, Zoe", "0-1")]
    draft = desk.client("organiser").send(UPLOAD, files=sheet(games))
    assert (
        "Say who 4 players are" in draft.text and "Elm, Eve (Hill Knights, born 1990, rated 1600, id 6)" in draft.text
    )
    search = pick(draft, "Maiden", "A guest").popitem()[0].replace("player_", "find_")
    draft = draft.send(**pick(draft, "Elm", "Hill Knights"), **{search: "cedar"})
    draft = draft.send(**pick(draft, "Maiden", "Cedar, Cora"), unknown="new")
    assert "It is ready to send" in draft.text and "taken as Cedar, Cora (3)" in draft.notices
    changed = draft.send("Send the report", **pick(draft, "Zed", "A guest"))
    assert "It is not sent yet" in changed.notices
    mended = changed.follow("Choose mended files").send(files=sheet([games[0], (1, "Newman, Ned", "Zed, Zoe", "1-0")]))
    assert "Say who 1 player is" in mended.text
    receipt = mended.send(**pick(mended, "Maiden", "not sure")).send("Send the report")
    answers = inbox.answer(desk.ledger, desk.id("officer"), receipt.path[-32:]).answers.players
    assert answers == {"Elm, Eve": 6, "Maiden, Cora": inbox.UNSURE, "Newman, Ned": "new", "Zed, Zoe": "guest"}


def test_a_question_about_the_dates_is_confirmed_on_the_page(desk):
    draft = desk.client("organiser").send(UPLOAD, files=sheet(day="2026-11-14"))
    assert "It may be another event's file. If the event was moved" in draft.notices
    assert "waits for an officer" in draft.send(confirmed="dates").send("Send the report").text


def test_a_duplicate_and_a_correction_that_removes_most_games_are_confirmed_on_the_page(desk):
    organiser, names = desk.client("organiser"), [name for _, *pair, _ in CLEAN for name in pair]
    games = [(n, *pair, "1-0") for n, pair in enumerate(permutations(names, 2), 1)]
    first = organiser.send(UPLOAD, files=sheet(games))
    accept(desk, first.send("Send the report"))
    desk.office.register("TWIN", "2026-11-28", *OFFICER)
    desk.give("organiser", "TWIN")
    for address, fields, question in (
        ("/desk/events/TWIN/report", {"files": sheet(games)}, "duplicate"),
        (UPLOAD, {"files": sheet(games[:1]), "correction": "Only one game was played."}, "removals"),
    ):
        draft = organiser.send(address, **fields)
        assert "It cannot be sent as it is" in draft.text
        assert [box["value"] for box in draft.html.select("[name=confirmed]")] == [question]
        assert "It is ready to send" in draft.send(confirmed=question).text


@pytest.mark.parametrize("question", ["pool", "system"])
def test_a_doubt_about_the_registration_is_confirmed_on_the_page(desk, question):
    organiser, names = desk.client("organiser"), [*(name for _, *pair, _ in CLEAN for name in pair), "Newman, Ned"]
    if question == "pool":
        tags = {"Date": "2026.11.28", "Round": "1", "White": names[0], "Black": names[1], "TimeControl": "180+2"}
        pgn = "".join(f'[{tag} "{text}"]\n' for tag, text in (tags | {"Result": "1-0"}).items()) + "\n1. e4 1-0\n"
        draft = organiser.send(UPLOAD, files=("games.pgn", pgn.encode()))
    else:
        (book := desk.office.folder / "book.toml").write_text(
            'extends = "current"\n[[standard]]\neffective = 2026-11-02\nround_robin = "two-pass"\n'
        )
        desk.office.run("rules", "adopt", book, "--by", "Invented Chair")
        games = [(n, *pair, "1/2-1/2") for n, pair in enumerate(combinations(names, 2), 1)]
        draft = organiser.send(UPLOAD, files=sheet(games))
        draft = draft.send(**pick(draft, "Newman", "new member"))
    assert "It cannot be sent as it is" in draft.text and "confirm that here" in draft.notices
    receipt = draft.send(confirmed=question).send("Send the report")
    officer = desk.client("officer")
    assert "Answered doubt" in officer.open("/desk").text
    assert (
        f"A doubt about its {question} was answered"
        in officer.open(f"/desk/inbox/{receipt.path.rpartition('/')[2]}").text
    )
    assert "Accepted on" in accept(desk, receipt).text


def test_every_question_can_be_confirmed_on_the_desk():
    assert set(CONFIRMATIONS) == set(get_args(Question))


def test_only_two_uploads_are_read_at_once_and_other_pages_go_on(desk, monkeypatch):
    go_on, reading, had_waited, real = Event(), Semaphore(0), [], inbox.start_draft

    def slow(*given):
        reading.release()
        had_waited.append(go_on.is_set())
        go_on.wait()
        return real(*given)

    monkeypatch.setattr(inbox, "start_draft", slow)
    forms = [desk.client("organiser").open(UPLOAD) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(form.send, files=sheet(name=f"{n}.csv")) for n, form in enumerate(forms)]
        try:
            assert reading.acquire(timeout=60) and reading.acquire(timeout=60)
            assert "What is due" in desk.client("organiser").open("/desk").text
        finally:
            go_on.set()
    assert had_waited == [False, False, True, True] and all("It is ready to send" in one.result().text for one in sent)


def test_the_alphabet_the_order_of_dates_and_the_end_of_a_part_are_said_on_the_page(desk):
    organiser = desk.client("organiser")
    name, data = sheet([(1, "Ash, Anna", "Иванов, Иван", "1-0")], day="11/12/26")
    draft = organiser.send(UPLOAD, files=(name, data.decode().encode("cp1251")))
    draft = draft.send(encoding="cp1251", date_order="mdy")
    assert "Иванов, Иван" in draft.text and "is dated 12 November 2026" in draft.notices
    later = sheet([(2, "Ash, Anna", "Cedar, Cora", "1-0")], day="2026-11-25")[1].partition(b"\n")[2]
    season = ("season.csv", sheet(day="2026-11-12")[1] + b"\n" + later)
    draft = organiser.send("/desk/events/LEAGUE/report", files=season)
    assert "4 players, 3 games" in draft.notices and "4 players, 2 games" in draft.send(through="2026-11-20").notices


def test_rival_files_and_sections_are_answered_on_the_page(desk):
    organiser, second = desk.client("organiser"), [(1, "Ash, Anna", "Birch, Ben", "0-1"), CLEAN[1]]
    draft = organiser.send(UPLOAD, files=[sheet(name="a.csv"), sheet(second, "b.csv"), ("c.trf", b"junk")])
    draft = draft.send(**{field(draft, "c.trf"): "skip"})
    assert "seem to be of the same players" in draft.notices
    assert "It is ready to send" in draft.send(**{field(draft, "a.csv"): "skip"}).text
    organiser.send("/desk/events/OPEN/section", name="Major")
    draft = organiser.send(UPLOAD, files=sheet())
    assert "is reported by sections" in draft.notices
    assert "Major, as it was read" in draft.send(section="Major").text
    accept(desk, draft.send(new_section="Minor", system="round-robin").send("Send the report"))
    assert "Minor Round robin" in organiser.open("/desk/events/OPEN").text


def test_a_correction_is_uploaded_with_its_reason(desk):
    organiser = desk.client("organiser")
    receipt = accept(desk, organiser.send(UPLOAD, files=sheet()).send("Send the report"))
    reversed_result = sheet([(1, "Ash, Anna", "Birch, Ben", "0-1"), CLEAN[1]])
    refused = receipt.follow("Upload a correction").send(files=reversed_result)
    assert list(refused.errors) == ["correction"]
    accept(desk, refused.send(correction="Board 1 was reversed.").send("Send the correction"))
    assert "There is nothing to send" in organiser.send(UPLOAD, files=reversed_result, correction="Again").text
    assert published(desk)[1] == 1990


def test_a_captain_types_a_card_and_corrects_it(desk):
    games = boards(("anna", "1-0", "birch"), ("Elm", "0-1", "3"), ("", "0-1 default", "dogw"))
    captain, head = desk.client("other"), desk.office.head()
    choosing = captain.send(CARD, **MATCH, **games)
    assert "Ash, Anna (born 1970, rated 2000, id 1)" in choosing.text and not choosing.errors
    assert list(choosing.send().errors.values()) == ["Choose one."] and desk.office.head() == head
    draft = choosing.send(**pick(choosing, "Elm", "Harbour Rooks"))
    assert "Ash, Anna 1 : 0 Birch, Ben Elm, Eve 0 : 1 Cedar, Cora No player − : + Dogwood, Dan" in draft.text
    draft = draft.follow("Change what I typed").send(result_2="1/2-1/2")
    assert "Elm, Eve ½ : ½ Cedar, Cora" in draft.text
    receipt = accept(desk, draft.send("Send the report"))
    again = receipt.follow("Correct it here")
    typed = again.values()
    assert (typed["first_2"], typed["result_3"], typed["home_white"]) == ("Elm, Eve", "0-1 default", "odd")
    accept(desk, again.send(result_1="0-1", correction="Board 1 was reversed.").send("Send the correction"))
    assert "Harbour v Hill Card 1, round 1" in captain.open("/desk/events/LEAGUE").text
    ratings = published(desk)
    # A draw against someone 300 points stronger brings 20 × (0.5 − 0.15).
    assert (ratings[1], ratings[2], ratings[5], ratings[6]) == (1990, 2010, 1507, 1600)


def test_a_league_owes_its_results_so_far_to_each_list(desk):
    due = "Event LEAGUE 30 days left Send its results so far by 31 December 2026, for the list of 1 January 2027."
    assert due in desk.client("other").open("/desk").text


def test_a_name_that_only_resembles_a_members_is_not_chosen_by_itself(desk):
    page = desk.client("other").send(CARD, **MATCH, **boards(("Doegwood, Dan", "1-0", "birch")))
    assert "Dogwood, Dan" in page.text and list(page.send().errors) == list(pick(page, "Doegwood, Dan", "id 4"))


def test_a_member_who_was_offered_and_not_chosen_is_not_rated(desk):
    page = desk.client("other").send(CARD, **MATCH, **boards(("Anna Ash", "1-0", "birch"), ("cedar", "1-0", "dogw")))
    draft = page.send(**pick(page, "Anna Ash", "None of these"))
    assert "Say who 1 player is" in draft.text and "a member has this name, but was not chosen" in draft.text
    assert not {"ids", "encoding"} & draft.values().keys()
    draft = draft.send(**pick(draft, "Anna Ash", "new member"))
    assert "1 player, answered" in draft.text
    accept(desk, draft.send("Send the report"))
    ratings = published(desk)
    assert (ratings[1], ratings[3]) == (2000, 1810)


def test_the_namesake_of_a_private_member_is_not_chosen_by_itself(desk):
    desk.office.run("player", "amend", 6, "--private", *OFFICER)
    page = desk.client("other").send(CARD, **MATCH, **boards(("Eve Elm", "1-0", "birch")))
    assert "A private member has this name too" in page.text and "id 6" not in page.text
    assert list(page.send().errors.values()) == ["Choose one."]
    draft = page.send(**pick(page, "Eve Elm", "None of these"))
    accept(desk, draft.send(**pick(draft, "Eve Elm", "id 6")).send("Send the report"))
    # A win against someone 400 points stronger brings 20 × (1 − 0.08).
    ratings = published(desk)
    assert (ratings[5], ratings[6]) == (1500, 1618)


def test_a_typed_card_that_is_sent_back_need_not_be_typed_again(desk):
    captain, officer = desk.client("other"), desk.id("officer")
    draft = captain.send(CARD, **MATCH, **boards(("ash", "1-0", "birch"), ("Maiden, Mia", "1-0", "cedar"))).send()
    receipt = draft.send(**pick(draft, "Maiden", "not sure")).send("Send the report")
    inbox.answer(desk.ledger, officer, receipt.path[-32:], inbox.Answers({"Maiden, Mia": 7}))
    inbox.send_back(desk.ledger, officer, receipt.path[-32:], "Board 1 is reversed.")
    draft = captain.open(receipt.path).follow("Open what I typed")
    assert desk.client("organiser").open(draft.path, 404) and "Sylvia" not in draft.send().text
    draft = draft.follow("Change what I typed").send(result_1="0-1")
    accept(desk, draft.send(**pick(draft, "Maiden", "new member")).send("Send the report"))
    assert "Not sent yet" not in captain.open("/desk").text and published(desk)[1] == 1990


def test_a_small_events_games_are_typed_with_a_bye_and_a_newcomer(desk):
    games = boards(
        ("ash", "1-0", "birch", "1"), ("=Newman, Ned", "bye 1/2", "", "1"), ("Birch", "0-1", "=Newman, Ned", "2")
    )
    form = desk.client("organiser").open(GAMES).send("More games", **games)
    assert (form.values()["first_12"], form.values()["first_1"], form.errors) == ("", "ash", {})
    draft = form.send()
    assert "Say who 1 player is" in draft.text and "bye ½" in draft.text
    assert draft.follow("Change what I typed").values()["first_2"] == "=Newman, Ned"
    receipt = accept(desk, draft.send(**pick(draft, "=Newman", "new member")).send("Send the report"))
    assert receipt.follow("Correct it here").values()["result_2"] == "bye 1/2"
    assert published(desk)[1] == 2010


@pytest.mark.parametrize(
    ("address", "typed", "wrong"),
    [
        (CARD, MATCH, ["first_1"]),
        (CARD, MATCH | boards(("ash", "1-0", ""), ("", "1-0 default", "birch")), ["second_1", "first_2"]),
        (CARD, MATCH | boards(("ash", "", "birch")) | {"round": "0"}, ["round"]),
        (CARD, MATCH | boards(("ash", "1-0", "x" * 300)), ["second_1"]),
        (CARD, MATCH | boards(("elm", "1-0", "ash"), ("Elm", "1-0", "birch")), ["first_2"]),
        (CARD, MATCH | boards(("ash", "1-0", "birch")) | {"day": "0026-11-20"}, ["day"]),
        (GAMES, boards(("elm", "1-0", "ash", "1"), ("ash", "1-0", "elm", "2"), ("3", "1-0", "elm", "2")), ["second_3"]),
        (GAMES, boards(("ash", "bye 1", "birch")), ["round_1", "second_1"]),
    ],
)
def test_what_is_missing_in_typed_games_is_said_beside_its_field(desk, address, typed, wrong):
    page = desk.client("organiser").send(address, **typed)
    assert list(page.errors) == wrong and page.values().items() >= typed.items()


def test_no_search_or_file_names_a_private_member_or_a_childs_club(desk):
    organiser = desk.client("organiser")
    page = organiser.send(CARD, **MATCH, **boards(("s", "1-0", "secr"), ("7", "1-0", "sylv")))
    assert "Sapling, Sam (born 2016, rated 1100, id 8)" in page.text and "Little School" not in page.text
    assert "Sylvia" not in page.response.text
    draft = organiser.send(UPLOAD, files=sheet([(1, "Ash, Anna", "Secret, Tom", "1-0")]))
    choice = pick(draft, "Secret", "A guest").popitem()[0]
    searched = draft.send(**{choice.replace("player_", "find_"): "secret"})
    assert "Sylvia" not in draft.response.text + searched.response.text + draft.send(**{choice: "7"}).response.text
    with pytest.raises(Refusal, match="not among its choices"):
        inbox.answer(desk.ledger, desk.id("organiser"), draft.path[-32:], inbox.Answers({"Secret, Tom": 7}))
    for program in ("swiss-manager", "sharly-chess", "csv"):
        file = organiser.send("/desk/players-file", program=program).response.content
        assert b"Cedar" in file and not any(word in file for word in (b"Secret", b"Hidden", b"Little School"))


def test_a_private_member_is_seen_only_as_the_match_for_an_own_report(desk):
    typed = MATCH | boards(("Sylvia Secret", "1-0", "birch"), ("ash", "1-0", "cedar"))
    draft = desk.client("organiser").send(CARD, **typed).send()
    assert "Secret, Sylvia (7" in draft.notices
    accept(desk, draft.send("Send the report"))
    # Another captain's card for the same match would remove her game.
    other = desk.client("other")
    rival = other.send(CARD, **MATCH | boards(("dogwood", "1-0", "birch"), ("ash", "1-0", "cedar"))).send()
    assert "It is ready to send" in rival.text and "Birch, Ben" in rival.notices
    pages = [rival, rival.send("Send the report"), other.open("/desk/events/LEAGUE"), other.open("/desk")]
    assert not any("Sylvia" in page.response.text or "(7)" in page.text for page in pages)


def test_an_appeal_with_evidence_and_its_outcome(desk):
    desk.office.run("tournament", "reject", "OPEN", "--reason", "No arbiter.", *OFFICER)
    organiser = desk.client("organiser")
    assert "It was rejected. You may appeal" in organiser.open("/desk").text
    form = organiser.open("/desk/events/OPEN").follow("Appeal")
    assert "No arbiter." in form.text
    event = form.send(evidence=("licence.pdf", b"%PDF invented")).send(grounds="We had one.")
    assert "is not decided yet" in event.text and event.follow("licence.pdf").response.content == b"%PDF invented"
    event = event.follow("Withdraw the appeal").send().follow("Appeal").send(grounds="We did have one.")
    desk.office.run("appeal", "decide", "OPEN", "--uphold", "--reason", "The licence is valid.", *CHAIR)
    event = organiser.open(event.path)
    assert "Invented Chair upheld it on 1 December 2026. The reasons The licence is valid." in event.text
    assert b"The licence is valid." in event.follow("Open the letter").response.content


def test_an_organiser_sees_only_their_own_fees(desk):
    accept(desk, desk.client("organiser").send(UPLOAD, files=sheet()).send("Send the report"))
    assert "2 games and 4 players." in desk.client("organiser").open("/desk/fees").text
    with ExitStack() as stack:
        charging = OpenDesk(desk.office, stack, Service(fees=FeeRates(Decimal("1.125"), Decimal(2), "EUR")))
        page = charging.client("organiser").open("/desk/fees")
        assert "2 games and 4 players, which makes 10.250 EUR" in page.text
        assert "before" in page.send(until="2020-01-01").notices
    assert "No event of yours" in desk.client("other").open("/desk/fees").text


@on_each_screen
def test_an_organisers_work_in_a_browser(desk, browse):
    tab = browse(desk, "organiser")

    def press(name, role="button"):
        tab.get_by_role(role, name=name).first.click()
        return checked(tab)

    tab.goto("/desk")
    assert "Send its report by" in checked(tab)
    press("Register an event", "link")
    for label, text in {"Name": "Harbour Winter Congress", "First day": "2026-12-02", "Last day": "2026-12-03"}.items():
        tab.get_by_label(label, exact=True).fill(text)
    tab.get_by_label("Sections").fill("Open\nMinor")
    assert "Ask for a waiver" in press("Register it")
    tab.get_by_label("First day").fill("2027-03-06")
    tab.get_by_label("Last day").fill("2027-03-07")
    assert "makes the list of 1 April 2027" in press("Register it")

    tab.goto(UPLOAD)
    name, data = sheet([*CLEAN, (2, "Elm, Eve", "Ash, Anna", "0-1"), (2, "Newman, Ned", "Birch, Ben", "0-1")])
    tab.get_by_label("Files").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
    checked(tab)
    assert "Say who 2 players are" in press("Check the files")
    tab.get_by_label("Hill Knights").check()
    tab.get_by_role("group", name="Newman, Ned").get_by_label("A new member").check()
    assert "It is ready to send" in press("Save the answers")
    assert sha256(data).hexdigest() in press("Send the report")

    tab.goto(CARD)
    for label, text in {"Home team": "Harbour", "Away team": "Hill", "Played on": "2026-11-20"}.items():
        tab.get_by_label(label, exact=True).fill(text)
    for number, (home, away) in enumerate([("ash", "birch"), ("elm", "Visitor, Vic")], 1):
        board = tab.get_by_role("group", name=f"Board {number}")
        board.get_by_label("Home player").fill(home)
        board.get_by_label("Result").select_option("1-0")
        board.get_by_label("Away player").fill(away)
    tab.keyboard.press("Enter")
    tab.get_by_label("Harbour Rooks").check()
    checked(tab)
    press("Check the card")
    tab.get_by_label("A guest, who").check()
    press("Save the answers")
    assert "It waits for an officer" in press("Send the report")
    assert "Reports that you sent" in press("My work", "link")

    desk.office.run("tournament", "reject", "OPEN", "--reason", "The event had no licensed arbiter.", *OFFICER)
    tab.goto("/desk/events/OPEN")
    press("Appeal", "link")
    tab.get_by_label("Your grounds").fill("It had one, and here is her licence.")
    tab.get_by_label("Evidence").set_input_files({"name": "licence.pdf", "mimeType": "text/plain", "buffer": b"%PDF"})
    assert "is not decided yet" in press("Lodge the appeal")
    for address in (GAMES, "/desk/guide", "/desk/fees", "/desk/players-file"):
        tab.goto(address)
        checked(tab)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download").click()
    assert b"Cedar" in download.value.path().read_bytes()
