"""What a rating method must give. The rest of the program knows a method only through this."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, Generic, Protocol, TypeVar

from ledger.events.lists import ListImported
from ledger.events.results import GUEST
from ledger.rating.contest import Basis, Contests, Outcome, Sources
from ledger.rating.listing import ListedRow, Listing, listing
from ledger.rating.period import Period, PeriodResult, Step
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import Closing, PeriodChange, StateTable, WholeList
from ledger.rating.values import FIRST_VERSION, Candidacy, Exact, NewcomerResult, RatingState, RatingStates
from ledger.rating.workings import GameLine, NewcomerTerms, OpeningRow, Prepared
from ledger.rules.editions import CommonRules, Tables

E = TypeVar("E", bound=CommonRules)
P = TypeVar("P", bound=Prepared)

JUNIOR_AGE = 18  # under a method that has no rule for juniors


class Arrays(Protocol):
    """The functions of `readable`, worked out a second way. Each raises `OverflowError` for a number too large."""

    def outcomes(self, contests: Contests, players: Collection[int]) -> dict[int, list[Outcome]]: ...

    def close(self, period: Period, latest: StateTable, contests: Contests) -> Closing: ...

    def whole_list(
        self,
        period: Period,
        rating_states: StateTable,
        period_changes: PlayerTable[PeriodChange],
        birth_years: Mapping[int, int | None],
        previous: PlayerTable[ListedRow],
    ) -> WholeList: ...


class Method(ABC, Generic[E, P]):
    """`E` is its edition, and `P` its prepared contest. It must write the abstract functions, and may write others."""

    # What each version after the first mends, in words for the bulletin. A list is checked under its version for good.
    # The first list of a later version corrects the earlier periods, and gives the fix as the cause.
    fixes: Mapping[int, str] = {}
    first_version = FIRST_VERSION
    joins_parts_from = FIRST_VERSION  # from this version on, parts are joined and contests are in the order of play
    event_by_event = False  # a contest is rated from the ratings that the period's earlier contests left
    may_be_unratable = False  # the players' ratings can make a contest impossible to rate
    opening_columns: tuple[str, ...] = ()  # those of `CarriedRows` that it reads

    # From reports to a list.

    @abstractmethod
    def opening_states(
        self, edition: E, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterable[tuple[int, RatingState]]:
        """What is remembered of each player in a piece of an opening list."""

    @abstractmethod
    def prepare(self, contests: Contests) -> Iterable[P | str]:
        """For each of a period's contests, in order: the contest ready for rating, or why it cannot be rated.

        Under `event_by_event` a contest comes with the earlier ones that it depends on. Otherwise any may come alone.
        """

    @abstractmethod
    def outcome(self, prepared: P, seat: int) -> Outcome: ...

    def taken_together(self, outcomes: list[Outcome]) -> list[Outcome]:
        """One player's outcomes, after any rule that looks at all of them in the period."""
        return outcomes

    @abstractmethod
    def steps(self, period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> Iterator[Step]:
        """From a player's state on the latest list to the new one. There is at least one step."""

    def moves_idle_players(self, period: Period) -> bool:
        """Whether the steps can change a player who has no outcome, and for whom staff have set nothing."""
        return True

    def listing(self, period: Period, rating_state: RatingState, birth_year: int | None) -> Listing:
        return listing(period, rating_state)

    def prediction(self, edition: E, white: RatingState, black: RatingState) -> int | None:
        """White's expected score in a game between two rated players, in parts of `CERTAIN`. None without games."""
        return None

    # What a figure depends on, and so what a correction reaches.

    def reads_birth_years(self, edition: E) -> bool:
        return False

    def reads_other_outcomes(self, edition: E) -> bool:
        """Whether `taken_together` can change anything."""
        return False

    def reseated(self, prepared: P, sources: Sources, moved: Iterable[int]) -> tuple[P, set[int]] | None:
        """A quicker `prepare` for sources that differ only for some players, with whose outcomes that may change."""
        return None

    def arrays(self, version: int) -> Arrays | None:
        """Without them, a replay uses the readable rules."""
        return None

    # Explanations.

    @abstractmethod
    def candidacy(
        self, edition: E, list_date: date, earlier: Sequence[NewcomerResult], outcomes: Sequence[Outcome]
    ) -> Candidacy: ...

    @abstractmethod
    def newcomer_terms(self, edition: E, counting: Sequence[NewcomerResult]) -> NewcomerTerms: ...

    def event_ru(self, outcomes: Sequence[Outcome]) -> Exact | None:
        """A newcomer's figure for one event, from the outcomes of its parts."""
        return next((outcome.result.ru for outcome in outcomes if outcome.result), None)

    def game_lines(self, prepared: P, seat: int, /) -> Sequence[GameLine]:
        return ()

    def rating_source(self, prepared: P, seat: int, /) -> str | None:
        """Where an opponent's rating comes from, if from neither a list nor the report."""
        return None

    def k_reason(self, prepared: P, outcome: Outcome, basis: Basis, period_games: int, /) -> str | None:
        return None

    def notes(self, prepared: P, outcome: Outcome) -> Iterable[str]:
        return ()

    def working(self, prepared: P, outcome: Outcome, /) -> Iterable[str]:
        """Under `event_by_event`: how the event led to the rating after it, in sentences."""
        return ()

    def private_working(self, prepared: P, outcome: Outcome, /) -> Iterable[str]:
        """More of the same, which is for staff alone."""
        return ()

    def tables(self, edition: E) -> Tables | None:
        return None

    def junior_age(self, edition: E) -> int:
        return JUNIOR_AGE

    # Checks of what staff enter.

    def coefficients(self, edition: E) -> tuple[Decimal, Decimal] | None:
        """The lowest and the highest, if a tournament needs one."""
        return None

    def differs_as_round_robin(self, prepared: P) -> bool:
        """Whether a Swiss would give other ratings if it were registered as a round robin."""
        return False

    def is_won_early(self, prepared: P) -> bool:
        """Whether a match has games that are not rated because it was already won."""
        return False

    def games_decide_k(self, edition: E, k: int | None, total_games: int) -> bool:
        """Whether an opening row would get another K if this total were taken as true."""
        return False

    def assumptions(self, edition: E, rows: Sequence[OpeningRow], without_birth_year: int) -> Iterable[tuple[int, str]]:
        """What is assumed for an opening list, each with the number of players."""
        return ()

    # These follow from the above, and no method changes them.

    def outcomes(self, contests: Iterable[P | str], players: Container[int] | None = None) -> dict[int, list[Outcome]]:
        """The period's outcomes of everyone, or of `players`, in the contests' order."""
        outcomes: dict[int, list[Outcome]] = {}
        for prepared in (contest for contest in contests if not isinstance(contest, str)):
            for seat, player in enumerate(prepared.contest.players):
                if player != GUEST and (players is None or player in players):
                    outcomes.setdefault(player, []).append(self.outcome(prepared, seat))
        return {player: self.taken_together(own) for player, own in outcomes.items()}

    def settle(self, period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> PeriodResult:
        """Where the last of the steps leaves the player."""
        *_, (_, result) = self.steps(period, player, latest, outcomes)
        return result


AnyMethod = Method[Any, Any]
