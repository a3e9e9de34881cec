"""Writes each history as files, with the commands that enter it. None of this is timed.

A history has stages, each a ledger of its own that begins as a copy of another.
"""

import csv
import json
import os
import sys
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks import history
from benchmarks.history import Event
from ledger.formats import rulebooks
from ledger.formats.trf.writer import write_trf
from ledger.formats.values import ReportFile
from ledger.rules.calendar import list_dates

WRITTEN = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "+-"}
SCORES = {"1": 1, "=": 0.5, "0": 0}
MANIFEST = ("code", "name", "start", "end", "system", "registered", "received", "file")
FEWEST_PLAYERS = 200
DAY = timedelta(1)


class Script:
    """The stage "opened" has the opening list alone."""

    def __init__(self, players: float, periods: int, opening: date = date(2010, 1, 1), book: str = "fide-2009") -> None:
        self.everyone = history.people(max(FEWEST_PLAYERS, int(players)), opening.year)
        self.lists = [opening, *islice(list_dates(rulebooks.shipped(book), "standard", opening), periods)]
        self.stages: list[dict] = []
        rows = ((p.id, p.name, "IRL", p.birth_year, p.strength if p.rated else "") for p in self.everyone)
        _write_csv("opening.csv", [("id", "name", "federation", "birth_year", "rating"), *rows])
        self.stage("opened", None)
        self.run(opening, "init", "--rulebook", book)
        self.run(opening, "list", "import", "opening.csv", "--date", opening)

    def stage(self, name: str, source: str | None) -> None:
        self.stages.append({"name": name, "source": source, "commands": []})

    def run(self, today: date, *words: object) -> None:
        self.stages[-1]["commands"].append([str(word) for word in (today, *words)])

    def period(self, period: int, games: float) -> list[Event]:
        random = Random(f"{len(self.everyone)}/{period}")
        return list(history.events(period, self.lists, history.mixed_reports(random, self.everyone, games)))

    def periods(self, games_in_each: float) -> list[Event]:
        return [event for period in range(1, len(self.lists)) for event in self.period(period, games_in_each)]

    def backfill(self, events: Sequence[Event], today: date) -> None:
        self.run(today, "backfill", write_manifest(f"manifest-{len(self.stages)}-{today}.csv", events))

    def correct(self, event: Event, today: date) -> Event:
        file, report = f"corrected-{today}-{event.row.file}", history.with_a_result_reversed(event.report)
        write_report(file, report)
        self.run(today, "results", "correct", event.row.code, file, "--reason", "A result was reversed")
        return Event(event.row, report)

    def appeal(self, event: Event) -> None:
        row = event.row
        about = "--name", row.name, "--start", row.start, "--end", row.end, "--system", row.system
        self.run(row.registered, "tournament", "register", row.code, *about)
        for step in "tournament reject", "appeal lodge", "appeal decide --uphold":
            self.run(row.registered, *step.split(), row.code, "--reason", "It is about the arbiter")


def million(scale: float, opening: date = date(2010, 1, 1), book: str = "fide-2009") -> Script:
    script = Script(50_000 * scale, 12, opening, book)
    events = script.periods(1e6 * scale / 12)
    script.stage("rated", "opened")
    script.backfill(events, script.lists[-1])
    games = ((event.report.entrants, game) for event in events for game in event.report.games if game.result in SCORES)
    _write_csv("games.csv", ((seats[g.white].id, seats[g.black].id, SCORES[g.result]) for seats, g in games))
    return script


def corrected(scale: float) -> Script:
    """With appeals and, from the second period on, a correction that reaches one to three periods back."""
    script, firsts = Script(50_000 * scale, 12), []
    script.stage("rated", "opened")
    for period, day in enumerate(script.lists[1:], 1):
        events = script.period(period, 1e6 * scale / 12)
        for event in events[::100]:
            script.appeal(event)
        if firsts:
            back = max(0, len(firsts) - 1 - period % 3)
            firsts[back] = script.correct(firsts[back], day - DAY)
        script.backfill(events, day)
        firsts.append(events[0])
    return script


def large(scale: float) -> Script:
    """Ten times the million. At the stage "due" its last list is still to be published."""
    script = Script(500_000 * scale, 12)
    script.stage("due", "opened")
    for period, day in enumerate(script.lists[1:], 1):
        script.backfill(script.period(period, 1e7 * scale / 12), min(day, script.lists[-1] - DAY))
    script.stage("rated", "due")
    script.run(script.lists[-1], "list", "publish", "--due")
    return script


def national(scale: float, book: str = "fide-2009", lists: int = 60) -> Script:
    """Ten years of 20,000 members, whose last list is due. Later stages correct a report from so many lists back."""
    script = Script(20_000 * scale, lists, book=book)
    periods = [script.period(period, 900_000 * scale / lists) for period in range(1, lists + 1)]
    eve = script.lists[-1] - DAY
    script.stage("due", "opened")
    script.backfill([event for events in periods for event in events], eve)
    for back in 1, 6, lists - 1:
        script.stage(f"{back}-back", "due")
        script.correct(periods[-1 - back][0], eve)
    return script


