"""A period of problem solving. Each solver is rated against a line fitted to the field's scores and ratings."""

from collections import defaultdict
from datetime import date
from fractions import Fraction

from checker.entries import exact
from checker.rating.seating import Seating, Setting
from checker.rating.values import Move, Player, RatingList, mean, rounded
from checker.rulebook import Edition


def rate(seatings: list[Seating], list_date: date, edition: Edition, setting: Setting) -> RatingList:
    """The list after the period's events, before any compression, assigned rating or floor."""
    players, moves = dict(setting.lists[-1].players), {}
    changes: dict[int, list[Fraction]] = defaultdict(list)
    figures: dict[int, list[Fraction]] = defaultdict(list)
    for seating in seatings:
        scores = list(map(exact, seating.contest.report["table"]["scores"]))
        if not (line := _line(seating, scores)):
            continue
        slope, intercept = line
        coefficient = exact(seating.contest.registration["coefficient"])
        for id, rating, score in zip(seating.ids, seating.ratings, scores, strict=True):
            if own := seating.own(id):
                changes[id].append(coefficient * (score - slope * own.rating - intercept))
            elif id and rating is None:
                figures[id].append(Fraction(score - intercept, slope))
    for id, its_changes in changes.items():
        old, change = players[id], rounded(Fraction(sum(its_changes)), edition.rounding)
        players[id] = Player(old.rating + change, old.total_games + len(its_changes), old.peak, list_date)
        moves[id] = Move(len(its_changes), change)
    for id in figures.keys() | {id for id, player in players.items() if player.preliminary}:
        so_far = (*(players[id].preliminary if id in players else ()), *figures[id])
        preliminary = so_far if len(so_far) < edition.results_for_full_rating else ()
        players[id] = Player(rounded(mean(so_far), edition.rounding), len(so_far), 0, list_date, preliminary)
        moves[id] = Move(len(figures[id]))
    return RatingList(list_date, players, {}, moves)


def _line(seating: Seating, scores: list[Fraction]) -> tuple[Fraction, Fraction] | None:
    """The slope and the intercept. None if no rising line can be fitted."""
    edition = seating.edition
    field = [(rating, score) for rating, score in zip(seating.ratings, scores, strict=True) if rating is not None]
    ratings = [rating for rating, _ in field]
    if len(set(ratings)) < 2:
        return None
    ave_rat, ave_sco = mean(ratings), mean([score for _, score in field])
    above, below = max(ratings) - ave_rat, ave_rat - min(ratings)
    if edition.method == "regression":
        var_rat = mean([(rating - ave_rat) ** 2 for rating in ratings])
        covar = mean([rating * score for rating, score in field]) - ave_rat * ave_sco
        slope = Fraction(covar, var_rat)
    elif ave_rat > edition.proportional_base:
        slope = min(Fraction(ave_sco, ave_rat - edition.proportional_base), Fraction(max(scores) - ave_sco, above))
    else:
        return None
    if edition.method == "regression" and edition.out_of_range == "bounded":
        maximum = exact(seating.contest.registration["max_score"])
        slope = min(slope, Fraction(maximum - ave_sco, above), Fraction(ave_sco, below))
    return (slope, ave_sco - slope * ave_rat) if slope > 0 else None
