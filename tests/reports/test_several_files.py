"""Mail, ZIP files and folders, through the commands. All players are invented."""

import json
from datetime import UTC, date, datetime
from email import message_from_bytes, policy

import pytest

from cli.lifelike.packing import mailed, zipped
from tests.formats.test_containers import HEADER, forwarded, workbook
from tests.reports.test_sorting import CHANGED, MINOR, NAMES, OPEN, WRITTEN, pgn, rounds, sheet, trf
from tests.support.office import Office

DAY = date(2009, 7, 20)
UNFINISHED = [*MINOR[:-1], (3, 6, 7, "*")]


class Mailroom(Office):
    def put(self, name, data):
        path = self.folder / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def event(self, code, name, *options, end=DAY):
        dates = "--start", DAY, "--end", end, "--on", "2009-06-01"
        self.run("tournament", "register", code, "--name", name, *dates, *options)

    def intake(self, *options):
        """By file. A second run must change nothing."""
        words = "results", "intake", self.folder / "in", "--format", "json", *options
        self.rows, before = json.loads(self.invoke(*words).stdout)["files"], (self.head(), self.written())
        again = json.loads(self.invoke(*words).stdout)["files"]
        assert (self.head(), self.written()) == before
        assert [row["outcome"] for row in again] == [row["outcome"].replace("recorded", "repeat") for row in self.rows]
        return {row["file"]: row["outcome"] for row in self.rows}

    def written(self):
        return {path.name: path.read_bytes() for path in (self.folder / "in" / "replies").glob("*")}

    def answer(self, name, answer="", code=""):
        path = self.folder / "in" / "replies" / "files.csv"
        lines = path.read_text(encoding="utf-8").splitlines()
        filled = [line.replace(",,,", f",{answer},{code},") if line.startswith(name) else line for line in lines]
        path.write_text("\n".join(filled), encoding="utf-8")

    def sections(self, code="HARB"):
        return {one["name"]: one["games"] for one in self.read("tournament", "show", code)["sections"]}


@pytest.fixture
def room(tmp_path):
    room = Mailroom(tmp_path).init()
    room.open_with("2009-07-01", {id: {"name": name, "rating": 2000} for id, name in NAMES.items()})
    room.now = datetime(2009, 7, 28, tzinfo=UTC)
    room.event("HARB", "Harbour Congress")
    return room


def congress(minor=MINOR):
    return {"open.csv": sheet(OPEN), "minor.csv": sheet(minor)}


def rows(games):
    return [HEADER, *([round, white, black, WRITTEN[result]] for round, white, black, result in games)]


@pytest.mark.parametrize(
    "sent",
    [
        {"m.eml": mailed("Orla Quill", "Results of the Harbour congress", congress() | {"prizes.pdf": b"%PDF"})},
        {"m.eml": forwarded(mailed("Orla Quill", "HARB", {"all.zip": zipped(congress())}))},
        {"Harbour 2009.xlsx": workbook({"Open": rows(OPEN), "Minor": rows(MINOR)})},
        {f"harb/{name}": data for name, data in congress().items()},
        {"x.zip": zipped(rounds(OPEN, "a{}.pgn", event="Harbour Open") | rounds(MINOR, event="Harbour Minor"))},
        {
            "x.zip": zipped(
                {"open.trf": trf(OPEN, start=DAY, end=DAY), "open.pgn": pgn(OPEN), "minor.csv": sheet(MINOR)}
            )
        },
    ],
    ids=["subject", "forwarded", "workbook", "subfolder", "headers", "one names the event"],
)
def test_a_congress_however_it_comes(room, sent):
    room.event("OPEN", "Meadow Weekend")
    for name, data in sent.items():
        room.put(name, data)
    assert set(room.intake().values()) <= {"recorded", "repeat"}
    assert room.sections() == {"Open": 6, "Minor": 3} and not room.written()


def test_a_section_that_comes_alone_is_not_taken_for_its_congress(room):
    for name, games in ("Minor", MINOR), ("Open", OPEN):
        room.put(f"{name[0]}.trf", trf(games, f"Harbour {name}", start=DAY, end=DAY))
        room.intake()
    assert room.sections() == {"Open": 6, "Minor": 3}


def test_another_events_report_in_the_same_mail_is_no_section(room):
    files = congress() | {"x.trf": trf([(1, 1, 7, "0")], "Meadow Blitz", start=DAY, end=DAY)}
    room.put("m.eml", mailed("Orla Quill", "HARB results", files))
    assert room.intake()["m.eml/x.trf"] == "waiting" and set(room.sections()) == {"Open", "Minor"}


