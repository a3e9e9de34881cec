"""`backfill`."""

from pathlib import Path
from typing import Any

import click

from cli.support.connect import Act, writes
from cli.support.options import FILE, history_option, optional_reason_option, waiver_reason
from cli.support.output import progress
from cli.support.reports import ReportReader, reading_options
from ledger import formats, overview, reports


@click.command("backfill")
@click.argument("manifest", type=FILE)
@reading_options
@click.option("--waive-notice", is_flag=True, help="Accept the rows with too short a notice. Needs --reason.")
@optional_reason_option
@history_option
@writes
def command(
    manifest: Path, waive_notice: bool, reason: str | None, history_only: bool | None, act: Act, **options: Any
) -> None:
    """Register and submit many past tournaments, and publish the lists between them.

    The manifest has the columns code, name, start, end and file, and may have system, pool, organiser and others.
    Without the columns registered and received, each tournament counts as registered in time and reported on its last
    day. Everything is written or nothing is, and what is already on record is passed over, so it is safe to run again.
    It stops after the list that rates its last tournament.

    \b
    Example:
      rating-ledger backfill history/manifest.csv --add-players --dry-run
    """
    reader, waiver = ReportReader(**options), waiver_reason(waive_notice, reason)
    rows = formats.read_manifest(
        formats.read_bytes(manifest, formats.MAX_REPORT_BYTES),
        formats.name_of(manifest),
        encoding=reader.encoding,
        date_order=reader.date_order,
    )

    def read(row: "formats.ManifestRow") -> "reports.Submission":
        return reader.read(manifest.parent / row.file, row.start, row.end)

    with progress("Tournaments") as report:
        receipt = act.write(lambda action: overview.backfill(action, rows, read, waiver, report, history_only))
    act.report(receipt)
