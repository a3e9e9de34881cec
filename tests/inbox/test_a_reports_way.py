"""From a draft to a list."""

import io
import zipfile
from datetime import date
from decimal import Decimal
from functools import partial
from hashlib import sha256
from itertools import groupby

import pytest

from ledger import api, inbox, office, reports, tournaments
from ledger.inbox import limits
from ledger.store import schema
from tests.inbox.conftest import PLAYERS, Inbox

TWO_EVES = [(1, "Elm, Eve", 1), (3, 4, 0)]


def test_a_report_goes_from_a_draft_to_its_list(desk):
    head, draft = desk.office.head(), desk.draft()
    assert (desk.office.head(), draft.stage, draft.list_date) == (head, "draft", date(2027, 1, 1))
    [read] = desk.ask(inbox.read_upload, desk.olive, draft.id).reports
    assert [(row.id, row.points) for row in read.crosstable.players] == [(1, 1), (3, 0.5), (4, 0.5), (2, 0)]
    data = desk.ask(inbox.uploaded_file, desk.olive, draft.id, 0).data

    sent = inbox.send(desk.ledger, desk.olive, draft.id).report
    assert (sent.stage, sent.receipt, sent.sha256s) == ("waiting", head + 1, (sha256(data).hexdigest(),))
    status = desk.office.read("status")
    assert [(one["code"], one["sender"]) for one in status["waiting_reports"]] == [("OPEN", "Olive Invented")]
    assert [one["code"] for one in status["missing_reports"]] == ["CUP"]
    assert "waiting report" in [item["kind"] for item in desk.office.read("list", "review")["items"]]
    [waiting] = desk.ask(inbox.waiting_reports, desk.clerk)
    # Between equals a win is worth half of K, which is 15.
    assert (waiting.is_clean, [(m.id, m.change) for m in waiting.findings.moves[:2]]) == (True, [(1, 7.5), (2, -7.5)])

    assert inbox.accept(desk.ledger, desk.clerk, sent.id).report.stage == "accepted"
    assert desk.rows(schema.uploads) == desk.rows(schema.upload_files) == []
    desk.move_to("2027-01-01")
    desk.office.run("list", "publish", "--date", "2027-01-01", "--by", "Clerk")
    [outcome] = desk.ask(inbox.sent_reports, desk.olive)
    assert (outcome.stage, outcome.list_date, outcome.settled_by) == ("rated", date(2027, 1, 1), "Clerk")
    assert desk.verifies()


def test_doing_it_twice_does_no_harm(desk):
    draft = desk.draft()
    assert desk.draft().id == draft.id
    assert [inbox.send(desk.ledger, desk.olive, draft.id).changed for _ in "12"] == [True, False]
    assert desk.sent().id == draft.id
    assert [inbox.accept(desk.ledger, desk.clerk, draft.id).changed for _ in "12"] == [True, False]
    late = inbox.send_back(desk.ledger, desk.chair, draft.id, "Too late")
    assert (late.changed, "by Clerk" in late.notes[0]) == (False, True)
    assert desk.cause(inbox.send, desk.olive, desk.draft().id) == "already-on-file"


def test_the_sender_reads_why_it_was_sent_back(desk):
    sent = desk.sent()
    inbox.send_back(desk.ledger, desk.clerk, sent.id, "Round 3 is missing")
    outcome = desk.seen_by(desk.olive, sent)
    assert (outcome.stage, outcome.reason, desk.rows(schema.upload_files)) == ("sent back", "Round 3 is missing", [])
    assert not inbox.accept(desk.ledger, desk.clerk, sent.id).changed
    assert desk.verifies()


def test_faults_come_by_line_and_stop_the_sending(desk):
    draft = desk.draft([(1, 2, 1), (3, 4, "2-7")])
    assert [fault.line for fault in desk.ask(inbox.read_upload, desk.olive, draft.id).reports[0].file.errors] == [3]
    with pytest.raises(api.Refusal, match="line 3"):
        inbox.send(desk.ledger, desk.olive, draft.id)
    assert [one.id for one in desk.ask(inbox.drafts, desk.olive)] == [draft.id]


