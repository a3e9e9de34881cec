"""Whose each personal text in the log is. It follows from the shape of an event, so a new kind needs nothing here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ledger.common.frozen import Frozen
from ledger.events.base import Columns, Event
from ledger.events.lists import ListPublished
from ledger.events.office import OfficerAppointed
from ledger.events.petitions import WaiverRequested
from ledger.events.players import PlayerErased
from ledger.events.results import Guest, ResultsDetailed, ResultsReported
from ledger.events.titles import NormEntered
from ledger.events.tournaments import TournamentDescribed
from ledger.projections.state.state import State

# Their reasons are about the report, the list or the erasure, however few players they hold.
_NOT_ABOUT_THEIR_PLAYERS = (ResultsReported, ResultsDetailed, ListPublished, PlayerErased)


@dataclass(frozen=True)
class Mention:
    """A text that could name anyone: a reason, an organiser, a guest."""

    label: str  # its event's number and, if that has several such texts, its place among them: 12 or 12.3
    type: str  # of its event
    particulars: tuple[str, ...]  # what else is on record of the person whose name it is
    about: frozenset[int]  # the players whom its event is about
    is_guest: bool


@dataclass
class Mentions:
    """The log's texts as they bear on one player, by digest."""

    names: set[str] = field(default_factory=set)  # every name that the player's ids have had
    others_names: dict[str, int] = field(default_factory=dict)  # every name that any other id has had, with that id
    own: set[str] = field(default_factory=set)  # in the player's row of a table, or in an entry about them alone
    others: dict[str, Mention] = field(default_factory=dict)  # but for those in other players' rows
    hashed: list[tuple[int, str]] = field(default_factory=list)  # text that can never be erased, with its event


def mentions_of(state: State, ids: Collection[int]) -> Mentions:
    """The state does not know every text, so the whole log is read."""
    named = {digest: player.id for player in state.players.all() for digest in player.names_ever}
    found = Mentions(
        names={digest for digest, id in named.items() if id in ids},
        others_names={digest: id for digest, id in named.items() if id not in ids},
    )
    for seq in range(1, state.head + 1):
        event = state.event(seq, Event)
        found.hashed += [(seq, text) for text in _hashed_text(event) if text]
        if not (sealed := dict.fromkeys(event.sealed())):
            continue
        in_rows, people = _in_rows(event), dict(_people(event, sealed))
        found.own |= {digest for digest, player in in_rows.items() if player in ids}
        placed = in_rows.keys() | {digest for particulars in people.values() for digest in particulars}
        if isinstance(event, PlayerErased) and event.name_checksums:
            placed.add(event.name_checksums)
        loose = [digest for digest in sealed if digest not in placed]
        about = frozenset(() if isinstance(event, _NOT_ABOUT_THEIR_PLAYERS) else event.concerns())
        if about and about.issubset(ids):
            found.own.update(sealed)
        guests = {guest.name for guest in event.report.guests} if isinstance(event, ResultsReported) else set()
        for place, digest in enumerate(loose, 1):
            label = f"{seq}.{place}" if len(loose) > 1 else str(seq)
            found.others.setdefault(digest, Mention(label, event.TYPE, people.get(digest, ()), about, digest in guests))
    return found


def _people(event: Event, sealed: Collection[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """For each person in an event who has no id, such as a guest: their name, and their other texts."""
    for record in _records(event):
        texts = {key: value for key, value in vars(record).items() if isinstance(value, str) and value in sealed}
        if record is not event and (name := texts.pop("name", None)):
            yield name, (*texts.values(), *_in_seat(event, record))


def _in_seat(event: Event, person: Frozen) -> Iterator[str]:
    """A report keeps a guest's other particulars in a table of its own."""
    if isinstance(person, Guest) and isinstance(event, ResultsReported) and event.details and event.details.personal:
        rows = event.details.personal
        yield from (text for seat, text in zip(rows.seat, rows.text, strict=True) if seat == person.seat)


def _in_rows(event: Event) -> dict[str, int]:
    tables = (record for record in _records(event) if isinstance(record, Columns))
    return {digest: player for table in tables for player, digest in table.texts_by_player()}


def _records(value: object) -> Iterator[Frozen]:
    if isinstance(value, Frozen):
        yield value
        if not isinstance(value, Columns):
            yield from _records(tuple(vars(value).values()))
    elif isinstance(value, tuple):
        for item in value:
            yield from _records(item)


def _hashed_text(event: Event) -> Collection[str | None]:
    match event:
        case TournamentDescribed():
            return event.code, event.registration.name, event.registration.place, event.registration.series
        case WaiverRequested():
            about = event.registration
            return event.proposed_code, about.name, about.place, about.series, *event.sections
        case ResultsReported():
            teams = (event.match.home, event.match.away) if event.match else ()
            return {*teams, *event.report.teams, event.details.place if event.details else None}
        case NormEntered():
            return (event.norm.tournament,)
        case OfficerAppointed():
            return (event.name,)
    return ()
