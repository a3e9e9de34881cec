"""`results export`."""

from datetime import date
from pathlib import Path

import click

from cli.lists.export import name_private_option
from cli.support.connect import brief_reading, write_file
from cli.support.options import DATE, ID_KINDS, NEW_FILE, IdKind
from cli.support.output import say, warn
from cli.support.sections import tournament_argument
from ledger import formats, publication, reports


@click.command()
@tournament_argument
@click.argument("file", type=NEW_FILE)
@click.option("--from", "since", type=DATE, help="For a long event: only the games played from this day on.")
@click.option("--through", type=DATE, help="For a long event: only the games played by this day.")
@click.option(
    "--ids",
    type=ID_KINDS,
    default="ledger",
    help="ledger, the default: the ledger's ids and ratings. fide: the report to forward to FIDE.",
)
@click.option("--ascii", is_flag=True, help="Write names in ASCII letters, as FIDE's lists have them.")
@name_private_option
def export(
    code: str, file: Path, since: date | None, through: date | None, ids: IdKind, ascii: bool, name_private: bool
) -> None:
    """Write the report on file as a TRF. For FIDE, it names whatever FIDE needs and the record lacks.

    The file can hold dates of birth, so only your account can read it. Without --name-private, it does not name
    private players, and does not give their teams or those of children under 16.

    \b
    Example:
      rating-ledger results export OPEN09 open-for-fide.trf --ids fide --ascii --name-private
      rating-ledger results export LEAGUE october.trf --ids fide --from 2009-10-01 --through 2009-10-31
    """
    if file.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json", ".xml", ".pgn"):
        raise click.UsageError(f"A report is written as a TRF, not as {file.suffix}. End the name in .trf or .txt.")
    if since and through and through < since:
        raise click.UsageError(f"--through {through} is before --from {since}.")
    days = reports.Days(since or date.min, through or date.max) if since or through else None
    with brief_reading() as view:
        report = publication.outgoing_report(view, code, ids, public=not name_private, days=days)
    write_file(file, formats.write_trf(report.file, ascii), formats.REPORT)
    warn(*report.lacking)
    say(f"Wrote {file}.")
