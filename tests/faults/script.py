"""A season's writing commands, and what the database holds after each when nothing goes wrong."""

from itertools import combinations
from typing import NamedTuple

from sqlalchemy import inspect

from ledger.store.database import Database


class Step(NamedTuple):
    words: list
    before: object
    after: object


def commands(office):
    """Several write many events and touch every table, so that half of one would show."""
    members = office.list_file({id: 1500 + 7 * id for id in range(1, 121)})
    pairs = list(combinations([1, 2, 3, 4, 5, 6, 7, 8, 9, 500], 2))

    def report(result):
        rows = [[n, *pair, result, *(f"Invented {id}" for id in pair)] for n, pair in enumerate(pairs, 1)]
        return office.table("round,white,black,result,white_name,black_name", rows)

    dates, reason = ["--start", "2009-08-01", "--end", "2009-08-09"], ["--reason", "Mended"]
    return [
        ["init", "--on", "2009-06-01"],
        ["list", "import", members, "--date", "2009-07-01", "--on", "2009-07-01"],
        ["tournament", "register", "OPEN", "--name", "Open", *dates, "--on", "2009-07-01"],
        ["results", "submit", "OPEN", report("1/2-1/2"), "--add-players", "--accept-system", "--on", "2009-08-10"],
        ["list", "publish", "--date", "2009-09-01", "--on", "2009-09-01"],
        ["results", "correct", "OPEN", report("0-1"), *reason, "--on", "2009-09-05"],
        ["player", "merge", 9, "--into", 100, *reason, "--on", "2009-09-06"],
        ["db", "rebuild"],
        ["list", "publish", "--date", "2009-11-01", "--on", "2009-11-01"],
    ]


def rehearse(office):
    """The steps, from a run without faults. It also imports all that the commands need."""
    steps, before = [], None
    for words in commands(office):
        office.run(*words)
        steps.append(Step(words, before, before := contents(office)))
    return steps


def contents(office):
    """The events without their random salts, and the size of each table. None where there is no ledger yet."""
    database = Database(office.db)
    if database.path and not database.path.exists():
        return None
    # PostgreSQL may still be committing for a client that is gone. The writer's lock waits for that.
    with database.reading() if database.on_sqlite else database.writing() as connection:
        sql, tables = connection.exec_driver_sql, inspect(connection).get_table_names()
        sizes = {table: sql(f"SELECT count(*) FROM {table}").scalar() for table in tables}
        events = sql("SELECT seq, last_seq, type, dated_on FROM events ORDER BY seq").all() if tables else None
    database.close()
    return (events, sizes) if tables else None


def is_done(office, step, ending):
    """Whether the step is on record. It must be there whole or not at all, and there if it was acknowledged."""
    now = contents(office)
    assert now in (step.before, step.after), f"Half written: {step.words}, {ending}"
    if ending.status == 0 or (ending.status < 0 and acknowledges(ending.output)):
        assert now == step.after, f"Acknowledged and lost: {step.words}, {ending}"
        return True
    return now != step.before


def acknowledges(output):
    return any(not line.startswith(("Warning", "Error", "Columns:")) for line in output.splitlines())


def assert_sound(office, unharmed):
    """The chain, the caches and the lists hold, and the lists are those of a run without faults."""
    office.run("audit", "verify")
    assert digests(office) == digests(unharmed)


def digests(office):
    return [listed["digest"] for listed in office.read("audit", "replay")["lists"]]
