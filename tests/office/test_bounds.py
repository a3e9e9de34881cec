"""The library refuses what the command line would."""

from datetime import date
from decimal import Decimal

import pytest

from ledger import api
from ledger.formats.values import ListRow
from ledger.lists import assigning, publishing
from ledger.office import officers

JULY = date(2009, 7, 1)


@pytest.fixture
def ledger(either):
    either.open_with("2009-04-01", {1: 2000, 2: 2000})
    with api.Ledger(either.db, lambda: either.now) as ledger:
        yield ledger


def registering(**details):
    event = api.Registration(**{"name": "Open", "start": date(2009, 5, 8), "end": date(2009, 5, 9), **details})
    return lambda action: api.register(action, "OPEN", event)


def test_numbers_and_days_out_of_bounds(either, ledger):
    opening = api.opening_list(either.list_file({3: 1800}))
    refused = {
        "games, -2, is not between 1 and 1,000": registering(system="match", match_games=-2),
        "games, 1001, is not": registering(system="match", match_games=1001),
        "score, -90, is not": registering(pool="solving", coefficient=Decimal(1), max_score=Decimal(-90)),
        "end, 9999-12-31, is outside the years 1900 to 2200": registering(end=date.max),
        "start, 0001-01-01, is outside": registering(start=date.min),
        "date, 1899-12-01, is outside": lambda action: api.import_list(action, "solving", date(1899, 12, 1), opening),
        "4001, is not": lambda action: assigning.assign(action, "standard", JULY, [ListRow(0, 1, rating=4001)], "x"),
        "date, 9999-07-01, is outside": lambda action: assigning.assign(action, "standard", date(9999, 7, 1), [], "x"),
    }
    for message, decide in refused.items():
        with pytest.raises(api.Refusal, match=message):
            ledger.write(decide, on=date(2009, 4, 2))
    with pytest.raises(api.Refusal, match="entry's date, 0001-01-01"):
        ledger.write(registering(), on=date.min)


def test_the_scheduler_publishes_while_it_is_enabled_and_does_nothing_else(either, ledger):
    def publish(action):
        return api.publish(action, "standard", JULY)

    with pytest.raises(api.Refusal, match="Automatic publication is off"):
        ledger.write(publish, as_scheduler=True)
    either.run("scheduler", "enable")
    assert ledger.write(publish, as_scheduler=True).entries[0].by == "scheduler"
    either.run("player", "assign", 1, "--rating", 2100, "--from", JULY, "--reason", "Moved")
    for decide in (
        lambda action: officers.appoint(action, "Intruder", "chairman"),
        lambda action: publishing.hold(action, "standard", "Wait"),
        lambda action: publishing.reissue(action, "standard", "Again"),
    ):
        with pytest.raises(api.Refusal, match="may only publish"):
            ledger.write(decide, as_scheduler=True)


def test_a_cancelled_tournament_is_settled_once_no_list_can_rate_it(either, ledger):
    def unsettled():
        with ledger.reading() as view:
            return [tournament.code for tournament in view.state.unsettled_tournaments()]

    either.register("NEVER", "2009-05-08")
    either.run("tournament", "cancel", "NEVER", "--on", "2009-05-01")
    assert unsettled() == []
    either.run("tournament", "reinstate", "NEVER", "--reason", "Held after all", "--on", "2009-05-02")
    either.play("LATE", "2009-05-08", [(1, 2, 1)])
    either.run("results", "withdraw", "LATE", "--reason", "Not played", "--on", "2009-07-02")
    either.run("tournament", "cancel", "LATE", "--on", "2009-07-02")
    # The overdue list sees the report as it stood on 1 July: 15 x 0.5, rounded up.
    assert either.publish("2009-07-01")[1]["rating"] == 2008
    assert either.publish("2009-09-01")[1]["rating"] == 2000
    assert unsettled() == ["NEVER"]
