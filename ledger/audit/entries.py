"""Reading the log as an auditor does: from the events alone, so it works when the caches are damaged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import islice
from typing import Protocol, TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import select

from ledger.audit.changes import AMENDING, Change, changes_in, texts_of
from ledger.audit.summaries import codes_in, summary
from ledger.common.progress import Progress
from ledger.common.zones import zone_named
from ledger.errors import NotFound, Refusal, StoreError
from ledger.events import codec
from ledger.events.accounts import signed_in
from ledger.events.base import Entry
from ledger.events.office import LedgerOpened
from ledger.events.players import PlayerMerged, PlayersDescribed, PlayerUnmerged
from ledger.events.tournaments import TournamentRegistered
from ledger.projections.state.state import tournament_key
from ledger.store import log
from ledger.store.database import Database
from ledger.store.schema import events

TYPES = sorted({type for type, _ in codec.MODELS})


@dataclass(frozen=True)
class Span:
    """Both ends count. None leaves an end open."""

    since: date | None = None
    until: date | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.until < self.since:
            raise Refusal(f"The span ends on {self.until}, before it begins on {self.since}.")

    def __contains__(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)


@dataclass(frozen=True)
class Filter:
    """An entry must meet every condition that is given."""

    tournament: str | None = None
    player: int | None = None
    person: str | None = None  # who acted, or their account
    types: Sequence[str] = ()  # whole, or the part before the dot
    dated: Span = Span()
    recorded: Span = Span()
    signed_in: bool | None = None
    up_to: int | None = None  # the number of the last event to look at


@dataclass(frozen=True)
class LogLine:
    seq: int
    on: date
    recorded_at: str
    by: str
    account: str
    type: str
    summary: str
    reason: str | None
    hash: str
    signed_in: bool  # if not, the author's name was only stated
    changes: Sequence[Change] = ()


def read_log(database: Database, wanted: Filter, progress: Progress, last: int | None) -> list[LogLine]:
    """In order. The log is read from its end, and no further back than the `last` lines need."""
    head = log.pinned_head(database)
    lines, amending = [], []
    for entry, hash in islice(_matching(database, head, wanted, progress), last):
        about = entry.seq, entry.on, entry.recorded_at, entry.by, entry.account, entry.event.TYPE
        lines.append(LogLine(*about, summary(entry.event), reason_of(entry), hash, bool(signed_in(entry))))
        if isinstance(entry.event, AMENDING):
            amending.append(entry)
    if not lines and wanted.tournament and not any(_matching(database, head, Filter(wanted.tournament), progress)):
        raise NotFound(f"No tournament has the code {wanted.tournament!r}.", cause="unknown-tournament")
    changes = changes_in(database, amending)
    return with_reasons(database, [replace(line, changes=changes.get(line.seq, ())) for line in reversed(lines)])


def _matching(database: Database, head: int, wanted: Filter, progress: Progress) -> Iterator[tuple[Entry, str]]:
    """Newest first, each with its hash."""
    of_type = [events.c.type.in_(_types(wanted.types))] if wanted.types else []
    ids = _ids_meant(database, head, wanted.player) if wanted.player else None
    codes, zone = wanted.tournament and _codes_meant(database, head, wanted.tournament), zone_of(database)
    for row in log.newest_first(database, head if wanted.up_to is None else wanted.up_to, *of_type):
        progress(head - row.seq + 1, head)
        entry = log.entry_of(row)
        if codes and codes.isdisjoint(map(tournament_key, codes_in(entry.event))):
            continue
        if _meets(entry, wanted, zone) and (not ids or not ids.isdisjoint(entry.event.concerns())):
            yield entry, row.hash


def _codes_meant(database: Database, head: int, code: str) -> set[str]:
    """A congress stands for its sections too."""
    codes = {tournament_key(code)}
    for row in log.newest_first(database, head, events.c.type == TournamentRegistered.TYPE):
        event = log.entry_of(row).event
        if isinstance(event, TournamentRegistered) and tournament_key(event.registration.congress or "") in codes:
            codes.add(tournament_key(event.code))
    return codes


def last_event_by(database: Database, day: date) -> tuple[int, bool]:
    """The last event recorded by the end of a day, and True.

    Nothing was recorded yet on a day of history that was typed in later. Then it is the last one so dated, and False.
    """
    log.pinned_head(database)
    zone = zone_of(database)
    with database.reading() as connection:
        times = connection.execute(select(events.c.seq, events.c.recorded_at, events.c.dated_on)).all()
    if recorded := [seq for seq, recorded_at, _ in times if day_recorded(seq, recorded_at, zone) <= day]:
        return max(recorded), True
    if dated := [seq for seq, _, on in times if str(on) <= day.isoformat()]:
        return max(dated), False
    raise NotFound(f"No entry is recorded or dated on or before {day}.", cause="before-the-ledger")


def zone_of(database: Database) -> ZoneInfo:
    opened = log.read_event(database, 1)
    try:
        return zone_named(opened.timezone if isinstance(opened, LedgerOpened) else "")
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise StoreError("The ledger's first entry names no known time zone.", cause="damaged-record") from error


def day_recorded(seq: int, recorded_at: str, zone: ZoneInfo) -> date:
    try:
        return datetime.fromisoformat(recorded_at).astimezone(zone).date()
    except (TypeError, ValueError, OverflowError) as error:
        raise StoreError(f"Entry {seq} has {recorded_at!r} for its time.", cause="damaged-record") from error


def reason_of(entry: Entry) -> str | None:
    """The digest of the reason, not its text."""
    return getattr(entry.event, "reason", None) or getattr(entry.event, "waiver", None)


class _HasReason(Protocol):
    @property
    def reason(self) -> str | None: ...


R = TypeVar("R", bound=_HasReason)


def with_reasons(database: Database, lines: Sequence[R]) -> list[R]:
    """The same lines, with each reason's text in place of its digest."""
    texts = texts_of(database, {line.reason for line in lines if line.reason})
    return [replace(line, reason=line.reason and str(texts[line.reason])) for line in lines]  # type: ignore[type-var]


