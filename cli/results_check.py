"""`results check`."""

from functools import partial
from pathlib import Path

import click

from cli.support.options import DateOrder, date_order_option, encoding_option, format_option
from cli.support.output import Table, show, warn
from cli.support.reports import files_argument
from ledger import formats, reports
from ledger.common.text import counted, listed
from ledger.errors import BadFile


@click.command()
@files_argument
@encoding_option
@date_order_option
@format_option
def check(files: tuple[Path, ...], encoding: str | None, date_order: DateOrder | None, output_format: str) -> None:
    """Read a report and list all its faults. It needs no ledger, and exits 1 if the report cannot be rated.

    It also opens saved mail, ZIP files and workbooks, and shows each report in them.

    \b
    Example:
      rating-ledger results check open.trf
    """
    read = partial(reports.submission, encoding=encoding, date_order=date_order)
    deliveries = [reports.receive(file, read) for file in files]
    for delivery in deliveries:
        warn(*delivery.warnings)
    found = reports.checked(deliveries)
    if output_format == "table" and len(found) == 1 and not any(delivery.files for delivery in deliveries):
        raise BadFile(found[0][1].errors[0].message)
    faults = [
        {"file": name, "kind": kind, "line": f.line, "player": f.player, "round": f.round, "message": f.message}
        for name, report in found
        for kind, faults in (("error", report.errors), ("warning", report.warnings))
        for f in faults
    ]
    each = [{"file": name, **_as_data([report])} for name, report in found]
    show(
        output_format,
        _as_data([report for _, report in found]) | {"reports": each},
        *(_summary(name, report, len(found) > 1) for name, report in found),
        Table(faults, "file " * (len(found) > 1) + "kind line player round message", "Faults", "No faults."),
    )
    if faulty := [f"{name} has {counted(len(report.errors), 'error')}" for name, report in found if report.errors]:
        raise click.ClickException(f"{listed(faulty)}, and cannot be rated.")


def _as_data(found: "list[formats.ReportFile]") -> dict[str, object]:
    return {
        "name": found[0].name if len(found) == 1 else None,
        "start": min((report.start for report in found if report.start), default=None),
        "end": max((report.end for report in found if report.end), default=None),
        "players": sum(len(report.entrants) for report in found),
        "games": sum(report.games_played for report in found),
        "errors": [error for report in found for error in report.errors],
        "warnings": [warning for report in found for warning in report.warnings],
    }


def _summary(name: str, report: "formats.ReportFile", is_one_of_several: bool) -> str:
    title = f"{report.name} ({name})" if report.name and is_one_of_several else report.name or name
    dates = f", {report.start or 'unknown'} to {report.end or 'unknown'}" if report.start or report.end else ""
    size = (
        "with scores and no games, which only a solving event can use"
        if report.solutions
        else f"{counted(report.games_played, 'game')} played"
    )
    return f"{title}{dates}: {counted(len(report.entrants), 'player')}, {size}."
