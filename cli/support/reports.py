"""The options of the commands that read a report."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import get_args

import click

from cli.support.connect import brief_reading
from cli.support.options import (
    FILE,
    DateOrder,
    Decorator,
    IdKind,
    date_order_option,
    encoding_option,
    ids_option,
    together,
)
from ledger import reports
from ledger.reports import Question


def accept_option(question: Question, help: str) -> Decorator:
    return click.option(f"--accept-{question}", is_flag=True, help=help)


reading_options = together(
    click.option("--add-players", is_flag=True, help="Register the players who resemble nobody in the register."),
    click.option(
        "--guests",
        is_flag=True,
        help="Let them play as visitors, at the rating in the report. With --add-players: only those who have one.",
    ),
    click.option("--map", "map_file", type=FILE, help="Who is who. It settles any doubt."),
    accept_option("dates", "The file is this event's, though its dates are not."),
    accept_option("duplicate", "The games were played again, with the same results as in another event."),
    accept_option("pool", "The registered pool is right, though the rate of play does not suit it."),
    accept_option("system", "The registered system is right, though the pairings suggest another."),
    accept_option("match", "The card is of another match than the one on file that it resembles."),
    ids_option,
    encoding_option,
    date_order_option,
    click.option("--verbose", is_flag=True, help="List every warning, the routine ones too."),
)


@dataclass(frozen=True)
class ReportReader:
    """The `reading_options`."""

    add_players: bool
    guests: bool
    map_file: Path | None
    ids: IdKind | None
    encoding: str | None
    date_order: DateOrder | None
    verbose: bool
    accept_dates: bool
    accept_duplicate: bool
    accept_pool: bool
    accept_system: bool
    accept_match: bool
    accept_removals: bool = False

    def read(self, path: Path, start: date, end: date) -> "reports.Submission":
        accept = [question for question in get_args(Question) if getattr(self, f"accept_{question}")]
        submission = reports.submission(
            path, self.matching, near=(start, end), encoding=self.encoding, date_order=self.date_order, accept=accept
        )
        return replace(submission, verbose=self.verbose)

    @cached_property
    def matching(self) -> "reports.Matching":
        choices = reports.player_map(self.map_file) if self.map_file else {}
        if self.add_players and self.guests:
            return reports.Matching("by-rating", self.ids, choices)
        return reports.Matching("new" if self.add_players else "guest" if self.guests else None, self.ids, choices)

    def read_for(self, code: str, path: Path) -> "reports.Submission":
        with brief_reading() as view:
            registration = view.state.tournament(code).now.registration
        return self.read(path, registration.start, registration.end)
