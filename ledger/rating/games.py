"""Each player's figures in a playing contest and, on request, the same figures game by game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.rating import elo
from ledger.rating.first_rating import figure
from ledger.rating.outcomes import Outcomes
from ledger.rating.prepared import WHITES_SCORE, PreparedGames, sides
from ledger.rating.seating import is_newcomer
from ledger.rating.values import WIN, NewcomerResult


class GameLine(NamedTuple):
    round: int
    opponent: int  # a seat
    white: bool
    result: str  # from White's side
    score: int | None
    opponent_rating: int | None
    gap: int | None = None
    counted_gap: int | None = None
    expected: int | None = None
    left_out: str | None = None


def outcomes(prepared: PreparedGames) -> Outcomes:
    opposition, own = prepared.opposition, prepared.seating.own
    gaps: list[list[int]] = [[] for _ in own]
    scores = [0] * len(own)
    unrated: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for seat, opponent, score in sides(prepared.games, prepared.left_out):
        if (rating := own[seat]) is None:
            unrated[seat].append((opponent, score))
        elif (against := opposition[opponent]) is not None:
            gaps[seat].append(rating - against)
            scores[seat] += score
    k_for = elo.k_factors(prepared.edition)
    k = [None if rating is None else k_for[rule] for rating, rule in zip(own, k_rules(prepared), strict=True)]
    newcomers = (seat for seat in unrated if is_newcomer(prepared.seating, seat))
    results = {seat: result for seat in newcomers if (result := _newcomers_result(prepared, seat, unrated[seat]))}
    expected = elo.expected_scores(prepared.edition, own, gaps)
    return Outcomes(prepared.contest, prepared.seating, k, list(map(len, gaps)), scores, expected, results)


def k_rules(prepared: PreparedGames) -> list[elo.KRule]:
    """By seat: the rule that gives K, before any limit on K times the games."""
    contest, from_latest = prepared.contest, prepared.edition.k_read_from == "latest"
    _, rating_states = prepared.sources.lists[-1 if from_latest else 0]
    peaks, total_games = map(list, rating_states.select(contest.players, "peak", "total_games"))
    for seat, basis in prepared.seating.from_other_lists.items():
        if basis.from_standard or not from_latest:
            peaks[seat], total_games[seat] = basis.rating_state.peak, basis.rating_state.total_games
    birth_years = map(prepared.sources.birth_years.get, contest.players)
    return elo.k_rules(prepared.edition, peaks, total_games, birth_years, contest.start.year)


def game_lines(prepared: PreparedGames, seat: int) -> list[GameLine]:
    """Every pairing of one player, with the figures that `outcomes` adds up or the reason that it has none."""
    lines = list(_pairings(prepared, seat))
    basis = prepared.seating.basis(seat)
    if basis is None:
        return lines
    own, expectation = basis.rating_state.rating or 0, elo.expectations(prepared.edition.tables.expectation)
    gaps = {i: own - (line.opponent_rating or 0) for i, line in enumerate(lines) if not line.left_out}
    for (i, gap), counted in zip(gaps.items(), elo.counted_gaps(prepared.edition, own, [*gaps.values()]), strict=True):
        lines[i] = lines[i]._replace(gap=gap, counted_gap=counted, expected=expectation[counted])
    return lines


def _pairings(prepared: PreparedGames, seat: int) -> Iterator[GameLine]:
    games = prepared.games
    opposition = _newcomers_opposition(prepared) if is_newcomer(prepared.seating, seat) else prepared.opposition
    left_the_list = prepared.seating.own[seat] is None and prepared.seating.ratings[seat] is not None
    for index, pair in enumerate(zip(games.white, games.black, strict=True)):
        if seat not in pair:
            continue
        white, result = seat == pair[0], games.result[index]
        opponent, score = pair[1] if white else pair[0], WHITES_SCORE.get(result)
        left_out = prepared.left_out.get(index)
        if not left_out and left_the_list:
            left_out = "the player has fallen below the floor since the start"
        elif not left_out and opposition[opponent] is None:
            left_out = "the opponent was unrated at the start"
        own_score = score if white or score is None else WIN - score
        rating = opposition[opponent]
        yield GameLine(games.round[index], opponent, white, result, own_score, rating, left_out=left_out)


def _newcomers_opposition(prepared: PreparedGames) -> Sequence[int | None]:
    """Some rule books let a newcomer count unrated opponents, at a nominal rating."""
    nominal = prepared.edition.nominal_rating
    return [nominal if rating is None else rating for rating in prepared.opposition] if nominal else prepared.opposition


def _newcomers_result(prepared: PreparedGames, seat: int, played: Sequence[tuple[int, int]]) -> NewcomerResult | None:
    contest, opposition = prepared.contest, _newcomers_opposition(prepared)
    games = [(other, points, rating) for other, points in played if (rating := opposition[other]) is not None]
    if not games:
        return None
    score = sum(points for _, points, _ in games)
    if passes := prepared.figures.get(seat):
        total = passes.corrected_average * len(games)
        return NewcomerResult(contest.code, contest.end, len(games), score, total, passes.figure, round_robin=True)
    total = sum(rating for _, _, rating in games)
    rating = figure(prepared.edition, len(games), score, total)
    opponents = _identities(prepared, [other for other, _, _ in games])
    return NewcomerResult(contest.code, contest.end, len(games), score, total, rating, opponents=opponents)


def _identities(prepared: PreparedGames, seats: Sequence[int]) -> tuple[int, ...]:
    """Guests have no id, so each is told apart by a negative number made from the part and the seat."""
    players, part = prepared.contest.players, prepared.contest.part
    return tuple(sorted({players[s] if players[s] != GUEST else -(part * 1_000_000 + s) for s in seats}))
