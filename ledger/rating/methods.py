"""The seam between the rating methods. Everything outside `rating` treats games and solving alike."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ledger.events.lists import Status
from ledger.events.results import Crosstable, Scoresheet
from ledger.projections.columns.table import PlayerTable
from ledger.rating import elo, first_rating, games, solving
from ledger.rating.outcomes import Outcomes
from ledger.rating.prepared import PreparedGames, prepare_games
from ledger.rating.rounding import rounded
from ledger.rating.values import Contest, NewcomerResult, Outcome, RatingStates, Sources
from ledger.rules.calendar import add_months
from ledger.rules.editions import Edition, PlayingEdition, SolvingEdition

PreparedTournament = PreparedGames | solving.PreparedSolving


class Listing(NamedTuple):
    """What a list shows of a rating state."""

    rating: int | None
    k: int | None
    status: Status | None


UNLISTED = Listing(None, None, None)


class Candidacy(NamedTuple):
    """A newcomer's way to a first rating, as of one list."""

    results: tuple[NewcomerResult, ...]
    rating: int | None
    dropped: dict[tuple[str, int], str]  # why a contest of this period, by code and part, does not count


def prepare(contest: Contest, sources: Sources) -> PreparedTournament | str:
    """The contest ready for rating, or why it cannot be rated."""
    edition, table = contest.edition, contest.report.table
    if isinstance(edition, PlayingEdition) and isinstance(table, Crosstable):
        return prepare_games(contest, edition, table.games, sources)
    if isinstance(edition, SolvingEdition) and isinstance(table, Scoresheet):
        try:
            return solving.prepare(contest, edition, table, sources)
        except solving.Unratable as reason:
            return str(reason)
    return "its report is of the wrong kind for the pool"


def outcomes(prepared: PreparedTournament) -> Outcomes:
    return games.outcomes(prepared) if isinstance(prepared, PreparedGames) else solving.outcomes(prepared)


def candidacy(
    edition: Edition, list_date: date, earlier: Sequence[NewcomerResult], new: Sequence[Outcome]
) -> Candidacy:
    if isinstance(edition, SolvingEdition):
        figures = (*earlier, *(outcome.result for outcome in new if outcome.result))
        full = len(figures) >= edition.results_for_full_rating
        return Candidacy(figures, mean_figure(edition, figures) if full else None, {})
    results, dropped = first_rating.unlapsed(edition, earlier, list_date), {}
    for outcome in new:
        contest = outcome.contest
        if outcome.result and isinstance(contest.edition, PlayingEdition):
            results, why_not = first_rating.with_result(
                results, outcome.result, contest, contest.edition, edition.floor
            )
            if not first_rating.unlapsed(edition, [outcome.result], list_date):
                results, why_not = first_rating.unlapsed(edition, results, list_date), "the result has lapsed"
            if why_not:
                dropped[contest.code, contest.part] = why_not
    return Candidacy(tuple(results), first_rating.first_rating(edition, results), dropped)


def listings(
    edition: Edition, list_date: date, rating_states: RatingStates, birth_years: Mapping[int, int | None]
) -> PlayerTable[Listing]:
    """In id order, the players who appear on a list. Their K is for events that start under it."""
    months = edition.inactive_after_months
    idle_since = add_months(list_date, -months) if months else date.min
    rated = rating_states.where([rating is not None for rating in rating_states.columns["rating"]]).in_id_order()
    players, (ratings, total_games, peaks, last_rated, _) = rated.ids, rated.columns.values()
    statuses = ["active" if day and day > idle_since else "inactive" for day in last_rated]
    if isinstance(edition, PlayingEdition):
        rules = elo.k_rules(edition, peaks, total_games, map(birth_years.get, players), list_date.year)
        return PlayerTable(UNLISTED, players, [ratings, list(map(elo.k_factors(edition).get, rules)), statuses])
    preliminary = {
        player: Listing(mean_figure(edition, rating_state.results), None, "preliminary")
        for player, rating_state in rating_states.items()
        if rating_state.rating is None and rating_state.results
    }
    listed = PlayerTable(UNLISTED, players, [ratings, [None] * len(players), statuses]) | PlayerTable.of(
        UNLISTED, preliminary
    )
    return listed.in_id_order()


def mean_figure(edition: SolvingEdition, results: Sequence[NewcomerResult]) -> int:
    return rounded(edition.rounding, sum(result.figure for result in results), len(results))
