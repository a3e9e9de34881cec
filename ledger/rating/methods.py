"""The choice between the two rating methods. Everything outside `rating` treats games and solving alike."""

from collections.abc import Sequence
from datetime import date

from ledger.events.results import Crosstable, Scoresheet
from ledger.rating.contest import Outcome, Sources
from ledger.rating.fide import first_rating, games
from ledger.rating.fide.prepared import PreparedGames, prepare_games
from ledger.rating.rounding import rounded
from ledger.rating.solving import line as solving
from ledger.rating.values import Contest, NewcomerResult
from ledger.rules.editions import Edition, FideEdition, SolvingEdition

PreparedTournament = PreparedGames | solving.PreparedSolving


def prepare(contest: Contest, sources: Sources) -> PreparedTournament | str:
    """The contest ready for rating, or why it cannot be rated."""
    edition, table = contest.edition, contest.report.table
    if isinstance(edition, FideEdition) and isinstance(table, Crosstable):
        return prepare_games(contest, edition, table.games, sources)
    if isinstance(edition, SolvingEdition) and isinstance(table, Scoresheet):
        try:
            return solving.prepare(contest, edition, table, sources)
        except solving.Unratable as reason:
            return str(reason)
    return "its report is of the wrong kind for the pool"


def outcome(prepared: PreparedTournament, seat: int) -> Outcome:
    if isinstance(prepared, PreparedGames):
        return games.outcome(prepared, seat)
    return solving.outcome(prepared, seat)


def candidacy(
    edition: Edition, list_date: date, earlier: Sequence[NewcomerResult], outcomes: Sequence[Outcome]
) -> first_rating.Candidacy:
    if isinstance(edition, FideEdition):
        return first_rating.candidacy(edition, list_date, earlier, outcomes)
    return solving.candidacy(edition, earlier, outcomes)


def event_ru(outcomes: Sequence[Outcome]) -> int | None:
    """A newcomer's Ru for one event, whose parts count together."""
    results, contest = [outcome.result for outcome in outcomes if outcome.result], outcomes[-1].contest
    edition = contest.edition
    if len(results) > 1 and edition.method == "elo":
        results = [first_rating.with_earlier_parts(edition, contest.engine, results[-1], results[:-1])]
    return rounded(edition.rounding, results[0].ru) if results else None
