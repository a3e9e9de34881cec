"""What a map's choice means: a member, or a player who is new."""

from ledger.formats.reports.player_map import Choice
from ledger.players.identity import Verdict
from ledger.projections.state.records import OWN_IDS
from ledger.projections.state.register import code_holders
from ledger.projections.state.state import State


def is_registered_already(verdict: Verdict) -> bool:
    """As when a map that says `new` is used a second time."""
    if member := verdict.member:
        return bool(member.found_by) or member.id in OWN_IDS
    # The file's id was another member's, so the new player got one of the ledger's own.
    best = verdict.candidates[0] if verdict.doubt == "conflict" else None
    return bool(best and best.name == "same" and best.member.id in OWN_IDS and not best.member.found_by)


def chosen_member(state: State, choice: Choice) -> int | None:
    if isinstance(choice, int) and state.players.get(choice):
        return choice
    return code_holders(state, [str(choice)]).get(str(choice))


def no_such_member(choice: Choice) -> str:
    return f"the map gives {choice}, which is no player's ledger id or member code"
