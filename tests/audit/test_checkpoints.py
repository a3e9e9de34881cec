import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from tests.audit.sample import EVENTS, edited, failing, hashes, meddle


def kept(office, *options, name="checkpoint.txt"):
    path = office.folder / name
    path.write_text(office.run("audit", "checkpoint", *options).stdout)
    return path


def key_pair(office, name):
    office.run("audit", "keygen", office.folder / name)
    return office.folder / name, office.folder / f"{name}.pub"


def test_a_checkpoint_names_the_last_hash_and_holds_as_the_history_grows(sample):
    path = kept(sample)
    assert path.read_text().splitlines()[2:] == [
        f"events {EVENTS}",
        "recorded 2026-12-01T12:00:00.000000Z",
        f"hash {hashes(sample)[-1]}",
    ]
    sample.run("player", "erase", 3, "--reason", "Asked")
    assert sample.read("audit", "verify", "--checkpoint", path)["checkpoints"] == 1
    assert sample.run("audit", "checkpoint", "--event", EVENTS).stdout == path.read_text()
    assert "There is no entry 99" in sample.refused("audit", "checkpoint", "--event", 99)


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        (
            "UPDATE events SET acted_by = 'Someone else' WHERE seq = 5",
            "Entry 9: It is not the entry that the checkpoint",
        ),
        ("DELETE FROM events WHERE seq > 7", "Entry 8: The history was cut short"),
    ],
)
def test_only_a_checkpoint_shows_a_history_that_was_made_consistent_again(sample, statement, said):
    path = kept(sample)
    meddle(sample, statement, rehash=True)
    if "DELETE" in statement:
        meddle(sample, "DELETE FROM personal_text WHERE seq > 7")
    sample.run("db", "rebuild")
    assert sample.read("audit", "verify")["ok"]
    assert said in failing(sample, "audit", "verify", "--checkpoint", path)


def test_a_checkpoint_of_another_ledger_is_told_apart(sample, office):
    assert "is of the ledger" in failing(sample, "audit", "verify", "--checkpoint", kept(office))


def test_the_signature_is_plain_ed25519_over_the_first_five_lines(sample, monkeypatch):
    key, public = key_pair(sample, "key")
    monkeypatch.setenv("RATING_LEDGER_SIGNING_KEY", str(key))
    lines = kept(sample).read_text().splitlines(keepends=True)
    signature = bytes.fromhex("".join(lines[6:]).removeprefix("signature"))
    load_pem_public_key(public.read_bytes()).verify(signature, "".join(lines[:5]).encode())
    assert "".join(lines) == sample.run("audit", "checkpoint", "--key", key).stdout
    assert key.stat().st_mode & 0o077 == 0


def test_only_the_auditors_own_keys_count(sample):
    (key, public), (other_key, other_public) = key_pair(sample, "key"), key_pair(sample, "other")
    signed = kept(sample, "--key", key)
    check = "audit", "verify", "--public-key", public, "--checkpoint"
    assert sample.read(*check, signed, "--public-key", other_public)["signatures_checked"]
    assert not sample.read("audit", "verify", "--checkpoint", signed)["signatures_checked"]
    assert "not signed" in failing(sample, *check, kept(sample, name="unsigned"))
    assert "another key" in failing(sample, *check, kept(sample, "--key", other_key, name="foreign"))
    # A true statement about another event, under the signature of this one.
    forged = edited(signed, r"(?s)events 9(.*)hash \w+", rf"events 8\1hash {hashes(sample)[7]}")
    assert (
        failing(sample, *check, forged)
        == "Entry 8: The signature does not fit its checkpoint, which was altered or forged.\n"
    )


def test_checkpoints_are_found_in_a_bulletin_and_in_quoted_mail(sample):
    key, public = key_pair(sample, "key")
    path = sample.folder / "september-bulletin.txt"
    sample.run("list", "export", path, "--date", "2009-09-01", "--key", key)
    text = path.read_text() + "\nAnd today's:\n" + sample.run("audit", "checkpoint", "--key", key).stdout
    path.write_bytes("".join(f"> {line}\r\n" for line in text.splitlines()).encode("utf-16"))
    assert sample.read("audit", "verify", "--checkpoint", path, "--public-key", public)["checkpoints"] == 2


def test_bad_checkpoints_and_keys_are_refused_by_name(sample):
    key, public = key_pair(sample, "key")
    signed = kept(sample, "--key", key)
    verify = "audit", "verify", "--checkpoint"
    assert "holds no checkpoint" in sample.refused(*verify, public)
    assert "line 1: the checkpoint is incomplete" in sample.refused(*verify, edited(signed, r"hash \w", "hash "))
    assert "incomplete" in sample.refused(*verify, edited(signed, r"\w+\n\Z", ""))
    assert "not-a-public-key" in sample.refusal(*verify, signed, "--public-key", key)
    assert "not-a-private-key" in sample.refusal("audit", "checkpoint", "--key", public)
    assert "already exists" in sample.refused("audit", "keygen", key)
    assert "--checkpoint" in sample.refused("audit", "verify", "--public-key", public, status=2)