@pytest.mark.parametrize("data", [b"", b"\0\1\2", b"PK\3\4 cut short", b"\x89PNG\r\n\x1a\n"])
def test_a_file_that_is_no_report_is_a_finding(desk, data):
    draft = inbox.start_draft(desk.ledger, desk.olive, "OPEN", [api.Upload("C:\\x\\odd\0.trf", data)])
    assert (draft.findings.can_send, bool(draft.findings.refusal)) == (False, True)
    assert desk.ask(inbox.read_upload, desk.olive, draft.id).reports[0].file.errors


def test_the_organiser_settles_who_is_who_and_an_officer_sees_it(desk):
    desk.office.run("player", "amend", 6, "--club", "Harbour", "--by", "Clerk")
    draft = desk.draft(TWO_EVES)
    [doubt] = draft.findings.open_doubts
    assert {(one.id, one.club, one.birth_year, one.rating) for one in doubt.candidates} == {
        (5, None, 1980, 1500),
        (6, "Harbour", 1990, 1600),
    }
    assert desk.cause(inbox.send, desk.olive, draft.id) == "doubts-open"
    answered = inbox.answer(desk.ledger, desk.olive, draft.id, inbox.Answers({doubt.label: "6"}))
    assert [(one.answer, len(one.candidates)) for one in answered.findings.doubts] == [(6, 2)]
    inbox.send(desk.ledger, desk.olive, draft.id)
    assert desk.concerns(draft) == ["doubt"]
    assert desk.cause(inbox.answer, desk.olive, draft.id, inbox.Answers({doubt.label: 5})) == "beyond-the-role"
    inbox.accept(desk.ledger, desk.clerk, draft.id)
    assert set(desk.office.entrants("OPEN")) == {1, 3, 4, 6}


def test_a_doubt_may_be_left_to_an_officer(desk):
    sent = desk.sent(TWO_EVES, players={"Elm, Eve": inbox.UNSURE})
    assert desk.cause(inbox.accept, desk.clerk, sent.id) == "unmatched"
    inbox.answer(desk.ledger, desk.clerk, sent.id, inbox.Answers({"Elm, Eve": 5}))
    assert inbox.accept(desk.ledger, desk.clerk, sent.id).changed


def test_an_organiser_sees_a_private_member_only_as_the_match(desk):
    desk.office.run("player", "amend", 3, "--private", "--by", "Clerk")
    sent = desk.sent([(1, "Cedar", 1)], players={"Cedar": "guest"})
    assert [one.id for one in desk.seen_by(desk.clerk, sent).findings.doubts[0].candidates] == [3]
    assert "Cora" not in repr(sent)


def test_nobody_else_reaches_an_upload(desk):
    draft = desk.draft()
    assert desk.cause(inbox.start_draft, desk.oscar, "OPEN", [api.Upload("a.csv", b"")]) == "not-your-event"
    assert {desk.cause(inbox.send, who, draft.id) for who in (desk.oscar, desk.clerk)} == {"unknown-upload"}
    inbox.discard_draft(desk.ledger, desk.oscar, draft.id)
    inbox.send(desk.ledger, desk.olive, draft.id)
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    assert desk.cause(inbox.accept, desk.olive, draft.id) == "beyond-the-role"
    assert desk.cause(inbox.send_back, desk.olive, draft.id, "Mine") == "beyond-the-role"
    assert desk.cause(inbox.answer, desk.oscar, draft.id) == "unknown-upload"


def test_a_trusted_organisers_clean_report_needs_no_click_and_the_rest_wait(desk):
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    assert desk.sent().stage == "accepted"
    mended = desk.sent([(1, 2, 0), (3, 4, 0.5)], correction="Board 1 was reversed")
    newcomer = desk.sent([(1, "Fir, Fay", 1)], code="CUP", players={"Fir, Fay": "new"})
    assert (desk.concerns(mended), desk.concerns(newcomer)) == (["correction"], ["new member"])
    assert (newcomer.findings.new_players, inbox.accept_clean(desk.ledger, desk.clerk).accepted) == (["Fir, Fay"], [])
    desk.move_to("2026-12-16")
    assert all(inbox.accept(desk.ledger, desk.clerk, one.id).changed for one in (mended, newcomer))
    assert desk.verifies()


