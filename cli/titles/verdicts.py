"""Verdicts on norms in words, and the options that commands about norms share."""

from collections.abc import Iterator
from typing import Literal, get_args

import click

from cli.support.options import together
from cli.support.output import Table
from ledger import titles
from ledger.common.text import counted, itemised, listed

# The library has these too, but importing it takes longer than --help may.
NormTitle = Literal["GM", "IM", "WGM", "WIM"]
Exemption = Literal["a", "b", "c", "d"]
EventKind = Literal["team-championship", "world-cup"]

title_option = click.option(
    "--title", type=click.Choice(get_args(NormTitle), case_sensitive=False), metavar="GM|IM|WGM|WIM", required=True
)
event_options = together(
    click.option(
        "--exemption",
        type=click.Choice(get_args(Exemption), case_sensitive=False),
        help="From the tests of federations: a national final, b national team championship, c zonal, d large Swiss.",
    ),
    click.option(
        "--kind", type=click.Choice(get_args(EventKind)), help="A world or continental event that needs fewer games."
    ),
)
rounds_option = click.option(
    "--rounds", type=click.IntRange(1, 50), metavar="N", help="The number of rounds, for an event that is not over."
)


def in_words(verdict: "titles.NormVerdict") -> Iterator[str]:
    yield titles.headline(verdict)
    if (outlook := verdict.outlook) and outlook.needs:
        needs = titles.needs(verdict)
        yield itemised("Any one of these will do:", needs) if len(outlook.needs) > 1 else needs[0]
        if lacking := [titles.lack_in_words(verdict.title, key, short) for key, short in outlook.opponents.items()]:
            yield f"In the {counted(outlook.games_left, 'game')} left it also needs {listed(lacking)}."
    if verdict.ignored:
        yield f"Ignored: round{'s' * (len(verdict.ignored) > 1)} {listed(verdict.ignored)}."
    yield from verdict.remarks


def tests_table(tests: list["titles.TestLine"], title: str = "") -> Table:
    rows = [
        {"article": test.article, "test": test.what, "figure": test.figure, "needed": test.needed}
        | {"verdict": "passes" if test.passed else "FAILS", "note": "limit unconfirmed" * test.unconfirmed}
        for test in tests
    ]
    return Table(rows, "article test figure needed verdict note", title)
