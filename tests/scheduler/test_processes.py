"""Real processes. The tests wait for what a process says, never for a length of time."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from tests.scheduler.steps import at, dates, once, opened, published
from tests.support.programs import ROOT

# Only so that a broken scheduler fails its test instead of hanging it.
PATIENCE_SECONDS = 240
ENDINGS = ["-bulletin.txt", ".csv", ".json", ".txt", ".xlsx", ".xml"]


def set_clock(office, moment):
    (office.folder / "clock.new").write_text(at(office, moment).now.isoformat())
    (office.folder / "clock.new").replace(office.folder / "clock")


@pytest.fixture
def start():
    with ExitStack() as stack:

        def scheduler(office, point, *options):
            command = [sys.executable, "-m", "tests.scheduler.process", office.folder / "clock", point]
            command += ["--db", office.db, "scheduler", "run", "--out", office.folder / "out", *options]
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen(command, cwd=ROOT, text=True, **pipes))
            watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
            watchdog.start()
            stack.callback(watchdog.cancel)
            stack.callback(process.kill)
            return process

        yield scheduler


def wait_for(stream, words):
    passed = []
    for line in stream:
        if words in line:
            return
        passed.append(line)
    pytest.fail(f"The process ended without saying {words!r}:\n{''.join(passed)}")


def files(office):
    return sorted(path.name for path in (office.folder / "out").glob("standard-*"))


def test_racing_schedulers_publish_each_list_once_and_all_exit_0(tmp_path, new_target, start):
    office = opened(tmp_path, "2010-01-01", db=new_target())
    set_clock(office, "2010-09-15T00:00")
    head, rivals = office.head(), [start(office, "looked", "--once") for _ in range(3)]
    for rival in rivals:
        wait_for(rival.stdout, "paused")
    # All three have now seen that March is due.
    for rival in rivals:
        rival.stdin.close()
    logs = "".join(rival.stderr.read() for rival in rivals)
    assert [rival.wait() for rival in rivals] == [0, 0, 0], logs
    expected = ["2010-03-01", "2010-05-01", "2010-07-01", "2010-09-01"]
    assert dates(office) == expected
    assert office.head() - head == logs.count("Published") == 4
    assert files(office) == [f"standard-{day}{ending}" for day in expected for ending in ENDINGS]
    assert office.replays()


def test_a_killed_scheduler_leaves_no_list_or_a_whole_one(tmp_path, new_target, start):
    office = at(opened(tmp_path, "2010-01-01", db=new_target()), "2010-02-10T12:00")
    office.play("A", "2010-02-10", [(1, 2, 1)])
    set_clock(office, "2010-03-01T00:00")
    for point, lists, status in [("uncommitted", [], "reported"), ("committed", ["2010-03-01"], "rated")]:
        victim = start(office, point, "--once")
        wait_for(victim.stdout, "paused")
        victim.kill()
        assert victim.wait() == -signal.SIGKILL
        assert (dates(office), office.read("tournament", "show", "A")["status"]) == (lists, status)
        assert files(office) == []
        assert office.replays()
    assert "Published" not in once(office, "2010-03-01T00:01", "--out", tmp_path / "out")
    assert files(office) == [f"standard-2010-03-01{ending}" for ending in ENDINGS]
    written = json.loads((tmp_path / "out" / "standard-2010-03-01.json").read_bytes())
    assert written["digest"] == published(office)[0]["digest"]
    assert [player["rating"] for player in written["players"]] == [2008, 1993, 1800]


def test_the_real_loop_waits_to_be_enabled_catches_up_fires_and_stops_on_sigterm(tmp_path, start):
    office = opened(tmp_path, "2010-01-01", enabled=False)
    set_clock(office, "2010-04-30T23:59:59")
    service = start(office, "nowhere", "--every", "1")
    wait_for(service.stderr, "scheduler enable")
    office.run("scheduler", "enable")
    wait_for(service.stderr, "Next due: the standard list of 2010-05-01")
    assert dates(office) == ["2010-03-01"]
    set_clock(office, "2010-05-01T00:00:00")
    wait_for(service.stderr, "Next due: the standard list of 2010-07-01")
    service.terminate()
    wait_for(service.stderr, "Stopped.")
    assert service.wait() == 0
    assert dates(office) == ["2010-03-01", "2010-05-01"]
    assert len(files(office)) == 12


def test_the_real_loop_says_when_the_clock_jumps_and_goes_on_when_it_is_back(tmp_path, start):
    office = opened(tmp_path, "2010-01-01")
    set_clock(office, "2010-02-28T23:59:59")
    service = start(office, "nowhere", "--every", "1")
    wait_for(service.stderr, "Next due")
    set_clock(office, "2013-03-01T00:00:00")
    wait_for(service.stderr, "The clock has jumped forward")
    set_clock(office, "2010-03-01T00:00:00")
    wait_for(service.stderr, "Next due: the standard list of 2010-05-01")
    assert dates(office) == ["2010-03-01"]


def test_sigterm_during_a_catch_up_lets_the_list_in_hand_finish(tmp_path, start):
    office = opened(tmp_path, "2010-01-01")
    set_clock(office, "2011-01-01T00:00")
    process = start(office, "uncommitted", "--once")
    wait_for(process.stdout, "paused")
    process.terminate()
    process.stdin.close()
    wait_for(process.stderr, "Stopped.")
    assert process.wait() == 0
    assert dates(office) == ["2010-03-01"]