def test_a_report_in_place_of_a_withdrawn_one_waits_although_its_organiser_is_trusted(desk):
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    desk.sent()
    desk.do(desk.clerk, reports.withdraw, "OPEN", "The results are in doubt")
    again = desk.sent([(2, 1, 1), (4, 3, 1)])
    assert (again.stage, desk.concerns(again)) == ("waiting", ["correction"])


def test_each_clean_report_is_checked_again_when_all_are_accepted(desk):
    first, second = desk.sent(), desk.sent([(2, 1, 1)], code="CUP")
    desk.do(desk.clerk, tournaments.decline, "CUP", "No clocks")
    together = inbox.accept_clean(desk.ledger, desk.clerk)
    assert ([one.report.id for one in together.accepted], [one.id for one in together.left]) == (
        [first.id],
        [second.id],
    )
    assert desk.concerns(second) == ["event"]


def test_two_versions_of_a_report_both_need_a_look(desk):
    first, second = desk.sent(), desk.sent([(1, 2, 0), (3, 4, 0.5)])
    assert desk.concerns(first) == desk.concerns(second) == ["event"]
    assert inbox.accept_clean(desk.ledger, desk.clerk, [first.id]).accepted == []


def test_a_report_that_arrived_in_time_makes_a_list_that_is_not_out_yet(desk):
    sent = desk.sent()
    desk.move_to("2027-01-03")
    assert inbox.accept(desk.ledger, desk.clerk, sent.id).report.list_date == date(2027, 1, 1)
    desk.office.run("list", "publish", "--date", "2027-01-01", "--by", "Clerk")
    assert desk.office.listed("2027-01-01")[1]["games"] == 1
    assert [one for one in desk.office.read("audit", "report")["findings"] if one["signed_in"]] == []
    assert desk.verifies()


def test_a_report_that_waited_past_its_list_goes_on_the_next_or_a_revision(desk):
    sent = desk.sent()
    desk.move_to("2027-01-01")
    assert "reports-still-wait" in desk.office.causes("list", "publish", "--date", "2027-01-01", "--by", "Clerk")
    done = inbox.accept(desk.ledger, desk.clerk, sent.id)
    assert (done.report.list_date, done.warnings[-1].cause) == (date(2027, 3, 1), "list-published-meanwhile")
    desk.office.run("list", "reissue", "--include", "OPEN", "--reason", "It had arrived", "--by", "Clerk")
    outcome = desk.seen_by(desk.olive, sent)
    assert (outcome.stage, outcome.list_date, desk.verifies()) == ("rated", date(2027, 1, 1), True)


def test_the_deadline_goes_by_the_arrival_even_after_a_later_entry(fide):
    desk = Inbox(fide)
    sent = desk.sent()
    desk.move_to("2028-06-01")
    desk.do(desk.olive, tournaments.amend, "OPEN", {"place": "Cork"})
    assert desk.draft([(2, 1, 1)], code="CUP").findings.refusal.cause == "report-too-late"
    assert inbox.accept(desk.ledger, desk.clerk, sent.id).changed
    assert desk.verifies()


def test_no_section_is_missing_while_a_report_for_its_congress_waits(desk):
    def missing():
        return [one["code"] for one in desk.office.read("status")["missing_reports"]]

    for section in ("Major", "Minor", "Junior"):
        desk.office.run("tournament", "add-section", "OPEN", section, "--by", "Clerk")
    files = [
        api.Upload(f"{section}.csv", desk.office.games([game]).read_bytes())
        for section, game in (("Major", (1, 2, 1)), ("Minor", (3, 4, 1)))
    ]
    sent = inbox.send(desk.ledger, desk.olive, inbox.start_draft(desk.ledger, desk.olive, "OPEN", files).id).report
    assert missing() == ["CUP"]
    inbox.accept(desk.ledger, desk.clerk, sent.id)
    assert missing() == ["CUP", "OPEN-JUNIOR"]


def test_a_zip_of_sections_is_one_upload(desk):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(desk.office.games([(1, 2, 1)]), "Major.csv")
        archive.write(desk.office.games([(3, 4, 1)]), "Minor.csv")
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    draft = inbox.start_draft(desk.ledger, desk.olive, "OPEN", [api.Upload("open.zip", packed.getvalue())])
    assert [one.section for one in desk.ask(inbox.read_upload, desk.olive, draft.id).reports] == ["Major", "Minor"]
    assert inbox.send(desk.ledger, desk.olive, draft.id).report.stage == "accepted"
    sections = [one["code"] for one in desk.office.read("tournament", "show", "OPEN")["sections"]]
    assert [(desk.may(desk.olive, "appeal", c), desk.may(desk.oscar, "appeal", c)) for c in sections] == [(1, 0)] * 2
    assert desk.verifies()


