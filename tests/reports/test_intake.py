"""Mail that must not be filed on a guess. All players are invented."""

import json
from datetime import UTC, date, datetime

import pytest

from ledger.formats.trf.writer import write_trf
from ledger.formats.values import Entrant, Game, ReportFile
from tests.support.office import Office

ONE, TWO = (Entrant(0, id, f"Invented {id}") for id in (1, 2))
DAY = date(2009, 7, 20)


class Mailroom(Office):
    def mail(self, filename, name="Harbour Open", players=(ONE, TWO), result="1", day=DAY, **header):
        report = ReportFile(tuple(players), (Game(1, 0, 1, result),), name=name, start=day, end=day, **header)
        (self.folder / "in" / filename).write_bytes(write_trf(report))

    def event(self, code, name, day=DAY):
        self.run("tournament", "register", code, "--name", name, "--start", day, "--end", day, "--on", "2009-06-01")

    def intake(self, *options):
        result = self.invoke("results", "intake", self.folder / "in", "--format", "json", *options)
        rows = json.loads(result.stdout)["files"]
        assert result.exit_code == any(row["outcome"] in ("waiting", "faulty") for row in rows)
        return [(row["outcome"], row["code"]) for row in rows]

    def written(self, name):
        return self.folder / "in" / "replies" / name


@pytest.fixture
def room(tmp_path):
    room = Mailroom(tmp_path).init()
    room.open_with("2009-07-01", {1: 2000, 2: 2000} | {id: {"name": "Twin, Ida", "rating": 1900} for id in (3, 4)})
    room.now = datetime(2009, 7, 28, tzinfo=UTC)
    (tmp_path / "in").mkdir()
    return room


@pytest.mark.parametrize(
    ("filename", "header", "code"),
    [
        ("x.trf", "48th HARBOUR Chess Open, 2009", "OPEN"),
        ("x.trf", "Acme Harbour Open", "OPEN"),
        ("hm09 final.trf", "Harbour", "HM09"),
        ("harbour_minor_2009.trf", "Harbour 2009", "HM09"),
        ("x.trf", "Harbour", None),  # either section
        ("x.trf", "Harbour Open B", None),
        ("meadow-open.trf", "Meadow Open", None),  # a word, and not the code
        ("HM09 results.trf", "Harbour Open", None),  # the code of one and the name of the other
        ("harbour major.trf", "Harbour", None),
    ],
)
def test_which_registration(room, filename, header, code):
    room.event("OPEN", "Harbour Open")
    room.event("HM09", "Harbour Minor")
    room.event("LATER", "Harbour Open", date(2009, 7, 27))
    room.mail(filename, header)
    assert room.intake() == [("recorded" if code else "waiting", code)]


def test_two_files_that_differ_both_wait_and_a_withdrawn_one_does_not_come_back(room):
    room.event("HO", "Harbour Open")
    room.mail("a.trf")
    room.mail("b.trf", result="0")
    assert room.intake() == [("waiting", "HO")] * 2
    room.run("results", "submit", "HO", room.folder / "in" / "b.trf")
    assert room.intake() == [("waiting", "HO"), ("repeat", "HO")]
    assert "correction" in room.written("a.trf.reply.txt").read_text()
    (room.folder / "in" / "a.trf").unlink()
    room.run("results", "withdraw", "HO", "--reason", "Wrong")
    head = room.head()
    assert room.intake() == [("repeat", "HO")] and room.head() == head


def test_the_same_results_are_not_rated_twice(room):
    for code in "A1", "B1":
        room.event(code, f"Event {code}")
        room.mail(f"{code}.trf")
    assert room.intake() == [("recorded", "A1"), ("waiting", "B1")]


