"""What a monitoring script relies on."""

import json
from pathlib import Path

import pytest


@pytest.mark.parametrize("check", ["verify", "replay"])
def test_a_check_that_cannot_begin_still_prints_its_verdict(office, check):
    Path(office.db).write_bytes(b"no database" * 100)
    result = office.invoke("audit", check, "--format", "json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"]) == (1, False)
    assert "not a ledger" in found["problems"][0]["message"]


@pytest.mark.parametrize("output_format", ["json", "csv"])
def test_a_checkpoint_saved_in_any_format_verifies(office, output_format):
    key, saved = office.folder / "key", office.folder / "checkpoint"
    office.run("audit", "keygen", key)
    saved.write_text(office.run("audit", "checkpoint", "--key", key, "--format", output_format).stdout)
    found = office.read("audit", "verify", "--checkpoint", saved, "--public-key", f"{key}.pub")
    assert (found["ok"], found["checkpoints"], found["signatures_checked"]) == (True, 1, True)
