"""Entries that no command would make, with hashes that fit. Each is found at its event."""

import json
import shutil
import sqlite3
from contextlib import closing
from zoneinfo import ZoneInfo

import pytest

from checker.conduct import EVENTS
from ledger.events.codec import MODELS
from ledger.events.tournaments import Registration
from tests.checker.federation import SOME_DIGEST, checked, lines_of, with_entries
from tests.support.office import Office

WHY = {"reason": SOME_DIGEST}
MARCH = {"pool": "standard", "date": "2025-03-01"}


def step(type, code, *who_and_when, **fields):
    return type, {"code": code, **WHY, **fields}, *who_and_when


def registration(code, *who, type="tournament.registered", waiver=None, **changes):
    details = Registration.model_validate_json(
        json.dumps({"name": "Forged", "start": "2025-06-01", "end": "2025-06-02"} | changes)
    )
    return type, {"code": code, "registration": details.model_dump(mode="json"), "waiver": waiver}, *who


def report(games=((1, 0, 1),), roster=(1, 2), guests=(), code="OPEN", on="2025-03-20", table=None, **fields):
    number, white, black = zip(*games, strict=True)
    columns = {"round": number, "white": white, "black": black, "result": "1" * len(games)}
    table = table or {"kind": "games", "games": columns, "byes": {"round": [], "seat": [], "half_points": []}}
    body = {"code": code, "part": 1, "began": None, "through": None, "file": SOME_DIGEST, **fields}
    type = "results.corrected" if "reason" in fields else "results.submitted"
    return type, body | {"report": {"roster": roster, "guests": guests, "table": table}}, "Zchair", on


def publication(*who_and_when, **changes):
    rows = {key: [] for key in ("id", "rating", "k", "games", "status", "change", "correction", "adjustment")}
    body = {"revision": 1, "cutoff": "2025-03-01", "engine": 1, "reports": [], "rows": rows, "digest_version": 1}
    return "list.published", MARCH | body | {"digest": SOME_DIGEST} | changes, *who_and_when


def assignment(id=1, rating=1800, **changes):
    return "ratings.assigned", MARCH | WHY | {"rows": {"id": [id], "rating": [rating], "total_games": [None]}} | changes


def opening(**changes):
    rows = {key: [] for key in ("id", "rating", "k", "total_games", "status")}
    newcomers = {key: [] for key in ("id", "games", "score", "average")}
    body = {"piece": 1, "pieces": 1, "file": SOME_DIGEST, "rows": rows, "newcomers": newcomers, "reason": None}
    return "list.imported", MARCH | body | changes


def particulars(id, born):
    blank = dict.fromkeys(("name", "federation", "sex", "title", "fide_id"), (None,))
    return {"players": blank | {"id": [id], "birth_year": [born], "private": [False]}}


def merge(duplicate, into, *who_and_when):
    return "player.merged", {"duplicate": duplicate, "into": into, **WHY}, *who_and_when


LATE = {"start": "2025-03-21", "end": "2025-03-21"}
SOLVING = {"pool": "solving", "coefficient": "2", "max_score": "30"}
HOLD, RELEASE = ("list.held", MARCH | WHY), ("list.released", MARCH | WHY)
ACKNOWLEDGED = {"event": 1, "hash": SOME_DIGEST, "faults": [], "covers": [], "digest": None, **WHY}

UPHELD = step("appeal.upheld", "BARRED")
DISMISSED = step("appeal.dismissed", "BARRED")
WON = [step("tournament.declined", "CUP", "Zofficer"), step("appeal.lodged", "CUP"), step("appeal.upheld", "CUP")]
COMPLAINT = {"number": 1, "player": 1, **WHY}
TITLE = {"player": 1, "title": "GM", "since": "2025-03-01"}
NORM = {"player": 1, "norm": {"start": "2025-01-10", "end": "2025-01-12"}}
REQUEST = {"proposed_code": "STRAY", **WHY}


def by_an_officer(entry):
    """In the version that the stricter rules bind."""
    return *entry[:2], "Zofficer", "2025-03-20", 2


