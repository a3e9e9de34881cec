"""`player add`, `amend`, `import` and `refresh`: keeping the register up to date."""

import hashlib
from datetime import date
from pathlib import Path
from typing import Any

import click

from cli.support.connect import Act, brief_reading, writes
from cli.support.options import (
    DATE,
    FILE,
    ID,
    DateOrder,
    IdKind,
    column_option,
    date_order_option,
    encoding_option,
    given,
    optional_reason_option,
    player_argument,
    skip_bad_rows_option,
    together,
)
from cli.support.output import progress, say_headings
from ledger import formats, players, reports
from ledger.common.printable import printable

CLEARABLE = "federation birth-year sex title fide-id member-code club region member-until membership"

detail_options = together(
    click.option("--name", help='Such as "Surname, Given".'),
    click.option("--federation", metavar="CODE", help="Three letters, such as IRL."),
    click.option("--birth-year", type=int, metavar="YEAR", help="It decides a junior's K. No full date is kept."),
    click.option("--sex", metavar="M|F"),
    click.option("--title", metavar="TITLE", help="A playing title, such as FM."),
    click.option("--fide-id", type=ID, help="Where it differs from the ledger's id."),
    click.option("--private/--public", default=None, help="Keep the name and page off the public site."),
    click.option("--member-code", metavar="CODE", help="Such as D50113. It then finds the player, as an id does."),
    click.option("--club", metavar="NAME", help="From the entry's date. Earlier clubs stay on record."),
    click.option("--region", metavar="NAME", help="Likewise."),
    click.option("--member-until", type=DATE, help="The membership's last day."),
    click.option("--membership", type=click.Choice(["member", "lapsed", "deceased"]), help="Default: by its last day."),
)


@click.command()
@click.option("--id", type=ID, help="Default: the next free one from 90000000001, a range that FIDE does not use.")
@detail_options
@writes
def add(id: int | None, name: str | None, act: Act, **options: Any) -> None:
    """Register an unrated player. It needs a --name.

    \b
    Example:
      rating-ledger player add --name "Example, Ida" --federation IRL --birth-year 1998
    """
    if name is None:
        raise click.UsageError("Missing --name.")
    act.do(lambda action: players.add(action, name, id, **given(**options)))


@click.command()
@player_argument
@detail_options
@click.option(
    "--clear",
    type=click.Choice(CLEARABLE.split()),
    metavar="DETAIL",
    multiple=True,
    help="Remove a detail, named as its option is, such as fide-id or club.",
)
@optional_reason_option
@writes
def amend(
    number: int | str,
    name: str | None,
    clear: tuple[str, ...],
    reason: str | None,
    ids: IdKind | None,
    act: Act,
    **options: Any,
) -> None:
    """Change a player's details. Later imports leave the particulars as they are, but not the club or membership.

    \b
    Example:
      rating-ledger player amend 1001 --fide-id 2599001
      rating-ledger player amend 1001 --club "Harbour Rooks" --member-until 2027-08-31
    """
    changes = {key.replace("-", "_"): None for key in clear} | given(**options)
    if name is not None:
        changes["name"] = name
    if not changes:
        raise click.UsageError("Give at least one detail to change.")
    act.do(lambda action: players.amend(action, number, changes, reason, ids))


@click.command("import")
@click.argument("file", type=FILE)
@skip_bad_rows_option
@click.option("--map", "map_file", type=FILE, help="Who is who, for the rows that are held back.")
@column_option
@date_order_option
@encoding_option
@writes
def import_(
    file: Path,
    skip_bad_rows: bool,
    map_file: Path | None,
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
    data, name = formats.read_bytes(file), formats.name_of(file)
    choices = reports.player_map(map_file) if map_file else {}
    sheet = formats.read_members(data, name, encoding=encoding, columns=columns, date_order=date_order)
    say_headings(sheet.headings)
    sha256 = hashlib.sha256(data).hexdigest()
    act.do(lambda action: players.import_members(action, sheet, name, sha256, skip_bad_rows, choices))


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
    with brief_reading() as view:
        wanted = set(players.sought(view.state))
    with progress(f"Bytes of {printable(file.name)} read") as report:
        download = formats.read_fide_players(file, wanted, pool=pool, encoding=encoding, progress=report)
    with file.open("rb") as content:
        sha256 = hashlib.file_digest(content, "sha256").hexdigest()
    act.do(lambda action: players.refresh(action, day, download, sha256))


COMMANDS = [add, amend, import_, refresh]
