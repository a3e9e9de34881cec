"""Seeded tests over generated files. Every player is invented."""

import random
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from io import BytesIO
from itertools import count
from pathlib import Path

import pytest
from anyascii import anyascii

from ledger.common.text import clean
from ledger.errors import LedgerError
from ledger.events.details import Team
from ledger.formats.lists.reader import read_list
from ledger.formats.lists.writers import ListSheet, SheetRow, write_list
from ledger.formats.reports.manifest import read_manifest
from ledger.formats.reports.player_map import read_map
from ledger.formats.reports.reader import read_report
from ledger.formats.trf.writer import write_trf
from ledger.formats.values import AWARDED, Bye, Entrant, Game, ListRow, ReportFile
from tests.formats.samples import ods, pgn_game, xlsx, zipped
from tests.support.scale import SOAK

SEEDS = 500 if SOAK else 24
NAME_PARTS = ["Quill", "Zoë", "Ørn", "Иван", "李", ", ", " ", *"=+-@'\"<&;|#_", "Total", "12", "_x0041_", "]]>"]
TITLES = [None, "GM", "CM", "WGM", "WFM"]


def name(rng):
    return clean(("".join(rng.choices(NAME_PARTS, k=rng.randint(1, 4)))).strip() or "Marsh", "name")


def maybe(rng, value):
    return rng.choice([value, value, None])


def random_report(rng):
    start = date(rng.randint(1900, 2100), rng.randint(1, 12), rng.randint(1, 28))
    places = defaultdict(lambda: count(1))
    entrants = tuple(
        Entrant(
            0, id if seat % 3 else None, name(rng), maybe(rng, rng.randint(1, 4000)), maybe(rng, "ISL"),
            maybe(rng, rng.randint(1850, 2200)), rng.choice(["M", "F", None]), rng.choice(TITLES),
            team := maybe(rng, name(rng)), Decimal(rng.randrange(200)) / 2, number=2 * seat + 1,
            rank=rng.randint(1, 9), team_order=team and next(places[team]),
        )
        for seat, id in enumerate(rng.sample(range(1, 10**11), rng.randint(2, 9)))
    )  # fmt: skip
    games, byes = [], []
    for round in range(1, rng.randint(2, 6)):
        seats = rng.sample(range(len(entrants)), rng.randint(2, len(entrants)))
        day = maybe(rng, start + timedelta(round))
        tables = sorted(zip(seats[::2], seats[1::2], strict=False))
        for white, black in tables:
            awarded, result = rng.choice([*AWARDED.items(), *((None, letter) for letter in "1=01=0+-x")])
            games.append(Game(round, white, black, result, day, awarded=awarded))
        byes += [Bye(round, seats[-1], *rng.choice([(2, "U"), (2, "F"), (1, "H"), (0, "Z")]))] * (len(seats) % 2)
    system = rng.choice(["swiss", "round-robin", "match", "team"])
    header = name(rng), maybe(rng, name(rng)), start, start + timedelta(9), system, maybe(rng, "90+30")
    further = {"format": "trf", "host": maybe(rng, "ISL"), "arbiter": maybe(rng, name(rng)), "deputies": (name(rng),)}
    further |= {"scoring": (("W", Decimal(3)), ("D", Decimal(1))), "teams": tuple(Team(name=team) for team in places)}
    return ReportFile(entrants, tuple(games), tuple(byes), (), *header, **further)


