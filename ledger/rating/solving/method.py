"""The solvers' method, behind the interface that all methods share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import starmap
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating import adjustments, parts
from ledger.rating.contest import Basis, Contests, Outcome
from ledger.rating.listing import Listing, listing
from ledger.rating.method import Method
from ledger.rating.opening import CARRIED_OVER, rated_rows
from ledger.rating.period import Period, Step, after_games, as_newcomer
from ledger.rating.solving import line
from ledger.rating.solving.line import PreparedSolving
from ledger.rating.values import NewcomerResult, RatingState, RatingStates
from ledger.rating.workings import NewcomerTerms
from ledger.rules.editions import SolvingEdition

IN_ORDER_OF_PLAY = 2
FIXES = {IN_ORDER_OF_PLAY: parts.FIX}


class Solving(Method[SolvingEdition, PreparedSolving]):
    fixes = FIXES
    joins_parts_from = IN_ORDER_OF_PLAY
    may_be_unratable = True

    outcome = staticmethod(line.outcome)
    candidacy = staticmethod(line.candidacy)

    def opening_states(
        self, edition: SolvingEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        """Reading: a preliminary rating stands for one result."""
        for player, rating, _, total_games, status, last_rated in rated_rows(edition, piece):
            if status == "preliminary":
                yield player, RatingState(results=(NewcomerResult(CARRIED_OVER, piece.date, 1, 0, 0, rating),))
            else:
                yield player, RatingState(rating, total_games or 0, rating, last_rated)

    def prepare(self, contests: Contests) -> Iterable[PreparedSolving | str]:
        return starmap(line.prepare, contests)

    def steps(self, period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> Iterator[Step]:
        if latest.rating is None:
            candidacy = line.candidacy(cast(SolvingEdition, period.edition), period.list_date, latest.results, outcomes)
            result = as_newcomer(period, candidacy, len(candidacy.results) - len(latest.results))
            yield "first rating", result
        else:
            result = after_games(period, latest, outcomes)
            yield "games", result
        yield from adjustments.steps(period, player, latest, result)

    def listing(self, period: Period, rating_state: RatingState, birth_year: int | None) -> Listing:
        """Reading: a solver who is not yet fully rated is preliminary."""
        if rating_state.rating is None and rating_state.results:
            edition = cast(SolvingEdition, period.edition)
            return Listing(line.mean_performance(edition, rating_state.results), None, "preliminary")
        return listing(period, rating_state)

    def newcomer_terms(self, edition: SolvingEdition, counting: Sequence[NewcomerResult]) -> NewcomerTerms:
        figure = line.mean_performance(edition, counting) if counting else None
        how = "It is the average of the results' figures, taken before they are rounded."
        return NewcomerTerms(edition.results_for_full_rating, figure, how, unit="result", goal="full")

    def k_reason(self, prepared: PreparedSolving, outcome: Outcome, basis: Basis, period_games: int) -> str:
        return "the tournament coefficient"

    def coefficients(self, edition: SolvingEdition) -> tuple[Decimal, Decimal]:
        return edition.lowest_coefficient, edition.highest_coefficient
