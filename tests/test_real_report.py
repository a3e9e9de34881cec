"""A real Swiss of 284 players, from its file to a published list, beside a calculation from the file's own columns."""

import csv
from fractions import Fraction
from math import floor

from tests.support.programs import SHARED, needs_shared

POINTS = {"1": 1, "=": Fraction(1, 2), "0": 0}


def half_up(value):
    return floor(value + Fraction(1, 2))


def table(name):
    with (SHARED / "rules" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def expectation(gap, bands):
    band = next(band for band in bands if min(abs(gap), 350) <= int(band["d_max"]))
    return Fraction(band["pd_higher" if gap > 0 else "pd_lower"])


@needs_shared
def test_every_rating_and_every_newcomers_figure(office):
    path = SHARED / "data/reports/karl_mala_2005.trf"
    lines = {int(line[4:8]): line for line in path.read_text().splitlines() if line.startswith("001")}
    ratings = {number: int(line[48:52]) for number, line in lines.items() if line[48:52].strip(" 0")}
    ids = {number: int(lines[number][57:68]) for number in ratings}
    office.open_with(
        "2005-07-01",
        {ids[n]: {"name": lines[n][14:47].strip(), "rating": r, "birth_year": None} for n, r in ratings.items()},
    )
    office.run("tournament", "register", "KM", "--from", path, "--on", "2005-07-01")
    assert (
        "Added 138 players" in office.run("results", "submit", "KM", path, "--add-players", "--on", "2005-08-01").stdout
    )
    listed, shown = office.publish("2005-10-01"), office.read("tournament", "show", "KM")["players"]

    bands, dp = table("table-pd.csv"), [int(row["dp"]) for row in table("table-dp.csv")]
    assert (len(lines), len(shown), len(listed)) == (284, 284, 146)
    for (number, line), entrant in zip(lines.items(), shown, strict=True):
        cells = [line[at : at + 8].split() for at in range(91, len(line), 10)]
        games = [
            (ratings[int(c[0])], POINTS[c[2]]) for c in cells if len(c) == 3 and c[2] in POINTS and int(c[0]) in ratings
        ]
        score, n = sum(points for _, points in games), len(games)
        if own := ratings.get(number):
            change = (10 if own >= 2400 else 15) * (score - sum(expectation(own - other, bands) for other, _ in games))
            assert (listed[ids[number]]["rating"], listed[ids[number]]["games"]) == (own + half_up(change), n)
        elif games:
            margin = 25 * (score - Fraction(n, 2)) if 2 * score >= n else dp[half_up(Fraction(100 * score, n))]
            assert entrant["first_rating"] == half_up(half_up(Fraction(sum(other for other, _ in games), n)) + margin)
    assert office.replays()
