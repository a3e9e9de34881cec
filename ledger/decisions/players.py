"""The register of players: additions, amendments and merges."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ledger.common.text import clean, some
from ledger.decisions.desk import Caution, Decision, Desk, Note
from ledger.decisions.erasure import still_named
from ledger.decisions.lookalikes import lookalikes
from ledger.decisions.steps import correction_outlook
from ledger.errors import Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.players import Particulars, PlayerMerged, PlayersAmended, PlayersRegistered, PlayerUnmerged
from ledger.formats import fields, limits
from ledger.formats.faults import BadValue
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind, PlayerKey, registered, reports_with_both, survivor
from ledger.projections.state.state import State


def add(desk: Desk, name: str, id: int | None = None, **details: Any) -> Decision:
    """`details` are `federation`, `birth_year`, `sex`, `title`, `fide_id` and `private`."""
    if id and desk.state.players.get(id):
        raise Refusal(f"The id {id} is already registered. Choose another, or use `player amend {id}`.")
    name = clean(name, "name")
    player = _checked(desk, Player(id or next(own_ids(desk.state)), desk.texts.seal(name), **details))
    if alike := lookalikes(desk, name, player.birth_year):
        yield Caution(f"{name} looks like {some(alike)}. `player merge` joins a duplicate.")
    yield from two_meanings(desk.state, [player])
    yield from registrations([player])
    yield Note(f"Added {name} with the id {player.id}.")
    yield from still_named(desk, player.id)


def amend(
    desk: Desk, number: PlayerKey, changes: Mapping[str, Any], reason: str | None = None, kind: IdKind | None = None
) -> Decision:
    """`changes` are as for `add`, with the name in plain text. None clears a detail."""
    old = survivor(desk.state, number, kind)
    changes = dict(changes)
    if "name" in changes:
        name = clean(changes["name"], "name")
        changes["name"] = old.name if name == desk.texts.get(old.name) else desk.texts.seal(name)
    new = _checked(desk, old._replace(**changes))
    # A merged id's wish for privacy holds for its survivor, so it has to be lifted with the survivor's.
    family = desk.state.players.many(ids_of(old.id, survivors(desk.state))[1:]).values()
    lifted = [alias._replace(private=False) for alias in family if alias.private and changes.get("private") is False]
    if new == old and not lifted:
        yield Note(f"Player {old.id} is already registered like that. Nothing changed.")
        return
    if new.fide_id != old.fide_id:
        yield from two_meanings(desk.state, [new])
    amended = Particulars.of([player.particulars for player in (new, *lifted)])
    yield PlayersAmended(players=amended, source="staff", reason=desk.optional_reason(reason))
    changed = [key for key in changes if getattr(old, key) != getattr(new, key)]
    yield Note(f"Amended player {old.id}: {', '.join(changed) or 'private'}.")
    if new.private and not old.private:
        yield Note("List files already written keep the name. Delete them, and the scheduler writes them without it.")
        yield from still_named(desk, new.id)
    yield from correction_outlook(desk)


def merge(
    desk: Desk, duplicate_number: PlayerKey, into_number: PlayerKey, reason: str, kind: IdKind | None = None
) -> Decision:
    state, aliases = desk.state, survivors(desk.state)
    duplicate, into = registered(state, duplicate_number, kind).id, survivor(state, into_number, kind).id
    if duplicate in aliases:
        raise Refusal(
            f"{duplicate} is already merged into {aliases[duplicate]}. `player unmerge {duplicate}` undoes that."
        )
    if duplicate == into:
        raise Refusal(f"{duplicate_number} and {into_number} are already the same player.")
    if shared := reports_with_both(state, ids_of(duplicate, aliases), ids_of(into, aliases)):
        raise Refusal(
            f"{duplicate} and {into} are both in the report of {some(shared)}, so they are two people. "
            "If that report is wrong, correct it first."
        )
    _require_date_in_order(desk, {duplicate, into})
    yield PlayerMerged(duplicate=duplicate, into=into, reason=desk.reason(reason))
    yield Note(f"Merged {duplicate} into {into}. Either id now finds the player.")
    yield from still_named(desk, into)
    if lacking := _lacking(*(state.players.many([id])[id] for id in (into, duplicate))):
        yield Caution(f"Player {into} lacks details that {duplicate} has: {lacking}. `player amend {into}` adds them.")
    yield from correction_outlook(desk)


def unmerge(desk: Desk, number: PlayerKey, reason: str | None = None, kind: IdKind | None = None) -> Decision:
    is_ledger_id = isinstance(number, int) and desk.state.players.get(number)
    duplicate = registered(desk.state, number, kind or ("ledger" if is_ledger_id else None)).id
    if duplicate not in survivors(desk.state):
        raise Refusal(f"{duplicate} is not merged into anyone. Give the duplicate's id, which `player show` lists.")
    _require_date_in_order(desk, {duplicate})
    yield PlayerUnmerged(duplicate=duplicate, reason=desk.optional_reason(reason))
    yield Note(f"{duplicate} is a player of their own again, with the games reported under that id.")
    yield from correction_outlook(desk)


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
        yield Caution(
            f"One player's ledger id is another's FIDE id, so these numbers will need --ids: {some(clashes)}."
        )


def _lacking(survivor: Player, duplicate: Player) -> str:
    """A merge copies no details, so that an unmerge leaves both players as they were."""
    details = {key: getattr(duplicate, key) for key in ("federation", "birth_year", "sex", "title")}
    return ", ".join(f"{key.replace('_', ' ')} {v}" for key, v in details.items() if v and not getattr(survivor, key))


def _checked(desk: Desk, player: Player) -> Player:
    if max(player.id, player.fide_id or 0) > limits.MAX_ID:
        raise Refusal(f"An id may not be above {limits.MAX_ID:,}.")
    if player.birth_year is not None and not limits.MIN_YEAR <= player.birth_year <= desk.today.year:
        raise Refusal(f"The birth year {player.birth_year} is not between {limits.MIN_YEAR} and {desk.today.year}.")
    if player.fide_id and (holder := desk.state.fide_ids.get(player.fide_id)) not in (None, player.id):
        raise Refusal(
            f"The FIDE id {player.fide_id} belongs to player {holder}. If they are one person, use `player merge`."
        )
    try:
        federation, title = fields.federation(player.federation or ""), fields.title(player.title or "")
        return player._replace(federation=federation, title=title, sex=fields.sex(player.sex or ""))
    except BadValue as error:
        raise Refusal(str(error)) from error


def _require_date_in_order(desk: Desk, players: set[int]) -> None:
    last = max((merge.on for merge in desk.state.merges.all() if merge.duplicate in players), default=desk.on)
    if desk.on < last:
        raise Refusal(f"The player's last merge or unmerge is dated {last}. This one may not be dated before it.")
