"""Appeals as a chairman meets them. All players are invented."""

from hashlib import sha256

import pytest

CHAIR, OFFICER = ("--by", "Chair"), ("--by", "Officer")
WHY = ("--reason", "Because")
GAMES = [(1, 2, 1), (1, 3, 0.5)]


@pytest.fixture
def declined(office, monkeypatch):
    """Player 1 beats an equal and draws with another. K is 15, so the win is worth 7.5."""
    monkeypatch.setenv("RATING_LEDGER_BY", "Officer")
    office.run("officer", "appoint", "Chair", "--role", "chairman", *CHAIR)
    office.run("officer", "appoint", "Officer", "--role", "officer", *CHAIR)
    office.open_with("2009-07-01", dict.fromkeys((1, 2, 3, 4), 2000))
    office.play("CUP", "2009-07-20", GAMES, "--organiser", "Orla <Invented>")
    office.run("tournament", "decline", "CUP", "--reason", "No clocks", "--on", "2009-07-25")
    return office


def decided(office, outcome):
    office.run("appeal", "lodge", "CUP", "--reason", "There were clocks", "--on", "2009-07-26")
    office.run("appeal", "decide", "CUP", outcome, "--reason", "The photographs", "--on", "2009-07-27", *CHAIR)
    return office


def moves(office):
    return {row["id"]: row["difference"] for row in office.read("appeal", "show", "CUP")["if_upheld"]}


def test_one_view_has_the_whole_case_of_an_event_not_yet_rated(declined):
    (photo := declined.folder / "clocks.jpg").write_bytes(b"clocks")
    declined.run("appeal", "lodge", "CUP", "--reason", "There were clocks", "--evidence", photo, "--on", "2009-07-26")
    head, shown = declined.head(), declined.run("appeal", "show", "CUP").stdout
    for words in "No clocks", "Orla <Invented>", "There were clocks", sha256(b"clocks").hexdigest(), "No flags":
        assert words in shown
    assert moves(declined) == {1: 8, 2: -7, 3: 0}
    assert declined.head() == head and declined.read("tournament", "show", "CUP")["status"] == "declined"


def test_for_a_rated_event_the_view_foretells_the_list_with_later_opponents_too(declined):
    declined.run("tournament", "reinstate", "CUP", *WHY, "--on", "2009-07-26")
    declined.publish("2009-09-01")
    declined.play("LATER", "2009-09-20", [(1, 4, 0.5)] * 8, "--system", "match")
    declined.run("tournament", "decline", "CUP", *WHY, "--on", "2009-09-25")
    declined.run("appeal", "lodge", "CUP", *WHY, "--on", "2009-09-26")
    foretold = moves(declined)
    without = {row["id"]: row["rating"] for row in declined.read("list", "preview")["players"]}
    declined.run("appeal", "decide", "CUP", "--uphold", *WHY, "--on", "2009-09-27", *CHAIR)
    moved = {id: row["rating"] - without[id] for id, row in declined.publish("2009-11-01").items()}
    assert foretold == {id: move for id, move in moved.items() if move} and foretold[4] == 1


def test_a_rule_book_may_set_a_deadline(declined):
    book = declined.folder / "book.toml"
    book.write_text('name = "ours"\nextends = "fide-2009"\n[[standard]]\neffective = 2009-07-02\nappeal_days = 14\n')
    declined.run("rules", "adopt", book, "--retroactive", *WHY)
    assert "the last day for it was 2009-08-08" in declined.refused(
        "appeal", "lodge", "CUP", *WHY, "--on", "2009-08-09"
    )
    declined.run("appeal", "lodge", "CUP", *WHY, "--appellant", "Ann Invented", "--on", "2009-08-08")
    (appeal,) = declined.read("appeal", "list")["appeals"]
    assert (appeal["deadline"], appeal["appellant"]) == ("2009-08-08", "Ann Invented")


@pytest.mark.parametrize(
    ("outcome", "command"),
    [
        ("--dismiss", "tournament reinstate CUP --reason Because"),
        ("--dismiss", "results submit AGAIN SAME"),
        ("--uphold", "tournament decline CUP --reason Because"),
        ("--uphold", "tournament reject CUP --reason Because"),
        ("--uphold", "results withdraw CUP --reason Because"),
        ("--uphold", "results correct CUP FEWER --reason Because"),
        ("--uphold", "tournament amend CUP --end 2030-01-01"),
    ],
)
def test_only_a_chairman_goes_against_a_decided_appeal(declined, outcome, command):
    office = decided(declined, outcome)
    office.register("AGAIN", "2009-07-21")
    files = {"SAME": office.games(GAMES), "FEWER": office.games(GAMES[1:])}
    words = [files.get(word, word) for word in command.split()] + ["--on", "2009-07-28"]
    assert "not-a-chairman" in office.refusal(*words)
    office.run(*words, *CHAIR)
    assert office.read("audit", "verify")["ok"]


