"""A period of standard, rapid or blitz."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from checker.rating import elo, newcomers, round_robin
from checker.rating.elo import Card
from checker.rating.seating import Seating, Setting
from checker.rating.values import Move, Player, RatingList, Result, mean, rounded
from checker.rulebook import Edition


class Event(NamedTuple):
    """As it went for one rated player."""

    k: int
    k_games_limit: int
    surplus: int


def k_for_event(id: int, own: Player, seating: Seating, setting: Setting) -> int:
    """`own` is the player as the event counts them."""
    at_start = seating.edition.k_read_from == "start" or id in seating.borrowed
    holder = own if at_start else setting.lists[-1].players[id]
    return elo.k_factor(id, holder, seating.edition, seating.contest.start, setting.ages)


def rate(seatings: list[Seating], list_date: date, edition: Edition, setting: Setting) -> RatingList:
    """The list after the period's games, before any compression, assigned rating or floor."""
    latest = setting.lists[-1]
    players = dict(latest.players)
    results = {id: newcomers.unlapsed(earlier, list_date, edition) for id, earlier in latest.results.items()}
    events: dict[int, list[Event]] = defaultdict(list)
    games: Counter[int] = Counter()
    games_as_newcomer: Counter[int] = Counter()

    def of_newcomers(seating: Seating, by_seat: dict[int, Result]) -> Iterator[tuple[int, Result]]:
        for seat, result in by_seat.items():
            id = seating.ids[seat]
            if id and id not in latest.players and newcomers.unlapsed([result], list_date, edition):
                yield id, result

    for seating in seatings:
        cards, new_results = cards_and_results(seating, setting.arithmetic)
        for seat, card in cards.items():
            id = seating.ids[seat]
            if card and (own := seating.own(id)):
                k = k_for_event(id, own, seating, setting)
                events[id].append(
                    Event(k, seating.edition.k_games_limit, elo.surplus(own.rating, card, seating.edition))
                )
                games[id] += len(card)
                players.setdefault(id, own)
        for id, result in of_newcomers(seating, new_results):
            results[id] = newcomers.with_result(
                results.get(id, []), result, seating.edition, edition, setting.arithmetic
            )
            games_as_newcomer[id] += result.games if results[id][-1].counts else 0
        if whole := seating.whole:
            for id, result in of_newcomers(whole, cards_and_results(whole, setting.arithmetic)[1]):
                if any(id in listed.players for listed in whole.since):
                    continue  # a first rating has used up the parts
                results[id] = newcomers.with_whole_result(results.get(id, []), result, whole.edition, edition)
                games_as_newcomer.setdefault(id, 0)
    if setting.arithmetic >= 2:
        for id in games_as_newcomer:
            games_as_newcomer[id] = newcomers.games_gained(latest.results.get(id, []), results[id])
    moves = {id: Move(count) for id, count in games_as_newcomer.items()}
    for id, count in games.items():
        old, change = players[id], _change(events[id], count, edition)
        players[id] = Player(old.rating + change, old.total_games + count, old.peak, list_date)
        moves[id] = Move(count, change)
    for id in results.keys() - players.keys():
        counted = [result for result in results[id] if result.counts]
        if (rating := newcomers.first_rating(counted, edition)) is not None:
            players[id] = Player(rating, sum(result.games for result in counted), 0, list_date)
    return RatingList(list_date, players, results, moves)


def _change(events: list[Event], games: int, edition: Edition) -> int:
    """A period's changes are added, and rounded once."""
    hundredths = sum(elo.limited_k(k, limit, games) * surplus for k, limit, surplus in events)
    return rounded(Fraction(hundredths, 100), edition.rounding)


def cards_and_results(seating: Seating, arithmetic: int) -> tuple[dict[int, Card], dict[int, Result]]:
    """By seat: the games against opponents who count, given by their ratings; and each newcomer's result."""
    contest, edition, ratings = seating.contest, seating.edition, seating.ratings
    games = elo.games_to_rate(contest, ratings, edition)
    cards = elo.scorecards(games)
    if edition.unrated_gap:
        cards = {seat: _within_reach(seat, card, seating) for seat, card in cards.items()}
    field = round_robin.cards_of_field(contest, cards, ratings, edition) if round_robin.is_complete(games) else None
    if field is None:
        unrated = (seat for seat in cards if ratings[seat] is None)
        results = {seat: result for seat in unrated if (result := _swiss_result(cards[seat], seating))}
    else:
        cards, results = field, round_robin.results(contest, field, ratings, edition)
        if arithmetic >= 2:
            results = {seat: r._replace(opponents=_opponents(field[seat], seating)) for seat, r in results.items()}
        ratings = [results[seat].figure if seat in results else old for seat, old in enumerate(ratings)]
    return {seat: _by_rating(card, ratings) for seat, card in cards.items()}, results


def _within_reach(seat: int, card: Card, seating: Seating) -> Card:
    ratings = seating.ratings
    return [game for game in card if not elo.too_far_apart(ratings[seat], ratings[game[0]], seating.edition)]


def _by_rating(card: Card, ratings: list[int | None]) -> Card:
    return [(rating, score) for opponent, score in card if (rating := ratings[opponent]) is not None]


def _swiss_result(card: Card, seating: Seating) -> Result | None:
    contest, nominal = seating.contest, seating.edition.nominal_rating
    counted = [(seat, score) for seat, score in card if seating.ratings[seat] is not None or nominal]
    if not counted:
        return None
    return Result(
        code=contest.code,
        end=contest.end,
        games=len(counted),
        score=Fraction(sum(score for _, score in counted), 2),
        average=mean([seating.ratings[seat] or nominal for seat, _ in counted]),
        opponents=_opponents(counted, seating),
    )


def _opponents(card: Card, seating: Seating) -> frozenset[object]:
    return frozenset(seating.people[seat] for seat, _ in card)
