"""A report from its file to the record and on to FIDE. Every player is invented."""

import json
from dataclasses import replace
from datetime import date

import pytest

from cli.support.remedies import worded
from ledger import api
from ledger.events.results import ResultsSubmitted
from ledger.formats.rates_of_play import in_seconds
from ledger.formats.reports.reader import read_report
from ledger.players.unsettled import Unmatched
from tests.formats.samples import player, round_dates
from tests.support.programs import SHARED, needs_shared

HEADER = (
    "012 Event T\n022 Saltmarsh\n032 ISL\n042 2025/03/08\n052 2025/03/09\n092 Swiss\n102 Teasel, Una\n"
    "112 Burdock, Ian\n122 90+30\n162  W 3.0    D 1.0    P 3.0\n222 5400+30\n" + round_dates("25/03/08", "25/03/09")
)


def line(number, name, *rounds, federation="", **fields):
    text = player(number, name, *rounds, **fields)
    return f"{text[:53]}{federation:3}{text[56:]}"


PLAYERS = (
    line(1, "Quill, Zoë", "2 w 1", "3 b D", id=7001, rating=2105, points="4.0", rank=2, born="1988/07/21"),
    line(2, "Marsh, Odo", "1 b 0", "0000 - U", id=7002, rating=1980, points="3.0", rank=3, federation="IRL"),
    line(3, "Farr, Æsa", "0000 - F", "1 w D", id=7999, rating=2350, points="4.0", rank=1, federation="NOR",
         sex_title="wWGM", born="1979/02/11"),
)  # fmt: skip


@pytest.fixture
def club(fide):
    members = {
        1: {"name": "Quill, Zoe", "rating": 2000, "fide_id": 7001, "birth_year": 1988},
        2: {"name": "Marsh, Odo", "rating": 2000, "fide_id": 7002},
        3: {"name": "Reed, Kit", "rating": 1450, "birth_year": 2014},
        4: {"name": "林 小雨", "rating": 2000},
    }
    fide.open_with("2025-03-01", members)
    fide.register("T", "2025-03-08", end="2025-03-09")
    return fide


def file_of(office, *lines, header=HEADER):
    path = office.table("", []).with_suffix(".trf")
    path.write_text(header + "".join(lines), encoding="utf-8")
    return path


def submit(office, path, *options):
    return office.invoke("results", "submit", "T", path, "--on", "2025-03-10", *options)


def against_quill(office, name, **fields):
    return file_of(office, line(1, "Quill, Zoe", "2 w 1", id=7001), line(2, name, "1 b 0", **fields))


def exported(office, *options):
    result = office.run("results", "export", "T", office.folder / "out.trf", "--ids", "fide", *options)
    return (office.folder / "out.trf").read_bytes(), result.stderr


def as_read(data, **more):
    file = read_report(data, "report.trf", **more)
    return replace(file, entrants=tuple(e._replace(line=0) for e in file.entrants), warnings=())


def test_the_report_for_fide_is_as_received_with_the_registers_in_its_gaps(club):
    path = file_of(club, *PLAYERS)
    submit(club, path, "--guests")
    data, warnings = exported(club)
    sent, (quill, marsh, farr) = as_read(path.read_bytes()), as_read(path.read_bytes()).entrants
    filled = quill._replace(federation="IRL"), marsh._replace(birth_year=1970), farr
    assert (as_read(data), warnings) == (replace(sent, entrants=filled), "")
    assert (farr.born, farr.title, sent.deputies) == (date(1979, 2, 11), "WGM", ("Burdock, Ian",))
    plain, _ = exported(club, "--ascii")
    assert plain.isascii() and [e.name for e in as_read(plain).entrants] == ["Quill, Zoe", "Marsh, Odo", "Farr, Aesa"]
    assert club.entrants("T")[1]["change"] == 10  # the one rated game: 20 x 0.5


def test_what_fide_needs_and_we_lack_is_named_until_it_is_given(club):
    submit(club, club.games([(1, 3, 1)]))
    data, warnings = exported(club)
    assert [(e.id, e.rating) for e in as_read(data).entrants] == [(7001, None), (None, None)]
    for lack in "(032)", "(102)", "(132)", "(Reed, Kit): no FIDE id", "(Quill, Zoe): no FIDE rating":
        assert lack in warnings
    assert "three letters" in club.refused("tournament", "amend", "T", "--host", "Iceland")
    club.run("tournament", "amend", "T", "--host", "isl", "--arbiter", "Teasel, Una")
    data, warnings = exported(club)
    assert (as_read(data).host, as_read(data).arbiter) == ("ISL", "Teasel, Una") and "(032)" not in warnings


