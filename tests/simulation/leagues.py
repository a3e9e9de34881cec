"""Invents the commands about events that are reported in parts."""

from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

from checker.entries import day
from tests.simulation.organisers import FLAGS, registration, stored_games
from tests.simulation.rounds import GUEST_NAMES, between, pairings, played, sheet, with_other_result
from tests.simulation.staff import LEVELS, NEWCOMERS, RATED, REASON, Command

KINDS = ["team", "swiss", "round-robin", "round-robin", "double round-robin"]


class League(NamedTuple):
    code: str
    details: dict
    games: list
    guests: dict  # their ratings
    named: bool  # whether the files give the guests' names or their ids


class Leagues:
    def __init__(self, staff):
        self.staff, self.rng, self.record = staff, staff.rng, staff.record
        self.leagues, self.sent = {}, {}  # by code; the games of each file, by its SHA-256

    def invent(self, pool, start, end, kind, guests):
        rng, code = self.rng, f"L{len(self.leagues)}"
        ids = rng.sample(RATED, rng.randint(4, 6)) + rng.sample(NEWCOMERS, rng.randint(1, 2))
        ratings = {id: rng.choice([rng.choice(LEVELS), None]) for id in rng.sample([*GUEST_NAMES], guests)}
        field = [*{self.staff.person(id): id for id in ids}.values(), *ratings]
        games = played(rng, pairings(rng, kind, field), start, end, forfeits=rng.choice([0, 0, 0.05]))
        details = {"start": str(start), "end": str(end), "pool": pool, "system": kind.split()[-1]}
        details |= dict.fromkeys(FLAGS, False)
        self.leagues[code] = League(code, details, games, ratings, named=rng.random() < 0.5)
        return self.leagues[code]

    def register(self, league=None):
        rng = self.rng
        if not league:
            start = max(self.staff.season.begins, self.staff.today - timedelta(rng.randint(0, 30)))
            end = start + timedelta(rng.choice([15, 40, 70, 130]))
            league = self.invent(self.staff.playing_pool(), start, end, rng.choice(KINDS), rng.randint(0, 3))
        return registration(league.code, league.details, on=day(league.details["start"]) - timedelta(35))

    def pick(self, suitable):
        """One of the latest leagues whose stage is suitable, if there is one."""
        known = [league for code, league in self.leagues.items() if code in self.record.tournaments]
        found = [league for league in known if suitable(league, self.stage(league))]
        return self.rng.choice(found[-4:]) if found else None

    def stage(self, league):
        return self.record.tournament(league.code).stage()

    def on_file(self, league):
        """The games of each part, as the file that it came from gave them."""
        stage, after, parts = self.stage(league), date.min, []
        for part in stage.parts.values():
            through = day(part.body["through"] or league.details["end"])
            parts.append(between(self.sent[part.body["file"]], after, through))
            after = through
        return parts

    def waiting(self, league):
        """The days of the rounds that have been played and are not on file."""
        after = self.stage(league).reported_through()
        return sorted({game.day for game in between(league.games, after, self.staff.today)})

    def submit(self, league=None, through=None):
        """The next part, however late. The file has the rounds so far, or the new rounds alone."""
        rng, league = self.rng, league or self.pick(lambda league, _: self.waiting(league))
        if not league:
            return self.register()
        stage = self.stage(league)
        through = through or rng.choice(self.waiting(league)[-3:])
        new = between(league.games, stage.reported_through(), through)
        earlier = [game for part in self.on_file(league) for game in part] if rng.random() < 0.5 else []
        last = str(through) == league.details["end"]
        body = {"part": len(stage.parts) + 1, "through": None if last and not stage.parts else str(through)}
        words = ["submit", *["--through", through] * (not last)]
        return self.command(league, words, "results.submitted", body, new, earlier + new)

    def correct(self, league=None):
        """One result of one part changes. The file has that part, or all parts."""
        rng, league = self.rng, league or self.pick(lambda _, stage: stage.parts)
        if not league or not (parts := self.on_file(league)):
            return self.submit(league)
        number = rng.randrange(len(parts))
        wrong = rng.choice(parts[number])
        parts[number] = [with_other_result(rng, game) if game == wrong else game for game in parts[number]]
        in_file = rng.choice([parts[number], [game for part in parts for game in part]])
        body = self.stage(league).parts[number + 1].body
        return self.command(league, ["correct", *REASON], "results.corrected", body, parts[number], in_file)

    def withdraw(self, league=None):
        """Any part, and with it the later ones."""
        league = league or self.pick(lambda _, stage: stage.parts)
        if not league or not (stage := self.stage(league)).parts:
            return self.submit(league)
        number = self.rng.choice([*stage.parts, len(stage.parts)])
        words = ["results", "withdraw", league.code, "--through", stage.dates(stage.parts[number].body)[1], *REASON]
        return Command(words, "results.withdrawn", {"code": league.code, "from_part": number})

    def command(self, league, words, type, body, games, in_file):
        """`games` are those that the event would hold."""
        file = sheet(self.staff.office, in_file, league.guests, league.named)
        self.sent[sha256(file.read_bytes()).hexdigest()] = in_file
        report = stored_games([(game.round, *game[:3]) for game in games], league.guests)
        body = body | {"code": league.code, "began": str(games[0].day), "report": report}
        return Command(["results", words[0], league.code, file, "--guests", *words[1:]], type, body)
