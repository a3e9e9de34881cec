"""`tournament show`, `list` and `calendar`."""

from datetime import date
from operator import attrgetter

import click

from cli.support.connect import brief_reading
from cli.support.options import DATE, POOLS, Pool, format_option, together
from cli.support.output import Table, show
from cli.support.sections import tournament_argument
from cli.support.statuses import status_in_words, with_status_in_words
from cli.titles.tournament import norms
from cli.tournament.screen import screen
from cli.tournament.tables import honours, standings, stats
from ledger import explanations, tournaments

STATUSES = ["registered", "rejected", "cancelled", "reported", "declined", "rated", "history"]
any_pool_option = click.option("--pool", type=click.Choice(POOLS), help="Default: every pool.")
span_options = together(
    click.option("--from", "since", type=DATE, help="Only those that end on or after this day."),
    click.option("--until", type=DATE, help="Only those that start on or before this day."),
)


@click.command("show")
@tournament_argument
@format_option
def show_(code: str, output_format: str) -> None:
    """Tell a tournament's story, the list that it makes, and each player's figures after any corrections.

    \b
    Example:
      rating-ledger tournament show OPEN09
    """
    with brief_reading() as view:
        t = explanations.tournament_details(view, code)
    about = [
        t.congress and f"a section of {t.congress}",
        f"{t.start} to {t.end}",
        t.pool,
        t.pool != "solving" and not t.sections and t.system,
        t.official and "official",
        t.place,
        t.time_control,
        t.organiser and f"organised by {t.organiser}",
        t.series and f"series {t.series}",
        t.host and f"host federation {t.host}",
        t.abroad and "members' games abroad",
        t.home_white and f"boards on which the home team has White: {t.home_white}",
        t.arbiter and f"chief arbiter {t.arbiter}",
    ]
    columns = "id name rating k games score expected change first_rating"
    # The change is the whole event's, so it stands beside the rating with which the player began it.
    rows = [vars(p) | {"rating": p.start_rating} for p in t.players]
    if any(p.rating_after is not None for p in t.players):
        columns = columns.replace("first_rating", "rating_after")
    columns += " not_counted" * any(p.not_counted for p in t.players)
    formats, headings = {"expected": ".2f", "change": "+.2f"}, {"first_rating": "Result worth"}
    players = Table(rows, columns, "Players", formats=formats, headings=headings)
    of_sections = "name code start end pool system players games status list"
    show(
        output_format,
        t,
        f"{t.code}: {t.name}",
        ", ".join(str(detail) for detail in about if detail),
        f"Status: {status_in_words(t)}{', with an appeal open' * t.appeal_open}. {t.outlook}",
        f"Open steps: {', '.join(t.open_steps)}.",
        *t.notes,
        line_in_words(t.line),
        Table(with_status_in_words(t.sections), of_sections, "Sections"),
        Table(t.story, "event on by what reason", "Story"),
        Table(t.parts, "part start end rounds ratings_from list" + " match" * any(p.card for p in t.parts), "Report"),
        players,
        Table(t.guests, "part name rating", "Guests"),
        rows=Table(t.sections, of_sections) if t.sections and not t.players else players,
    )


@click.command("list")
@any_pool_option
@click.option("--status", type=click.Choice(STATUSES))
@span_options
@click.option("--sections", "by_section", is_flag=True, help="A line for each section, in place of its congress.")
@format_option
def list_(
    pool: Pool | None, status: str | None, since: date | None, until: date | None, by_section: bool, output_format: str
) -> None:
    """List the tournaments, with their status and the list that each makes.

    \b
    Example:
      rating-ledger tournament list --status reported
    """
    with brief_reading() as view:
        found = tournaments.tournaments(view, pool, status, since, until, by_section)
    status_of = status_in_words if output_format == "table" else attrgetter("status")
    rows = [
        vars(t) | {"status": status_of(t), "sections": ", ".join(f"{s.name} ({status_of(s)})" for s in t.sections)}
        for t in found
    ]
    columns = "code name start end pool system status list" + " sections" * any(t.sections for t in found)
    table = Table(rows, columns, empty="No tournament matches.")
    show(output_format, {"tournaments": found}, table)


@click.command()
@any_pool_option
@span_options
@click.option("--upcoming", is_flag=True, help="Only those that have not ended.")
@format_option
def calendar(pool: Pool | None, since: date | None, until: date | None, upcoming: bool, output_format: str) -> None:
    """Show the public calendar: every registered tournament, and whether it is to be rated.

    \b
    Example:
      rating-ledger tournament calendar --upcoming
    """
    with brief_reading() as view:
        if upcoming:
            since = max(since or date.min, view.today)
        found = tournaments.tournaments(view, pool, None, since, until)
    brief = "start end code name place prospect list expected_list"
    whole = (
        "start end code name place pool time_control status to_be_rated prospect expected_list report_by list held_list"
    )
    table = Table(found, brief, empty="The calendar is empty for those days.")
    held = [f"The list of {day} is on hold." for day in sorted({one.held_list for one in found if one.held_list})]
    show(output_format, {"tournaments": found}, table, *held, rows=Table(found, whole))


def line_in_words(line: "explanations.FittedLine | None") -> str | None:
    if line is None:
        return None
    return (
        f"Fitted on {line.solvers} solvers: AveRat {line.ave_rat:.2f}, AveSco {line.ave_sco:.4f}, "
        f"VarRat {line.var_rat:.2f}, Covar {line.covar:.4f}, slope {line.fitted_slope:.6f}.\n"
        + (f"{line.note}\n" if line.note else "")
        + f"Expected score = {line.slope:.6f} × rating {'−' if line.intercept < 0 else '+'} {abs(line.intercept):.4f}"
    )


COMMANDS = [show_, list_, calendar, standings, honours, stats, screen, norms]