def sent_card(desk, account, home, away, white, black, result, round=1, day="2027-01-20"):
    header = "round,date,white_team,black_team,white,black,result"
    file = desk.office.table(header, [[round, day, home, away, white, black, result]])
    draft = inbox.start_draft(desk.ledger, account, "LEAGUE", [api.Upload("card.csv", file.read_bytes())])
    return inbox.send(desk.ledger, account, draft.id).report


@pytest.mark.parametrize(
    ("card", "stage"),
    [
        (("North", "South", 1, 2, "1-0"), "waiting"),
        (("North A", "South", 1, 2, "1-0"), "waiting"),
        (("North A", "South", 1, 3, "1-0"), "waiting"),
        (("North", "South", 1, 2, "1-0", 2, "2027-01-28"), "waiting"),
        (("North", "South", 1, 3, "1-0", 2, "2027-01-21"), "waiting"),
        (("North", "East", 1, 3, "1-0", 2, "2027-01-21"), "accepted"),
        (("South", "North", 2, 1, "1-0", 2, "2027-01-28"), "accepted"),
        (("North", "East", 1, 3, "1-0", 2, "2027-01-28"), "accepted"),
        (("East", "West", 3, 4, "1-0"), "accepted"),
    ],
)
def test_a_withdrawn_card_does_not_come_back_unseen_however_it_is_written(desk, card, stage):
    desk.register("LEAGUE", date(2027, 1, 18), date(2027, 5, 1), system="team")
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    desk.move_to("2027-01-29")
    assert sent_card(desk, desk.olive, "North", "South", 1, 2, "1-0").stage == "accepted"
    desk.do(desk.clerk, reports.withdraw_card, "LEAGUE", "1", "The match was not played")
    again = sent_card(desk, desk.olive, *card)
    assert again.stage == stage
    if stage == "waiting":
        assert desk.concerns(again) == ["correction"]
        assert inbox.accept(desk.ledger, desk.clerk, again.id).changed


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_withdrawn_section_does_not_come_back_unseen_as_another(desk, is_replaced):
    for section in ("Major", "Minor"):
        desk.office.run("tournament", "add-section", "OPEN", section, "--by", "Clerk")
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    assert desk.sent(section="Major").stage == "accepted"
    major = desk.office.read("tournament", "show", "OPEN")["sections"][0]["code"]
    desk.do(desk.clerk, reports.withdraw, major, "The results are in doubt")
    if is_replaced:
        inbox.accept(desk.ledger, desk.clerk, desk.sent([(5, 6, 1)], section="Major").id)
    again = desk.sent([(2, 1, 1), (4, 3, 1)], section="Minor")
    assert (again.stage, desk.concerns(again)) == ("waiting", ["correction"])


def test_withdrawn_solvers_do_not_come_back_unseen_in_another_section(desk):
    def sent(section, score):
        file = api.Upload("scores.csv", f"id,score\n1,{score}\n2,20\n3,15\n".encode())
        draft = inbox.start_draft(desk.ledger, desk.olive, "SOLVE", [file], inbox.Answers(section=section))
        return inbox.send(desk.ledger, desk.olive, draft.id).report

    desk.office.open_with("2026-12-01", PLAYERS, "--pool", "solving", "--by", "Clerk")
    day = date(2027, 1, 18)
    desk.register("SOLVE", day, day, pool="solving", coefficient=Decimal(1), max_score=Decimal(90))
    for section in ("Major", "Minor"):
        desk.office.run("tournament", "add-section", "SOLVE", section, "--by", "Clerk")
    desk.move_to("2027-01-19")
    inbox.accept(desk.ledger, desk.clerk, sent("Major", 25).id)
    major = desk.office.read("tournament", "show", "SOLVE")["sections"][0]["code"]
    desk.do(desk.clerk, reports.withdraw, major, "The scores are in doubt")
    assert "correction" in desk.concerns(sent("Minor", 30))


