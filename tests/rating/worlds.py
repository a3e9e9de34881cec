"""A seeded period of invented players, crowded with the cases that the rules treat apart."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations

from ledger.events.results import GUEST, Byes, Crosstable, Games, Guest, Report, Scoresheet
from ledger.events.tournaments import Registration
from ledger.rating.contest import SourceList, Sources
from ledger.rating.listing import REMOVED, ListedRow
from ledger.rating.period import Period
from ledger.rating.tables.table import PlayerTable
from ledger.rating.values import UNRATED, WHOLE_REPORT, Assigned, Contest, NewcomerResult, RatingState
from ledger.rules.calendar import add_months

PLAYERS = [*range(1, 71), 90_000_000_001, 10**15 - 1]
# Most ratings lie at a threshold of some edition, or a limit's width from one.
MARKS = [1000, 1200, 1400, 1600, 2000, 2000, 2050, 2300, 2400, 2600, 2650]


class World:
    """Three lists, and the contests that the next one rates: some under its edition, some under the one before."""

    def __init__(self, random, pool, earlier_edition, edition, version):
        self.random, self.edition, self.version = random, edition, version
        self.day = (edition.effective or date(2005, 1, 1)).replace(day=1)
        dates = [add_months(self.day, -months) for months in (13, 2, 1)]
        self.lists = [SourceList(day, self._rating_states()) for day in dates]
        self.latest = self.lists[-1].rating_states
        self.standard = SourceList(dates[0], self._rating_states()) if pool in ("rapid", "blitz") else None
        years = [None, 1970, *range(self.day.year - 20, self.day.year - 16)]
        self.birth_years = {player: random.choice(years) for player in PLAYERS[5:]}
        self.previous = PlayerTable.of(REMOVED, {player: self._row(player) for player in self._some(65)})
        self.contests = [self._contest(f"T{n}", random.choice([earlier_edition, edition])) for n in range(12)]
        one_off = random.random() < 0.5
        self.period = Period(
            pool=pool,
            list_date=self.day,
            edition=edition,
            version=self.version,
            imported=random.random() < 0.1,
            compresses=one_off and bool(edition.compression_below),
            lifted_from=self.standard.rating_states if one_off and getattr(edition, "lift_to_standard", 0) else {},
            assigned={player: Assigned(self._rating(), random.choice([None, 7])) for player in self._some(2)},
        )

    def _some(self, count):
        return self.random.sample(PLAYERS, count)

    def _rating(self):
        return self.random.choice(MARKS) + self.random.choice([-1, 0, 0, 1, self.random.randint(-200, 200)])

    def _rating_states(self):
        return PlayerTable.of(UNRATED, {player: self._rating_state() for player in self._some(68)})

    def _rating_state(self):
        random = self.random
        if random.random() < 0.15:
            return RatingState(results=tuple(self._result(f"OLD{n}") for n in range(random.randrange(3))))
        rating, last_rated = self._rating(), add_months(self.day, -random.choice([1, 11, 12, 13]))
        peak = random.choice([rating, rating, self._rating()])
        return RatingState(rating, random.choice([9, 29, 30, 200]), peak, random.choice([None, *[last_rated] * 5]))

    def _result(self, code):
        games, rating = self.random.randint(3, 6), self._rating()
        end = add_months(self.day, -self.random.choice([3, 24, 25, 26, 27]))
        return NewcomerResult(code, end, games, 50 * games, games * rating, rating)

    def _row(self, player):
        rating = self.latest.get(player, UNRATED).rating
        if rating is None or self.random.random() < 0.2:
            rating = self.random.choice([None, self._rating()])
        if rating is None:
            return REMOVED
        k = getattr(self.edition, self.random.choice(["k_established", "k_top"]), None)
        return ListedRow(rating, k, self.random.randrange(3), self.random.choice(["active", "inactive"]), change=1)

    def _contest(self, code, edition):
        random = self.random
        system = random.choice(["swiss", "swiss", "team", "round-robin", "round-robin", "match"])
        lists = self.lists[random.choice([0, 1, 2, 2]) :]
        players = self._some(2 if system == "match" else random.randint(5, 10))
        if system == "round-robin" and random.random() < 0.5:
            players = random.sample(list(lists[0].rating_states.having("rating")), 6)
        guests = ()
        if random.random() < 0.3:
            guests = (Guest(seat=len(players), name=None, rating=random.choice([None, self._rating()])),)
            players.append(GUEST)
        table = self._crosstable(system, len(players)) if edition.method == "elo" else self._scores(players, lists[0])
        start = lists[0].list_date + timedelta(random.randrange(20))
        registration = Registration(name=code, start=start, end=start, system=system)
        report = Report(roster=tuple(players), guests=guests, table=table)
        contest = Contest(
            code, 1, random.random() < 0.2, start, start, registration, edition, self.version, players, report
        )
        if self.version > 1 and random.random() < 0.2:
            contest = contest._replace(part=WHOLE_REPORT, in_parts=False)
        return contest, Sources(lists, self.standard, self.birth_years)

    def _crosstable(self, system, seats):
        pairs = list(combinations(range(seats), 2))
        if system != "round-robin":
            pairs = self.random.choices(pairs, k=self.random.choice([6, 20, 60]))
        letters = "1=0" if system == "round-robin" and self.random.random() < 0.8 else "1=0" * 6 + "+-dx"
        games = Games(
            round=tuple(range(len(pairs))),
            white=tuple(white for white, _ in pairs),
            black=tuple(black for _, black in pairs),
            result="".join(self.random.choices(letters, k=len(pairs))),
        )
        return Crosstable(games=games, byes=Byes.of([]))

    def _scores(self, players, source):
        ratings = [source.basis(player).rating_state.rating or 1800 for player in players]
        scores = [Decimal(rating // 50 + self.random.randrange(20)) for rating in ratings]
        return Scoresheet(scores=tuple(scores))
