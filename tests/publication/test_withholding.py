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


def play_as_guest(office, id, name):
    office.register("B", "2010-04-01")
    games = office.table("round,white,black,result,white_name,white_rating", [[1, id, 1, "0-1", name, 1850]])
    office.run("results", "submit", "B", games, "--guests", "--on", "2010-04-01")


@pytest.mark.parametrize("surname", ["Firstborn", "Middlemarch", "Lastly"])
def test_a_guest_with_any_name_that_a_private_member_has_had_is_withheld(march, surname):
    play_as_guest(march, 8811, f"{surname}, Orla")
    march.run("player", "add", "--id", 7, "--name", "Firstborn, Orla")
    march.run("player", "amend", 7, "--name", "Middlemarch, Orla")
    march.run("player", "amend", 7, "--name", "Lastly, Orla")
    assert f"{surname}, Orla in B" in march.run("player", "amend", 7, "--private").stderr
    assert surname not in written(march, "results export B")[0]
    assert march.read("audit", "verify")["ok"]


@pytest.mark.parametrize("ids", ["ledger", "fide"])
@pytest.mark.parametrize("change", ["amend 7 --private", "erase 7 --reason Asked"])
def test_a_guest_with_the_fide_id_of_a_private_or_erased_member_is_withheld(march, ids, change):
    play_as_guest(march, 2500077, "Maidenname, Orla")
    march.run("player", "add", "--id", 7, "--name", "Quietmoor, Nuala", "--fide-id", 2500077)
    assert "Maidenname" in written(march, "results export B", "--ids", ids)[0]
    told = march.run("player", *change.split()).stderr
    assert "Maidenname, Orla" in told and "The public site can show" not in told
    text, _ = written(march, "results export B", "--ids", ids)
    assert not any(secret in text for secret in ("Maidenname", "2500077"))


@pytest.mark.parametrize("ids", ["ledger", "fide"])
@pytest.mark.parametrize("system", ["team", "swiss"])
def test_a_report_gives_the_team_of_no_private_player_and_no_child(march, ids, system):
    march.run("player", "amend", 4, "--birth-year", 2016)
    march.register("B", "2010-04-01", "--system", system)
    header = "round,board,white,black,result,white_team,black_team,black_name,black_birth_year"
    rows = [
        [1, 1, 1, 2, "1-0", "Rooks", "Pawns", None, None],
        [1, 2, 3, 4, "0-1", "Pawns", "Rooks", None, None],
        [1, 3, 5, 900, "1-0", "Rooks", "Pawns", "Visitor, Small", 2017],
    ]
    march.run("results", "submit", "B", march.table(header, rows), "--guests", "--on", "2010-04-01")

    def teams(*options):
        text, warnings = written(march, "results export B", "--ids", ids, *options)
        march.run("results", "check", march.folder / "written")
        lines = [line for line in text.splitlines() if line.startswith("013")]
        return {line[4:36].strip(): sorted(map(int, line[36:].split())) for line in lines}, warnings

    shown, warnings = teams()
    assert shown == {"Rooks": [1, 5], "Pawns": [3]}
    assert "leaves out the team of 3 players" in warnings
    assert teams("--name-private")[0] == {"Rooks": [1, 4, 5], "Pawns": [2, 3, 6]}


@pytest.mark.parametrize(
    "command",
    ["list export --kind csv", "list export --kind txt --combined", "results export A", "results export A --ids fide"],
)
def test_name_private_is_advised_only_for_those_whom_it_names(march, command):
    march.run("player", "erase", 3, "--reason", "Asked")
    warnings = written(march, command)[1]
    assert "does not name 1 private player. " in warnings
    assert "does not name 1 player whose name is erased or was never given." in warnings
    march.run("player", "erase", 2, "--reason", "Asked")
    warnings = written(march, command)[1]
    assert "does not name 2 players whose" in warnings
    assert "--name-private" not in warnings