TRF26 = [
    "142 2",
    "152 W",
    "172 ISL NRO",
    "182 Invented Pairer 1.0",
    "192 FIDE_DUTCH_2025",
    "202 BH/C1,SB",
    "240 F 001 0003",
    "250       1.0   1   1    1    2",
    "260   1   2    2    3",
    "299                -0.5   2    2",
]
NATIONAL = f"ISL    2 m    {'Marsh, Odo':33} 1875 NE  {'D77':>11} 1970/00/00"


def test_the_records_of_trf26_go_on_to_fide(club):
    club.run("tournament", "amend", "T", "--norms", "--on", "2025-01-22")
    submit(club, file_of(club, *(f"{record}\n" for record in TRF26), *PLAYERS, NATIONAL + "\n"), "--guests")
    data, warnings = exported(club)
    lines = data.decode().splitlines()
    assert ([record for record in [*TRF26, "222 5400+30", NATIONAL] if record not in lines], warnings) == ([], "")
    assert club.read("audit", "verify")["ok"]


@pytest.mark.parametrize("step", ["amend 2 --private", "amend 2 --birth-year 2015", "erase 2 --reason Asked"])
def test_a_national_record_is_personal(club, step):
    submit(club, file_of(club, *PLAYERS, NATIONAL + "\n"), "--guests")
    club.run("player", *step.split())
    assert b"D77" not in exported(club)[0]


def test_required_records_that_the_report_lacks_are_named(club):
    club.run("tournament", "amend", "T", "--norms", "--on", "2025-01-22")
    header = HEADER.replace("222 5400+30\n", "212 PTS,BH\n").replace("122 90+30", "122 Slow")
    submit(club, file_of(club, *(text[:85] + "    " + text[89:] for text in PLAYERS), header=header), "--guests")
    data, warnings = exported(club)
    assert [code in warnings for code in ("(222)", "(182)", "(192)", "212)", "final rank")] == [1, 1, 1, 0, 1]
    assert b"\n222 " not in data
    club.run("tournament", "amend", "T", "--time-control", "90 min for 40 moves, then 30 min, with 30 sec a move")
    data, warnings = exported(club)
    assert b"\n222 40/5400+30:1800+30\r" in data and "(222)" not in warnings


def test_a_round_of_several_days_has_its_last(club):
    games = [[1, 1, 2, "1-0", "2025-03-08"], [1, 3, 4, "1-0", "2025-03-09"]]
    submit(club, club.table("round,white,black,result,date", games))
    data, warnings = exported(club)
    assert {game.day for game in as_read(data).games} == {date(2025, 3, 9)} and "last of their days" in warnings


@pytest.mark.parametrize(
    ("words", "coded"),
    [
        ("90+30", "5400+30"),
        ("15'+10\"", "900+10"),
        ("25 minutes", "1500"),
        ("180+2", "180+2"),
        ("40/120, 20/60, 30 min", "40/7200:20/3600:1800"),
        ("90 min/40 moves + 30 min + 30 sec from move 1", "40/5400+30:1800+30"),
        ("120 min for 40 moves, then 15 min with 30 sec from move 41", None),
        ("90 min, 5 sec delay", None),
        ("40 moves in 2 hours", None),
    ],
)
def test_a_rate_of_play_is_put_in_seconds_only_where_the_words_leave_no_doubt(words, coded):
    assert in_seconds(words) == coded


def test_the_ledgers_own_ids_in_a_trf_do_not_go_to_fide(club):
    submit(club, file_of(club, line(1, "Quill, Zoe", "2 w 1", id=1), line(2, "Reed, Kit", "1 b 0", id=3)))
    assert [entrant.id for entrant in as_read(exported(club)[0]).entrants] == [7001, None]


def test_personal_details_stay_out_of_the_chain_and_go_with_an_erasure(club):
    path = file_of(club, *PLAYERS)
    submit(club, path, "--guests")
    club.run("audit", "export", club.folder / "log.jsonl")
    rows = map(json.loads, (club.folder / "log.jsonl").read_text(encoding="utf-8").splitlines()[1:])
    body = json.loads(next(row["body"] for row in rows if row["type"] == "results.submitted"))
    assert body["details"]["seats"]["id"] == "7001,7002,"
    assert not [word for word in ("Teasel", "Burdock", "Farr", "NOR", "WGM", "Zoë", "07-21") if word in str(body)]
    club.run("player", "erase", 1, "--reason", "Asked")
    club.run("results", "correct", "T", path, "--guests", "--reason", "Again")
    data, _ = exported(club)
    assert b"Quill" not in data and b"07/21" not in data and club.read("audit", "verify")["ok"]


