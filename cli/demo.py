"""`demo`."""

import shlex
from pathlib import Path

import click

from cli.support.connect import target

# A wheel has the examples inside this package, and a checkout beside it.
PACKAGE = Path(__file__).parent
EXAMPLES = PACKAGE / "examples" if (PACKAGE / "examples").is_dir() else PACKAGE.parent / "examples"


@click.command("demo")
@click.pass_context
def command(context: click.Context) -> None:
    """Start a ledger and run the real commands on the invented files in examples/. It never touches an existing one.

    \b
    Example:
      rating-ledger --db demo.db demo
    """
    main, files = context.find_root().command, {path.name: str(path) for path in EXAMPLES.iterdir() if path.is_file()}
    for line in (EXAMPLES / "demo.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            click.secho(f"\n{line}", fg="cyan")
        elif line:
            click.secho(f"\n$ rating-ledger {line}", bold=True)
            words = [files.get(word, word) for word in shlex.split(line)]
            main.main(["--db", target(), *words], "rating-ledger", standalone_mode=False, obj=context.obj)