def test_a_mail_has_one_reply_which_goes_when_the_mended_report_is_recorded(room):
    sent = room.put("m.eml", mailed("Orla Quill", "HARB results", congress(UNFINISHED))).read_bytes()
    assert room.intake() == {"m.eml/open.csv": "recorded", "m.eml/minor.csv": "faulty"}
    reply = message_from_bytes(room.written()["m.eml.reply.eml"], policy=policy.default)
    assert (reply["To"], reply["Subject"]) == ("Orla Quill <orla.quill@example.org>", "Re: HARB results")
    assert reply["In-Reply-To"] == message_from_bytes(sent)["Message-ID"]
    assert "sending minor.csv" in reply.get_content() and "unfinished" in reply.get_content()
    room.put("n.eml", mailed("Orla Quill", "Re: HARB results", {"minor.csv": sheet(MINOR)}))
    assert room.intake()["n.eml/minor.csv"] == "recorded" and not room.written()


def test_a_reply_also_goes_when_the_mended_report_is_submitted_by_hand(room):
    room.put("m.eml", mailed("Orla Quill", "HARB results", {"results.csv": sheet(UNFINISHED)}))
    assert room.intake() == {"m.eml/results.csv": "faulty"}
    room.run("results", "submit", "HARB", room.put(".mended.trf", trf(MINOR)))
    assert room.intake() == {"m.eml/results.csv": "repeat"} and not room.written()


def test_a_mail_without_a_report_is_settled_by_the_next_in_its_thread(room):
    first = room.put("m.eml", mailed("Orla Quill", "HARB", {"table.jpg": b"\xff\xd8\xff"})).read_bytes()
    assert room.intake() == {"m.eml": "faulty"} and b"Pictures cannot be read" in room.written()["m.eml.reply.eml"]
    thread = f"References: {message_from_bytes(first)['Message-ID']}\n".encode()
    room.put("n.eml", thread + mailed("Orla Quill", "Re: HARB", {"results.csv": sheet(OPEN)}))
    assert room.intake() == {"m.eml": "repeat", "n.eml/results.csv": "recorded"} and not room.written()


def test_a_container_that_is_refused_holds_up_no_other_and_its_sender_is_told(room):
    room.put("a/m.eml", mailed("Orla Quill", "HARB", {"a.zip": zipped({f"{n}.csv": b"" for n in range(600)})}))
    room.put("b/m.eml", mailed("Pat Reed", "HARB", {"a.zip": zipped(congress())[:-30]}))
    room.put("HARB.csv", sheet(OPEN))
    assert room.intake() == {"HARB.csv": "recorded", "a/m.eml": "faulty", "b/m.eml": "faulty"}
    replies = [message_from_bytes(reply) for reply in room.written().values()]
    assert sorted(reply["To"].split()[0] for reply in replies) == ["Orla", "Pat"]


def test_questions_are_answered_in_a_table_and_an_answer_is_for_that_file_alone(room):
    room.put("m.eml", mailed("Orla Quill", "HARB", {"a.csv": sheet(CHANGED), "b.csv": sheet(OPEN)}))
    room.put("x.zip", zipped({f"r{game[0]}.csv": sheet([game]) for game in MINOR}))
    room.event("MEAD", "Meadow Weekend")
    assert set(room.intake().values()) == {"waiting"}
    room.answer("m.eml/a.csv", "skip")
    room.answer("x.zip", code="mead")
    assert set(room.intake().values()) == {"recorded"} and list(room.written()) == ["files.csv"]
    assert (room.entrants("HARB")[4]["score"], set(room.entrants("MEAD"))) == (2.5, {5, 6, 7})
    room.put("m.eml", mailed("Orla Quill", "HARB", {"a.csv": sheet(CHANGED[1:])}))
    assert room.intake()["m.eml/a.csv"] == "waiting"


def test_unregistered_rounds_make_one_request(room):
    room.put("x.zip", zipped(rounds(OPEN, event="Meadow Weekend", day="2009.07.25")))
    assert set(room.intake().values()) == {"waiting"}
    (request,) = room.read("status")["waiver_requests"]
    room.run("waiver", "grant", request["code"], "--reason", "Fine")
    assert set(room.intake().values()) == {"recorded"} and len(room.entrants(request["code"])) == 4


def test_submit_and_correct_take_a_congress_whole_or_not_at_all(room):
    faulty = room.put("faulty.zip", zipped(congress(UNFINISHED)))
    assert "faulty.zip/minor.csv" in room.refused("results", "submit", "HARB", faulty)
    checked = json.loads(room.invoke("results", "check", faulty, "--format", "json").stdout)
    assert [(report["games"], len(report["errors"])) for report in checked["reports"]] == [(2, 1), (6, 0)]
    room.run("results", "submit", "HARB", *(room.put(name, data) for name, data in congress().items()))
    assert room.sections() == {"Open": 6, "Minor": 3}
    head, book = room.head(), room.put("c.xlsx", workbook({"Open": rows(CHANGED), "Minor": rows(MINOR)}))
    room.run("results", "correct", "HARB", book, "--reason", "A slip")
    assert room.head() == head + 1 and room.entrants("HARB-OPEN")[4]["score"] == 1.5


