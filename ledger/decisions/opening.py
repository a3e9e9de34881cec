"""Importing the lists that a federation starts from, and replacing one that was wrong."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from ledger.decisions import players
from ledger.decisions.desk import Caution, Decision, Desk, Note
from ledger.decisions.steps import correction_outlook
from ledger.errors import BadFile, Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.lists import GamesSoFar, ListImported, ListWithdrawn, OpeningRows
from ledger.events.players import PlayersAmended
from ledger.formats.values import ListFile, ListRow
from ledger.projections.publication import published_rows
from ledger.projections.records import Player
from ledger.projections.register import IdKind
from ledger.projections.state import State
from ledger.projections.which_list import next_list
from ledger.rules.calendar import is_list_date
from ledger.rules.editions import PlayingEdition, Pool
from ledger.text import counted, itemised, some


@dataclass(frozen=True)
class OpeningList:
    filename: str
    sha256: str
    file: ListFile
    skip_bad_rows: bool = False
    ids: IdKind = "ledger"


def import_list(desk: Desk, pool: Pool, day: date, opening: OpeningList, replacing: str | None = None) -> Decision:
    """`replacing` is the reason for replacing the list of that day."""
    state = desk.state
    versions = [o for o in state.openings.all() if (o.pool, o.list_date) == (pool, day)]
    if versions and versions[-1].file == opening.sha256 and replacing is None:
        yield Note(f"This file is already the {pool} list of {day}. Nothing changed.")
        return
    _require_place_in_line(desk, pool, day, bool(versions), replacing is not None)
    rows = yield from good_rows(opening)
    rows = _under_ledger_ids(state, rows) if opening.ids == "fide" else rows
    newest = all(publication.date <= day for publication in state.publications.all())
    yield from _register(desk, rows, newest)
    yield from _pieces(pool, day, opening.sha256, rows, desk.optional_reason(replacing))
    rated = sum(row.rating is not None for row in rows)
    size = f"{counted(rated, 'rated player')}, {len(rows) - rated:,} unrated"
    yield Note(f"{'Replaced' if replacing else 'Imported'} the {pool} list of {day}: {size}.")
    yield from _assumptions(state, pool, day, rows, replacing is None)
    yield from correction_outlook(desk)


def withdraw(desk: Desk, pool: Pool, day: date, reason: str) -> Decision:
    lists = desk.state.lists(pool)
    if not lists or lists[-1].date != day or not lists[-1].imported:
        raise Refusal(
            f"Only the latest {pool} list can be withdrawn, and only if it was imported. "
            "To mend an opening list, use `list import --replace`; a computed one, `list reissue`."
        )
    yield ListWithdrawn(pool=pool, date=day, reason=desk.reason(reason))
    yield Note(f"Withdrew the {pool} opening list of {day}. Its players stay in the register.")


def good_rows(opening: OpeningList) -> Generator[Caution, None, Sequence[ListRow]]:
    file, name = opening.file, opening.filename
    if file.errors and not opening.skip_bad_rows:
        raise BadFile(itemised(f"{name} has bad rows. Mend them, or load the rest with --skip-bad-rows:", file.errors))
    if file.errors:
        yield Caution(itemised("These rows were skipped:", file.errors))
    if file.warnings:
        yield Caution(itemised("In the file:", file.warnings, 20))
    if not file.rows:
        raise BadFile(f"{name} has no players to load.")
    return file.rows


def _require_place_in_line(desk: Desk, pool: Pool, day: date, exists: bool, replacing: bool) -> None:
    lists, book = desk.state.lists(pool), desk.state.book
    if not book.editions(pool):
        raise Refusal(f"The rule book {book.name} has no {pool} pool. `rules adopt` can bring one in.")
    if replacing and not exists:
        imported = some([publication.date for publication in lists if publication.imported]) or "none"
        raise Refusal(f"There is no {pool} opening list of {day} to replace. Opening lists: {imported}.")
    if replacing:
        return
    if exists:
        raise Refusal(f"The {pool} list of {day} is already imported. To replace it, add --replace --reason TEXT.")
    if day > desk.today:
        raise Refusal(f"An imported list counts as published, so it cannot be dated {day}, which is in the future.")
    if lists and not lists[-1].imported:
        raise Refusal(
            f"Imports come before the first computed list, and the {pool} list of {lists[-1].date} is published. "
            "For a member's rating from elsewhere, use `player assign`."
        )
    if lists and day < lists[-1].date:
        raise Refusal(
            f"Opening lists are imported in date order, and that of {lists[-1].date} is already in. "
            "Take it back with `list withdraw`, then import from the earliest."
        )


def _under_ledger_ids(state: State, rows: Sequence[ListRow]) -> list[ListRow]:
    known, free_ids = state.fide_ids.many(row.id for row in rows), players.own_ids(state)
    return [replace(row, id=known.get(row.id) or next(free_ids), fide_id=row.id) for row in rows]


def _register(desk: Desk, rows: Sequence[ListRow], newest: bool) -> Decision:
    """Add the unknown players. For the known, the newest list has the say, except over staff and erasures."""
    state = desk.state
    _require_own_fide_ids(state, rows)
    known, names = state.players.many(row.id for row in rows), desk.names(row.id for row in rows)
    added, amended = [], []
    for row in rows:
        old = known.get(row.id) or Player(row.id)
        keep = old.amended_by_staff or not newest
        stated = {key: getattr(row, key) for key in ("name", "federation", "birth_year", "sex", "title", "fide_id")}
        stated = {key: value for key, value in stated.items() if value and not (keep and getattr(old, key))}
        if (name := stated.pop("name", None)) and name != names.get(row.id) and not old.erased:
            stated["name"] = desk.texts.seal(name)
        new = old._replace(**stated)
        if row.id not in known:
            added.append(new)
        elif new != old:
            amended.append(new)
    yield from players.two_meanings(state, added + amended)
    yield from players.registrations(added)
    yield from (PlayersAmended(players=piece, source="list") for piece in players.pieces(amended))
    if added or amended:
        yield Note(
            f"Added {counted(len(added), 'player')} to the register"
            + (f", and took new details for {len(amended):,}." if amended else ".")
        )


def _require_own_fide_ids(state: State, rows: Sequence[ListRow]) -> None:
    holders = state.fide_ids.many(row.fide_id for row in rows if row.fide_id)
    faults = [
        f"line {row.line}: the FIDE id {row.fide_id} belongs to player {holder}"
        for row in rows
        if row.fide_id and (holder := holders.setdefault(row.fide_id, row.id)) != row.id
    ]
    if faults:
        raise BadFile(itemised("Two players cannot share a FIDE id:", faults))


def _pieces(pool: Pool, day: date, sha256: str, rows: Sequence[ListRow], reason: str | None) -> Iterator[ListImported]:
    rated = [(r.id, r.rating, r.k, r.total_games, r.status) for r in rows if r.rating]
    newcomers = [
        (r.id, r.newcomer_games, r.newcomer_score, r.newcomer_average)
        for r in rows
        if r.newcomer_games and not r.rating
    ]
    starts = range(0, max(len(rated), len(newcomers), 1), MAX_PLAYERS_PER_EVENT)
    for piece, start in enumerate(starts, 1):
        cut = slice(start, start + MAX_PLAYERS_PER_EVENT)
        yield ListImported(
            pool=pool,
            date=day,
            piece=piece,
            pieces=len(starts),
            file=sha256,
            rows=OpeningRows.of(rated[cut]),
            newcomers=GamesSoFar.of(newcomers[cut]),
            reason=reason,
        )


def _assumptions(state: State, pool: Pool, day: date, rows: Sequence[ListRow], now_published: bool) -> Decision:
    book, rated = state.book, [row for row in rows if row.rating]
    edition = book.in_force(pool, day) or book.editions(pool)[0]
    if book.in_force(pool, day) and not is_list_date(book, pool, day):
        yield Caution(f"{day} is not a list date under the rules. The list is in force from that day.")
    coming = book.in_force(pool, next_list(state, pool) or day) or edition
    under = [row.id for row in rated if (row.rating or 0) < coming.floor]
    if under and not coming.compression_below and state.lists(pool)[-1].date == day:
        yield Caution(f"Players under the floor of {coming.floor} will leave the first computed list: {some(under)}.")
    if not isinstance(edition, PlayingEdition):
        return
    without_games = Counter(row.k == edition.k_newcomer for row in rated if row.total_games is None)
    top = sum(row.k == edition.k_top or (row.rating or 0) >= edition.top_rating for row in rated)
    for count, assumed in (
        (without_games[False], "established, since no total of games is given"),
        (
            without_games[True],
            f"{edition.first_rating_games} games so far, since K is {edition.k_newcomer} and no total is given",
        ),
        (top, f"{edition.top_rating} has been published, since the rating reaches it or K is {edition.k_top}"),
    ):
        if count:
            yield Note(f"Assumed for {counted(count, 'player')}: {assumed}.")
    listed = published_rows(state, state.lists(pool)[-1]) if now_published else {}
    if other_k := [
        f"{r.id}: {listed[r.id].k}, not {r.k}" for r in rated if r.k and r.id in listed and listed[r.id].k != r.k
    ]:
        yield Caution(
            f"The rules give another K than the file for {counted(len(other_k), 'player')} ({some(other_k)})."
        )
