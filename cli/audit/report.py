"""`audit report`."""

from datetime import date
from pathlib import Path

import click

from cli.audit.views import author, known_faults
from cli.support.connect import open_ledger, write_file
from cli.support.options import DATE, NEW_FILE, format_option
from cli.support.output import Table, progress, show
from ledger import audit, formats, papers
from ledger.common.text import some
from ledger.errors import LedgerError


@click.command()
@click.option("--since", "--from", type=DATE, help="Dated or typed in on or after. Default: from the start.")
@click.option("--until", "--to", type=DATE, help="Dated or typed in on or before. Default: to the end.")
@click.option("--out", type=NEW_FILE, metavar="FILE.html", help="Also write it as a paper, to print on A4.")
@click.option("--without-personal-text", is_flag=True, help="The copy was handed over without names and reasons.")
@format_option
def report(
    since: date | None, until: date | None, out: Path | None, without_personal_text: bool, output_format: str
) -> None:
    """For a board: the verdict, totals by officer, and discretionary entries ranked by the rating points they moved.

    The verdict is that of `audit verify` on the whole ledger. Exits 1 if it fails.

    \b
    Example:
      rating-ledger audit report --since 2009-01-01 --until 2009-12-31 --out report.html
    """
    ledger = open_ledger()
    evidence = audit.OutsideEvidence(without_personal_text=without_personal_text, now=ledger.clock())
    with progress("Entries verified") as verifying, progress("Entries weighed") as weighing:
        found = audit.report(ledger.database, audit.Span(since, until), verifying, evidence, weighing)
    if out:
        checkpoint = audit.make_checkpoint(ledger.database, found.events)
        write_file(out, papers.paper("audit_report.html", checkpoint, report=found), formats.AUDIT_REPORT)
    columns, points = "points seq on recorded by kinds what reason", {"points": ",.1f"}
    show(
        output_format,
        found,
        found.verdict,
        *map(str, found.problems),
        *known_faults(found.acknowledged),
        Table(found.officers, "by entries signed_in back_dated findings points", "By officer", formats=points),
        Table(list(map(_row, found.ranked)), columns, "Findings, by the rating points moved", "No findings.", points),
        f"\nWrote {out}. It holds reasons, which are not for the public." if out else None,
        rows=Table(found.findings, "kind seq on recorded by type summary reason effect details points signed_in"),
    )
    if found.problems:
        raise LedgerError("The ledger has faults, so this may be incomplete. ", found.problems[0])


def _row(line: "audit.BoardReportLine") -> dict[str, object]:
    what = " ".join(filter(None, [line.type, line.summary]))
    return {**vars(line), "by": author(line), "what": f"{what} ({some(line.details, 3)})" if line.details else what}
