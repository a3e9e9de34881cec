"""Members' details with their history, and what FIDE's lists say of them."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ledger.events.members import Mark
from ledger.rules.editions import Pool

DATED_DETAILS = ("club", "region", "member_until", "membership")


@dataclass(frozen=True)
class MemberRecord:
    """A dated detail has each of its values with the day from which it holds, the earliest first."""

    id: int
    member_code: str | None = None
    club: tuple[tuple[date, str | None], ...] = ()  # digests, as are the regions
    region: tuple[tuple[date, str | None], ...] = ()
    member_until: tuple[tuple[date, date | None], ...] = ()
    membership: tuple[tuple[date, Mark | None], ...] = ()


class FideList(NamedTuple):
    pool: Pool
    date: date


class FideRow(NamedTuple):
    player: int
    rating: int | None
    title: str | None
    womens_title: str | None


def fide_list_key(fide_list: FideList) -> str:
    return f"{fide_list.date}/{fide_list.pool}"


def fide_row_key(fide_id: int, fide_list: FideList) -> str:
    """By FIDE's id, so that a player whose wrong FIDE id is mended loses the stranger's ratings."""
    return f"{fide_id}/{fide_list_key(fide_list)}"
