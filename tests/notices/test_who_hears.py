"""Each notice reaches its people once, through a real mail server."""

import re
from datetime import date, time

from ledger import accounts, api, disputes, inbox, lists, notices, office, organising, reports, tournaments
from ledger.common.zones import zone_named
from ledger.store import schema
from scheduler.rounds import Rounds
from tests.notices.conftest import SITE, Federation
from tests.support.mail import body
from tests.support.office import Office

DECEMBER, JANUARY = "the standard list of 1 December 2026", "the standard list of 1 January 2027"


def last_to(federation, who):
    return next(one for one in reversed(federation.server.received) if one.envelope == [f"{who}@example.org"])


def test_a_month(on_either, tmp_path):
    federation, publish = on_either, Rounds(on_either.ledger, zone_named("UTC"), time()).run
    federation.do(federation.clerk, lists.enable)
    federation.register()
    assert federation.mailed() == [("olive", "Registered: Open (OPEN)")]
    assert federation.mailed("2026-11-25") == []
    assert [who for who, subject in federation.mailed("2026-11-26") if DECEMBER in subject] == ["clerk"]
    assert federation.mailed("2026-12-01") == []
    assert publish()
    assert federation.mailed() == [("chair", f"Bulletin: {DECEMBER}"), ("witness", f"Bulletin: {DECEMBER}")]

    assert federation.mailed("2026-12-12") == federation.mailed("2026-12-13", hour=6) == []
    assert federation.mailed("2026-12-13", hour=7) == [("olive", "A report is due: Open (OPEN)")]
    reminder = body(last_to(federation, "olive"))
    assert "the list of 1 January 2027, they must arrive by 31 December 2026" in reminder
    assert f"\n{SITE}/desk/events/OPEN\n" in reminder
    assert federation.mailed("2026-12-14") == []

    report = federation.send()
    assert federation.mailed() == [("olive", "Received: the report for Open (OPEN)")]
    assert report.sha256s[0] in body(last_to(federation, "olive"))
    for day in ("2026-12-15", "2026-12-16"):
        assert federation.mailed(day) == [("clerk", "Waiting on the desk: 1 report")]
    inbox.accept(federation.ledger, federation.clerk, report.id)
    assert federation.mailed() == [("olive", "Accepted: the report for Open (OPEN)")]

    assert federation.mailed("2026-12-26") == []
    [(who, subject)] = federation.mailed("2026-12-27")
    assert (who, subject.partition(":")[0]) == ("clerk", f"Review {JANUARY}")
    assert "rates one event. It will be published automatically" in body(last_to(federation, "clerk"))
    assert federation.mailed("2026-12-31") == federation.mailed("2027-01-01", hour=0) == []
    assert publish()
    bulletins = [(who, f"Bulletin: {JANUARY}") for who in ("chair", "witness")]
    assert federation.mailed() == sorted([*bulletins, ("olive", f"Rated on {JANUARY}")])

    [attached] = last_to(federation, "witness").iter_attachments()
    (kept := tmp_path / attached.get_filename()).write_bytes(attached.get_payload(decode=True))
    assert "OPEN  Open, 2026-12-12 to 2026-12-12" in kept.read_text()
    federation.office.run("audit", "verify", "--checkpoint", kept, "--public-key", tmp_path / "signing.key.pub")
    mailed = [one["Subject"] for one in federation.server.received if one.envelope == ["olive@example.org"]]
    assert federation.on_the_desk(federation.olive) == mailed[::-1]
    assert federation.on_the_desk(federation.oscar) == []


def test_a_report_that_does_not_come_has_a_last_call_for_each_list(federation):
    federation.do(federation.olive, organising.register_event, about(date(2026, 12, 12)), ["A", "B"])
    assert len(federation.mailed()) == 1
    heard = {}
    for day in ("2026-12-13", "2026-12-28", "2026-12-29", "2026-12-30", "2027-01-02", "2027-01-29", "2027-06-01"):
        heard[day] = [subject.partition(":")[0] for who, subject in federation.mailed(day) if who == "olive"]
    assert {day: subjects for day, subjects in heard.items() if subjects} == {
        "2026-12-13": ["A report is due"],
        "2026-12-29": ["Last days to report"],
        "2027-01-29": ["Last days to report"],
    }


def about(day, name="Congress"):
    return api.Registration(name=name, start=day, end=day)


