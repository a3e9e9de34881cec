"""`init`."""

import click

from cli.support.connect import Act, open_ledger, target, writes
from cli.support.output import say, warn


@click.command("init")
@click.option("--rulebook", metavar="fide-2009|fide|FILE", default="fide-2009", help="Default: fide-2009.")
@click.option("--timezone", metavar="ZONE", default="UTC", help="Where the ledger's days begin. Default: UTC.")
@writes
def command(rulebook: str, timezone: str, act: Act) -> None:
    """Start a ledger, with a copy of the rule book in it.

    fide-2009 has FIDE's rules on either side of July 2009, and six lists a year. fide has every edition since.

    \b
    Example:
      rating-ledger init --rulebook fide --timezone Europe/Dublin
    """
    from ledger.formats import rulebooks
    from ledger.service.ledger import Ledger

    book, planned = rulebooks.load(rulebook, warn=warn), open_ledger()
    with Ledger.create(target(), book, timezone, on=act.on, by=act.by, dry_run=act.dry_run, clock=planned.clock):
        started = "Dry run: nothing was written. It would start" if act.dry_run else "Started"
        say(f"{started} a ledger in {planned.database.name}, with the rule book {book.name}, time zone {timezone}.")
        say(None if act.dry_run else "Next, import your latest list: rating-ledger list import FILE --date DATE")
