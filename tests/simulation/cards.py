"""Invents leagues of teams, and the commands about their match cards."""

from datetime import date, timedelta
from typing import NamedTuple

from tests.simulation.games import result
from tests.simulation.organisers import FLAGS, registration, stored_games
from tests.simulation.rounds import GUEST_NAMES, Game, all_play_all, with_other_result
from tests.simulation.staff import LEVELS, NEWCOMERS, RATED, REASON, Command

TEAMS = ["Harbour", "Hill", "Lakeside", "Ashford"]
FOR_THE_OTHER = {"1-0": "0-1", "0-1": "1-0", "+-": "-+", "-+": "+-"}


class Match(NamedTuple):
    home: str
    away: str
    round: int
    day: date
    games: list  # with the home player as White


def season(rng, field, start, end):
    """Each team meets each other twice. A round spreads over several days."""
    squads = {team: field[number :: len(TEAMS)] for number, team in enumerate(TEAMS)}
    rounds = all_play_all(TEAMS)
    rounds += [[pair[::-1] for pair in pairs] for pairs in rounds]
    matches = []
    for number, pairs in enumerate(rounds):
        for home, away in pairs:
            first = start + (end - start) * number // (len(rounds) - 1)
            played = min(end, first + timedelta(rng.randint(0, 3)))
            boards = zip(*(rng.sample(squads[team], len(squads[team])) for team in (home, away)), strict=False)
            games = [Game(*board, result(rng, 0.03), number + 1, played) for board in boards]
            matches.append(Match(home, away, number + 1, played, games))
    return matches


def card(office, matches, guests, swapped=False):
    """`guests` has their ratings. The other captain's card has the sides `swapped`."""
    rows = []
    for match in matches:
        for game in match.games:
            sides = [
                [team, GUEST_NAMES.get(id, id), guests.get(id)] for team, id in zip(match[:2], game[:2], strict=True)
            ]
            score = FOR_THE_OTHER.get(game.result, game.result) if swapped else game.result
            rows.append([match.round, match.day, score, *sides[swapped], *sides[not swapped]])
    return office.table("round,date,result,home_team,home,home_rating,away_team,away,away_rating", rows)


class Cards:
    def __init__(self, staff):
        self.staff, self.rng, self.record = staff, staff.rng, staff.record
        self.matches, self.guests = {}, {}  # by code

    def register(self):
        rng, code = self.rng, f"C{len(self.matches)}"
        start = max(self.staff.season.begins, self.staff.today - timedelta(rng.randint(0, 30)))
        end = start + timedelta(rng.choice([45, 70, 130]))
        self.guests[code] = {id: rng.choice([rng.choice(LEVELS), None]) for id in rng.sample([*GUEST_NAMES], 2)}
        ids = rng.sample(RATED, 6) + rng.sample(NEWCOMERS, 2)
        field = [*{self.staff.person(id): id for id in ids}.values(), *self.guests[code]]
        self.matches[code] = season(rng, rng.sample(field, len(field)), start, end)
        details = {"start": str(start), "end": str(end), "pool": self.staff.playing_pool(), "system": "team"}
        return registration(code, details | dict.fromkeys(FLAGS, False), on=start - timedelta(35))

    def known(self):
        """Each match of the latest leagues that has been played, with its card's number, if it is on file."""
        for code in [code for code in self.matches if code in self.record.tournaments][-2:]:
            on_file = {_key(part.body): number for number, part in self.record.tournament(code).stage().parts.items()}
            for match in self.matches[code]:
                if match.day <= self.staff.today:
                    yield code, match, on_file.get((match.home, match.round))

    def submit(self):
        """Any match that is not on file, however late."""
        if not (waiting := [(code, match) for code, match, number in self.known() if not number]):
            return self.register()
        code, match = self.rng.choice(waiting)
        tournament = self.record.tournament(code)
        filed = {_key(step.body): step.body["part"] for step in tournament.story if step.body.get("match")}
        number = filed.get((match.home, match.round)) or max(filed.values(), default=0) + 1
        return self.command(code, match, number, ["submit", "--accept-match"], "results.submitted")

    def correct(self):
        """A captain sends another card, which may also be the same as before."""
        if not (filed := [known for known in self.known() if known[2]]):
            return self.submit()
        code, match, number = self.rng.choice(filed)
        match = match._replace(games=[with_other_result(self.rng, match.games[0]), *match.games[1:]])
        words = self.rng.choice([["submit"], ["correct", *REASON]])
        return self.command(code, match, number, words, "results.corrected", words == ["submit"])

    def withdraw(self):
        if not (filed := [known for known in self.known() if known[2]]):
            return self.submit()
        code, _, number = self.rng.choice(filed)
        words = ["results", "withdraw", code, "--match", number, *REASON]
        return Command(words, "results.withdrawn", {"code": code, "from_part": number, "alone": True})

    def command(self, code, match, number, words, type, swapped=False):
        file = card(self.staff.office, [match], self.guests[code], swapped)
        report = stored_games([(game.round, *game[:3]) for game in match.games], self.guests[code])
        body = {"code": code, "part": number, "began": str(match.day), "through": str(match.day), "report": report}
        return Command(["results", words[0], code, file, "--guests", *words[1:]], type, body | {"match": {}})


def _key(body):
    return body["match"]["home"], body["match"]["round"]