def juniors(scale: float) -> Script:
    """Two years of 20,000 members, under rules that give juniors their own K. Later stages make some private."""
    script = Script(20_000 * scale, 24, date(2024, 7, 1), "fide")
    script.stage("rated", "opened")
    script.backfill(script.periods(7500 * scale), script.lists[-1])
    young = [person.id for person in script.everyone if person.rated and person.birth_year > 2010]
    for name, source, ids in ("one-private", "rated", young[:1]), ("many-private", "one-private", young[1:100]):
        script.stage(name, source)
        for id in ids:
            script.run(script.lists[-1], "player", "amend", id, "--private")
    return script


def corrections(scale: float) -> Script:
    """Three periods of over 100 tournaments. A stage such as "100-in-3" corrects so many in that period."""
    script = Script(3000 * scale, 3)
    by_period = {period: script.period(period, 22_000 * scale) for period in (1, 2, 3)}
    script.stage("rated", "opened")
    script.backfill([event for events in by_period.values() for event in events], script.lists[-1])
    for count, period in (1, 3), (100, 3), (1, 1), (100, 1):
        script.stage(f"{count}-in-{period}", "rated")
        for event in by_period[period][:count]:
            script.correct(event, script.lists[-1])
    script.stage("100-in-3-published", "100-in-3")
    script.run(date(2010, 9, 1), "list", "publish", "--due")
    return script


def years(opening: date, periods: int, scale: float) -> Script:
    """Up to the list of July 2026. At the stage "pending" the first report since July 2016 is corrected."""
    script = Script(3000 * scale, periods, opening)
    events = script.periods(2000 * scale)
    script.stage("rated", "opened")
    script.backfill(events, script.lists[-1])
    script.stage("pending", "rated")
    script.correct(next(event for event in events if event.row.start >= date(2016, 7, 1)), script.lists[-1])
    return script


def busy(scale: float) -> Script:
    """The first player has 100 or 400 events in a period, under rules whose limit on K counts them all."""
    script = Script(3000 * scale, 1, date(2025, 11, 1), "fide")
    random, (first, *others) = Random(0), script.everyone
    reports = [history.round_robin(random, [first, *random.sample(others, 9)]) for _ in range(int(400 * scale) + 1)]
    events = list(history.events(1, script.lists, reports))
    for count in 100, 400:
        script.stage(str(count), "opened")
        script.backfill(events[: max(1, int(count * scale))], script.lists[-1])
    return script


def reports(scale: float) -> Script:
    """The same 1,000 reports of 200 games as CSV and as TRF, waiting to be entered."""
    script, random = Script(50_000 * scale, 1), Random(0)
    swisses = [history.swiss(random, random.sample(script.everyone, 50), 8) for _ in range(int(1000 * scale) + 1)]
    for suffix in "csv", "trf":
        write_manifest(f"{suffix}.csv", list(history.events(1, script.lists, swisses, suffix)))
    return script


HISTORIES = {
    script.__name__: script for script in (million, corrected, large, national, juniors, corrections, busy, reports)
} | {
    "fide": partial(million, opening=date(2025, 1, 1), book="fide"),
    "us-chess": partial(million, opening=date(2025, 1, 1), book="us-chess"),
    "irish": partial(million, opening=date(2020, 1, 1), book="irish"),
    "us-chess-national": partial(national, book="us-chess", lists=120),
    "irish-national": partial(national, book="irish", lists=30),
    "24-lists": partial(years, date(2022, 7, 1), 24),
    "240-lists": partial(years, date(1975, 1, 1), 240),
}


def write_manifest(file: str, events: Sequence[Event]) -> str:
    for event in events:
        write_report(event.row.file, event.report)
    _write_csv(file, [MANIFEST, *([getattr(event.row, column) for column in MANIFEST] for event in events)])
    return file


def write_report(file: str, report: ReportFile) -> None:
    if file.endswith(".trf"):
        Path(file).write_bytes(write_trf(report))
    else:
        seats = report.entrants
        rows = ((g.round, seats[g.white].id, seats[g.black].id, WRITTEN[g.result]) for g in report.games)
        _write_csv(file, [("round", "white", "black", "result"), *rows])


def _write_csv(file: str, rows: Iterable[Sequence[object]]) -> None:
    with Path(file).open("w", newline="", encoding="utf-8") as opened:
        csv.writer(opened).writerows(rows)


if __name__ == "__main__":
    folder, name, scale = sys.argv[1:]
    os.chdir(folder)
    Path("stages.json").write_text(json.dumps(HISTORIES[name](float(scale)).stages), encoding="utf-8")