def _types(asked: Sequence[str]) -> set[str]:
    types = set()
    for text in asked:
        stem = text.strip().lower()
        fitting = [type for type in TYPES if stem in (type, type.partition(".")[0])]
        if not fitting:
            raise Refusal(f"No entry has the type {text!r}. Give one of these, or its first word: {', '.join(TYPES)}.")
        types.update(fitting)
    return types


def _meets(entry: Entry, wanted: Filter, zone: ZoneInfo) -> bool:
    if wanted.person and wanted.person.strip().casefold() not in (entry.by.casefold(), entry.account.casefold()):
        return False
    if wanted.signed_in not in (None, bool(signed_in(entry))):
        return False
    return entry.on in wanted.dated and day_recorded(entry.seq, entry.recorded_at, zone) in wanted.recorded


def _ids_meant(database: Database, head: int, number: int) -> set[int]:
    """A ledger id or, failing that, a FIDE id; and every id that is merged with it now."""
    own, by_fide_id, merged = False, set(), {}
    for row in reversed(list(log.newest_first(database, head, events.c.type.startswith("player")))):
        match event := log.entry_of(row).event:
            case PlayersDescribed(players=people):
                own = own or number in people.id
                by_fide_id |= {id for id, fide_id in zip(people.id, people.fide_id, strict=True) if fide_id == number}
            case PlayerMerged():
                merged[event.duplicate] = event.into
            case PlayerUnmerged():
                merged.pop(event.duplicate, None)
    ids = {number} if own else by_fide_id
    if not ids:
        raise NotFound(f"No player has the id {number}.", cause="unknown-player")
    while joined := {id for pair in merged.items() if ids & set(pair) for id in pair} - ids:
        ids |= joined
    return ids
