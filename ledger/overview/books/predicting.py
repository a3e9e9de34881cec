"""A contest's games, each with what every book expected of it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from ledger.events.results import GUEST, Crosstable
from ledger.players import is_under
from ledger.projections.history.trial import Known
from ledger.rating.curve import CERTAIN
from ledger.rating.methods import method_of
from ledger.rating.pairings import WHITES_SCORE
from ledger.rating.values import WIN, Contest, RatingState
from ledger.rules.editions import Edition

NEWCOMER_GAMES = 30

Predictions = tuple[float | None, ...]  # White's expected score under each book; None where a player had no rating


class Game(NamedTuple):
    white: int  # seats
    black: int
    score: float  # White's


class PredictedGame(NamedTuple):
    score: float
    newest: Predictions
    listed: Predictions  # from the lists alone
    has_junior: bool
    has_newcomer: bool


class People(NamedTuple):
    """Who is a junior and who a newcomer. No book has a say in it, so that each is judged on the same games."""

    birth_years: Mapping[int, int | None]
    junior_age: int
    rated_at_opening: Set[int]


def played_games(contest: Contest) -> list[Game]:
    """A game between two guests is left out, because no book has rated either of them."""
    if not isinstance(table := contest.report.table, Crosstable):
        return []
    return [
        Game(white, black, WHITES_SCORE[result] / WIN)
        for white, black, result in zip(table.games.white, table.games.black, table.games.result, strict=True)
        if result in WHITES_SCORE and (contest.players[white] != GUEST or contest.players[black] != GUEST)
    ]


def games_by_member(contest: Contest) -> Counter[int]:
    players = (contest.players[seat] for game in played_games(contest) for seat in (game.white, game.black))
    return Counter(player for player in players if player != GUEST)


def predicted_games(
    contest: Contest, books: Sequence[Known | None], people: People, earlier_games: Counter[int]
) -> Iterator[PredictedGame]:
    """`earlier_games` are each member's, in the contests that began before this one."""
    members = {seat: player for seat, player in enumerate(contest.players) if player != GUEST}
    juniors = {
        seat
        for seat, player in members.items()
        if is_under(people.junior_age, people.birth_years.get(player), contest.start.year)
    }
    newcomers = {
        seat
        for seat, player in members.items()
        if player not in people.rated_at_opening and earlier_games[player] < NEWCOMER_GAMES
    }
    for game in played_games(contest):
        yield PredictedGame(
            score=game.score,
            newest=tuple(_prediction(known.edition, known.newest, game) if known else None for known in books),
            listed=tuple(_prediction(known.edition, known.listed, game) if known else None for known in books),
            has_junior=game.white in juniors or game.black in juniors,
            has_newcomer=game.white in newcomers or game.black in newcomers,
        )


def _prediction(edition: Edition, by_seat: Sequence[RatingState], game: Game) -> float | None:
    white, black = by_seat[game.white], by_seat[game.black]
    if white.rating is None or black.rating is None:
        return None
    expected = method_of(edition).prediction(edition, white, black)
    return None if expected is None else expected / CERTAIN
