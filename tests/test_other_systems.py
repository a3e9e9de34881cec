"""What Windows and macOS do differently, simulated from their documentation."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from datetime import time as time_of_day
from queue import Empty, SimpleQueue
from zoneinfo import ZoneInfo

import pytest
from fastapi.testclient import TestClient

from ledger import api
from ledger.common import zones
from ledger.office import writing
from scheduler import clock, service
from tests.support.office import Office
from tests.support.programs import ROOT
from web.public.app import create_app
from web.public.reader import Reader

# Click asks `os.name` whether it runs on Windows.
AS_ON_WINDOWS = """
import click.core, os, types
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
from cli.main import main
main()
"""


@pytest.mark.parametrize("name", ["utc", "europe/dublin", "localtime", "posix/Europe/Dublin", "Europe", ""])
def test_a_new_ledger_takes_only_a_zone_that_every_computer_knows(tmp_path, monkeypatch, name):
    monkeypatch.setattr(zones, "ZoneInfo", lambda _: ZoneInfo("UTC"))  # as if this computer had a file of that name
    result = Office(tmp_path).invoke("init", "--timezone", name)
    assert result.exit_code == 1 and "is not a time zone" in result.stderr


def test_a_ledger_with_a_zone_in_small_letters_works_where_capitals_matter(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(writing, "zone_names", lambda: {"europe/dublin"})
        office = Office(tmp_path).init("--timezone", "europe/dublin")
    office.open_with("2009-07-01", {1: 2000})
    office.publish("2009-09-01")
    office.run("audit", "report")
    assert office.read("audit", "verify")["ok"]
    assert zones.zone_named("europe/dublin").key == "Europe/Dublin"
    with closing(Reader(office.db, lambda: office.now)) as reader:
        assert TestClient(create_app(reader, "Invented Union")).get("/lists/2009-09-01").status_code == 200


def test_the_time_that_a_mac_sleeps_counts_as_passed(monkeypatch):
    awake, asleep = 60, 8 * 3600
    monkeypatch.delattr(time, "CLOCK_BOOTTIME", raising=False)
    monkeypatch.setattr(time, "monotonic", lambda: awake)
    monkeypatch.setattr(time, "clock_gettime", {time.CLOCK_MONOTONIC: awake + asleep}.get)
    assert clock.seconds_since_boot() == awake + asleep


def test_the_scheduler_sees_ctrl_c_within_a_second_where_it_does_not_end_a_wait(office, monkeypatch):
    waits = []

    class Uninterruptible(SimpleQueue):
        """Ctrl-C is pressed during the first wait, and its handler runs only when that wait is over."""

        def get(self, timeout):
            if waits:
                return super().get(timeout=timeout)
            waits.append(timeout)
            self.put(signal.SIGINT)
            raise Empty

    monkeypatch.setattr(service, "SimpleQueue", Uninterruptible)
    with api.Ledger(office.db) as ledger:
        service.run_until_stopped(ledger, time_of_day(), None, every=60)
    assert waits == [1]


def test_arguments_stay_as_typed_on_windows(office):
    name = "~ $PRIZE Open"
    words = "--db", office.db, "tournament", "register", "A", "--name", name, "--on", "2009-07-02"
    office.open_with("2009-07-01", {1: 2000})
    command = [sys.executable, "-c", AS_ON_WINDOWS, *words, "--start", "2009-09-05", "--end", "2009-09-06"]
    subprocess.run(command, env=os.environ | {"PRIZE": "100"}, cwd=ROOT, check=True)
    assert name in office.run("tournament", "show", "A").stdout
