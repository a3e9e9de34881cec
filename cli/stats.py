"""`stats`: how well someone played."""

import os
from decimal import Decimal
from pathlib import Path

import click

from cli import fees, year
from cli.support.connect import Act, writes
from cli.support.options import FILE, NEW_FILE, NUMBER, encoding_option, format_option
from cli.support.output import Table, progress, show, warn
from cli.support.sections import tournament_argument
from ledger import analysis
from ledger.common.printable import printable
from ledger.common.text import counted
from ledger.errors import BadFile
from ledger.messages import Message

model_option = click.option(
    "--model",
    type=click.Choice(["sf16.1", "sf16"], case_sensitive=False),
    default="sf16.1",
    help="The curve from evaluations to expected points. Default: sf16.1. The author's published tables use sf16.",
)

# The columns of `stats pgn`: for a reader, and those that CSV adds.
COLUMNS = {
    "games": (
        "game white black result white_mp black_mp white_gi black_gi filled",
        "plies round weighted engine depth note",
    ),
    "players": (
        "name games points mp gi gi_median gi_deviation gi_as_white gi_as_black",
        "mp_median mp_deviation mp_as_white mp_as_black fide_id",
    ),
    "moves": ("game player move cost after_gap", "ply"),
}
TITLES = {"games": "Games", "players": "Players, by mean GI", "moves": "Costliest moves, in expected points"}


@click.group("stats", commands=[year.command, fees.command])
def command() -> None:
    """Work out performance statistics, a year's figures and organisers' fees. They never affect a rating.

    \b
    Example:
      rating-ledger stats analyse games.pgn --output analysed.pgn
      rating-ledger stats pgn analysed.pgn
    """


@command.command()
@click.option("--score", type=NUMBER, required=True, help="Points scored, such as 6.5.")
@click.option("--games", type=click.IntRange(1, 1_000_000), metavar="N", required=True, help="Games played.")
@click.option("--average", type=NUMBER, required=True, help="The opponents' mean rating.")
@format_option
def performance(score: Decimal, games: int, average: Decimal, output_format: str) -> None:
    """Give the performance rating for a score.

    This is TPR, or CPR for a perfect or zero score. Leave out unplayed games and unrated opponents.

    \b
    Example:
      rating-ledger stats performance --score 9 --games 9 --average 2585
    """
    found = analysis.performance(float(score), games, float(average))
    row = {"value": found.value, "kind": found.kind, "score": score, "games": games, "average": average}
    show(
        output_format,
        row,
        f"{found.kind} {found.value:.0f} for {score}/{games} against an average of {average}.",
        "A perfect or zero score has no TPR, so this is the Complete Performance Rating." * (found.kind == "CPR"),
        rows=Table([row], " ".join(row)),
    )


@command.command()
@click.argument("file", type=FILE)
@model_option
@click.option("--weighted", is_flag=True, help="Weight GI by the opponent's rating, where both players have one.")
@click.option("--moves", type=click.IntRange(0), default=10, metavar="N", help="Costliest moves to list. Default: 10.")
@click.option("--only", type=click.Choice(list(COLUMNS)), help="Show one table. Default: all, and games in CSV.")
@encoding_option
@format_option
def pgn(
    file: Path, model: str, weighted: bool, moves: int, only: str | None, encoding: str | None, output_format: str
) -> None:
    """Give Missed Points (MP) and Game Intelligence (GI) for analysed games.

    FILE is PGN with [%eval] comments, as `stats analyse` writes it. A game gets no figures if it is broken, has no
    result, or has under a quarter of its plies evaluated.

    \b
    Example:
      rating-ledger stats pgn analysed.pgn
      rating-ledger stats pgn analysed.pgn --model sf16 --only players --format csv
    """
    with progress("Reading games") as step:
        read = analysis.read_games(file, encoding, step)
    found = analysis.report(read.games, analysis.curve_named(model), weighted=weighted, moves=moves)
    _warn_of_faults(read, found)
    if all(game.problem for game in read.games):
        raise BadFile(f"No game in {printable(file)} can be read. Correct the faults above.")
    tables = [_table(found, name) for name in ([only] if only else COLUMNS)]
    show(output_format, found, _heading(found), *tables, rows=_csv_table(found, only or "games"))


