"""What goes wrong around a publication, as steps of the simulation. Each leaves the ledger mended."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from ledger.store.schema import metadata
from tests.simulation.agreement import agree
from tests.simulation.staff import REASON
from tests.support.planted import edition_changed

KINDS = ["publications", "adoptions", "merges", "assignments", "holds", "corrections", "unsettled", "tournaments"]
WRONG_K = {"k_newcomer": 77, "k_established": 66, "k_top": 55}


def as_chairman(simulation, *words):
    return simulation.invoke(*words, "--by", simulation.staff.chairman())


def expect(simulation, status, *words):
    writes = "--reason" in words or words[:2] == ("list", "publish")
    result = as_chairman(simulation, *words) if writes else simulation.office.invoke(*words)
    agree(f"Exit status of {words[:2]}: {result.output}", result.exit_code, status)
    return result


def next_standard_list(simulation):
    """Lets time pass until its date. None if it cannot be published then."""
    day = simulation.record.next_list("standard")
    if day in simulation.record.pools["standard"].holds or day > simulation.staff.today + timedelta(31):
        return None
    simulation.move_to(max(simulation.staff.today, day))
    return day


def damaged_cache(simulation):
    """A list is refused, or else comes out right because it did not need the damaged row."""
    rng, office = simulation.rng, simulation.office
    if not (day := next_standard_list(simulation)):
        return
    with closing(sqlite3.connect(office.db)) as connection, connection:
        table, kinds = rng.choice([("layers", ["rows", "standings"]), ("records", KINDS)])
        key = [column.name for column in metadata.tables[table].primary_key]
        rows = connection.execute(f"SELECT value, {', '.join(key)} FROM {table} ORDER BY 3, 2").fetchall()
        value, *chosen = rng.choice([row for row in rows if row[1] in kinds][-60:])
        others = [other for other, kind, *_ in rows if kind == chosen[0] and other != value]
        where = " AND ".join(f"{name} = ?" for name in key)
        if others and rng.random() < 0.7:
            connection.execute(f"UPDATE {table} SET value = ? WHERE {where}", (rng.choice(others), *chosen))
        else:
            connection.execute(f"DELETE FROM {table} WHERE {where}", chosen)
    result = as_chairman(simulation, "list", "publish", "--date", day)
    if result.exit_code:
        agree(f"Whether the refusal names the remedy: {result.output}", "db rebuild" in result.output, True)
        expect(simulation, 1, "status", "--check")
    expect(simulation, 0, "db", "rebuild")
    before = simulation.head
    simulation.read_log()
    agree("Events written from a damaged cache", simulation.head - before, 0 if result.exit_code else 1)
    simulation.counts[f"mishaps: damaged cache, {'refused' if result.exit_code else 'not needed'}"] += 1


def clock_ahead(simulation):
    today, record = simulation.staff.today, simulation.record
    if any(pool.holds.get(record.next_list(name)) for name, pool in record.pools.items()):
        return
    while overdue := simulation.staff.overdue():
        simulation.give(overdue)
    simulation.set_clock(max(today + timedelta(100), record.next_list("standard")))
    expect(simulation, 0, "list", "publish", "--due")
    simulation.read_log()
    simulation.set_clock(today)
    expect(simulation, 1, "status", "--check")
    expect(simulation, 1, "audit", "verify")
    for name, pool in reversed(record.pools.items()):
        if ahead := [day for day in pool.published() if day > today]:
            expect(simulation, 0, "list", "annul", "--pool", name, "--from", min(ahead), *REASON)
    simulation.read_log()
    simulation.counts["mishaps: clock ahead"] += 1


def rebuild_with_faulty_code(simulation):
    if simulation.record.pools["standard"].publications:
        with edition_changed(WRONG_K):
            expect(simulation, 1, "db", "rebuild")
        simulation.counts["mishaps: rebuild refused"] += 1


def wrong_list(simulation):
    """Faulty code publishes a list. The fault is found, put on record, and mended by a revision."""
    if not (day := next_standard_list(simulation)):
        return
    with edition_changed(WRONG_K, since=day):
        if as_chairman(simulation, "list", "publish", "--date", day).exit_code:
            return
    simulation.read_log(faulty=True)
    expect(simulation, 1, "audit", "verify")
    expect(simulation, 0, "audit", "acknowledge", simulation.head, *REASON)
    expect(simulation, 0, "db", "rebuild")
    expect(simulation, 0, "list", "reissue", *REASON)
    simulation.read_log()
    simulation.counts["mishaps: wrong list acknowledged"] += 1


UNDER_ANY_METHOD = [damaged_cache, damaged_cache, damaged_cache, clock_ahead]
MISHAPS = [*UNDER_ANY_METHOD, rebuild_with_faulty_code, wrong_list]
