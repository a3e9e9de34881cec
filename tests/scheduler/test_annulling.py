"""`list annul`. Equal players with K 15 move by 7.5 a game."""

from datetime import date

import pytest

from tests.scheduler.steps import at, dates, once, opened, published

REASON = ["--reason", "The clock was wrong"]
TWO_WINS = [(1, 2, 1), (2, 1, 0)]


def annul(first, *options):
    return ["list", "annul", "--from", first, *REASON, *options]


@pytest.fixture
def ahead(tmp_path):
    """A tournament is on file, a round ran with the clock a year ahead, and the clock is right again."""
    office = at(opened(tmp_path, "2009-07-01"), "2009-08-15T12:00")
    office.play("OPEN", "2009-08-01", TWO_WINS)
    once(office, "2010-08-15T12:00", "--out", tmp_path / "out")
    return at(office, "2009-08-15T13:00")


def test_the_dates_and_the_tournaments_are_due_again(ahead):
    first = published(ahead)[0]
    done = ahead.run(*annul("2009-09-01")).stdout
    assert "Annulled 6 standard lists" in done and "To be rated again: OPEN." in done
    assert dates(ahead) == []
    assert ahead.read("tournament", "show", "OPEN")["status"] == "reported"
    once(ahead, "2009-09-01T00:00")
    assert [(row["date"], row["revision"], row["digest"]) for row in published(ahead)] == [
        ("2009-09-01", 1, first["digest"])
    ]
    assert ahead.ratings("2009-09-01") == {1: 2015, 2: 1985, 3: 1800}
    ahead.run("audit", "verify")


def test_they_stay_in_the_log_and_replay_and_are_shown_as_annulled(ahead):
    digests = [row["digest"] for row in published(ahead)]
    ahead.run(*annul("2009-11-01"))
    assert [row["digest"] for row in ahead.read("list", "dates")["annulled"]] == digests[1:]
    replayed = ahead.read("audit", "replay")["lists"][1:]
    assert [(row["digest"], row["ok"]) for row in replayed] == [(digest, True) for digest in digests]
    assert [row["annulled"] for row in replayed] == [False, *[True] * 5]
    assert "was annulled on 2009-08-15" in ahead.refused("list", "show", "--date", "2009-11-01")
    assert "list.annulled" in ahead.run("audit", "log").stdout


def test_a_change_to_a_tournament_of_an_annulled_list_is_no_correction(ahead):
    ahead.run("results", "correct", "OPEN", ahead.games([(1, 2, 0), (2, 1, 1)]), *REASON)
    ahead.run(*annul("2009-09-01"))
    once(ahead, "2009-09-01T00:00")
    row = ahead.listed("2009-09-01")[1]
    assert (row["rating"], row["change"], row["correction"]) == (1985, -15, 0)
    assert ahead.read("list", "show")["corrections_since"] == []
    ahead.run("audit", "verify")


def test_a_correction_that_an_annulled_list_carried_arrives_again(tmp_path):
    office = at(opened(tmp_path, "2009-07-01", enabled=False), "2009-11-05T12:00")
    office.play("OPEN", "2009-08-01", TWO_WINS)
    office.publish("2009-09-01")
    office.run("tournament", "decline", "OPEN", *REASON, "--on", "2009-09-10")
    before = office.publish("2009-11-01")
    office.run(*annul("2009-11-01"))
    assert office.publish("2009-11-01") == before and before[1]["correction"] == -15


def test_a_list_that_rated_games_stands_once_its_date_has_come(ahead):
    at(ahead, "2009-09-01T12:00")
    assert "list of 2009-09-01 rated OPEN, and its date has come" in ahead.refused(*annul("2009-09-01"))
    assert "annulling-an-opening-list" in at(ahead, "2009-08-15T13:00").refusal(*annul("2009-07-01"))
    assert "first after that day is that of 2009-09-01" in ahead.refused(*annul("2009-08-16"))


def test_only_a_chairman_annuls(ahead):
    ahead.run("officer", "appoint", "Chair", "--role", "chairman")
    ahead.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Chair")
    assert "not-a-chairman" in ahead.refusal(*annul("2009-09-01", "--by", "Clerk"))
    ahead.run(*annul("2009-09-01", "--by", "Chair"))


def test_a_hold_that_was_put_on_the_list_after_them_lapses(ahead):
    ahead.run("list", "hold", *REASON)
    assert "hold on the standard list of 2010-09-01 has ended" in ahead.run(*annul("2009-09-01")).stderr
    once(ahead, "2010-09-01T00:00")
    assert dates(ahead)[-1] == "2010-09-01"


def test_a_pool_that_read_them_goes_first(tmp_path):
    office = at(opened(tmp_path, "2024-04-01", "--rulebook", "fide", pools=("standard", "rapid")), "2024-05-15T12:00")
    office.play("FAST", "2024-05-10", TWO_WINS, "--pool", "rapid")
    once(office, "2024-08-01T12:00")
    at(office, "2024-05-15T13:00")
    assert office.refusal(*annul("2024-05-01")) == {"list-was-read": {"pool": "rapid", "date": date(2024, 6, 1)}}
    assert "Still dated after today: 3 rapid lists" in office.run(*annul("2024-06-01")).stderr
    office.run(*annul("2024-06-01", "--pool", "rapid"))
    office.run(*annul("2024-05-01"))
    assert "waits for the standard list of 2024-05-01" in office.refused("list", "reissue", "--pool", "rapid", *REASON)
    once(office, "2024-06-01T00:00")
    assert dates(office) == dates(office, "rapid") == ["2024-05-01", "2024-06-01"]
    office.run("audit", "verify")


def test_the_folder_loses_their_files(ahead, tmp_path):
    (tmp_path / "out" / "notes.txt").write_text("kept")
    ahead.run(*annul("2009-11-01", "--out", tmp_path / "out"))
    assert {path.name[:19] for path in (tmp_path / "out").glob("standard-*")} == {"standard-2009-09-01"}
    assert (tmp_path / "out" / "notes.txt").exists()


def test_a_list_published_anew_replaces_the_files_of_the_annulled_one(ahead, tmp_path):
    ahead.run(*annul("2009-09-01"))
    ahead.run("tournament", "decline", "OPEN", *REASON)
    once(ahead, "2009-09-01T00:00", "--out", tmp_path / "out")
    assert len(list((tmp_path / "out").glob("standard-*"))) == 6
    assert published(ahead)[0]["digest"] in (tmp_path / "out" / "standard-2009-09-01.json").read_text()
    assert "Removed" not in once(ahead, "2009-09-01T00:01", "--out", tmp_path / "out")