# What the last entry is found to be, and the entries. Any before the last are allowed.
FORGERIES = {
    "author was not an officer": [step("appeal.upheld", "CUP", "Stranger")],
    "No appeal for CUP was open": [step("appeal.upheld", "CUP")],
    "Only a chairman may": [("officer.appointed", {"name": "Zofficer", "role": "chairman"}, "Zofficer")],
    "the notice was not waived": [registration("LATE", **LATE)],
    "waived by someone who was not a chairman": [registration("LATE2", "Zofficer", waiver=SOME_DIGEST, **LATE)],
    "had to be registered by 2025-03-11": [registration("NORMS", start="2025-04-10", norms=True)],
    "41 games in round 1": [report([(1, 0, 1)] * 41)],
    "published during a hold": [HOLD, publication()],
    "dated 2099-01-01, after the day": [step("tournament.declined", "CUP", "Zchair", "2099-01-01")],
    "against their own decision": [step("appeal.dismissed", "BARRED", "ZOFFICER")],
    "scheduler may only publish": [step("tournament.declined", "CUP", "scheduler")],
    "automatic publication was off": [publication("scheduler")],
    "dismisses the last chairman": [("officer.dismissed", {"name": "Zchair"})],
    "someone who was not an officer": [("officer.dismissed", {"name": "Nobody"})],
    "without a chairman": [("officer.appointed", {"name": "Zchair", "role": "officer"})],
    "under the scheduler's name": [("officer.appointed", {"name": "Scheduler", "role": "officer"})],
    "had not yet happened": [("fault.acknowledged", ACKNOWLEDGED | {"event": 999})],
    "code cup was already registered": [registration("cup")],
    "ends before it starts": [registration("BACK", end="2025-05-01")],
    "coefficient is not one": [registration("STEEP", **SOLVING | {"coefficient": "40"})],
    "no rapid rules": [registration("EARLY", pool="rapid", start="2001-01-01")],
    "had to be registered by 2025-01-29": [registration("OPEN", type="tournament.amended", start="2025-02-01")],
    "out of the pool that rated it": [registration("CUP", type="tournament.amended", pool="rapid")],
    "Its congress, NONE, was never registered": [registration("S", congress="NONE", section="Open")],
    "not within the dates of its congress": [registration("C"), registration("S", congress="C", end="2025-06-03")],
    "S is itself a section": [registration("C"), registration("S", congress="C"), registration("T", congress="S")],
    "changes which congress": [registration("C"), registration("C", type="tournament.amended", congress="CUP")],
    "in being abroad": [registration("C"), registration("S", congress="C", abroad=True)],
    "had to be registered by 2025-03-12": [
        registration("C", start="2025-04-11"),
        registration("S", congress="C", start="2025-04-11", norms=True),
    ],
    "could not return to good standing": [
        *(registration("C"), registration("S", congress="C")),
        *(step("tournament.rejected", "C"), step("tournament.rejected", "S"), step("tournament.reinstated", "S")),
    ],
    "NONE was never registered": [step("tournament.declined", "NONE")],
    "could no longer be rejected": [step("tournament.rejected", "CUP")],
    "could no longer be cancelled": [step("tournament.cancelled", "CUP")],
    "BARRED was already rejected": [step("tournament.declined", "BARRED")],
    "not one of the fixed list": [step("tournament.declined", "CUP", ground="Zofficer's dislike")],
    "nothing to reinstate": [step("tournament.reinstated", "CUP")],
    "nothing to appeal against": [step("appeal.lodged", "CUP")],
    "was already dismissed": [step("appeal.dismissed", "BARRED"), step("appeal.lodged", "BARRED")],
    "before the previous entry": [step("tournament.declined", "CUP", "Zchair", "2025-01-03")],
    "could take no report": [step("tournament.cancelled", "OPEN"), report()],
    "already had its whole report": [report(code="CUP")],
    "no such report to correct": [report(**WHY)],
    "no such report to withdraw": [step("results.withdrawn", "OPEN", from_part=1)],
    "no such report to keep as history": [step("results.kept_as_history", "CUP", part=2)],
    "No standard list was in force": [
        (*registration("SPANS", start="2024-12-30", end="2025-01-02"), "Zchair", "2024-11-01"),
        (*report(code="SPANS", on="2025-01-03"), 3),
    ],
    "Two guests have the same number": [
        report(roster=(0, 0), guests=[{"seat": seat, "name": None, "rating": 1500, "number": 1} for seat in (0, 1)])
    ],
    "moves the end of the part": [report(code="CUP", through="2025-01-11", **WHY)],
    "part 1 was next": [report(part=3)],
    "does not fit the tournament's dates": [report(through="2025-03-15")],
    "dated before the end": [report(on="2025-03-05")],
    "too late to be rated": [
        (*registration("OLD", start="2024-01-10", end="2024-01-10"), "Zchair", "2024-01-01"),
        report(code="OLD"),
    ],
    "Player 99 was not in the register": [report(roster=(1, 99))],
    "Player 3 is in the report twice": [report(roster=(3, 8))],
    "paired with themselves": [report([(1, 0, 0)])],
    "at a guest's rating": [report(guests=[{"seat": 1, "name": None, "rating": 2700}])],
    "impossible rating": [report(roster=(1, 0), guests=[{"seat": 1, "name": None, "rating": 9000}])],
    "does not suit the standard pool": [report(table={"kind": "solving", "scores": ["1", "2"]})],
    "between 0 and the maximum": [
        (*registration("SOLVE", start="2025-03-01", end="2025-03-01", **SOLVING), "Zchair", "2025-01-01"),
        report(code="SOLVE", table={"kind": "solving", "scores": ["1", "31"]}),
    ],
    "so they are two people": [merge(1, 2)],
    "not two players of their own": [merge(8, 1)],
    "last merge or unmerge": [("player.unmerged", {"duplicate": 8}, "Zchair", "2025-01-02")],
    "not merged into anyone": [("player.unmerged", {"duplicate": 1})],
    "already in the register": [("players.registered", particulars(1, 2012))],
    "had not yet come": [("players.amended", particulars(1, 2030) | {"source": "staff"})],
    "not between 1400 and 4000": [assignment(rating=1000)],
    "No computed standard list has the date": [assignment(date="2025-03-15")],
    "after a later or a computed list": [opening()],
    "without a reason": [opening(date="2025-01-01")],
    "imported before its date": [opening(pool="blitz", date="2026-01-01")],
    "before any list is computed": [("list.withdrawn", MARCH | WHY | {"date": "2025-01-01"})],
    "already on hold": [HOLD, HOLD],
    "not on hold": [RELEASE],
    "was not the next one": [("list.held", MARCH | WHY | {"date": "2025-05-01"})],
    "did not wait for the standard list": [publication(pool="rapid")],
    "goes against a decided appeal": [DISMISSED, by_an_officer(step("tournament.reinstated", "BARRED"))],
    "against a decided appeal, and": [UPHELD, by_an_officer(step("tournament.declined", "BARRED"))],
    "a decided appeal, and its": [*WON, by_an_officer(step("results.withdrawn", "CUP", from_part=1))],
    "decided appeal, and its author": [*WON, by_an_officer(report(code="CUP", **WHY))],
    "repeats the results of CUP": [
        *WON[:2],
        step("appeal.dismissed", "CUP"),
        report(code="CUP", **WHY),
        by_an_officer(report()),
    ],
    "complaint 1 was next": [("complaint.lodged", COMPLAINT | {"number": 2})],
    "No such complaint was open": [("complaint.lodged", COMPLAINT), *[("complaint.decided", COMPLAINT)] * 2],
    "dated before the complaint": [
        ("complaint.lodged", COMPLAINT),
        ("complaint.decided", COMPLAINT, "Zchair", "2025-03-19"),
    ],
    "STRAY was already taken": [("waiver.requested", REQUEST)] * 2,
    "No request for a waiver was open": [("waiver.refused", REQUEST)],
    "a chairman may do this": [("waiver.requested", REQUEST), ("waiver.refused", REQUEST, "Zofficer")],
    "chairman may do this, and": [("title.awarded", TITLE, "Zofficer")],
    "holds from 2026-01-01": [("title.awarded", TITLE | {"since": "2026-01-01"})],
    "dates are out of order": [("norm.recorded", NORM | {"norm": {"start": "2025-03-01", "end": "2025-04-01"}})],
    "is in no report of OPEN": [("norm.certified", NORM | {"code": "OPEN"})],
    "no such norm": [("norm.certified", NORM | {"code": "CUP"}), ("norm.revoked", {"player": 1, "event": 1})],
    "could not be annulled": [("list.annulled", MARCH | WHY | {"date": "2025-02-01"})],
}


