"""`tournament screen`."""

import click

from cli.support.connect import reading
from cli.support.options import format_option
from cli.support.output import Table, progress, show
from cli.support.remedies import worded
from cli.support.sections import tournament_argument
from ledger import screening
from ledger.common.text import counted, itemised

EVIDENCE_SHOWN = 12


@click.command()
@tournament_argument
@format_option
def screen(code: str, output_format: str) -> None:
    """Look for signs that a tournament is suspicious, and give the evidence. It decides and records nothing.

    The signs are results that duplicate another report, players in two places on one day, wildly unlikely scores, a
    closed group trading points, and waived notice. JSON and CSV have every line of evidence.

    \b
    Example:
      rating-ledger tournament screen HARBOUR09
    """
    with progress("Comparing reports") as step, reading() as view:
        found = screening.screen(view, code, step)
    rows = Table([*found.flags, *found.remarks], "check summary chance players tournaments evidence excuse")
    show(output_format, found, f"{found.code}: {found.name}", *screening_in_words(found), rows=rows)


def screening_in_words(found: "screening.Screening") -> list[str | None]:
    verdict = counted(len(found.flags), "flag") if found.flags else "No flags"
    return [
        f"{verdict}. Compared with {counted(found.compared, 'other report')} of its players.",
        "A flag is a reason to ask the organiser, and no proof." if found.flags else None,
        *(_in_words("Flag", flag) for flag in found.flags),
        *(_in_words("Remark", remark) for remark in found.remarks),
        itemised("\nNot checked:", found.not_checked) if found.not_checked else None,
    ]


def _in_words(kind: str, finding: "screening.ScreeningFlag") -> str:
    heading = f"\n{kind}, {finding.check}: {worded(finding.summary)} {finding.excuse or ''}".rstrip()
    return itemised(heading, finding.evidence, EVIDENCE_SHOWN)
