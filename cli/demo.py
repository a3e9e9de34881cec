"""`demo`."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from cli.support.connect import command_clock, open_ledger, target
from cli.support.options import FOLDER, LOCAL_ADDRESS, address_option
from cli.support.output import progress, say
from ledger import audit

# A wheel has the examples inside this package, and a checkout beside it.
PACKAGE = Path(__file__).parent
EXAMPLES = PACKAGE / "examples" if (PACKAGE / "examples").is_dir() else PACKAGE.parent / "examples"


@click.command("demo")
@click.option("--lifelike", is_flag=True, help="Build a federation of today instead, with a month's mail to file.")
@click.option(
    "--mail",
    type=FOLDER,
    metavar="FOLDER",
    help="With --lifelike: a new folder for that mail. Default: ./month.",
)
@click.option("--desk", is_flag=True, help="With --lifelike: leave work on the desk, and invite each role to it.")
@address_option(LOCAL_ADDRESS)
@click.pass_context
def command(context: click.Context, lifelike: bool, mail: Path | None, desk: bool, address: str | None) -> None:
    """Start a ledger and run the real commands on the invented files in examples/. It never touches an existing one.

    \b
    Example:
      rating-ledger --db demo.db demo
      rating-ledger --db federation.db demo --lifelike
    """
    if lifelike:
        _build_a_federation(mail or Path("month"), desk, address or LOCAL_ADDRESS)
    elif mail or desk:
        raise click.UsageError(f"{'--mail' if mail else '--desk'} goes with --lifelike.")
    else:
        _run_the_examples(context)


def _build_a_federation(mail: Path, desk: bool, address: str) -> None:
    from cli.lifelike.federation import build

    if mail.exists() and any(mail.iterdir()):
        raise click.ClickException(f"{mail} is not empty, and was left untouched. Name a new folder with --mail.")
    with progress("Months played") as step:
        built = build(target(), mail, command_clock(), step, desk)
    say(built.summary)
    if desk:
        say(
            "Work waits on the desk for each role. Once `serve --desk` runs, open a link and choose a password:",
            *(f"  {one.role:<9}  {one.invitation.link(address)}  ({one.email})" for one in built.invited),
            f"To try an upload, the organiser's report for the Cinderwick Cup is {mail / 'inbox' / 'cinderwick.trf'}.",
        )
        return
    say(
        f"Its officers are Chair and Officer. This month's mail is in {mail}. With the same --db, go on with:",
        f"  rating-ledger player import {shlex.quote(str(mail / 'members.csv'))} --by Officer",
        f"  rating-ledger results intake {shlex.quote(str(mail / 'inbox'))} --by Officer",
        "  rating-ledger list review",
    )


def _run_the_examples(context: click.Context) -> None:
    main, files = context.find_root().command, {path.name: str(path) for path in EXAMPLES.iterdir() if path.is_file()}
    for line in (EXAMPLES / "demo.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            click.secho(f"\n{line}", fg="cyan")
        elif line:
            click.secho(f"\n$ rating-ledger {line}", bold=True)
            words = [files.get(word, word) for word in shlex.split(line)]
            main.main(["--db", target(), *words], "rating-ledger", standalone_mode=False, obj=context.obj)
    _run_the_checker()


def _run_the_checker() -> None:
    click.secho(
        "\n# Anyone can work every list out again, with a program that shares no code with this one.", fg="cyan"
    )
    click.secho("\n$ rating-ledger audit history history.jsonl --checker checker.pyz", bold=True)
    click.secho("$ python checker.pyz history.jsonl", bold=True)
    with tempfile.TemporaryDirectory() as folder:
        audit.write_history(open_ledger().database, Path(folder, "history.jsonl"))
        audit.write_checker(Path(folder, "checker.pyz"))
        words = [sys.executable, "-I", "checker.pyz", "history.jsonl"]
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    click.echo(done.stdout + done.stderr, nl=False)
    if done.returncode:
        raise click.ClickException("The checker does not agree with the demo's lists.")
