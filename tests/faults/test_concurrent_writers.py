"""Eight processes write at the same moment, round after round."""

import os
from collections import Counter
from functools import partial

from tests.faults import child
from tests.faults.script import contents
from tests.support.scale import SOAK, report

WRITERS = 8


def together(office, commands):
    """Each child waits at a gate until all have been forked."""
    gate, opener = os.pipe()
    waits = [child.start(office, words, partial(os.read, gate, 1)) for words in commands]
    os.write(opener, bytes(len(commands)))
    endings = [wait() for wait in waits]
    os.close(gate)
    os.close(opener)
    return endings


def assert_one_winner(endings, refusal):
    assert sorted(ending.status for ending in endings) == [0] + [1] * (len(endings) - 1), endings
    assert all(refusal in ending.output for ending in endings if ending.status), endings


def one_round(office, number):
    """Three take the next free id, two want the same code, and three publish the same list. Five can succeed."""
    day = f"{2010 + number // 6}-{1 + 2 * (number % 6):02}-01"
    names = [f"Writer {number}{letter}" for letter in "abc"]
    register = ["tournament", "register", f"T{number}", "--start", "2027-06-01", "--end", "2027-06-01", "--name"]
    commands = [["player", "add", "--name", name] for name in names]
    commands += [[*register, "One"], [*register, "Other"], *[["list", "publish", "--date", day]] * 3]
    endings = together(office, commands)
    assert len(endings) == WRITERS
    assert_one_winner(endings[3:5], "already registered")
    assert_one_winner(endings[5:], "already published")
    assert office.read("tournament", "show", f"T{number}")["name"] == ("Other" if endings[3].status else "One")
    for name, ending in zip(names, endings, strict=False):
        assert ending.status == 0, ending
        id = ending.output.split("with the id ")[1].split(".")[0]
        assert office.read("player", "show", id)["name"] == name
    return ["refused as a repeat" if ending.status else "acknowledged and found" for ending in endings]


def test_eight_writers_lose_nothing_and_leave_no_gap(either):
    either.open_with("2009-11-01", {1: 2000, 2: 2100})
    before, counts = either.head(), Counter()
    for number in range(12 if SOAK else 1):
        counts.update(one_round(either, number))
    events, _ = contents(either)
    assert [event.seq for event in events] == list(range(1, before + counts["acknowledged and found"] + 1))
    either.run("audit", "verify")
    report(f"Eight writers on {'PostgreSQL' if '://' in either.db else 'SQLite'}", counts)