def test_a_backfill_is_no_way_round_a_dismissed_appeal(declined):
    office = decided(declined, "--dismiss")
    row = ["AGAIN", "Again", "2009-07-21", "2009-07-21", "swiss", "2009-05-01", "2009-07-28", office.games(GAMES).name]
    manifest = office.table("code,name,start,end,system,registered,received,file", [row])
    assert "line 2, AGAIN: Only a chairman may go against the appeal for CUP" in office.refused("backfill", manifest)
    office.run("backfill", manifest, *CHAIR)
    assert office.read("audit", "verify")["ok"]


def test_an_officer_still_mends_a_result_after_an_appeal(declined):
    office = decided(declined, "--uphold")
    office.run("results", "correct", "CUP", office.games([(1, 2, 0), (1, 3, 0.5)]), *WHY)
    office.run("tournament", "amend", "CUP", "--place", "Elsewhere")
    assert office.read("audit", "verify")["ok"]


@pytest.mark.parametrize(
    ("outcome", "words"),
    [("--uphold", "will be rated on the list of 1 September 2009"), ("--dismiss", "no further appeal")],
)
def test_the_letter(declined, outcome, words):
    letter = declined.folder / "letter.html"
    assert "no-appeal" in declined.refusal("appeal", "letter", "CUP", letter)
    decided(declined, outcome).run("appeal", "letter", "CUP", letter)
    text = letter.read_text(encoding="utf-8")
    assert all(part in text for part in (words, "Orla &lt;Invented&gt;", "No clocks", "The photographs"))
    declined.run("audit", "verify", "--checkpoint", letter)


def test_a_complaint_is_kept_with_its_outcome_and_its_correction(declined):
    office = decided(declined, "--uphold")
    office.publish("2009-09-01")
    office.run("complaint", "lodge", 2, "--tournament", "cup", "--reason", "I won that game")
    office.run("complaint", "lodge", 4, "--reason", "It is too low")
    office.run("complaint", "lodge", 3, "--reason", "It is too high")
    assert [c["number"] for c in office.read("status")["open_complaints"]] == [1, 2, 3]
    office.run("complaint", "decide", 1, "--uphold", "--reason", "The scoresheet agrees")
    office.run("complaint", "decide", 3, "--dismiss", *WHY)
    office.run("results", "correct", "CUP", office.games([(1, 2, 0), (1, 3, 0.5)]), *WHY)
    correction = office.head()
    office.run("results", "correct", "CUP", office.games([(1, 2, 0), (1, 3, 1)]), *WHY)
    found = office.read("complaint", "list")["complaints"]
    assert [(c["outcome"], [one["event"] for one in c["corrections"]]) for c in found] == [
        ("upheld", [correction]),
        ("open", []),
        ("dismissed", []),
    ]
    assert "lodge a new one" in office.refused("complaint", "decide", 1, "--dismiss", *WHY)
    assert "no complaint 9" in office.refused("complaint", "decide", 9, "--dismiss", *WHY)
    assert sum(f["kind"] == "complaint" for f in office.read("audit", "report")["findings"]) == 5
    office.run("player", "erase", 2, *WHY)
    first = office.read("complaint", "list")["complaints"][0]
    assert (first["name"], first["grounds"], first["reason"], first["outcome"]) == (None, None, None, "upheld")
    assert office.read("audit", "verify")["ok"]


def test_games_abroad_need_no_notice(declined):
    late = "--name", "Far Open", "--start", "2009-08-01", "--end", "2009-08-02", "--on", "2009-08-05"
    assert "notice-too-short" in declined.refusal("tournament", "register", "FAR", *late)
    declined.run("tournament", "register", "FAR", *late, "--abroad")
    assert "notice-too-short" in declined.refusal("tournament", "amend", "FAR", "--not-abroad")
    assert "abroad" in [finding["kind"] for finding in declined.read("audit", "report")["findings"]]
    assert declined.read("audit", "verify")["ok"]
