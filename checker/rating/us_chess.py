"""The US Chess method, from docs/us-chess.md. R is a rating, N the games before an event, and m the games in it."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from fractions import Fraction
from functools import cache, partial
from math import ceil, isqrt
from typing import NamedTuple

from checker.entries import Json, exact
from checker.rating.ages import Ages, midyear
from checker.rating.elo import Card
from checker.rating.logistic import exp, expected_score, to_places
from checker.rating.seating import Seating, Setting
from checker.rating.values import half_up
from checker.rulebook import Edition

GAMES_IF_NOT_STATED = 50
DAYS_IN_A_YEAR = Fraction("365.25")

Games = list[tuple[Fraction, Fraction]]  # for each game of a player: the opponent's figure, and the score


class Record(NamedTuple):
    rating: Fraction | None = None
    games: int = 0
    only: str | None = None  # "wins" or "losses", if all games so far were
    peak: int = 0  # the highest established rating
    wins: int = 0
    draws: int = 0
    events: int = 0  # of three games or more
    master_games: int = 0
    staff_floor: int = 0
    stated_start: Fraction | None = None  # for an unrated player. `games` is then its weight


class Prior(NamedTuple):
    """What a player's formula starts from."""

    rating: Fraction
    games: int
    only: str | None = None


def begun(rating: Fraction | int, games: int, edition: Edition) -> Record:
    return Record(Fraction(rating), games, peak=half_up(rating) if games >= edition.established_games else 0)


def imported(row: Json, list_date: date, edition: Edition) -> Record | None:
    floor = row.get("floor") or 0
    if row.get("rating") is not None:
        rating = exact(row["exact_rating"]) if row.get("exact_rating") else row["rating"]
        games = GAMES_IF_NOT_STATED if row["total_games"] is None else row["total_games"]
        return begun(rating, games, edition)._replace(only=row.get("only"), staff_floor=floor)
    if row["start_rating"]:
        return Record(games=row["start_games"] or 0, staff_floor=floor, stated_start=exact(row["start_rating"]))
    return Record(staff_floor=floor) if floor else None


def assigned(old: Record | None, rating: int, games: int | None, edition: Edition) -> Record:
    if games is None:
        games = old.games if old and old.rating is not None else GAMES_IF_NOT_STATED
    return begun(rating, games, edition)


def with_floor(old: Record | None, floor: int) -> Record:
    return (old or Record())._replace(staff_floor=floor)


def shown(record: Record, edition: Edition) -> int | None:
    return None if record.rating is None else half_up(record.rating)


def k_factor(id: int, record: Record, edition: Edition, when: date, ages: Ages) -> None:
    """A list shows no K, because it differs from event to event."""


def rate(seating: Seating, cards: dict[int, Card], records: dict[int, Record], setting: Setting) -> dict[int, Record]:
    """The five steps. `cards` and `records` are by seat, and so is the result."""
    edition = seating.edition
    guests = {seat: Fraction(rating) for seat, rating in seating.rated_guests().items()}
    before = {seat: records.get(seat, Record()) for seat in cards if seat not in guests}
    starts = {seat: _start(record, seating.ids[seat], seating, setting) for seat, record in before.items()}
    priors = {seat: start(setting.ages.birth_years.get(seating.ids[seat])) for seat, start in starts.items()}

    def games(seat: int, figures: dict[int, Fraction]) -> Games:
        return [(figures[opponent], Fraction(half_points, 2)) for opponent, half_points in cards[seat]]

    def estimate(seat: int, prior: Prior) -> Fraction:
        return _result(_special(prior, Fraction(1), games(seat, at_start), edition), edition)

    def one_pass(seat: int, prior: Prior, figures: dict[int, Fraction]) -> Fraction:
        return _result(_formula(prior, games(seat, figures), _may_earn_bonus(cards[seat], edition), edition), edition)

    at_start = guests | {seat: prior.rating for seat, prior in priors.items()}
    estimates = {seat: estimate(seat, prior) for seat, prior in priors.items() if prior.games == 0}
    estimated = at_start | estimates
    first = guests | {seat: one_pass(seat, prior, estimated) for seat, prior in priors.items()}
    second = {seat: one_pass(seat, prior, first) for seat, prior in priors.items()}

    @cache
    def effect(seat: int, prior: Prior) -> object:
        """All that a start passes on. An opponent's estimate reads the start itself."""
        if prior.games or any(opponent in estimates for opponent, _ in cards[seat]):
            return prior
        return estimate(seat, prior), one_pass(seat, prior, estimated), one_pass(seat, prior, first)

    def effect_of_birth(seat: int, born: int) -> object:
        return effect(seat, starts[seat](born))

    for seat, record in before.items():
        if record.rating is None and record.stated_start is None:
            setting.ages.note_use(seating.ids[seat], partial(effect_of_birth, seat))
    return {seat: _after(before[seat], priors[seat], second[seat], cards[seat], edition) for seat in before}


