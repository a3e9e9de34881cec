"""Gives random commands to the program, hands the checker what it wrote, and stops where the two part."""

import re
from collections import Counter
from contextlib import contextmanager, nullcontext
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from unittest.mock import patch

from checker.claims import due_reports, with_preliminary_changes
from checker.conduct import EVENTS
from checker.entries import Entry, everything
from checker.files import entry_of
from checker.rating.period import Row
from checker.verdict import Examination, check
from ledger.rating.methods import FIDE, SOLVING
from ledger.store import log
from ledger.store.database import Database
from tests.simulation.agreement import agree
from tests.simulation.episodes import opening
from tests.simulation.leagues import Leagues
from tests.simulation.mishaps import MISHAPS, UNDER_ANY_METHOD
from tests.simulation.organisers import Organisers
from tests.simulation.questions import answer, ended_in_time_for_an_import
from tests.simulation.seasons import SEASONS
from tests.simulation.situations import brought_about
from tests.simulation.staff import Staff, latest_version
from tests.support import junior_years
from tests.support.office import Office

# Refusals that are no matter of conduct: they rest on a file, on ratings, or on a rule that the release lacked.
ADVICE = re.compile(
    "would be the same as the list|cannot be rated: .*(line|slope|ratings|average)|and goes back to it"
    "|That changes whether an opening list|whose cutoff has passed|A revision of .* waits for the standard list"
    "|how many games were scheduled|performances .* settle"
)


@contextmanager
def first_arithmetic():
    """Within it, the program publishes as it did before any fix."""
    with patch.dict(FIDE.fixes, clear=True), patch.dict(SOLVING.fixes, clear=True):
        yield


