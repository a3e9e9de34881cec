"""`rules`."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import click

from cli import rules_compare
from cli.support.connect import Act, brief_reading, open_ledger, reading, write_file, writes
from cli.support.options import DATE, NEW_FILE, Pool, format_option, optional_reason_option, pool_option
from cli.support.output import Table, moves_table, say, show, warn, working
from ledger import formats, lists, rules
from ledger.common.text import counted
from ledger.errors import StoreError

rulebook_option = click.option(
    "--rulebook", metavar="NAME|FILE", help="A shipped book or a file. Default: the ledger's."
)


@click.group("rules")
def command() -> None:
    """Show, export, compare and amend the rules. The ledger holds its own copy of them.

    \b
    Example:
      rating-ledger rules show --on 2009-07-01
    """


@command.command("show")
@click.option("--on", "day", type=DATE, help="Default: today.")
@click.option("--compare", "other_day", type=DATE, help="Show only what differs on this other day.")
@pool_option
@rulebook_option
@format_option
def show_(day: date | None, other_day: date | None, pool: Pool, rulebook: str | None, output_format: str) -> None:
    """Show the rules in force on a day, with their meanings. Values for which no source was found are marked.

    \b
    Example:
      rating-ledger rules show --on 2009-06-30 --compare 2009-07-01
    """
    book, today = _book(rulebook)
    rules = lists.rules_in_force(book, pool, day or today)
    if other_day is None:
        rows = [vars(rule) | {"note": "unconfirmed" * rule.unconfirmed} for rule in rules.rules]
        table = Table(rules.rules, "key value unconfirmed meaning")
        show(output_format, rules, _heading(rules), Table(rows, "key value note meaning", "Rules"), rows=table)
        return
    other = lists.rules_in_force(book, pool, other_day)
    found = lists.differences(book, rules, other)
    table = Table(found, "key first second unconfirmed meaning", "Differences", "The rules are the same on both days.")
    show(
        output_format, {"first": rules, "second": other, "differences": found}, _heading(rules), _heading(other), table
    )


@command.command()
@click.argument("file", type=NEW_FILE, required=False)
@rulebook_option
def export(file: Path | None, rulebook: str | None) -> None:
    """Write the whole rule book as TOML, to FILE or to standard output, ready to edit and adopt.

    \b
    Example:
      rating-ledger rules export our-rules.toml
    """
    text = rules.write_book(_book(rulebook)[0])
    if file:
        write_file(file, formats.with_checksum(text.encode()), formats.RULE_BOOK, public=True)
    say(f"Wrote {file}." if file else text.rstrip())


@command.command()
@click.argument("source", metavar="FILE")
@click.option(
    "--retroactive", is_flag=True, help="Let it reach into published periods, as a correction. Needs --reason."
)
@optional_reason_option
@writes
def adopt(source: str, retroactive: bool, reason: str | None, act: Act) -> None:
    """Adopt a rule book: a TOML file, or the name of a shipped one.

    \b
    Example:
      rating-ledger rules adopt examples/rules/six-lists.toml
    """
    if retroactive and reason is None:
        raise click.UsageError("--retroactive needs a --reason.")
    act.do(lambda action: lists.adopt(action, formats.load(source, action.state.book, warn=warn), retroactive, reason))


@command.command()
@click.argument("source", metavar="FILE")
@pool_option
@click.option(
    "--top", type=click.IntRange(1), default=30, metavar="N", help="How many movers a table shows. Default: 30."
)
@format_option
def whatif(source: str, pool: Pool, top: int, output_format: str) -> None:
    """Work out the lists under a proposed rule book, and show who moves on the latest list. Nothing is written.

    \b
    Example:
      rating-ledger rules whatif examples/rules/national.toml
    """
    with working("Working out the lists"), reading() as view:
        found = lists.what_if(view, formats.load(source, view.state.book, warn=warn), pool)
    spread = [{"rules": "present"} | vars(found.before), {"rules": "proposed"} | vars(found.after)]
    show(
        output_format,
        found,
        f"On the {pool} list of {found.list}, {counted(len(found.players), 'player')} would move.",
        f"The next list would be that of {found.next_list_after}, not {found.next_list_before}."
        * (found.next_list_after != found.next_list_before),
        Table(spread, "rules players mean median lowest highest", "Distribution", formats={"mean": ".1f"}),
        Table(found.bands, "lowest highest before after", "Players by rating"),
        moves_table(found.players[:top], "The largest moves"),
        rows=moves_table(found.players),
    )


command.add_command(rules_compare.command)


def _book(name: str | None) -> tuple["rules.RuleBook", date]:
    """The book and today's date. A named book needs no ledger, unless it extends the ledger's own."""
    if not name:
        with brief_reading() as view:
            return view.state.book, view.today
    try:
        return formats.load(name, warn=warn), open_ledger().clock().date()
    except formats.NeedsLedger:
        with suppress(StoreError), brief_reading() as view:
            return formats.load(name, view.state.book, warn=warn), view.today
        raise


def _heading(rules: "lists.RulesInForce") -> str:
    edition = f"the edition of {rules.effective}" if rules.effective else "the first edition"
    edition += " (date unconfirmed)" * rules.effective_unconfirmed
    until = f", until that of {rules.until}" if rules.until else ""
    source = f"\nSource: {rules.source}" if rules.source else ""
    return f"Rule book {rules.rulebook}, {rules.pool} pool, on {rules.on}: {edition}{until}.{source}"