def test_submit_asks_and_takes_an_answer(room):
    sent = room.put("x.zip", zipped(rounds(OPEN) | {"r3 old.pgn": pgn(CHANGED[-2:]), "x.csv": b"no report"}))
    words = "results", "submit", "HARB", sent
    assert "one-file-unreadable" in room.refusal(*words)
    assert "rival-files" in room.refusal(*words, "--answer", "x.csv=skip")
    assert "x.zip/r1.pgn" in room.refused(*words, "--answer", "x.csv=skip", "--answer", "old.pgn=skip")
    room.run(*words, "--answer", "x.csv=skip", "--answer", "r3 old.pgn=Skip", "--section", "Major")
    assert room.sections() == {"Major": 6}


def test_the_strangers_of_all_sections_are_named_at_once(room):
    files = {"open.csv": sheet([(1, 1, "Quince, Al", "1")]), "minor.csv": sheet([(1, 5, "Rowan, Bo", "0")])}
    refusal = room.refusal("results", "submit", "HARB", room.put("x.zip", zipped(files)))
    assert "Quince" in refusal["unmatched"]["map"] and "Rowan" in refusal["unmatched"]["map"]


def card(round, day, home, away, boards):
    lines = [f"{round},2009-07-{day},{home},{away},{one},{result},{other}\n" for one, result, other in boards]
    return "".join(["round,date,home_team,away_team,home_player,result,away_player\n", *lines]).encode()


FIRST = card(1, 20, "Harbour", "Hill", [(1, "1-0", 3), (2, "1-0", 4)])
AS_THE_VISITORS_SAW_IT = card(1, 20, "Hill", "Harbour", [(3, "0-1", 1), (4, "0-1", 2)])
MENDED = card(1, 20, "Harbour", "Hill", [(1, "1-0", 3), (2, "0-1", 4)])


@pytest.fixture
def league(room):
    room.event("CITY", "City League", "--system", "team", end=date(2010, 3, 1))
    return room


def scores(room, code="CITY"):
    return {id: player["score"] for id, player in room.entrants(code).items()}


def test_cards_find_their_league_and_go_in_the_order_of_play(league):
    league.put("a.eml", mailed("Pat Reed", "Monday", {"card.csv": card(2, 27, "Hill", "Lake", [(3, "1-0", 5)])}))
    league.put("b.eml", mailed("Orla Quill", "Harbour v Hill", {"card.csv": FIRST}))
    league.put("c/Hill juniors.csv", AS_THE_VISITORS_SAW_IT)
    assert list(league.intake().values()) == ["recorded", "recorded", "repeat"]
    assert scores(league) == {1: 1, 2: 1, 3: 1, 4: 0, 5: 0} and "card 1 of CITY" in league.rows[1]["why"]


def test_of_two_leagues_a_card_goes_to_the_one_with_its_teams_or_waits(league):
    league.event("COUNTY", "County League", "--system", "team", end=date(2010, 3, 1))
    league.put("a.eml", mailed("Orla Quill", "County league, round 1", {"card.csv": FIRST}))
    league.intake()
    league.put("b.csv", card(2, 27, "Hill", "Lake", [(3, "1-0", 5)]))
    league.put("c.csv", card(2, 27, "Dale", "Fen", [(6, "1-0", 7)]))
    league.intake()
    assert [(row["outcome"], row["code"]) for row in league.rows[1:]] == [("recorded", "COUNTY"), ("waiting", None)]


def test_a_later_card_corrects_its_match_and_the_other_captains_does_not_undo_that(league):
    first = league.put("a.csv", FIRST)
    league.put("b.csv", AS_THE_VISITORS_SAW_IT)
    league.intake()
    first.unlink()
    league.put("a2.csv", MENDED)
    assert league.intake("--answer", "b.csv=skip") == {"a2.csv": "recorded"}
    assert league.intake() == {"a2.csv": "repeat", "b.csv": "repeat"} and scores(league)[4] == 1


def test_two_new_cards_that_differ_are_a_question(league):
    sent = league.put(
        "x.zip", zipped({"a.csv": FIRST, "b.csv": MENDED, "c.csv": card(1, 21, "Dale", "Fen", [(6, "1-0", 7)])})
    )
    assert "rival-cards" in league.refusal("results", "submit", "CITY", sent)
    assert list(league.intake().values()) == ["waiting", "waiting", "recorded"]
    league.answer("x.zip/a.csv", "skip")
    league.intake()
    assert scores(league) == {1: 1, 2: 0, 3: 0, 4: 1, 6: 1, 7: 0}