@pytest.mark.parametrize("fault", FORGERIES)
def test_the_checker_finds_a_forged_entry(federation, tmp_path, fault):
    lines = with_entries(federation.export, FORGERIES[fault])
    problems = checked(tmp_path, lines).problems
    assert {problem.event for problem in problems} == {lines[-1]["seq"]}
    assert any(fault in problem.message for problem in problems), problems


def ledger_with(federation, folder, entries):
    office = Office(folder)
    shutil.copyfile(federation.db, office.db)
    rows = with_entries(federation.export, entries)[-len(entries) :]
    with closing(sqlite3.connect(office.db)) as connection, connection:
        for row in rows:
            connection.execute(f"INSERT INTO events ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    return office, rows[-1]["seq"]


@pytest.mark.parametrize("fault", list(FORGERIES)[:14])
def test_verify_reports_it_by_event(federation, tmp_path, fault):
    office, event = ledger_with(federation, tmp_path, FORGERIES[fault])
    result = office.invoke("audit", "verify", "--format", "json")
    assert result.exit_code == 1
    assert any(p["event"] == event and fault in p["message"] for p in json.loads(result.stdout)["problems"])


@pytest.mark.parametrize(
    ("change", "fault"),
    [({"k_established": 50}, "not marked as retroactive"), ({"list_months": [1, 7]}, "moves the dates")],
)
def test_rules_that_change_the_past(federation, tmp_path, change, fault):
    adopted = json.loads(lines_of(federation.export)[2]["body"])
    for edition in adopted["book"]["standard"]:
        edition |= change
    problems = checked(tmp_path, with_entries(federation.export, [("rules.adopted", adopted)])).problems
    assert any(fault in problem.message for problem in problems)


def test_an_appeal_after_the_rule_books_limit(federation, tmp_path):
    adopted = json.loads(lines_of(federation.export)[2]["body"]) | {"retroactive": True, **WHY}
    adopted["book"]["standard"][-2:] = [edition | {"appeal_days": 7} for edition in adopted["book"]["standard"][-2:]]
    declined = ("rules.adopted", adopted), step("tournament.declined", "CUP", "Zchair", "2025-03-12")
    for day, faults in ("2025-03-19", []), ("2025-03-20", ["The appeal came too late: its last day was 2025-03-19."]):
        lines = with_entries(federation.export, [*declined, step("appeal.lodged", "CUP", "Zchair", day, 2)])
        assert [problem.message for problem in checked(tmp_path, lines).problems] == faults


def test_what_the_first_releases_library_allowed_still_passes(federation, tmp_path):
    entries = [
        registration("FAR", start="9999-01-01", end="9999-01-02", system="match", match_games=-2),
        ("scheduler.enabled", {}, "Zchair", "1066-10-14"),
        DISMISSED,
        step("tournament.reinstated", "BARRED", "Zofficer"),
    ]
    assert checked(tmp_path, with_entries(federation.export, entries)).problems == []


@pytest.mark.parametrize("by", ["Zchair", "Zofficer"])
def test_a_fault_that_a_chairman_acknowledges_is_shown_apart(federation, tmp_path, by):
    late = registration("LATE", **LATE)
    faulty = with_entries(federation.export, [late])[-1]
    noted = ACKNOWLEDGED | {"event": faulty["seq"], "hash": faulty["hash"], "covers": ["entry"]}
    verdict = checked(tmp_path, with_entries(federation.export, [late, ("fault.acknowledged", noted, by)]))
    assert [fault.event for fault in verdict.acknowledged] == [faulty["seq"]]
    assert verdict.ok == (by == "Zchair")


@pytest.mark.parametrize("zones_known", [True, False])
def test_a_day_is_that_of_the_ledgers_zone(tmp_path, monkeypatch, zones_known):
    office = Office(tmp_path).init("--timezone", "Pacific/Auckland")  # at noon UTC it is the next day there
    office.open_with("2026-12-01", {1: 2000})
    if not zones_known:
        monkeypatch.setattr("checker.record.ZoneInfo", lambda name: ZoneInfo("No/Such_Zone"))
    assert office.read("audit", "verify")["ok"]


def test_the_checker_knows_every_event():
    assert {(type, version) for type, (last, _) in EVENTS.items() for version in range(1, last + 1)} == set(MODELS)
