"""`title`, and `player certificate`."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import click

from cli.support.connect import Act, brief_reading, checkpoint_of, reading, write_file, writes
from cli.support.options import (
    DATE,
    NEW_FILE,
    IdKind,
    Pool,
    format_option,
    optional_reason_option,
    player_argument,
    reason_option,
)
from cli.support.output import Table, progress, say, show, working
from ledger import formats, lists, papers, projections, titles
from ledger.messages import Message

pool_option = click.option(
    "--pool", type=click.Choice(["standard", "solving"]), default="standard", help="Default: standard."
)


@click.group("title")
def command() -> None:
    """Find who has earned a title, and keep titles on record.

    \b
    Example:
      rating-ledger title candidates
    """


@command.command()
@pool_option
@click.option(
    "--since", type=DATE, help="Look for mid-period ratings from this day on. Default: the last year of lists."
)
@format_option
def candidates(pool: Pool, since: date | None, output_format: str) -> None:
    """Show who has earned a title that they do not hold, and what those with a norm still lack.

    \b
    Example:
      rating-ledger title candidates
    """
    with progress("Lists read") as step, reading() as view:
        latest = max((publication.date for publication in view.state.lists(pool)), default=view.today)
        found = titles.candidates(view, pool, since or latest - timedelta(365), step)
        note = titles.CANDIDATES_ONLY if pool == "solving" else titles.rating_note(view.state)
    show(
        output_format,
        {"candidates": found, "note": note},
        Table([c for c in found if c.complete], "id name title kind rating", "Earned", "Nobody has a title to claim."),
        Table([c for c in found if not c.complete], "id name title rating missing", "On the way"),
        Message("\n", note),
        rows=Table(found, "id name title kind complete rating missing"),
    )


@command.command("progress")
@player_argument
@pool_option
@format_option
def progress_(number: int | str, pool: Pool, ids: IdKind | None, output_format: str) -> None:
    """Show a player's titles and norms, and each condition of the titles above them.

    \b
    Example:
      rating-ledger title progress 1002
    """
    with working("Reading the player's games"), reading() as view:
        id, is_solving = projections.survivor(view.state, number, ids).id, pool == "solving"
        (found,) = titles.solvers_progress(view, id) if is_solving else titles.progress_of(view, [id])
        own_ids = projections.ids_of(id, projections.survivors(view.state))
        waiting = list(titles.uncertified(view, [] if is_solving else view.state.tournaments_of(own_ids), id))
        note = titles.CANDIDATES_ONLY if is_solving else titles.rating_note(view.state)
    conditions = Table(list(_conditions(found)), "title article condition met so_far", "Conditions")
    show(
        output_format,
        vars(found) | {"uncertified": waiting, "note": note},
        f"{found.name or 'Player'} ({found.id})",
        *(f"The conditions for {towards.title} are met." for towards in found.progress if towards.complete),
        Table(found.titles, "title since direct conditional national", "Titles", "No title." * (not is_solving)),
        Table(found.norms, "event title tournament code end credited revoked in_doubt", "Norms on record"),
        Table(waiting, "title code end credited", "Norms that count once they are certified"),
        conditions,
        Message("\n", note),
        rows=conditions,
    )


def _conditions(found: "titles.TitleProgress") -> Iterator[dict[str, object]]:
    for towards in reversed(found.progress):
        yield from (vars(one) | {"title": towards.title, "condition": one.what} for one in towards.conditions)


@command.command()
@player_argument
@click.argument("title")
@click.option("--since", type=DATE, help="The day from which it is held. Default: the entry's date.")
@click.option("--direct", is_flag=True, help="Won at a championship. It is conditional until its rating is reached.")
@click.option("--unconditional", is_flag=True, help="A direct title needs no rating, or it was reached elsewhere.")
@optional_reason_option
@writes
def award(number: int | str, title: str, since: date | None, act: Act, **stated: Any) -> None:
    """Record that a player holds a title: one that FIDE has confirmed, or a national one. Only a chairman may.

    \b
    Example:
      rating-ledger title award 1002 IM --since 2009-10-18
    """
    act.do(lambda action: titles.award(action, number, title, since, **stated))


@command.command()
@player_argument
@click.argument("title")
@click.option("--since", type=DATE, help="The day from which it is not held. To undo a slip, give the award's.")
@reason_option
@writes
def revoke(number: int | str, title: str, since: date | None, reason: str, ids: IdKind | None, act: Act) -> None:
    """Take a title away. Lists from before that day keep it. Only a chairman may.

    \b
    Example:
      rating-ledger title revoke 1002 IM --reason "Decision of FIDE"
    """
    act.do(lambda action: titles.revoke_title(action, number, title, reason, since, ids))


@command.command()
@click.option("--on", "day", type=DATE, help="Default: today.")
@format_option
def rules(day: date | None, output_format: str) -> None:
    """Show the title regulations in force on a day. Values for which no source was found are marked.

    \b
    Example:
      rating-ledger title rules --on 2009-06-30
    """
    with brief_reading() as view:
        edition = titles.title_rules(view.state.book, day or view.today)
    found, doubted = lists.rules_of(edition), "effective" in edition.unconfirmed
    rows = [vars(rule) | {"value": _value(rule.value), "note": "unconfirmed" * rule.unconfirmed} for rule in found]
    show(
        output_format,
        {"effective": edition.effective, "effective_unconfirmed": doubted, "source": edition.source, "rules": found},
        f"The edition of {edition.effective or 'the beginning'}{' (date unconfirmed)' * doubted}.",
        edition.source and f"Source: {edition.source}",
        Table(rows, "key value note meaning", "Rules"),
    )


def _value(value: Any) -> str:
    """A share, a figure for each title, or a plain value."""
    if not isinstance(value, tuple):
        return str(value).lower()
    if value and isinstance(value[0], int):
        return "{} in {}".format(*value)
    return ", ".join(f"{title} {figure}" for title, figure in value)


@click.command()
@player_argument
@click.argument("file", type=NEW_FILE, metavar="FILE.html")
def certificate(number: int | str, file: Path, ids: IdKind | None) -> None:
    """Write a certificate of a player's ratings, peaks, titles and norms.

    \b
    Example:
      rating-ledger player certificate 1002 certificate.html
    """
    with brief_reading() as view:
        found = papers.rating_certificate(view, number, ids)
    write_file(file, papers.rating_paper(found, checkpoint_of(view)), formats.RATING_CERTIFICATE)
    say(f"Wrote {file}.")