def by_name(boards):
    return [(f'"{NAMES[one]}"', result, f'"{NAMES[other]}"') for one, result, other in boards]


WON = [(1, "1-0", 3), (2, "1-0", 4)]


@pytest.mark.parametrize(
    "other",
    [card(1, 20, "Harbour CC", "Hill", WON), card(1, 20, "Harbour", "Hill", by_name(WON))],
    ids=["another name for a team", "names for ids"],
)
def test_the_other_captains_card_in_other_words_undoes_no_correction_or_withdrawal(league, other):
    league.put("a.csv", FIRST)
    league.put("b.csv", other)
    assert sorted(league.intake().values()) == ["recorded", "repeat"]
    league.run("results", "submit", "CITY", league.put(".mended.csv", MENDED))
    (league.folder / "in" / "a.csv").unlink()
    assert league.intake() == {"b.csv": "repeat"} and scores(league)[4] == 1
    league.run("results", "withdraw", "CITY", "--match", "Hill", "--reason", "It is replayed")
    assert league.intake() == {"b.csv": "repeat"}


def test_two_new_cards_that_differ_are_a_question_however_they_spell_a_team(league):
    league.put("a.csv", MENDED)
    league.put("b.csv", card(1, 20, "Harbour CC", "Hill", WON))
    assert set(league.intake().values()) == {"waiting"}


def test_two_rounds_of_one_day_are_two_matches_though_the_results_are_the_same(league):
    league.put("a.csv", FIRST)
    league.put("b.csv", card(2, 20, "Harbour", "Hill", WON))
    assert league.intake() == {"a.csv": "recorded", "b.csv": "waiting"}
    league.intake("--accept-match")
    assert scores(league) == {1: 2, 2: 2, 3: 0, 4: 0}


def test_a_card_in_a_mails_text_ends_at_the_signature(league):
    head = b"From: pat@example.org\nSubject: City League\n\n"
    league.put("m.eml", head + FIRST + b"\n-- \nPat Reed, captain\n")
    assert list(league.intake().values()) == ["recorded"]


TOP_BOARDS = [*OPEN[::2], *MINOR[:2]]


@pytest.mark.parametrize("games", [TOP_BOARDS, OPEN + MINOR], ids=["top boards", "all games"])
def test_a_pgn_of_the_whole_congress_is_no_section_and_replaces_none(room, games):
    room.put("m.eml", mailed("Orla Quill", "HARB", congress() | {"live.pgn": pgn(games)}))
    assert room.intake()["m.eml/live.pgn"] == "repeat" and room.sections() == {"Open": 6, "Minor": 3}


@pytest.mark.parametrize("order", [1, -1])
def test_the_top_boards_of_several_sections_are_not_rated_again_as_a_section(room, order):
    first, second = [("Open", sheet(OPEN)), ("Live", pgn(TOP_BOARDS))][::order]
    room.run("results", "submit", "HARB", room.put("a", first[1]), "--section", first[0])
    words = "results", "submit", "HARB", room.put("b", second[1]), "--section", second[0]
    assert "unconfirmed-duplicate" in room.refusal(*words)


def test_a_sheet_of_ids_and_a_pgn_of_names_are_one_report(room):
    room.put("m.eml", mailed("Orla Quill", "HARB", {"results.csv": sheet(OPEN), "live.pgn": pgn(OPEN[::2])}))
    assert room.intake() == {"m.eml/results.csv": "recorded", "m.eml/live.pgn": "repeat"}


def test_the_last_round_alone_waits_for_the_others(room):
    *earlier, last = rounds(OPEN).items()
    room.put(*last)
    assert room.intake() == {"r3.pgn": "waiting"} and b"round 1, 2" in room.written()["r3.pgn.reply.txt"]
    for name, data in earlier:
        room.put(name, data)
    assert set(room.intake().values()) == {"recorded"} and scores(room, "HARB")[1] == 2.5


@pytest.mark.parametrize(
    "files",
    [
        {"open.csv": sheet(OPEN), "minor.pdf": b"%PDF-1.4", "open.pdf": b"%PDF-1.4", "minor prizes.pdf": b"%PDF-1.4"},
        {"all.xlsx": workbook({"Open": rows(OPEN), "Minor": [["a", "b", "c", "d"], *rows(MINOR)[1:]]})},
    ],
    ids=["a PDF", "a sheet"],
)
def test_a_section_that_cannot_be_read_is_not_passed_over(room, files):
    room.put("m.eml", mailed("Orla Quill", "Harbour Congress", files))
    assert list(room.intake().values()) == ["recorded", "faulty"] and room.sections() == {"Open": 6}
    assert b"minor" in room.written()["m.eml.reply.eml"].lower()
