"""A playing contest made ready for rating: which games count, and at what rating each opponent counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import comb

from ledger.events.results import Crosstable, Games
from ledger.rating.contest import Sources
from ledger.rating.fide import round_robin
from ledger.rating.fide.round_robin import Ratings
from ledger.rating.pairings import WHITES_SCORE, Pairing, not_played, pairings_by_seat
from ledger.rating.seating import Seating, basis_at_start, own_basis, seat_players
from ledger.rating.values import DRAW, LOSS, WIN, Contest
from ledger.rating.workings import WRONG_KIND, Prepared
from ledger.rules.editions import FideEdition

LeftOut = dict[int, str]  # why a game, by its place in the report, counts for neither player

# A forfeit is no game, but it does help to decide a match.
WHITES_MATCH_POINTS = WHITES_SCORE | {"+": WIN, "d": DRAW, "-": LOSS}

_UNPLAYED_GAME = "This round robin has an unplayed game, so it is rated as a Swiss."
_INCOMPLETE_PARTS = "Rounds that are rated apart from the rest of a round robin are rated as a Swiss."


@dataclass(frozen=True)
class PreparedGames(Prepared):
    edition: FideEdition
    games: Games
    passes: Mapping[int, round_robin.Passes] = field(default_factory=dict)  # by seat, for the unrated in a round robin

    @cached_property
    def pairings(self) -> Sequence[Sequence[Pairing]]:
        return pairings_by_seat(self.games, len(self.contest.players))

    @cached_property
    def opposition(self) -> Ratings:
        """July 2009: by seat, the rating at which a player counts as an opponent. In a round robin, Ru serves."""
        ratings = self.seating.ratings
        return [self.passes[seat].ru if seat in self.passes else rating for seat, rating in enumerate(ratings)]


def prepare(contest: Contest, sources: Sources) -> PreparedGames | str:
    """Reading: a report that is no crosstable contributes nothing."""
    edition, table = contest.edition, contest.report.table
    if isinstance(edition, FideEdition) and isinstance(table, Crosstable):
        return prepare_games(contest, edition, table.games, sources)
    return WRONG_KIND


def prepare_games(contest: Contest, edition: FideEdition, games: Games, sources: Sources) -> PreparedGames:
    """Reading: the registered system decides how an event is rated, whatever its games look like."""
    seating = seat_players(contest, sources)
    left_out = gap_too_wide(edition, games, seating.ratings)
    if contest.registration.system == "match":
        left_out |= after_the_match_is_won(contest, edition, games)
        left_out |= match_with_unrated_player(edition, games, seating.ratings)
    left_out |= not_played(games)
    prepared = PreparedGames(contest, sources, seating, edition, games, left_out=left_out)
    if contest.registration.system == "round-robin" and edition.round_robin == "two-pass":
        return as_round_robin(prepared)
    return prepared


def gap_too_wide(edition: FideEdition, games: Games, ratings: Ratings) -> LeftOut:
    """Rapid (2024), from 1 December 2024: a game across a very wide gap, with a player at the top, is not rated."""
    if not edition.unrated_gap:
        return {}
    left_out = {}
    for game, white, black in _seats(games):
        one, other = ratings[white], ratings[black]
        if one is None or other is None:
            continue
        if abs(one - other) >= edition.unrated_gap and max(one, other) > edition.unrated_gap_above:
            left_out[game] = (
                f"the gap is {edition.unrated_gap} or more, and one player is above {edition.unrated_gap_above}"
            )
    return left_out


def match_with_unrated_player(edition: FideEdition, games: Games, ratings: Ratings) -> LeftOut:
    """B.02 (2024) 6.1: a match with an unrated player is not rated."""
    if not edition.match_needs_ratings:
        return {}
    unrated = [game for game, white, black in _seats(games) if ratings[white] is None or ratings[black] is None]
    return dict.fromkeys(unrated, "a match with an unrated player is not rated")


def after_the_match_is_won(contest: Contest, edition: FideEdition, games: Games) -> LeftOut:
    """B.02.6 (2003) and B.02 (2024): games after one player has won the match are not rated, unless that is waived."""
    registration = contest.registration
    if not edition.match_ends_when_won or registration.whole_match or len(contest.players) != 2:
        return {}
    half_the_points = (registration.match_games or len(games.result)) * DRAW
    points: Counter[int] = Counter()
    left_out = {}
    for game, white, black in _seats(games):
        if max(points.values(), default=0) > half_the_points:
            left_out[game] = "the match was already won"
        whites_points = WHITES_MATCH_POINTS.get(games.result[game])
        if whites_points is not None:
            points.update({white: whites_points, black: WIN - whites_points})
    return left_out


def as_round_robin(prepared: PreparedGames) -> PreparedGames:
    """B.02.6 (2003), until 2022: a round robin that is complete, with enough rated players, rates its newcomers too."""
    edition, ratings = prepared.edition, prepared.seating.ratings
    scores = _scores(prepared)
    if edition.round_robin_low_score == "removed":
        scores = round_robin.without_low_scorers(edition, scores, ratings)
    if round_robin.has_unplayed_game(prepared.games):
        return replace(prepared, warnings=(_INCOMPLETE_PARTS if prepared.contest.in_parts else _UNPLAYED_GAME,))
    if round_robin.too_few_rated(edition, prepared.contest.registration, scores, ratings):
        return replace(prepared, warnings=("This round robin has too few rated players, so it is rated as a Swiss.",))
    if None not in ratings:
        return prepared
    why = f"a newcomer with under {edition.round_robin_points} is removed from a round robin"
    removed = {game: why for game, white, black in _seats(prepared.games) if white not in scores or black not in scores}
    passes = round_robin.two_passes(edition, scores, ratings)
    return replace(prepared, left_out={**removed, **prepared.left_out}, passes=passes)


def differs_as_round_robin(prepared: PreparedGames) -> bool:
    """Reading: the system matters only where a newcomer would get a figure from the whole field."""
    games = prepared.games
    enough_games = len(games.result) >= comb(len({*games.white, *games.black}), 2)
    return prepared.edition.round_robin == "two-pass" and enough_games and bool(as_round_robin(prepared).passes)


def reseated(prepared: PreparedGames, sources: Sources, moved: Iterable[int]) -> tuple[PreparedGames, set[int]] | None:
    """Reading: in most contests a player's rating bears only on the figures of their own games."""
    system, edition = prepared.contest.registration.system, prepared.edition
    if system == "match" or (system == "round-robin" and edition.round_robin == "two-pass") or edition.unrated_gap:
        return None
    contest, reached = prepared.contest, set(moved).intersection(prepared.contest.players)
    ratings, bases = list(prepared.seating.ratings), list(prepared.seating.bases)
    for player in list(reached):
        seat = contest.players.index(player)
        at_start = basis_at_start(contest, sources, player)
        ratings[seat], bases[seat] = at_start.rating_state.rating, own_basis(sources, player, at_start)
        if ratings[seat] != prepared.seating.ratings[seat]:
            reached.update(contest.players[pairing.opponent] for pairing in prepared.pairings[seat])
    again = replace(prepared, sources=sources, seating=Seating(contest.players, ratings, bases))
    vars(again)["pairings"] = prepared.pairings  # a cached property, which no rating changes
    return again, reached


def _scores(prepared: PreparedGames) -> round_robin.Scores:
    scores = {}
    for seat, pairings in enumerate(prepared.pairings):
        games = [(p.opponent, p.score) for p in pairings if p.score is not None and p.game not in prepared.left_out]
        if games:
            scores[seat] = games
    return scores


def _seats(games: Games) -> Iterator[tuple[int, int, int]]:
    """Each game's place in the report, White's seat and Black's."""
    return zip(range(len(games.result)), games.white, games.black, strict=True)