def test_decisions_at_the_terminal_reach_the_organiser_with_their_reasons(federation):
    run = federation.office.run
    federation.register()
    federation.do(federation.olive, tournaments.add_section, "OPEN", "Major")
    federation.mailed()
    run("tournament", "reject", "OPEN", "--reason", "No venue", "--by", "Clerk")
    assert federation.mailed() == [("olive", "Rejected: Open (OPEN)")]
    assert "The reason given: No venue" in body(last_to(federation, "olive"))
    federation.do(federation.olive, disputes.lodge_appeal, "OPEN", "There is one")
    assert federation.mailed() == [
        ("chair", "An appeal to decide: Open (OPEN)"),
        ("olive", "Appeal received: Open (OPEN)"),
    ]
    run("appeal", "decide", "OPEN", "--uphold", "--reason", "It has a hall", "--by", "Chair")
    assert federation.mailed() == [
        ("chair", "Entered in your name at the terminal"),
        ("olive", "Appeal upheld: Open (OPEN)"),
    ]
    federation.register("CUP", "Cup", federation.oscar)
    federation.mailed("2026-12-12")
    run("results", "submit", "CUP", federation.office.games([(1, 2, 1)]), "--by", "Clerk")
    assert federation.mailed() == [("oscar", "Results recorded: Cup (CUP)")]


def test_a_report_that_is_sent_back_reaches_its_sender_alone(federation):
    federation.register()
    federation.do(federation.clerk, office.give_event, federation.oscar, "OPEN")
    federation.mailed("2026-12-12")
    inbox.send_back(federation.ledger, federation.clerk, federation.send().id, "Round 2 is missing")
    assert federation.mailed() == [
        ("olive", f"{what}: the report for Open (OPEN)") for what in ("Received", "Sent back")
    ]
    assert "Round 2 is missing" in body(last_to(federation, "olive"))


def test_organisers_hear_of_a_correction_or_a_withdrawal_but_not_the_reason(federation):
    def correct_by_file(account, games):
        file = api.Upload("games.csv", federation.office.games(games).read_bytes())
        draft = inbox.start_draft(federation.ledger, account, "OPEN", [file], inbox.Answers(correction="A secret"))
        inbox.accept(federation.ledger, federation.clerk, inbox.send(federation.ledger, account, draft.id).report.id)

    federation.register()
    federation.do(federation.clerk, office.give_event, federation.oscar, "OPEN")
    federation.mailed("2026-12-12")
    inbox.accept(federation.ledger, federation.clerk, federation.send().id)
    federation.mailed()
    both = [(who, "Results corrected: Open (OPEN)") for who in ("olive", "oscar")]
    federation.do(federation.clerk, reports.correct_result, "OPEN", 1, 1, "0", "A secret")
    assert federation.mailed() == both
    correct_by_file(federation.clerk, [(1, 2, 0.5), (2, 3, 0.5)])
    assert federation.mailed() == both
    correct_by_file(federation.olive, [(1, 2, 0.5), (2, 3, 1)])
    own = [("olive", f"{what}: the correction for Open (OPEN)") for what in ("Accepted", "Received")]
    assert federation.mailed() == [*own, both[1]]
    federation.do(federation.clerk, reports.withdraw, "OPEN", "A secret")
    assert federation.mailed() == [(who, "Results withdrawn: Open (OPEN)") for who in ("olive", "oscar")]
    assert "secret" not in "".join(map(body, federation.server.received))


def test_a_waiver_goes_to_the_chairman_and_its_answer_to_the_organiser(federation):
    federation.do(federation.olive, reports.ask_for_waiver, "LATE", about(date(2026, 11, 3), "Late"), "We forgot")
    assert federation.mailed() == [
        ("chair", "A waiver to decide: Late (LATE)"),
        ("olive", "Request received: a waiver for Late (LATE)"),
    ]
    federation.do(federation.chair, reports.refuse, "LATE", "Too late")
    assert federation.mailed() == [("olive", "Waiver refused: Late (LATE)")]
    federation.do(federation.chair, reports.grant, "LATE", "This once")
    assert federation.mailed() == [("olive", "Waiver granted: Late (LATE)")]


def test_a_chairman_hears_of_a_stated_act_even_if_the_next_closes_the_account(federation):
    federation.office.run("officer", "appoint", "Mallory Invented", "--role", "chairman", "--by", "Chair")
    federation.office.run("officer", "dismiss", "Chair", "--by", "Mallory Invented")
    assert federation.mailed() == [("chair", "Entered in your name at the terminal")]
    assert "Mallory Invented as chairman" in body(last_to(federation, "chair"))


