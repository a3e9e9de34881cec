"""PostgreSQL's connection is lost in the middle of each command, which is then given again."""

import os
import socket
from collections import Counter
from functools import partial
from itertools import count
from random import Random

from sqlalchemy import Engine, event

from tests.faults import child
from tests.faults.script import assert_sound, is_done
from tests.support.office import Office
from tests.support.scale import SOAK, report, seeds


def end_session(server, connection):
    backend = connection.connection.driver_connection.info.backend_pid
    server.execute(f"SELECT pg_terminate_backend({backend}, 60000)")


def stop_hearing(connection):
    """The next request reaches the server, and its answer is lost."""
    with socket.socket(fileno=os.dup(connection.connection.driver_connection.fileno())) as line:
        line.shutdown(socket.SHUT_RD)


def at_statement(number, fault):
    numbers = count(1)

    def before(connection, *_):
        if next(numbers) == number:
            fault(connection)

    event.listen(Engine, "before_cursor_execute", before)


def at_commit(fault):
    event.listen(Engine, "commit", fault)


def interrupt(office, step, prepare):
    """Whether the command is on record after it lost its connection."""
    ending = child.start(office, step.words, prepare)()
    assert ending.status == 1 and "Error: " in ending.output, ending
    done = is_done(office, step, ending)
    assert not done or "not known whether this was recorded" in ending.output, ending
    return done


def test_a_command_that_loses_its_connection_is_whole_or_absent(tmp_path, postgres_server, rehearsals):
    unharmed, steps = rehearsals(postgres_server.new_database)
    counts, end = Counter(), partial(end_session, postgres_server)
    for seed in seeds(quick=1, soak=2):
        office, rng = Office(tmp_path, postgres_server.new_database()), Random(seed)
        for step in steps:
            # Every command sends at least 12 statements.
            early = [partial(at_statement, rng.randint(1, 12), fault) for fault in (end, stop_hearing)]
            early.append(partial(at_commit, end))
            for prepare in early if SOAK else [rng.choice(early)]:
                assert not interrupt(office, step, prepare)
                counts["lost before the commit, and nothing written"] += 1
            # The server commits and cannot say so: the command fails although it is on record, and whole.
            assert interrupt(office, step, partial(at_commit, stop_hearing)) or step.before == step.after
            counts["answer to the commit lost, and all written"] += 1
        assert_sound(office, unharmed)
    report("Lost connections", counts)
