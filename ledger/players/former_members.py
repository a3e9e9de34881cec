"""Players who turn up in a report though their membership has ended."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from ledger.players.member_details import memberships
from ledger.projections.state.view import View


@dataclass(frozen=True)
class FormerMember:
    id: int
    who: str
    is_deceased: bool


def out_of_membership(view: View, players: Collection[int], day: date) -> list[FormerMember]:
    """Lapsed or deceased on that day, and still today: whoever has paid since is in order."""
    then, now = memberships(view, day, players), memberships(view, view.today, players)
    former = [id for id in then if {then[id].status(day), now[id].status(view.today)} <= {"lapsed", "deceased"}]
    names = view.names(former)
    return [FormerMember(id, f"{names.get(id, 'Player')} ({id})", then[id].status(day) == "deceased") for id in former]