def test_other_guests_are_not_taken_for_those_of_a_withdrawn_card(desk):
    def sent(home, away, member, guest):
        file = desk.office.table(
            "round,date,white_team,black_team,white,black,result", [[1, "2027-01-20", home, away, member, guest, "1-0"]]
        )
        answers = inbox.Answers(players={guest: "guest"})
        draft = inbox.start_draft(desk.ledger, desk.olive, "LEAGUE", [api.Upload("a.csv", file.read_bytes())], answers)
        return inbox.send(desk.ledger, desk.olive, draft.id).report

    desk.register("LEAGUE", date(2027, 1, 18), date(2027, 5, 1), system="team")
    desk.move_to("2027-01-29")
    inbox.accept(desk.ledger, desk.clerk, sent("North", "South", 1, "Zed, Gus").id)
    desk.do(desk.clerk, reports.withdraw_card, "LEAGUE", "1", "The match was not played")
    assert "correction" not in desk.concerns(sent("East", "West", 3, "Yew, Hal"))
    assert "correction" in desk.concerns(sent("North A", "South", 1, "Zed, Gus"))


def sent_boards(desk, *boards, **answers):
    """Each board is its round, its day in January, the teams, the players and the result."""
    rows = [[round, f"2027-01-{day}", *rest] for round, day, *rest in map(str.split, boards)]
    header = "round,date,white_team,black_team,white,black,result"
    cards = groupby(rows, key=lambda row: row[2])
    uploads = [api.Upload(f"{home}.csv", desk.office.table(header, list(card)).read_bytes()) for home, card in cards]
    draft = inbox.start_draft(desk.ledger, desk.olive, "LEAGUE", uploads, inbox.Answers(**answers))
    return inbox.send(desk.ledger, desk.olive, draft.id).report


@pytest.fixture
def league(desk):
    desk.register("LEAGUE", date(2027, 1, 14), date(2027, 5, 1), system="team")
    desk.move_to("2027-01-30")
    return desk


def test_games_between_other_guests_are_not_taken_for_withdrawn_ones(league):
    guests = dict.fromkeys(["Zed", "Yew"], "guest")
    first = sent_boards(league, "1 20 N S 1 2 1-0", "1 20 N S Zed Yew 1-0", players=guests)
    inbox.accept(league.ledger, league.clerk, first.id)
    league.do(league.clerk, reports.withdraw_card, "LEAGUE", "1", "The match was not played")
    guests = dict.fromkeys(["Oak", "Pine"], "guest")
    other = sent_boards(league, "1 20 E W 3 4 1-0", "1 20 E W Oak Pine 1-0", players=guests)
    assert "correction" not in league.concerns(other)


def test_a_return_match_does_not_wait_because_one_board_was_once_corrected(league):
    for result in ("1-0", "0-1"):
        card = sent_boards(league, "1 14 N S 1 2 1-0", f"1 14 N S 3 4 {result}", "1 14 N S 5 6 1-0")
        inbox.accept(league.ledger, league.clerk, card.id)
    assert league.concerns(sent_boards(league, "3 28 N S 1 2 1-0", "3 28 N S 3 4 1-0", "3 28 N S 5 6 0-1")) == []


def test_a_withdrawn_card_does_not_come_back_unseen_inside_a_longer_one(league):
    first = sent_boards(league, "1 14 N S 1 2 1-0", "1 14 N S 3 4 1-0")
    inbox.accept(league.ledger, league.clerk, first.id)
    league.do(league.clerk, reports.withdraw_card, "LEAGUE", "1", "The match was not played")
    boards = [f"3 28 N S {players} 1-0" for players in ("1 2", "3 4", "5 Zed", "6 Yew")]
    longer = sent_boards(league, *boards, players=dict.fromkeys(["Zed", "Yew"], "guest"))
    assert "correction" in league.concerns(longer)


def test_a_card_that_returns_beside_a_correction_is_named_too(league):
    inbox.accept(league.ledger, league.clerk, sent_boards(league, "1 20 N S 1 2 1-0", "1 20 E W 3 4 1-0").id)
    league.do(league.clerk, reports.withdraw_card, "LEAGUE", "N v S", "The match was not played")
    both = sent_boards(league, "1 20 N S 1 2 1-0", "1 20 E W 3 4 0-1")
    assert league.concerns(both) == ["correction", "correction"]