def test_standings_and_honours_follow_the_final_ranks_unless_they_defy_the_points(club):
    club.run("tournament", "amend", "T", "--series", "Open", "--on", "2025-03-01")
    submit(club, file_of(club, *PLAYERS), "--guests")
    rows = club.read("tournament", "standings", "T")["players"]
    assert [(row["name"], row["place"], row["shared"]) for row in rows[:2]] == [
        ("Farr, Æsa", 1, False),
        ("Quill, Zoe", 2, False),
    ]
    assert (rows[0]["federation"], rows[0]["cells"][1]["text"]) == (None, "2w½*")
    assert [w["name"] for w in club.read("tournament", "honours", "Open")["tournaments"][0]["winners"]] == ["Farr, Æsa"]

    club.publish("2025-04-01")
    by_number = [text[:85] + f"{number:4}" + text[89:] for number, text in enumerate(PLAYERS, 1)]
    said = club.run("results", "correct", "T", file_of(club, *by_number), "--guests", "--reason", "Ranks").stdout
    assert "no rating moves" in said and club.read("status")["pools"][0]["corrections"] == 0
    assert [row["place"] for row in club.read("tournament", "standings", "T")["players"]] == [1, 1, 3]
    games = club.read("player", "explain", 1)["tournaments"][0]["games"]
    assert [game["left_out"] for game in games] == [None, "the result stands as awarded, and is not rated"]


def test_a_correction_adds_the_details_to_a_report_of_version_1_and_moves_nothing(club):
    path = file_of(club, *PLAYERS)

    def as_version_1(action):
        for step in api.submit(action, "T", api.submission(path, api.Matching("guest"))):
            yield step.model_copy(update={"details": None}) if isinstance(step, ResultsSubmitted) else step

    with api.Ledger(club.db) as ledger:
        ledger.write(as_version_1, on=date(2025, 3, 10))
    published = club.publish("2025-04-01")
    assert "`results correct`" in exported(club)[1]
    assert "no rating moves" in club.run("results", "correct", "T", path, "--reason", "Details").stdout
    assert as_read(exported(club)[0]).entrants[2].id == 7999
    assert "Nothing changed" in club.run("results", "submit", "T", path).stdout
    assert club.read("status")["pools"][0]["corrections"] == 0
    assert club.listed("2025-04-01", "--corrected") == published and club.read("audit", "verify")["ok"]


@pytest.mark.parametrize(
    ("fields", "evidence"), [({"federation": "ENG"}, "another federation"), ({"rating": 2400}, "another rating")]
)
def test_a_namesake_is_not_matched_against_the_evidence(club, fields, evidence):
    path = against_quill(club, "Reed, Kit", **fields)
    result = submit(club, path, "--guests")
    assert result.exit_code == 1 and evidence in result.stderr and "player,id,note" in result.stderr
    submit(club, path, "--map", club.table("player,id", [["Reed, Kit", "guest"]]))
    assert set(club.entrants("T")) == {1}


def test_the_record_says_how_each_player_was_matched(club):
    club.run("player", "amend", 3, "--member-code", "K20417")
    others = [
        line(2, "Marsh, Odo", "1 b 0", born="1970"),
        line(3, "", "4 w =", id="k20417"),
        line(4, "林小雨", "3 b ="),
    ]
    others += [line(5, "Farr", "6 w 1", rating=2200), line(6, "Newt", "5 b 0")]
    path = file_of(club, line(1, "Quill", "2 w 1", id=7001), *others)
    with api.Ledger(club.db) as ledger, pytest.raises(Unmatched) as refusal:
        ledger.write(lambda action: api.submit(action, "T", api.submission(path)), on=date(2025, 3, 10))
    assert [(p.label, p.is_unknown) for p in refusal.value.players] == [("Farr", True), ("Newt", True)]
    assert "With --add-players --guests" in worded(refusal.value)
    submit(club, path, "--add-players", "--guests")
    with api.Ledger(club.db) as ledger, ledger.reading() as view:
        how = view.state.details_of(view.state.tournament("T").now.parts[0].seq).matched_by(6)
    assert how == ["FIDE id", "name and birth year", "member code", "name", "guest", "added"]


