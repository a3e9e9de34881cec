"""Opening lists, publications, holds, and ratings assigned from elsewhere."""

import datetime
from decimal import Decimal
from typing import Literal, NamedTuple

from pydantic import Field

from ledger.common.frozen import Frozen
from ledger.events.base import Columns, Event, PlayerId, Sealed, Sha256
from ledger.rules.editions import Pool

Status = Literal["active", "inactive", "preliminary"]
Only = Literal["wins", "losses"]  # what all of a player's games so far were


class ListEvent(Event):
    pool: Pool
    date: datetime.date


class OpeningRows(Columns):
    """The figures as the file gives them. What it leaves out is assumed when the list is read."""

    id: tuple[PlayerId, ...]
    rating: tuple[int, ...]
    k: tuple[int | None, ...]
    total_games: tuple[int | None, ...]
    status: tuple[Status, ...]


class GamesSoFar(Columns):
    """Unrated players' games against rated opponents before the ledger began."""

    id: tuple[PlayerId, ...]
    games: tuple[int, ...]
    score: tuple[Decimal, ...]
    average: tuple[int, ...]


class LastGames(Columns):
    """The day of a player's last rated game, where the file gives it."""

    id: tuple[PlayerId, ...] = ()
    day: tuple[datetime.date, ...] = ()


class Carried(NamedTuple):
    """What only some methods read from a row of an opening list."""

    exact_rating: Decimal | None = None  # if it has a fraction; the row in `OpeningRows` has it rounded
    floor: int | None = None
    only: Only | None = None
    start_rating: Decimal | None = None  # of an unrated player
    start_games: int | None = None  # what that start is worth
    joined: int | None = None


class CarriedRows(Columns):
    """A `Carried` for each player who has any of its figures."""

    id: tuple[PlayerId, ...] = ()
    exact_rating: tuple[Decimal | None, ...] = ()
    floor: tuple[int | None, ...] = ()
    only: tuple[Only | None, ...] = ()
    start_rating: tuple[Decimal | None, ...] = ()
    start_games: tuple[int | None, ...] = ()
    joined: tuple[int | None, ...] = ()


class ListImported(ListEvent):
    """One of the `pieces` consecutive events that hold an opening list. With a reason, it replaces one."""

    TYPE = "list.imported"
    VERSION = 3  # 2 adds the last games, and 3 what is carried
    piece: int
    pieces: int
    file: Sha256
    rows: OpeningRows
    newcomers: GamesSoFar
    last_games: LastGames = Field(default_factory=LastGames)  # of players in this piece's rows
    carried: CarriedRows = Field(default_factory=CarriedRows)  # of the same, and of unrated players
    reason: Sealed | None = None


class ListWithdrawn(ListEvent):
    """Takes back the latest opening list, before any list has been computed from it."""

    TYPE = "list.withdrawn"
    reason: Sealed


class ChangedRows(Columns):
    """The rows that differ from the list before. A player who leaves the list has no rating and no status."""

    id: tuple[PlayerId, ...]
    rating: tuple[int | None, ...]
    k: tuple[int | None, ...]
    games: tuple[int, ...]
    status: tuple[Status | None, ...]
    change: tuple[int, ...]
    correction: tuple[int, ...]
    adjustment: tuple[int, ...]


class RatedReport(Frozen):
    code: str
    part: int
    seq: int  # the event that holds the report


class ListPublished(ListEvent):
    """A claim, which replay works out again from the events before it. A revision after the first has a reason."""

    TYPE = "list.published"
    revision: int = 1
    cutoff: datetime.date
    engine: int
    reports: tuple[RatedReport, ...]
    rows: ChangedRows
    digest_version: int
    digest: Sha256
    reason: Sealed | None = None


class ListAnnulled(ListEvent):
    """Takes back the list of `date` and all later ones of its pool, whose dates become due again."""

    TYPE = "list.annulled"
    reason: Sealed


class ListHeld(ListEvent):
    TYPE = "list.held"
    reason: Sealed


class ListReleased(ListEvent):
    TYPE = "list.released"
    reason: Sealed


class AssignedRows(Columns):
    """A row without a rating takes back the player's assignment for the same list."""

    id: tuple[PlayerId, ...]
    rating: tuple[int | None, ...]
    total_games: tuple[int | None, ...]


class Floors(Columns):
    """Players' own floors. A floor of 0 ends the one that staff set before."""

    id: tuple[PlayerId, ...] = ()
    floor: tuple[int, ...] = ()


class RatingsAssigned(ListEvent):
    """Ratings from elsewhere, or floors, which hold from the list of `date`."""

    TYPE = "ratings.assigned"
    VERSION = 2  # adds the floors
    rows: AssignedRows
    floors: Floors = Field(default_factory=Floors)
    reason: Sealed
