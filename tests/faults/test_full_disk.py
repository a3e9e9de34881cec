"""Each command meets a full disk under SQLite, and is given more room until it succeeds."""

import resource
import shutil
import subprocess
from collections import Counter
from functools import partial
from random import Random

import pytest

from tests.faults import child
from tests.faults.script import assert_sound, is_done
from tests.support.office import Office
from tests.support.scale import SOAK, report, seeds

PAGE = 4096


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 2 MB, or None where this account may not mount one."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        yield None
        return
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def on_a_full_disk(office, words, room):
    filler = office.folder / "filler"
    filler.write_bytes(bytes(max(0, shutil.disk_usage(office.folder).free - room)))
    ending = child.start(office, words)()
    filler.unlink()
    return ending


def under_a_size_limit(office, words, room):
    """The limit also stops writes within a file that is already longer, so even the rollback can fail."""
    return child.start(office, words, partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)))()


def squeeze(office, step, run, rng, counts):
    room = rng.randrange(4) * PAGE
    while (ending := run(office, step.words, room)).status:
        assert ending.status == 1 and "Error: " in ending.output, ending
        assert not is_done(office, step, ending), f"It failed, and yet it is on record: {ending}"
        assert room < 1_000_000, f"It fails with room to spare: {ending}"
        counts["commands that failed and wrote nothing"] += 1
        room += rng.randint(1, 12 if SOAK else 90) * PAGE
    assert is_done(office, step, ending)
    counts["commands that succeeded"] += 1


def test_a_command_without_room_fails_and_writes_nothing(tmp_path, small_disk, new_file, rehearsals):
    unharmed, steps = rehearsals(new_file)
    ways = {"Full tmpfs": (small_disk, on_a_full_disk)} if small_disk else {}
    if SOAK or not ways:
        ways["File-size limit"] = (tmp_path, under_a_size_limit)
    for title, (folder, run) in ways.items():
        counts = Counter()
        for seed in seeds(quick=1, soak=2):
            office, rng = Office(folder), Random(seed)
            for step in steps:
                squeeze(office, step, run, rng, counts)
            assert_sound(office, unharmed)
            (folder / "ledger.db").unlink()
        assert counts["commands that failed and wrote nothing"] >= len(steps)
        report(title, counts)
