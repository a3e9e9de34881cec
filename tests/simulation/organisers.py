"""Invents the commands about tournaments."""

from datetime import timedelta

from checker.entries import day
from tests.simulation.games import PLAYED, games_for, with_other_id, with_other_results
from tests.simulation.staff import LEVELS, NEWCOMERS, RATED, REASON, Command

GUESTS, MAX_SCORE = range(71, 74), 60
SYSTEMS = ["swiss", "swiss", "swiss", "team", "round-robin", "round-robin", "round-robin", "match"]
FLAGS = ("official", "norms", "elite", "whole_match", "abroad")
LETTERS = {"1-0": "1", "1/2-1/2": "=", "0-1": "0", "+-": "+", "-+": "-", "--": "x"}
# For each step: its command, and the tournaments that it is aimed at.
STEPS = {
    "tournament.rejected": ("tournament reject", lambda stage: True),
    "tournament.declined": ("tournament decline", lambda stage: stage.parts),
    "tournament.cancelled": ("tournament cancel", lambda stage: not stage.parts),
    "tournament.reinstated": ("tournament reinstate", lambda stage: stage.approval != "good"),
    "appeal.lodged": ("appeal lodge", lambda stage: stage.approval != "good"),
    "appeal.upheld": ("appeal decide --uphold", lambda stage: stage.appeal == "open"),
    "appeal.dismissed": ("appeal decide --dismiss", lambda stage: stage.appeal == "open"),
    "appeal.withdrawn": ("appeal withdraw", lambda stage: stage.appeal == "open"),
}


