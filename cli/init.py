"""`init`."""

import click
from click.core import ParameterSource

from cli.support.connect import Act, open_ledger, target, writes
from cli.support.output import say, warn
from ledger import formats, overview

OF_2009 = """These are FIDE's rules of 2009, with six lists a year. For a list of today, start a new ledger with one of:
  --rulebook fide      every edition of FIDE's rules since, with monthly standard, rapid and blitz lists
  --rulebook national  the same, with a low floor and easier first ratings from 2026"""


@click.command("init")
@click.option("--rulebook", metavar="BOOK|FILE", default="fide-2009", help="Default: fide-2009.")
@click.option("--timezone", metavar="ZONE", default="UTC", help="Where the ledger's days begin. Default: UTC.")
@writes
def command(rulebook: str, timezone: str, act: Act) -> None:
    """Start a ledger, with a copy of the rule book in it.

    fide-2009 has FIDE's rules on either side of July 2009, and six lists a year. fide has every edition since.
    national is fide with a low floor and easier first ratings from 2026, in standard, rapid and blitz.
    us-chess and irish rate event by event, by the methods of those federations, for which they do not speak.

    \b
    Example:
      rating-ledger init --rulebook fide --timezone Europe/Dublin
    """
    book, planned = formats.load(rulebook, warn=warn), open_ledger()
    with overview.Ledger.create(
        target(), book, timezone, on=act.on, by=act.by, dry_run=act.dry_run, clock=planned.clock
    ):
        started = "Dry run: nothing was written. It would start" if act.dry_run else "Started"
        say(f"{started} a ledger in {planned.database.name}, with the rule book {book.name}, time zone {timezone}.")
        if click.get_current_context().get_parameter_source("rulebook") == ParameterSource.DEFAULT:
            say(OF_2009)
        say(None if act.dry_run else "Next, import your latest list: rating-ledger list import FILE --date DATE")
