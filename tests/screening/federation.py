"""An invented federation's two seasons, played honestly from a seed.

Games follow the players' true strengths, which the ledger never sees, by a model unlike the screen's own: a steeper
curve, more draws, an advantage for White, form that lasts an event, and a few adults who are badly misrated.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import erf, sqrt
from random import Random

OPENING = date(2024, 9, 1)  # a Sunday
TOWNS = ["Ashford Cross", "Ballyquill", "Corrowmere", "Dunhollow", "Eastwick", "Fernlake"]
PLAYERS, ISLANDERS = 240, 12


@dataclass
class Player:
    id: int
    born: int
    rating: int | None  # on the opening list
    strength: float  # on the opening day
    growth: float  # a year

    def strength_on(self, day):
        return self.strength + self.growth * (day - OPENING).days / 365


@dataclass
class Event:
    kind: str
    start: date
    end: date
    place: str | None
    system: str = "swiss"
    pool: str = "standard"
    games: list = field(default_factory=list)  # round, White's id, Black's id, "1" "=" "0" or "+", day or None
    waived: bool = False
    planted: str | None = None  # the check that should find it
    screened: bool = True

    @property
    def players(self):
        return sorted({id for game in self.games for id in game[1:3]})


class Federation:
    def __init__(self, seed, weeks=104):
        self.random = Random(seed)
        self.players = {id: self._player(id) for id in range(1, PLAYERS + ISLANDERS + 1)}
        self.mainland = list(range(1, PLAYERS + 1))
        self.busy = defaultdict(set)  # by day: who plays somewhere all that day
        self.events = []
        self.saturdays = [OPENING + timedelta(6 + 7 * week) for week in range(weeks)]
        for week, saturday in enumerate(self.saturdays):
            self._week(week, saturday)
        for first in range(0, weeks - 20, 52):
            self._season(first)

    def _player(self, id):
        r = self.random
        if r.random() < 0.3:
            rating = round(r.gauss(1650, 160))
            born, error, growth = r.randint(2007, 2015), r.gauss(80, 120), r.expovariate(1 / 100)
        else:
            rating = round(r.gauss(1900, 220))
            born, error, growth = r.randint(1950, 1999), r.gauss(0, 200 if r.random() < 0.05 else 60), r.gauss(-5, 20)
        rating = max(1420, rating)
        return Player(id, born, None if r.random() < 0.08 else rating, rating + error, growth)

    def _week(self, week, saturday):
        r, town = self.random, self.random.choice(TOWNS)
        if week % 13 == 6:
            days = [saturday + timedelta(n) for n in range(9)]
            festival = self.swiss("nine-day open", days, self.free(days, r.randint(40, 70)), town)
            self.swiss("rapid", [days[4]] * 6, r.sample(festival.players, 16), town, "rapid")
        weekend = [saturday - timedelta(1), saturday, saturday, saturday + timedelta(1), saturday + timedelta(1)]
        self.swiss("weekend Swiss", weekend, self.free(weekend, r.randint(16, 50)), r.choice([*TOWNS, None]))
        if week % 3 == 0:
            days = [saturday + timedelta(n) for n in range(r.choice([5, 7, 9]))]
            self.round_robin("round robin", days, self.peers(days, len(days) + 1), town)
        if week % 8 == 1:
            days = [saturday + timedelta(n) for n in range(r.choice([4, 6, 8]))]
            self.round_robin("match", days, self.peers(days, 2), town, "match")
        if week % 8 == 2:
            self.swiss("rapid", [saturday] * 6, self.free([saturday], 20), town, "rapid")
        if week % 4 == 0:  # Two island clubs of six meet nobody else, and take turns.
            first = PLAYERS + 1 + 6 * (week // 4 % 2)
            self.round_robin("isolated club", weekend, list(range(first, first + 6)), "Far Island")

    def _season(self, first):
        """A league game is reported under its round's date, even if a weekend event made its players move it."""
        r = self.random
        days = self.saturdays[first : first + 21 : 3]
        ranked = sorted(r.sample(self.mainland, 160), key=lambda id: -self.players[id].strength)
        for division in range(4):
            members = r.sample(ranked[40 * division : 40 * division + 40], 40)
            teams = [members[n::8] for n in range(8)]
            event = self.add(Event("league", days[0], days[-1], None, "team"))
            for number, day in enumerate(days, 1):
                for home, away in berger(list(range(8)), number):
                    for pair in zip(teams[home], teams[away], strict=True):
                        event.games.append((number, *pair, self.result(*pair, day, {}), day))
        for town in TOWNS[:3]:
            evenings = [day + timedelta(3) for day in self.saturdays[first : first + 18 : 2]]
            self.round_robin("club championship", evenings, r.sample(self.mainland, 10), town, fills_days=False)

    def add(self, event):
        self.events.append(event)
        return event

    def free(self, days, count=None):
        free = [id for id in self.mainland if not any(id in self.busy[day] for day in days)]
        return self.random.sample(free, count or len(free))

    def peers(self, days, count):
        level = self.random.gauss(1850, 200)
        return sorted(self.free(days, 6 * count + 20), key=lambda id: abs(self.players[id].strength - level))[:count]

    def result(self, white, black, day, form):
        strength = [self.players[id].strength_on(day) + form.get(id, 0) for id in (white, black)]
        expected = (1 + erf((strength[0] - strength[1] + 35) / (200 * sqrt(2)) / sqrt(2))) / 2
        draw = min(0.55, max(0.1, (sum(strength) / 2 - 1200) / 2400)) * 2 * min(expected, 1 - expected)
        luck = self.random.random()
        return "1" if luck < expected - draw / 2 else "=" if luck < expected + draw / 2 else "0"

    def swiss(self, kind, days, entrants, place, pool="standard", fixed=None):
        event, play = self._begin(Event(kind, days[0], days[-1], place, pool=pool), days, entrants, fixed)
        points, met = dict.fromkeys(entrants, 0), set()
        for number, day in enumerate(days, 1):
            present = [id for id in entrants if self.random.random() > 0.04]
            waiting = sorted(present, key=lambda id: (-points[id], -(self.players[id].rating or 0)))
            while len(waiting) > 1:
                top = waiting.pop(0)
                level = sum(points[id] == points[top] for id in waiting)
                order = waiting[level // 2 :] + waiting[: level // 2]
                other = next((id for id in order if frozenset((top, id)) not in met), order[0])
                waiting.remove(other)
                met.add(frozenset((top, other)))
                white, black = self.random.sample([top, other], 2)
                halves = {"1": 2, "+": 2, "=": 1, "0": 0}[play(number, white, black, day)]
                points[white] += halves
                points[black] += 2 - halves
        return event

    def round_robin(self, kind, days, entrants, place, system="round-robin", fills_days=True, fixed=None):
        event = Event(kind, days[0], days[-1], place, system)
        event, play = self._begin(event, days if fills_days else [], entrants, fixed)
        for number, day in enumerate(days, 1):
            for white, black in berger(entrants, number):
                play(number, white, black, day)
        return event

    def _begin(self, event, days, entrants, fixed):
        """`fixed` gives a game's result where it is not left to the players."""
        for day in days:
            self.busy[day].update(entrants)
        form, dated = {id: self.random.gauss(0, 40) for id in entrants}, self.random.random() < 0.6

        def play(number, white, black, day):
            honest = "+" if self.random.random() < 0.01 else self.result(white, black, day, form)
            result = (fixed and fixed(white, black)) or honest
            event.games.append((number, white, black, result, day if dated else None))
            return result

        return self.add(event), play


def berger(entrants, number):
    """A round of an all-play-all for an even number. Later cycles repeat it."""
    turn = (number - 1) % (len(entrants) - 1)
    circle = [entrants[0], *entrants[1 + turn :], *entrants[1 : 1 + turn]]
    pairs = zip(circle[: len(circle) // 2], circle[::-1], strict=False)
    return [pair if number % 2 else pair[::-1] for pair in pairs]
