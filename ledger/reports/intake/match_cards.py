"""Match cards among the files of an intake: which are of one match, and which teams a league has."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from ledger.events.results import ResultsReported, TeamMatch
from ledger.formats.reports.team_matches import cards_of, team_key
from ledger.formats.values import ReportFile
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.reports.cards.same_match import is_same_time, teams_of
from ledger.reports.intake.comparing import Outline

Results = Counter[Hashable]


@dataclass(frozen=True)
class _Match:
    about: TeamMatch
    results: Results
    marks: frozenset[Hashable]  # its teams and each pairing, since a captain may spell a team otherwise


@dataclass(frozen=True)
class Matches:
    all: list[_Match]
    by_mark: dict[Hashable, list[_Match]]


def matches_in(outline: Outline) -> Matches:
    found = Matches([], {})
    for card in cards_of(outline.file):
        pairings = (frozenset({outline.who[game.white], outline.who[game.black]}) for game in card.games)
        marks = frozenset[Hashable]({tuple(sorted(teams_of(card.match))), *pairings})
        match = _Match(card.match, Counter(game.outcome(outline.who) for game in card.games), marks)
        found.all.append(match)
        for mark in marks:
            found.by_mark.setdefault(mark, []).append(match)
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


def _side_by_side(one: Matches, other: Matches) -> Iterator[tuple[Results, list[Results]]]:
    """The results of each match in `one`, and what `other` says of that match."""
    for match in one.all:
        alike = (theirs for mark in match.marks for theirs in other.by_mark.get(mark, ()))
        yield match.results, [theirs.results for theirs in alike if _may_be_one(match.about, theirs.about)]


def _may_be_one(one: TeamMatch, other: TeamMatch) -> bool:
    """Two teams may meet in two rounds on one day."""
    return one.round == other.round if one.round and other.round else is_same_time(one, other) is not False
