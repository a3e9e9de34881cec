"""Builds the inputs, takes each measure and prints the table for docs/performance.md."""

import sys
from pathlib import Path

import click

from benchmarks.cases import CASES, Bench
from benchmarks.programs import Program


@click.command()
@click.option("--release", required=True, type=Path, help="An interpreter with the release and `elote` installed.")
@click.option("--folder", type=Path, default=".venv/bench", show_default=True, help="Where the inputs are kept.")
@click.option("--scale", type=click.FloatRange(0.004), default=1.0, help="Of the players and games. Default: 1.")
@click.option("--runs", type=click.IntRange(1), default=7, help="Each time is the shortest of so many. Default: 7.")
@click.option("--only", type=click.Choice(list(CASES)), multiple=True, help="Default: all.")
def main(release: Path, folder: Path, scale: float, runs: int, only: tuple[str, ...]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    release, folder = release.absolute(), folder.absolute()
    ours, released = (Program(python, release, folder, scale) for python in (Path(sys.executable), release))
    click.echo("|Case|Seconds (MiB)|Release|Compared|\n|---|--:|--:|---|")
    for name, case in CASES.items():
        for row in case(Bench(ours, released, runs)) if name in (only or CASES) else ():
            click.echo(row)


if __name__ == "__main__":
    main()
