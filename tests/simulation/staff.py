"""Invents commands. Most aim at something that can be done, and the rest are fired blind."""

from datetime import date, timedelta
from types import SimpleNamespace as Command

from tests.simulation.games import games_for, with_other_id, with_other_results
from tests.simulation.model.arithmetic import closing_date, last_day_to_register, next_list

RATED, NEWCOMERS, GUESTS, STRANGER = range(1, 15), range(21, 29), range(71, 74), 99
STAFF = ["Ada", "Ben", "Cleo"]
# Near each floor and near 2400, so that players cross them.
LEVELS = [1215, 1415, 1430, 1700, 1900, 2050, 2200, 2385, 2395, 2410]
# fmt: off
WEIGHTS = {
    "register": 18, "submit": 24, "correct": 6, "withdraw": 2, "amend": 5, "reject": 2, "decline": 3, "reinstate": 3,
    "lodge": 4, "uphold": 3, "dismiss": 2, "drop_appeal": 1, "merge": 4, "unmerge": 2, "add": 1, "assign": 2,
    "appoint": 1, "import": 0.5, "replace": 1.5, "hold": 1.5, "release": 1, "publish": 2, "reissue": 2,
}
# fmt: on


class Staff:
    def __init__(self, rng, model):
        self.rng, self.model = rng, model
        self.today = rng.choice([date(2008, 10, 1), date(2009, 1, 1), date(2009, 1, 1), date(2009, 4, 1)])
        # A slow federation takes long enough for results to lapse and players to go inactive.
        self.pace = rng.choice([2, 3, 4, 9])
        self.levels = {id: rng.choice(LEVELS) for id in [*RATED, *NEWCOMERS]}

    def opening(self):
        """One or two opening lists, and the first players without a rating."""
        days = [date(2008, 7, 1), self.today][self.rng.randint(0, 1) :]
        return [Command(kind="import", on=self.today, by="Ada", date=day, rows=self.opening_rows()) for day in days]

    def command(self):
        rng, self.facts = self.rng, self.model.facts()
        self.today += timedelta(rng.randint(0, 2 * self.pace))
        kind = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        if self.today >= self.model.coming() and rng.random() < 0.3:
            kind = "release" if self.model.held() else "publish"
        on = self.today + timedelta(rng.choices([0, -rng.randint(1, 10), -rng.randint(10, 90), 1], [80, 12, 7, 1])[0])
        by = rng.choice(list(self.facts.officers) if self.facts.officers and rng.random() < 0.95 else STAFF)
        return Command(**{"kind": kind, "on": on, "by": by} | self.details(kind))

    def details(self, kind):
        rng, model = self.rng, self.model
        match kind:
            case "register":
                return self.registration()
            case "submit" | "correct":
                return self.report(kind)
            case "amend":
                return self.amendment()
            case "merge":
                return self.merge()
            case "unmerge":
                return {"id": rng.choice([*self.facts.aliases] * 5 + [self.player()])}
            case "add":
                return {"id": rng.randint(27, 34)}
            case "assign":
                day = rng.choice([model.coming(), *list(model.computed)[-1:]])
                return {"id": self.player(), "rating": rng.choice(LEVELS[1:]) + rng.randint(0, 20), "date": day}
            case "appoint":
                name = rng.choice(STAFF)
                return {"name": name, "role": "chairman" if name == "Ada" else "officer"}
            case "import" | "replace":
                return {"date": rng.choice([*self.facts.openings, date(2008, 4, 1)]), "rows": self.opening_rows()}
            case "publish":
                return {"date": rng.choices([model.coming(), model.latest(), next_list(model.coming())], [18, 1, 1])[0]}
            case "reissue":
                forgotten = self.tournament(lambda t: t.games and t.code not in model.rated_on)
                return {"include": [forgotten.code] if forgotten.games and rng.random() < 0.6 else []}
            case "hold" | "release":
                return {}
        return {"code": self.tournament(lambda t: self.suits(kind, t)).code}

    def suits(self, kind, t):
        if kind in ("uphold", "dismiss", "drop_appeal"):
            return t.appeal == "open"
        return t.barred_by if kind in ("reinstate", "lodge") else t.games or kind == "reject"

    def tournament(self, suitable):
        known = list(self.facts.tournaments.values())
        aimed = [t for t in known if suitable(t)] if self.rng.random() < 0.9 else []
        unknown = Command(code="NONE", games=None, system="swiss", start=self.today, end=self.today, official=False)
        return self.rng.choice(aimed or [*known, unknown])

    def player(self):
        return self.rng.choice(sorted(self.facts.players) * 2 + [STRANGER])

    def opening_rows(self):
        """By id: rating, K and total games, any of which may be blank."""
        rng, rows = self.rng, dict.fromkeys([*RATED, *NEWCOMERS], (None, None, None))
        for id in rng.sample(RATED, len(RATED) - rng.randint(0, 1)):
            k, total_games = rng.choice([(None, 100), (None, rng.randint(9, 31)), (None, None), (25, None), (10, None)])
            rows[id] = (self.levels[id] + rng.randint(-20, 20), k, total_games)
        return rows

    def registration(self):
        rng = self.rng
        start = self.today + timedelta(rng.choice([rng.randint(27, 33), rng.randint(30, 45), rng.randint(-60, 20)]))
        end = start + timedelta(rng.choice([0, 2, 2, 8, 8, 8, 40, 40, 70, -1]))
        if rng.random() < 0.25:
            # On a closing date, or a day to either side.
            end = closing_date(next_list(start + timedelta(16)), rng.random() < 0.3) + timedelta(rng.randint(-1, 1))
        return {
            "code": f"T{len(self.facts.tournaments) + (rng.random() < 0.95)}",
            "start": start,
            "end": end,
            "system": rng.choice(["swiss", "swiss", "team", "round-robin", "round-robin"]),
            "official": rng.random() < 0.25,
            "waive": self.today > last_day_to_register(start) and rng.random() < 0.6,
        }

    def amendment(self):
        rng, t = self.rng, self.tournament(lambda t: True)
        other_system = "swiss" if t.system == "round-robin" else "round-robin"
        change = rng.choice(
            [
                {"start": t.start + timedelta(rng.randint(-70, 10))},
                {"end": t.end + timedelta(rng.randint(-10, 20))},
                {"system": other_system},
                {"official": not t.official},
            ]
        )
        now = {"code": t.code, "start": t.start, "end": t.end, "system": t.system, "official": t.official}
        return now | change | {"waive": "start" in change and rng.random() < 0.7}

    def report(self, kind):
        rng = self.rng
        t = self.tournament(lambda t: t.games if kind == "correct" else not t.games and t.end <= self.today)
        if t.games and rng.random() < 0.8:
            games, guests = with_other_results(rng, t.games), t.guests
            if rng.random() < 0.3 and (other := self.player()) not in {id for game in games for id in game[:2]}:
                games = with_other_id(games, games[0][0], other)
        else:
            field = rng.sample(RATED, rng.randint(3, 8)) + rng.sample(NEWCOMERS, rng.randint(0, 3))
            guests = {rng.choice(GUESTS): rng.choice(LEVELS)} if rng.random() < 0.15 else {}
            if rng.random() < 0.9:
                field = list({self.facts.person(id): id for id in field}.values())
            games = games_for(rng, t.system, sorted({*field, *guests, self.player()}))
        present = {id for game in games for id in game[:2]}
        # With --guests a stranger would be a visitor without a rating, of whom the rules say nothing.
        known = present - {*guests} <= self.facts.players
        return {"code": t.code, "games": games, "guests": {id: guests[id] for id in guests if id in present and known}}

    def merge(self):
        """Few pairs have never met, so look for one."""
        fields = [set(self.facts.people(t.games)) for t in self.facts.tournaments.values()]
        for _ in range(self.rng.choice([1, 20, 20])):
            pair = self.player(), self.player()
            if not any({*map(self.facts.person, pair)} <= field for field in fields):
                break
        return {"id": pair[0], "into": pair[1]}
