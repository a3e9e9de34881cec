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
    SYSTEMS,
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
from cli.support.sections import tournament_argument
from cli.tournament import views
from ledger import events, office, reports, tournaments
from ledger.common.printable import printable

GROUNDS = ("notice", "rate-of-play", "venue", "report", "conduct", "other")
ground_option = click.option(
    "--ground", type=click.Choice(GROUNDS), help="What the public is told. The reason stays private."
)
# What a section may have of its own.
play_options = together(
    click.option("--start", type=DATE, help="The first day."),
    click.option("--end", type=DATE, help="The last day."),
    click.option("--system", type=click.Choice(SYSTEMS), help="At first: swiss, or the congress's."),
    click.option("--pool", type=click.Choice(POOLS), help="At first: standard, or the congress's."),
    click.option("--arbiter", metavar="NAME", help="The chief arbiter. Kept as personal text, and never public."),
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
    click.option(
        "--home-white",
        type=click.Choice(["odd", "even", "all", "never", ""]),
        metavar="[odd|even|all|never]",
        help="The boards on which a league's home team has White, for match cards that give no colours.",
    ),
    click.option("--waive-notice", is_flag=True, help="Accept too short a notice. Needs a chairman and --reason."),
    optional_reason_option,
)
registration_options = together(
    click.option("--name", help="The tournament's name."),
    click.option("--official/--not-official", default=None, help="An official event has a later closing date."),
    click.option("--organiser", metavar="NAME", help="Kept as personal text, and never public."),
    click.option("--host", metavar="FED", help="The host federation, such as IRL."),
    click.option(
        "--abroad/--not-abroad", default=None, help="Members' games in another federation's event: no notice."
    ),
    play_options,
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
@click.option("--section", "sections", metavar="NAME", multiple=True, help="A section, if known already. Repeat it.")
@click.option("--from", "source", type=FILE, help="Take what is not given here from a report's header.")
@encoding_option
@date_order_option
@writes
def register(
    code: str,
    waive_notice: bool,
    reason: str | None,
    sections: tuple[str, ...],
    source: Path | None,
    encoding: str | None,
    date_order: DateOrder | None,
    act: Act,
    **options: Any,
) -> None:
    """Register a tournament, which puts it in the calendar. It needs a name, a start and an end.

    A congress is registered once. Its sections may be named now, or when their reports arrive.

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

    def decide(action: "office.Action") -> "office.Decision":
        yield from tournaments.register(action, code, events.Registration(**details), waiver, organiser, arbiter)
        for name in sections:
            yield from tournaments.add_section(action, code, name)

    act.do(decide)
    if taken:
        say("From the file: " + "; ".join(f"{key.replace('_', ' ')} {value}" for key, value in taken.items()) + ".")


@command.command("add-section")
@click.argument("code")
@click.argument("name")
@play_options
@writes
def add_section(code: str, name: str, waive_notice: bool, reason: str | None, act: Act, **options: Any) -> None:
    """Add a section to a congress. It is like the congress in all that is not given, and needs no notice of its own.

    \b
    Example:
      rating-ledger tournament add-section OPEN09 Blitz --pool blitz --time-control 3+2
    """
    waiver = waiver_reason(waive_notice, reason)
    act.do(lambda action: tournaments.add_section(action, code, name, given(**options), waiver))


@command.command()
@tournament_argument
@registration_options
@writes
def amend(code: str, waive_notice: bool, reason: str | None, act: Act, **options: Any) -> None:
    """Change a registration. An empty text clears a detail. For a rated tournament this is a correction.

    The sections of a congress follow it, except in what they have of their own. With --section, --name renames one.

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
@tournament_argument
@reason_option
@ground_option
@writes
def reject(code: str, reason: str, ground: "events.Ground | None", act: Act) -> None:
    """Refuse the registration of a tournament that is not yet rated.

    \b
    Example:
      rating-ledger tournament reject OPEN09 --ground venue --reason "The venue knows of no booking"
    """
    act.do(lambda action: tournaments.reject(action, code, reason, ground))


@command.command()
@tournament_argument
@reason_option
@ground_option
@writes
def decline(code: str, reason: str, ground: "events.Ground | None", act: Act) -> None:
    """Refuse to rate a tournament. If it is already rated, this is a correction.

    \b
    Example:
      rating-ledger tournament decline OPEN09 --ground rate-of-play --reason "Played at 15 minutes each" --dry-run
    """
    act.do(lambda action: tournaments.decline(action, code, reason, ground=ground))


@command.command()
@tournament_argument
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
@tournament_argument
@optional_reason_option
@writes
def cancel(code: str, reason: str | None, act: Act) -> None:
    """Record that a tournament does not take place.

    \b
    Example:
      rating-ledger tournament cancel OPEN09 --reason "Too few players"
    """
    act.do(lambda action: tournaments.cancel(action, code, reason))


def _header(source: Path | None, encoding: str | None, date_order: DateOrder | None) -> dict[str, Any]:
    if source is None:
        return {}
    file = reports.submission(source, encoding=encoding, date_order=date_order).file
    keys = ("name", "start", "end", "system", "place", "time_control", "host", "arbiter")
    return given(**{key: getattr(file, key) for key in keys})
