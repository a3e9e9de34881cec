"""A report's team is mostly a club or a school, so a tournament's pages do not say which a child plays for."""

from collections.abc import Collection
from dataclasses import replace

from ledger.players import childrens_seats, withheld
from ledger.reports import BoardPairing, Match, Round, Standings, joined_report
from web.public.reader import Visit

Who = int | str | None  # a member's id, or a guest's name


def teamless(visit: Visit, code: str) -> set[Who]:
    """Those whose team is not shown. Outside a team event that is also a private player, whose club it would tell."""
    view, file = visit.view, joined_report(visit.view, code).file
    in_teams = [entrant for entrant in file.entrants if entrant.team]
    found = set[Who]()
    if file.system != "team":
        found |= withheld(view.state, {entrant.id for entrant in in_teams if entrant.id})
        found |= {e.name for e in in_teams if not e.id and e.name and visit.is_hidden_name(e.name)}
    if not visit.childrens_clubs:
        found |= {in_teams[seat].id or in_teams[seat].name for seat in childrens_seats(view, in_teams)}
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

    def tells_a_team(game: BoardPairing) -> bool:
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
