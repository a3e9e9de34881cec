"""Norms and titles on record. No rating reads any of it."""

from datetime import date
from decimal import Decimal
from typing import Literal

from ledger.common.frozen import Frozen
from ledger.events.base import Event, PlayerId, Sealed
from ledger.rules.titles import NormTitle

Exemption = Literal["a", "b", "c", "d"]  # from the tests of federations, by the letters of article 1.4.3
EventKind = Literal["team-championship", "world-cup"]  # these need fewer games


class Norm(Frozen):
    """What a title's conditions ask about a norm."""

    title: NormTitle
    tournament: str
    start: date
    end: date
    credited: int
    one_game_short: bool = False  # 1.4.1c
    needs_exemption: bool = False  # 1.4.3e
    single_round_days: bool = False  # 1.1.3a
    open_event: bool = False  # 1.5.6


class NormEntered(Event):
    player: PlayerId
    norm: Norm
    reason: Sealed | None = None


class NormCertified(NormEntered):
    """From a report on file. `exemption` and `kind` are what staff stated, where the crosstable cannot show it."""

    TYPE = "norm.certified"
    code: str
    games: int
    score: Decimal
    average: int
    performance: int
    exemption: Exemption | None = None
    kind: EventKind | None = None


class NormRecorded(NormEntered):
    """Earned elsewhere."""

    TYPE = "norm.recorded"


class NormRevoked(Event):
    TYPE = "norm.revoked"
    player: PlayerId
    event: int  # the one that put it on record
    reason: Sealed


class TitleEvent(Event):
    player: PlayerId
    title: str
    since: date
    printed: str | None  # the register's title afterwards
    reason: Sealed | None = None


class TitleAwarded(TitleEvent):
    TYPE = "title.awarded"
    direct: bool = False
    conditional: bool = False  # a direct title that waits for its rating, and is not held yet


class TitleRevoked(TitleEvent):
    TYPE = "title.revoked"
