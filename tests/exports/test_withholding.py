"""Exports withhold private players unless they are asked for. Player 2 is private."""

import pytest

SECRETS = ("Hushwell", "2500022", "1997")


def written(office, command, *options):
    path = office.folder / "written"
    path.unlink(missing_ok=True)
    warnings = office.run(*command.split(), path, *options).stderr
    return path.read_text("utf-8"), warnings


@pytest.mark.parametrize(
    "command",
    [
        *(f"list export --kind {kind}" for kind in ("csv", "json", "txt", "xml")),
        "list export --kind txt --combined --ids fide",
        "list export --kind csv --corrected",
        "list export --kind csv --date 2010-01-01",
        "list export --kind csv --men",
        "results export A",
        "results export A --ids fide --ascii",
    ],
)
def test_a_private_player_is_withheld_with_a_warning_and_named_on_request(march, command):
    text, warnings = written(march, command)
    assert not any(secret in text for secret in SECRETS)
    assert "--name-private" in warnings
    text, warnings = written(march, command, "--name-private")
    assert "Hushwell, Tam" in text
    assert "--name-private" not in warnings


def test_public_is_the_default_and_excludes_its_opposite(march):
    assert written(march, "list export --kind csv", "--public") == written(march, "list export --kind csv")
    both = "list", "export", march.folder / "list.csv", "--public", "--name-private"
    assert "not both" in march.refused(*both, status=2)


def test_a_report_with_a_withheld_player_can_be_corrected_and_sent_in_again(march):
    report = march.folder / "a.trf"
    march.run("results", "export", "A", report)
    march.run("results", "correct", "A", march.games([(2, 3, 0)]), "--reason", "Reversed")
    march.run("results", "correct", "A", report, "--reason", "It was right at first")
    assert march.ratings("2010-03-01", "--corrected")[2] == 2008


@pytest.mark.parametrize("ids", ["ledger", "fide"])
def test_a_guest_who_later_joins_as_a_private_member_is_withheld(march, ids):
    march.register("B", "2010-04-01")
    games = march.table(
        "round,white,black,result,white_name,white_rating", [[1, 8811, 1, "0-1", "Orla Quietmoor", 1850]]
    )
    march.run("results", "submit", "B", games, "--guests", "--on", "2010-04-01")
    march.run("player", "add", "--id", 7, "--name", "Quietmoor, Orla")
    assert "Quietmoor" in written(march, "results export B", "--ids", ids)[0]
    march.run("player", "amend", 7, "--private")
    text, _ = written(march, "results export B", "--ids", ids)
    assert not any(secret in text for secret in ("Quietmoor", "8811"))


def test_a_clubs_list_says_whom_it_leaves_out(march):
    march.run("player", "amend", 4, "--birth-year", 2016)
    for id in (1, 2, 4):
        march.run("player", "amend", id, "--club", "Quay Street", "--on", "2010-01-01")

    def club(*options):
        text, warnings = written(march, "list export --kind csv", "--club", "Quay Street", *options)
        return [line.split(",")[1] for line in text.splitlines()[1:]], warnings

    ids, warnings = club()
    assert ids == ["1"]
    assert "1 player who may be under 16" in warnings
    assert "1 private or erased player" in warnings
    assert club("--name-private")[0] == ["1", "2"]
    assert club("--name-private", "--show-childrens-clubs") == (["1", "2", "4"], "")
