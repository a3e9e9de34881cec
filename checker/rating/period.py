"""One list: imported, or worked out from the list before it."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from checker.entries import Json, day, exact, rows
from checker.rating import event_by_event, joining, playing, solving
from checker.rating.ages import Ages
from checker.rating.elo import k_factor
from checker.rating.newcomers import with_figure
from checker.rating.seating import Setting, by_person, seated
from checker.rating.values import Contest, Move, Player, RatingList, Result, half_up
from checker.rulebook import Book, Edition, add_months


class Row(NamedTuple):
    rating: int
    k: int | None
    games: int
    status: str
    change: int = 0
    correction: int = 0
    adjustment: int = 0


def imported(list_date: date, pieces: list[Json], setting: Setting) -> RatingList:
    edition = setting.book.nearest(setting.pool, list_date)
    earlier = setting.lists[-1].players if setting.lists else {}
    last_games = {id: day(text) for id, (text,) in _table(pieces, "last_games", "day").items()}
    active_on = {
        id: None if status == "inactive" else _last_active(last_games.get(id), list_date, edition)
        for id, (status,) in _table(pieces, "rows", "status").items()
    }
    if edition.method in event_by_event.METHODS:
        return event_by_event.imported(list_date, pieces, active_on, edition, setting)
    players = {}
    for id, (rating, k, games, status) in _table(pieces, "rows", "rating", "k", "total_games", "status").items():
        last_active = active_on[id]
        if setting.pool == "solving":
            players[id] = Player(rating, 0, rating, last_active, (Fraction(rating),) if status == "preliminary" else ())
            continue
        if games is None:
            games = (
                edition.first_rating_games
                if k == edition.k_newcomer != edition.k_established
                else edition.newcomer_games
            )
        peak, person = rating, setting.survivors.get(id, id)
        if person in earlier and (k is None or (k == edition.k_newcomer and edition.top_needs_games)):
            peak = max(peak, earlier[person].peak)
        if k == edition.k_top != edition.k_established:
            peak = max(peak, edition.top_rating)
        if k == edition.k_established and setting.ages.is_junior(id, edition, list_date):
            peak = max(peak, edition.junior_rating)
            if id != person and setting.ages.is_junior(person, edition, list_date):
                setting.ages.note(id, list_date.year - edition.junior_age)  # it decides the survivor's K
        players[id] = Player(rating, games, peak, last_active)
    full = {id: player for id, player in players.items() if not player.preliminary}
    listed = RatingList(list_date, by_person(players, setting) | by_person(full, setting), {}, imported=True)
    so_far = _table(pieces, "newcomers", "games", "score", "average")
    for id, (games, score, average) in by_person(so_far, setting).items():
        if id not in listed.players and setting.pool != "solving":
            listed.results[id] = [with_figure(Result("", list_date, games, exact(score), Fraction(average)), edition)]
    return listed


def _table(pieces: list[Json], name: str, *columns: str) -> dict[int, list[Any]]:
    return {id: row for piece in pieces if name in piece for id, *row in rows(piece[name], "id", *columns)}


def _last_active(last_game: date | None, list_date: date, edition: Edition) -> date:
    """The list that would have counted the last game. Whoever is imported as active is so on that list."""
    if not last_game:
        return list_date
    counted_on = add_months(last_game.replace(day=1), 1)
    return min(max(counted_on, add_months(list_date, 1 - edition.inactive_after_months)), list_date)


def computed(
    list_date: date,
    contests: list[Contest],
    assigned: dict[int, tuple[int, int | None]],
    floors: dict[int, int],
    setting: Setting,
) -> RatingList:
    edition = setting.book.nearest(setting.pool, list_date)
    setting = replace(setting, at_list=edition)
    seatings = [seating for contest in contests if (seating := seated(contest, setting))]
    if edition.method in event_by_event.METHODS:
        events = joining.contests(seatings, setting)
        return event_by_event.computed(list_date, events, assigned, floors, edition, setting)
    if setting.arithmetic >= 2:
        seatings = joining.contests(seatings, setting)
    rate = solving.rate if setting.pool == "solving" else playing.rate
    listed = rate(seatings, list_date, edition, setting)
    if edition.compression_below and _is_first_list_under(edition, list_date, setting):
        for id, player in listed.players.items():
            shortfall = 0 if player.preliminary else max(edition.compression_below - player.rating, 0)
            _adjust(listed, id, player.rating + half_up(edition.compression_share * shortfall))
    standard = [earlier for earlier in setting.standard if earlier.date <= list_date]
    if edition.lift_to_standard and standard and _is_first_list_under(edition, list_date, setting):
        for id in setting.lists[-1].players.keys() & standard[-1].players.keys():
            _adjust(
                listed, id, max(listed.players[id].rating, standard[-1].players[id].rating - edition.lift_to_standard)
            )
    for id, (rating, total_games) in by_person(assigned, setting).items():
        old = listed.players.get(id) or Player(rating, getattr(edition, "newcomer_games", 0), 0, list_date)
        listed.players[id] = Player(
            old.rating, old.total_games if total_games is None else total_games, old.peak, list_date
        )
        _adjust(listed, id, rating)
    listed.results = {id: results for id, results in listed.results.items() if results and id not in listed.players}
    listed.players = {
        id: player if player.rating <= player.peak else player._replace(peak=player.rating)
        for id, player in listed.players.items()
        if player.rating >= edition.floor or not edition.floor
    }
    return listed


def _is_first_list_under(edition: Edition, list_date: date, setting: Setting) -> bool:
    if edition.effective == date.min:
        return False
    return list_date == setting.book.list_after(setting.pool, edition.effective - timedelta(1))


def _adjust(listed: RatingList, id: int, rating: int) -> None:
    player, move = listed.players[id], listed.moves.get(id, Move())
    listed.players[id] = player._replace(rating=rating)
    listed.moves[id] = move._replace(adjustment=move.adjustment + rating - player.rating)


def as_published(listed: RatingList, before: dict[int, Row], pool: str, book: Book, ages: Ages) -> dict[int, Row]:
    """`before` is the previous list as it was published. What the period does not explain is a correction.

    On an imported list, the whole difference is the change.
    """
    edition, shown, no_move = book.nearest(pool, listed.date), {}, Move()
    months = edition.inactive_after_months
    idle_since = add_months(listed.date, -months) if months else date.min
    for id, player in listed.players.items():
        games, change, adjustment = listed.moves.get(id, no_move)
        if listed.method:
            k = event_by_event.METHODS[listed.method].k_factor(id, listed.records[id], edition, listed.date, ages)
        else:
            k = None if pool == "solving" else k_factor(id, player, edition, listed.date, ages)
        active = player.last_active is not None and player.last_active > idle_since
        status = "preliminary" if player.preliminary else "active" if active else "inactive"
        if id in before and "preliminary" not in (status, before[id].status):
            if listed.imported:
                change = player.rating - before[id].rating
            correction = player.rating - before[id].rating - change - adjustment
            shown[id] = Row(player.rating, k, games, status, change, correction, adjustment)
        else:
            shown[id] = Row(player.rating, k, games, status)
    return shown
