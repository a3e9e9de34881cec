"""What each of a player's tournaments did for their rating, or towards their first, after any corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ledger.explanations.events import EventExplanation, explain_event
from ledger.explanations.figures import figures_of, points, rating_after
from ledger.explanations.newcomers import NewcomerProgress, newcomer_progress, results_not_counted
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import ids_of
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for, next_list
from ledger.rating.contest import Outcome
from ledger.rating.period import rated_games
from ledger.rating.values import UNRATED, WHOLE_REPORT
from ledger.rules.editions import PlayingRules


@dataclass(frozen=True)
class LeftOut:
    games: int
    why: str


@dataclass(frozen=True)
class Share:
    """What one list takes from a tournament. A long event has several."""

    list: date
    change: float | None  # None for a newcomer


@dataclass(frozen=True)
class Appearance:
    code: str
    played: int  # games; a solver has none
    score: float  # in those
    counted: int  # games, or a solver's one result
    change: float | None
    left_out: list[LeftOut]  # the games played that cannot count
    not_counted: str | None  # why a newcomer's other games do not count either
    shares: list[Share]
    rating_after: int | float | None = None  # under a method that rates event by event


class _Part(NamedTuple):
    list: date
    outcome: Outcome
    explained: EventExplanation


def appearances(view: View, history: History, player: int, tournaments: Iterable[Tournament]) -> list[Appearance]:
    """Only tournaments in good standing have one."""
    parts: defaultdict[str, list[_Part]] = defaultdict(list)
    for day, codes in _by_list(history, tournaments).items():
        worked = figures_of(history, day, [player])
        outcomes = worked.outcomes.get(player, [])
        period_games = rated_games(outcomes)
        for outcome in outcomes:
            if (code := outcome.contest.code) in codes:
                explained = explain_event(view, worked.prepared[code, outcome.contest.part], outcome, period_games)
                parts[code].append(_Part(day, outcome, explained))
    return [_appearance(history, player, code, own) for code, own in parts.items()]


def way_to_a_first_rating(history: History, player: int) -> NewcomerProgress | None:
    """With every result received so far. None for a player who has a rating, or plays at their standard one."""
    if not (coming := next_list(history.state, history.pool)):
        return None
    latest = history.rating_states_before(coming, [player]).get(player, UNRATED)
    awaited = [
        day for day in _by_list(history, history.state.tournaments_of(ids_of(player, history.aliases))) if day >= coming
    ]
    outcomes = [outcome for day in awaited for outcome in figures_of(history, day, [player]).outcomes.get(player, [])]
    if latest.rating is not None or any(outcome.basis for outcome in outcomes):
        return None
    if _plays_at_standard_rating(history, coming, player):
        return None
    day = max(awaited, default=coming)
    if history.method(day) is not history.method(history.dates[-1]):
        return None  # no result carries over a change of method, so nothing is on its way
    return newcomer_progress(history.edition(day), day, latest.results, outcomes)


def _plays_at_standard_rating(history: History, day: date, player: int) -> bool:
    edition = history.edition(day)
    if not (isinstance(edition, PlayingRules) and edition.starts_from_standard):
        return False
    return history.standard.rating_states_before(date.max, [player]).get(player, UNRATED).rating is not None


def _by_list(history: History, tournaments: Iterable[Tournament]) -> dict[date, list[str]]:
    codes: defaultdict[date, list[str]] = defaultdict(list)
    for tournament in tournaments:
        if tournament.now.registration.pool == history.pool:
            for day in {list_for(history.state, tournament, part) for part in tournament.now.parts}:
                if day:
                    codes[day].append(tournament.code)
    return dict(sorted(codes.items()))


def _appearance(history: History, player: int, code: str, parts: Sequence[_Part]) -> Appearance:
    lists = dict.fromkeys(part.list for part in parts)
    parts = [part for part in parts if part.outcome.contest.part == WHOLE_REPORT] or parts
    played = [game for part in parts for game in part.explained.games if game.score is not None]
    as_newcomer = [part.list for part in parts if part.outcome.result]
    not_counted = results_not_counted(history, as_newcomer[-1], code, [player]).get(player) if as_newcomer else None
    return Appearance(
        code=code,
        played=len(played),
        score=sum(game.score or 0 for game in played) if played else sum(part.explained.score for part in parts),
        counted=sum(part.outcome.games for part in parts if part.outcome.basis or not not_counted),
        change=_change(parts),
        left_out=[LeftOut(games, why) for why, games in Counter(game.left_out for game in played).items() if why],
        not_counted=not_counted,
        shares=[Share(day, _change(part for part in parts if part.list == day)) for day in lists],
        rating_after=rating_after([part.outcome for part in parts]),
    )


def _change(parts: Iterable[_Part]) -> float | None:
    changes = [part.outcome.change for part in parts if part.outcome.basis]
    return points(sum(changes)) if changes else None
