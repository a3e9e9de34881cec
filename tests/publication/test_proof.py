"""What lets anyone check a list: the signed digest in its bulletin, and the files beside it in the folder."""

import subprocess
import sys
import zipfile

import pytest

from tests.audit.sample import edited, failing

ZEROS = "0" * 64


@pytest.fixture
def out(march, tmp_path):
    march.run("audit", "keygen", tmp_path / "federation.key")
    fill(march, tmp_path / "out")
    return tmp_path / "out"


def fill(office, out):
    key = out.parent / "federation.key"
    return office.run("list", "publish", "--due", "--on", "2010-03-05", "--out", out, "--key", key).stdout


def checked_with(out, bulletin):
    return "audit", "verify", "--checkpoint", bulletin, "--public-key", out.parent / "federation.key.pub"


def test_the_folder_is_enough_to_check_its_lists(out):
    (key,) = out.glob("public-key-*.pub")
    command = [sys.executable, "-I", "-S", "checker.pyz", "history.jsonl", ".", "--public-key", key.name]
    done = subprocess.run(command, cwd=out, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_history_is_written_again_only_when_the_ledger_has_moved(march, out):
    assert "Wrote" not in fill(march, out)
    march.register("LATER", "2010-06-01")
    with zipfile.ZipFile(out / "checker.pyz", "w") as older:
        older.writestr("checker/verdict.py", "# of an older release")
    assert fill(march, out).count("Wrote") == 2
    assert b"LATER" in (out / "history.jsonl").read_bytes()


def test_the_signature_covers_the_digest(march, out):
    bulletin = out / "standard-2010-03-01-bulletin.txt"
    march.run(*checked_with(out, bulletin))
    forged = failing(march, *checked_with(out, edited(bulletin, r"\ndigest \w+", f"\ndigest {ZEROS}")))
    assert "was altered since" in forged
    misquoted = failing(march, *checked_with(out, edited(bulletin, r"the list: \w+", f"the list: {ZEROS}")))
    assert f"the digest {ZEROS}, which is not on record" in misquoted


def test_verification_holds_the_lists_so_far_to_the_log_and_the_key(march, out):
    forged = edited(out / "standard-2010-03-01-bulletin.txt", r"\nstandard \w{64}", f"\nstandard {ZEROS}")
    said = failing(march, *checked_with(out, forged))
    assert "pins other lists than those on record" in said and "was altered since" in said


def test_a_bulletin_from_before_digests_were_signed_still_verifies(march, out):
    older = edited(out / "standard-2010-03-01-bulletin.txt", r"(?s)\nrating-ledger lists so far.*", "")
    assert march.read(*checked_with(out, older))["signatures_checked"]
