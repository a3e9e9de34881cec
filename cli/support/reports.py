"""The options of the commands that read a report."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cli.support.connect import reading
from cli.support.options import (
    FILE,
    DateOrder,
    IdKind,
    date_order_option,
    encoding_option,
    ids_option,
    together,
)

if TYPE_CHECKING:
    from ledger.decisions.matching import Matching
    from ledger.decisions.results import Submission

reading_options = together(
    click.option("--add-players", is_flag=True, help="Register the players who are not in the register."),
    click.option(
        "--guests",
        is_flag=True,
        help="Let them play as visitors, at the rating in the report. With --add-players: only those who have one.",
    ),
    click.option("--map", "map_file", type=FILE, help="Who is who, for players that cannot be matched."),
    ids_option,
    encoding_option,
    date_order_option,
    click.option("--verbose", is_flag=True, help="List every warning, the routine ones too."),
)


@dataclass(frozen=True)
class Reader:
    """The `reading_options`."""

    add_players: bool
    guests: bool
    map_file: Path | None
    ids: IdKind | None
    encoding: str | None
    date_order: DateOrder | None
    verbose: bool

    def read(self, path: Path, start: date, end: date) -> "Submission":
        from ledger.service import uploads

        submission = uploads.submission(
            path, self.matching, near=(start, end), encoding=self.encoding, date_order=self.date_order
        )
        return replace(submission, verbose=self.verbose)

    @cached_property
    def matching(self) -> "Matching":
        from ledger.decisions.matching import Matching
        from ledger.service import uploads

        choices = uploads.player_map(self.map_file) if self.map_file else {}
        if self.add_players and self.guests:
            return Matching("by-rating", self.ids, choices)
        return Matching("new" if self.add_players else "guest" if self.guests else None, self.ids, choices)

    def read_for(self, code: str, path: Path) -> "Submission":
        with reading() as view:
            registration = view.state.tournament(code).now.registration
        return self.read(path, registration.start, registration.end)
