"""`stats year`."""

from datetime import date
from pathlib import Path

import click

from cli.support.connect import checkpoint_of, reading, write_file
from cli.support.options import DATE, NEW_FILE, POOLS, Pool, childrens_clubs_option, format_option
from cli.support.output import Table, progress, show
from ledger import formats, overview, papers
from ledger.common.text import counted


@click.command("year")
@click.argument("year", type=click.IntRange(1900, 2200), required=False)
@click.option("--since", type=DATE, help="A season's first day, in place of YEAR.")
@click.option("--until", type=DATE, help="The season's last day. Default: it lasts twelve months.")
@click.option("--pool", type=click.Choice(POOLS), default="standard", help="Whose lists to follow. Default: standard.")
@click.option("--out", type=NEW_FILE, metavar="FILE.html", help="Also write it as a paper, with charts.")
@childrens_clubs_option
@format_option
def command(
    year: int | None,
    since: date | None,
    until: date | None,
    pool: Pool,
    out: Path | None,
    childrens_clubs: bool,
    output_format: str,
) -> None:
    """Give a year's or a season's figures: play, newcomers and leavers, the most improved, clubs and rating drift.

    \b
    Example:
      rating-ledger stats year 2009 --out 2009.html
      rating-ledger stats year --since 2009-09-01 --until 2010-08-31
    """
    if year and not (since or until):
        since = date(year, 1, 1)
    elif year or not since:
        raise click.UsageError("Give a YEAR, or a season's days with --since and --until.")
    with progress("Lists read") as report, reading() as view:
        found = overview.season_figures(view, since, until, pool, report, childrens_clubs)
    if out:
        write_file(out, papers.year_paper(found, checkpoint_of(view)), formats.YEAR_PAPER, public=True)
        click.echo(f"Wrote {out}.", err=True)
    show(
        output_format,
        found,
        *_in_words(found),
        Table(found.pools, "pool tournaments games players", "By pool") if len(found.pools) > 1 else None,
        Table(found.months, "month tournaments games players", "By the month of the last round")
        if found.pools
        else None,
        Table(found.lists, "date players active average", f"The {pool} lists", formats={"average": ".1f"}),
        Table(found.most_improved, "id name before after gain", "The most improved", formats={"gain": "+"}),
        Table(
            found.clubs,
            "club members players games",
            "Clubs, without private players" + ("" if childrens_clubs else " and those who may be under 16"),
            headings={"members": "Paid-up members"},
        ),
        rows=Table(
            [found], "year tournaments games players juniors women members active newcomers returned left drift"
        ),
    )


def _in_words(found: "overview.Year") -> list[str]:
    lines = [
        f"From {found.since} to {found.through}: {counted(found.tournaments, 'tournament')}, "
        f"{counted(found.games, 'game')} and {counted(found.players, 'player')}.",
        f"Juniors who played: {found.juniors:,}. Women who played: {found.women:,}.",
    ]
    if found.members:
        lines.append(f"Paid-up members on {found.through}: {found.members:,}.")
    if len(found.lists) > 1:
        lines.append(
            f"The {found.pool} list from {found.lists[0].date} to {found.lists[-1].date}: {found.newcomers:,} new, "
            f"{found.returned:,} active again, {found.left:,} no longer active, and {found.active:,} active at the end."
        )
    if found.drift is not None:
        lines.append(f"The active players' average moved by {found.drift:+.1f}.")
    if found.drift_of_regulars is not None:
        lines.append(f"Among those active on both lists it moved by {found.drift_of_regulars:+.1f}.")
    return lines
