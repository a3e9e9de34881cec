"""Finding a player by a number, which may be the ledger's id, a FIDE id or a merged id, or by a member code."""

from collections.abc import Collection, Sequence
from typing import Literal

from ledger.common.member_codes import member_code
from ledger.errors import NotFound, Refusal
from ledger.events.results import ResultsReported
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Player
from ledger.projections.state.state import State

IdKind = Literal["ledger", "fide"]
PlayerKey = int | str  # a number, or a member code


def holders(state: State, numbers: Collection[int], kind: IdKind | None = None) -> dict[int, list[int]]:
    """For each number, the ledger ids that it could mean. Two of them are two different people."""
    own = state.players.many(numbers) if kind != "fide" else {}
    by_fide_id = state.fide_ids.many(numbers) if kind != "ledger" else {}
    aliases = survivors(state)
    found = {}
    for number in numbers:
        ids = found[number] = [number] if number in own else []
        other = by_fide_id.get(number)
        if other and not (ids and aliases.get(other, other) == aliases.get(number, number)):
            ids.append(other)
    return found


def code_holders(state: State, texts: Collection[str]) -> dict[str, int]:
    """For each text that is someone's member code, in any letter case, the ledger id. It may be a duplicate's."""
    codes = {text: code for text in texts if (code := member_code(text))}
    held = state.member_codes.many(codes.values())
    return {text: held[code] for text, code in codes.items() if code in held}


def registered(state: State, number: PlayerKey, kind: IdKind | None = None) -> Player:
    """The entry in the register, which may be a duplicate's."""
    ids = holders(state, [number], kind)[number] if isinstance(number, int) else []
    if len(ids) > 1:
        raise Refusal(f"{two_meanings(int(number), ids)}.", cause="id-of-two-kinds")
    if kind is None or isinstance(number, str):
        ids += code_holders(state, [str(number)]).values()
    if not ids:
        what = "id" if isinstance(number, int) else "member code"
        raise NotFound(f"No player has the {what} {number}.", cause="unknown-player")
    aliases = survivors(state)
    if len({aliases.get(id, id) for id in ids}) > 1:
        raise Refusal(
            f"{number} is both one player's id and the member code of player {ids[1]}.",
            cause="id-or-member-code",
            holder=ids[1],
        )
    return state.players.many(ids)[ids[0]]


def survivor(state: State, number: PlayerKey, kind: IdKind | None = None) -> Player:
    """The player whom a number stands for, after any merges."""
    player = registered(state, number, kind)
    return state.players.get(survivors(state).get(player.id, player.id)) or player


def reports_with_both(state: State, ones: Sequence[int], others: Sequence[int]) -> list[str]:
    shared = []
    for tournament in state.tournaments_coded(state.rosters.codes(ones) & state.rosters.codes(others)):
        rosters = (set(state.event(part.seq, ResultsReported).report.roster) for part in tournament.now.parts)
        if any(roster & set(ones) and roster & set(others) for roster in rosters):
            shared.append(tournament.code)
    return shared


def two_meanings(number: int, ids: list[int]) -> str:
    return f"{number} is both one player's ledger id and the FIDE id of player {ids[1]}"
