"""Data to standard output as a table, JSON or CSV; progress and warnings to standard error."""

import json
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

import click

from cli.support.remedies import worded
from ledger import formats
from ledger.common.plain import plain
from ledger.common.printable import printable, printable_lines
from ledger.common.progress import Progress

QUIET_SECONDS = 1.5
LOG_SECONDS = 5
INITIALISMS = ("fide", "gi", "mp", "ok")
# Fields that a reader knows by another word. JSON and CSV keep the field's name.
FOR_A_READER = {"federation": "fed", "event": "entry", "seq": "entry", "imported": "opening list"}


@dataclass(frozen=True)
class Table:
    """Rows (dataclasses or dicts) and the fields to show. `formats` maps a field to a format such as `+.2f`."""

    rows: Sequence[object]
    columns: str
    title: str = ""
    empty: str = ""
    formats: Mapping[str, str] = field(default_factory=dict)
    headings: Mapping[str, str] = field(default_factory=dict)  # for a reader, where a field's name would mislead

    def values(self) -> list[list[Any]]:
        names = self.columns.split()
        return [
            [plain(row[n] if isinstance(row, dict) else getattr(row, n), worded) for n in names] for row in self.rows
        ]


def moves_table(players: Sequence[object], title: str = "", empty: str = "") -> Table:
    """Players whose figures would differ, with the rating before and after."""
    return Table(players, "id name before after difference also", title, empty, {"difference": "+"})


def show(output_format: str, data: object, *parts: str | Table | None, rows: Table | None = None) -> None:
    """Print `data` as JSON, or `parts` for a reader. CSV takes `rows`, else the first table among the parts."""
    if output_format == "json":
        click.echo(json.dumps(plain(data, worded), ensure_ascii=False, indent=2))
    elif output_format == "csv":
        _print_csv(rows or next(part for part in parts if isinstance(part, Table)))
    else:
        say(*parts)


def say(*parts: str | Table | None) -> None:
    for part in parts:
        if isinstance(part, Table):
            _print_table(part)
        elif part:
            click.echo(printable_lines(worded(part)))


def warn(*messages: object) -> None:
    for message in filter(None, messages):
        click.echo(f"Warning: {printable_lines(worded(message))}", err=True)


def say_headings(headings: Mapping[str, str]) -> None:
    """Which of a spreadsheet's columns was taken for what."""
    if headings:
        taken = ", ".join(f"{field} from {heading!r}" for field, heading in headings.items())
        click.echo(f"Columns: {taken}.", err=True)


def in_terminal() -> bool:
    """Whether someone is there to see a question and answer it."""
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def progress(what: str) -> Iterator[Progress]:
    """A bar in a terminal. Elsewhere a line every few seconds, once the work has proved to be a long job."""
    next_report = time.monotonic() + (QUIET_SECONDS if sys.stderr.isatty() else LOG_SECONDS)
    bar: Any = None

    def report(done: int, total: int) -> None:
        nonlocal next_report, bar
        if time.monotonic() < next_report:
            return
        if sys.stderr.isatty():
            if not bar or done < bar.pos:  # Click's bar cannot go back, so a second pass gets its own.
                stack.close()
                bar = stack.enter_context(click.progressbar(length=total, label=what, file=sys.stderr))
            bar.length = total
            bar.update(done - bar.pos)
        else:
            click.echo(f"{what}: {done:,} of {total:,}", err=True)
        next_report = time.monotonic() + (0.1 if bar else LOG_SECONDS)

    with ExitStack() as stack:
        yield report
        if bar:
            bar.update(bar.length - bar.pos)


@contextmanager
def working(what: str) -> Iterator[None]:
    """Print the time taken every few seconds, for work that cannot count its steps. Redirected tables get none."""
    context = click.get_current_context(silent=True)
    if context and "output_format" in context.params and not sys.stderr.isatty():
        yield
        return
    done, started = threading.Event(), time.monotonic()

    def report() -> None:
        while not done.wait(LOG_SECONDS):
            click.echo(f"{printable(what)}: {time.monotonic() - started:.0f} s so far", err=True)

    threading.Thread(target=report, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _print_csv(table: Table) -> None:
    rows = ([value if type(value) in (int, float) else _cell(value) for value in row] for row in table.values())
    sys.stdout.write(formats.csv_text([table.columns.split(), *rows]))


def _cell(value: Any, spec: str = "") -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "; ".join(map(_cell, value))
    if isinstance(value, int | float):
        spec = spec if value else spec.removeprefix("+")
        return format(value, spec or (".10g" if isinstance(value, float) else ""))
    return str(value)


def _header(name: str) -> str:
    text = " ".join(word.upper() if word in INITIALISMS else word for word in FOR_A_READER.get(name, name).split("_"))
    return text[0].upper() + text[1:]


def _print_table(table: Table) -> None:
    """A column with nothing in it is left out."""
    if not table.rows:
        say(table.empty)
        return
    columns, numeric = [], []
    for name, values in zip(table.columns.split(), zip(*table.values(), strict=True), strict=True):
        if any(cells := [_cell(value, table.formats.get(name, "")) for value in values]):
            columns.append([table.headings.get(name) or _header(name), *cells])
            numeric.append(any(type(value) in (int, float) for value in values))
    say(table.title and f"\n{table.title}")
    widths = [max(map(len, column)) for column in columns]
    line = "  ".join(f"{{:{'>' if right else '<'}{width}}}" for right, width in zip(numeric, widths, strict=True))
    say("\n".join(line.format(*row).rstrip() for row in zip(*columns, strict=True)))
