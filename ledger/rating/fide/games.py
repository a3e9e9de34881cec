"""One player's outcome in a playing contest, game by game. An explanation shows these same lines."""

from collections.abc import Sequence

from ledger.events.results import GUEST
from ledger.rating.contest import Basis, Outcome
from ledger.rating.conversion import expected_score
from ledger.rating.fide import elo, first_rating
from ledger.rating.fide.prepared import PreparedGames
from ledger.rating.fide.versions import PARTS_JOINED
from ledger.rating.pairings import Pairing
from ledger.rating.seating import is_newcomer
from ledger.rating.values import WHOLE_REPORT, Contest, NewcomerResult
from ledger.rating.workings import GameLine
from ledger.rules.editions import FideEdition


def outcome(prepared: PreparedGames, seat: int) -> Outcome:
    """B.02 (2007 on): a rated player's scores and expected scores are added up, game by game."""
    contest, basis = prepared.contest, prepared.seating.bases[seat]
    games = [line for line in game_lines(prepared, seat) if not line.left_out]
    score = sum(game.pairing.score or 0 for game in games)
    if basis and contest.part != WHOLE_REPORT:
        k = elo.k_factor(prepared.edition, k_rule(prepared, seat, basis))
        expected = sum(game.expected or 0 for game in games)
        return Outcome(contest, seat, basis, k, len(games), score, expected)
    if not games or not is_newcomer(prepared.seating, seat) or has_used_the_parts(prepared, seat):
        return Outcome(contest, seat)
    if seat in prepared.passes:
        result = round_robin_result(prepared, seat, len(games), score)
    else:
        result = swiss_result(contest, prepared.edition, games, score)
    return Outcome(contest, seat, games=len(games), score=score, result=result)


def has_used_the_parts(prepared: PreparedGames, seat: int) -> bool:
    """Reading: a whole report does not serve a player who has had a rating since its start, and has lost it again."""
    contest = prepared.contest
    ratings = (listed.basis(contest.players[seat]).rating_state.rating for listed in prepared.sources.lists)
    return contest.part == WHOLE_REPORT and any(rating is not None for rating in ratings)


def game_lines(prepared: PreparedGames, seat: int) -> list[GameLine]:
    """B.02 (2007 on): each game that counts has a gap, which is limited, and which gives the expected score."""
    edition, basis = prepared.edition, prepared.seating.bases[seat]
    lines = [
        GameLine(pairing, opponent_rating(prepared, seat, pairing), why_left_out(prepared, seat, pairing))
        for pairing in prepared.pairings[seat]
    ]
    if basis is None:
        return lines
    own_rating = basis.rating_state.rating or 0
    counting = [place for place, line in enumerate(lines) if not line.left_out]
    gaps = [own_rating - int(lines[place].opponent_rating or 0) for place in counting]
    counted_gaps = elo.counted_gaps(edition, own_rating, gaps)
    for place, gap, counted_gap in zip(counting, gaps, counted_gaps, strict=True):
        expected = expected_score(edition.tables, counted_gap)
        lines[place] = lines[place]._replace(gap=gap, counted_gap=counted_gap, expected=expected)
    return lines


def opponent_rating(prepared: PreparedGames, seat: int, pairing: Pairing) -> int | None:
    """Reading: a federation's own book may let a newcomer count unrated opponents, at a nominal rating."""
    rating, nominal = prepared.opposition[pairing.opponent], prepared.edition.nominal_rating
    if rating is None and nominal and is_newcomer(prepared.seating, seat):
        return nominal
    return rating


def why_left_out(prepared: PreparedGames, seat: int, pairing: Pairing) -> str | None:
    """July 2009: a game counts only against an opponent who has a rating."""
    if pairing.game in prepared.left_out:
        return prepared.left_out[pairing.game]
    if prepared.seating.ratings[seat] is not None and prepared.seating.bases[seat] is None:
        return "the player has fallen below the floor since the start"
    if opponent_rating(prepared, seat, pairing) is None:
        return "the opponent was unrated at the start"
    return None


def k_basis(prepared: PreparedGames, seat: int, basis: Basis) -> Basis:
    """July 2009: K is read from the list in force at the start. Until then it was read from the latest."""
    if prepared.edition.k_read_from == "latest" and not basis.from_standard:
        return prepared.sources.lists[-1].basis(prepared.contest.players[seat])
    return basis


def k_rule(prepared: PreparedGames, seat: int, basis: Basis) -> elo.KRule:
    """Reading: a junior's age is judged by the year in which the event starts."""
    contest = prepared.contest
    birth_year = prepared.sources.birth_years.get(contest.players[seat])
    return elo.k_rule(prepared.edition, k_basis(prepared, seat, basis).rating_state, birth_year, contest.start.year)


def swiss_result(contest: Contest, edition: FideEdition, games: Sequence[GameLine], score: int) -> NewcomerResult:
    """July 2009: a newcomer's result is their score against the rated opponents. Reading: each is counted once."""
    opponents_total = sum(int(game.opponent_rating or 0) for game in games)
    ru = first_rating.ru(edition, len(games), score, opponents_total)
    opponents = tuple(sorted({identity(contest, game.pairing.opponent) for game in games}))
    return NewcomerResult(contest.code, contest.end, len(games), score, opponents_total, ru, opponents=opponents)


def round_robin_result(prepared: PreparedGames, seat: int, games: int, score: int) -> NewcomerResult:
    """Reading: beside other events, a round robin stands as its games against the newcomer's corrected average."""
    contest, passes = prepared.contest, prepared.passes[seat]
    opponents_total = passes.corrected_average * games
    result = NewcomerResult(contest.code, contest.end, games, score, opponents_total, passes.ru, round_robin=True)
    if contest.version < PARTS_JOINED:
        return result
    met = {identity(contest, p.opponent) for p in prepared.pairings[seat] if p.game not in prepared.left_out}
    return result._replace(opponents=tuple(sorted(met)))


def identity(contest: Contest, seat: int) -> int:
    """Reading: this number tells opponents apart. A guest has no id, and gets a negative number."""
    if (player := contest.players[seat]) != GUEST:
        return player
    if contest.in_parts and contest.version >= PARTS_JOINED:
        return -contest.report.guest_numbers()[seat]
    return -(contest.part * 1_000_000 + seat)
