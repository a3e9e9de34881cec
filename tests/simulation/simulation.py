"""Gives the same random commands to the program and to the model, and stops where they part."""

from collections import Counter
from datetime import UTC, date, datetime, time
from random import Random

from tests.simulation.model.ledger import Model
from tests.simulation.model.refusals import changes_nothing, reasons
from tests.simulation.staff import Staff
from tests.simulation.words import words

COLUMNS = ("rating", "k", "games", "status", "change", "correction", "adjustment")


class Disagreement(AssertionError):
    pass


def agree(what, program, model):
    if isinstance(program, dict) and isinstance(model, dict):
        for key in sorted(program.keys() | model.keys()):
            agree(f"{what}, {key}", program.get(key), model.get(key))
    elif program != model:
        raise Disagreement(f"{what}: the program has {program}, and the model {model}")


class Simulation:
    def __init__(self, office, seed):
        self.office, self.seed, self.rng, self.model = office, seed, Random(seed), Model()
        self.staff = Staff(self.rng, self.model)
        self.counts, self.digests, self.typed, self.head = Counter(), {}, [], office.head()

    def run(self, commands):
        try:
            for command in self.staff.opening():
                self.give(command)
            for _ in range(commands):
                self.give(self.staff.command())
            self.audit()
        except Exception as error:
            error.add_note("\n".join([f"Repeat with SEED={self.seed}. The last commands:", *self.typed[-8:]]))
            raise
        return self.counts

    def give(self, command):
        self.office.now = datetime.combine(self.staff.today, time(12), UTC)
        typed, forbidden = words(self.office, command), list(reasons(self.model, command, self.staff.today))
        dry_run = self.model.revisions and self.rng.random() < 0.03
        result = self.office.invoke(*typed, *["--dry-run"] * bool(dry_run))
        before, self.head = self.head, self.office.head()
        written = self.head > before
        self.typed.append(f"{'done' if written else 'not done'}: {' '.join(map(str, typed))}")
        agree(f"Exit status of {command.kind} {forbidden} {result.stderr}", result.exit_code, 1 if forbidden else 0)
        agree(
            f"Whether {command.kind} wrote", written, not (forbidden or dry_run or changes_nothing(self.model, command))
        )
        self.counts[
            f"refused: {forbidden[0]}" if forbidden else "dry runs" if dry_run else f"done: {command.kind}"
        ] += 1
        if written:
            self.model.accept(command)
            if command.kind in ("import", "publish", "reissue"):
                self.check_new_list(self.model.latest())

    def check_new_list(self, day):
        revision = len(self.model.revisions[day])
        self.check_published(day, revision)
        if day in self.model.computed:
            listed = self.model.revisions[day][-1]
            moved = [id for id, row in listed.items() if row["games"] or row["correction"] or row["adjustment"]]
            for id in self.rng.sample(sorted(moved), min(2, len(moved))):
                self.check_explanation(id, day, listed[id]["rating"])
            self.count_rows(listed, self.model.previous(day))

    def count_rows(self, listed, previous):
        """How much of the rules the run has reached."""
        self.counts["published rows"] += len(listed)
        self.counts["published rows: corrected"] += sum(bool(row["correction"]) for row in listed.values())
        self.counts["published rows: inactive"] += sum(row["status"] != "active" for row in listed.values())
        self.counts["published rows: first ratings"] += sum(
            id not in previous and row["k"] == 25 and row["games"] > 0 for id, row in listed.items()
        )
        self.counts["removals"] += len(previous.keys() - listed.keys())

    def rows(self, day, *options):
        shown = self.office.read("list", "show", "--date", day, *options)
        return shown["digest"], {row["id"]: {column: row[column] for column in COLUMNS} for row in shown["players"]}

    def check_published(self, day, revision):
        digest, rows = self.rows(day, "--revision", revision)
        agree(f"List of {day}, revision {revision}", rows, self.model.revisions[day][revision - 1])
        agree(f"Digest of {day}", digest, self.digests.setdefault((day, revision), digest))

    def check_explanation(self, id, day, rating, *options):
        if id not in self.model.facts().aliases:
            steps = self.office.read("player", "explain", id, "--date", day, *options)["steps"]
            agree(f"Sum of the steps for {id} on {day}", round(sum(step["points"] for step in steps), 6), rating)
            self.counts["explanations"] += 1

    def check_corrected(self, day):
        expected = self.model.corrected(day)
        agree(f"Corrected list of {day}", self.rows(day, "--corrected")[1], expected)
        self.counts["corrected rows"] += len(expected)

    def check_old_explanations(self):
        """Long afterwards, a figure is still explained both as it was published and as it now stands."""
        for day in self.rng.sample(sorted(self.model.computed), min(2, len(self.model.computed))):
            for rows, options in (self.model.revisions[day][-1], []), (self.model.corrected(day), ["--corrected"]):
                id = self.rng.choice(sorted(rows))
                self.check_explanation(id, day, rows[id]["rating"], *options)

    def check_calendar(self):
        shown = self.office.read("tournament", "list")["tournaments"]
        program = {t["code"]: (t["status"] == "rated", t["list"] and date.fromisoformat(t["list"])) for t in shown}
        agree(
            "Tournament", program, {code: self.model.outlook(t) for code, t in self.model.facts().tournaments.items()}
        )

    def audit(self):
        """The cache as the commands left it, then the events alone, then a cache made from them."""
        for day in self.model.revisions:
            self.check_corrected(day)
        self.check_all_published()
        self.check_old_explanations()
        self.check_calendar()
        for check in ("replay", "verify"):
            result = self.office.invoke("audit", check)
            agree(f"Exit status of audit {check}: {result.output}", result.exit_code, 0)
        self.office.run("db", "rebuild")
        self.check_all_published()
        self.check_corrected(self.model.latest())

    def check_all_published(self):
        for day, revision in self.digests:
            self.check_published(day, revision)
