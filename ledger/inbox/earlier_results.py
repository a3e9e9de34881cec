"""The results that an upload changes or may bring back. Each function looks at the state after it was filed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ledger import reports, tournaments
from ledger.events.results import GUEST, Crosstable, ResultsReported, TeamMatch
from ledger.projections.state.as_of import survivors
from ledger.projections.state.lifecycle import Part, Step, Tournament
from ledger.projections.state.state import State

_Game = tuple[int, int, str]  # White's id, Black's id and the result; or a solver's id twice, and the score


@dataclass(frozen=True)
class _Results:
    """One version of a part."""

    place: tuple[str, int]  # the tournament's code and the part's number
    days: tuple[date, date]
    match: TeamMatch | None
    games: set[_Game]

    @property
    def pairings(self) -> set[frozenset[int]]:
        return {frozenset((white, black)) for white, black, _ in self.games}

    @property
    def members(self) -> set[int]:
        return {player for pairing in self.pairings for player in pairing} - {GUEST}


def corrected(state: State, event: ResultsReported) -> list[Step]:
    """The entry for the same part before the event's own, if there is one."""
    story = state.tournament(event.code).story
    *earlier, _own = (step for step in story if step.part and step.part.number == event.part)
    return earlier[-1:]


def brought_back(state: State, event: ResultsReported) -> Iterator[Step]:
    """Entries that were withdrawn or corrected. A team, a round or the section may be written otherwise now."""
    own = state.tournament(event.code)
    congress = state.tournament(own.event_code), *tournaments.sections_of(state, own.event_code)
    if not any(tournament.has_replaced_reports for tournament in congress):
        return
    aliases = survivors(state)
    new = _results(state, own, next(part for part in own.now.parts if part.number == event.part), aliases)
    for tournament in congress:
        on_file = {part.number: part for part in tournament.now.parts}
        for step in tournament.story:
            if not step.part or step.part == (successor := on_file.get(step.part.number)):
                continue
            old = _results(state, tournament, step.part, aliases)
            if successor and old.place != new.place:
                # What the part still has was not taken away.
                old = replace(old, games=old.games - _results(state, tournament, successor, aliases).games)
            if _may_repeat(new, old):
                yield step


def _may_repeat(new: _Results, old: _Results) -> bool:
    apart = max(new.days[0] - old.days[1], old.days[0] - new.days[1])
    # The same part for the same days takes its place, whatever its games.
    if new.place == old.place and apart <= timedelta(0):
        return True
    # A card may have a slip in a team's name, or in its round, besides other players.
    if new.match and old.match:
        has_same_teams = reports.teams_of(new.match) == reports.teams_of(old.match)
        if reports.is_same_time(new.match, old.match) and (has_same_teams or new.members & old.members):
            return True
        if has_same_teams and apart <= reports.ONE_ROUND:
            return True
    if apart <= reports.ONE_ROUND:
        return bool(new.pairings & old.pairings)
    # At another time the same players may well meet again, but seldom with the same colours and results.
    repeated = len(new.games & old.games)
    return 2 * repeated > len(new.games) or (repeated > 1 and 2 * repeated > len(old.games))


def _results(state: State, tournament: Tournament, part: Part, aliases: Mapping[int, int]) -> _Results:
    report = state.event(part.seq, ResultsReported).report
    players = [aliases.get(id, id) for id in report.roster]
    if isinstance(table := report.table, Crosstable):
        seats = zip(table.games.white, table.games.black, table.games.result, strict=True)
        games = {(players[white], players[black], result) for white, black, result in seats}
    else:
        games = {(solver, solver, str(score)) for solver, score in zip(players, table.scores, strict=True)}
    # Guests have no ids, so one game between two of them cannot be told from another.
    games = {game for game in games if game[:2] != (GUEST, GUEST)}
    return _Results((tournament.code, part.number), part.dates(tournament.now.registration), part.match, games)
