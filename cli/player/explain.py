"""`player explain`."""

from collections.abc import Iterator
from datetime import date

import click

from cli.lists.views import KINDS
from cli.support.connect import brief_reading, reading
from cli.support.options import IdKind, Pool, format_option, one_list_options, player_argument
from cli.support.output import Table, show, working
from cli.tournament.views import line_in_words
from ledger import explanations, lists

Parts = Iterator[str | Table | None]


@click.command()
@player_argument
@one_list_options
@format_option
def explain(
    number: int | str,
    day: date | None,
    pool: Pool,
    revision: int | None,
    corrected: bool,
    ids: IdKind | None,
    output_format: str,
) -> None:
    """Show every step from the previous list to a player's rating on this one, which may be the next.

    \b
    Example:
      rating-ledger player explain 1001 --date 2009-09-01
    """
    with working("Working it out"), reading() if day or revision or corrected else brief_reading() as view:
        found = explanations.explain(view, number, pool, day, revision=revision, corrected=corrected, kind=ids)
    steps = Table(found.steps, "what points", "The sum", formats={"points": "+.2f"})
    k = f", K {found.k}" if found.k else ""
    show(
        output_format,
        found,
        f"{found.name or 'Player'} ({found.id}) on the {pool} list of {found.date}, {KINDS[found.kind]}",
        *(part for event in found.tournaments for part in _event_parts(event)),
        *(newcomer_parts(found.newcomer) if found.newcomer else ()),
        *map(reissue_in_words, found.reissues),
        steps,
        "\nNot on the list." if found.rating is None else f"\nRating {found.rating}, {found.status}{k}",
        rows=steps,
    )


def newcomer_parts(newcomer: "explanations.NewcomerProgress") -> Parts:
    columns = "code end games score average figure not_counted"
    empty = "\nNo result towards a first rating yet."
    yield Table(newcomer.results, columns, "Towards a first rating", empty, {"average": ".2f"})
    if newcomer.figure is not None:
        yield f"Counted: {newcomer.games} of {newcomer.games_needed}. Figure {newcomer.figure}. {newcomer.method}"
    if newcomer.missing:
        yield f"Still missing: {newcomer.missing}."
    yield newcomer.conditions


def reissue_in_words(reissue: "lists.Reissue") -> str:
    why = [*map(str, reissue.corrections), *(f"{code} was taken in" for code in reissue.added)]
    moved = f"{reissue.before or 'no rating'} to {reissue.after or 'no rating'}"
    return (
        f"\nThe list of {reissue.date} was reissued. Revision {reissue.revision}, of {reissue.published}, "
        f"moved the rating from {moved}: {'; '.join(why)}."
    )


def _event_parts(event: "explanations.EventExplanation") -> Parts:
    yield f"\n{event.code}{f', {event.covers}' if event.covers else ''}: {event.name}, from {event.start}"
    if event.rating is not None:
        source = f"from the list of {event.rating_list}" if event.rating_list else "after the event before"
        yield f"Rating {event.rating}, {source}{' as corrected' * event.rating_corrected}."
        yield f"K {event.k}: {event.k_reason}." if event.k_reason else None
    yield from event.notes
    if event.rating and event.games and not event.working:
        yield "Opponents' ratings are from the same list, unless another source is shown."
    yield line_in_words(event.line)
    yield from (*event.private_working, *event.working)
    games = [
        vars(game)
        | {"name": game.opponent_name, "rating": game.opponent_rating}
        | {"from": None if game.rating_source == str(event.rating_list) else game.rating_source}
        | {"limit": game.counted_gap if game.counted_gap != game.gap else None}
        for game in event.games
    ]
    columns = "round opponent name rating from gap limit expected score change left_out"
    yield Table(games, columns, formats={"gap": "+", "limit": "+", "expected": ".2f", "change": "+.2f"})
    if event.rating_after is not None:
        yield f"Rating after the event: {event.rating_after}."
    elif event.change is not None:
        yield f"{event.k} × ({event.score:g} − {event.expected:.6g}) = {event.change:+.2f}"
    elif event.first_rating is not None:
        yield f"A score of {event.score:g} gives the figure {event.first_rating}."
