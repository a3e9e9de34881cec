"""The Irish method, from docs/irish.md."""

from datetime import date
from fractions import Fraction
from typing import NamedTuple

from checker.entries import Json
from checker.rating.ages import Ages, midyear
from checker.rating.elo import Card
from checker.rating.logistic import expected_score, to_places
from checker.rating.seating import Seating, Setting
from checker.rating.values import half_up
from checker.rulebook import Edition

Figures = dict[int, Fraction]  # by seat


class Record(NamedTuple):
    rating: int | None = None  # the true one, also where a list shows a higher one
    games: int = 0
    joined: int | None = None


class Event(NamedTuple):
    """All by seat. A player who is neither full, foreign nor provisional is unrated."""

    cards: dict[int, Card]
    fixed: Figures  # the ratings of full and foreign players
    provisional: dict[int, tuple[int, int]]  # the rating and the earlier games
    k: dict[int, int]  # of full players
    edition: Edition


class Unsettled(Exception):
    """The performances still moved in the last round that the rules allow."""


def begun(rating: int, games: int, edition: Edition) -> Record:
    return Record(rating, games)


def imported(row: Json, list_date: date, edition: Edition) -> Record | None:
    joined = row.get("joined")
    if row.get("rating") is None:
        return Record(joined=joined) if joined else None
    if not joined and row["k"] == edition.k_new_member != edition.k_others:
        joined = list_date.year
    return Record(row["rating"], edition.full_games if row["total_games"] is None else row["total_games"], joined)


def assigned(old: Record | None, rating: int, games: int | None, edition: Edition) -> Record:
    if games is None:
        games = old.games if old and old.rating is not None else edition.full_games
    return Record(rating, games, old.joined if old else None)


def shown(record: Record, edition: Edition) -> int | None:
    return None if record.rating is None else max(record.rating, edition.lowest_shown)


def k_factor(id: int, record: Record, edition: Edition, when: date, ages: Ages) -> int | None:
    """None unless the player is full."""
    if record.rating is None or record.games < edition.full_games:
        return None
    if record.rating >= edition.high_rating:
        return int(edition.k_high)
    is_new = record.joined and when < midyear(record.joined + edition.new_member_years)
    as_adult = int(edition.k_new_member if is_new else edition.k_others)
    born = ages.birth_years.get(id)
    if born and when < midyear(born + edition.young_under) and edition.k_young != as_adult:
        ages.note(id, when.year - edition.young_under + (when >= midyear(when.year)))
        return int(edition.k_young)
    return as_adult


def rate(seating: Seating, cards: dict[int, Card], records: dict[int, Record], setting: Setting) -> dict[int, Record]:
    """`cards` and `records` are by seat, and so is the result. An event that does not settle moves nobody."""
    edition, first_day = seating.edition, seating.contest.start
    foreign = {seat: Fraction(rating) for seat, rating in seating.rated_guests().items()}
    event = Event(cards, foreign, {}, {}, edition)
    for seat, record in records.items():
        if record.rating is None:
            continue
        if (k := k_factor(seating.ids[seat], record, edition, first_day, setting.ages)) is None:
            event.provisional[seat] = record.rating, record.games
        else:
            event.fixed[seat], event.k[seat] = Fraction(record.rating), k
    try:
        ratings = new_ratings(event)
    except Unsettled:
        return {}
    after = {}
    for seat, rating in ratings.items():
        old = records.get(seat, Record())
        joined = old.joined or (first_day.year if old.rating is None else None)
        after[seat] = Record(rating, old.games + len(cards[seat]), joined)
    return after


def new_ratings(event: Event) -> dict[int, int]:
    """The five steps, for all who have a performance and are not foreign."""
    edition, full = event.edition, sorted(event.k)
    performances = _settled(event, {}, {}, edition.first_rounds)
    changes = {seat: _change(event, seat, performances | event.fixed) for seat in full}
    bonuses = {seat: bonus for seat in full if (bonus := _bonus(event, seat, changes[seat], performances[seat]))}
    if bonuses:
        raised = {seat: event.fixed[seat] + changes[seat] + bonus for seat, bonus in bonuses.items()}
        for seat in full:
            changes[seat] = _change(event, seat, performances | event.fixed | raised)
            if seat in bonuses and edition.second_pass == "bonuses-stay":
                raised[seat] = event.fixed[seat] + changes[seat] + bonuses[seat]
        if edition.second_rounds == 1:
            performances = _round(event, performances, raised)
        else:
            performances = _settled(event, performances, raised, edition.second_rounds)
        if edition.second_pass == "bonuses-again":
            again = {seat: _bonus(event, seat, changes[seat], performances[seat]) for seat in full}
            bonuses |= {seat: bonus for seat, bonus in again.items() if bonus}
    others = {seat: half_up(performance) for seat, performance in performances.items() if seat not in event.fixed}
    return others | {seat: half_up(event.fixed[seat] + changes[seat] + bonuses.get(seat, 0)) for seat in full}


def _settled(event: Event, performances: Figures, raised: Figures, most_rounds: int) -> Figures:
    for _ in range(most_rounds):
        earlier, performances = performances, _round(event, performances, raised)
        moves = (abs(performances[seat] - earlier[seat]) for seat in earlier)
        if len(performances) == len(earlier) and all(move < event.edition.settled_within for move in moves):
            return performances
    raise Unsettled


def _round(event: Event, earlier: Figures, raised: Figures) -> Figures:
    """Everyone's performance, from the figures of the round before."""
    figures, performances = earlier | event.fixed | raised, {}
    for seat, card in event.cards.items():
        values = [figures[opponent] + 400 * (half_points - 1) for opponent, half_points in card if opponent in figures]
        old_rating, old_games = event.provisional.get(seat, (0, 0))
        if games := len(values) + old_games:
            performances[seat] = to_places(Fraction(sum(values) + old_rating * old_games, games), 6)
        elif seat in event.provisional:
            performances[seat] = Fraction(old_rating)
    return performances


def _change(event: Event, seat: int, figures: Figures) -> Fraction:
    score = Fraction(sum(half_points for _, half_points in event.cards[seat]), 2)
    expected = sum(expected_score(event.fixed[seat] - figures[opponent]) for opponent, _ in event.cards[seat])
    return to_places(event.k[seat] * (score - expected), 6)


def _bonus(event: Event, seat: int, change: Fraction, performance: Fraction) -> int:
    edition, k, games = event.edition, event.k[seat], len(event.cards[seat])
    if k <= edition.k_others or games < edition.bonus_games or change <= edition.bonus_change:
        return 0
    bonus = half_up(change) - (32 + 3 * (games - 4))
    if k >= edition.k_young:
        bonus = half_up(Fraction("1.25") * bonus)
    room = half_up(min(edition.high_rating, performance) - event.fixed[seat] - change)
    return max(min(bonus, room), 0)
