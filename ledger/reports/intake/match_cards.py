"""Match cards among the files of an intake: which are of one match, and which teams a league has."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from ledger.events.results import GUEST, ResultsReported, TeamMatch
from ledger.formats.reports.team_matches import cards_of, team_key
from ledger.formats.values import ReportFile
from ledger.office import Action
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.state import State
from ledger.reports.cards.same_match import is_same_time, teams_of
from ledger.reports.intake.comparing import Outline, outlines
from ledger.reports.report_details import as_received

Matches = dict[frozenset[str], list[tuple[TeamMatch, Counter[Hashable]]]]  # by their teams, each with its results


def matches_in(outline: Outline) -> Matches:
    found: Matches = {}
    for card in cards_of(outline.file):
        results = Counter(map(outline.result_of, card.games))
        found.setdefault(frozenset(teams_of(card.match)), []).append((card.match, results))
    return found


def repeats(one: Matches, other: Matches, is_faulty: bool = False) -> bool:
    """Whether `other` has each match of `one`, with the same results. A faulty card may lack some."""
    agreeing = [
        any(own == theirs or (is_faulty and own <= theirs) for theirs in of_the_match)
        for own, of_the_match in _side_by_side(one, other)
    ]
    return bool(agreeing) and all(agreeing)


def contradict(one: Matches, other: Matches) -> bool:
    return any(own != theirs for own, of_the_match in _side_by_side(one, other) for theirs in of_the_match)


def teams_named(file: ReportFile) -> set[str]:
    return {team for card in file.cards for team in teams_of(card.match)}


def teams_on_file(state: State, league: Tournament) -> Counter[str]:
    """Each team, with the number of parts that it is in."""
    teams: Counter[str] = Counter()
    for part in league.now.parts:
        named = teams_of(part.match) if part.match else state.event(part.seq, ResultsReported).report.teams
        teams.update({team_key(team) for team in named if team})
    return teams


def is_outdated(action: Action, league: Tournament, file: ReportFile) -> bool:
    """The file repeats a card that has since been corrected or withdrawn, and says nothing new besides.

    The other captain's card is never recorded if it agrees. It stays in the folder, and must not undo a correction.
    """
    teams, in_force = teams_named(file), {part.seq for part in league.now.parts}
    parts = [step.part for step in league.story if step.part and step.part.match and teams_of(step.part.match) <= teams]
    if all(part.seq in in_force for part in parts):
        return False
    new, *filed = outlines([file, *(_as_registered(action, part) for part in parts)])
    past: Matches = {}
    present: Matches = {}
    for part, outline in zip(parts, filed, strict=True):
        if part.match:
            said = part.match, Counter(map(outline.result_of, outline.file.games))
            for known in (past, present) if part.seq in in_force else (past,):
                known.setdefault(frozenset(teams_of(part.match)), []).append(said)
    return repeats(matches_in(new), past) and not repeats(matches_in(new), present)


def _as_registered(action: Action, part: Part) -> ReportFile:
    """With each member's id and name, since another card may give either."""
    report = action.state.event(part.seq, ResultsReported).report
    file, names = as_received(action, report, action.state.details_of(part.seq)), action.names(report.roster)
    seats = zip(file.entrants, report.roster, strict=True)
    entrants = (one if id == GUEST else one._replace(id=id, name=one.name or names.get(id)) for one, id in seats)
    return replace(file, entrants=tuple(entrants))


def _side_by_side(one: Matches, other: Matches) -> Iterator[tuple[Counter[Hashable], list[Counter[Hashable]]]]:
    """The results of each match in `one`, and what `other` says of that match."""
    for teams, matches in one.items():
        for match, results in matches:
            yield results, [theirs for filed, theirs in other.get(teams, ()) if is_same_time(match, filed) is not False]
