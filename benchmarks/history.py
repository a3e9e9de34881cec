"""A seeded, lifelike history of invented players: Swisses, round robins, newcomers, forfeits and byes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from ledger.formats.reports.manifest import ManifestRow
from ledger.formats.values import Bye, Entrant, Game, ReportFile, Result

FIRST_ID = 1_000_001
DAYS_BEFORE_THE_LIST = 22  # at least, so that every edition's closing date is met
UNRATED_SHARE, ROUND_ROBIN_SHARE, FORFEIT_SHARE = 0.08, 0.15, 0.01
SYLLABLES = [start + vowel for start in ["", *"bdfghklmnprstvz", "br", "st", "kr"] for vowel in "aeiou"]
POINTS = {"1": 2, "+": 2, "=": 1, "0": 0}


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    birth_year: int
    strength: int
    rated: bool


@dataclass(frozen=True)
class Event:
    row: ManifestRow
    report: ReportFile


def people(count: int, year: int) -> list[Person]:
    random = Random(count)

    def word(length: int) -> str:
        return "".join(random.choices(SYLLABLES, k=length)).capitalize()

    return [
        Person(
            id=FIRST_ID + number,
            name=f"{word(3)}, {word(2)}",
            birth_year=year - random.randint(8, 65),
            strength=max(1250, min(2800, int(random.gauss(1850, 240)))),
            rated=random.random() >= UNRATED_SHARE,
        )
        for number in range(count)
    ]


def mixed_reports(random: Random, everyone: Sequence[Person], games: float) -> Iterator[ReportFile]:
    while games > 0:
        if random.random() < ROUND_ROBIN_SHARE:
            report = round_robin(random, random.sample(everyone, 10))
        else:
            report = swiss(random, random.sample(everyone, random.randint(20, 110)), random.choice((5, 6, 7, 9, 9)))
        games -= report.games_played
        yield report


def events(period: int, lists: Sequence[date], reports: Iterable[ReportFile], suffix: str = "") -> Iterator[Event]:
    """The reports as tournaments that the period's list rates. One in five began under the list before."""
    random, opens = Random(period), lists[period - 1]
    last_start = (lists[period] - opens).days - DAYS_BEFORE_THE_LIST
    for number, report in enumerate(reports, 1):
        straddles = period > 1 and random.random() < 0.2
        start = opens + timedelta(-random.randint(1, 4) if straddles else random.randint(0, last_start))
        end, code = start + timedelta(6), f"P{period}-{number}"
        name, system = f"Invented event {code}", report.system or "swiss"
        file = f"{code}.{suffix or ('trf' if system == 'swiss' else 'csv')}"
        row = ManifestRow(number, code, name, start, end, system, start - timedelta(45), end + timedelta(1), file)
        yield Event(row, replace(report, name=name, start=start, end=end))


def swiss(random: Random, field: Sequence[Person], rounds: int) -> ReportFile:
    """Each round pairs neighbours in the standings who have not met."""
    points, met = [0] * len(field), set[tuple[int, int]]()
    games, byes = [], []
    for number in range(1, rounds + 1):
        waiting = sorted(range(len(field)), key=lambda seat: (points[seat], random.random()))
        while waiting:
            white = waiting.pop()
            black = next((seat for seat in reversed(waiting) if (white, seat) not in met), None)
            if black is None:
                byes.append(Bye(number, white, 2))
                points[white] += 2
                continue
            waiting.remove(black)
            met.update([(white, black), (black, white)])
            result = "+" if random.random() < FORFEIT_SHARE else _result(random, field[white], field[black])
            points[white] += POINTS[result]
            points[black] += 2 - POINTS[result]
            games.append(Game(number, white, black, result))
    return ReportFile(_entrants(field), tuple(games), tuple(byes), system="swiss")


def round_robin(random: Random, field: Sequence[Person]) -> ReportFile:
    seats, games = list(range(len(field))), []
    for number in range(1, len(field)):
        for white, black in zip(seats[: len(seats) // 2], reversed(seats), strict=False):
            games.append(Game(number, white, black, _result(random, field[white], field[black])))
        seats = [seats[0], seats[-1], *seats[1:-1]]
    return ReportFile(_entrants(field), tuple(games), system="round-robin")


def with_a_result_reversed(report: ReportFile) -> ReportFile:
    index = next(index for index, game in enumerate(report.games) if game.result == "1")
    games = (*report.games[:index], report.games[index]._replace(result="0"), *report.games[index + 1 :])
    return replace(report, games=games)


def _entrants(field: Sequence[Person]) -> tuple[Entrant, ...]:
    return tuple(Entrant(line, p.id, p.name, birth_year=p.birth_year) for line, p in enumerate(field, 1))


def _result(random: Random, white: Person, black: Person) -> Result:
    expected = 1 / (1 + 10 ** ((black.strength - white.strength) / 400))
    draws, luck = min(expected, 1 - expected) / 2, random.random()
    return "1" if luck < expected - draws / 2 else "=" if luck < expected + draws / 2 else "0"
