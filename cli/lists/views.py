"""`list show`, `preview`, `diff` and `dates`."""

from datetime import date

import click

from cli.lists.parts import explain_if_empty, takes_part
from cli.support.connect import brief_reading, reading
from cli.support.options import Pool, format_option, list_date_option, one_list_options, pool_option, revision_option
from cli.support.output import Table, show, working
from ledger import lists
from ledger.common.text import counted, some

KINDS = {
    "imported": "an opening list",
    "published": "as published",
    "corrected": "as corrected",
    "preview": "a preview",
}
top_option = click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first N active players.")


@click.command("show")
@one_list_options
@top_option
@takes_part
@format_option
def show_(
    day: date | None,
    pool: Pool,
    revision: int | None,
    corrected: bool,
    top: int | None,
    wanted: "lists.ListFilter",
    output_format: str,
) -> None:
    """Show a list, highest rating first, or a selection from it with its own ranks.

    \b
    Example:
      rating-ledger list show --date 2009-09-01 --top 10
      rating-ledger list show --women --under 18
    """
    with working("Reading the list"), brief_reading() if top and not (wanted or corrected) else reading() as view:
        whole = lists.rating_list(view, pool, day, revision=revision, corrected=corrected, top=None if wanted else top)
        part = lists.part_of(view, whole, wanted, top, childrens_clubs=True) if wanted else None
        if part:
            explain_if_empty(view, part, wanted)
    _print(part or whole, output_format)


@click.command()
@pool_option
@top_option
@format_option
def preview(pool: Pool, top: int | None, output_format: str) -> None:
    """Show the next list as it would be published with what is on file. Nothing is written.

    \b
    Example:
      rating-ledger list preview --top 10
    """
    with working("Working out the list"), reading() as view:
        found = lists.preview(view, pool, top)
    _print(found, output_format)


@click.command()
@list_date_option
@pool_option
@revision_option
@format_option
def diff(day: date | None, pool: Pool, revision: int | None, output_format: str) -> None:
    """Show whom later corrections have moved on a list, which corrections, and through which tournaments.

    \b
    Example:
      rating-ledger list diff --date 2009-09-01
    """
    with working("Tracing the corrections"), reading() as view:
        found = lists.list_diff(view, pool, day, revision)
    rows = [
        vars(player) | {"published": player.before, "corrected": player.after, "why": [*map(str, player.corrections)]}
        for player in found.players
    ]
    title = f"The {pool} list of {found.date}"
    empty = f"No correction has moved anyone on the {pool} list of {found.date}."
    table = Table(rows, "id name published corrected difference also why", title, empty, {"difference": "+"})
    show(output_format, found, table)


@click.command()
@pool_option
@format_option
def dates(pool: Pool, output_format: str) -> None:
    """Show every list and revision on record, with its digest, and those that were annulled.

    \b
    Example:
      rating-ledger list dates --pool rapid
    """
    with brief_reading() as view:
        found, annulled = lists.all_lists(view, pool), lists.annulled_lists(view.state, pool)
    table = Table(
        found, "date revision imported players published by digest", empty=f"The {pool} pool has no list yet."
    )
    taken_back = Table(annulled, "date revision players published annulled annulled_by digest", "Annulled")
    show(output_format, {"lists": found, "annulled": annulled}, table, taken_back)


def _print(found: "lists.RatingList | lists.ListPart", output_format: str) -> None:
    revision = f", revision {found.revision}" if found.revision > 1 else ""
    which = f"{found.pool} list of {found.date}{revision}, {KINDS[found.kind]}"
    heading = f"The {which}: {counted(found.size, 'player')}."
    if isinstance(found, lists.ListPart):
        chosen = lists.selection_in_words(found.part)
        heading = f"A selection from the {which} ({chosen}): {found.size:,} of {counted(found.list_size, 'player')}."
    moves = [key for key in ("correction", "adjustment") if any(getattr(player, key) for player in found.players)]
    columns = " ".join(
        ["rank id name federation rating games", "k" * any(row.k for row in found.players), "status change", *moves]
    )
    full = [player for player in found.players if player.status != "preliminary"]
    preliminary = [player for player in found.players if player.status == "preliminary"]
    since = f"Since it was published: {some(found.corrections_since)}. `list diff` shows who moves."
    show(
        output_format,
        found,
        heading,
        f"Tournaments rated: {some(found.tournaments, 20, ', ')}." if found.tournaments else None,
        Table(full, columns, "Ratings", formats=dict.fromkeys(("change", "correction", "adjustment"), "+")),
        Table(preliminary, "id name federation rating change", "Preliminary ratings", formats={"change": "+"}),
        f"\nDigest {found.digest}"
        if found.digest
        else "\nThe ranks are the selection's own. Only the whole list has a digest.",
        since if found.corrections_since else None,
        rows=Table(
            found.players,
            "rank id name federation sex title birth_year fide_id rating games k status change correction adjustment",
        ),
    )


COMMANDS = [show_, preview, diff, dates]
