"""Entering a member's details, alone or together with a player's particulars."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from ledger.common.member_codes import SHAPE, member_code
from ledger.common.text import clean
from ledger.errors import Refusal
from ledger.events.base import MAX_PLAYERS_PER_EVENT
from ledger.events.members import Codes, Days, Marks, MembersAmended, Places
from ledger.office import Action, Caution, Decision, Note, require_day
from ledger.players import register
from ledger.players.member_details import Membership, membership
from ledger.players.merged_details import Details, changes_in_words
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.register import IdKind, PlayerKey, survivor
from ledger.projections.state.state import State

DETAILS = ("member_code", "club", "region", "member_until", "membership")
PLACES = ("club", "region")


def add(action: Action, name: str, id: int | None = None, **stated: Any) -> Decision:
    """`stated` are the particulars of `register.add`, and any of the `DETAILS`."""
    particulars, details = _particulars_and_details(stated)
    id = id or next(register.own_ids(action.state))
    yield from register.add(action, name, id, **particulars)
    yield from _enter(action, id, details, None)


def amend(
    action: Action, number: PlayerKey, stated: Mapping[str, Any], reason: str | None = None, kind: IdKind | None = None
) -> Decision:
    particulars, details = _particulars_and_details(stated)
    player, head = survivor(action.state, number, kind), action.state.head
    if particulars:
        yield from register.amend(action, player, particulars, reason)
    yield from _enter(action, player.id, details, reason)
    if action.state.head == head:
        yield Note(f"Player {player.id} is already registered like that. Nothing changed.")


def differences(old: Membership, stated: Details, day: date) -> Details:
    """What is new in `stated`. A renewal ends a lapse."""
    changes = {key: value for key, value in stated.items() if value != getattr(old, key)}
    renewed_until = changes.get("member_until")
    if old.membership == "lapsed" and "membership" not in stated and renewed_until and renewed_until >= day:
        changes["membership"] = "member"
    return changes


def amendments(
    action: Action, changes: Mapping[int, Details], file: str | None = None, reason: str | None = None
) -> Iterator[MembersAmended]:
    ids = sorted(id for id, details in changes.items() if details)
    for start in range(0, len(ids), MAX_PLAYERS_PER_EVENT):
        piece = ids[start : start + MAX_PLAYERS_PER_EVENT]
        rows = {key: [(id, changes[id][key]) for id in piece if key in changes[id]] for key in DETAILS}
        sealed = {key: [(id, action.personal(text, key)) for id, text in rows[key]] for key in PLACES}
        yield MembersAmended(
            member_code=Codes.of(rows["member_code"]),
            club=Places.of(sealed["club"]),
            region=Places.of(sealed["region"]),
            member_until=Days.of(rows["member_until"]),
            membership=Marks.of(rows["membership"]),
            file=file,
            reason=action.optional_reason(reason),
        )


def _particulars_and_details(stated: Mapping[str, Any]) -> tuple[Details, Details]:
    particulars = {key: value for key, value in stated.items() if key not in DETAILS}
    return particulars, {key: _checked(key, stated[key]) for key in DETAILS if key in stated}


def _checked(key: str, value: Any) -> Any:
    if value is None:
        return None
    if key == "member_code":
        if code := member_code(value):
            return code
        raise Refusal(f"{value[:40]!r} is not a member code, which has {SHAPE}.", cause="not-a-member-code")
    if key == "member_until":
        require_day(value, "membership's last day")
    return clean(value, key) if key in PLACES else value


def _enter(action: Action, id: int, details: Details, reason: str | None) -> Decision:
    old = membership(action, action.on, id)
    if not (changes := differences(old, details, action.on)):
        return
    if any(map(changes.get, PLACES)) and survivor(action.state, id, "ledger").erased:
        raise Refusal(f"Player {id} is erased, so no club or region is kept.", cause="player-erased")
    by_id = _code_freed(action.state, id, changes["member_code"]) if "member_code" in changes else {}
    yield from amendments(action, by_id | {id: changes}, reason=reason)
    yield Note(f"Player {id}, from {action.on}: {changes_in_words(vars(old), changes)}.")
    today = membership(action, action.today, id)
    if superseded := {key: getattr(today, key) for key in changes if getattr(today, key) != changes[key]}:
        yield Caution(f"A later entry still holds today: {changes_in_words({}, superseded)}.")
    elif changes.get("membership") == "member" and today.status(action.today) == "lapsed":
        yield Caution(f"The membership ended on {today.member_until}, so it is still lapsed.", cause="still-lapsed")


def _code_freed(state: State, id: int, code: str | None) -> dict[int, Details]:
    """The player's merged ids that must give up a code, for it to be cleared or to become the survivor's."""
    _, *merged = family = ids_of(id, survivors(state))
    if code and (holder := state.member_codes.get(code)) and holder not in family:
        raise Refusal(f"The member code {code} belongs to player {holder}.", cause="may-be-one-person")
    holding = [m.id for m in state.members.many(merged).values() if m.member_code and code in (None, m.member_code)]
    return {other: {"member_code": None} for other in holding}
