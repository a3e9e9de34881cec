"""One contest's outcomes, step by step."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from ledger.rating.contest import Outcome, SourceList, Sources
from ledger.rating.fide import games
from ledger.rating.fide.prepared import PreparedGames, prepare
from ledger.rating.seating import Seating, basis_at_start, own_basis
from ledger.rating.stepwise import Stepwise, Versions, at_step
from ledger.rating.values import RatingState

DatedStates = tuple[date, Stepwise[RatingState]]


@dataclass(frozen=True)
class StepwiseSources:
    lists: Sequence[DatedStates]
    standard: DatedStates | None
    birth_years: Stepwise[int | None]

    def changes(self, players: Collection[int]) -> Iterator[tuple[int, int]]:
        """Each step that changes something of one of the players, and that player."""
        lists = [*self.lists, self.standard] if self.standard else self.lists
        read: list[Stepwise[Any]] = [self.birth_years, *(states for _, states in lists)]
        for changes in (values.changes for values in read):
            yield from ((step, player) for player in changes.keys() & players for step in changes[player])

    def at(self, players: Collection[int], step: int) -> Sources:
        lists = [SourceList(day, states.of_all(players, step)) for day, states in self.lists]
        standard = self.standard and SourceList(self.standard[0], self.standard[1].of_all(players, step))
        return Sources(lists, standard, self.birth_years.of_all(players, step))


class TracedContest:
    def __init__(self, versions: Versions, sources: Callable[[date], StepwiseSources], players: set[int]) -> None:
        """`sources` are by the day of the start. Only `players` are followed."""
        self._versions, self._sources = versions, sources
        self.players = players & entrants(versions)
        self.changes: dict[int, dict[int, Outcome | None]] = {}  # by player, then by step
        self._first_outcomes: dict[int, Outcome | None] = {}
        self._follow()

    def outcome(self, player: int, step: int) -> Outcome | None:
        if player not in self._first_outcomes:
            self._first_outcomes[player] = _outcome(self._first, player)
        return at_step(self.changes.get(player, {}), step, self._first_outcomes[player])

    def _follow(self) -> None:
        moved = self._moved()
        steps = sorted({*self._versions, *moved} - {0})
        prepared = self._first if steps else None
        for step in steps:
            if step not in self._versions and prepared and _game_by_game(prepared):
                sources = self._sources(prepared.contest.start).at(prepared.contest.players, step)
                prepared, reached = _reseated(prepared, sources, moved[step])
            else:
                prepared, reached = self._prepared(step), self.players
            for player in self.players & reached:
                outcome = _outcome(prepared, player)
                if _for_closing(outcome) != _for_closing(self.outcome(player, step)):
                    self.changes.setdefault(player, {})[step] = outcome

    def _moved(self) -> dict[int, set[int]]:
        """By step, the entrants who are not on the source lists as they were."""
        moved = defaultdict(set)
        for contest in filter(None, self._versions.values()):
            for step, player in self._sources(contest.start).changes(contest.players):
                moved[step].add(player)
        return moved

    @cached_property
    def _first(self) -> PreparedGames | None:
        return self._prepared(0)

    def _prepared(self, step: int) -> PreparedGames | None:
        contest = at_step(self._versions, step, None)
        if contest is None or not (sources := self._sources(contest.start)).lists:
            return None
        prepared = prepare(contest, sources.at(contest.players, step))
        return None if isinstance(prepared, str) else prepared


def entrants(versions: Versions) -> set[int]:
    return {player for contest in versions.values() if contest for player in contest.players}


def _outcome(prepared: PreparedGames | None, player: int) -> Outcome | None:
    if prepared is None or player not in prepared.contest.players:
        return None
    return games.outcome(prepared, prepared.contest.players.index(player))


def _for_closing(outcome: Outcome | None) -> object:
    """All that closing a period reads of an outcome. A corrected report leaves that as it was for most players."""
    return outcome and (outcome.contest.edition, outcome.contest.in_parts, outcome.contest.order, *outcome[2:])


def _game_by_game(prepared: PreparedGames) -> bool:
    """Whether a player's rating bears on nothing but the figures of their own games."""
    system, edition = prepared.contest.registration.system, prepared.edition
    two_pass = system == "round-robin" and edition.round_robin == "two-pass"
    return system != "match" and not two_pass and not edition.unrated_gap


def _reseated(prepared: PreparedGames, sources: Sources, moved: Iterable[int]) -> tuple[PreparedGames, set[int]]:
    """`prepare_games` with sources that differ for a few players, and whose outcomes that may change."""
    contest, reached = prepared.contest, set(moved).intersection(prepared.contest.players)
    ratings, bases = list(prepared.seating.ratings), list(prepared.seating.bases)
    for player in list(reached):
        seat = contest.players.index(player)
        at_start = basis_at_start(contest, sources, player)
        ratings[seat], bases[seat] = at_start.rating_state.rating, own_basis(sources, player, at_start)
        if ratings[seat] != prepared.seating.ratings[seat]:
            reached.update(contest.players[pairing.opponent] for pairing in prepared.pairings[seat])
    reseated = replace(prepared, sources=sources, seating=Seating(contest.players, ratings, bases))
    vars(reseated)["pairings"] = prepared.pairings  # a cached property, which no rating changes
    return reseated, reached
