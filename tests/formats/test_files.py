import os

import pytest

from ledger.errors import BadFile
from ledger.formats.files import read_bytes, write_output
from ledger.formats.outputs import REPLY

OLD = b"Subject: Your report old.trf"


def test_a_public_file_replaces_the_old_one_and_has_ordinary_permissions(tmp_path):
    path = tmp_path / "list.csv"
    path.write_bytes(OLD)
    ordinary = path.stat().st_mode
    write_output(path, b"new", REPLY, public=True)
    assert (read_bytes(path), path.stat().st_mode, list(tmp_path.iterdir())) == (b"new", ordinary, [path])


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "list.csv"
    path.write_bytes(OLD)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadFile, match="no space left"):
        write_output(path, b"new", REPLY)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (OLD, [path])


def test_a_file_that_is_missing_or_too_large_is_refused(tmp_path):
    with pytest.raises(BadFile, match="Cannot read"):
        read_bytes(tmp_path / "absent")
    (tmp_path / "large").write_bytes(b"x" * 11)
    with pytest.raises(BadFile, match="limit of 10 bytes"):
        read_bytes(tmp_path / "large", 10)