def _start(record: Record, id: int, seating: Seating, setting: Setting) -> Callable[[int | None], Prior]:
    """Step 1. It gives the start for any birth year."""
    edition, contest = seating.edition, seating.contest
    if (rating := record.stated_start if record.rating is None else record.rating) is not None:
        return lambda born: Prior(rating, record.games, record.only)
    in_force = [listed for listed in setting.standard if listed.date <= contest.start]
    if not (edition.starts_from_standard and in_force and id in in_force[-1].players):
        return lambda born: Prior(_by_age(born, contest.end, edition), 0)
    listed, player = in_force[-1], in_force[-1].players[id]
    standard = listed.records[id].rating if listed.method == "us-chess" else Fraction(player.rating)
    dated = player.last_active or listed.date

    def from_standard(born: int | None) -> Prior:
        z = min(Fraction(6), Fraction(standard - _by_age(born, dated, edition), 350))
        years = Fraction(max((contest.end - dated).days, 0), DAYS_IN_A_YEAR)
        worth = min(player.total_games, edition.standard_worth) * exp(Fraction("0.06") * (z - 6) * years)
        return Prior(standard, ceil(worth))

    return from_standard


def _by_age(born: int | None, when: date, edition: Edition) -> Fraction:
    age = Fraction((when - midyear(born)).days, DAYS_IN_A_YEAR) if born else 0
    if age < 3:
        return Fraction(edition.start_without_age)
    return min(to_places(edition.start_per_year * age, 2), Fraction(edition.start_most))


def _effective_games(prior: Prior) -> Fraction:
    """Step 2: N′."""
    if prior.rating > 2355:
        return Fraction(min(prior.games, 50))
    squared = Fraction(50**2, Fraction("0.662") + Fraction("0.00000739") * (2569 - prior.rating) ** 2)
    return min(Fraction(prior.games), _root(squared, 6))


def _root(value: Fraction | int, places: int) -> Fraction:
    """The square root, cut to so many decimal places."""
    return Fraction(isqrt(int(value * 100**places)), 10**places)


def _formula(prior: Prior, games: Games, may_earn_bonus: bool, edition: Edition) -> Fraction:
    weight = _effective_games(prior)
    if prior.games <= edition.special_games or prior.only:
        return _special(prior, weight, games, edition)
    surplus = sum(score - expected_score(prior.rating - opponent) for opponent, score in games)
    gain = Fraction(800, weight + len(games)) * surplus
    bonus: Fraction = gain - edition.bonus_threshold * _root(max(len(games), 4), 9)
    return prior.rating + gain + (bonus if may_earn_bonus and bonus > 0 else 0)


def _may_earn_bonus(card: Card, edition: Edition) -> bool:
    most_meetings = max(Counter(opponent for opponent, _ in card).values())
    return len(card) >= 3 and most_meetings <= (1 if len(card) == 3 else edition.bonus_meetings)


def _special(prior: Prior, weight: Fraction, games: Games, edition: Edition) -> Fraction:
    """The x at which the expected score is the target. Of several, the one nearest the centre."""
    centre, target = prior.rating, Fraction(weight, 2)
    if prior.only == "wins":
        centre, target = prior.rating - 400, weight
    elif prior.only == "losses":
        centre, target = prior.rating + 400, Fraction(0)
    target += sum(score for _, score in games)

    def excess(x: Fraction) -> Fraction:
        return weight * _p(x, centre) + sum(_p(x, opponent) for opponent, _ in games) - target

    # The excess never falls as x rises, and is straight between these corners. So walk along them towards 0.
    corners = {figure + side for figure in (centre, *(opponent for opponent, _ in games)) for side in (-400, 400)}
    x, here = centre, excess(centre)
    ahead = [corner for corner in corners if (corner - centre) * here < 0]
    for corner in sorted(ahead, key=lambda corner: abs(corner - centre)):
        there = excess(corner)
        if there * here <= 0:
            x += (corner - x) * Fraction(here, here - there)
            break
        x, here = corner, there
    return min(x, Fraction(edition.special_most))


def _p(x: Fraction, y: Fraction) -> Fraction:
    return min(max(Fraction(1, 2) + Fraction(x - y, 800), Fraction(0)), Fraction(1))


def _result(figure: Fraction, edition: Edition) -> Fraction:
    return max(to_places(figure, 2), Fraction(edition.lowest_rating))


def _floor(record: Record, edition: Edition) -> int:
    earned = edition.lowest_rating + 4 * record.wins + 2 * record.draws + record.events
    floors: list[int] = [record.staff_floor, min(earned, edition.earned_floor_most)]
    under_peak = (record.peak - edition.peak_floor_drop) // 100 * 100
    if edition.peak_floor_drop and under_peak >= edition.peak_floor_least:
        floors.append(min(under_peak, edition.peak_floor_most))
    if record.master_games >= edition.master_games:
        floors.append(edition.master_floor)
    return max(floors)


def _after(old: Record, prior: Prior, result: Fraction, card: Card, edition: Edition) -> Record:
    """The floor is read from the record before the event. Then the record takes the event in."""
    rating = Fraction(max(result if edition.keeps_fractions else half_up(result), _floor(old, edition)))
    m, half_points = len(card), Counter(score for _, score in card)
    only = "wins" if half_points[2] == m else "losses" if half_points[0] == m else None
    as_master = prior.games >= edition.established_games and prior.rating > edition.master_floor > 0
    return Record(
        rating=rating,
        games=prior.games + m,
        only=only if prior.games == 0 or prior.only == only else None,
        peak=max(old.peak, begun(rating, prior.games + m, edition).peak),
        wins=old.wins + half_points[2],
        draws=old.draws + half_points[1],
        events=old.events + (m >= 3),
        master_games=old.master_games + (m if as_master else 0),
        staff_floor=old.staff_floor,
    )
