"""Being enabled, new rules, failures, and the same operation by hand."""

import logging
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from ledger.errors import Refusal
from ledger.lists import publishing, scheduling
from ledger.overview.consequences import Ledger
from ledger.publication import due
from scheduler.rounds import Rounds
from tests.scheduler.steps import at, dates, once, opened, published


@pytest.fixture
def office(tmp_path):
    return opened(tmp_path, "2010-01-01")


@pytest.fixture
def rounds(office, caplog):
    """Those of one long-running scheduler."""
    caplog.set_level(logging.INFO, "scheduler")
    with Ledger(office.db, lambda: office.now) as ledger:
        yield Rounds(ledger, ZoneInfo("UTC"))


def test_nothing_is_published_until_it_is_enabled_or_after_it_is_disabled(tmp_path):
    office = at(opened(tmp_path, "2010-01-01", enabled=False), "2010-05-01T00:00")
    assert "scheduler enable" in office.refused("scheduler", "run", "--once")
    office.run("scheduler", "enable", "--dry-run")
    assert not office.read("status")["scheduler_enabled"]
    assert "Due already: 2 standard lists, from that of 2010-03-01" in office.run("scheduler", "enable").stderr
    once(office, "2010-05-01T00:00")
    office.run("scheduler", "disable")
    at(office, "2010-07-01T00:00").refused("scheduler", "run", "--once")
    assert dates(office) == ["2010-03-01", "2010-05-01"]
    assert office.replays()


def test_enabling_twice_records_nothing(office):
    head = office.head()
    assert "already on" in office.run("scheduler", "enable").stdout
    office.run("scheduler", "disable")
    assert "already off" in office.run("scheduler", "disable").stdout
    assert office.head() == head + 1


def test_it_needs_no_appointment_and_nobody_may_take_its_name(office):
    office.run("officer", "appoint", "Chair", "--role", "chairman")
    assert "not-an-officer" in office.refusal("scheduler", "disable", "--by", "Stranger")
    assert "not-an-officer" in office.refusal("list", "publish", "--due", "--by", "Stranger")
    assert "reserved" in at(office, "2010-03-01T00:00").refused("list", "publish", "--due", "--by", "Scheduler")
    once(office, "2010-03-01T00:00")
    assert published(office)[0]["by"] == "scheduler"


def test_new_rules_are_noticed_without_a_restart(office, rounds, caplog, tmp_path):
    at(office, "2010-01-10T00:00")
    assert rounds.run()
    assert "list of 2010-03-01, at 2010-03-01T00:00+00:00" in caplog.text
    book = tmp_path / "monthly.toml"
    shipped = Path(due.__file__).parents[1] / "rules" / "books" / "fide-2009.toml"
    monthly = f"\n[[standard]]\neffective = 2010-02-01\nlist_months = {list(range(1, 13))}\n\n[[solving]]"
    book.write_text(shipped.read_text("utf-8").replace("\n[[solving]]", monthly, 1), "utf-8")
    office.run("rules", "adopt", book)
    assert rounds.run()
    assert "list of 2010-02-01, at 2010-02-01T00:00+00:00" in caplog.text
    at(office, "2010-02-01T00:00")
    assert rounds.run()
    assert dates(office) == ["2010-02-01"]


def test_an_idle_scheduler_does_not_repeat_itself(rounds, caplog):
    for _ in range(3):
        rounds.run()
    assert len(caplog.records) == 1


def test_the_next_round_makes_good_a_round_without_its_database(office, rounds, caplog):
    at(office, "2010-03-01T00:00")
    away = Path(office.db).rename(office.folder / "away.db")
    assert not rounds.run()
    assert "There is no ledger at" in caplog.text
    away.rename(office.db)
    assert rounds.run()
    assert dates(office) == ["2010-03-01"]


def test_a_bug_is_logged_and_does_not_end_the_service(office, rounds, caplog, monkeypatch):
    at(office, "2010-03-01T00:00")
    with monkeypatch.context() as patch:
        patch.setattr(publishing, "proven_list", lambda *_: 1 / 0)
        assert not rounds.run()
    assert "ZeroDivisionError" in caplog.text
    assert rounds.run()
    assert dates(office) == ["2010-03-01"]