def test_the_map_asks_of_each_report_which_namesake_played_and_whose_id_is_meant(room):
    twin = Entrant(0, None, "Twin, Ida")
    for code, player in ("A1", twin), ("B1", twin), ("C1", TWO._replace(name="Zwirn, Olga")):
        room.event(code, f"Event {code}")
        room.mail(f"{code}.trf", f"Event {code}", players=(ONE, player))
    assert room.intake() == [("waiting", code) for code in ("A1", "B1", "C1")]
    assert "Invented 2" not in room.written("C1.trf.reply.txt").read_text()
    header, a, b, c = room.written("players.csv").read_text(encoding="utf-8").splitlines()
    filled_in = [header, a.replace(",,", ",3,"), b.replace(",,", ",4,"), c]
    room.written("players.csv").write_text("\n".join(filled_in), encoding="utf-8")
    assert room.intake() == [("recorded", "A1"), ("recorded", "B1"), ("waiting", "C1")]
    assert (set(room.entrants("A1")), set(room.entrants("B1"))) == ({1, 3}, {1, 4})


def test_each_unregistered_section_is_one_request_until_a_chairman_answers(room):
    room.run("officer", "appoint", "Chair", "--role", "chairman", "--by", "Chair")
    room.run("officer", "appoint", "Officer", "--role", "officer", "--by", "Chair")
    room.mail("a.trf", players=(ONE, Entrant(0, None, "Newcomer, Nia")))
    room.mail("b.trf", players=(TWO, Entrant(0, 3, "Twin, Ida"), Entrant(0, 4, "Twin, Ida")))
    for _ in range(2):
        assert room.intake("--by", "Officer") == [("waiting", None)] * 2
    first, second = (request["code"] for request in room.read("status")["waiver_requests"])
    assert "Newcomer, Nia" in room.written("players.csv").read_text(encoding="utf-8")
    assert "not-a-chairman" in room.refusal("waiver", "grant", first, "--reason", "Fine", "--by", "Officer")
    room.run("waiver", "grant", first, "--reason", "Fine", "--by", "Chair")
    room.run("waiver", "refuse", second, "--reason", "Unheard of", "--by", "Chair")
    assert room.intake("--add-players", "--by", "Officer") == [("recorded", first), ("waiting", None)]
    assert "will not be rated" in room.written("b.trf.reply.txt").read_text()
    assert room.read("status")["waiver_requests"] == [] and room.read("audit", "verify")["ok"]


def test_a_foreign_host_excuses_no_event_among_members(room):
    room.mail("a.trf", host="FAR")
    assert room.intake() == [("waiting", None)]


def test_games_abroad_are_registered_once_however_many_files_come(room):
    players = ONE, *(Entrant(0, 4100000 + n, name, 2100) for n, name in enumerate(["Farwander, G", "Belloverde, N"]))
    for filename, result in ("a.trf", "1"), ("b.trf", "1"), ("c.trf", "0"):
        room.mail(filename, "Far Open", players, result, host="FAR")
    assert room.intake() == [(outcome, "FAR-OPEN-09") for outcome in ("recorded", "repeat", "waiting")]
    assert room.read("tournament", "show", "FAR-OPEN-09")["abroad"]


@pytest.mark.parametrize("filename", ["caf\udce9.trf", f"{'a' * 250}.trf"], ids=["not UTF-8", "long"])
def test_an_awkward_name_still_gets_its_reply(room, filename):
    room.mail(filename)
    assert room.intake() == [("waiting", None)]
    (reply,) = room.written("").iterdir()
    assert "chairman" in reply.read_text(encoding="utf-8")


def test_a_dry_run_writes_nothing_and_what_is_no_report_stops_nothing(room):
    room.event("HO", "Harbour Open")
    room.mail("a.trf")
    (room.folder / "in" / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00")
    (room.folder / "in" / ".DS_Store").write_bytes(b"\x00")
    (room.folder / "in" / "prizes.pdf").write_bytes(b"%PDF-1.7")
    head, expected = room.head(), [("recorded", "HO"), ("faulty", None)]
    assert room.intake("--dry-run") == expected
    assert room.head() == head and not room.written("").exists()
    assert room.intake() == expected
