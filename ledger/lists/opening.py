"""Importing the lists that a federation starts from, and replacing one that was wrong."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from ledger import players
from ledger.common.text import counted, itemised, some
from ledger.errors import BadFile, Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.lists import Carried, CarriedRows, GamesSoFar, LastGames, ListImported, ListWithdrawn, OpeningRows
from ledger.events.players import PlayersAmended
from ledger.formats.faults import quoted
from ledger.formats.lists.writers import in_ascii
from ledger.formats.values import ListFile, ListRow
from ledger.lists import opening_checks
from ledger.lists.opening_checks import ListQuestion
from ledger.lists.opening_notes import assumptions
from ledger.office import Action, Caution, Decision, Note, correction_outlook, require_day
from ledger.projections.history.affected import readers_after
from ledger.projections.state.as_of import NOW, assigned_ratings
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind
from ledger.projections.state.state import State
from ledger.rating.methods import method_of
from ledger.rating.period import edition_for_list
from ledger.rules.editions import Edition, Pool
from ledger.tournaments import overtaken


@dataclass(frozen=True)
class OpeningList:
    filename: str
    sha256: str
    file: ListFile
    skip_bad_rows: bool = False
    ids: IdKind = "ledger"
    # It reads the file again, with the columns that the ledger's method has a use for.
    read_again: Callable[[Collection[str]], ListFile] | None = field(default=None, compare=False)


def import_list(
    action: Action,
    pool: Pool,
    day: date,
    opening: OpeningList,
    replacing: str | None = None,
    history_only: bool | None = None,
    accept: Collection[ListQuestion] = (),
) -> Decision:
    """`replacing` is the reason for replacing the list of that day.

    `history_only` says whether the list has counted the waiting reports that ended in time for it.
    `accept` names what is right though it looks like a slip.
    """
    require_day(day, "list's date")
    state = action.state
    versions = [o for o in state.opening_lists.all() if (o.pool, o.list_date) == (pool, day)]
    if versions and versions[-1].file == opening.sha256 and replacing is None:
        yield Note(f"This file is already the {pool} list of {day}. Nothing changed.", cause="same-list-file")
        return
    _require_place_in_line(action, pool, day, bool(versions), replacing is not None)
    if replacing is None:
        _require_no_assignment_passed(state, pool, day)
        yield from overtaken(state, pool, day, history_only)
    opening = yield from _as_the_method_reads_it(edition_for_list(state.book, pool, day), opening)
    if state.lists(pool) and not (opening.file.rows or opening.file.errors):
        raise BadFile(f"The {pool} pool has a list already, so a list with no players cannot be imported.")
    rows = yield from good_rows(opening, may_be_empty=True)
    opening_checks.require_right_pool(opening.filename, pool)
    opening_checks.require_meaning_of_games(state, pool, day, opening.file)
    rows = _under_ledger_ids(state, rows) if opening.ids == "fide" else rows
    rows = with_ids_for_codes(state, rows)
    if replacing is None:
        yield from opening_checks.check_against_earlier_lists(action, pool, rows, accept)
    if "names" not in accept:
        opening_checks.require_no_erased_name(action, rows)
    newest = all(publication.date <= day for publication in state.publications.all())
    yield from _register(action, rows, newest)
    yield from _enter_codes(action, rows, opening.sha256)
    yield from _pieces(pool, day, opening.sha256, rows, action.optional_reason(replacing))
    rated = sum(row.rating is not None for row in rows)
    size = f"{counted(rated, 'rated player')}, {len(rows) - rated:,} unrated"
    yield Note(f"{'Replaced' if replacing else 'Imported'} the {pool} list of {day}: {size}.")
    yield from assumptions(state, pool, day, rows, replacing is None)
    yield from correction_outlook(action)


def withdraw(action: Action, pool: Pool, day: date, reason: str) -> Decision:
    lists = action.state.lists(pool)
    if not lists or lists[-1].date != day or not lists[-1].imported:
        raise Refusal(
            f"Only the latest {pool} list can be withdrawn, and only if it is an opening list.",
            cause="not-the-latest-import",
        )
    if readers := readers_after(action.state, pool, day):
        raise Refusal(
            f"The {readers[0].pool} list of {readers[0].date} may have read this one, so it has to stay.",
            cause="import-was-read",
        )
    yield ListWithdrawn(pool=pool, date=day, reason=action.reason(reason))
    yield Note(f"Withdrew the {pool} opening list of {day}. Its players stay in the register.")
    tournaments = action.state.tournaments.all()
    if kept := [t.code for t in tournaments if t.now.history_only and t.now.registration.pool == pool]:
        yield Caution(
            f"These stay history only, and move no rating: {some(kept)}. If no opening list has counted one of them, "
            "withdraw its report and submit it again."
        )


def good_rows(
    opening: OpeningList, can_skip: bool = True, may_be_empty: bool = False
) -> Generator[Caution, None, Sequence[ListRow]]:
    file, name = opening.file, opening.filename
    if file.errors and not opening.skip_bad_rows:
        raise BadFile(itemised(f"{name} has bad rows. Mend them:", file.errors), cause="bad-rows" if can_skip else None)
    if file.errors:
        yield Caution(itemised("These rows were skipped:", file.errors))
    if file.warnings:
        yield Caution(itemised("In the file:", file.warnings, 20))
    if not file.rows and (file.errors or not may_be_empty):
        raise BadFile(f"{name} has no players to load.")
    return file.rows


def _as_the_method_reads_it(edition: Edition, opening: OpeningList) -> Generator[Caution, None, OpeningList]:
    method, headings = method_of(edition), opening.file.headings
    unread = [column for column in Carried._fields if column not in method.opening_columns]
    unread += ["newcomer_games", "newcomer_score", "newcomer_average"] if method.event_by_event else []
    if given := [quoted(headings[column]) for column in unread if column in headings]:
        yield Caution(f"The rating method of this list has no use for these columns: {', '.join(given)}.")
    if method.opening_columns and opening.read_again:
        return replace(opening, file=opening.read_again(method.opening_columns))
    return opening


def _require_place_in_line(action: Action, pool: Pool, day: date, exists: bool, replacing: bool) -> None:
    lists, book = action.state.lists(pool), action.state.book
    if not book.editions(pool):
        raise Refusal(f"The rule book {book.name} has no {pool} pool.", cause="no-such-pool")
    if replacing and not exists:
        imported = some([publication.date for publication in lists if publication.imported]) or "none"
        raise Refusal(f"There is no {pool} opening list of {day} to replace. Opening lists: {imported}.")
    if replacing:
        return
    if exists:
        raise Refusal(f"The {pool} list of {day} is already imported.", cause="already-imported")
    if day > action.today:
        raise Refusal(f"An opening list counts as published, so it cannot be dated {day}, which is in the future.")
    if lists and not lists[-1].imported:
        raise Refusal(
            f"Imports come before the first computed list, and the {pool} list of {lists[-1].date} is published.",
            cause="import-after-publication",
        )
    if lists and day < lists[-1].date:
        raise Refusal(
            f"Opening lists are imported in date order, and that of {lists[-1].date} is already in.",
            cause="import-out-of-order",
            pool=pool,
            date=lists[-1].date,
        )


def _require_no_assignment_passed(state: State, pool: Pool, day: date) -> None:
    if passed := [held for held, ratings in assigned_ratings(state, pool, NOW).items() if ratings and held <= day]:
        raise Refusal(
            f"Ratings are assigned from the list of {passed[0]}, which this import would pass over.",
            cause="import-passes-assignments",
        )


def _under_ledger_ids(state: State, rows: Sequence[ListRow]) -> list[ListRow]:
    known, free_ids = state.fide_ids.many(row.id for row in rows), players.own_ids(state)
    return [replace(row, id=known.get(row.id) or next(free_ids), fide_id=row.id) if row.id else row for row in rows]


def with_ids_for_codes(state: State, rows: Sequence[ListRow]) -> Sequence[ListRow]:
    """A row with a member's code is the holder of that code, or else of its FIDE id, or else a new player."""
    if not (coded := [row for row in rows if row.member_code]):
        return rows
    by_code = state.member_codes.many(row.member_code for row in coded if row.member_code)
    by_fide_id = state.fide_ids.many(row.fide_id for row in coded if row.fide_id)
    taken = {*(row.id for row in rows), *by_code.values()}
    by_fide_id = {fide_id: id for fide_id, id in by_fide_id.items() if id not in taken}
    free_ids = (id for id in players.own_ids(state) if id not in taken)
    return [
        replace(
            row, id=row.id or by_code.get(row.member_code or "") or by_fide_id.get(row.fide_id or 0) or next(free_ids)
        )
        for row in rows
    ]


