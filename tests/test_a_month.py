"""A rating officer's month in the invented federation: from its mail to a reviewed, published list."""

import json
import re
from collections import Counter
from datetime import UTC, datetime
from email import message_from_bytes, policy

from cli.lifelike.packing import mailed
from ledger import accounts, inbox, titles
from ledger.overview import Ledger
from tests.support.office import Office


def intake(office, inbox):
    result = office.invoke("results", "intake", inbox, "--format", "json")
    return result.exit_code, {row["file"]: row for row in json.loads(result.stdout)["files"]}


def test_a_month(tmp_path, monkeypatch):
    office, mail = Office(tmp_path), tmp_path / "month"
    inbox, replies = mail / "inbox", mail / "inbox" / "replies"
    office.now = datetime(2026, 11, 26, 12, tzinfo=UTC)
    office.run("demo", "--lifelike", "--mail", mail)
    monkeypatch.setenv("RATING_LEDGER_BY", "Officer")

    # 1. The membership secretary's sheet has this month's new members.
    assert "Added 3 players, updated 0" in office.run("player", "import", mail / "members.csv").stdout

    # 2. The mail: one report came twice, one has a slip, one event was never registered, and three have strangers.
    status, files = intake(office, inbox)
    outcomes = Counter(row["outcome"] for row in files.values())
    assert (status, outcomes) == (1, {"recorded": 15, "repeat": 1, "faulty": 1, "waiting": 4})
    assert "abroad" in files["farhaven.trf"]["why"]
    # The cards came with the last match first, and are numbered in the order of play.
    cards = [re.search(r"card (\d) .*2026-11-0(\d)", files[f"cards/{n}.eml/card.csv"]["why"]) for n in (1, 2, 3)]
    assert [card.groups() for card in cards] == [("5", "4"), ("4", "3"), ("2", "2")]
    reply = message_from_bytes((replies / "Our cup.eml.reply.eml").read_bytes(), policy=policy.default)
    assert "piers.reedmace@example.org" in reply["To"] and "contradicts" in reply.get_content()

    # A real problem, and its one command: the chairman sees the request, and grants it.
    (request,) = office.read("status")["waiver_requests"]
    office.run("waiver", "grant", request["code"], "--reason", "The organiser is new", "--by", "Chair")

    # 3. The arbiters answer. The officer fills in the one map, saves the new mail, and runs intake again.
    header, visitor, newcomer = (replies / "players.csv").read_text(encoding="utf-8-sig").splitlines()
    filled_in = [header, newcomer.replace(",,", ",new,"), visitor.replace(",,", ",guest,")]
    (replies / "players.csv").write_text("\n".join(filled_in), encoding="utf-8")
    mended = {"fennimoor.trf": mend(inbox / "Our cup.eml")}
    (inbox / "Re Our cup.eml").write_bytes(mailed("Piers Reedmace", "Re: Our cup", mended))
    status, files = intake(office, inbox)
    assert (status, Counter(row["outcome"] for row in files.values())) == (0, {"recorded": 5, "repeat": 17})
    assert [path.name for path in replies.iterdir()] == ["players.csv"]
    assert len(office.read("player", "search", "Wrenfield")["players"]) == 1  # though she was new in two reports

    # The mail's sections are one congress, and the ZIP's rounds are one report.
    congress = office.read("tournament", "show", files["Congress results.eml/minor.pgn"]["code"])
    assert sorted(section["name"] for section in congress["sections"]) == ["Major", "Masters", "Minor"]
    juniors = office.entrants(files["Gullhaven U18.zip/round3.pgn"]["code"])
    assert sum(player["score"] for player in juniors.values()) == 4 * len(juniors) / 2

    # 4. The review, worst first.
    items = office.read("list", "review")["items"]
    assert (items[0]["kind"], items[0]["code"]) == ("screening flag", request["code"])
    kinds = Counter(item["kind"] for item in items)
    assert kinds >= Counter({"open appeal": 1, "missing report": 1, "matched by name": 6, "abroad": 1})

    # 5. On the first, every pool's list goes out, with every report in it and the movers that were foretold.
    office.now = datetime(2026, 12, 1, 9, tzinfo=UTC)
    office.run("list", "publish", "--due")
    lists = [office.read("list", "show", "--date", "2026-12-01", "--pool", p) for p in ("standard", "rapid", "blitz")]
    codes = {"-".join(filter(None, [row["code"], row["section"]])).upper() for row in files.values()}
    assert {code for listed in lists for code in listed["tournaments"]} >= codes
    before, after = office.ratings("2026-11-01"), office.ratings("2026-12-01")
    biggest = next(item for item in items if item["kind"] == "mover" and item["pool"] == "standard")
    moves = {id: abs(after[id] - before[id]) for id in before.keys() & after.keys()}
    assert moves[biggest["player"]] == max(moves.values())
    first_ratings = {item["player"] for item in items if item["kind"] == "first rating" and item["pool"] == "standard"}
    assert first_ratings == after.keys() - before.keys()
    assert office.read("audit", "verify")["ok"]


def mend(mail):
    """In the faulty file both players of one game have the win. The first of them gets a loss."""
    report = next(message_from_bytes(mail.read_bytes(), policy=policy.default).iter_attachments())
    lines = report.get_content().decode().splitlines()
    cells = (
        (number, start)
        for number, line in enumerate(lines)
        for start in range(91, len(line), 10)
        if line.startswith("001") and line[start + 7] == "1"
    )
    players = [line for line in lines if line.startswith("001")]
    number, start = next((n, s) for n, s in cells if players[int(lines[n][s : s + 4]) - 1][s + 7] == "1")
    lines[number] = lines[number][: start + 7] + "0" + lines[number][start + 8 :]
    return "\n".join(lines).encode()


def test_the_desk_has_work_for_each_role(tmp_path):
    office = Office(tmp_path)
    office.now = datetime(2027, 1, 1, 12, tzinfo=UTC)
    said = office.run("demo", "--lifelike", "--desk", "--mail", tmp_path / "month", "--address", "http://localhost:81")
    tokens = dict(re.findall(r"(\w+) +http://localhost:81/desk/invitation/(\S+)", said.stdout))
    with Ledger(office.db, lambda: office.now) as ledger, ledger.reading() as view:
        people = {role: accounts.invited(view, token, office.now) for role, token in tokens.items()}
        assert [person.role for person in people.values()] == list(tokens) == ["organiser", "officer", "chairman"]
        waiting = inbox.waiting_reports(view, people["officer"].id)
        own = inbox.sent_reports(view, people["organiser"].id)
        norms = list(titles.uncertified(view, view.state.tournaments.all()))
        assert len(titles.on_record(view.state)) == 1
    assert sum(report.is_clean for report in waiting) == 3
    assert sum(report.is_correction for report in waiting) == 1
    assert [bool(doubt.candidates) for report in waiting for doubt in report.findings.doubts] == [True]
    assert "sent back" in [report.stage for report in own]
    assert [norm.title for norm in norms] == ["IM"]
    assert office.read("player", "show", norms[0].id)["analysed"]
    assert len(office.read("status")["waiver_requests"]) == 1
    assert "statement.txt" in office.run("appeal", "show", next(r.code for r in own if r.stage == "accepted")).stdout
    assert office.read("audit", "verify")["ok"]
