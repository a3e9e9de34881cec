import sqlite3
from contextlib import closing

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


def bulletin(office, *options):
    office.run("list", "export", office.folder / "bulletin.txt", *options)
    return (office.folder / "bulletin.txt").read_text("utf-8")


def section(text, heading):
    return [" ".join(line.split()) for line in text.split(f"\n{heading}\n")[1].split("\n\n")[0].splitlines()]


def test_it_gives_tournaments_corrections_newcomers_and_the_top(march):
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "SECRET", "--on", "2010-03-10")
    march.run("player", "add", "--id", 7, "--name", "Fresh, Una")
    # Half of nine games against an average of 1800 gives 1800.
    march.play("B", "2010-04-01", [(7, 4, 0.5)] * 3 + [(7, 3, 0.5), (7, 6, 0.5), (7, 4, 0.5)] + [(7, 4, 0.5)] * 3)
    march.publish("2010-05-01")
    assert "Hushwell" not in bulletin(march)
    text = bulletin(march, "--name-private")
    assert text.startswith("The standard rating list of 2010-05-01\nPublished on 2010-05-01, with 7 players.\n")
    assert section(text, "Tournaments rated") == ["B Event B, 2010-04-01 to 2010-04-01"]
    assert section(text, "Corrections") == ["The report of A was corrected."]
    assert section(text, "Ratings moved by corrections") == [
        "-15 1993 Hushwell, Tam (2)",
        '+15 2008 =HYPERLINK("x") <b>& (3)',
    ]
    assert section(text, "Newcomers") == ["1801 Fresh, Una (7)"]  # 1800.9: player 3 stands at 2008 as corrected
    assert section(text, "Top ten")[0] == "1 2200 Ní Fhearnóg, Síle (1)"
    assert f"Digest of the list: {march.read('list', 'show')['digest']}" in text
    assert "SECRET" not in text
    march.publish("2010-07-01")
    assert [section(bulletin(march), part) for part in ("Corrections", "Newcomers")] == [["None."]] * 2


def test_the_top_ten_are_ten_and_active(office):
    office.open_with("2010-01-01", {1: {"rating": 2300, "status": "inactive"}} | {n: 2100 - n for n in range(2, 14)})
    office.publish("2010-03-01")
    assert section(bulletin(office), "Top ten") == [f"{n - 1} {2100 - n} Invented {n} ({n})" for n in range(2, 12)]


def test_later_events_leave_it_as_it_was(march):
    before = bulletin(march)
    march.run("tournament", "amend", "A", "--name", "Renamed", "--on", "2010-03-02")
    march.run("tournament", "decline", "A", "--reason", "Never played", "--on", "2010-03-02")
    march.publish("2010-05-01")
    assert bulletin(march, "--date", "2010-03-01") == before


def test_a_revision_says_what_it_replaces_and_not_why(march):
    march.run("tournament", "decline", "A", "--reason", "SECRET", "--on", "2010-03-02")
    march.play("B", "2010-02-11", [(4, 5, 1)], received="2010-03-03")
    march.run("list", "reissue", "--include", "B", "--reason", "SECRET", "--on", "2010-03-04")
    text = bulletin(march)
    assert text.splitlines()[0] == "The standard rating list of 2010-03-01, revision 2"
    assert "It replaces revision 1, published on 2010-03-01." in text
    assert section(text, "Tournaments rated") == ["B Event B, 2010-02-11 to 2010-02-11"]
    assert section(text, "Corrections") == ["A was declined."]
    assert "SECRET" not in text


def test_a_revision_names_whom_it_moved(march):
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "Reversed", "--on", "2010-03-02")
    march.run("list", "reissue", "--reason", "Reversed", "--on", "2010-03-04")
    moved = ["-15 1993 Player 2", '+15 2008 =HYPERLINK("x") <b>& (3)']
    assert section(bulletin(march), "Ratings moved by corrections") == moved
    march.play("B", "2010-02-11", [(4, 5, 1)], received="2010-03-05")
    march.run("list", "reissue", "--include", "B", "--reason", "Late", "--on", "2010-03-06")
    # A lead of 100 points expects 0.64, and K is 15.
    moved = ["+5 1805 -Dash (4)", "-5 1695 +Plus (5)"]
    assert section(bulletin(march), "Ratings moved by corrections or by adding B") == moved


@pytest.mark.parametrize("reissued", [True, False])
def test_a_first_rating_that_a_correction_took_away_is_told(march, reissued):
    march.run("player", "add", "--id", 7, "--name", "Fresh, Una")
    march.play("B", "2010-04-01", [(7, 4, 0.5), (7, 5, 0.5), (7, 6, 0.5)] * 3)  # half the points against 1700
    march.publish("2010-05-01")
    march.run("tournament", "decline", "B", "--reason", "Never played", "--on", "2010-05-02")
    if reissued:
        march.run("list", "reissue", "--reason", "Never played", "--on", "2010-05-03")
        assert section(bulletin(march), "Ratings moved by corrections") == ["gone 1700 Player 7"]
    else:
        march.publish("2010-07-01")
        assert section(bulletin(march), "No longer on the list") == ["1700 Player 7"]


def test_its_checkpoint_pins_the_lists_own_event_and_is_signed(march, monkeypatch):
    key, path = Ed25519PrivateKey.generate(), march.folder / "signing.key"
    formats = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    path.touch(0o600)
    path.write_bytes(key.private_bytes(*formats))
    march.run("scheduler", "enable")
    with closing(sqlite3.connect(march.db)) as database:
        [(seq, hash)] = database.execute("SELECT seq, hash FROM events WHERE type = 'list.published'")
    monkeypatch.delenv("RATING_LEDGER_SIGNING_KEY", raising=False)
    assert "signature" not in bulletin(march)
    monkeypatch.setenv("RATING_LEDGER_SIGNING_KEY", str(path))
    text = bulletin(march)
    assert f"\nevents {seq}\n" in text
    assert f"\nhash {hash}\n" in text
    message = text[text.index("rating-ledger checkpoint") : text.index("\nkey ") + 1]
    key.public_key().verify(bytes.fromhex(text.split("signature")[1].split("\n\n")[0]), message.encode())
    assert march.read("audit", "verify", "--checkpoint", march.folder / "bulletin.txt")["ok"]
