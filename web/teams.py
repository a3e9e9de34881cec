"""A report's team is mostly a club or a school, so a tournament's pages do not say which a child plays for."""

from collections.abc import Collection
from dataclasses import replace

from ledger.features.standings.pairings import Match, Pairing, Round
from ledger.features.standings.report_file import joined_report
from ledger.features.standings.table import Standings
from ledger.queries.withheld import CHILD_UNDER, children, is_under, withheld
from web.reader import Reading

Who = int | str | None  # a member's id, or a guest's name


def teamless(visit: Reading, code: str) -> set[Who]:
    """Those whose team is not shown. Outside a team event that is also a private player, whose club it would tell."""
    view, file = visit.view, joined_report(visit.view, code).file
    in_teams = [entrant for entrant in file.entrants if entrant.team]
    members = {entrant.id for entrant in in_teams if entrant.id}
    found = set[Who]() if file.system == "team" else set[Who](withheld(view.state, members))
    if not visit.childrens_clubs:
        found |= children(view, members)
        found |= {e.id or e.name for e in in_teams if is_under(CHILD_UNDER, e.birth_year, view.today.year)}
    return found


def standings_without(table: Standings, teamless: Collection[Who]) -> Standings:
    """The teams keep their places and points."""
    rows = {row.number for row in table.players if (row.id or row.name) in teamless}
    return replace(
        table,
        players=[replace(row, team=None) if row.number in rows else row for row in table.players],
        teams=[replace(team, members=[row for row in team.members if row not in rows]) for team in table.teams],
    )


def round_without(played: Round, teamless: Collection[Who]) -> Round:
    """Their games are shown after the matches, which keep their scores."""

    def tells_a_team(game: Pairing) -> bool:
        return any((side.id or side.name) in teamless for side in game.players)

    matches = [match for match in played.matches if match.teams]
    moved = [game for match in matches for game in match.games if tells_a_team(game)]
    if not moved:
        return played
    # The order of the boards would tell the match.
    moved.sort(key=lambda game: max(side.id or 0 for side in game.players))
    others = [game for match in played.matches if not match.teams for game in match.games]
    kept = [replace(match, games=[game for game in match.games if not tells_a_team(game)]) for match in matches]
    return Round(played.round, [*kept, Match([], [], [*moved, *others])])
