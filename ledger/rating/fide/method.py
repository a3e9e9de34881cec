"""FIDE's method, behind the interface that all methods share."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from typing import cast

from ledger.events.lists import ListImported
from ledger.rating.contest import Contests
from ledger.rating.fide import elo, first_rating, games, opening, steps, wording
from ledger.rating.fide.prepared import PreparedGames, after_the_match_is_won, differs_as_round_robin, prepare, reseated
from ledger.rating.fide.versions import FIXES, PARTS_JOINED
from ledger.rating.listing import Listing, listing
from ledger.rating.method import Arrays, Method
from ledger.rating.period import Period
from ledger.rating.values import FIRST_VERSION, RatingState, RatingStates
from ledger.rules.editions import FideEdition, Tables

# A new version goes by the readable rules until the arrays are tested against it, and it is added here.
VERSIONS_IN_ARRAYS = {FIRST_VERSION, PARTS_JOINED}


class Fide(Method[FideEdition, PreparedGames]):
    fixes = FIXES
    joins_parts_from = PARTS_JOINED

    outcome = staticmethod(games.outcome)
    taken_together = staticmethod(steps.with_k_limited)
    steps = staticmethod(steps.steps)
    prediction = staticmethod(elo.prediction)
    reseated = staticmethod(reseated)
    candidacy = staticmethod(first_rating.candidacy)
    newcomer_terms = staticmethod(wording.newcomer_terms)
    event_ru = staticmethod(first_rating.event_ru)
    game_lines = staticmethod(games.game_lines)
    k_reason = staticmethod(wording.k_reason)
    notes = staticmethod(wording.notes)
    differs_as_round_robin = staticmethod(differs_as_round_robin)
    games_decide_k = staticmethod(opening.games_decide_k)
    assumptions = staticmethod(opening.assumptions)

    def opening_states(
        self, edition: FideEdition, piece: ListImported, earlier: RatingStates, birth_years: Mapping[int, int | None]
    ) -> Iterator[tuple[int, RatingState]]:
        yield from opening.rated_players(edition, piece, earlier, birth_years)
        yield from opening.newcomers(edition, piece)

    def prepare(self, contests: Contests) -> Iterable[PreparedGames | str]:
        return starmap(prepare, contests)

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

    def rating_source(self, prepared: PreparedGames, seat: int) -> str | None:
        if seat in prepared.passes:
            return "round robin"
        return "nominal" if prepared.opposition[seat] is None else None

    def tables(self, edition: FideEdition) -> Tables:
        return edition.tables

    def junior_age(self, edition: FideEdition) -> int:
        return edition.junior_age

    def is_won_early(self, prepared: PreparedGames) -> bool:
        return bool(after_the_match_is_won(prepared.contest, prepared.edition, prepared.games))
