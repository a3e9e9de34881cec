"""Registrations, staff's decisions on them, and appeals."""

from datetime import date
from decimal import Decimal
from typing import Literal

from ledger.common.frozen import Frozen
from ledger.events.base import Event, Sealed, Sha256
from ledger.rules.editions import Pool

System = Literal["swiss", "round-robin", "match", "team"]
HomeWhite = Literal["odd", "even", "all", "never"]
Ground = Literal["notice", "rate-of-play", "venue", "report", "conduct", "other"]


class Registration(Frozen):
    name: str
    start: date
    end: date
    system: System = "swiss"
    pool: Pool = "standard"
    official: bool = False
    organiser: Sealed | None = None
    place: str | None = None
    time_control: str | None = None
    series: str | None = None
    norms: bool = False  # title norms can be earned
    elite: bool = False
    championship: Literal["national", "national-women"] | None = None
    match_games: int | None = None  # a match's scheduled length
    whole_match: bool = False  # games after the match is won are rated too
    coefficient: Decimal | None = None  # solving
    max_score: Decimal | None = None  # solving
    host: str | None = None  # the federation
    arbiter: Sealed | None = None  # the chief arbiter
    abroad: bool = False  # members' games in another federation's event, which need no notice
    congress: str | None = None  # for a section, the code of its congress
    section: str | None = None  # and its own name
    home_white: HomeWhite | None = None  # the boards on which a league's home team has White


class Evidence(Frozen):
    file: Sha256
    filename: Sealed


class TournamentEvent(Event):
    code: str


class TournamentDescribed(TournamentEvent):
    VERSION = 3  # 2 adds the host, the arbiter and `abroad`, and 3 sections and `home_white`
    registration: Registration
    waiver: Sealed | None = None  # why the notice was waived


class TournamentRegistered(TournamentDescribed):
    TYPE = "tournament.registered"


class TournamentAmended(TournamentDescribed):
    """The whole registration as it now stands."""

    TYPE = "tournament.amended"
    reason: Sealed | None = None


class TournamentDecided(TournamentEvent):
    VERSION = 2  # only a chairman may go against a decided appeal


class TournamentRefused(TournamentDecided):
    VERSION = 3  # adds the ground
    reason: Sealed
    ground: Ground | None = None  # public, unlike the reason


class TournamentRejected(TournamentRefused):
    TYPE = "tournament.rejected"


class TournamentDeclined(TournamentRefused):
    TYPE = "tournament.declined"


class TournamentReinstated(TournamentDecided):
    TYPE = "tournament.reinstated"
    reason: Sealed


class TournamentCancelled(TournamentDecided):
    TYPE = "tournament.cancelled"
    reason: Sealed | None = None


class AppealArgued(TournamentEvent):
    VERSION = 2  # adds the evidence, the appellant and the deadline
    reason: Sealed
    evidence: tuple[Evidence, ...] = ()


class AppealLodged(AppealArgued):
    TYPE = "appeal.lodged"
    appellant: Sealed | None = None


class AppealUpheld(AppealArgued):
    TYPE = "appeal.upheld"


class AppealDismissed(AppealArgued):
    TYPE = "appeal.dismissed"


class AppealWithdrawn(TournamentEvent):
    TYPE = "appeal.withdrawn"
    reason: Sealed | None = None
