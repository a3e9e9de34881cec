import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from tests.scheduler.test_processes import PATIENCE_SECONDS
from tests.service.support import CHAIR, Federation
from tests.support.mail import MailServer
from tests.support.programs import ROOT


@pytest.fixture(autouse=True)
def _the_chairman_acts(_own_environment, monkeypatch):
    monkeypatch.setenv("RATING_LEDGER_BY", CHAIR)


@pytest.fixture
def server(tmp_path):
    started = MailServer(tmp_path).start()
    yield started
    started.stop()


@pytest.fixture
def federation(tmp_path):
    return Federation(tmp_path / "federation").go_live()


@pytest.fixture
def mailing(federation, server):
    return federation.configure(mail=server.table)


@pytest.fixture
def spawn():
    """Starts a program, which is killed when the test ends or hangs."""
    with ExitStack() as stack:

        def start(*words, **options):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen(words, cwd=ROOT, text=True, **pipes, **options))
            watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
            watchdog.start()
            stack.callback(watchdog.cancel)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def run(spawn):
    """Starts the service as a process, which pauses at one of the points in `tests.scheduler.process`."""

    def start(federation, point="nowhere"):
        program = sys.executable, "-m", "tests.scheduler.process", federation.folder / "clock", point
        return spawn(*program, "run", federation.folder, "--every", "1")

    return start
