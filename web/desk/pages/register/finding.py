"""What the register's pages share: the player in an address, a search, and one page of a long answer."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ledger import lists, players, projections
from ledger.common.text import MAX_NAME
from ledger.lists import RegisteredPlayer
from web.desk.visit import Visit
from web.public.paging import paged
from web.public.parameters import PER_PAGE

T = TypeVar("T")
REGISTER = "change the register"


def player_with(visit: Visit, id: int) -> RegisteredPlayer:
    """By the ledger's id, after any merges."""
    survivor = projections.survivor(visit.view.state, id, "ledger")
    return lists.register_today(visit.view, ids=[survivor.id])[0]


def called(player: RegisteredPlayer) -> str:
    return player.name or f"player {player.id}"


def ids_found(visit: Visit, text: str) -> list[int]:
    return players.matching_ids(visit.view, text[:MAX_NAME], codes=True)


def one_page(visit: Visit, rows: Sequence[T], per_page: int = PER_PAGE) -> dict[str, Any]:
    """`rows`, `paging` and `asked`, for the template and its pager. A page past the end gives the last."""
    typed = visit.asked("page")
    wanted = int(typed) if typed.isdecimal() and len(typed) < 10 else 1
    shown, paging = paged(rows, max(1, min(wanted, -(-len(rows) // per_page))), per_page)
    return {"rows": shown, "paging": paging, "asked": dict(visit.request.query_params)}
