"""Two ledgers' commands for the same tournaments. One has them right at once, and the other with slips to mend."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from tests.simulation.rounds import (
    AS_IT_STANDS,
    GUEST_NAMES,
    between,
    cuts,
    pairings,
    played,
    sheet,
    with_other_player,
    with_other_result,
)

RATED, NEWCOMERS, DUPLICATE, NAMESAKE = range(1, 11), range(11, 15), 100, 200
REASON = ["--reason", "Mended"]
KINDS = ["swiss", "team", "round-robin", "round-robin", "double round-robin"]
# Each tournament has one of these slips, and may have others.
SLIPS = ["result", "duplicate id", "wrong player", "start", "end", "system", "withdrawn part", "declined"]


class Season(NamedTuple):
    book: str
    pools: dict  # the date of each one's opening list
    lists: list
    levels: list  # near each limit that a correction could carry a player across


def monthly(year, months):
    return [date(year, month, 1) for month in months]


SEASONS = [
    Season(
        "fide-2009", {"standard": date(2009, 1, 1)}, monthly(2009, [1, 4, 7, 9, 11]), [1415, 1430, 1800, 2100, 2390]
    ),
    Season(
        "fide",
        {"standard": date(2024, 1, 1), "rapid": date(2024, 2, 1)},
        monthly(2024, range(1, 7)),
        [1020, 1060, 1500, 1990, 2290, 2390],
    ),
]


class Histories:
    """`right` and `wrong` hold (day, words). Both rate each tournament on the same list.

    Every slip is mended before the last list.
    """

    def __init__(self, files, season, rng):
        self.files, self.season, self.rng = files, season, rng
        self.right, self.wrong, self.duplicated, self.counts = [], [], set(), Counter()
        self.births = {id: rng.choice([1970, season.lists[0].year - 18]) for id in [*RATED, *NEWCOMERS]}
        for pool in season.pools:
            self.opening(pool)
        for number, slip in enumerate(rng.sample(SLIPS, len(SLIPS))):
            after = season.lists[number % (len(season.lists) - 2)]
            # The rapid rules begin with the list that follows the pool's opening list.
            rapid = "rapid" in season.pools and after > season.pools["rapid"] and rng.random() < 0.7
            self.tournament(f"T{number}", after, "rapid" if rapid else "standard", {slip, *rng.sample(SLIPS, 1)})
        self.mend_register()

    def both(self, day, words):
        self.right.append((day, words))
        self.wrong.append((day, words))

    def later(self, day):
        """A day after the next list, and before the last."""
        return self.rng.choice([d for d in self.season.lists[:-1] if d > day]) + timedelta(self.rng.randint(0, 27))

    def opening(self, pool):
        rng, players = self.rng, {NAMESAKE: {"rating": 1850}}
        for id, year in self.births.items():
            players[id] = players[DUPLICATE + id] = {"birth_year": year}
        # Some have no rapid rating, and play rapid at their standard one.
        rated = RATED if pool == "standard" else rng.sample(RATED, 7)
        for id in rated:
            rating = rng.choice(self.season.levels) + rng.randint(-10, 10)
            players[id] = players[id] | {"rating": rating, "total_games": rng.choice([20, 28, 100])}
        mistyped = players | {rated[0]: players[rated[0]] | {"rating": rng.choice(self.season.levels) + 20}}
        first, *computed = [day for day in self.season.lists if day >= self.season.pools[pool]]
        right, wrong = (
            ["list", "import", self.files.list_file(rows), "--date", first, "--pool", pool]
            for rows in (players, mistyped)
        )
        self.right.append((first, right))
        self.wrong.append((first, wrong))
        for day in computed:
            self.both(day, ["list", "publish", "--date", day, "--pool", pool])
        self.wrong.append((self.later(first), [*right, "--replace", *REASON]))

    def mend_register(self):
        """Duplicates are merged. A birth year is mistyped and two people are merged, and both are put right."""
        rng, first, day = self.rng, self.season.lists[0], max(self.season.pools.values())
        for id in sorted(self.duplicated):
            self.wrong.append((self.later(day), ["player", "merge", DUPLICATE + id, "--into", id, *REASON]))
        # One survivor has no birth year until the merge gives it the duplicate's.
        self.wrong.append((day, ["player", "amend", min(self.duplicated), "--clear", "birth-year"]))
        aged, joined = rng.sample(sorted({*RATED, *NEWCOMERS} - self.duplicated), 2)
        duplicate, into = rng.sample([joined, NAMESAKE], 2)
        self.wrong += [
            (day, ["player", "amend", aged, "--birth-year", first.year - rng.choice([12, 30])]),
            (self.later(day), ["player", "amend", aged, "--birth-year", self.births[aged], *REASON]),
            (day, ["player", "merge", duplicate, "--into", into, *REASON]),
            (self.later(day), ["player", "unmerge", duplicate, *REASON]),
        ]

    def tournament(self, code, after, pool, slips):
        rng, kind = self.rng, self.rng.choice(KINDS)
        start = after + timedelta(rng.randint(1, 6))
        end = start + timedelta(16)
        guests = {id: rng.choice([None, 1900]) for id in rng.sample([*GUEST_NAMES], rng.randint(0, 2))}
        field = rng.sample(RATED, 5) + rng.sample(NEWCOMERS, 2)
        games = played(rng, pairings(rng, kind, [*field, *guests]), start, end, forfeits=rng.choice([0, 0, 0.05]))
        received = end + timedelta(rng.choice([2, 2, 2, 30]) if after == self.season.lists[0] else 2)
        mended = max(received, self.later(end))
        details = {"--start": start, "--end": end, "--system": kind.split()[-1], "--pool": pool}
        mistaken = self.register(code, details, slips)
        self.right.append((received, ["results", "submit", code, *self.file(games, guests)]))
        twin, absent = rng.sample(field, 2)
        if "duplicate id" in slips:
            # A merge mends this, so a corrected report still has the duplicate.
            games = with_other_player(games, twin, DUPLICATE + twin)
            self.duplicated.add(twin)
        reported = self.with_other_results(games) if "result" in slips else games
        if "wrong player" in slips:
            reported = with_other_player(reported, absent, rng.choice([id for id in RATED if id not in field]))
        parts = self.in_parts(code, reported, guests, "withdrawn part" in slips)
        self.wrong += [(received, words) for words in parts.values()]
        mends = [["tournament", "amend", code, *as_options(details), *REASON]] * mistaken
        if "withdrawn part" in slips:
            first = rng.choice([*parts])
            mends.append(["results", "withdraw", code, *["--through", first] * (first > min(parts)), *REASON])
            mends += [words for through, words in parts.items() if through >= first]
        if slips & {"result", "wrong player"}:
            mends.append(["results", "correct", code, *self.file(games, guests), *REASON])
        self.wrong += [(mended, words) for words in mends]
        if "declined" in slips:
            # It is declined only once a list has rated it. Before that, it would come back on a later list.
            declined = max(mended, min(day for day in self.season.lists if day > received))
            reinstated = max(declined, self.later(end))
            self.wrong.append((declined, ["tournament", "decline", code, *REASON]))
            self.wrong.append((reinstated, ["tournament", "reinstate", code, *REASON]))
        self.counts.update(f"slips: {slip}" for slip in slips)

    def register(self, code, right, slips):
        """Says whether the wrong ledger's registration needs amending."""
        wrong = dict(right)
        if "start" in slips:
            # Where there is an earlier list, the tournament then takes its ratings from that one.
            wrong["--start"] = max(right["--start"] - timedelta(20), self.season.pools[right["--pool"]] + timedelta(1))
        if "end" in slips:
            wrong["--end"] += timedelta(2)
        if "system" in slips:
            wrong["--system"] = "swiss" if right["--system"] == "round-robin" else "round-robin"
        for commands, details in (self.right, right), (self.wrong, wrong):
            words = ["tournament", "register", code, "--name", code, *as_options(details)]
            commands.append((right["--start"] - timedelta(70), words))
        return wrong != right

    def with_other_results(self, games):
        wrong = self.rng.sample(games, 3)
        return [with_other_result(self.rng, game) if game in wrong else game for game in games]

    def in_parts(self, code, games, guests, always):
        """The command for each part, by its last day. Some reports stay whole."""
        ends = cuts(self.rng, games, most=3) if always or self.rng.random() < 0.6 else [games[-1].day]
        self.counts["tournaments in parts"] += len(ends) > 1
        return {
            through: ["results", "submit", code, *self.file(between(games, date.min, through), guests)]
            + ["--through", through] * (through < ends[-1])
            for through in ends
        }

    def file(self, games, guests):
        return [sheet(self.files, games, guests, named=True), *AS_IT_STANDS]


def as_options(details):
    return [word for pair in details.items() for word in pair]


def enter(office, commands):
    """Gives each list, by pool and date, as it was shown on the day."""
    published = {}
    for day, words in sorted(commands, key=lambda command: command[0]):
        office.run(*words, "--on", day)
        if words[0] == "list" and "--replace" not in words:
            published[words[-1], day] = shown(office, words[-1], day)
    return published


def shown(office, pool, day, *options):
    listed = office.read("list", "show", "--date", day, "--pool", pool, *options)
    return listed["digest"], {row["id"]: row for row in listed["players"]}