@command.command()
@click.argument("file", type=FILE)
@click.option("--output", "-o", type=NEW_FILE, help="Where to write. Default: beside FILE, as NAME-analysed.pgn.")
@click.option("--overwrite", is_flag=True, help="Replace the output if it is an earlier analysis.")
@click.option("--engine", metavar="PROGRAM", help="A UCI engine. Default: stockfish, on the PATH or in /usr/games.")
@click.option("--depth", type=click.IntRange(1, 99), default=20, metavar="N", help="Search depth. Default: 20.")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Engine processes. Default: one per core, to 8.")
@click.option(
    "--timeout",
    type=click.IntRange(1, 86_400),
    default=60,
    metavar="SECONDS",
    help="How long the engine may stay silent. Default: 60.",
)
@encoding_option
@format_option
def analyse(
    file: Path,
    output: Path | None,
    overwrite: bool,
    engine: str | None,
    depth: int,
    jobs: int | None,
    timeout: int,
    encoding: str | None,
    output_format: str,
) -> None:
    """Evaluate every move with an engine, and write annotated PGN.

    FILE stays as it is. After an interruption, run the same command again: it carries on where it stopped.

    \b
    Example:
      rating-ledger stats analyse games.pgn --output analysed.pgn --depth 20 --jobs 4
    """
    output = output or file.with_name(f"{file.stem}-analysed.pgn")
    settings = analysis.Settings(analysis.find_engine(engine), depth, jobs or min(os.cpu_count() or 1, 8), timeout)
    try:
        with progress("Analysing positions") as step:
            done = analysis.analyse_file(file, output, settings, overwrite=overwrite, encoding=encoding, progress=step)
    finally:
        if analysis.journal_for(output).exists():
            warn(f"The work so far is saved in {analysis.journal_for(output)}. Run the same command again to resume.")
    warn(*done.warnings)
    show(
        output_format,
        done,
        f"Analysed {counted(done.games, 'game')} with {done.engine} at depth {done.depth}.",
        f"Resumed with {done.resumed:,} of {counted(done.positions, 'position')} done." if done.resumed else None,
        f"Wrote {output}. `stats pgn` gives its figures.",
        rows=Table([done], "output engine depth games positions resumed"),
    )


@command.command()
@tournament_argument
@click.argument("file", type=FILE)
@click.option("--engine", metavar="NAME", help="The engine that evaluated games without an EngineName tag.")
@click.option("--depth", type=click.IntRange(1, 999), metavar="N", help="Its depth, for games without EngineDepth.")
@encoding_option
@writes
def attach(code: str, file: Path, engine: str | None, depth: int | None, encoding: str | None, act: Act) -> None:
    """Record the evaluations of a tournament's games, for `tournament stats` and `player show`.

    FILE is PGN with [%eval] comments. Its games are matched to the report's, and replace any attached before.
    No rating changes.

    \b
    Example:
      rating-ledger stats attach MASTERS09 analysed.pgn
    """
    with progress("Reading games") as step:
        read = analysis.read_games(file, encoding, step)
    act.do(lambda action: analysis.attach(action, code, read, analysis.Analyser(engine, depth)))


@command.command()
@tournament_argument
@writes
def detach(code: str, act: Act) -> None:
    """Take a tournament's evaluations out of use.

    \b
    Example:
      rating-ledger stats detach MASTERS09
    """
    act.do(lambda action: analysis.detach(action, code))


def _warn_of_faults(read: "analysis.GameFile", found: "analysis.GamesReport") -> None:
    warn(*read.warnings)
    for game, row in zip(read.games, found.games, strict=True):
        if row.note:
            warn(Message(f"{game.label} has no figures: ", row.note, "."))
    if any(row.plies and row.filled == row.plies for row in found.games):
        warn("Some games have no evaluations. `stats analyse` adds them.")


def _heading(found: "analysis.GamesReport") -> str:
    scored = [row for row in found.games if not row.note]
    weighting = f"weighted by opponent in {sum(row.weighted for row in scored):,}" if found.weighted else "unweighted"
    return f"Figures for {len(scored):,} of {counted(len(found.games), 'game')}. Model {found.model}, GI {weighting}."


def _rows(found: "analysis.GamesReport", name: str) -> list[object]:
    return list(getattr(found, "costliest" if name == "moves" else name))


def _table(found: "analysis.GamesReport", name: str) -> Table:
    columns = COLUMNS[name][0]
    formats = {column: ".1f" if "gi" in column else ".2f" for column in columns.split() if _is_figure(column)}
    return Table(_rows(found, name), columns, TITLES[name], formats=formats)


def _is_figure(column: str) -> bool:
    return bool({"mp", "gi", "cost"} & set(column.split("_")))


def _csv_table(found: "analysis.GamesReport", name: str) -> Table:
    """Each row names the model, since a spreadsheet has no heading to do so."""
    rows = [vars(row) | {"model": found.model} for row in _rows(found, name)]
    return Table(rows, " ".join([*COLUMNS[name], "model"]))
