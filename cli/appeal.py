"""`appeal`."""

from pathlib import Path

import click

from cli.support.connect import Act, brief_reading, open_ledger, write_file, writes
from cli.support.options import FILE, NEW_FILE, format_option, optional_reason_option, reason_option, together
from cli.support.output import Table, moves_table, progress, say, show
from cli.support.sections import tournament_argument
from cli.tournament.screen import screening_in_words
from ledger import audit, disputes, formats, office, papers

evidence_option = click.option(
    "--evidence", type=FILE, multiple=True, help="A file to record by its name and SHA-256. Keep the file itself."
)
outcome_options = together(
    click.option("--uphold", is_flag=True, help="Find for whoever lodged it."),
    click.option("--dismiss", is_flag=True, help="Find against them."),
    reason_option,
    evidence_option,
)


def is_upheld(uphold: bool, dismiss: bool) -> bool:
    if uphold == dismiss:
        raise click.UsageError("Give one of --uphold and --dismiss.")
    return uphold


@click.group("appeal")
def command() -> None:
    """Lodge and decide appeals against a rejection or a refusal to rate.

    \b
    Example:
      rating-ledger appeal list --open
    """


@command.command()
@tournament_argument
@reason_option
@click.option("--appellant", metavar="NAME", help="Default: the registered organiser. Never public.")
@evidence_option
@writes
def lodge(code: str, reason: str, appellant: str | None, evidence: tuple[Path, ...], act: Act) -> None:
    """Record an organiser's appeal. The decision stands while it is open.

    \b
    Example:
      rating-ledger appeal lodge OPEN09 --reason "The venue has confirmed the booking" --evidence booking.pdf
    """
    exhibits = office.exhibits(evidence)
    act.do(lambda action: disputes.lodge_appeal(action, code, reason, appellant, exhibits))


@command.command("show")
@tournament_argument
@format_option
def show_(code: str, output_format: str) -> None:
    """Show the decision, the grounds, the evidence, the screening, and who would gain or lose if it were upheld.

    \b
    Example:
      rating-ledger appeal show OPEN09
    """
    with progress("Comparing reports") as step:
        found = disputes.hearing(open_ledger(), code, step)
    if_upheld = _if_upheld(found)
    show(
        output_format,
        found,
        *_in_words(found),
        Table(found.appeal.evidence, "filename entered sha256", "Evidence"),
        "\nScreening",
        *screening_in_words(found.screening),
        None if found.tournament.to_be_rated else if_upheld,
        rows=if_upheld,
    )


@command.command()
@tournament_argument
@outcome_options
@writes
def decide(code: str, uphold: bool, dismiss: bool, reason: str, evidence: tuple[Path, ...], act: Act) -> None:
    """Decide the open appeal. Nobody decides one against their own decision while another officer could.

    Afterwards only a chairman may go against the outcome.

    \b
    Example:
      rating-ledger appeal decide OPEN09 --uphold --reason "The booking is genuine"
    """
    upheld, exhibits = is_upheld(uphold, dismiss), office.exhibits(evidence)
    act.do(lambda action: disputes.decide_appeal(action, code, upheld, reason, exhibits))


@command.command()
@tournament_argument
@click.argument("file", type=NEW_FILE, metavar="FILE.html")
def letter(code: str, file: Path) -> None:
    """Write the outcome of a tournament's latest appeal as a letter to the appellant. It quotes the reasons.

    \b
    Example:
      rating-ledger appeal letter OPEN09 letter.html
    """
    ledger = open_ledger()
    checkpoint = audit.make_checkpoint(ledger.database)
    with ledger.brief_reading() as view:
        written = papers.appeal_letter(view, code, checkpoint)
    write_file(file, written, formats.APPEAL_LETTER)
    say(f"Wrote {file}.")


@command.command()
@tournament_argument
@optional_reason_option
@writes
def withdraw(code: str, reason: str | None, act: Act) -> None:
    """Record that the open appeal is withdrawn. Another may be lodged later.

    \b
    Example:
      rating-ledger appeal withdraw OPEN09
    """
    act.do(lambda action: disputes.withdraw_appeal(action, code, reason))


@command.command("list")
@click.option("--open", "only_open", is_flag=True, help="Only those not yet decided.")
@format_option
def list_(only_open: bool, output_format: str) -> None:
    """List the appeals and their outcomes.

    \b
    Example:
      rating-ledger appeal list --open
    """
    with brief_reading() as view:
        found = disputes.appeals(view, include_closed=not only_open)
    columns = "code against decided_by lodged grounds outcome closed closed_by reason appellant"
    show(output_format, {"appeals": found}, Table(found, columns, empty="There are no appeals."))


def _in_words(found: "disputes.Hearing") -> list[str | None]:
    appeal, about, erased = found.appeal, found.tournament, "(erased)"
    decision = f"{appeal.against.capitalize()} by {appeal.decided_by} on {appeal.decided_on}"
    deadline = f" (the last day was {appeal.deadline})" if appeal.deadline else ""
    outcome = f"{appeal.outcome.capitalize()} by {appeal.closed_by} on {appeal.closed}"
    return [
        f"{about.code}: {about.name}, {about.start} to {about.end}",
        f"{decision}: {appeal.decided_because or erased}",
        f"Appeal by {appeal.appellant or 'the organiser'} on {appeal.lodged}{deadline}: {appeal.grounds or erased}",
        ": ".join(filter(None, [outcome, appeal.reason])) if appeal.closed else "The appeal is open.",
    ]


def _if_upheld(found: "disputes.Hearing") -> Table:
    title = f"Who would gain or lose if it were upheld, measured on the list of {found.measured_on}"
    nobody = "\nIf it were upheld, nobody would move" + ("." if found.measured_on else " until it has a report.")
    return moves_table(found.if_upheld, title, nobody)