def test_one_pools_refusal_stops_no_other_and_the_run_exits_1(tmp_path, monkeypatch):
    office, publish = opened(tmp_path, "2010-01-01", pools=("standard", "solving")), publishing.publish

    def refuse_standard(action, pool, day):
        if pool == "standard":
            raise Refusal("Not today.")
        return publish(action, pool, day)

    monkeypatch.setattr(publishing, "publish", refuse_standard)
    for command in (["scheduler", "run", "--once"], ["list", "publish", "--due"]):
        result = at(office, "2010-04-01T00:00").invoke(*command)
        assert result.exit_code == 1
        assert "The standard list of 2010-03-01 is not published. Not today." in result.stderr
    assert (dates(office), dates(office, "solving")) == ([], ["2010-04-01"])


def test_a_stop_ends_a_catch_up_after_the_list_in_hand(office, rounds):
    at(office, "2011-01-01T00:00")
    rounds.stopping = lambda: bool(dates(office))
    assert rounds.run()
    assert dates(office) == ["2010-03-01"]


@pytest.mark.parametrize(
    "meanwhile", ["list publish --date 2010-03-01", "list hold --reason Wrong", "scheduler disable"]
)
def test_what_happens_between_looking_and_locking_is_respected(office, rounds, monkeypatch, meanwhile):
    first_due, acts = scheduling.first_due, [meanwhile]

    def overtaken(*arguments):
        while acts:
            office.run(*acts.pop().split())
        return first_due(*arguments)

    monkeypatch.setattr("ledger.publication.due.first_due", overtaken)
    at(office, "2010-03-01T00:00")
    assert rounds.run() == (meanwhile != "scheduler disable")
    assert not acts
    assert "scheduler" not in [row["by"] for row in published(office)]


def test_a_list_that_goes_out_without_an_official_event_says_so(office):
    at(office, "2010-02-01T12:00")
    for code, end, *options in [("CUP", "2010-02-28", "--official"), ("CLUB", "2010-02-10")]:
        office.register(code, "2010-02-05", *options, end=end)
    office.register("LATER", "2010-02-05", "--official", end="2010-03-01")
    assert "report still awaited: CUP.\n" in once(office, "2010-03-01T00:00")


def test_by_hand_it_needs_no_enabling_and_acts_as_the_officer(tmp_path):
    office = at(opened(tmp_path, "2010-01-01", pools=("standard", "solving"), enabled=False), "2010-07-02T00:00")
    head, rehearsal = office.head(), office.run("list", "publish", "--due", "--dry-run", "--out", tmp_path / "out")
    assert office.head() == head
    assert not (tmp_path / "out").exists()
    done = office.run("list", "publish", "--due", "--by", "Aoife").stdout.splitlines()
    assert [line.split(":")[0].removeprefix("Published the ") for line in done] == [
        "standard list of 2010-03-01",
        "solving list of 2010-04-01",
        "standard list of 2010-05-01",
        "standard list of 2010-07-01",
        "solving list of 2010-07-01",
    ]
    assert rehearsal.stdout.splitlines()[1:] == done
    assert {row["by"] for row in published(office)} == {"Aoife"}
    assert "The next is the standard list of 2010-09-01" in office.run("list", "publish", "--due").stdout


def test_by_hand_it_keeps_to_the_day_and_the_pool_given(tmp_path):
    office = at(opened(tmp_path, "2010-01-01", pools=("standard", "solving")), "2011-01-01T00:00")
    office.run("list", "publish", "--due", "--on", "2010-06-30", "--pool", "standard")
    assert (dates(office), dates(office, "solving")) == (["2010-03-01", "2010-05-01"], [])
    assert "in the future" in office.refused("list", "publish", "--due", "--on", "2011-01-02")


def test_a_ledger_without_an_opening_list_has_nothing_due(tmp_path):
    office = opened(tmp_path, "2010-01-01", pools=())
    assert "list import" in once(office, "2011-01-01T00:00")
    assert "list import" in office.run("list", "publish", "--due").stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("scheduler run --once --at 24", "not a time of day"),
        ("scheduler run --once --at 6pm", "not a time of day"),
        ("scheduler run --once --every 0", "--every"),
        ("scheduler run --once --ids fide", "needs --out"),
        ("scheduler run --once --out=", "--out is empty"),
        ("list publish", "either --date LIST or --due"),
        ("list publish --due --date 2010-03-01", "either --date LIST or --due"),
    ],
)
def test_wrong_usage_is_named_and_publishes_nothing(office, command, cause):
    assert cause in at(office, "2010-03-01T00:00").refused(*command.split(), status=2)


def test_a_service_pointed_at_no_ledger_exits_at_once(office):
    office.db = str(office.folder / "typo.db")
    result = office.invoke("scheduler", "run")
    assert result.exit_code == 1
    assert "There is no ledger at" in result.stderr
