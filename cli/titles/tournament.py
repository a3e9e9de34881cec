"""`tournament norms`."""

from collections.abc import Iterator
from typing import Any

import click

from cli.support.connect import brief_reading
from cli.support.options import format_option
from cli.support.output import Table, show, working
from cli.support.sections import tournament_argument
from cli.titles.verdicts import EventKind, Exemption, event_options, in_words, rounds_option, tests_table
from ledger import titles, tournaments
from ledger.common.text import counted, itemised


@click.command()
@tournament_argument
@click.option("--player", metavar="ID|NAME", help="Judge one player or guest for every title, however far off.")
@event_options
@rounds_option
@format_option
def norms(
    code: str,
    player: str | None,
    exemption: Exemption | None,
    kind: EventKind | None,
    rounds: int | None,
    output_format: str,
) -> None:
    """Find the norms that were made, narrowly missed or are still within reach, with every test. Guests too.

    FIDE's ratings and titles as of the event are used. Exemptions a and d are worked out, and nothing is recorded.

    \b
    Example:
      rating-ledger tournament norms MASTERS09
    """
    with working("Judging"), brief_reading() as view:
        tournament = view.state.tournament(tournaments.code_for_report(view.state, code, None))
        certified = titles.norm_lines(view, titles.on_record(view.state, code=tournament.code))
        found: titles.TournamentNorms[Any]
        if tournament.now.registration.pool != "solving":
            found = titles.tournament_norms(view, code, exemption, kind, rounds, player)
            verdicts, columns = _players(found.norms), "games score average performance credited"
        elif player or exemption or kind or rounds:
            raise click.UsageError("--player, --exemption, --kind and --rounds are not for solving events.")
        else:
            found = titles.solving_norms(view, code)
            verdicts, columns = _solvers(found.norms), "score performance"
    show(
        output_format,
        vars(found) | {"on_record": certified},
        *_about(found),
        *verdicts,
        Table(certified, "event id name title credited on revoked in_doubt", "On record"),
        itemised("\nFor staff to confirm:", found.to_confirm),
        rows=Table(found.norms, f"id name title norm near_miss {columns} fails lacking"),
    )


def _about(found: "titles.TournamentNorms[Any]") -> Iterator[str]:
    made, near = sum(verdict.norm for verdict in found.norms), sum(verdict.near_miss for verdict in found.norms)
    edition = f", by the title regulations of {found.edition}" if found.edition else ""
    yield f"{found.code}: {found.name}{edition}"
    yield f"{counted(made, 'norm')}{' so far' * (not found.final)}, and {near} narrowly missed."
    yield from (f"The event can give no norm. {obstacle}" for obstacle in found.obstacles)
    if abroad := found.from_abroad:
        yield (
            f"Exemption d {'applies' if found.exemption == 'd' else 'does not apply'}. The fewest in any round: "
            f"{counted(abroad.players, 'rated player')} from abroad, {counted(abroad.federations, 'federation')}, "
            f"{abroad.titled} titled GM, IM, WGM or WIM."
        )


def _who(verdict: "titles.PlayerVerdict | titles.SolverVerdict") -> str:
    return f"\n{verdict.name or 'Player'} ({verdict.id or 'guest'})"


def _players(verdicts: list["titles.PlayerVerdict"]) -> Iterator[str | Table]:
    for verdict in verdicts:
        yield from (_who(verdict), *in_words(verdict))
        if not verdict.outlook:
            yield tests_table(verdict.tests)


def _solvers(verdicts: list["titles.SolverVerdict"]) -> Iterator[str | Table]:
    for verdict in verdicts:
        outcome = f"Candidate for a solving {verdict.title} norm." if verdict.norm else f"No {verdict.title} norm."
        yield from (_who(verdict), outcome, tests_table(verdict.tests))
