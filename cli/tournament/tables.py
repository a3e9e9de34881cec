"""`tournament standings`, `honours` and `stats`."""

from collections.abc import Iterator, Sequence

import click

from cli.stats import model_option
from cli.support.connect import brief_reading
from cli.support.options import format_option
from cli.support.output import Table, show
from cli.support.sections import tournament_argument
from ledger import analysis, reports

Row = dict[str, object]
STATS = "id name rating games score average performance performance_kind fide_performance unrated_opponents unplayed"


@click.command()
@tournament_argument
@click.option("--teams", is_flag=True, help="Only the teams' table. CSV has the players' unless this is given.")
@format_option
def standings(code: str, teams: bool, output_format: str) -> None:
    """Show the places of players and teams, round by round.

    A cell such as 12w1 is a win with White against number 12; + and - are forfeits. = after a place means shared.

    \b
    Example:
      rating-ledger tournament standings SOLVE09
    """
    with brief_reading() as view:
        found = reports.tournament_standings(view, code)
    for_reader = output_format == "table"
    team_table = _team_table(found, for_reader, empty="This tournament has no team standings." * teams)
    tables = [team_table] if teams else [_player_table(found, for_reader), team_table]
    show(output_format, found, f"{found.code}: {found.name}", *found.notes, *tables)


@click.command()
@click.argument("series", required=False)
@format_option
def honours(series: str | None, output_format: str) -> None:
    """List a series' individual and team winners, year by year. Without SERIES, list the series.

    \b
    Example:
      rating-ledger tournament honours "Solving Championship"
    """
    if series is None:
        with brief_reading() as view:
            known = reports.all_series(view)
        table = Table(known, "series tournaments first_year last_year", empty="No tournament is in a series.")
        show(output_format, {"series": known}, table)
        return
    with brief_reading() as view:
        found = reports.honours(view, series)
    rows = [row for honour in found.tournaments for row in _honour_rows(honour)]
    show(output_format, found, found.series, Table(rows, "year code title id winner points joint note"))


@click.command()
@tournament_argument
@model_option
@format_option
def stats(code: str, model: str, output_format: str) -> None:
    """Give each player's TPR or CPR beside FIDE's performance, and MP and GI after `stats attach`.

    \b
    Example:
      rating-ledger tournament stats MASTERS09
    """
    with brief_reading() as view:
        found = analysis.tournament_stats(view, code, model)
    # Shorter headings than the fields' names, so that the table fits a terminal.
    rows = [
        vars(p)
        | {"kind": p.performance_kind, "fide": p.fide_performance, "left_out": p.unrated_opponents + p.unplayed}
        | {"rank": p.performance_rank}
        for p in sorted(found.players, key=lambda p: p.performance_rank is None)
    ]
    columns = "rank id name rating games score average performance kind fide left_out"
    formats = {"average": ".0f", "performance": ".0f", "mp": ".2f", "gi": ".1f"}
    show(
        output_format,
        found,
        f"{found.code}: {found.name}",
        *found.notes,
        None if found.analysed else "MP and GI need evaluations, which `stats attach` adds.",
        Table(rows, columns + " analysed mp gi" * bool(found.analysed), "Players, by performance", formats=formats),
        rows=Table([vars(p) | {"model": found.model} for p in found.players], f"{STATS} analysed mp gi model"),
    )


def _player_table(found: "reports.Standings", for_reader: bool) -> Table:
    rows = [
        vars(row) | _by_round(found, row.scores or [cell and cell.text for cell in row.cells]) for row in found.players
    ]
    first = "place shared id" if found.pool == "solving" else "number place shared id"
    return _table(found, rows, f"{first} name rating team {{}} points minutes", "Players", for_reader)


def _team_table(found: "reports.Standings", for_reader: bool, empty: str) -> Table:
    rows = [vars(row) | _by_round(found, row.scores) for row in found.teams]
    return _table(found, rows, "place shared team {} match_points points", "Teams", for_reader, empty)


def _by_round(found: "reports.Standings", values: Sequence[object]) -> Row:
    return {f"r{number}": value for number, value in zip(found.rounds, values, strict=True)}


def _table(
    found: "reports.Standings", rows: list[Row], columns: str, title: str, for_reader: bool, empty: str = ""
) -> Table:
    """A reader gets `2=` for a shared place."""
    names = columns.format(" ".join(f"r{number}" for number in found.rounds)).split()
    if for_reader:
        rows = [row | {"place": f"{row['place']}=" if row["shared"] else str(row["place"])} for row in rows]
        names = [name for name in names if name != "shared"]
    return Table(rows, " ".join(names), title, empty)


def _honour_rows(honour: "reports.Honour") -> Iterator[Row]:
    note = honour.note or ("not rated" if honour.status == "declined" else None)
    about: Row = {"year": honour.year, "code": honour.code, "note": note}
    if not honour.winners:
        yield about | dict.fromkeys(("title", "id", "winner", "points", "joint"))
    for one in honour.winners:
        joint = len(honour.winners) > 1
        title = "top scorer" if honour.team_event else "individual"
        yield about | {"title": title, "id": one.id, "winner": one.name, "points": one.points, "joint": joint}
    for team in honour.teams:
        joint = len(honour.teams) > 1
        yield about | {"title": "team", "id": None, "winner": team.team, "points": team.points, "joint": joint}
