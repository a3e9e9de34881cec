"""Members' ratings from elsewhere."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ledger.common.text import counted, itemised
from ledger.errors import Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.lists import AssignedRows, Floors, RatingsAssigned
from ledger.formats.limits import MAX_GAMES, MAX_RATING
from ledger.formats.values import ListRow
from ledger.lists.opening import OpeningList, good_rows
from ledger.lists.opening_checks import require_meaning_of_games
from ledger.messages import Message
from ledger.office import Action, Decision, Note, correction_outlook, require_between, require_day
from ledger.projections.state.as_of import NOW, assigned_ratings, ids_of, survivors
from ledger.projections.state.register import IdKind, PlayerKey, survivor
from ledger.projections.state.state import State
from ledger.projections.state.which_list import next_list
from ledger.rating.methods import method_of
from ledger.rating.period import edition_for_list
from ledger.rules.calendar import is_list_date
from ledger.rules.editions import Pool


def assign(
    action: Action, pool: Pool, list_date: date, rows: Sequence[ListRow], reason: str, kind: IdKind | None = None
) -> Decision:
    """Each row gives a player's id and rating, and may give their games so far. Line 0 stands for no file."""
    floor = _floor(action.state, pool, list_date)
    assigned: dict[int, tuple[int, int | None, int | None]] = {}
    faults = []
    for row in rows:
        try:
            player = survivor(action.state, row.member_code or row.id, kind).id
            if row.rating is None or row.rating < floor:
                raise Refusal(f"Player {player} needs a rating of at least {max(floor, 1)}, the floor on that list.")
            require_between(row.rating, 1, MAX_RATING, "rating")
            require_between(row.total_games, 0, MAX_GAMES, "number of games")
            if player in assigned:
                raise Refusal(f"Player {player} is given twice.")
            assigned[player] = player, row.rating, row.total_games
        except Refusal as refusal:
            if not row.line:
                raise
            faults.append(Message(f"line {row.line}: ", refusal))
    if faults:
        raise Refusal(itemised("These ratings cannot be assigned:", faults))
    sealed, values = action.reason(reason), list(assigned.values())
    for start in range(0, len(values), MAX_PLAYERS_PER_EVENT):
        piece = AssignedRows.of(values[start : start + MAX_PLAYERS_PER_EVENT])
        yield RatingsAssigned(pool=pool, date=list_date, rows=piece, reason=sealed)
    yield Note(f"Assigned {counted(len(values), 'rating')}, to hold from the {pool} list of {list_date}.")
    yield from correction_outlook(action)


def assign_one(
    action: Action,
    pool: Pool,
    list_date: date,
    number: PlayerKey,
    rating: int,
    total_games: int | None,
    reason: str,
    kind: IdKind | None = None,
) -> Decision:
    row = ListRow(0, survivor(action.state, number, kind).id, rating=rating, total_games=total_games)
    yield from assign(action, pool, list_date, [row], reason, "ledger")


def assign_from_file(
    action: Action, pool: Pool, list_date: date, source: OpeningList, reason: str, kind: IdKind | None = None
) -> Decision:
    rows = yield from good_rows(source, can_skip=False)
    yield from assign(action, pool, list_date, rows, reason, kind)
    # An assignment reads no K, so here the file's K settles nothing.
    without_k = replace(source.file, rows=tuple(replace(row, k=None) for row in rows))
    require_meaning_of_games(action.state, pool, list_date, without_k)


def set_floor(
    action: Action, pool: Pool, list_date: date, number: PlayerKey, floor: int, reason: str, kind: IdKind | None = None
) -> Decision:
    """A player's own floor, for the events that later lists rate. 0 ends it."""
    state = action.state
    _floor(state, pool, list_date)
    if "floor" not in method_of(edition_for_list(state.book, pool, list_date)).opening_columns:
        raise Refusal(f"Under the rating method of the {pool} list of {list_date}, a player has no floor of their own.")
    require_between(floor, 0, MAX_RATING, "floor")
    player = survivor(state, number, kind).id
    floors, sealed = Floors.of([(player, floor)]), action.reason(reason)
    yield RatingsAssigned(pool=pool, date=list_date, rows=AssignedRows.of([]), floors=floors, reason=sealed)
    done = f"Set a floor of {floor}" if floor else "Ended any floor that staff had set"
    yield Note(f"{done} for player {player}, for the events that are rated after the {pool} list of {list_date}.")
    yield from correction_outlook(action)


def take_back(
    action: Action, pool: Pool, list_date: date, number: PlayerKey, reason: str, kind: IdKind | None = None
) -> Decision:
    ids = ids_of(survivor(action.state, number, kind).id, survivors(action.state))
    ratings = assigned_ratings(action.state, pool, NOW).get(list_date, {})
    if not (assigned := [(id, None, None) for id in ids if ratings.get(id)]):
        raise Refusal(f"Player {ids[0]} has no rating assigned from the {pool} list of {list_date}.")
    yield RatingsAssigned(pool=pool, date=list_date, rows=AssignedRows.of(assigned), reason=action.reason(reason))
    yield Note(f"Took back the rating assigned to player {ids[0]} from the {pool} list of {list_date}.")
    yield from correction_outlook(action)


def _floor(state: State, pool: Pool, list_date: date) -> int:
    require_day(list_date, "list's date")
    opening = [publication.date for publication in state.lists(pool) if publication.imported]
    if not opening:
        raise Refusal(f"The {pool} pool has no opening list.", cause="no-opening-list")
    if list_date <= opening[-1]:
        raise Refusal(f"Up to {opening[-1]} the lists are opening lists.", cause="assigning-to-an-opening-list")
    edition = state.book.in_force(pool, list_date)
    if not edition or not is_list_date(state.book, pool, list_date):
        raise Refusal(f"{list_date} is not a list date. The next {pool} list is that of {next_list(state, pool)}.")
    return edition.floor
