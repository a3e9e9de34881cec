"""The roll of honour of a series: who won each of its tournaments."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from unicodedata import normalize

from ledger.common.text import some
from ledger.errors import NotFound
from ledger.projections.state.lifecycle import Status, Tournament
from ledger.projections.state.view import View
from ledger.reports.standings.table import tournament_standings
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class Winner:
    id: int | None  # None for a guest
    name: str | None
    points: Decimal


@dataclass(frozen=True)
class WinningTeam:
    team: str
    match_points: int | None
    points: Decimal


@dataclass(frozen=True)
class Honour:
    """One tournament. Several winners share first place."""

    year: int  # of its start
    code: str
    name: str
    start: date
    end: date
    pool: Pool
    status: Status
    winners: list[Winner]
    teams: list[WinningTeam]
    note: str | None  # why it has no winner
    team_event: bool = False  # then `teams` won it, and `winners` only scored the most


@dataclass(frozen=True)
class Honours:
    series: str
    tournaments: list[Honour]  # earliest first


@dataclass(frozen=True)
class Series:
    series: str
    tournaments: int
    first_year: int
    last_year: int


def honours(view: View, series: str) -> Honours:
    """The name matches in any letter case. Raises `NotFound` if no tournament is in the series."""
    known = _by_series(view)
    held = known.get(_key(series))
    if not held:
        names = [_name(tournaments) for tournaments in known.values()]
        hint = f" The series are: {some(names)}." if names else ""
        raise NotFound(f"No tournament is in the series {series!r}.{hint}", cause=None if names else "no-series")
    return Honours(_name(held), [_honour(view, tournament) for tournament in held])


def all_series(view: View) -> list[Series]:
    """In order of their names."""
    return [
        Series(
            _name(held),
            len({t.event_code for t in held}),
            held[0].now.registration.start.year,
            held[-1].now.registration.start.year,
        )
        for held in _by_series(view).values()
    ]


def _by_series(view: View) -> dict[str, list[Tournament]]:
    grouped: defaultdict[str, list[Tournament]] = defaultdict(list)
    for tournament in view.state.tournaments.all():
        # Each section has its own winner, so a congress is listed by its sections.
        is_listed = not tournament.is_only_its_sections and not tournament.is_cancelled_section
        if is_listed and (series := tournament.now.registration.series):
            grouped[_key(series)].append(tournament)
    return {key: sorted(grouped[key], key=lambda t: (t.now.registration.start, t.code)) for key in sorted(grouped)}


def _key(series: str) -> str:
    return normalize("NFC", " ".join(series.split())).casefold()


def _name(held: list[Tournament]) -> str:
    """As the latest tournament spells it."""
    return held[-1].now.registration.series or ""


def _honour(view: View, tournament: Tournament) -> Honour:
    r = tournament.now.registration
    about = r.start.year, tournament.code, r.name, r.start, r.end, r.pool, tournament.status
    if why := _why_no_winner(tournament, view.today):
        return Honour(*about, [], [], why)
    table = tournament_standings(view, tournament.code)
    winners = [Winner(row.id, row.name, row.points) for row in table.players if row.place == 1]
    teams = [WinningTeam(row.team, row.match_points, row.points) for row in table.teams if row.place == 1]
    return Honour(*about, winners, teams, None, team_event=r.system == "team" and r.pool != "solving")


def _why_no_winner(tournament: Tournament, today: date) -> str | None:
    """A declined tournament keeps its winner: staff refused to rate it, and did not annul it."""
    stage = tournament.now
    if stage.approval in ("rejected", "cancelled"):
        return stage.approval
    if not stage.is_complete_on(today):
        return "not finished" if stage.parts else "no report"
    return None
