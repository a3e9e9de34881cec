"""`stats fees`."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import click
from click.core import ParameterSource

from cli.support.connect import checkpoint_of, reading, write_file
from cli.support.folder import settings_option
from cli.support.options import DATE, NEW_FILE, NUMBER, format_option
from cli.support.output import Table, show, warn, working
from ledger import formats, overview, papers
from ledger.common.text import clean, counted


def _not_thousands(context: click.Context, parameter: click.Parameter, fee: Decimal) -> Decimal:
    is_typed = context.get_parameter_source(parameter.name or "") == ParameterSource.COMMANDLINE
    if is_typed and 1 <= fee < 1000 and fee.as_tuple().exponent == -3:
        raise click.BadParameter(f"that could mean {fee * 1000:.0f} or {fee}0. Write one of these.")
    return fee


@click.command("fees")
@click.option("--since", type=DATE, required=True, help="The first day.")
@click.option("--until", type=DATE, required=True, help="The last day.")
@settings_option(
    "--per-game",
    type=NUMBER,
    default="0",
    callback=_not_thousands,
    setting="fees.per_game",
    help="The fee for each game played, such as 0.50.",
)
@settings_option(
    "--per-player",
    type=NUMBER,
    default="0",
    callback=_not_thousands,
    setting="fees.per_player",
    help="The fee for each player in each tournament.",
)
@settings_option(
    "--currency",
    metavar="TEXT",
    setting="fees.currency",
    help="Shown beside the amounts, such as EUR.",
)
@click.option("--organiser", metavar="NAME", help="Only this organiser's tournaments.")
@click.option("--out", type=NEW_FILE, metavar="FILE.html", help="Also write a paper, with a page for each organiser.")
@format_option
def command(
    since: date,
    until: date,
    per_game: Decimal,
    per_player: Decimal,
    currency: str | None,
    organiser: str | None,
    out: Path | None,
    output_format: str,
) -> None:
    """Show what each organiser owes for the tournaments that ended between two days. Payments are not recorded.

    A tournament counts if it is reported and in good standing, unless it was played abroad or is kept as history.
    In a federation's folder, the rates come from its settings unless you give them.

    \b
    Example:
      rating-ledger stats fees --since 2009-01-01 --until 2009-12-31 --per-game 0.50 --out fees.html
    """
    rates = overview.FeeRates(per_game, per_player, currency and clean(currency, "currency", 20))
    with working("Counting games"), reading() as view:
        found = overview.fees_due(view, since, until, rates, organiser=organiser)
    if out:
        write_file(out, papers.fees_paper(found, checkpoint_of(view)), formats.FEES_PAPER)
        click.echo(f"Wrote {out}.", err=True)
    warn(*found.cautions)
    amount, money = "amount" if per_game or per_player else "", {"amount": f",.{rates.decimals}f"}
    organisers = [vars(each) | {"name": each.name or "(not on record)"} for each in found.organisers]
    events = [vars(event) | {"organiser": each.name} for each in found.organisers for event in each.events]
    show(
        output_format,
        found,
        Table(events, f"organiser code name sections end games players {amount}", "Tournaments", formats=money),
        Table(organisers, f"name tournaments games players {amount}", "Organisers", formats=money),
        _total(found),
        rows=Table(found.organisers, "name tournaments games players amount"),
    )


def _total(found: "overview.Fees") -> str:
    rates, period = found.rates, f"from {found.since} to {found.until}"
    if not found.tournaments:
        return f"No rated tournament ended {period}."
    played = f"\nIn all, {period}: {counted(found.tournaments, 'tournament')} and {counted(found.games, 'game')}."
    if not (rates.per_game or rates.per_player):
        return f"{played} For the amounts, give --per-game or --per-player."
    return f"{played} The fees come to {found.amount:,.{rates.decimals}f} {rates.currency or ''}".rstrip() + "."
