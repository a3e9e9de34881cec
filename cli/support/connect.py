"""How commands reach the ledger. The library is imported only when a command runs, to keep --help quick."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click

from cli.support.folder import settings
from cli.support.options import DATE
from cli.support.output import moves_table, say, warn, working
from ledger import audit, formats, office, overview, projections, store
from ledger.common.text import counted, some
from ledger.errors import LedgerError, StoreError
from ledger.messages import Message


def target() -> str:
    """The database that --db names, or that its folder's settings name."""
    if found := settings():
        return found.database
    named = str(click.get_current_context().find_root().params["db"])
    if named.strip() in ("", ":memory:"):
        raise click.UsageError(f"--db is {named!r}. Name a file or a postgresql:// URL.")
    return named


def open_ledger() -> "overview.Ledger":
    """Closed when the command ends."""
    return click.get_current_context().with_resource(overview.Ledger(target(), command_clock()))


def command_clock() -> "office.Clock":
    """A caller of the command line may give one as Click's `obj`."""
    return click.get_current_context().obj or office.system_clock


def brief_reading() -> AbstractContextManager["projections.View"]:
    return open_ledger().brief_reading()


def reading() -> AbstractContextManager["projections.View"]:
    """For a command that may read for more than a second."""
    return open_ledger().reading()


@dataclass(frozen=True)
class Act:
    """The options of a command that writes."""

    on: date | None
    by: str | None
    dry_run: bool

    def do(self, decide: Callable[["office.Action"], "office.Decision"]) -> None:
        with working("Working"):
            receipt = self.write(decide)
        self.report(receipt)

    def write(self, decide: Callable[["office.Action"], "office.Decision"]) -> "office.Receipt":
        return open_ledger().write(decide, on=self.on, by=self.by, dry_run=self.dry_run)

    def report(self, receipt: "office.Receipt") -> None:
        warn(*receipt.warnings)
        say("Dry run: nothing was written. This is what would happen." if self.dry_run else None, *receipt.notes)
        for diff in receipt.moved if isinstance(receipt, overview.DryRun) else ():
            title = f"Who would move, measured on the {diff.pool} list of {diff.date} as corrected"
            nobody = f"Nobody on the {diff.pool} list of {diff.date} would move."
            say(moves_table(diff.players, title, nobody))


def writes(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --on, --by and --dry-run, and hands them to the command as `act`."""

    @click.option("--on", type=DATE, help="The entry's date, for entering history. Default: today.")
    @click.option(
        "--by",
        metavar="NAME",
        envvar="RATING_LEDGER_BY",
        help="Who acts. Default: $RATING_LEDGER_BY, else your account.",
    )
    @click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
    @wraps(command)
    def with_act(on: date | None, by: str | None, dry_run: bool, **options: Any) -> None:
        command(act=Act(on, by, dry_run), **options)

    return with_act


def back_up_before(act: Act, what: str, day: date) -> None:
    """In a federation's folder, as its service does. Entering history would fill the disk, so it makes none."""
    if act.dry_run or act.on or not (found := settings()):
        return
    from scheduler import backups

    ledger, folder = open_ledger(), found.backups.folder
    try:
        with working("Backing up"):
            made = backups.make_backup(ledger.database, folder, ledger.clock(), backups.before(what, day))
    except (LedgerError, OSError) as error:
        warn(f"The backup before this {what} failed. {error}")
    else:
        click.echo(f"Backed up to {made.path}.", err=True)


def finish_erasure(act: Act) -> None:
    """Clears the remains of an erased name from the database's files."""
    database = open_ledger().database
    if copies := store.copies_beside(database):
        warn(f"These copies of the ledger may hold the name. Delete them when you no longer need them: {some(copies)}.")
    if found := settings():
        days, months = found.backups.days, found.backups.months
        longest = counted(months, "month") if 28 * months >= days else counted(max(days, 31 * months), "day")
        warn(f"The service's backups keep the name for up to {longest}.")
    if act.dry_run or not store.is_due(database):
        return
    try:
        with working("Compacting"):
            store.compact(database)
    except StoreError as error:
        warning = (
            "The erasure is on record, but the files may hold remains of the name until `db compact` has run. "
            "`status --check` fails until then. "
        )
        warn(Message(warning, error))


def checkpoint_of(view: "projections.View") -> "audit.Checkpoint":
    """For the foot of a paper: it pins the entries that the view had."""
    return audit.make_checkpoint(open_ledger().database, view.state.head)


def write_file(path: Path, data: bytes, kind: "formats.Output", *, public: bool = False) -> None:
    """Whole or not at all. It replaces only an earlier output of its kind, and no list or report that staff need."""
    if kind.can_be_filed and formats.holds(path, kind) and (old := formats.read_bytes(path)):
        if seq := audit.event_that_filed(open_ledger().database, old):
            raise click.ClickException(
                f"{path} is on record in entry {seq}, and was left untouched. Name another file."
            )
        if old != data and not formats.was_exported(path.parent, old):
            raise click.ClickException(
                f"{path} may have been edited, and was left untouched. Delete it, or name another file."
            )
    formats.write_output(path, data, kind, public=public)
    if kind.can_be_filed:
        formats.note_exported(path.parent, data)
