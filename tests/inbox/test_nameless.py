"""A file of bare ids shows whom they stand for."""

from ledger import api, inbox


def names_shown(desk, account, report):
    [read] = desk.ask(inbox.read_upload, account, report.id).reports
    return {row.name for row in read.crosstable.players}


def test_a_private_name_is_shown_only_to_staff(desk):
    desk.office.run("player", "amend", 3, "--private", "--by", "Clerk")
    desk.office.run("player", "amend", 4, "--member-code", "100011A", "--by", "Clerk")
    sent = desk.sent([(1, 2, 1), (3, "100011A", 0)])
    public = {"Ash, Anna (1)", "Birch, Ben (2)", "Dogwood, Dan (100011A)"}
    assert names_shown(desk, desk.olive, sent) == public | {"id 3"}
    assert names_shown(desk, desk.clerk, sent) == public | {"Cedar, Cora (3)"}


def test_a_corrections_notes_do_not_name_the_private_member_of_an_id(desk):
    desk.office.run("player", "amend", 3, "--private", "--by", "Clerk")
    inbox.accept(desk.ledger, desk.clerk, desk.sent([(1, 2, 1)]).id)
    notes = " ".join(desk.draft([(1, 2, 1), (3, 4, 0)], correction="A game was missing").findings.notes)
    assert ("Dogwood" in notes, "Cedar" in notes) == (True, False)


def test_an_id_that_was_answered_shows_the_member_chosen(desk):
    draft = desk.draft([(1, 77, 1), (88, 99, 0)], players={"id 77": 2, "id 88": "guest", "id 99": "new"})
    assert names_shown(desk, desk.olive, draft) == {"Ash, Anna (1)", "Birch, Ben (77)", "id 88", "id 99"}


def test_a_merged_id_shows_the_member_who_is_rated(desk):
    desk.office.run("player", "merge", 6, "--into", 3, "--reason", "One person", "--by", "Clerk")
    sent = desk.sent([(1, 6, 1)])
    assert names_shown(desk, desk.olive, sent) == {"Ash, Anna (1)", "Cedar, Cora (6)"}
    assert {move.id for move in desk.seen_by(desk.clerk, sent).findings.moves} == {1, 3}


def test_a_row_without_a_name_or_an_id(desk):
    file = api.Upload("table.csv", b"No,Name,1\n1,Ash,2w1\n2,,1b0\n")
    draft = inbox.start_draft(desk.ledger, desk.olive, "OPEN", [file])
    assert names_shown(desk, desk.olive, draft) == {"Ash", "No name"}


def test_a_code_that_changes_hands_while_the_report_waits_needs_another_look(desk):
    desk.office.run("player", "amend", 3, "--member-code", "100011A", "--by", "Clerk")
    sent = desk.sent([(1, "100011A", 1)])
    desk.office.run("player", "amend", 3, "--member-code", "100012B", "--by", "Clerk")
    desk.office.run("player", "amend", 4, "--member-code", "100011A", "--by", "Clerk")
    assert desk.cause(inbox.accept, desk.clerk, sent.id) == "needs-a-look"
    assert names_shown(desk, desk.clerk, sent) == {"Ash, Anna (1)", "Dogwood, Dan (100011A)"}
    assert inbox.accept(desk.ledger, desk.clerk, sent.id).changed
