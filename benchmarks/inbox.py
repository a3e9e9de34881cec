"""Registers a month's events in a copy of the national ledger, and writes their 50 reports as they would come."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks import history
from benchmarks.history import Person
from benchmarks.ledgers import FEWEST_PLAYERS
from cli.lifelike.packing import mailed, rounds_as_pgn, zipped
from ledger import api
from ledger.formats import ReportFile, write_trf

FIRST_DAY, REGISTERED = date(2019, 12, 1), date(2019, 10, 1)
SECTIONS = ("Open", "Major", "Minor")
# So many events come in each way. A congress has three reports.
WAYS = ["congress"] * 5 + ["rounds"] * 5 + ["mail"] * 20 + ["file"] * 10


def main(db: str, folder: Path, scale: float) -> None:
    everyone, random = history.people(max(FEWEST_PLAYERS, int(20_000 * scale)), 2010), Random(0)
    with api.Ledger(db) as ledger:
        for number, way in enumerate(WAYS[:: max(1, round(0.04 / scale))]):
            start = FIRST_DAY + timedelta(number // 2)
            about = api.Registration(name=f"Invented {everyone[number].name}", start=start, end=start + timedelta(2))
            _register(ledger, f"MONTH-{number}", about)
            reports = _reports(random, everyone, about, SECTIONS if way == "congress" else [""])
            name, data = _as_sent(way, about.name, dict(reports))
            (folder / f"{number}-{name}").write_bytes(data)


def _register(ledger: api.Ledger, code: str, about: api.Registration) -> None:
    ledger.write(lambda action: api.register(action, code, about), on=REGISTERED)


def _reports(
    random: Random, everyone: Sequence[Person], about: api.Registration, sections: Sequence[str]
) -> Iterator[tuple[str, ReportFile]]:
    """Swisses of 50 players and 7 rounds."""
    players = random.sample(everyone, 50 * len(sections))
    for place, section in enumerate(sections):
        report = history.swiss(random, players[place :: len(sections)], 7)
        yield section, replace(report, name=f"{about.name} {section}".strip(), start=about.start, end=about.end)


def _as_sent(way: str, event: str, reports: dict[str, ReportFile]) -> tuple[str, bytes]:
    if way == "rounds":
        return "rounds.zip", zipped(rounds_as_pgn(reports[""]))
    files = {f"{section or 'export'}.trf": write_trf(report) for section, report in reports.items()}
    if way == "file":
        return "export.trf", files["export.trf"]
    return "mail.eml", mailed(
        "Invented Arbiter", event, {"sections.zip": zipped(files)} if way == "congress" else files
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), float(sys.argv[3]))
