"""The options of the commands that read a report."""

from collections.abc import Sequence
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
from ledger import formats, reports
from ledger.reports import Question


def accept_option(question: Question, help: str) -> Decorator:
    return click.option(f"--accept-{question}", is_flag=True, help=help)


def _answers(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    answers = {name: answer for name, _, answer in (pair.rpartition("=") for pair in pairs)}
    if not all(name.strip() and answer.strip() for name, answer in answers.items()):
        raise click.BadParameter("write it as FILE=ANSWER, such as draft.trf=skip.")
    return answers


files_argument = click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
answer_option = click.option(
    "--answer",
    "answers",
    metavar="FILE=ANSWER",
    multiple=True,
    callback=_answers,
    help="What a file is, also one inside another: skip, round, section, whole, or its section's name. FILE may be *.",
)
reading_options = together(
    click.option("--add-players", is_flag=True, help="Register the players who resemble nobody in the register."),
    click.option(
        "--guests",
        is_flag=True,
        help="Let them play as guests, at the rating in the report. With --add-players: only those who have one.",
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

    def read(self, path: "Path | formats.Upload", start: date, end: date) -> "reports.Submission":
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

    def receive(self, code: str, paths: Sequence[Path]) -> "list[reports.Delivery]":
        with brief_reading() as view:
            about = view.state.tournament(code).now.registration
        return [reports.receive(path, lambda upload: self.read(upload, about.start, about.end)) for path in paths]
