"""Each player's figures in a playing contest and, on request, the same figures game by game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.events.results import GUEST
from ledger.rating import elo
from ledger.rating.field import WHITES_SCORE, Field
from ledger.rating.first_rating import figure
from ledger.rating.seating import is_newcomer
from ledger.rating.values import UNRATED, WIN, Basis, NewcomerResult, Outcome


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


def outcomes(field: Field) -> Iterator[Outcome]:
    contest, edition, opposition = field.contest, field.edition, field.opposition
    expectation = elo.expectations(edition.tables.expectation).__getitem__
    for seat, (basis, played) in enumerate(zip(field.seating.bases, field.played, strict=True)):
        if basis is not None:
            own, gaps, score = basis.standing.rating or 0, [], 0
            for opponent, points in played:
                if (rating := opposition[opponent]) is not None:
                    gaps.append(own - rating)
                    score += points
            expected = sum(map(expectation, elo.counted_gaps(edition, own, gaps)))
            yield Outcome(contest, seat, basis, k_for(field, seat, basis)[0], len(gaps), score, expected)
        elif is_newcomer(contest, field.seating, seat) and (result := _newcomers_result(field, seat)):
            yield Outcome(contest, seat, None, None, result.games, result.score, 0, result)
        else:
            yield Outcome(contest, seat, None, None, 0, 0, 0)


def k_for(field: Field, seat: int, basis: Basis) -> tuple[int, elo.KRule]:
    """K before any limit on K times the games."""
    player, standing = field.contest.players[seat], basis.standing
    if field.edition.k_read_from == "latest" and not basis.from_standard:
        standing = field.sources.lists[-1][1].get(player, UNRATED)
    return elo.k_factor(field.edition, standing, field.sources.birth_years.get(player), field.contest.start.year)


def game_lines(field: Field, seat: int) -> list[GameLine]:
    """Every pairing of one player, with the figures that `outcomes` adds up or the reason that it has none."""
    lines = list(_pairings(field, seat))
    basis = field.seating.bases[seat]
    if basis is None:
        return lines
    own, expectation = basis.standing.rating or 0, elo.expectations(field.edition.tables.expectation)
    gaps = {i: own - (line.opponent_rating or 0) for i, line in enumerate(lines) if not line.left_out}
    for (i, gap), counted in zip(gaps.items(), elo.counted_gaps(field.edition, own, [*gaps.values()]), strict=True):
        lines[i] = lines[i]._replace(gap=gap, counted_gap=counted, expected=expectation[counted])
    return lines


def _pairings(field: Field, seat: int) -> Iterator[GameLine]:
    games = field.games
    opposition = _newcomers_opposition(field) if is_newcomer(field.contest, field.seating, seat) else field.opposition
    left_the_list = field.seating.bases[seat] is None and field.seating.ratings[seat] is not None
    for index, pair in enumerate(zip(games.white, games.black, strict=True)):
        if seat not in pair:
            continue
        white, result = seat == pair[0], games.result[index]
        opponent, score = pair[1] if white else pair[0], WHITES_SCORE.get(result)
        left_out = field.left_out.get(index)
        if not left_out and left_the_list:
            left_out = "the player has fallen below the floor since the start"
        elif not left_out and opposition[opponent] is None:
            left_out = "the opponent was unrated at the start"
        own_score = score if white or score is None else WIN - score
        rating = opposition[opponent]
        yield GameLine(games.round[index], opponent, white, result, own_score, rating, left_out=left_out)


def _newcomers_opposition(field: Field) -> Sequence[int | None]:
    """Some rule books let a newcomer count unrated opponents, at a nominal rating."""
    nominal = field.edition.nominal_rating
    return [nominal if rating is None else rating for rating in field.opposition] if nominal else field.opposition


def _newcomers_result(field: Field, seat: int) -> NewcomerResult | None:
    contest, opposition = field.contest, _newcomers_opposition(field)
    games = [
        (other, points, rating) for other, points in field.played[seat] if (rating := opposition[other]) is not None
    ]
    if not games:
        return None
    score = sum(points for _, points, _ in games)
    if passes := field.figures.get(seat):
        total = passes.corrected_average * len(games)
        return NewcomerResult(contest.code, contest.end, len(games), score, total, passes.figure, round_robin=True)
    total = sum(rating for _, _, rating in games)
    rating = figure(field.edition, len(games), score, total)
    opponents = _identities(field, [other for other, _, _ in games])
    return NewcomerResult(contest.code, contest.end, len(games), score, total, rating, opponents=opponents)


def _identities(field: Field, seats: Sequence[int]) -> tuple[int, ...]:
    """Guests have no id, so each is told apart by a negative number made from the part and the seat."""
    players, part = field.contest.players, field.contest.part
    return tuple(sorted({players[s] if players[s] != GUEST else -(part * 1_000_000 + s) for s in seats}))
