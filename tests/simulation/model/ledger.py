"""The model's ledger: the accepted commands, and what each publication must show."""

from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

from tests.simulation.model import ratings
from tests.simulation.model.arithmetic import closing_date, months_between, next_list
from tests.simulation.model.facts import Facts


class Model:
    def __init__(self):
        self.commands = []
        self.rated_on = {}  # code: the list that first rated it
        self.revisions = {}  # list date: the rows of each revision
        self.computed = {}  # list date: the day on which its last revision was published
        self.counted = set()  # the numbers of the commands that count for every list from now on
        self.hold = None  # the last hold or release of the coming list

    def facts(self, cutoff=date.max, also=()):
        return Facts(c for number, c in enumerate(self.commands) if c.on < cutoff or number in also)

    def held(self):
        return bool(self.hold) and self.hold.kind == "hold"

    def latest(self):
        return max(self.revisions)

    def coming(self):
        return next_list(self.latest())

    def accept(self, c):
        if c.kind in ("merge", "assign"):
            # Reading: a merged id stands for the person whom it means at that moment.
            key = "into" if c.kind == "merge" else "id"
            c = SimpleNamespace(**vars(c) | {key: self.facts().person(getattr(c, key))})
        if self.counts_whenever_typed(c):
            self.counted.add(len(self.commands))
        self.commands.append(c)
        match c.kind:
            case "import":
                self.revisions[c.date] = [self.corrected(c.date)]
            case "hold" | "release":
                self.hold = c
            case "publish":
                self.publish(c.date, c.on)
            case "reissue":
                self.rated_on |= dict.fromkeys(c.include, self.latest())
                self.issue(self.latest(), c.on + timedelta(1), c.on)

    def counts_whenever_typed(self, c):
        # Reading: these two are like imports until they reach a computed list, and then they are corrections.
        if c.kind == "replace":
            return not self.computed
        if c.kind == "assign":
            return c.date not in self.computed
        return c.kind in ("import", "add")

    def cutoff(self, day):
        if not self.hold or day != self.coming():
            return day
        return date.max if self.held() else max(day, self.hold.on + timedelta(1))

    def outlook(self, t):
        """Whether a tournament is rated, and the list that it makes as things stand."""
        if t.barred_by or not t.games:
            return False, None
        if t.code in self.rated_on:
            return True, self.rated_on[t.code]
        day = self.coming()
        while not is_due(self.facts(self.cutoff(day)).tournaments.get(t.code), day):
            day = next_list(day)
        return False, day

    def publish(self, day, on):
        cutoff, self.hold = self.cutoff(day), None
        for t in self.facts(cutoff).tournaments.values():
            if is_due(t, day):
                self.rated_on.setdefault(t.code, day)
        self.issue(day, cutoff, on)

    def issue(self, day, cutoff, on):
        # Reading: what a held or reissued list has counted stays counted, even past the next list's cutoff.
        self.counted |= {number for number, c in enumerate(self.commands) if c.on < cutoff}
        self.computed[day] = on
        listed = self.listed(day, self.facts(cutoff, self.counted))
        self.revisions.setdefault(day, []).append(listed)

    def corrected(self, day):
        return self.listed(day, self.facts())

    def listed(self, day, facts):
        return rows(self.history(facts)[day], day, self.previous(day) if day in self.computed else {})

    def previous(self, day):
        return self.revisions[max(earlier for earlier in self.revisions if earlier < day)][-1]

    def history(self, facts):
        periods = {day: ([], facts.merged(facts.assigned.get(day, {}))) for day in self.computed}
        for code, day in self.rated_on.items():
            t = facts.tournaments[code]
            people = facts.people(t.games)
            # A report in which one person has two seats cannot be rated.
            if t.games and not t.barred_by and len(people) == len(set(people)):
                games = [(facts.person(white), facts.person(black), result) for white, black, result in t.games]
                periods[day][0].append(replace(t, games=games))
        return ratings.history({day: facts.merged(listed) for day, listed in facts.openings.items()}, periods)


def is_due(t, day):
    return t and t.games and not t.barred_by and t.end <= closing_date(day, t.official)


def rows(players, day, previous):
    listed = {}
    for id, player in players.items():
        # Reading: the year without games runs from the last list that had some, or from the import.
        status = "active" if months_between(player.last_active, day) < 12 else "inactive"
        row = {"rating": player.rating, "k": ratings.k_factor(player, day), "games": player.games, "status": status}
        listed[id] = row | {"change": 0, "correction": 0, "adjustment": 0}
        if id in previous:
            rest = player.rating - previous[id]["rating"] - player.change - player.adjustment
            listed[id] |= {"change": player.change, "correction": rest, "adjustment": player.adjustment}
    return listed
