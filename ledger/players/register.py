"""The register of players: additions, amendments and merges."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ledger.common.text import clean, some
from ledger.errors import Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.players import Particulars, PlayerMerged, PlayersAmended, PlayersRegistered, PlayerUnmerged
from ledger.formats import fields, limits
from ledger.formats.faults import BadValue
from ledger.office import Action, Caution, Decision, Note, correction_outlook
from ledger.players import merged_details
from ledger.players.erasure import still_named
from ledger.players.lookalikes import lookalikes
from ledger.projections.history.publication import published_rows
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind, PlayerKey, registered, reports_with_both, survivor
from ledger.projections.state.state import State
from ledger.projections.state.which_list import cutoff, next_list


def add(action: Action, name: str, id: int | None = None, **details: Any) -> Decision:
    """`details` are `federation`, `birth_year`, `sex`, `title`, `fide_id` and `private`."""
    if id and action.state.players.get(id):
        raise Refusal(f"The id {id} is already registered.", cause="id-taken", id=id)
    name = clean(name, "name")
    player = _checked(action, Player(id or next(own_ids(action.state)), action.texts.seal(name), **details))
    if alike := lookalikes(action, name, player.birth_year):
        yield Caution(f"{name} looks like {some(alike)}.", cause="lookalike")
    yield from two_meanings(action.state, [player])
    yield from registrations([player])
    yield Note(f"Added {name} with the id {player.id}.")
    yield from still_named(action, player.id)


def amend(action: Action, old: Player, changes: Mapping[str, Any], reason: str | None) -> Decision:
    """`changes` are as for `add`, with the name in plain text. None clears a detail."""
    changes = dict(changes)
    if "name" in changes:
        name = clean(changes["name"], "name")
        changes["name"] = old.name if name == action.texts.get(old.name) else action.texts.seal(name)
    new = _checked(action, old._replace(**changes))
    # A player is private if any of their merged ids is, so making them public must change those ids too.
    family = action.state.players.many(ids_of(old.id, survivors(action.state))[1:]).values()
    lifted = [alias._replace(private=False) for alias in family if alias.private and changes.get("private") is False]
    if new == old and not lifted:
        return
    if new.fide_id != old.fide_id:
        yield from two_meanings(action.state, [new])
    amended = Particulars.of([player.particulars for player in (new, *lifted)])
    yield PlayersAmended(players=amended, source="staff", reason=action.optional_reason(reason))
    before, after = (player._asdict() | {"name": action.texts.get(player.name)} for player in (old, new))
    if changed := {key: after[key] for key in changes if key != "private" and after[key] != before[key]}:
        yield Note(f"Amended player {old.id}: {merged_details.changes_in_words(before, changed)}.")
    if lifted or new.private != old.private:
        yield Note(f"Player {old.id} is {'now' if new.private else 'no longer'} private.")
    if new.private and not old.private:
        yield from still_named(action, new.id)
    yield from correction_outlook(action)


def merge(
    action: Action, duplicate_number: PlayerKey, into_number: PlayerKey, reason: str, kind: IdKind | None = None
) -> Decision:
    """Repeating a merge gives the survivor the details that it still lacks."""
    state, aliases = action.state, survivors(action.state)
    duplicate, into = registered(state, duplicate_number, kind), survivor(state, into_number, kind)
    lacking = merged_details.lacking(into, [duplicate, *merged_details.duplicates_of(state, duplicate.id)])
    is_repeated = aliases.get(duplicate.id) == into.id and bool(lacking)
    if not is_repeated:
        _require_two_ids_of_one_person(action, duplicate.id, into.id, f"{duplicate_number} and {into_number}")
    both_imported = list(_both_imported(state, duplicate.id, into.id))
    # The details come first, so that at no step are the duplicate's games rated without its birth year.
    if lacking:
        yield _amended_by_merge(action, into._replace(**lacking), reason)
    if not is_repeated:
        yield PlayerMerged(duplicate=duplicate.id, into=into.id, reason=action.reason(reason))
        yield Note(f"Merged {duplicate.id} into {into.id}. Either id now finds the player.")
    if lacking:
        yield Note(f"Player {into.id} takes from {duplicate.id}: {merged_details.in_words(lacking)}.")
    if conflicting := merged_details.conflicting(into, duplicate):
        kept = merged_details.in_words({detail: getattr(into, detail) for detail in conflicting})
        yield Caution(
            f"The details differ. Player {into.id} keeps {kept}, where {duplicate.id} has "
            f"{merged_details.in_words(conflicting)}.",
            cause="merged-details-differ",
            duplicate=duplicate.id,
            into=into.id,
        )
    yield from both_imported
    yield from still_named(action, into.id)
    yield from correction_outlook(action)


def unmerge(action: Action, number: PlayerKey, reason: str | None = None, kind: IdKind | None = None) -> Decision:
    state = action.state
    is_ledger_id = isinstance(number, int) and state.players.get(number)
    duplicate = registered(state, number, kind or ("ledger" if is_ledger_id else None)).id
    if duplicate not in survivors(state):
        raise Refusal(f"{duplicate} is not merged into anyone.", cause="not-merged")
    _require_date_in_order(action, {duplicate})
    borrowers = merged_details.survivors_of(state, duplicate)
    yield PlayerUnmerged(duplicate=duplicate, reason=action.optional_reason(reason))
    yield Note(f"{duplicate} is a player of their own again, with the games reported under that id.")
    outlook = list(correction_outlook(action))
    for player in borrowers:
        if changes := merged_details.no_longer_lent(player, merged_details.duplicates_of(state, player.id)):
            yield _amended_by_merge(action, player._replace(**changes), reason)
            given_back = merged_details.in_words({detail: getattr(player, detail) for detail in changes})
            yield Note(f"Player {player.id} gives back: {given_back}.")
            if others := {detail: value for detail, value in changes.items() if value}:
                yield Note(f"Player {player.id} takes from its other merged ids: {merged_details.in_words(others)}.")
    yield from _lists_that_miss_the_unmerge(action)
    yield from outlook


def own_ids(state: State) -> Iterator[int]:
    """Free ids from the range that FIDE does not use."""
    candidate = state.charter.last_own_id
    while True:
        candidate += 1
        if not state.players.get(candidate) and not state.fide_ids.get(candidate):
            yield candidate


def registrations(players: Sequence[Player]) -> Iterator[PlayersRegistered]:
    return (PlayersRegistered(players=piece) for piece in pieces(players))


def pieces(players: Sequence[Player]) -> Iterator[Particulars]:
    for start in range(0, len(players), MAX_PLAYERS_PER_EVENT):
        yield Particulars.of([player.particulars for player in players[start : start + MAX_PLAYERS_PER_EVENT]])


def two_meanings(state: State, players: Sequence[Player]) -> Iterator[Caution]:
    """Warn of numbers that are about to be one player's ledger id and another's FIDE id."""
    fide_ids = {p.fide_id: p.id for p in players if p.fide_id} | state.fide_ids.many(p.id for p in players)
    ledger_ids = {*(p.id for p in players), *state.players.many(fide_ids)}
    if clashes := sorted(number for number, holder in fide_ids.items() if number in ledger_ids and holder != number):
        yield Caution(f"One player's ledger id is another's FIDE id: {some(clashes)}.", cause="ids-clash")


def _amended_by_merge(action: Action, player: Player, reason: str | None) -> PlayersAmended:
    amended = Particulars.of([player.particulars])
    return PlayersAmended(players=amended, source="merge", reason=action.optional_reason(reason))


def _require_two_ids_of_one_person(action: Action, duplicate: int, into: int, as_typed: str) -> None:
    aliases = survivors(action.state)
    if duplicate in aliases:
        raise Refusal(
            f"{duplicate} is already merged into {aliases[duplicate]}.", cause="already-merged", duplicate=duplicate
        )
    if duplicate == into:
        raise Refusal(f"{as_typed} are already the same player.")
    if shared := reports_with_both(action.state, ids_of(duplicate, aliases), ids_of(into, aliases)):
        raise Refusal(
            f"{duplicate} and {into} are both in the report of {some(shared)}, so they are two people. "
            "If that report is wrong, correct it first."
        )
    _require_date_in_order(action, {duplicate, into})


def _both_imported(state: State, duplicate: int, into: int) -> Iterator[Caution]:
    """One person has one rating in a pool, so the other is dropped."""
    last_imports = {p.pool: p for p in state.publications.all() if p.imported}
    for imported in last_imports.values():
        rows = published_rows(state, imported, [duplicate, into])
        ratings = {id: row.rating for id, row in rows.items() if row.status != "preliminary"}
        if len(set(ratings.values())) > 1:
            yield Caution(
                f"The {imported.pool} opening list of {imported.date} has {into} at {ratings[into]} and {duplicate} "
                f"at {ratings[duplicate]}. The rating of {into} holds.",
                cause="merged-ratings-differ",
                duplicate=duplicate,
                into=into,
            )


def _lists_that_miss_the_unmerge(action: Action) -> Iterator[Caution]:
    """A birth year is given back at once, while the unmerge itself counts from its date."""
    state = action.state
    for pool in state.pools_in_use():
        if (day := next_list(state, pool)) and cutoff(state, pool, day) <= action.on:
            yield Caution(
                f"The unpublished {pool} list of {day} is past its cutoff, so this unmerge does not count for it.",
                cause="unmerge-past-cutoff",
                pool=pool,
            )


def _checked(action: Action, player: Player) -> Player:
    if max(player.id, player.fide_id or 0) > limits.MAX_ID:
        raise Refusal(f"An id may not be above {limits.MAX_ID:,}.")
    if player.birth_year is not None and not limits.MIN_YEAR <= player.birth_year <= action.today.year:
        raise Refusal(
            f"The birth year {player.birth_year} is not between {limits.MIN_YEAR} and {action.today.year}.",
            cause="not-a-birth-year",
        )
    holder = action.state.fide_ids.get(player.fide_id) if player.fide_id else None
    if holder and player.id not in (holder, survivors(action.state).get(holder)):
        raise Refusal(f"The FIDE id {player.fide_id} belongs to player {holder}.", cause="may-be-one-person")
    try:
        federation = fields.federation(player.federation or "")
    except BadValue as error:
        raise Refusal(error, cause="not-a-federation") from error
    try:
        title, sex = fields.title(player.title or ""), fields.sex(player.sex or "")
    except BadValue as error:
        raise Refusal(str(error)) from error
    return player._replace(federation=federation, title=title, sex=sex)


def _require_date_in_order(action: Action, players: set[int]) -> None:
    last = max((merge.on for merge in action.state.merges.all() if merge.duplicate in players), default=action.on)
    if action.on < last:
        raise Refusal(f"The player's last merge or unmerge is dated {last}. This one may not be dated before it.")
