"""Bulletins tie a history to what the federation announced and signed."""

import re
from email.message import EmailMessage
from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from checker.command import main
from checker.signature import signed_by
from checker.verdict import check
from tests.checker.federation import body_of, checked, lines_of
from tests.checker.test_history import reverse_a_game


@pytest.fixture(scope="module")
def signed(federation, tmp_path_factory):
    """A folder with the signed bulletin of February, and two keys."""
    folder = tmp_path_factory.mktemp("signed")
    for name in "ours", "other":
        federation.run("audit", "keygen", folder / name)
    federation.run("list", "export", bulletin_in(folder), "--key", folder / "ours")
    return folder


def bulletin_in(folder):
    return folder / "standard-2025-02-01-bulletin.txt"


@pytest.mark.parametrize("file", ["history", "export"])
def test_a_folder_of_bulletins_and_the_key(federation, signed, capsys, file):
    assert main([str(getattr(federation, file)), str(signed), "--public-key", str(signed / "ours.pub")]) == 0
    said = capsys.readouterr().out
    assert "every list of every pool up to the standard list of 2025-02-01: 4 in all." in said
    assert "Digests that are signed with a key that you gave: 1." in said


def test_a_history_that_was_redone_throughout_is_shown_only_by_a_bulletin(federation, signed, tmp_path):
    reverse_a_game(lines := lines_of(federation.history))
    claim = body_of(lines, "list.published")
    for problem in checked(tmp_path, lines).problems:
        if row := re.search(r"player (\d+) .* give (\d+) .*change ([-+]\d+)", problem.message):
            at = claim["rows"]["id"].index(int(row[1]))
            claim["rows"]["rating"][at], claim["rows"]["change"][at] = int(row[2]), int(row[3])
    claim["digest"] = checked(tmp_path, lines).lists[-1].digest
    assert checked(tmp_path, lines).ok
    (problem,) = checked(tmp_path, lines, [bulletin_in(signed)]).problems
    assert "but the history gives" in problem.message


@pytest.mark.parametrize(
    ("pattern", "replacement", "key", "message"),
    [
        ("\n", "\r\n> ", "ours", None),
        ("\n", "\n", "other", "not made with the key"),
        ("2025-02-01", "2025-03-01", "ours", "not in the history"),
        ("\ndigest .", "\ndigest x", "ours", "incomplete"),
        ("revision 1", "revision 2", "ours", "not made with the key"),
        ("\nkey .*\n.*\n.*", "", "ours", "is not signed"),
        ("\nledger .{4}", "\nledger 0000", "ours", "another ledger"),
        ("(?s).*", "A letter", "ours", "not a bulletin, a checkpoint or a rating list"),
        ("\nrapid .{4}", "\nrapid 0000", "ours", "not made with the key"),
        ("\nrapid .*", "", "ours", "pins other rapid lists"),
        ("\nend", "", "ours", "incomplete"),
    ],
)
def test_an_edited_bulletin(federation, signed, tmp_path, pattern, replacement, key, message):
    (edited := tmp_path / "edited.txt").write_text(re.sub(pattern, replacement, bulletin_in(signed).read_text("utf-8")))
    problems = check(federation.history, [edited], [signed / f"{key}.pub"]).problems
    assert any(message in problem.message for problem in problems) if message else not problems


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_a_saved_mail_serves_as_its_bulletin(federation, signed, tmp_path, encoding):
    (mail := EmailMessage()).set_content(bulletin_in(signed).read_text("utf-8"), cte=encoding)
    (tmp_path / "mail.eml").write_bytes(bytes(mail))
    verdict = check(federation.history, [tmp_path], [signed / "ours.pub"])
    assert (verdict.ok, verdict.signed, len(verdict.confirmed)) == (True, 1, 4)


def test_a_checkpoint_alone_confirms_nothing_of_a_public_history(federation, tmp_path, capsys):
    (kept := tmp_path / "checkpoint.txt").write_text(federation.run("audit", "checkpoint").stdout)
    assert main([str(federation.history), str(kept)]) == 0
    assert "only an export can show that" in capsys.readouterr().out
    assert [len(check(file, [kept]).confirmed) for file in (federation.history, federation.export)] == [0, 4]


def test_a_checkpoint_pins_an_export(federation, tmp_path):
    (kept := tmp_path / "checkpoint.txt").write_text(federation.run("audit", "checkpoint").stdout)
    header, *rows, _ = lines_of(federation.export)
    cut = [header | {"events": rows[-1]["seq"], "hash": rows[-1]["hash"]}, *rows]
    assert check(federation.export, [kept]).ok
    assert any("rewritten or cut short" in problem.message for problem in checked(tmp_path, cut, [kept]).problems)


@pytest.mark.parametrize("seed", range(4))
def test_signatures_are_judged_as_by_a_cryptographic_library(seed):
    rng = Random(seed)
    key, message = Ed25519PrivateKey.from_private_bytes(rng.randbytes(32)), rng.randbytes(100)
    parts = [key.public_key().public_bytes_raw(), key.sign(message), message]
    assert signed_by(*parts)
    for index, part in enumerate(parts):
        flipped = (int.from_bytes(part) ^ 1 << rng.randrange(8 * len(part))).to_bytes(len(part))
        assert not signed_by(*parts[:index], flipped, *parts[index + 1 :])
