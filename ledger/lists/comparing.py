"""One of our lists against another program's, player by player."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ledger.common.text import itemised
from ledger.formats.values import ListRow
from ledger.lists.opening import OpeningList, good_rows
from ledger.lists.opening_checks import MOST_SHOWN, require_right_pool, strangers
from ledger.lists.rating_lists import ListedPlayer, RatingList, preview, rating_list
from ledger.projections.state.as_of import survivors
from ledger.projections.state.register import IdKind, holders
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.projections.state.which_list import next_list
from ledger.rules.editions import Pool


@dataclass(frozen=True)
class RatingDifference:
    id: int  # the ledger's or, for someone who is not in the register, the file's; 0 for a member code
    name: str | None
    ours: int | None
    theirs: int | None
    difference: int | None  # ours less theirs
    games: int | None  # that our list rated
    change: int | None  # on our list
    note: str | None  # why one side has no rating


@dataclass(frozen=True)
class Comparison:
    date: datetime.date
    pool: Pool
    kind: str  # as of a `RatingList`
    same: int  # the players whose ratings agree
    differences: list[RatingDifference]  # the largest first, and then those who are rated on one side only
    cautions: list[str]


def compare(
    view: View,
    other: OpeningList,
    pool: Pool = "standard",
    day: datetime.date | None = None,
    *,
    corrected: bool = False,
    tolerance: int = 0,
    active: bool = False,
) -> Comparison:
    """By default with the latest list. The next list can be compared before it is published.

    Ratings agree if they are within `tolerance`. With `active`, the other list may lack our inactive players.
    """
    cautions: list[str] = list(good_rows(other))
    require_right_pool(other.filename, pool)
    is_next = day is not None and day == next_list(view.state, pool)
    whole = preview(view, pool) if is_next else rating_list(view, pool, day, corrected=corrected)
    ours = _our_players(view.state, whole)
    theirs, unknown = _their_rows(view.state, other.file.rows, other.ids)
    rated = {*ours, *(id for id, row in theirs.items() if row.rating)}
    if active:
        rated -= {id for id, player in ours.items() if player.status == "inactive" and id not in theirs}
    differing = [id for id in rated if not _agree(ours.get(id), theirs.get(id), tolerance)]
    names = view.names(differing)
    differences = [_difference(id, names.get(id), ours.get(id), theirs.get(id)) for id in differing]
    differences += [
        RatingDifference(row.id, row.name or row.member_code, None, row.rating, None, None, None, "not in our register")
        for row in unknown
        if row.rating
    ]
    differences.sort(key=lambda one: (-abs(one.difference or 0), one.note or "", one.id))
    cautions += _of_other_people(view, theirs)
    return Comparison(whole.date, pool, whole.kind, len(rated) - len(differing), differences, cautions)


def _our_players(state: State, whole: RatingList) -> dict[int, ListedPlayer]:
    """Under the ids that survive. Where both ids of a merge are on the list, the survivor's row holds."""
    aliases = survivors(state)
    merged = {aliases[player.id]: player for player in whole.players if player.id in aliases}
    return merged | {player.id: player for player in whole.players if player.id not in aliases}


def _their_rows(state: State, rows: Sequence[ListRow], ids: IdKind) -> tuple[dict[int, ListRow], list[ListRow]]:
    """Likewise, and then the rows of those who are not in the register."""
    aliases, meant = survivors(state), holders(state, [row.id for row in rows], ids)
    by_code = state.member_codes.many(row.member_code for row in rows if row.member_code)
    found = [(by_code.get(row.member_code or "") or next(iter(meant[row.id]), None), row) for row in rows]
    known = [(id, row) for id, row in found if id]
    known.sort(key=lambda pair: (bool(pair[1].rating), pair[0] not in aliases))
    return {aliases.get(id, id): row for id, row in known}, [row for id, row in found if not id]


def _agree(ours: ListedPlayer | None, theirs: ListRow | None, tolerance: int) -> bool:
    return bool(ours and theirs and theirs.rating and abs(ours.rating - theirs.rating) <= tolerance)


def _difference(id: int, name: str | None, ours: ListedPlayer | None, theirs: ListRow | None) -> RatingDifference:
    rating = theirs.rating if theirs else None
    if ours is None:
        return RatingDifference(id, name, None, rating, None, None, None, "unrated here")
    note = None if rating else "unrated in the file" if theirs else "not in the file"
    if note and ours.status != "active":
        note += f", and {ours.status} here"
    difference = ours.rating - rating if rating else None
    return RatingDifference(id, name, ours.rating, rating, difference, ours.games, ours.change, note)


def _of_other_people(view: View, theirs: Mapping[int, ListRow]) -> Iterator[str]:
    if found := list(strangers(view, [replace(row, id=id) for id, row in theirs.items()])):
        yield itemised("Some ids in the file belong to other people in the register:", found, MOST_SHOWN)