class Organisers:
    def __init__(self, staff):
        self.staff, self.rng, self.record = staff, staff.rng, staff.record

    def pick(self, suitable, leagues=False):
        """A code and its stage. A league's dates and reports are left to `Leagues`, which knows its games.

        A step on a congress writes several entries, so congresses are left to their errand.
        """
        tournaments = self.record.tournaments
        known = [
            (code, tournaments[code].stage()) for code in tournaments if code[0] == "T" or (leagues and code[0] != "S")
        ]
        aimed = [pair for pair in known if suitable(pair[1])] if self.rng.random() < 0.93 else []
        return self.rng.choice(aimed[-6:] or known)

    def step(self, type=None, code=None):
        type = type or self.rng.choices(list(STEPS), [2, 3, 1, 3, 4, 3, 2, 1])[0]
        command, suitable = STEPS[type]
        code = code or (self.pick(suitable, leagues=True)[0] if self.rng.random() < 0.97 else "NONE")
        return Command([*command.split(), code, *REASON], type, {"code": code})

    def register(self):
        rng, today, pool = self.rng, self.staff.today, self.staff.pool()
        start = today + timedelta(rng.choice([rng.randint(27, 33), rng.randint(0, 9), *[rng.randint(-40, 0)] * 3]))
        end = start + timedelta(rng.choice([0, 0, 2, 2, 8, 8, 8, 8, 40, 70, 100, -1]))
        if rng.random() < 0.15:
            # On a closing date, or a day to either side.
            book = self.record.book()
            closes = book.closing_date(pool, book.list_after(pool, start + timedelta(16)), rng.random() < 0.3)
            end = closes + timedelta(rng.randint(-1, 1))
        details = {"start": str(start), "end": str(end), "pool": pool}
        details |= {key: rng.random() < 0.15 for key in FLAGS}
        if pool == "solving":
            details |= {"coefficient": rng.choice(["1", "2.5", "2.5", "4", "4", "5"]), "max_score": str(MAX_SCORE)}
        else:
            details["system"] = rng.choice(SYSTEMS)
        if details.get("system") == "round-robin" and rng.random() < 0.3:
            details["championship"] = rng.choice(["national", "national-women"])
        if details.get("system") == "match" and rng.random() < 0.5:
            details["match_games"] = rng.randint(4, 10)
        details["whole_match"] &= details.get("system") == "match"
        code, waive = f"T{len(self.record.tournaments) + (rng.random() < 0.97)}", rng.random() < 0.3
        on = min(today, start - timedelta(35)) if rng.random() < 0.7 else None
        return registration(code, details, on, waive)

    def register_for_a_day(self, pool, day):
        """A Swiss or a solving event, in good time."""
        details = {"start": str(day), "end": str(day), "pool": pool} | dict.fromkeys(FLAGS, False)
        details |= {"coefficient": "2.5", "max_score": str(MAX_SCORE)} if pool == "solving" else {"system": "swiss"}
        return registration(f"T{len(self.record.tournaments) + 1}", details, on=day - timedelta(35))

    def one_day_event(self, pool, player, avoiding=None, day=None):
        """The registration and the report of a Swiss in which `player` meets rated members."""
        staff, register = self.staff, self.register_for_a_day(pool, day or self.staff.today)
        code = register.body["code"]
        others = sorted({staff.person(id) for id in RATED} - {staff.person(player), avoiding})
        opponents = self.rng.sample(others, min(5, len(others)))
        rows = [(number, player, id, self.rng.choice(PLAYED)) for number, id in enumerate(opponents, 1)]
        file = staff.office.table("round,white,black,result", rows)
        body = {"code": code, "part": 1, "began": None, "through": None, "report": stored_games(rows, {})}
        submit = Command(["results", "submit", code, file], "results.submitted", body)
        return register, submit

    def amend(self):
        rng, (code, stage) = self.rng, self.pick(lambda stage: True)
        old = stage.registration
        change = rng.choice(
            [
                {"start": str(day(old["start"]) + timedelta(rng.randint(-70, 10)))},
                {"end": str(day(old["end"]) + timedelta(rng.randint(-10, 20)))},
                {"system": rng.choice(SYSTEMS)},
                {"official": not old["official"]},
                {"norms": not old["norms"]},
                {"coefficient": "3"}
                if old["pool"] == "solving"
                else {"pool": self.staff.pool().replace("solving", "standard")},
            ]
        )
        waive = rng.random() < 0.7
        body = {"code": code, "registration": old | change, "waiver": waive}
        return Command(["tournament", "amend", code, *options(change, waive)], "tournament.amended", body)

    def submit(self, code=None):
        rng, today = self.rng, self.staff.today

        def awaited(stage):
            start, end = day(stage.registration["start"]), day(stage.registration["end"])
            return stage.reported_through() < end and min(end, start + timedelta(12)) <= today

        code, stage = (code, self.record.tournament(code).stage()) if code else self.pick(awaited)
        end, through = day(stage.registration["end"]), None
        if today < end:
            through = today - timedelta(rng.randint(0, 5))
        rounds = [
            n for part in stage.parts.values() for n in part.body["report"]["table"].get("games", {}).get("round", ())
        ]
        words, report = self.report(stage, None, max(rounds, default=0) + 1)
        began = stage.reported_through() + timedelta(1) if stage.parts else None
        body = {"code": code, "part": len(stage.parts) + 1, "report": report}
        body |= {"began": began and str(began), "through": through and str(through)}
        words += ["--through", through] * bool(through)
        on = max(end, self.record.tournament(code).story[-1].on) if end < today and rng.random() < 0.4 else None
        return Command(["results", "submit", code, *words], "results.submitted", body, on)

    def correct(self):
        code, stage = self.pick(lambda stage: stage.parts)
        old = self.rng.choice([part.body for part in stage.parts.values()] or [None])
        first_round = old["report"]["table"].get("games", {"round": [1]})["round"][0] if old else 1
        words, report = self.report(stage, old and old["report"], first_round)
        body = (old or {"code": code, "part": 1, "began": None, "through": None}) | {"report": report}
        return Command(["results", "correct", code, *words, *REASON], "results.corrected", body)

    def withdraw(self):
        code, stage = self.pick(lambda stage: stage.parts)
        part = max(stage.parts, default=1)
        through = ["--through", stage.reported_through()] if part > 1 else []
        return Command(
            ["results", "withdraw", code, *through, *REASON], "results.withdrawn", {"code": code, "from_part": part}
        )

    def field(self):
        """The ids, and the guests' ratings."""
        rng = self.rng
        ids = rng.sample(RATED, rng.randint(2, 8)) + rng.sample(NEWCOMERS, rng.randint(0, 4))
        if rng.random() < 0.9:
            ids = list({self.staff.person(id): id for id in ids}.values())
        if rng.random() < 0.15:
            guests = {rng.choice(GUESTS): rng.choice([*LEVELS, None, None])}
            return [*ids, *guests], guests
        return sorted({*ids, self.staff.player()}), {}

    def report(self, stage, old, first_round):
        """The file with its options, and the report as it would be stored."""
        rng, (ids, guests) = self.rng, self.field()
        if stage.registration["pool"] == "solving":
            scores = [str(max(0, (self.staff.levels.get(id, 1500) - 900) // 30 + rng.randint(-12, 7))) for id in ids]
            scores = [score if int(score) <= MAX_SCORE or rng.random() < 0.1 else str(MAX_SCORE) for score in scores]
            rows = [[id, guests.get(id), score] for id, score in zip(ids, scores, strict=True)]
            file = self.staff.office.table("id,rating,score", rows)
            report = stored(ids, guests, {"kind": "solving", "scores": scores})
        else:
            games, guests = self.changed(old) if old else (games_for(rng, stage.registration["system"], ids), guests)
            games = [(number, *game) for number, game in enumerate(games, first_round)]
            rows = [[*game, guests.get(game[1]), guests.get(game[2])] for game in games]
            file = self.staff.office.table("round,white,black,result,white_rating,black_rating", rows)
            report = stored_games(games, guests)
        return [file, *["--guests"] * bool(report["guests"])], report

    def changed(self, report):
        """A stored report with other results, and perhaps another player."""
        ids, stored = [id or GUESTS[0] for id in report["roster"]], report["table"]["games"]
        written = {letter: result for result, letter in LETTERS.items()}
        columns = zip(stored["white"], stored["black"], stored["result"], strict=True)
        games = with_other_results(
            self.rng, [(ids[white], ids[black], written[result]) for white, black, result in columns]
        )
        if self.rng.random() < 0.3 and (other := self.rng.choice(RATED)) not in ids:
            games = with_other_id(games, games[0][0], other)
        return games, {ids[guest["seat"]]: guest["rating"] for guest in report["guests"]}


def registration(code, details, on, waive=False):
    words = ["tournament", "register", code, "--name", f"Event {code}", *options(details, waive)]
    return Command(words, "tournament.registered", {"code": code, "registration": details, "waiver": waive}, on)


def stored(ids, guests, table):
    """A report as its event would hold it."""
    seated = [{"seat": seat, "rating": guests[id]} for seat, id in enumerate(ids) if id in guests]
    return {"roster": [0 if id in guests else id for id in ids], "guests": seated, "table": table}


def stored_games(games, guests):
    """Each game is (round, white, black, result)."""
    rounds, whites, blacks, results = zip(*games, strict=True)
    ids = sorted({*whites, *blacks})
    columns = {"round": rounds, "white": [*map(ids.index, whites)], "black": [*map(ids.index, blacks)]}
    return stored(ids, guests, {"kind": "games", "games": columns | {"result": [LETTERS[r] for r in results]}})


def options(details, waive):
    opposites = {"official": "--not-official", "norms": "--no-norms", "elite": "--not-elite"}
    words = ["--waive-notice", *REASON] * waive
    for key, value in details.items():
        option = "--" + key.replace("_", "-")
        if value is not False:
            words += [option] if value is True else [option, value]
        elif key in opposites:
            words.append(opposites[key])
    return words
