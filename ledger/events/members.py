"""What the federation knows of its members beyond their particulars. No rating reads any of it."""

import datetime
from typing import Literal

from pydantic import Field

from ledger.events.base import Columns, Event, FideId, PlayerId, Sealed, Sha256
from ledger.rules.editions import Pool

Mark = Literal["member", "lapsed", "deceased"]


class Codes(Columns):
    id: tuple[PlayerId, ...] = ()
    value: tuple[str | None, ...] = ()


class Places(Columns):
    """A club or a region says where to find a person, so each player's is sealed on its own."""

    id: tuple[PlayerId, ...] = ()
    value: tuple[Sealed | None, ...] = ()


class Days(Columns):
    id: tuple[PlayerId, ...] = ()
    value: tuple[datetime.date | None, ...] = ()


class Marks(Columns):
    id: tuple[PlayerId, ...] = ()
    value: tuple[Mark | None, ...] = ()


class MembersAmended(Event):
    """Only the details that change. Each holds from the entry's date, and None clears it."""

    TYPE = "members.amended"
    member_code: Codes = Field(default_factory=Codes)
    club: Places = Field(default_factory=Places)
    region: Places = Field(default_factory=Places)
    member_until: Days = Field(default_factory=Days)
    membership: Marks = Field(default_factory=Marks)
    file: Sha256 | None = None  # the membership sheet
    reason: Sealed | None = None


class FideRows(Columns):
    id: tuple[PlayerId, ...]
    fide_id: tuple[FideId, ...]
    rating: tuple[int | None, ...]
    title: tuple[str | None, ...]
    womens_title: tuple[str | None, ...]


class FideListNoted(Event):
    """What FIDE's list of one pool says of our players."""

    TYPE = "fide_list.noted"
    pool: Pool
    date: datetime.date
    file: Sha256
    rows: FideRows
