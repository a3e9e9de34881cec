"""A report that its registration would rate wrongly, most often because the registration kept a default."""

from collections.abc import Collection
from math import comb

from ledger.errors import Refusal
from ledger.formats.values import ReportFile
from ledger.rating.fide.prepared import PreparedGames, after_the_match_is_won, as_round_robin
from ledger.reports.conditions import rate_of_play
from ledger.reports.confirmation import Question, Unconfirmed
from ledger.tournaments import outside_the_pool


def require_fitting_registration(prepared: PreparedGames, file: ReportFile, accept: Collection[Question]) -> None:
    """The registration decides how an event is rated, so staff settle any doubt about it first."""
    if "pool" not in accept:
        _require_rate_of_the_pool(prepared, file)
    if "system" not in accept:
        _require_no_round_robin_as_swiss(prepared)
    _require_length_of_match(prepared)


def _require_rate_of_the_pool(prepared: PreparedGames, file: ReportFile) -> None:
    code, registration = prepared.contest.code, prepared.contest.registration
    rate = rate_of_play(registration, file)
    if rate and (why := outside_the_pool(prepared.edition, registration.pool, rate)):
        advice = f"If {code} belongs in another pool, run `tournament amend {code} --pool POOL`, and submit it again."
        raise Unconfirmed("pool", f"{why} {advice}", pool=registration.pool, minutes=float(rate.minutes))


def _require_no_round_robin_as_swiss(prepared: PreparedGames) -> None:
    """Only where it matters, which is where a newcomer would get a figure from the whole field."""
    code, games = prepared.contest.code, prepared.games
    if prepared.contest.registration.system != "swiss" or prepared.edition.round_robin != "two-pass":
        return
    enough_games = len(games.result) >= comb(len({*games.white, *games.black}), 2)
    if enough_games and as_round_robin(prepared).passes:
        raise Unconfirmed(
            "system",
            f"{code} is registered as a Swiss, but every player met every other. With an unrated player in the field, "
            f"a round robin gives other ratings. If it was one, run `tournament amend {code} --system round-robin`, "
            "and submit it again.",
        )


def _require_length_of_match(prepared: PreparedGames) -> None:
    """A match that ends 3½-½ was either of four games, and won after three, or of more, and won in its last."""
    contest, games = prepared.contest, prepared.games
    if contest.registration.system != "match" or contest.registration.match_games:
        return
    if after_the_match_is_won(contest, prepared.edition, games):
        raise Refusal(
            f"The registration of {contest.code} does not say how many games were scheduled. Games after a match is "
            f"won are not rated, and in a match of {len(games.result)} games that would leave some out. "
            f"Run `tournament amend {contest.code} --match-games N`, and submit it again."
        )
