"""Invented events around one member, written as TRF files."""

from datetime import date, timedelta

from ledger.formats.trf.writer import write_trf
from ledger.formats.values import Bye, Entrant, Game, ReportFile

ANN, BOB = 1001, 1002
START = "2025-01-10"
ABROAD = ("NOR", "FRA", "HUN")
# Against 2480, 6/9 gives 2480 + 125 = 2605: a GM norm with nothing to spare. 5½/9 gives 2480 + 80.
SIX = "111======"


def open_ledger(office, *others):
    """The national ratings are far from FIDE's, so that a norm judged by them would show."""
    players = {
        ANN: {"rating": 1900, "name": "Invented, Ann", "sex": "F", "title": "WGM"},
        BOB: {"rating": 1500, "name": "Invented, Bob", "sex": "M"},
    }
    office.open_with("2025-01-01", players)
    office.run("officer", "appoint", "Chair", "--role", "chairman", "--by", "Chair")
    office.run("officer", "appoint", "Clerk", "--role", "officer", "--by", "Chair")
    return office


def entrant(number, rating=2480, title="GM", federation=None, **more):
    name = f"Guest{'abcdefghijklmnopqrstuvwxyz'[number % 26] * 3}{'xyz'[number // 26] * 4}, Invented"
    federation = federation or ABROAD[number % 3]
    return Entrant(number, 700000 + number, name, rating, federation, title=title)._replace(**more)


def masters(count=9, **changes):
    return [entrant(number, **changes) for number in range(2, count + 2)]


ANN_IN_REPORT = Entrant(1, ANN, "Invented, Ann", 2410, "IRL", sex="F", title="WGM")


def trf(office, entrants, games, byes=(), start=START, rounds_a_day=1, **header):
    first = date.fromisoformat(start)
    dated = tuple(game._replace(day=first + timedelta((game.round - 1) // rounds_a_day)) for game in games)
    header = {"name": "Invented Masters", "host": "IRL", "time_control": "90+30", "arbiter": "Invented, Arb"} | header
    path = office.folder / f"report-{next(office._files)}.trf"
    path.write_bytes(write_trf(ReportFile(tuple(entrants), dated, tuple(byes), **header)))
    return path


def gauntlet(office, results=SIX, opponents=None, player=ANN_IN_REPORT, first_round=1, **header):
    """The player meets one opponent in each round. U, H and Z are byes."""
    opponents = masters(len(results)) if opponents is None else opponents
    rounds = list(enumerate(results, first_round))
    paired = [(number, result) for number, result in rounds if result not in "UHZ"]
    games = [Game(number, 0, seat, result) for seat, (number, result) in enumerate(paired, 1)]
    byes = [Bye(number, 0, "ZHU".index(result), result) for number, result in rounds if result in "UHZ"]
    return trf(office, [player, *opponents[: len(paired)]], games, byes, **header)


def all_play_all(size):
    """Each round's pairs of seats, by the circle method."""
    for turn in range(size - 1):
        circle = [size - 1, *((turn + step) % (size - 1) for step in range(size - 1))]
        yield [sorted((circle[board], circle[-1 - board])) for board in range(size // 2)]


def file(office, code, path, *options, start=START, days=12, submit=()):
    end = date.fromisoformat(start) + timedelta(days)
    office.register(code, start, "--by", "Clerk", *options, end=str(end))
    return office.run(
        "results", "submit", code, path, "--guests", "--accept-duplicate", "--on", end, "--by", "Clerk", *submit
    )


def verdict(office, code="OPEN", title="GM", player=ANN, *options):
    found = office.read("tournament", "norms", code, "--player", player, *options)["norms"]
    return next(one for one in found if one["title"] == title)


def chair(office, *words):
    return office.run(*words, "--by", "Chair")
