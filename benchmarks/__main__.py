"""Builds the inputs, takes each measure and prints the table for docs/performance.md."""

from pathlib import Path

import click

from benchmarks.cases import CASES, Bench
from benchmarks.programs import Program


@click.command()
@click.option("--others", required=True, type=Path, help="An interpreter with `elote` and `evalica` installed.")
@click.option("--folder", type=Path, default=".venv/bench", show_default=True, help="Where the inputs are kept.")
@click.option("--scale", type=click.FloatRange(0.004), default=1.0, help="Of the players and games. Default: 1.")
@click.option("--runs", type=click.IntRange(1), default=7, help="Each time is the shortest of so many. Default: 7.")
@click.option("--only", type=click.Choice(list(CASES)), multiple=True, help="Default: all.")
def main(others: Path, folder: Path, scale: float, runs: int, only: tuple[str, ...]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(Program(folder.absolute(), scale), others.absolute(), runs)
    click.echo("|Case|Seconds (MiB)|Compared|\n|---|--:|---|")
    for name, case in CASES.items():
        for row in case(bench) if name in (only or CASES) else ():
            click.echo(row)


if __name__ == "__main__":
    main()
