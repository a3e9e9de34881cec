"""`tournament`: the commands that write. Those that read are in `views`."""

from pathlib import Path
from typing import Any

import click

from cli.support.connect import Act, writes
from cli.support.options import (
    DATE,
    FILE,
    NUMBER,
    POOLS,
    DateOrder,
    date_order_option,
    encoding_option,
    given,
    optional_reason_option,
    reason_option,
    together,
    waiver_reason,
)
from cli.support.output import say
from cli.tournament import views
from ledger import events, reports, tournaments
from ledger.common.printable import printable

registration_options = together(
    click.option("--name", help="The tournament's name."),
    click.option("--start", type=DATE, help="The first day."),
    click.option("--end", type=DATE, help="The last day."),
    click.option("--system", type=click.Choice(["swiss", "round-robin", "match", "team"]), help="At first: swiss."),
    click.option("--pool", type=click.Choice(POOLS), help="At first: standard."),
    click.option("--official/--not-official", default=None, help="An official event has a later closing date."),
    click.option("--organiser", metavar="NAME", help="Kept as personal text, and never public."),
    click.option("--arbiter", metavar="NAME", help="The chief arbiter. Kept as personal text, and never public."),
    click.option("--host", metavar="FED", help="The host federation, such as IRL."),
    click.option(
        "--abroad/--not-abroad", default=None, help="Members' games in another federation's event: no notice."
    ),
    click.option("--place"),
    click.option("--time-control"),
    click.option("--series", metavar="NAME", help="Joins a tournament's years, for `tournament honours`."),
    click.option("--coefficient", type=NUMBER, help="Solving: the tournament coefficient."),
    click.option("--max-score", type=NUMBER, help="Solving: the highest score possible."),
    click.option("--norms/--no-norms", default=None, help="Title norms can be earned, which may need more notice."),
    click.option("--elite/--not-elite", default=None, help="Elite players take part, which may need more notice."),
    click.option(
        "--championship",
        type=click.Choice(["national", "national-women", ""]),
        metavar="[national|national-women]",
        help="Such a round robin needs fewer rated players.",
    ),
    click.option(
        "--match-games", type=click.IntRange(1, 1000), metavar="N", help="A match's length. Default: as reported."
    ),
    click.option("--whole-match/--not-whole-match", default=None, help="Rate the games after a match is won too."),
    click.option("--waive-notice", is_flag=True, help="Accept too short a notice. Needs a chairman and --reason."),
    optional_reason_option,
)


@click.group("tournament", commands=views.COMMANDS)
def command() -> None:
    """Register tournaments, decide on them, and see where they stand.

    \b
    Example:
      rating-ledger tournament show OPEN09
    """


@command.command()
@click.argument("code")
@registration_options
@click.option("--from", "source", type=FILE, help="Take what is not given here from a report's header.")
@encoding_option
@date_order_option
@writes
def register(
    code: str,
    waive_notice: bool,
    reason: str | None,
    source: Path | None,
    encoding: str | None,
    date_order: DateOrder | None,
    act: Act,
    **options: Any,
) -> None:
    """Register a tournament, which puts it in the calendar. It needs a name, a start and an end.

    \b
    Example:
      rating-ledger tournament register OPEN09 --name "Harbour Open" --start 2009-08-07 --end 2009-08-09 --on 2009-06-20
    """
    waiver, details = waiver_reason(waive_notice, reason), given(**options)
    taken = {key: value for key, value in _header(source, encoding, date_order).items() if key not in details}
    details = {key: value for key, value in (taken | details).items() if value is not None}
    if missing := [f"--{key}" for key in ("name", "start", "end") if key not in details]:
        unsettled = (
            f" The header of {printable(source.name)} does not settle that; `results check` says why." if source else ""
        )
        raise click.UsageError(f"Missing {' and '.join(missing)}.{unsettled}")
    organiser, arbiter = details.pop("organiser", None), details.pop("arbiter", None)
    act.do(
        lambda action: tournaments.register(action, code, events.Registration(**details), waiver, organiser, arbiter)
    )
    if taken:
        say("From the file: " + "; ".join(f"{key.replace('_', ' ')} {value}" for key, value in taken.items()) + ".")


@command.command()
@click.argument("code")
@registration_options
@writes
def amend(code: str, waive_notice: bool, reason: str | None, act: Act, **options: Any) -> None:
    """Change a registration. An empty text clears a detail. For a rated tournament this is a correction.

    \b
    Example:
      rating-ledger tournament amend OPEN09 --system round-robin --reason "Registered as a Swiss by mistake"
    """
    changes = given(**options)
    if not changes or changes.get("name", "") is None:
        raise click.UsageError("A tournament needs a name." if changes else "Give at least one detail to change.")
    if waive_notice:
        waiver_reason(waive_notice, reason)
    act.do(lambda action: tournaments.amend(action, code, changes, reason, waive_notice))


@command.command()
@click.argument("code")
@reason_option
@writes
def reject(code: str, reason: str, act: Act) -> None:
    """Refuse the registration of a tournament that is not yet rated.

    \b
    Example:
      rating-ledger tournament reject OPEN09 --reason "The venue knows of no booking"
    """
    act.do(lambda action: tournaments.reject(action, code, reason))


@command.command()
@click.argument("code")
@reason_option
@writes
def decline(code: str, reason: str, act: Act) -> None:
    """Refuse to rate a tournament. If it is already rated, this is a correction.

    \b
    Example:
      rating-ledger tournament decline OPEN09 --reason "Played at a rapid time control" --dry-run
    """
    act.do(lambda action: tournaments.decline(action, code, reason))


@command.command()
@click.argument("code")
@reason_option
@writes
def reinstate(code: str, reason: str, act: Act) -> None:
    """Take back a rejection, a refusal to rate or a cancellation, without an appeal.

    \b
    Example:
      rating-ledger tournament reinstate OPEN09 --reason "Declined in place of OPEN08"
    """
    act.do(lambda action: tournaments.reinstate(action, code, reason))


@command.command()
@click.argument("code")
@optional_reason_option
@writes
def cancel(code: str, reason: str | None, act: Act) -> None:
    """Record that a tournament does not take place.

    \b
    Example:
      rating-ledger tournament cancel OPEN09 --reason "Too few entries"
    """
    act.do(lambda action: tournaments.cancel(action, code, reason))


def _header(source: Path | None, encoding: str | None, date_order: DateOrder | None) -> dict[str, Any]:
    if source is None:
        return {}
    file = reports.submission(source, encoding=encoding, date_order=date_order).file
    keys = ("name", "start", "end", "system", "place", "time_control", "host", "arbiter")
    return given(**{key: getattr(file, key) for key in keys})
