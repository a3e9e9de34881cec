"""`player list` and `player export`: the whole register."""

from pathlib import Path
from typing import Any

import click

from cli.support.connect import reading, write_file
from cli.support.options import NEW_FILE, POOLS, Pool, childrens_clubs_option, format_option, pool_option
from cli.support.output import Table, say, show, warn, working
from ledger import formats, lists, players, projections, publication
from ledger.common.text import clean, counted, some

# The library has these too, but importing it takes longer than --help may.
PROGRAMS = ("swiss-manager", "sharly-chess", "spreadsheet")
COLUMNS = "id name birth_year member_code club member_until membership"
ONLY_IN_CSV = "region federation sex title fide_id private"


@click.command("list")
@click.option("--club", metavar="NAME", help="Only this club's players.")
@click.option("--members", is_flag=True, help="Only today's paid-up members.")
@click.option("--lapsed", is_flag=True, help="Only those whose membership has ended.")
@click.option("--unrated", is_flag=True, help="Only those who have no rating on the latest lists.")
@click.option("--pool", type=click.Choice(POOLS), help="Look only at this pool's ratings. Default: every pool's.")
@format_option
def list_(club: str | None, members: bool, lapsed: bool, unrated: bool, pool: Pool | None, output_format: str) -> None:
    """Show the register today, with each player's club, membership and ratings. It names private players too.

    \b
    Example:
      rating-ledger player list --lapsed --club "Harbour Rooks"
      rating-ledger player list --members --unrated --format csv
    """
    if members and lapsed:
        raise click.UsageError("Give --members or --lapsed, or neither for everyone.")
    club = None if club is None else clean(club, "club")
    with working("Reading the register"), reading() as view:
        membership: Any = "member" if members else "lapsed" if lapsed else None
        found = lists.register_today(view, club=club, membership=membership, unrated=unrated, pool=pool)
        pools, today = " ".join([pool] if pool else view.state.pools_in_use()), view.today
        if not found:
            _explain_nobody(view, club, members or lapsed)
    rows = [vars(player) | player.ratings for player in found]
    show(
        output_format,
        {"date": today, "players": found},
        Table(rows, f"{COLUMNS} {pools}"),
        f"{counted(len(found), 'player')} on {today}.",
        rows=Table(rows, f"{COLUMNS} {pools} {ONLY_IN_CSV}"),
    )


def _explain_nobody(view: "projections.View", club: str | None, by_membership: bool) -> None:
    clubs = players.distinct_places(member.club for member in players.memberships(view, view.today).values())
    if club and players.place_key(club) not in map(players.place_key, clubs):
        warn(f"Nobody is in a club of that name. The clubs on record: {some(clubs, 30) or 'none'}.")
    if by_membership and not players.first_membership_day(view.state):
        warn("No membership is on record. `player import` takes it from the column member_until.")


@click.command()
@click.argument("file", type=NEW_FILE)
@click.option("--for", "program", type=click.Choice(PROGRAMS), required=True, help="The program that is to load it.")
@pool_option
@click.option("--name-private", is_flag=True, help="Name private players too.")
@childrens_clubs_option
def export(file: Path, program: Any, pool: Pool, name_private: bool, childrens_clubs: bool) -> None:
    """Write the register for a pairing program: unrated players too, with club and membership.

    Swiss-Manager's file is .txt, Sharly Chess's is .csv, and a spreadsheet is .csv or .xlsx. Only your account can
    read it. A private player keeps only the id and rating. Erased and deceased players are left out.

    \b
    Example:
      rating-ledger player export players.txt --for swiss-manager
      rating-ledger player export players.xlsx --for spreadsheet --pool rapid
    """
    kinds, suffix = publication.PROGRAM_KINDS[program], file.suffix.lower().removeprefix(".")
    kind = next((kind for kind in kinds if kind == suffix), None)
    if not kind and suffix in (*publication.KINDS, "xls", "ods"):
        raise click.UsageError(f"With --for {program}, end the name in .{' or .'.join(kinds)}.")
    with working(f"Writing {file.name}"):
        with reading() as view:
            found = publication.players_file(
                view, program, pool, kind=kind, public=not name_private, childrens_clubs=childrens_clubs
            )
        write_file(file, found.data, formats.PLAYERS)
    warn(*found.cautions)
    say(
        f"Wrote {file}: {counted(found.players, 'player')}, {found.unrated:,} of them unrated, with the ratings of the "
        f"{pool} list of {found.list_date}."
    )


COMMANDS = [list_, export]
