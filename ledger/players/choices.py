"""What a map's choice means: a member, or a player who is new."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from ledger.formats.reports.player_map import Choice
from ledger.players.identity import Verdict
from ledger.projections.state.records import OWN_IDS
from ledger.projections.state.register import code_holders
from ledger.projections.state.state import State


def as_labelled(choices: Mapping[str, Choice], labels: Collection[str]) -> dict[str, Choice]:
    """A map's rows under a file's own labels, whatever their case. Where two differ only in case, the case decides."""
    rows, wanted = defaultdict(list), defaultdict(list)
    for key in choices:
        rows[key.casefold()].append(key)
    for label in labels:
        wanted[label.casefold()].append(label)
    respelt = {key: alike[0] for key in choices if len(alike := wanted[key.casefold()]) == 1}
    agreed = {key for keys in rows.values() if len({choices[key] for key in keys}) == 1 for key in keys}
    return {respelt.get(key, key) if key in agreed else key: choice for key, choice in choices.items()}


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
    return f"the answer is {choice}, which is no player's ledger id or member code"
