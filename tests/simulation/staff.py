"""Invents commands. Most aim at something that can be done, and the rest are fired blind.

Each comes with the entry that it asks for, so that the checker can say beforehand whether it is allowed.
"""

from datetime import date, timedelta
from typing import NamedTuple

from checker.claims import due_reports
from checker.rating.event_by_event import METHODS
from checker.rulebook import add_months
from ledger.rating.methods import FIDE
from tests.simulation import openings
from tests.simulation.seasons import PLAYING, amendment

RATED, NEWCOMERS, STRANGER = range(1, 15), range(21, 29), 99
STAFF = ["Ada", "Ben", "Cleo"]
# Near each floor and each limit, so that players cross them.
LEVELS = [1015, 1215, 1415, 1430, 1700, 1900, 1990, 2050, 2200, 2290, 2385, 2395, 2410, 2645]
REASON = ["--reason", "Simulated"]


class Command(NamedTuple):
    words: list
    type: str | None = None  # None: the checker is not asked beforehand
    body: dict | None = None
    on: date | None = None  # None: about today
    by: str | None = None  # None: usually an officer


class Staff:
    """The commands about players, officers, lists and rules. `Organisers` has those about tournaments."""

    def __init__(self, rng, season, office, record):
        self.rng, self.season, self.office, self.record = rng, season, office, record
        self.today = season.begins
        self.levels = {id: rng.choice(LEVELS) for id in [*RATED, *NEWCOMERS]}
        self.births = {id: self.birth_year() for id in self.levels}

    def author(self):
        officers = list(self.record.officers)
        return self.rng.choice(officers if officers and self.rng.random() < 0.96 else STAFF).title()

    def chairman(self):
        return next((name for name, role in self.record.officers.items() if role == "chairman"), "Ada").title()

    def other_than_chairman(self):
        return next((name for name, role in self.record.officers.items() if role != "chairman"), "Ada").title()

    def pool(self):
        return self.rng.choice(self.season.pools)

    def playing_pool(self):
        return self.rng.choice([pool for pool in self.season.pools if pool in PLAYING])

    def player(self):
        return self.rng.choice(sorted(self.record.birth_years) * 2 + [STRANGER])

    def person(self, id):
        return self.record.survivors().get(id, id)

    def birth_year(self):
        return self.rng.choice([1970, 1970, *(self.season.begins.year - age for age in (10, 17, 18))])

    def method(self, pool, day):
        return self.record.book().nearest(pool, day).method

    def imported(self, pool, day, replace=False):
        method = self.method(pool, day)
        file = self.national_list(pool, day, method) if method in METHODS else self.fide_list(pool, day)
        words = ["list", "import", file, "--date", day, "--pool", pool, *["--replace", *REASON] * replace]
        body = {"pool": pool, "date": str(day), "piece": 1, "reason": replace, "rows": {"id": [], "rating": []}}
        return Command(words, "list.imported", body)

    def national_list(self, pool, day, method):
        rated, rows = self.rng.sample(RATED, len(RATED) - 5 * (pool != "standard")), {}
        for id, level in self.levels.items():
            columns = openings.columns(self.rng, method, level if id in rated else None, day.year)
            rows[id] = {"birth_year": self.births[id]} | columns
        return self.office.list_file(rows)

    def fide_list(self, pool, day):
        rng, rows = self.rng, dict.fromkeys(self.levels, (None,) * 8)
        edition = self.record.book().nearest(pool, day)
        for id in rng.sample(RATED, len(RATED) - rng.randint(0, 1) - 5 * (pool in ("rapid", "blitz"))):
            k = total_games = None
            if pool != "solving":
                k = rng.choice([None, None, None, edition.k_newcomer, edition.k_established, edition.k_top, 33])
                total_games = rng.choice([None, 100, rng.randint(9, 31)])
            status = rng.choice(["active"] * 6 + ["inactive", "preliminary" if pool == "solving" else "active"])
            rows[id] = (self.levels[id] + rng.randint(-20, 20), k, total_games, status, None, None, None, None)
            if pool != "solving" and rng.random() < 0.3:
                rows[id] = (*rows[id][:-1], day - timedelta(rng.randint(1, 400)))
        if pool != "solving":
            rows[rng.choice(NEWCOMERS)] = (*[None] * 4, rng.randint(2, 7), rng.randint(0, 4) / 2, 1800, None)
        return self.office.table(
            "id,name,birth_year,rating,k,total_games,status,newcomer_games,newcomer_score,newcomer_average,last_game",
            [[id, f"Invented {id}", self.births[id], *row] for id, row in rows.items()],
        )

    def import_again(self):
        pool = self.pool()
        if self.rng.random() < 0.8:
            return self.imported(pool, self.rng.choice(list(self.record.pools[pool].openings)), replace=True)
        return self.imported(pool, self.rng.choice([add_months(self.season.begins, -6), self.season.begins]))

    def add_anyone(self):
        return self.add(self.rng.randint(27, 34), self.rng.choice([self.birth_year(), None]))

    def add(self, id, birth_year):
        words = ["player", "add", "--id", id, "--name", f"Added {id}", *["--birth-year", birth_year] * bool(birth_year)]
        return Command(words, "players.registered", {"players": {"id": [id]}})

    def amend_player(self):
        id = self.player()
        change = self.rng.choice([["--birth-year", self.birth_year()]] * 2 + [["--private"]] * 2 + [["--public"]])
        body = {"source": "staff", "players": {"id": [id], "birth_year": [None]}}
        return Command(["player", "amend", id, *change], "players.amended", body)

    def erase(self):
        id = self.player()
        return Command(["player", "erase", id, *REASON], "player.erased", {"ids": [id]})

    def merge(self):
        """Few pairs have never met, so look for one."""
        parts = [part for t in self.record.tournaments.values() for part in t.stage().parts.values()]
        fields = [set(map(self.person, part.body["report"]["roster"])) for part in parts]
        for _ in range(self.rng.choice([1, 20, 20])):
            id, into = self.player(), self.player()
            if not any({self.person(id), self.person(into)} <= field for field in fields):
                break
        return self.merge_into(id, into)

    def merge_into(self, id, into):
        body = {"duplicate": id, "into": self.person(into)}
        return Command(["player", "merge", id, "--into", into, *REASON], "player.merged", body)

    def unmerge(self, id=None):
        id = id or self.rng.choice([*self.record.survivors()] * 5 + [self.player()])
        return Command(["player", "unmerge", id], "player.unmerged", {"duplicate": id})

    def assign(self):
        rng, pool, id = self.rng, self.pool(), self.player()
        day = rng.choice([self.record.next_list(pool), self.record.pools[pool].latest()])
        if (assigned := self.record.pools[pool].assigned(day, lambda entry: True)) and rng.random() < 0.4:
            id = rng.choice(list(assigned))
            return Command(["player", "assign", id, "--from", day, "--pool", pool, "--take-back", *REASON])
        if self.method(pool, day) == "us-chess" and rng.random() < 0.5:
            return self.set_floor(id, pool, day, rng.choice([0, *LEVELS]))
        return self.assign_to(id, pool, day)

    def set_floor(self, id, pool, day, floor):
        return Command(["player", "assign", id, "--from", day, "--pool", pool, "--floor", floor, *REASON])

    def assign_to(self, id, pool, day):
        rating = self.rng.choice(LEVELS) + self.rng.randint(0, 20)
        words = ["player", "assign", id, "--from", day, "--pool", pool, "--rating", rating, *REASON]
        words += self.rng.choice([[], [], ["--total-games", 12]])
        return Command(
            words, "ratings.assigned", {"pool": pool, "date": str(day), "rows": {"id": [id], "rating": [rating]}}
        )

    def appoint(self):
        name = self.rng.choice(STAFF)
        if self.rng.random() < 0.2:
            return Command(["officer", "dismiss", name], "officer.dismissed", {"name": name})
        role = "chairman" if name == "Ada" else "officer"
        return Command(["officer", "appoint", name, "--role", role], "officer.appointed", {"name": name, "role": role})

    def adopt(self):
        """An edition after all others. If those are all in the past, it may reach into published periods."""
        rng, pool = self.rng, self.pool()
        last = self.record.book().editions[pool][-1]
        effective = add_months(max(last.effective, add_months(self.today.replace(day=1), rng.randint(-4, 1))), 1)
        return self.adopt_edition(pool, effective, amendment(rng, pool, last.method))

    def adopt_edition(self, pool, effective, keys):
        file = self.office.folder / "amendment.toml"
        file.write_text(f'name = "amended"\nextends = "current"\n[[{pool}]]\neffective = {effective}\n{keys}\n')
        return Command(["rules", "adopt", file, "--retroactive", *REASON])

    def hold(self, pool=None, step="hold"):
        pool = pool or self.pool()
        body = {"pool": pool, "date": str(self.record.next_list(pool))}
        return Command(
            ["list", step, "--pool", pool, *REASON], "list.held" if step == "hold" else "list.released", body
        )

    def release(self, pool=None):
        return self.hold(pool, "release")

    def claim(self, pool, day, revision, cutoff, reports):
        """The fields of a publication that need no arithmetic."""
        body = {"pool": pool, "date": str(day), "revision": revision, "cutoff": str(cutoff), "reports": reports}
        return body | {"engine": latest_version(), "digest_version": 1}

    def publish(self, pool=None):
        pool = pool or self.pool()
        coming, lists = self.record.next_list(pool), self.record.pools[pool]
        day = self.rng.choices([coming, lists.latest(), self.record.book().list_after(pool, coming)], [28, 1, 1])[0]
        cutoff = lists.cutoff(day)
        body = self.claim(pool, day, 1, cutoff, due_reports(self.record, pool, day, cutoff))
        return Command(["list", "publish", "--date", day, "--pool", pool], "list.published", body)

    def overdue(self):
        """What the next list that is due needs, if one is."""
        day, _, pool = min((self.record.next_list(pool), pool != "standard", pool) for pool in self.season.pools)
        hold = self.record.pools[pool].holds.get(day)
        return day <= self.today and (self.release if hold and hold.type == "list.held" else self.publish)(pool)

    def reissue(self, pool=None, include=None):
        """Unless told which, it includes some of the late reports, or none."""
        pool = pool or self.pool()
        lists, cutoff = self.record.pools[pool], self.today + timedelta(1)
        words = ["list", "reissue", "--pool", pool, *REASON]
        if not lists.publications:
            return Command(words, "list.published", self.claim(pool, lists.latest(), 2, cutoff, []))
        last, due = lists.publications[-1].body, due_reports(self.record, pool, lists.latest(), cutoff)
        if include is None:
            include = [code for code in dict.fromkeys(report["code"] for report in due) if self.rng.random() < 0.5]
        forgotten = [report for report in due if report["code"] in include]
        body = self.claim(pool, lists.latest(), last["revision"] + 1, cutoff, last["reports"] + forgotten)
        words += [f"--include={code}" for code in dict.fromkeys(report["code"] for report in forgotten)]
        return Command(words, "list.published", body, self.today)

    def annul(self, pool=None, day=None):
        pool = pool or self.pool()
        day = day or self.rng.choice([*self.record.pools[pool].openings, *self.record.pools[pool].published()][-2:])
        words = ["list", "annul", "--from", day, "--pool", pool, *REASON]
        return Command(words, "list.annulled", {"pool": pool, "date": str(day)})


def latest_version():
    """Both methods have had the same versions so far."""
    return max(FIDE.fixes, default=1)
