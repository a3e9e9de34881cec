"""`player search`, `show`, `history` and `duplicates`."""

import click

from cli.player.explain import explain, newcomer_parts, reissue_in_words
from cli.support.connect import brief_reading, reading
from cli.support.options import IdKind, Pool, format_option, player_argument, pool_option
from cli.support.output import Table, progress, show, warn
from cli.support.statuses import with_status_in_words
from ledger import lists, overview, players, projections

COLUMNS = "id name federation birth_year sex title fide_id rating status"


@click.command()
@click.argument("text", nargs=-1, required=True)
@pool_option
@click.option("--limit", type=click.IntRange(1), default=100, metavar="N", help="Default: 100.")
@format_option
def search(text: tuple[str, ...], pool: Pool, limit: int, output_format: str) -> None:
    """Find players by id, member code, or how the words of their name begin, in any order and without accents.

    \b
    Example:
      rating-ledger player search quill ma
    """
    with brief_reading() as view:
        ids = players.matching_ids(view, " ".join(text), codes=True)
        found = lists.summaries(view, ids[:limit], pool)
    found.sort(key=lambda player: ((player.name or "").casefold(), player.id))
    show(output_format, {"matches": len(ids), "players": found}, Table(found, COLUMNS, empty="No player matches."))
    if len(ids) > limit:
        warn(f"These are {limit} of {len(ids):,} matches. Add a word, or raise --limit.")


@click.command("show")
@player_argument
@pool_option
@format_option
def show_(number: int | str, pool: Pool, ids: IdKind | None, output_format: str) -> None:
    """Show a player's details, latest ratings and tournaments, and MP and GI where games were analysed.

    \b
    Example:
      rating-ledger player show 1001
    """
    with brief_reading() as view:
        player = overview.player_details(view, number, pool, ids)
    show(
        output_format,
        player,
        _heading(player),
        _membership(player),
        _at_fide(player),
        Table(player.ratings, "pool list rating k status total_games", "Latest lists"),
        *(part for rating in player.ratings if rating.newcomer for part in newcomer_parts(rating.newcomer)),
        Table(player.clubs, "since club region", "Clubs") if len(player.clubs) > 1 else None,
        Table(with_status_in_words(player.tournaments), "code name start pool status list", "Tournaments"),
        Table(player.analysed, "code games mp gi model engines", "Analysed games", formats={"mp": ".2f", "gi": ".1f"}),
        f"Over all of them: MP {player.mp:.2f}, GI {player.gi:.1f}." if player.analysed else None,
        rows=Table([player], f"{COLUMNS} mp gi member_code club region member_until membership"),
    )


@click.command()
@player_argument
@pool_option
@format_option
def history(number: int | str, pool: Pool, ids: IdKind | None, output_format: str) -> None:
    """Show a player's row on each list, as it was published.

    \b
    Example:
      rating-ledger player history 1001
    """
    with brief_reading() as view:
        id = projections.survivor(view.state, number, ids).id
        name, lines = view.names([id]).get(id), lists.rating_history(view, id, pool)
        revised = lists.reissues_of(view, id, pool, lines)
    signed = dict.fromkeys(("change", "correction", "adjustment"), "+")
    columns = "date rating games k status change correction adjustment"
    merged = any(line.listed_as != id for line in lines)
    note = "A list on which the id changes shows no change. `player explain` has its games." if merged else None
    if merged or output_format == "csv":
        columns += " listed_as"
    table = Table(lines, columns, "", f"Not on any {pool} list.", signed)
    data = {"id": id, "name": name, "pool": pool, "lists": lines, "reissues": revised}
    show(output_format, data, f"{name or 'Player'} ({id})", table, note, *map(reissue_in_words, revised))


@click.command()
@format_option
def duplicates(output_format: str) -> None:
    """Suggest merges: pairs with nearly the same name, whom no detail and no shared report tells apart.

    \b
    Example:
      rating-ledger player duplicates
    """
    with progress("Comparing names") as report, reading() as view:
        found = players.likely_duplicates(view, report)
    table = Table(found, "id name other_id other_name evidence", empty="No two players look alike.")
    show(output_format, {"duplicates": found}, table)


def _heading(player: "overview.PlayerDetails") -> str:
    details = [
        player.title,
        player.federation,
        player.sex,
        player.birth_year and f"born {player.birth_year}",
        player.fide_id and f"FIDE id {player.fide_id}",
        player.merged_ids and f"also known by {', '.join(map(str, player.merged_ids))}",
        player.private and "private",
        player.erased and "name erased",
    ]
    return "; ".join([f"{player.name or 'Player'} ({player.id})", *(str(detail) for detail in details if detail)])


def _membership(player: "overview.PlayerDetails") -> str:
    details = {
        "Member code": player.member_code,
        "Club": player.club,
        "Region": player.region,
        "Status": player.membership,
        "Membership until": player.member_until,
    }
    return " ".join(f"{what}: {value}." for what, value in details.items() if value)


def _at_fide(player: "overview.PlayerDetails") -> str | None:
    titles = [title for title in dict.fromkeys((player.fide_title, player.fide_womens_title)) if title]
    ratings = [f"{pool} {rating}" for pool, rating in player.fide_ratings.items() if rating]
    return f"At FIDE, {player.fide_list}: {', '.join(titles + ratings) or 'unrated'}." if player.fide_list else None


COMMANDS = [search, show_, history, explain, duplicates]
