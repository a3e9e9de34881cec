from datetime import UTC, datetime

import pytest

from tests.audit.sample import PLAYERS, meddle
from tests.support.office import Office


def numbers(office, *filters):
    return [line["seq"] for line in office.read("audit", "log", *filters)["events"]]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("--tournament cup", [5, 6, 7, 8]),
        ("--player 3", [3, 4]),
        ("--player 2 --type results", [6, 8]),
        ("--person founder", [1, 2]),
        ("--type list.published --type rules", [2, 7, 9]),
        ("--since 2009-09-01 --until 2009-09-10", [7, 8]),
        ("--recorded-until 2026-11-30", []),
        ("--recorded-since 2026-12-01 --last 2", [8, 9]),
    ],
)
def test_the_logs_filters(original, filters, expected):
    assert numbers(original, *filters.split()) == expected


def test_a_player_is_followed_through_a_fide_id_and_a_merge(sample):
    sample.run("player", "add", "--id", 9, "--name", "Oxlade, P", "--fide-id", 777)
    assert numbers(sample, "--player", 777) == [10]
    sample.run("player", "merge", 9, "--into", 3, "--reason", "Twice")
    assert numbers(sample, "--player", 777) == [3, 4, 10, 11, 12]


def test_a_mistyped_filter_is_refused_rather_than_matching_nothing(original):
    assert "No entry has the type 'lists'" in original.refused("audit", "log", "--type", "lists")
    assert "unknown-tournament" in original.refusal("audit", "log", "--tournament", "CUB")
    assert "No player has the id 8" in original.refused("audit", "log", "--player", 8)
    assert "before it begins" in original.refused("audit", "report", "--since", "2010-01-02", "--until", "2010-01-01")


def test_the_log_needs_no_cache_and_keeps_a_reason_as_text(sample):
    sample.run("tournament", "decline", "CUP", "--reason", "=SUM(A1)")
    meddle(sample, "DELETE FROM records")
    assert ",'=SUM(A1)," in sample.run("audit", "log", "--format", "csv").stdout


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """Kept from day to day, so that only the entries meant to be are back-dated."""
    office = Office(tmp_path_factory.mktemp("season"))

    def on(day, *words):
        office.now = datetime.fromisoformat(f"2009-{day}T12:00").replace(tzinfo=UTC)
        office.run(*words)

    def register(day, code, *options):
        on(
            day,
            "tournament",
            "register",
            code,
            "--name",
            code,
            "--start",
            "2009-08-10",
            "--end",
            "2009-08-10",
            *options,
        )

    on("07-01", "init")
    on("07-01", "list", "import", office.list_file(PLAYERS), "--date", "2009-07-01")
    register("07-09", "EARLY", "--on", "2009-07-08")  # 5: back-dated, but in time anyway
    register("07-10", "DROPPED", "--on", "2009-07-09")  # 6: typed in on the last day
    register("07-11", "LATE", "--on", "2009-07-10")  # 7
    register("08-01", "WAIVED", "--waive-notice", "--reason", "The post was lost")  # 8
    on("08-11", "results", "submit", "DROPPED", office.games([(2, 3, 1)]))
    on("08-31", "results", "submit", "WAIVED", office.games([(1, 3, 1)]), "--on", "2009-08-30")  # 10: in time anyway
    on("09-01", "results", "submit", "EARLY", office.games([(1, 2, 1)]), "--on", "2009-08-31")  # 11
    on("09-01", "tournament", "decline", "DROPPED", "--reason", "Doubts", "--on", "2009-08-31")  # 12
    on("09-01", "list", "publish", "--date", "2009-09-01")
    on("09-05", "results", "correct", "EARLY", office.games([(1, 2, 0)]), "--reason", "Reversed")  # 14
    on("09-06", "player", "assign", 3, "--rating", 1900, "--from", "2009-11-01", "--reason", "From abroad")  # 15
    on("09-07", "player", "erase", 2, "--reason", "Asked")  # 16
    on("09-08", "rules", "adopt", "fide", "--retroactive", "--reason", "Council's vote")  # 17
    return office


def test_the_report_has_each_kind_and_puts_the_dates_that_mattered_first(season):
    findings = season.read("audit", "report")["findings"]
    assert [(f["kind"], f["seq"], f["effect"]) for f in findings if f["seq"] != 17] == [
        ("waiver", 8, None),
        ("back-dated", 7, "met the notice, which ran out on 2009-07-10"),
        ("back-dated", 11, "made the standard list of 2009-09-01"),
        ("back-dated", 12, "kept it off the standard list of 2009-09-01"),
        ("back-dated", 5, None),
        ("back-dated", 6, None),
        ("back-dated", 10, None),
        ("correction", 14, None),
        ("assigned rating", 15, None),
        ("erasure", 16, None),
        ("rejection", 12, None),
    ]
    assert findings[0]["reason"] == "The post was lost"
    assert (findings[-2]["kind"], findings[-2]["reason"]) == ("rule change", "Council's vote")


@pytest.mark.parametrize("day", ["2009-07-10", "2009-07-11"])
def test_back_dating_does_not_take_an_entry_out_of_a_span(season, day):
    findings = season.read("audit", "report", "--since", day, "--until", day)["findings"]
    assert {finding["seq"] for finding in findings} - {6} == {7}


def test_a_report_on_a_damaged_log_says_so(sample):
    meddle(sample, "DELETE FROM events WHERE seq = 8")
    assert "may be incomplete. Entry 8" in sample.refused("audit", "report")
