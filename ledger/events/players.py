"""The register of players."""

from typing import Literal

from ledger.events.base import Columns, Event, FideId, PlayerId, Sealed, Sha256


class Particulars(Columns):
    id: tuple[PlayerId, ...]
    name: tuple[Sealed | None, ...]
    federation: tuple[str | None, ...]
    birth_year: tuple[int | None, ...]
    sex: tuple[Literal["M", "F"] | None, ...]
    title: tuple[str | None, ...]
    fide_id: tuple[FideId | None, ...]
    private: tuple[bool, ...]


class PlayersDescribed(Event):
    players: Particulars


class PlayersRegistered(PlayersDescribed):
    TYPE = "players.registered"


class PlayersAmended(PlayersDescribed):
    """The players' whole particulars as they now stand."""

    TYPE = "players.amended"
    source: Literal["staff", "list", "merge"]  # "merge" is what a merge lends to a survivor, or an unmerge takes back
    reason: Sealed | None = None


class PlayerMerged(Event):
    TYPE = "player.merged"
    duplicate: PlayerId
    into: PlayerId
    reason: Sealed


class PlayerUnmerged(Event):
    TYPE = "player.unmerged"
    duplicate: PlayerId
    reason: Sealed | None = None


class PlayerErased(Event):
    """`texts` are the personal texts removed, which is how an erasure differs from a deletion."""

    TYPE = "player.erased"
    VERSION = 2  # 2 adds the checksums
    ids: tuple[PlayerId, ...]
    texts: tuple[Sha256, ...]
    reason: Sealed
    name_checksums: Sealed | None = None  # by which a later file is kept from bringing the names back
