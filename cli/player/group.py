"""`player`: merges, assigned ratings and erasure. The other commands are in `members`, `register` and `views`."""

from datetime import date
from pathlib import Path

import click

from cli.player import members, register, views
from cli.support.connect import Act, finish_erasure, writes
from cli.support.options import (
    DATE,
    FILE,
    PLAYER,
    IdKind,
    Pool,
    column_option,
    encoding_option,
    ids_option,
    optional_reason_option,
    player_argument,
    pool_option,
    reason_option,
)
from cli.support.output import say_headings
from cli.titles.title import certificate
from ledger import lists, players


@click.group("player", commands=[*views.COMMANDS, *register.COMMANDS, *members.COMMANDS, certificate])
def command() -> None:
    """Keep the register of players, and explain their ratings.

    An ID is the ledger's id, a FIDE id, a member code or an id that was merged.

    \b
    Example:
      rating-ledger player search quill
    """


@command.command()
@click.argument("duplicate", type=PLAYER)
@click.option("--into", type=PLAYER, required=True, help="The id that survives.")
@reason_option
@ids_option
@writes
def merge(duplicate: int | str, into: int | str, reason: str, ids: IdKind | None, act: Act) -> None:
    """Make a duplicate's id an alias of another, and join their games. This is a correction.

    The survivor takes the details that it lacks, such as a birth year.

    \b
    Example:
      rating-ledger player merge 90000000001 --into 1001 --reason "Entered twice" --dry-run
    """
    act.do(lambda action: players.merge(action, duplicate, into, reason, ids))


@command.command()
@click.argument("duplicate", type=PLAYER)
@optional_reason_option
@ids_option
@writes
def unmerge(duplicate: int | str, reason: str | None, ids: IdKind | None, act: Act) -> None:
    """Undo a merge. The survivor gives back the details that it took, unless they have been changed since.

    \b
    Example:
      rating-ledger player unmerge 90000000001 --reason "They are father and son"
    """
    act.do(lambda action: players.unmerge(action, duplicate, reason, ids))


@command.command()
@click.argument("number", metavar="[ID]", type=PLAYER, required=False)
@click.option("--rating", type=click.IntRange(1, 4000), metavar="N", help="The rating from elsewhere.")
@click.option(
    "--total-games",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    help="The games behind it. Default: those on record, else established.",
)
@click.option("--file", type=FILE, help="Many players: a list with the columns id and rating.")
@click.option("--floor", type=click.IntRange(0, 4000), metavar="N", help="Under us-chess: a floor. 0 ends it.")
@click.option("--take-back", is_flag=True, help="Undo the player's assignment from that list.")
@click.option("--from", "day", type=DATE, metavar="LIST", required=True, help="The first list on which it holds.")
@reason_option
@pool_option
@ids_option
@column_option
@encoding_option
@writes
def assign(
    number: int | str | None,
    rating: int | None,
    total_games: int | None,
    file: Path | None,
    floor: int | None,
    take_back: bool,
    day: date,
    reason: str,
    pool: Pool,
    ids: IdKind | None,
    columns: dict[str, str],
    encoding: str | None,
    act: Act,
) -> None:
    """Give a member a rating from elsewhere. The list shows it as a first rating or an adjustment.

    For a list that is already published, this is a correction.

    \b
    Example:
      rating-ledger player assign 1001 --rating 1980 --from 2009-11-01 --reason "Moved here from abroad"
    """
    if floor is not None:
        if not number or rating or file or take_back or total_games is not None:
            raise click.UsageError("Give --floor with an ID, and without a rating, games, a file or --take-back.")
        act.do(lambda action: lists.set_floor(action, pool, day, number, floor, reason, ids))
    elif file and not (number or rating or take_back):
        source = lists.opening_list(file, pool, encoding=encoding, columns=columns)
        say_headings(source.file.headings)
        act.do(lambda action: lists.assign_from_file(action, pool, day, source, reason, ids))
    elif number and take_back and not (rating or file):
        act.do(lambda action: lists.take_back(action, pool, day, number, reason, ids))
    elif number and rating and not (take_back or file):
        act.do(lambda action: lists.assign_one(action, pool, day, number, rating, total_games, reason, ids))
    else:
        raise click.UsageError("Give an ID with --rating or --take-back, or give --file alone.")


@command.command()
@player_argument
@reason_option
@click.option("--confirm", metavar="NUMBER", multiple=True, help="Also erase this text, as an earlier run listed it.")
@click.option("--name", "names", multiple=True, help="A name to look for: a nickname, or that of an erased player.")
@click.option("--only-as-guest", is_flag=True, help="Erase only guests of that name, and keep the player.")
@writes
def erase(
    number: int | str,
    reason: str,
    confirm: tuple[str, ...],
    names: tuple[str, ...],
    only_as_guest: bool,
    ids: IdKind | None,
    act: Act,
) -> None:
    """Remove for good a player's names, and every text that is about them or has their full name. Figures stay.

    Texts that have only the surname, or may be a namesake's, are listed for you to --confirm. That option and
    --name may be repeated.
    It cannot be undone, and does not reach backups, exports or files that were sent out.

    \b
    Example:
      rating-ledger player erase 1001 --reason "Request of 3 May, letter 41" --dry-run
    """
    act.do(
        lambda action: players.erase(
            action, number, reason, ids, names=names, confirmed=confirm, only_as_guest=only_as_guest
        )
    )
    finish_erasure(act)
