"""Seeded tests over generated files. Every player is invented."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import count

import pytest
from anyascii import anyascii

from ledger.common.text import clean
from ledger.events.details import Team
from ledger.formats.lists.reader import read_list
from ledger.formats.lists.writers import ListSheet, SheetRow, write_list
from ledger.formats.reports.reader import read_report
from ledger.formats.trf.writer import write_trf
from ledger.formats.values import AWARDED, Bye, Entrant, Game, ListRow, ReportFile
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
