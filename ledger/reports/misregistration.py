"""A report that its registration would rate wrongly, most often because the registration kept a default."""

from collections.abc import Collection

from ledger.errors import Refusal
from ledger.events.results import Crosstable
from ledger.formats.values import ReportFile
from ledger.rating.methods import method_of
from ledger.rating.workings import Prepared
from ledger.reports.conditions import rate_of_play
from ledger.reports.confirmation import Question, Unconfirmed
from ledger.rules.editions import PlayingRules
from ledger.tournaments import outside_the_pool


def require_fitting_registration(prepared: Prepared, file: ReportFile, accept: Collection[Question]) -> None:
    """The registration decides how an event is rated, so staff settle any doubt about it first."""
    if "pool" not in accept:
        _require_rate_of_the_pool(prepared, file)
    if "system" not in accept:
        _require_no_round_robin_as_swiss(prepared)
    _require_length_of_match(prepared)


def _require_rate_of_the_pool(prepared: Prepared, file: ReportFile) -> None:
    code, registration = prepared.contest.code, prepared.contest.registration
    edition, rate = prepared.contest.edition, rate_of_play(registration, file)
    if rate and isinstance(edition, PlayingRules) and (why := outside_the_pool(edition, registration.pool, rate)):
        raise Unconfirmed(
            "pool", why, cause="unconfirmed-pool", code=code, pool=registration.pool, minutes=float(rate.minutes)
        )


def _require_no_round_robin_as_swiss(prepared: Prepared) -> None:
    contest, code = prepared.contest, prepared.contest.code
    if contest.registration.system == "swiss" and method_of(contest.edition).differs_as_round_robin(prepared):
        raise Unconfirmed(
            "system",
            f"{code} is registered as a Swiss, but every player met every other. With an unrated player in the field, "
            "a round robin gives other ratings.",
            cause="unconfirmed-system",
            code=code,
        )


def _require_length_of_match(prepared: Prepared) -> None:
    """A match that ends 3½-½ was either of four games, and won after three, or of more, and won in its last."""
    contest = prepared.contest
    if contest.registration.system != "match" or contest.registration.match_games:
        return
    if isinstance(table := contest.report.table, Crosstable) and method_of(contest.edition).is_won_early(prepared):
        games = len(table.games.result)
        raise Refusal(
            f"The registration of {contest.code} does not say how many games were scheduled. Games after a match is "
            f"won are not rated, and in a match of {games} games that would leave some out.",
            cause="match-length-unknown",
            code=contest.code,
        )
