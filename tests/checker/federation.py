"""A small federation whose every text and private particular can be recognised. All of it is invented."""

import json
from datetime import UTC, datetime
from hashlib import sha256

from checker.verdict import check
from ledger.store.chain import StoredEvent, event_hash

CHAIR, OFFICER = ["--by", "Zchair"], ["--by", "Zofficer"]
PRIVATE_JUNIOR, ERASED_JUNIOR, PRIVATE_ADULT, PRIVATE_BEGINNER, OPEN_JUNIOR, DUPLICATE = 3, 4, 5, 6, 7, 8
BORN = {PRIVATE_JUNIOR: 2013, ERASED_JUNIOR: 2012, PRIVATE_ADULT: 1957, PRIVATE_BEGINNER: 2015, OPEN_JUNIOR: 2011}


def build(office):
    office.now = datetime(2025, 3, 20, 12, tzinfo=UTC)
    office.init("--rulebook", "fide", "--by", "Zfounder")
    players = {
        id: {
            "name": f"Zname{id}, Zoe",
            "rating": 1500 + 10 * id,
            "birth_year": BORN.get(id, 1970),
            "fide_id": 7770000 + id,
        }
        for id in range(1, 9)
    }
    players[PRIVATE_BEGINNER]["total_games"] = 6
    players[DUPLICATE] |= {"rating": None, "birth_year": 2013}
    office.open_with("2025-01-01", players)
    office.open_with("2025-01-01", {1: {"rating": 2000, "name": "Zname1, Zoe"}}, "--pool", "solving")
    office.open_with("2025-01-01", {1: {"rating": 2000, "name": "Zname1, Zoe"}}, "--pool", "rapid")
    details = ["--name", "Zevent", "--organiser", "Zorganiser", "--arbiter", "Zarbiter", "--place", "Zplace"]
    for code, start, end in ("CUP", "01-10", "01-12"), ("BARRED", "01-10", "01-12"), ("OPEN", "03-01", "03-10"):
        office.run(
            "tournament",
            "register",
            code,
            *details,
            "--start",
            f"2025-{start}",
            "--end",
            f"2025-{end}",
            "--on",
            "2025-01-02",
        )
    games = [
        [1, 1, 3, "0-1"],
        [1, 2, 4, "1/2-1/2"],
        [1, 5, 6, "0-1"],
        [2, 7, 1, "1-0"],
        [2, 2, "Zguest, Zed", "1-0", 1600],
    ]
    report = office.table("round,white,black,result,black_rating", games)
    office.run("results", "submit", "CUP", report, "--guests", "--on", "2025-01-13")
    office.run("officer", "appoint", "Zchair", "--role", "chairman")
    office.run("officer", "appoint", "Zofficer", "--role", "officer", *CHAIR)
    office.run("tournament", "reject", "BARRED", "--reason", "Zreason", "--on", "2025-01-05", *OFFICER)
    office.run("appeal", "lodge", "BARRED", "--reason", "Zgrounds", "--on", "2025-01-06", *OFFICER)
    office.run(
        "player", "merge", DUPLICATE, "--into", PRIVATE_JUNIOR, "--reason", "Zreason", "--on", "2025-01-20", *OFFICER
    )
    office.run("list", "publish", "--date", "2025-02-01", "--on", "2025-02-01", *OFFICER)
    for id in PRIVATE_JUNIOR, PRIVATE_ADULT, PRIVATE_BEGINNER:
        office.run("player", "amend", id, "--private", *OFFICER)
    office.run("player", "erase", ERASED_JUNIOR, "--reason", "Zrequest", *OFFICER)
    office.export, office.history = written(office, "export"), written(office, "history")
    return office


def written(office, what):
    office.run("audit", what, path := office.folder / f"{what}.jsonl")
    return path


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def checked(folder, lines, *arguments):
    """The verdict on a file of these lines."""
    path = folder / "changed.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return check(path, *arguments)


def body_of(lines, type):
    """In a public history: that of the last such entry."""
    return [line["body"] for line in lines[1:] if line["type"] == type][-1]


def forged(previous, type, body, by="Zchair", on="2025-03-20", version=1):
    """A well-hashed row after another."""
    seq, recorded = previous["seq"] + 1, "2025-03-20T13:00:00.000000Z"
    row = StoredEvent(seq, seq, type, version, on, recorded, by, "forger", "", json.dumps(body))
    return row._replace(hash=event_hash(previous["hash"], row))._asdict()


def with_entries(export, entries):
    """An export's lines with forged entries after them, and without its personal text."""
    header, *rows = ({key: value for key, value in line.items() if key != "texts"} for line in lines_of(export))
    for entry in entries:
        rows.append(forged(rows[-1], *entry))
    return [header | {"events": rows[-1]["seq"], "hash": rows[-1]["hash"], "personal_text": False}, *rows]


SOME_DIGEST = sha256(b"invented").hexdigest()
