"""`rules compare`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from cli.support.connect import checkpoint_of, reading, write_file
from cli.support.options import NEW_FILE, Pool, format_option, pool_option
from cli.support.output import Table, progress, show, warn
from ledger import formats, overview, papers, rules

CURRENT = "current"
FORMATS = {"error": ".5f", "difference": ".5f", "margin": ".5f", "drift": "+.1f", "unrated_share": ".1%"}


@click.command("compare")
@click.argument("sources", metavar="BOOK...", nargs=-1, required=True)
@pool_option
@click.option("--out", type=NEW_FILE, metavar="FILE.html", help="Also write it as a paper, with charts.")
@format_option
def command(sources: tuple[str, ...], pool: Pool, out: Path | None, output_format: str) -> None:
    """Show how well each rule book would have predicted the ledger's games. Nothing is written to the ledger.

    A BOOK is a TOML file, the name of a shipped book, or `current` for the ledger's own.

    \b
    Example:
      rating-ledger rules compare current us-chess irish --out books.html
    """
    with progress("Reports predicted") as report, reading() as view:
        found = overview.compare_books(view, _books(sources, view.state.book), pool, report)
    words = overview.comparison_in_words(found)
    warn(*words.warnings)
    if out:
        write_file(out, papers.comparison_paper(found, checkpoint_of(view)), formats.COMPARISON_PAPER, public=True)
        click.echo(f"Wrote {out}.", err=True)
    show(output_format, found, *_for_a_reader(found, words), rows=_for_a_spreadsheet(found))


def _books(sources: Sequence[str], current: "rules.RuleBook") -> dict[str, "rules.RuleBook"]:
    """By the book's own name. Where that could be taken for another book, by its file's name or else its path."""
    for source, times in Counter(sources).items():
        if times > 1:
            warn(f"{source} is given more than once, and is compared once.")
    books = {s: current if s == CURRENT else formats.load(s, current, warn=warn) for s in dict.fromkeys(sources)}
    taken = Counter([CURRENT, current.name, *formats.SHIPPED, *books, *(book.name for book in books.values())])
    taken.update(Path(source).name for source in books if Path(source).name != source)
    return {
        next((name for name in (book.name, Path(source).name) if taken[name] == 1), source): book
        for source, book in books.items()
    }


def _for_a_reader(found: "overview.BookComparison", words: "overview.ComparisonInWords") -> Iterator[str | Table]:
    yield words.scope
    for own in words.groups:
        yield f"\n{own.title}\n{own.about}\n{own.finding}"
        if own.group.games:
            yield Table(own.group.books, "name error margin", formats=FORMATS, headings={"name": "Book"})
        pairs = [vars(pair) | {"verdict": words.verdicts[pair.verdict]} for pair in own.group.differences]
        headings = {"lower": "Lower error", "higher": "Higher error"}
        yield Table(pairs, "lower higher difference margin verdict", "Differences", formats=FORMATS, headings=headings)
    headings = {"name": "Book", "could_predict": "Games it could predict", "unrated_share": "Share"}
    columns = "name could_predict drift unrated unrated_share"
    yield Table(found.books, columns, "Drift, and members left unrated", formats=FORMATS, headings=headings)
    yield from (f"\n{note}" for note in (words.error, words.margins, words.drift))


def _for_a_spreadsheet(found: "overview.BookComparison") -> Table:
    """A row for each book in each group of games."""
    rows = [
        vars(book) | vars(own) | {"group": group.name, "games": group.games, "events": group.events}
        for group in found.groups
        for book, own in zip(found.books, group.books, strict=True)
    ]
    return Table(rows, "group name games events error margin could_predict drift unrated unrated_share")