def random_sheet(rng):
    rows = [
        SheetRow(
            id, maybe(rng, id // 2 + 1), maybe(rng, name(rng)), maybe(rng, "ISL"), rng.choice(["M", "F", None]),
            rng.choice(TITLES), maybe(rng, rng.randint(1850, 2200)), rng.randint(1, 4000), rng.randrange(1200),
            maybe(rng, rng.randint(1, 99)), rng.choice(["active", "inactive", "preliminary"]), -5, 0, 3,
        )
        for id in rng.sample(range(1, 10**12), rng.randint(1, 12))
    ]  # fmt: skip
    return ListSheet("standard", date(2024, rng.randint(1, 12), 1), 1, "ab12", rows)


def test_a_written_trf_reads_back_unchanged():
    for seed in range(SEEDS):
        report = random_report(random.Random(seed))
        again = read_report(write_trf(report), "export.trf")
        entrants = tuple(entrant._replace(line=0) for entrant in again.entrants)
        games = tuple(game._replace(board=None) for game in again.games)  # worked out from the teams' lists
        assert replace(again, entrants=entrants, games=games, warnings=()) == report, seed


@pytest.mark.parametrize("kind", ["csv", "xlsx", "txt", "xml"])
def test_a_written_list_reads_back_unchanged(kind):
    for seed in range(SEEDS // 4):
        sheet = random_sheet(random.Random(seed))
        found = read_list(write_list(sheet, kind), "export")
        assert [replace(row, line=0) for row in found.rows] == [
            ListRow(
                0, row.id, row.name and anyascii(row.name) if kind == "txt" else row.name,
                row.federation, row.birth_year, row.rating, row.sex, row.title, row.k,
                status=row.status, fide_id=row.fide_id if kind in ("csv", "xlsx") else None,
            )
            for row in sheet.rows
        ], seed  # fmt: skip
        assert found.errors == found.warnings == ()


GAMES = (
    "round,white,black,result,white_name,date\n1,11,12,1-0,Zoë,03/04/24\n1,13,bye,½,,\n2.1,12,11,+-,Odo,4 May 2024\n"
)
MANIFEST = "code,name,start,end,system,registered,received,file\nA,B,1.2.2010,3.2.2010,rr,2010-01-01,4 Feb 10,a\n"
SHEET = random_sheet(random.Random(1))
SAMPLES = {
    "trf": (read_report, write_trf(random_report(random.Random(3))) + b"162  W 3.0    D 1.0\r\n"),
    "games": (read_report, GAMES.encode()),
    "games in utf-16": (read_report, GAMES.encode("utf-16")),
    "games in xlsx": (read_report, xlsx([line.split(",") for line in GAMES.splitlines()])),
    "solving": (read_report, "id;name;r1;r2;total;time\n11;Zoë;1,5;2½;4;1:30:20\n;Odo;3;;3;95\n".encode()),
    "pgn": (
        read_report,
        (pgn_game("A", "B", Round="1", Date="2024.03.04") + pgn_game("B", "A", WhiteFideId=5)).encode(),
    ),
    **{f"list in {kind}": (read_list, write_list(SHEET, kind)) for kind in ("csv", "txt", "xml")},
    "old list": (read_list, b"      11  Quill, Zoe".ljust(44) + b"wf  ISL  2150    7  05.06.79    wi\n"),
    "list in zip": (read_list, zipped({"list.csv": "id,rating\n1,1500\n"})),
    "list in ods": (read_list, ods([["id", "rating"], [1, 1500]])),
    "list in xls": (read_list, (Path(__file__).parent / "invented_list.xls").read_bytes()),
    "manifest": (read_manifest, MANIFEST.encode()),
    "map": (read_map, b"player,id,note\nQuill,11,a\nMarsh,new,\n"),
}
JUNK = [bytes([byte]) for byte in b"\0\t\n\r\x1b\xff \"',;.:-/<>&[]{}0199w"] + [b"9" * 30, "²٣½\u2028ß\u200b".encode()]
JUNK += [letter.encode() for letter in "²٣½\u200b\u00a0İ"]


def mutated(data, rng):
    for _ in range(rng.randint(1, 4)):
        at, junk = rng.randrange(len(data) + 1), rng.choice(JUNK)
        head, tail, size = data[:at], data[at:], rng.randint(1, 20)
        data = head + rng.choice([junk + tail[1:]] * 5 + [junk + tail, tail[size:], tail[:size] + tail, b""])
    return data


def mutated_inside(data, rng):
    """A checksum would stop most changes to a ZIP before they reached a reader."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    target = rng.choice([name for name in members if "sheet1" in name or "content." in name or "list" in name])
    return zipped(members | {target: mutated(members[target], rng)})


def assert_fit_to_rate(report):
    seats = [(game.round, seat) for game in report.games for seat in (game.white, game.black)]
    seats += [(bye.round, bye.seat) for bye in report.byes]
    assert len(set(seats)) == len(seats)
    assert all(round >= 1 and 0 <= seat < len(report.entrants) for round, seat in seats)
    assert all(entrant.id or entrant.name for entrant in report.entrants)
    assert report.games or len(report.solutions) == len(report.entrants) > 0
    assert_valid_players(report.entrants)


def assert_valid_players(players):
    ids = [player.id for player in players if player.id is not None]
    assert len(set(ids)) == len(ids)
    assert all(1 <= id < 10**12 for id in ids)
    for player in players:
        assert player.name is None or clean(player.name, "name") == player.name
        assert player.rating is None or 1 <= player.rating <= 4000
        assert player.birth_year is None or 1850 <= player.birth_year <= 2200


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_mutated_file_gives_valid_values_or_our_own_error(sample):
    read, data = SAMPLES[sample]
    whole = read(data, "sample")
    assert whole and not getattr(whole, "errors", ())
    for seed in range(SEEDS):
        mutate = mutated_inside if data.startswith(b"PK") and seed % 2 else mutated
        found = None
        with suppress(LedgerError):
            found = read(mutate(data, random.Random(seed)), "sample")
        if found and read is read_list:
            assert_valid_players(found.rows)
        elif found and read is read_report and not found.errors:
            assert_fit_to_rate(found)
