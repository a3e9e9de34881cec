"""Turns a history into files, and into ledgers. None of this is timed."""

import csv
import gc
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random

from benchmarks import history
from benchmarks.history import PERIODS, Event, Person
from ledger.decisions import appeals, results, tournaments
from ledger.decisions.backfill import backfill
from ledger.decisions.desk import Decision, Desk
from ledger.decisions.opening import import_list
from ledger.decisions.results import Submission
from ledger.events.tournaments import Registration
from ledger.formats.trf.writer import write_trf
from ledger.formats.values import ReportFile
from ledger.service import uploads
from ledger.service.ledger import Ledger

WRITTEN = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "+-"}
SCORES = {"1": 1, "=": 0.5, "0": 0}
APPEAL_EVERY = 100


def write_files(folder: Path, everyone: Sequence[Person], games: int) -> None:
    """A report for each tournament, their manifest, and all games in one file."""
    events = [event for period in range(1, PERIODS + 1) for event in history.period_events(everyone, games, period)]
    for event in events:
        write_report(folder / event.row.file, event.report)
    columns = ("code", "name", "start", "end", "system", "registered", "received", "file")
    _write_csv(folder / "manifest.csv", [columns, *([getattr(event.row, c) for c in columns] for event in events)])
    played = [
        (report.entrants[game.white].id, report.entrants[game.black].id, SCORES[game.result])
        for report in (event.report for event in events)
        for game in report.games
        if game.result in SCORES
    ]
    _write_csv(folder / "games.csv", played)


def write_report(path: Path, report: ReportFile) -> None:
    if path.suffix == ".trf":
        path.write_bytes(write_trf(report))
    else:
        rows = (
            (g.round, report.entrants[g.white].id, report.entrants[g.black].id, WRITTEN[g.result]) for g in report.games
        )
        _write_csv(path, [("round", "white", "black", "result"), *rows])


def open_ledger(target: str, folder: Path, everyone: Sequence[Person]) -> None:
    path = folder / "opening.csv"
    rows = ((p.id, p.name, "IRL", p.birth_year, p.strength if p.rated else "") for p in everyone)
    _write_csv(path, [("id", "name", "federation", "birth_year", "rating"), *rows])
    with Ledger.create(target) as ledger:
        ledger.write(lambda desk: import_list(desk, "standard", history.OPENING, uploads.opening_list(path)))


def enter_periods(target: str, everyone: Sequence[Person], games: int, corrections: bool) -> None:
    """Some registrations are rejected and upheld on appeal. A correction reaches one, two or three periods back.

    The last list is left to be published.
    """
    firsts: list[Event] = []
    eve = datetime.combine(history.list_date(PERIODS) - timedelta(1), time(12), UTC)
    with Ledger(target, lambda: eve) as ledger:
        for period in range(1, PERIODS + 1):
            events = list(history.period_events(everyone, games, period))
            for event in events[::APPEAL_EVERY]:
                ledger.write(partial(_appeal, event), on=event.row.registered)
            if corrections and firsts:
                wrong = firsts[max(0, len(firsts) - 1 - period % 3)]
                ledger.write(partial(_correct, wrong), on=history.list_date(period) - timedelta(1))
                firsts[firsts.index(wrong)] = replace(wrong, report=history.with_a_result_reversed(wrong.report))
            ledger.write(partial(_enter, events))
            firsts.append(events[0])


def write_extras(folder: Path, everyone: Sequence[Person], games: int) -> None:
    """A further report of 200 players, and a corrected report for the first tournament of each period."""
    write_report(folder / "extra.trf", history.swiss(Random(0), everyone[:200], 9))
    for period in range(1, PERIODS + 1):
        first = next(history.period_events(everyone, games, period))
        write_report(folder / f"corrected-{period}.trf", history.with_a_result_reversed(first.report))


def _enter(events: Sequence[Event], desk: Desk) -> Decision:
    reports = {event.row.code: event.report for event in events}
    return backfill(desk, [event.row for event in events], lambda row: _submission(row.code, reports[row.code]))


def _appeal(event: Event, desk: Desk) -> Decision:
    row = event.row
    yield from tournaments.register(
        desk, row.code, Registration(name=row.name, start=row.start, end=row.end, system=row.system)
    )
    yield from tournaments.reject(desk, row.code, "No arbiter was named")
    yield from appeals.lodge(desk, row.code, "One is appointed")
    yield from appeals.decide(desk, row.code, True, "The arbiter has confirmed")


def _correct(event: Event, desk: Desk) -> Decision:
    submission = _submission(f"{event.row.code} {desk.on}", history.with_a_result_reversed(event.report))
    return results.correct(desk, event.row.code, submission, "A result was reversed")


def _submission(name: str, report: ReportFile) -> Submission:
    return Submission(name, sha256(name.encode()).hexdigest(), report)


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def build(folder: Path, kind: str, players: int, games: int) -> None:
    """Fill a folder with one of the three inputs: "files", "corrected" or "large"."""
    everyone, target = history.people(players), str(folder / "ledger.db")
    open_ledger(target, folder, everyone)
    if kind == "files":
        write_files(folder, everyone, games)
    else:
        enter_periods(target, everyone, games, corrections=kind == "corrected")
    write_extras(folder, everyone, games)


if __name__ == "__main__":
    gc.set_threshold(500_000, 50, 50)
    build(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
