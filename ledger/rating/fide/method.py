"""FIDE's method, behind the interface that all methods share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import starmap
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating.contest import Basis, Contests, Outcome
from ledger.rating.fide import elo, first_rating, games, opening, steps, wording
from ledger.rating.fide.prepared import PreparedGames, after_the_match_is_won, differs_as_round_robin, prepare
from ledger.rating.fide.versions import FIXES, PARTS_JOINED
from ledger.rating.listing import Listing, listing
from ledger.rating.method import Arrays, Method
from ledger.rating.period import Period, Step
from ledger.rating.stepwise import Tracer
from ledger.rating.values import FIRST_VERSION, Candidacy, Exact, NewcomerResult, RatingState, RatingStates
from ledger.rating.workings import GameLine, NewcomerTerms, OpeningRow
from ledger.rules.editions import FideEdition, Tables

# A new version goes by the readable rules until the arrays are tested against it, and it is added here.
VERSIONS_IN_ARRAYS = {FIRST_VERSION, PARTS_JOINED}


class Fide(Method[FideEdition, PreparedGames]):
    fixes = FIXES
    joins_parts_from = PARTS_JOINED
    rates_whole_reports = True

    def opening_states(
        self, edition: FideEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        yield from opening.rated_players(edition, piece, earlier, birth_years)
        yield from opening.newcomers(edition, piece)

    def prepare(self, contests: Contests) -> Iterable[PreparedGames | str]:
        return starmap(prepare, contests)

    def outcome(self, prepared: PreparedGames, seat: int) -> Outcome:
        return games.outcome(prepared, seat)

    def taken_together(self, outcomes: list[Outcome]) -> list[Outcome]:
        return steps.with_k_limited(outcomes)

    def steps(self, period: Period, player: int, latest: RatingState, outcomes: Sequence[Outcome]) -> Iterator[Step]:
        return steps.steps(period, player, latest, outcomes)

    def listing(self, period: Period, rating_state: RatingState, birth_year: int | None) -> Listing:
        """Reading: the K on a list is that for events that start under it."""
        edition = cast(FideEdition, period.edition)
        rule = elo.k_rule(edition, rating_state, birth_year, period.list_date.year)
        return listing(period, rating_state, elo.k_factor(edition, rule))

    def reads_birth_years(self, edition: FideEdition) -> bool:
        return bool(edition.k_junior)

    def reads_other_outcomes(self, edition: FideEdition) -> bool:
        return bool(edition.k_games_limit)

    def arrays(self, version: int) -> Arrays | None:
        if version not in VERSIONS_IN_ARRAYS:
            return None
        from ledger.rating.fide import arrays  # imported here, since NumPy is slow to load

        return arrays

    def tracer(self) -> Tracer:
        from ledger.rating.fide.tracing.trace import trace  # imported here to keep start-up fast

        return trace

    def candidacy(
        self, edition: FideEdition, list_date: date, earlier: Sequence[NewcomerResult], outcomes: Sequence[Outcome]
    ) -> Candidacy:
        return first_rating.candidacy(edition, list_date, earlier, outcomes)

    def newcomer_terms(self, edition: FideEdition, counting: Sequence[NewcomerResult]) -> NewcomerTerms:
        return wording.newcomer_terms(edition, counting)

    def event_ru(self, outcomes: Sequence[Outcome]) -> Exact | None:
        return first_rating.event_ru(outcomes)

    def game_lines(self, prepared: PreparedGames, seat: int) -> Sequence[GameLine]:
        return games.game_lines(prepared, seat)

    def rating_source(self, prepared: PreparedGames, seat: int) -> str | None:
        if seat in prepared.passes:
            return "round robin"
        return "nominal" if prepared.opposition[seat] is None else None

    def k_reason(self, prepared: PreparedGames, outcome: Outcome, basis: Basis, period_games: int) -> str:
        return wording.k_reason(prepared, outcome, basis, period_games)

    def notes(self, prepared: PreparedGames, outcome: Outcome) -> Iterable[str]:
        return wording.notes(prepared, outcome)

    def tables(self, edition: FideEdition) -> Tables:
        return edition.tables

    def junior_age(self, edition: FideEdition) -> int:
        return edition.junior_age

    def differs_as_round_robin(self, prepared: PreparedGames) -> bool:
        return differs_as_round_robin(prepared)

    def is_won_early(self, prepared: PreparedGames) -> bool:
        return bool(after_the_match_is_won(prepared.contest, prepared.edition, prepared.games))

    def games_decide_k(self, edition: FideEdition, k: int | None, total_games: int) -> bool:
        return opening.games_decide_k(edition, k, total_games)

    def assumptions(
        self, edition: FideEdition, rows: Sequence[OpeningRow], without_birth_year: int
    ) -> Iterable[tuple[int, str]]:
        return opening.assumptions(edition, rows, without_birth_year)