def test_a_later_part_that_only_has_the_number_of_a_withdrawn_one_does_not_wait(desk):
    def part(*rounds):
        rows = [[round, f"2027-01-{10 + 7 * round}", 1, 1 + round, "1-0"] for round in rounds]
        file = api.Upload("games.csv", desk.office.table("round,date,white,black,result", rows).read_bytes())
        through = date(2027, 1, 10 + 7 * rounds[-1])
        draft = inbox.start_draft(desk.ledger, desk.olive, "LONG", [file], inbox.Answers(through=through))
        return inbox.send(desk.ledger, desk.olive, draft.id).report

    desk.register("LONG", date(2027, 1, 17), date(2027, 5, 1))
    desk.do(desk.clerk, office.trust_organiser, desk.olive)
    desk.move_to("2027-02-01")
    assert [part(1).stage, part(2).stage] == ["accepted", "accepted"]
    desk.do(desk.clerk, reports.withdraw, "LONG", "Send them in one file")
    both = part(1, 2)
    assert desk.concerns(both) == ["correction"]
    inbox.accept(desk.ledger, desk.clerk, both.id)
    assert part(3).stage == "accepted"


def test_captains_send_cards_and_one_that_differs_waits(desk):
    card = partial(sent_card, desk)
    desk.register("LEAGUE", date(2027, 1, 18), date(2027, 5, 1), system="team")
    desk.do(desk.clerk, office.give_event, desk.oscar, "LEAGUE")
    desk.do(desk.clerk, office.trust_organiser, desk.oscar)
    desk.move_to("2027-01-21")
    waiting = card(desk.olive, "North", "South", 1, 2, "1-0")
    desk.move_to("2027-01-22")
    assert card(desk.oscar, "East", "West", 3, 4, "1-0").stage == "accepted"
    assert inbox.accept(desk.ledger, desk.clerk, waiting.id).changed
    assert desk.concerns(card(desk.oscar, "North", "South", 1, 2, "0-1")) == ["correction"]
    assert desk.verifies()


def test_uploads_have_limits(desk, monkeypatch):
    one = api.Upload("a.csv", b"x" * 10)
    assert desk.cause(inbox.start_draft, desk.olive, "OPEN", []) == "no-files"
    assert desk.cause(inbox.start_draft, desk.olive, "OPEN", [one] * (limits.MAX_FILES + 1)) == "too-many-files"
    old = desk.draft()
    for limit, cause in (
        ("ACCOUNT_BYTES", "too-much-waiting"),
        ("DRAFTS", "too-many-drafts"),
        ("UPLOAD_BYTES", "upload-too-large"),
    ):
        monkeypatch.setattr(limits, f"MAX_{limit}", 1)
        assert desk.cause(inbox.start_draft, desk.olive, "OPEN", [one]) == cause
    assert desk.cause(inbox.answer, desk.olive, old.id, inbox.Answers(confirmed=("all",))) == "bad-answer"
    for day, left in ("2026-12-28", 1), ("2026-12-29", 0):
        desk.move_to(day)
        inbox.drop_old_drafts(desk.ledger)
        assert len(desk.rows(schema.upload_files)) == left


def test_an_organiser_asks_for_a_waiver_and_the_event_is_then_theirs(desk):
    soon = api.Registration(name="Blitz night", start=date(2026, 12, 15), end=date(2026, 12, 15))
    assert desk.refusal(desk.oscar, tournaments.register, "SOON", soon) == "notice-too-short"
    desk.do(desk.oscar, reports.ask_for_waiver, "SOON", soon, "The hall came free", organiser="Oscar Invented")
    assert desk.office.read("status")["waiver_requests"][0]["reason"] == "The hall came free"
    later = soon.model_copy(update={"start": date(2027, 5, 1), "end": date(2027, 5, 1)})
    assert desk.refusal(desk.olive, tournaments.register, "SOON", later) == "not-your-event"
    desk.do(desk.chair, reports.grant, "SOON", "Once")
    assert desk.office.read("tournament", "show", "SOON")["organiser"] == "Oscar Invented"
    assert (desk.may(desk.oscar, "send a report", "SOON"), desk.verifies()) == (True, True)
