"""The values that the state is made of. Personal text appears only as its digest."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from ledger.events.accounts import ORGANISER
from ledger.events.lists import AssignedRows, Floors
from ledger.events.office import Role
from ledger.rating.values import FIRST_VERSION
from ledger.rules.editions import Pool, RuleBook

# Stands for the date of an entry that counts whenever it was typed in.
UNDATED = date.min
# Stands for the event of a correction that is a new version of the arithmetic, which comes before any other.
NO_EVENT = 0
# For players who come without an id. FIDE's have at most nine digits, and a TRF has room for eleven.
OWN_IDS = range(90_000_000_001, 100_000_000_000)


@dataclass(frozen=True)
class Charter:
    ledger_id: str
    timezone: str
    scheduler_enabled: bool = False
    last_own_id: int = OWN_IDS.start - 1


@dataclass(frozen=True)
class Officer:
    name: str
    role: Role
    appointed: date
    appointed_by: str


@dataclass(frozen=True)
class Account:
    """One of the desk's, as the log knows it."""

    id: str
    opened: date
    officer: str | None  # the name, for staff
    organiser: str | None  # the digest of the name, for an organiser
    disabled: bool = False
    erased: bool = False
    trusted: bool = False
    events: tuple[str, ...] = ()  # the keys of an organiser's tournaments and requests for a waiver
    former_events: tuple[str, ...] = ()

    @property
    def by(self) -> str:
        """The author of its entries."""
        return self.officer or ORGANISER + self.id


@dataclass(frozen=True)
class Acknowledgement:
    seq: int
    on: date
    by: str
    event: int  # the faulty one
    hash: str
    covers: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Adoption:
    seq: int
    on: date
    book: RuleBook


# The particulars that a merge gives to a survivor that lacks them.
BORROWED_DETAILS = ("federation", "birth_year", "sex", "title", "fide_id")


class Player(NamedTuple):
    id: int
    name: str | None = None
    federation: str | None = None
    birth_year: int | None = None
    sex: Literal["M", "F"] | None = None
    title: str | None = None
    fide_id: int | None = None
    private: bool = False
    registered: int = 0  # the event that did it
    amended_by_staff: bool = False
    erased: bool = False
    # Each amendment's number and the year that it replaced, since old lists were worked out with that one.
    earlier_birth_years: tuple[tuple[int, int | None], ...] = ()
    borrowed: tuple[str, ...] = ()  # the details that came with a merge, and that nothing has changed since
    former_names: tuple[str, ...] = ()

    @property
    def particulars(self) -> tuple[object, ...]:
        """The fields that an event's `Particulars` hold."""
        return self[:8]

    @property
    def names_ever(self) -> tuple[str, ...]:
        """The digest of every name that this id has had."""
        return (*self.former_names, self.name) if self.name else self.former_names


@dataclass(frozen=True)
class Merge:
    seq: int
    on: date
    duplicate: int
    into: int | None  # None undoes the merge


@dataclass(frozen=True)
class Assignment:
    seq: int
    on: date
    pool: Pool
    list_date: date
    rows: AssignedRows
    floors: Floors


@dataclass(frozen=True)
class OpeningListVersion:
    """An imported list, or its replacement. It fills the `pieces` events that end with `seq`."""

    seq: int
    on: date
    pool: Pool
    list_date: date
    pieces: int
    file: str


@dataclass(frozen=True)
class Publication:
    seq: int
    pool: Pool
    revision: int
    imported: bool
    cutoff: date
    worked_from: date  # the earliest list that it worked out again
    digest: str
    players: int
    on: date
    by: str
    reason: str | None
    date: date  # the list's
    engine: int = FIRST_VERSION  # the version of its method's arithmetic, under the name that the log has for it
    replayed_as: str | None = None  # the digest that it was worked out to, if that is not the published one


@dataclass(frozen=True)
class Annulment:
    """A publication that was taken back. Its rows and its period stay, and nothing builds on them."""

    publication: Publication
    seq: int
    on: date
    by: str
    reason: str


@dataclass(frozen=True)
class Hold:
    pool: Pool
    list_date: date
    held: date
    by: str
    reason: str
    released: date | None = None


@dataclass(frozen=True)
class Correction:
    """An entry that changes the corrected history: from a date, or from wherever its players first appear."""

    seq: int
    on: date
    type: str  # of its event
    subject: str  # in words, without personal text
    reason: str | None
    pool: Pool | None = None  # None: every pool
    since: date | None = None
    players: tuple[int, ...] = ()
