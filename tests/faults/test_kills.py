"""Writing commands are killed at random moments, and given again until they are on record."""

import signal
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import Engine, event

from ledger.store import log
from tests.faults import child
from tests.faults.script import assert_sound, is_done
from tests.faults.stages import STAGES, WRITING, Stages
from tests.support.office import Office
from tests.support.scale import SOAK, report

KILLS = 500 if SOAK else 5  # on each database
KILLS_PER_COMMAND = 6 if SOAK else 1
# Most kills are aimed where they could do harm.
AIM = [1, 2, 5, 4, 1]


def timed(office, step):
    """How long each stage of a command takes when it is left alone."""
    stages = Stages()
    assert child.start(office, step.words, stages.follow)().status == 0
    return stages.durations(time.monotonic())


def file_bytes(office):
    return Path(office.db).read_bytes() if "://" not in office.db and Path(office.db).exists() else b""


def attempt(office, step, durations, rng, counts):
    """Gives the command once, with a deadly timer, and says whether it is now on record."""
    stages, fatal, before = Stages(), rng.choices(range(len(STAGES)), AIM)[0], file_bytes(office)
    ending = child.start(office, step.words, partial(stages.follow, fatal, rng.random() * durations[fatal]))()
    assert ending.status in (0, -signal.SIGALRM), f"{step.words}: {ending}"
    touched = file_bytes(office) != before
    done = is_done(office, step, ending)
    if ending.status:
        counts.update(["kills", f"landed {STAGES[stages.reached()]}", "on record" if done else "not on record"])
        if touched and not done:
            counts["left SQLite's file changed, and not on record"] += 1
    else:
        # It outran its timer, so the machine was busier when it was timed.
        durations[:] = map(min, durations, stages.durations(time.monotonic()))
    return done


def test_a_killed_command_is_whole_or_absent(tmp_path, new_target, rehearsals):
    unharmed, steps = rehearsals(new_target)
    rng, counts, office = Random(1), Counter(), Office(tmp_path, new_target())
    timings = [timed(office, step) for step in steps]
    while counts["kills"] < KILLS or not counts[f"landed {STAGES[WRITING]}"]:
        assert counts["ledgers verified"] < KILLS, "The kills do not land."
        office = Office(tmp_path, new_target())
        for step, durations in zip(steps, timings, strict=True):
            if not any(attempt(office, step, durations, rng, counts) for _ in range(KILLS_PER_COMMAND)):
                office.run(*step.words)
        assert_sound(office, unharmed)
        counts["ledgers verified"] += 1
    report(f"Kills on {'PostgreSQL' if '://' in office.db else 'SQLite'}", counts)


def test_a_command_in_two_transactions_would_be_caught(tmp_path, new_file, rehearsals, monkeypatch):
    _, (init, first, *_) = rehearsals(new_file)
    office = Office(tmp_path, new_file())
    office.run(*init.words)

    def append_and_commit(connection, entries, append=log.append):
        append(connection, entries)
        connection.connection.commit()
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def die(*_):
        signal.raise_signal(signal.SIGKILL)

    monkeypatch.setattr(log, "append", append_and_commit)
    ending = child.start(office, first.words, partial(event.listen, Engine, "commit", die))()
    with pytest.raises(AssertionError, match="Half written"):
        is_done(office, first, ending)