def test_national_records_find_members_but_not_strangers_with_their_numbers(club):
    lines = line(1, "Quill, Zoey", "2 w 1"), line(2, "Farr, Æsa", "1 b 0", rating=2000)
    national = (f"ISL{player(n, '', id=n)[3:]}" for n in (1, 2))
    submit(club, file_of(club, *lines, *national), "--guests")
    assert {id: row["change"] for id, row in club.entrants("T").items()} == {1: 10}


def test_what_can_make_a_rating_wrong_comes_first_and_the_routine_is_counted(club):
    path = file_of(club, *PLAYERS, header=HEADER + "062 9\n")
    first, *_, last = submit(club, path, "--add-players").stderr.splitlines()
    assert "Added as unrated" in first
    assert "remarks on the file (1), ratings that differ from the list (2)" in last
    again = submit(club, path, "--verbose")
    assert "2105 in the report, 2000 on the list" in again.stderr and "Nothing changed" in again.stdout


def test_a_game_put_off_is_rated_with_the_part_in_which_it_was_played(fide):
    fide.open_with("2025-03-01", dict.fromkeys((1, 2, 3, 4), 2000))
    fide.register("T", "2025-03-08", end="2025-04-20")
    header, march = "round,white,black,result,date", [(1, 1, 2, "1-0", "2025-03-08"), (2, 3, 1, "½-½", "2025-03-15")]
    fide.run("results", "submit", "T", fide.table(header, march), "--through", "2025-03-20", "--on", "2025-03-21")
    fide.publish("2025-04-01")
    again = fide.table(header, [(1, 1, 4, "1-0", "2025-04-10")])
    assert "Round 1 in" in fide.refused("results", "submit", "T", again, "--on", "2025-04-21")
    season = [*march, (1, 3, 4, "1-0", "2025-04-10"), (3, 2, 1, "½-½", "2025-04-12")]
    fide.run("results", "submit", "T", fide.table(header, season), "--on", "2025-04-21")
    rows = fide.publish("2025-05-01")
    assert [(rows[id]["rating"], rows[id]["games"]) for id in (3, 4)] == [(2010, 1), (1990, 1)]
    assert "says the same" in fide.run("results", "correct", "T", fide.table(header, season), "--reason", "x").stdout


def test_a_long_events_final_ranks_include_those_who_left_early(fide):
    fide.open_with("2025-03-01", dict.fromkeys((1, 2, 3), 2000))
    fide.register("T", "2025-03-08", end="2025-03-09")
    cells = [("2 w 1", ""), ("1 b 0", "3 w 1"), ("", "2 b 0")]
    path = file_of(fide, *(line(n, "", *cells[n - 1], id=n, rank=rank) for n, rank in enumerate((2, 1, 3), 1)))
    submit(fide, path, "--through", "2025-03-08")
    submit(fide, path)
    assert [(row["id"], row["place"]) for row in fide.read("tournament", "standings", "T")["players"]] == [
        (2, 1),
        (1, 2),
        (3, 3),
    ]


REAL = SHARED / "data" / "reports"
FINISHED = (
    sorted(
        name for name, facts in json.loads((REAL / "expected.json").read_text()).items() if not facts.get("unfinished")
    )
    if REAL.is_dir()
    else []
)


@needs_shared
@pytest.mark.parametrize("name", FINISHED)
def test_a_real_report_reads_back_the_same(office, name):
    sent = as_read((REAL / name).read_bytes())
    start, end = sent.start or date(2020, 1, 1), sent.end or sent.start or date(2020, 1, 1)
    office.now = office.now.replace(year=max(office.now.year, end.year + 1))
    office.open_with(str(start.replace(day=1)), {1: 2000})
    office.register("T", str(start), "--name", sent.name or "T", "--system", sent.system or "swiss", end=str(end))
    office.run("results", "submit", "T", REAL / name, "--add-players", "--guests", "--ids", "fide", "--on", end)
    registered = {"name": sent.name or "T", "start": start, "end": end, "system": sent.system or "swiss"}
    entrants = tuple(e._replace(national_id=e.national_id if e.national_records else None) for e in sent.entrants)
    again = as_read(exported(office, "--name-private")[0])
    if start == end:
        registered["games"] = tuple(game._replace(day=game.day or start) for game in sent.games)
    registered["coded_time_control"] = sent.coded_time_control or in_seconds(sent.time_control or "")
    assert [pair for pair in zip(again.entrants, entrants, strict=True) if pair[0] != pair[1]] == []
    assert again == replace(sent, entrants=entrants, **registered)
