"""`player import` and `refresh`: the register, kept up from files."""

import hashlib
from datetime import date
from pathlib import Path

import click

from cli.support.connect import Act, reading, writes
from cli.support.options import DATE, FILE, DateOrder, column_option, date_order_option, encoding_option
from cli.support.output import progress, say_headings


@click.command("import")
@click.argument("file", type=FILE)
@click.option("--skip-bad-rows", is_flag=True, help="Load the rest, and list the rows left out.")
@column_option
@date_order_option
@encoding_option
@writes
def import_(
    file: Path,
    skip_bad_rows: bool,
    columns: dict[str, str],
    date_order: DateOrder | None,
    encoding: str | None,
    act: Act,
) -> None:
    """Add and update members from the membership sheet, and show what changes. It is safe to repeat.

    The columns are those of a list, and club, region, member_code, member_until and membership. Ratings are not taken.

    \b
    Example:
      rating-ledger player import members.xlsx --dry-run
    """
    from ledger.features.membership.importing import import_members
    from ledger.formats.files import read_bytes
    from ledger.formats.lists.members import read_members

    data = read_bytes(file)
    sheet = read_members(data, file.name, encoding=encoding, columns=columns, date_order=date_order)
    say_headings(sheet.headings)
    act.do(lambda desk: import_members(desk, sheet, file.name, hashlib.sha256(data).hexdigest(), skip_bad_rows))


@click.command()
@click.argument("file", type=FILE)
@click.option("--date", "day", type=DATE, required=True, help="The date of FIDE's list.")
@click.option(
    "--pool",
    type=click.Choice(["standard", "rapid", "blitz"]),
    help="For a file with one rating. Default: by the file's name, else standard.",
)
@encoding_option
@writes
def refresh(file: Path, day: date, pool: str | None, encoding: str | None, act: Act) -> None:
    """Take our players' FIDE ratings and titles from FIDE's download: TXT, XML or ZIP. Our own ratings stay.

    \b
    Example:
      rating-ledger player refresh players_list.zip --date 2026-03-01
    """
    from ledger.features.membership import refreshing
    from ledger.formats.lists.fide_download import read_fide_players

    with reading() as view:
        wanted = set(refreshing.sought(view.state))
    with progress(f"Reading {file.name}") as report:
        download = read_fide_players(file, wanted, pool=pool, encoding=encoding, progress=report)
    with file.open("rb") as content:
        sha256 = hashlib.file_digest(content, "sha256").hexdigest()
    act.do(lambda desk: refreshing.refresh(desk, day, download, sha256))


COMMANDS = [import_, refresh]
