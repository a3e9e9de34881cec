"""What the scheduler's tests do again and again. All players are invented."""

from datetime import datetime

from tests.support.office import Office

PLAYERS = {1: 2000, 2: 2000, 3: 1800}


def at(office, moment):
    """Set the clock. A time without an offset is UTC."""
    office.now = datetime.fromisoformat(moment if "+" in moment else f"{moment}+00:00")
    return office


def opened(folder, day, *init_options, db=None, pools=("standard",), enabled=True):
    office = at(Office(folder, db), f"{day}T12:00").init(*init_options)
    for pool in pools:
        office.open_with(day, PLAYERS, "--pool", pool)
    if enabled:
        office.run("scheduler", "enable")
    return office


def once(office, moment, *options):
    """The log of one round."""
    return at(office, moment).run("scheduler", "run", "--once", *options).stderr


def published(office, pool="standard"):
    return [row for row in office.read("list", "dates", "--pool", pool)["lists"] if not row["imported"]]


def dates(office, pool="standard"):
    return [row["date"] for row in published(office, pool)]
