import json

import pytest

from tests.audit.sample import failing, meddle

WRONG = "f" * 64


def spoil_the_last_list(office, rating=2093):
    """As a release that trusted a damaged cache would have left it. After the correction, player 1 has 1993."""
    change = f"json_set(body, '$.rows.rating[0]', {rating}, '$.digest', '{WRONG}')"
    meddle(office, f"UPDATE events SET body = {change} WHERE seq = 9", rehash=True)


def verdict(office):
    return json.loads(office.invoke("audit", "verify", "--format", "json").stdout)


def test_a_wrong_list_is_put_on_record_and_mended_by_rebuild_and_reissue(sample, tmp_path):
    spoil_the_last_list(sample)
    assert "failed its check" in sample.refused("db", "backup", tmp_path / "backup.db")
    assert "2 faults of entry 9" in sample.run("audit", "acknowledge", 9, "--reason", "A damaged cache").stdout
    sample.run("db", "rebuild")
    sample.run("list", "reissue", "--reason", "Mended")
    assert sample.ratings("2009-11-01")[1] == 1993
    for check in ("verify", "replay"):
        found = sample.read("audit", check)
        assert (found["ok"], found["problems"]) == (True, [])
        assert [(f["event"], f["acknowledged_in"], f["reason"]) for f in found["acknowledged"]] == [
            (9, 10, "A damaged cache")
        ] * 2
        assert "shows player 1 at 2093" in sample.run("audit", check).stdout
    assert "2 acknowledged faults" in sample.run("db", "backup", tmp_path / "backup.db").stderr
    sample.db = str(tmp_path / "restored.db")
    sample.run("db", "restore", tmp_path / "backup.db")
    assert "already on record" in sample.run("audit", "acknowledge", 9, "--reason", "Again").stdout
    assert sample.head() == 11


def test_it_can_be_done_while_the_cached_tables_are_unusable(sample):
    spoil_the_last_list(sample)
    meddle(sample, "DELETE FROM records")
    sample.run("audit", "acknowledge", 9, "--reason", "Found on upgrading")
    assert "cache-out-of-date" in sample.refusal("list", "show")
    sample.run("db", "upgrade")
    assert sample.read("audit", "verify")["ok"]


def test_a_later_fault_at_the_same_event_is_new(sample):
    lose = "DELETE FROM personal_text WHERE text LIKE '{}%'".format
    meddle(sample, lose("Oxlade"))
    sample.run("db", "rebuild")
    sample.run("audit", "acknowledge", 3, "--reason", "Lost in a move")
    assert sample.read("audit", "verify")["ok"]
    meddle(sample, lose("Marrowby"))
    assert "Entry 3: It has lost 2 personal texts" in failing(sample, "audit", "verify")


def test_it_lapses_if_its_event_is_rewritten(sample):
    spoil_the_last_list(sample)
    sample.run("audit", "acknowledge", 9, "--reason", "A damaged cache")
    spoil_the_last_list(sample, rating=2500)
    assert "Entry 9: The standard list of 2009-11-01 shows player 1 at 2500" in failing(sample, "audit", "replay")


def test_it_outlasts_a_change_of_wording(sample, monkeypatch):
    spoil_the_last_list(sample)
    sample.run("audit", "acknowledge", 9, "--reason", "A damaged cache")
    monkeypatch.setattr("ledger.audit.replaying._describe", lambda row: "in other words")
    assert "in other words" in sample.run("audit", "replay").stdout


def test_a_known_fault_is_shown_apart_from_a_new_one(sample):
    meddle(sample, "DELETE FROM personal_text WHERE text = 'Reversed'")
    sample.run("audit", "acknowledge", 8, "--reason", "Lost in a move")
    meddle(sample, "UPDATE events SET account = 'other' WHERE seq = 8")
    found = verdict(sample)
    assert not found["ok"]
    assert [problem["message"][:24] for problem in found["problems"]] == ["Its hash does not follow"]
    assert [fault["message"][:11] for fault in found["acknowledged"]] == ["It has lost"]


@pytest.mark.parametrize(
    ("event", "damage"),
    [
        (8, "UPDATE events SET account = 'other' WHERE seq = 8"),
        (8, "UPDATE personal_text SET text = 'Other' WHERE seq = 8"),
        (7, "DELETE FROM layers WHERE seq = 7"),
    ],
)
def test_damage_has_to_be_mended(sample, event, damage):
    meddle(sample, damage)
    assert "damage-to-mend" in sample.refusal("audit", "acknowledge", event, "--reason", "Never mind")


def test_it_takes_a_chairman_and_a_fault(sample):
    sample.run("officer", "appoint", "Chair", "--role", "chairman")
    sample.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Chair")
    meddle(sample, "DELETE FROM personal_text WHERE text = 'Reversed'")
    assert "not-a-chairman" in sample.refusal("audit", "acknowledge", 8, "--reason", "Lost", "--by", "Clerk")
    assert "no fault at entry 7" in sample.refused("audit", "acknowledge", 7, 8, "--reason", "Lost", "--by", "Chair")
    sample.run("audit", "acknowledge", 8, "--reason", "Lost", "--by", "Chair", "--dry-run")
    assert not verdict(sample)["ok"]
