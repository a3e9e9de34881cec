"""`norm`."""

from datetime import date, timedelta
from pathlib import Path
from typing import Any

import click

from cli.lists.export import name_private_option
from cli.support.connect import Act, brief_reading, checkpoint_of, reading, write_file, writes
from cli.support.options import (
    DATE,
    FILE,
    NEW_FILE,
    IdKind,
    encoding_option,
    format_option,
    optional_reason_option,
    player_argument,
    reason_option,
    together,
)
from cli.support.output import Table, progress, say, show, warn
from cli.support.sections import tournament_argument
from cli.titles.verdicts import (
    EventKind,
    Exemption,
    NormTitle,
    event_options,
    in_words,
    rounds_option,
    tests_table,
    title_option,
)
from ledger import formats, papers, titles

condition_options = together(
    click.option("--single-round-days", is_flag=True, help="The event had just one round on three or more days."),
    click.option("--open-event", is_flag=True, help="It was a large Swiss, a national final or a listed FIDE event."),
)


@click.group("norm")
def command() -> None:
    """Judge title norms, and keep them on record. `tournament norms` finds those of a whole report.

    \b
    Example:
      rating-ledger norm list
    """


def _federation(context: click.Context, parameter: click.Parameter, code: str | None) -> str | None:
    if code is not None and not (len(code) == 3 and code.isascii() and code.isalpha()):
        raise click.BadParameter("give a code of three letters, such as IRL.")
    return code and code.upper()


@command.command()
@click.argument("file", type=FILE)
@title_option
@click.option("--federation", metavar="FED", required=True, callback=_federation, help="The player's.")
@click.option("--host", metavar="FED", callback=_federation, help="The event's. Exemptions a and b need it.")
@click.option(
    "--system",
    type=click.Choice(["swiss", "round-robin", "double-round-robin"]),
    default="swiss",
    help="Default: swiss.",
)
@event_options
@rounds_option
@encoding_option
@format_option
def calculate(file: Path, rounds: int | None, encoding: str | None, output_format: str, **event: Any) -> None:
    """Judge one player's games under today's rules. It needs no ledger, and exits 0 with either verdict.

    FILE has the columns round, opponent, rating, title, federation and result. A result is the player's own: 1, = or
    0; + or - for a forfeit; U for the pairing's bye; H or Z for another. Leave it empty for a game still to be played.

    \b
    Example:
      rating-ledger norm calculate examples/norm.csv --title IM --federation IRL
    """
    if event["exemption"] in ("a", "b") and not event["host"]:
        raise click.UsageError(f"Exemption {event['exemption']} is for the host's own players, so give --host too.")
    sheet = titles.read_sheet(file, encoding, rounds)
    warn(*sheet.warnings)
    rules = formats.shipped(formats.DEFAULT).titles[-1]
    verdict = titles.judge(titles.Attempt(rules, rounds=sheet.rounds, event_rounds=len(sheet.rounds), **event))
    games = [vars(line) | {"opponent": sheet.opponents.get(line.round)} for line in verdict.rounds]
    show(
        output_format,
        verdict,
        *in_words(verdict),
        tests_table(verdict.tests, "Tests so far" if verdict.outlook else "Tests"),
        Table(games, "round opponent title federation rating counted_rating result left_out", "Games"),
        "\nThe event itself is not judged: its registration with FIDE, its arbiter, its schedule and its rate of play.",
        rows=Table([verdict], "title norm games score average performance credited fails lacking"),
    )


@command.command("list")
@click.option("--since", type=DATE, help="Search the tournaments that ended from this day on. Default: a year ago.")
@format_option
def list_(since: date | None, output_format: str) -> None:
    """Show the norms on record, marking any that a correction has undone, and find those that await certifying.

    \b
    Example:
      rating-ledger norm list --since 2009-01-01
    """
    with progress("Tournaments searched") as step, reading() as view:
        titles.title_rules(view.state.book, view.today)
        since = since or view.today - timedelta(365)
        norms = titles.norm_lines(view, titles.on_record(view.state))
        found = list(titles.uncertified(view, view.state.tournaments_ending_from(since), progress=step))
    columns = "event id name title tournament code end credited revoked in_doubt"
    show(
        output_format,
        {"norms": norms, "uncertified": found, "since": since},
        Table(norms, columns, "On record", "No norm is on record."),
        Table(found, "id name title code end credited", "To certify", f"No norm since {since} awaits certifying."),
    )


@command.command()
@tournament_argument
@player_argument
@title_option
@event_options
@condition_options
@optional_reason_option
@writes
def certify(code: str, number: int | str, title: NormTitle, act: Act, **stated: Any) -> None:
    """Put a member's norm from a report on record. Only a chairman may. The options state what the report cannot show.

    \b
    Example:
      rating-ledger norm certify OPEN09 1002 --title IM
    """
    act.do(lambda action: titles.certify(action, code, number, title, **stated))


@command.command()
@player_argument
@title_option
@click.option("--tournament", metavar="NAME", required=True, help="The event's name. It is public.")
@click.option("--start", type=DATE, required=True, help="Its first day.")
@click.option("--end", type=DATE, required=True, help="Its last day.")
@click.option("--games", "credited", type=int, default=9, help="The games that the norm counts for. Default: 9.")
@click.option("--one-game-short", is_flag=True, help="It had eight games, and a forfeit win or the pairing's bye.")
@click.option("--needs-exemption", is_flag=True, help="It would fail the tests of federations without an exemption.")
@condition_options
@optional_reason_option
@writes
def record(number: int | str, reason: str | None, ids: IdKind | None, act: Act, **norm: Any) -> None:
    """Put a norm that was earned elsewhere on record, from its certificate. Only a chairman may.

    \b
    Example:
      rating-ledger norm record 1002 --title IM --tournament "Fjord Open" --start 2009-04-04 --end 2009-04-12
    """
    act.do(lambda action: titles.record_norm(action, number, norm, reason, ids))


@command.command()
@click.argument("event", metavar="ENTRY", type=click.IntRange(1, 10**15))
@reason_option
@writes
def revoke(event: int, reason: str, act: Act) -> None:
    """Take a norm off the record, by the number that `norm list` gives. Only a chairman may.

    \b
    Example:
      rating-ledger norm revoke 57 --reason "Refused by FIDE"
    """
    act.do(lambda action: titles.revoke_norm(action, event, reason))


@command.command()
@tournament_argument
@click.argument("player", metavar="ID|NAME")
@click.argument("file", type=NEW_FILE, metavar="FILE.html")
@title_option
@event_options
@name_private_option
def certificate(
    code: str,
    player: str,
    file: Path,
    title: NormTitle,
    exemption: Exemption | None,
    kind: EventKind | None,
    name_private: bool,
) -> None:
    """Write a norm's certificate for signing, with the content of FIDE's form IT1. A guest is given by name.

    Without --name-private, it does not say who a private opponent is.

    \b
    Example:
      rating-ledger norm certificate OPEN09 1002 norm.html --title IM
    """
    with brief_reading() as view:
        found = papers.norm_certificate(view, code, player, title, exemption, kind, public=not name_private)
    write_file(file, papers.norm_paper(found, checkpoint_of(view)), formats.NORM_CERTIFICATE)
    warn(*found.doubts)
    say(f"Wrote {file}.")