class Simulation:
    def __init__(self, folder, seed, seasons=SEASONS):
        self.seed, self.rng, self.season = seed, Random(seed), seasons[seed % len(seasons)]
        self.is_fide = self.season in SEASONS
        self.office, self.examination = Office(folder), Examination(with_conduct=True)
        self.record, self.claims = self.examination.record, self.examination.claims
        self.staff = Staff(self.rng, self.season, self.office, self.record)
        self.organisers, self.leagues = Organisers(self.staff), Leagues(self.staff)
        # A slow federation takes long enough for results to lapse and players to go inactive.
        self.pace = self.rng.choice([2, 3, 4, 9] if len(set(self.season.pools)) < 3 else [2, 3])
        self.counts, self.published, self.typed, self.head = Counter(), {}, [], 0
        self.wrong_lists = set()

    def run(self, commands, episodes):
        """The episodes come in a random order, with about so many random commands among them."""
        try:
            episodes = self.rng.sample(episodes, len(episodes))
            before_the_upgrade = self.rng.randint(2, len(episodes) // 2) if self.seed % 2 and self.is_fide else 0
            with first_arithmetic() if self.is_fide else nullcontext():
                self.begin()
                self.play_among_others(episodes[:before_the_upgrade], commands // len(episodes))
            self.play_among_others(episodes[before_the_upgrade:], commands // len(episodes))
            self.audit()
        except Exception as error:
            error.add_note("\n".join([f"Repeat with SEED={self.seed}. The last commands:", *self.typed[-8:]]))
            raise
        return self.counts

    def begin(self):
        self.set_clock(self.staff.today)
        self.office.init("--rulebook", self.season.book)
        self.read_log()
        self.play(opening)

    def go_on(self, commands, mishaps=0.04):
        for _ in range(commands):
            self.move_to(self.staff.today + timedelta(self.rng.randint(0, 2 * self.pace)))
            while self.rng.random() < 0.6 and (overdue := self.staff.overdue()):
                self.give(overdue)
            if self.rng.random() < mishaps:
                self.rng.choice(MISHAPS if self.is_fide else UNDER_ANY_METHOD)(self)
            self.step()

    def play_among_others(self, episodes, commands):
        for episode in episodes:
            self.go_on(commands)
            self.play(episode)

    def play(self, episode):
        """Its commands are a chairman's, and dated on the day, unless they say otherwise."""
        for command in episode(self):
            self.give(command._replace(on=command.on or self.staff.today, by=command.by or self.staff.chairman()))

    def move_to(self, day):
        self.staff.today = day
        self.set_clock(day)

    def set_clock(self, day):
        self.office.now = datetime.combine(day, time(12), UTC)

    def step(self):
        staff, organisers, leagues = self.staff, self.organisers, self.leagues
        # fmt: off
        weights = {
            organisers.register: 22, organisers.submit: 28, organisers.correct: 6, organisers.withdraw: 1.5,
            organisers.amend: 5, organisers.step: 12, staff.merge: 3, staff.unmerge: 1.5, staff.add_anyone: 1,
            leagues.register: 3, leagues.submit: 14, leagues.correct: 3, leagues.withdraw: 1.5,
            staff.amend_player: 3, staff.erase: 0.5, staff.assign: 3, staff.appoint: 1.5, staff.import_again: 1.5,
            staff.adopt: 1.5, staff.hold: 1.5, staff.release: 1, staff.publish: 1, staff.reissue: 4, staff.annul: 1,
        }
        # fmt: on
        invent = self.rng.choices(list(weights), list(weights.values()))[0]
        begun = any(code.startswith("T") for code in self.record.tournaments)
        self.give((invent if begun else organisers.register)())

    def give(self, command):
        rng, kind = self.rng, " ".join(word for word in command.words[:2] if isinstance(word, str))
        days = rng.choices([0, -rng.randint(1, 10), -rng.randint(10, 90), 1], [84, 10, 5, 1])[0]
        on, by = command.on or self.staff.today + timedelta(days), command.by or self.staff.author()
        forbidden = None
        if command.type:
            version, now = EVENTS[command.type][0], self.office.now.isoformat()
            asked = Entry(self.head + 1, command.type, version, on, command.body, by, now)
            forbidden = next(self.examination.faults(self.record, asked), None)
        dry_run = bool(self.record.tournaments) and not command.by and rng.random() < 0.03
        before = self.head
        result = self.type_in(command, ["--on", on, "--by", by, *["--dry-run"] * dry_run])
        self.read_log()
        if result.exit_code or dry_run:
            agree(f"Events written by {kind}", self.head - before, 0)
        said = " ".join(result.output.split())
        if command.type and "Nothing changed" not in said and not (result.exit_code == 1 and ADVICE.search(said)):
            agree(f"Exit status of {kind} ({forbidden} / {said})", result.exit_code, 1 if forbidden else 0)
        self.counts["commands refused" if result.exit_code else "dry runs" if dry_run else f"done: {kind}"] += 1

    def type_in(self, command, options):
        """Again and again, until no question is left."""
        result = self.invoke(*command.words, *options)
        if command.type == "results.submitted" and not result.exit_code and "Nothing changed" not in result.output:
            agree("Whether it may be rated twice", False, ended_in_time_for_an_import(self.record, command.body))
        while result.exit_code and (option := answer(self.rng, self.record, command, result.output)):
            if option in options:
                break
            options = [*options, option]
            result = self.invoke(*command.words, *options)
            self.counts[f"answered: {option}"] += not result.exit_code
        return result

    def invoke(self, *words):
        result = self.office.invoke(*words)
        self.typed.append(f"exit {result.exit_code}: {' '.join(map(str, words))}")
        return result

    def read_log(self, faulty=False):
        """`faulty` says that the checker must find something wrong."""
        database = Database(self.office.db)
        rows = list(log.stored_events(database, log.pinned_head(database), after=self.head))
        database.close()
        for row in rows:
            self.head, entry = row.seq, entry_of(row._asdict())
            self.counts.update([f"events: {entry.type}", *brought_about(self.record, entry)])
            self.examination.take(entry)
            problems = [problem.message for problem in self.examination.problems if problem.event == row.seq]
            agree(f"Whether event {row.seq} is faulty {problems}", faulty, bool(problems))
            if faulty:
                self.wrong_lists.add(self.claims.listed[-1][1:4])
            elif self.claims.listed and self.claims.listed[-1].event == row.seq:
                self.check_new_list(self.claims.listed[-1])

    def worked_out(self, pool, day, counts):
        before = self.claims.published_before(pool, day)
        return self.claims.lists.rows(pool, day, counts, before, latest_version())

    def as_shown(self, pool, day, rows):
        """The commands show the move to or from a preliminary rating, which the rows on record do not state."""
        return with_preliminary_changes(self.claims.published_before(pool, day), rows)

    def check_new_list(self, listed):
        """The checker has compared the event. This compares what the commands show."""
        rows = self.worked_out(listed.pool, listed.date, self.record.pools[listed.pool].counted(listed.date))
        self.published[listed.pool, listed.date, listed.revision] = (
            listed.digest,
            self.as_shown(listed.pool, listed.date, rows),
        )
        self.check_published(listed.pool, listed.date, listed.revision)
        if not listed.imported:
            moved = [id for id, row in rows.items() if row.games or row.correction or row.adjustment]
            for id in self.rng.sample(sorted(moved), min(2, len(moved))):
                self.check_explanation(listed.pool, listed.date, id, rows[id].rating)
            self.count_rows(listed.pool, rows, self.claims.published_before(listed.pool, listed.date))

    def count_rows(self, pool, rows, previous):
        """How much of the rules the run has reached."""
        self.counts[f"lists: {pool}"] += 1
        self.counts["published rows"] += len(rows)
        self.counts["published rows: with games"] += sum(bool(row.games) for row in rows.values())
        self.counts["published rows: corrected"] += sum(bool(row.correction) for row in rows.values())
        self.counts["published rows: inactive"] += sum(row.status == "inactive" for row in rows.values())
        self.counts["published rows: entries"] += len(rows.keys() - previous.keys())
        self.counts["removals"] += len(previous.keys() - rows.keys())

    def shown(self, pool, day, *options):
        shown = self.office.read("list", "show", "--pool", pool, "--date", day, *options)
        return shown["digest"], {row["id"]: Row(*map(row.get, Row._fields)) for row in shown["players"]}

    def check_published(self, pool, day, revision):
        digest, rows = self.shown(pool, day, "--revision", revision)
        agree(f"The {pool} list of {day}, revision {revision}", rows, self.published[pool, day, revision][1])
        agree(f"The digest of the {pool} list of {day}", digest, self.published[pool, day, revision][0])

    def check_explanation(self, pool, day, id, rating, *options):
        if id not in self.record.survivors():
            steps = self.office.read("player", "explain", id, "--pool", pool, "--date", day, *options)["steps"]
            agree(f"Sum of the steps for {id} on {day}", round(sum(step["points"] for step in steps), 6), rating)
            self.counts["explanations"] += 1

    def check_corrected(self, pool, day):
        expected = self.worked_out(pool, day, everything)
        agree(
            f"The corrected {pool} list of {day}",
            self.shown(pool, day, "--corrected")[1],
            self.as_shown(pool, day, expected),
        )
        self.counts["corrected rows"] += len(expected)
        return expected

    def check_calendar(self):
        """The list that each waiting report will make."""
        expected = {}
        for pool in set(self.season.pools):
            lists, day = self.record.pools[pool], self.record.next_list(pool)
            while day < self.staff.today + timedelta(300):
                held = day in lists.holds and lists.holds[day].type == "list.held"
                for report in due_reports(self.record, pool, day, date.max if held else lists.cutoff(day)):
                    expected.setdefault(report["code"], str(day))
                day = self.record.book().list_after(pool, day)
        for shown in self.office.read("tournament", "list", "--sections")["tournaments"]:
            if shown["status"] == "reported" and len(self.record.tournament(shown["code"]).stage().parts) == 1:
                agree(f"The list for {shown['code']}", shown["list"], expected.get(shown["code"]))

    def audit(self):
        """The cache as the commands left it, then the events alone, then a cache made from them."""
        standing = [
            (name, day) for name, pool in self.record.pools.items() for day in [*pool.openings, *pool.published()]
        ]
        for pool, day in standing:
            if (rows := self.check_corrected(pool, day)) and self.rng.random() < 0.2:
                id = self.rng.choice(sorted(rows))
                self.check_explanation(pool, day, id, rows[id].rating, "--corrected")
        self.check_calendar()
        self.check_old_lists(standing)
        for name in ("replay", "verify"):
            result = self.office.invoke("audit", name)
            agree(f"Exit status of audit {name}: {result.output}", result.exit_code, 0)
        for name in ("export", "history"):
            self.office.run("audit", name, file := self.office.folder / f"{name}.jsonl")
            verdict = check(file)
            agree(f"Problems of the {name}", [], verdict.problems)
            agree(f"Lists of the {name}", self.claims.listed, verdict.lists)
        agree("Birth years that the public history would miss", {}, junior_years.missed(self.office.db))
        self.office.run("db", "backup", self.office.folder / "backup.db")
        self.office.run("db", "rebuild")
        self.check_old_lists(standing)
        self.check_corrected(*standing[-1])

    def check_old_lists(self, standing):
        """Long afterwards, a figure is still shown and explained as it was published."""
        for pool, day in self.rng.sample(standing, min(6, len(standing))):
            last = self.record.pools[pool].published().get(day)
            revisions = last.body["revision"] if last else 1
            for revision in range(1, revisions + 1):
                if (pool, day, revision) not in self.wrong_lists:
                    self.check_published(pool, day, revision)
            if last and (rows := self.published[pool, day, revisions][1]):
                id = self.rng.choice(sorted(rows))
                self.check_explanation(pool, day, id, rows[id].rating)