def test_witnesses_get_each_revision_and_hear_of_an_annulment(federation):
    federation.configure(witnesses=["søren@example.org", "Chair@example.org"])
    federation.mailed("2026-12-01")
    federation.office.run("list", "publish", "--date", "2026-12-01", "--by", "Clerk")
    federation.office.run("list", "annul", "--from", "2026-12-01", "--reason", "Too early", "--by", "Chair")
    both = [(who, f"{what}: {DECEMBER}") for who in ("chair", "søren") for what in ("Annulled", "Bulletin")]
    assert federation.mailed() == sorted([*both, ("chair", "Entered in your name at the terminal")])
    assert "Too early" not in "".join(map(body, federation.server.received))


def test_users_text_stays_text(federation):
    name = "=?utf-8?q?x=0D=0ABcc:_evil@example.org?= <b>{0}</b> %s Ærø " + "long " * 20 + "end"
    federation.register(name=name)
    federation.do(federation.clerk, tournaments.reject, "OPEN", "One\r\n.\r\nRCPT TO:<evil@example.org>")
    assert federation.mailed() == [("olive", f"{what}: {name} (OPEN)") for what in ("Registered", "Rejected")]
    rejection = last_to(federation, "olive")
    assert (rejection["Bcc"], rejection.get_content_type()) == (None, "text/plain")
    assert name in body(rejection) and "One . RCPT TO:<evil@example.org>" in body(rejection)


def test_without_a_server_notices_are_on_the_desk_and_are_never_mailed_later(federation):
    federation.configure(by_mail=False)
    federation.register()
    assert federation.mailed() == []
    federation.register("CUP", "Cup")
    federation.configure()
    assert federation.mailed() == []
    assert federation.on_the_desk(federation.olive) == ["Registered: Cup (CUP)", "Registered: Open (OPEN)"]
    federation.mailed("2027-02-01")
    assert "Registered: Cup (CUP)" not in federation.on_the_desk(federation.olive)


def test_a_restored_ledger_mails_what_was_waiting_and_no_history(federation, tmp_path):
    federation.register()
    federation.mailed("2026-12-01")
    federation.office.run("list", "publish", "--date", "2026-12-01", "--by", "Clerk")
    federation.mailed()
    federation.do(federation.clerk, tournaments.reject, "OPEN", "No venue")
    notices.collect_entries(federation.ledger)
    federation.office.run("db", "rebuild")
    federation.office.run("db", "backup", backup := tmp_path / "backup.db")
    federation.office.run("audit", "export", export := tmp_path / "log.jsonl")
    assert "example.org" not in export.read_text()
    for source, expected in (backup, [("olive", "Rejected: Open (OPEN)")]), (export, []):
        copy = Office(tmp_path / source.stem)
        copy.now = federation.office.now
        copy.run("db", "restore", source)
        assert Federation(copy, federation.server).mailed() == expected


def test_an_erasure_reaches_notices_and_mail_that_waits(federation):
    federation.register()
    federation.register("CUP", "Cup", federation.oscar)
    federation.mailed("2026-12-01")
    federation.do(federation.clerk, tournaments.reject, "OPEN", "Cora Cedar is the arbiter")
    federation.do(federation.clerk, tournaments.reject, "CUP", "No venue")
    federation.office.run("list", "publish", "--date", "2026-12-01", "--by", "Clerk")
    notices.note_fault(federation.ledger, "list", "Cedar, Cora has no year of birth.")
    notices.collect_entries(federation.ledger)
    federation.office.run("player", "erase", 3, "--reason", "Asked", "--by", "Clerk")
    federation.do(federation.clerk, accounts.erase, federation.oscar)
    assert [who for who, _ in federation.mailed()] == ["chair", "chair", "clerk", "olive", "witness"]
    parts = (part for message in federation.server.received for part in message.walk() if not part.is_multipart())
    assert re.findall("Birch|Cedar", "".join(part.get_content() for part in parts)) == ["Birch", "Birch"]
    assert "Cedar" not in repr(federation.rows(schema.notices) + federation.rows(schema.alerts))
    assert federation.oscar not in [row.recipient for row in federation.rows(schema.notices)]
