"""The `rating-ledger` command. Each group is imported only when it is called, to keep start-up short."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from cli.support.remedies import as_failure
from ledger import __version__
from ledger.common.printable import printable
from ledger.errors import LedgerError

# Name: the module that holds the command, and its line in the help.
COMMANDS = {
    "setup": ("setup.command", "Make a federation's folder, ready to go live."),
    "run": ("run", "Run a federation: site, desk, publication, backups and mail."),
    "init": ("init", "Start a ledger."),
    "demo": ("demo", "Start a ledger and take it through the example files."),
    "status": ("status", "Show what is due, overdue and awaited."),
    "rules": ("rules", "Show, export and amend the rules."),
    "officer": ("officer", "Appoint and dismiss those who may decide."),
    "account": ("account", "Invite people to the desk, and close their accounts."),
    "player": ("player.group", "Keep the register of players, and explain their ratings."),
    "list": ("lists.group", "Import, publish and show rating lists."),
    "tournament": ("tournament.group", "Register tournaments and decide on them."),
    "appeal": ("appeal", "Lodge and decide appeals."),
    "complaint": ("complaint", "Record players' complaints and their outcomes."),
    "waiver": ("waiver", "Answer requests to waive the notice."),
    "results": ("results", "Check, submit and correct reports."),
    "norm": ("titles.norm", "Judge title norms, and keep them on record."),
    "title": ("titles.title", "Find who has earned a title, and keep titles on record."),
    "backfill": ("backfill", "Enter years of past tournaments from a manifest."),
    "stats": ("stats", "Work out performance statistics."),
    "scheduler": ("scheduler", "Publish the lists unattended."),
    "serve": ("serve", "Serve the public site, and the desk."),
    "mail": ("mail", "Send a test message."),
    "audit": ("audit.group", "Verify, replay and read the history."),
    "db": ("db", "Look after the database."),
}


class Main(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"cli.{COMMANDS[cmd_name][0]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            if (name := error.option_name) in ("--db", "--folder"):
                raise click.UsageError(f"{name} goes before the command: rating-ledger {name} PATH COMMAND.") from error
            raise
        except LedgerError as error:
            raise as_failure(error) from error
        except MemoryError as error:
            error.__traceback__ = None  # its frames hold the memory that reporting it needs
            raise click.ClickException(
                "The memory ran out. No entry is left half written. Run the command again with more memory or, "
                "to import a list, with a smaller file or --federation."
            ) from None
        except BrokenPipeError:
            raise  # Click ends quietly on a closed pipe.
        except OSError as error:
            where = f"{printable(error.filename)}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from error


@click.group(cls=Main, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.option(
    "--db",
    "--folder",
    "db",
    metavar="PATH|URL",
    envvar="RATING_LEDGER_DB",
    default="ledger.db",
    help="A SQLite file, a postgresql:// URL, or a federation's folder, whose settings then stand in for options. "
    "Default: $RATING_LEDGER_DB, else the working folder if it is a federation's, else ./ledger.db.",
)
@click.version_option(__version__, prog_name="rating-ledger")
def cli(db: str) -> None:
    """Keep a chess federation's ratings in a ledger that anyone can replay.

    \b
    Example:
      rating-ledger --db demo.db demo
    """


def main() -> None:
    # Lists are millions of small values without cycles, which the collector would otherwise go through again and again.
    gc.set_threshold(500_000, 50, 50)
    atexit.register(gc.freeze)
    # NumPy would start a thread for each core, for linear algebra that is never asked of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plug-ins, none of which should see the events.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Names must survive any locale. Files and pipes get UTF-8; a terminal gets what it can show.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            keep = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")
    # On Windows, Click would otherwise expand $, % and ~ in every argument, also in reasons and passwords.
    cli(prog_name="rating-ledger", windows_expand_args=False)