def _enter_codes(action: Action, rows: Sequence[ListRow], sha256: str) -> Decision:
    """A member who already has another code keeps it."""
    codes = {row.id: row.member_code for row in rows if row.member_code}
    known = {id for id, member in action.state.members.many(codes).items() if member.member_code}
    if new := {id: {"member_code": code} for id, code in codes.items() if id not in known}:
        yield from players.amendments(action, new, sha256)
        yield Note(f"The file's ids are kept as the member codes of {counted(len(new), 'player')}.")


def _register(action: Action, rows: Sequence[ListRow], newest: bool) -> Decision:
    """Add the unknown players. For the known, the newest list has the say, except over staff and erasures."""
    state = action.state
    _require_own_fide_ids(state, rows)
    known, names = state.players.many(row.id for row in rows), action.names(row.id for row in rows)
    added, amended = [], []
    for row in rows:
        old = known.get(row.id) or Player(row.id)
        keep = old.amended_by_staff or not newest
        stated = {key: getattr(row, key) for key in ("name", "federation", "birth_year", "sex", "title", "fide_id")}
        stated = {key: value for key, value in stated.items() if value and not (keep and getattr(old, key))}
        # A list in plain letters, such as a TXT, does not take the accents off a name.
        name, known_as = stated.pop("name", None), names.get(row.id)
        if name and name != known_as and name != in_ascii(known_as) and not old.erased:
            stated["name"] = action.texts.seal(name)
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
    last_games = {r.id: r.last_game for r in rows if r.last_game}
    carried = {r.id: r.carried for r in rows if r.carried}
    unrated = [(r.id,) for r in rows if r.carried and not r.rating]
    starts = range(0, max(len(rated), len(newcomers), len(unrated), 1), MAX_PLAYERS_PER_EVENT)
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
            last_games=LastGames.of([(id, last_games[id]) for id, *_ in rated[cut] if id in last_games]),
            carried=CarriedRows.of([(id, *carried[id]) for id, *_ in (*rated[cut], *unrated[cut]) if id in carried]),
            reason=reason,
        )
