"""Many tournaments among many newcomers, entered through the library. They reach corners that commands seldom do."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import partial
from random import Random

import pytest

from checker.rating.event_by_event import METHODS
from checker.rulebook import add_months
from checker.verdict import check
from ledger.errors import LedgerError
from ledger.events.base import Event
from ledger.events.tournaments import Registration
from ledger.formats import rulebooks
from ledger.formats.values import Entrant, Game, ListRow, ReportFile, Solution
from ledger.lists import assigning, publishing
from ledger.office.decision import Dated
from ledger.overview.consequences import Ledger
from ledger.players import register
from ledger.projections.state.which_list import next_list
from ledger.reports import submitting
from ledger.reports.arrival import Submission
from ledger.reports.matching import Matching
from ledger.tournaments import registering
from tests.checker.federation import written
from tests.simulation import openings
from tests.simulation.games import games_for
from tests.simulation.organisers import LETTERS, SYSTEMS
from tests.simulation.seasons import NATIONAL_SEASONS, SEASONS, amendment
from tests.simulation.staff import LEVELS
from tests.support import junior_years
from tests.support.office import Office
from tests.support.scale import SOAK, seeds

RATED, NEWCOMERS, GUESTS = range(1, 70), range(70, 150), (900, 901)
DAYS, TOURNAMENTS, MERGES = (460, 130, 25) if SOAK else (180, 50, 10)


class BusySeason:
    def __init__(self, seed, season):
        self.rng, self.season = Random(seed), season
        self.pools = list(dict.fromkeys(self.season.pools))
        self.levels = {id: self.rng.choice(LEVELS) for id in [*RATED, *NEWCOMERS, *GUESTS]}
        self.births = {id: self.season.begins.year - self.rng.choice([10, 18, 50]) for id in self.levels}

    def book(self):
        """Half of the seasons have amendments of their own, in place of the later editions. So do all changes."""
        rng, book, begins = self.rng, rulebooks.shipped(self.season.book), self.season.begins
        for pool in self.pools if rng.random() < 0.5 or self.season.changes else ():
            earlier = tuple(edition for edition in book.editions(pool) if (edition.effective or date.min) <= begins)
            book = book.model_copy(update={pool: earlier})
            changes = iter(self.season.changes)
            for months in sorted(rng.sample(range(1, 14, 3), 3)):
                keys = amendment(rng, pool, book.editions(pool)[-1].method)
                if other := next(changes, None):
                    keys = f'based_on = "{other}"'
                text = f'extends = "current"\n[[{pool}]]\neffective = {add_months(begins, months)}\n{keys}'
                book = rulebooks.from_text(text, "amended.toml", book)
        return book

    def opening(self, pool):
        rng, rows = self.rng, {id: {"birth_year": self.births[id]} for id in [*RATED, *NEWCOMERS]}
        rated = rng.sample(RATED, 65 if pool == "standard" else 40)
        if self.season.book in METHODS:
            for id, row in rows.items():
                level = self.levels[id] if id in rated else None
                row |= openings.columns(rng, self.season.book, level, self.season.begins.year)
            return rows
        for id in rated:
            rows[id] |= {"rating": self.levels[id] + rng.randint(-20, 20), "total_games": rng.choice([None, 9, 28, 99])}
            rows[id]["status"] = rng.choice(["active"] * 5 + ["inactive", "preliminary"])
            rows[id]["k"] = None if pool == "solving" else rng.choice([None, None, 10, 15, 20, 25, 30, 40])
        for id in rng.sample(NEWCOMERS, 0 if pool == "solving" else 12):
            so_far = rng.randint(3, 12), rng.randint(0, 6) / 2, rng.choice(LEVELS)
            rows[id] |= zip(("newcomer_games", "newcomer_score", "newcomer_average"), so_far, strict=True)
        return rows

    def decisions(self):
        """Each with its day."""
        rng = self.rng
        for number in range(TOURNAMENTS):
            yield from self.tournament(f"T{number}", rng.choice(self.pools))
        for _ in range(MERGES):
            duplicate, into, assigned = rng.sample([*RATED, *NEWCOMERS], 3)
            yield self.some_day(), partial(register.merge, duplicate_number=duplicate, into_number=into, reason="One")
            row = ListRow(0, assigned, None, None, None, rng.choice(LEVELS), total_games=rng.choice([None, 12]))
            yield self.some_day(), partial(assign, rng.choice(self.pools), row)

    def some_day(self):
        return self.season.begins + timedelta(self.rng.randint(0, DAYS))

    def tournament(self, code, pool):
        rng, start, length = self.rng, self.some_day() - timedelta(30), self.rng.choice([0, 3, 8, 8, 40, 70])
        details = {"coefficient": Decimal("2.5"), "max_score": Decimal(60)}
        if pool != "solving":
            championship = rng.choice([None, None, "national", "national-women"])
            details = {
                "system": rng.choice(SYSTEMS),
                "championship": championship,
                "match_games": rng.choice([None, 6]),
            }
        event = Registration(name=code, start=start, end=start + timedelta(length), pool=pool, **details)
        yield start - timedelta(45), partial(registering.register, code=code, details=event)
        ids = rng.sample(RATED, rng.randint(2, 7)) + rng.sample(NEWCOMERS[: rng.choice([15, 80])], rng.randint(0, 5))
        ids = rng.sample(ids, 2) if event.system == "match" else ids + rng.sample(GUESTS, rng.choice([0, 0, 1, 2]))
        if length > 30:
            through = start + timedelta(rng.randint(3, 30))
            yield through, partial(submitting.submit, code=code, submission=self.report(event, ids, 1), through=through)
        received = event.end + timedelta(rng.choice([0, 0, 0, 25, 50]))
        yield received, partial(submitting.submit, code=code, submission=self.report(event, ids, 200))

    def report(self, event, ids, first_round):
        rng = self.rng
        ratings = {id: rng.choice([self.levels[id], None]) for id in GUESTS}
        file = ReportFile(tuple(Entrant(seat + 1, id, rating=ratings.get(id)) for seat, id in enumerate(ids)))
        if event.pool == "solving":
            scores = (min(60, max(0, (self.levels[id] - 900) // 30 + rng.randint(-12, 7))) for id in ids)
            file = replace(file, solutions=tuple(Solution(seat, Decimal(score)) for seat, score in enumerate(scores)))
        else:
            games = enumerate(games_for(rng, event.system, list(range(len(ids)))), first_round)
            file = replace(file, games=tuple(Game(n, white, black, LETTERS[won]) for n, (white, black, won) in games))
        return Submission("report", rng.randbytes(32).hex(), file, Matching("guest"))

    def enter(self, action):
        """With the lists in between. What is refused is passed over."""
        for on, decide in sorted(self.decisions(), key=lambda pair: pair[0]):
            while (due := min((next_list(action.state, pool), n, pool) for n, pool in enumerate(self.pools)))[0] <= on:
                yield first_event(partial(publishing.publish, pool=due[2], list_date=due[0]), action, due[0])
            with suppress(LedgerError):
                yield first_event(decide, action, on)


def assign(pool, row, action):
    return assigning.assign(action, pool, next_list(action.state, pool), [row], "From abroad")


def first_event(decide, action, on):
    return next(Dated(step, on) for step in decide(replace(action, on=on)) if isinstance(step, Event))


@pytest.mark.parametrize("seed", seeds(quick=1, soak=48))
def test_the_checker_agrees_with_a_busy_season(tmp_path, seed):
    enter_and_check(BusySeason(seed, SEASONS[(seed + 1) % len(SEASONS)]), Office(tmp_path))


@pytest.mark.parametrize("seed", seeds(quick=2, soak=48))
def test_also_under_the_methods_that_rate_event_by_event(tmp_path, seed):
    busy = BusySeason(seed, NATIONAL_SEASONS[seed % len(NATIONAL_SEASONS)])
    enter_and_check(busy, Office(tmp_path), private=[*RATED[::2], *NEWCOMERS[::2]])


def enter_and_check(busy, office, private=()):
    office.now = datetime(2030, 1, 1, tzinfo=UTC)
    with Ledger.create(office.db, busy.book(), clock=lambda: office.now) as ledger:
        for pool in busy.pools:
            for day in add_months(busy.season.begins, -2), busy.season.begins:
                office.open_with(day, busy.opening(pool), "--pool", pool)
        ledger.write(busy.enter)
    for id in private or busy.rng.sample(RATED, 3):
        office.run("player", "amend", id, "--private")
    for file in "export", "history":
        verdict = check(written(office, file))
        assert verdict.problems == []
        assert verdict.events > 1.9 * TOURNAMENTS
    assert not junior_years.missed(office.db)
