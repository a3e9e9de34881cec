"""Everything that the events so far add up to."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from datetime import date
from typing import NamedTuple, TypeVar

from ledger.errors import NotFound, StoreError
from ledger.events.base import Event
from ledger.events.details import Details
from ledger.events.lists import ChangedRows, RatedReport
from ledger.events.results import ResultsDetailed, ResultsReported
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.members import FideList, FideRow, MemberRecord
from ledger.projections.state.petitions import Arrival, Complaint, WaiverRequest
from ledger.projections.state.records import (
    Account,
    Acknowledgement,
    Adoption,
    Annulment,
    Assignment,
    Charter,
    Correction,
    Hold,
    Merge,
    Officer,
    OpeningListVersion,
    Player,
    Publication,
)
from ledger.projections.state.storage import Storage
from ledger.projections.state.titles import NormOnRecord, TitleStep, TitleStory
from ledger.rating.listing import REMOVED, ListedRow
from ledger.rating.tables.table import PlayerTable
from ledger.rating.tables.values import StateTable
from ledger.rating.values import UNRATED
from ledger.rules.editions import POOLS, Pool, RuleBook

E = TypeVar("E", bound=Event)

# Raise it whenever the stored shape of the state changes: `db upgrade` then rebuilds the tables.
VERSION = 8


class ComputedList(NamedTuple):
    """A list worked out from the state, with the periods that had to be worked out again for it."""

    asked: tuple[object, ...]
    size: int
    changed: PlayerTable[ListedRow]
    columns: ChangedRows  # the same, as an event holds them
    digest: str
    reworked: Mapping[date, StateTable]
    uncorrected: StateTable | None  # the list before, worked out again without its corrections; not in a replay


class State:
    def __init__(self, storage: Storage, read_event: Callable[[int], Event], head: int = 0) -> None:
        self.storage = storage
        self.read_event = read_event
        self.head = head  # the last event applied
        self.charters = storage.records("charter", str, Charter)
        self.officers = storage.records("officers", str, Officer)
        self.accounts = storage.records("accounts", str, Account)
        self.adoptions = storage.records("adoptions", int, Adoption)
        self.players = storage.records("players", int, Player)
        self.fide_ids = storage.records("fide_ids", int, int)
        self.erased_names = storage.records("erased_names", str, tuple[tuple[int, ...], str])  # ids, checksums' digest
        self.members = storage.records("members", int, MemberRecord)
        self.member_codes = storage.records("member_codes", str, int)
        self.fide_lists = storage.records("fide_lists", str, FideList)
        self.fide_rows = storage.records("fide_rows", str, FideRow)
        self.merges = storage.records("merges", int, Merge)
        self.tournaments = storage.records("tournaments", str, Tournament)
        self.unsettled = storage.records("unsettled", str, str)  # the keys of tournaments that await something
        self.in_parts_or_amended = storage.records("in_parts_or_amended", str, str)  # the keys of such tournaments
        # By day: that day, and the key of each tournament that was ever registered as ending on it.
        self.last_days = storage.records("last_days", str, tuple[date, tuple[str, ...]])
        self.complaints = storage.records("complaints", int, Complaint)
        self.waiver_requests = storage.records("waiver_requests", str, WaiverRequest)  # by proposed code
        self.arrivals = storage.records("arrivals", str, Arrival)  # by upload
        self.unsettled_arrivals = storage.records("unsettled_arrivals", str, str)  # the ids of those that wait
        self.opening_lists = storage.records("openings", int, OpeningListVersion)
        self.assignments = storage.records("assignments", int, Assignment)
        self.publications = storage.records("publications", int, Publication)
        self.annulled = storage.records("annulled", int, Annulment)  # by publication
        self.periods = storage.records("periods", int, tuple[RatedReport, ...])  # by publication
        self.holds = storage.records("holds", str, Hold)
        self.corrections = storage.records("corrections", int, Correction)
        self.evaluations = storage.records("evaluations", str, tuple[int, ...])  # by tournament: the events in force
        self.acknowledgements = storage.records("acknowledgements", int, Acknowledgement)
        self.acknowledged = storage.records("acknowledged", int, str)  # by wrong list: the digest that replay gave
        self.report_details = storage.records("report_details", int, int)  # by report: the event with its later details
        self.norms = storage.records("norms", int, NormOnRecord)
        self.title_stories = storage.records("title_stories", int, TitleStory)
        self.rows = storage.layers("rows", REMOVED)  # the lists as published
        self.rating_states = storage.layers("standings", UNRATED)  # the corrected history, as each publication knew it
        self.rosters = storage.rosters

        # None of these is part of the state: they only save doing the same work twice.
        self.recent_events: dict[int, Event] = {}
        self.rated_events: list[list[int]] = []  # those of them that each of the last publications rated
        self.last_computed: ComputedList | None = None
        # Gives a corrected list's layer. Readers that replace it can share the work, under the key that it is given.
        self.shared_layer: Callable[[Hashable, Callable[[], StateTable]], StateTable] = lambda key, work_out: work_out()

    def event(self, seq: int, model: type[E]) -> E:
        event = self.recent_events.get(seq) or self.read_event(seq)
        if not isinstance(event, model):
            raise StoreError(f"Entry {seq} is not of the type on record.", cause="damaged-record")
        return event

    def details_of(self, report_seq: int) -> Details | None:
        """The latest of the report in that event. A report of version 1 has none until it is corrected."""
        if later := self.report_details.get(report_seq):
            return self.event(later, ResultsDetailed).details
        return self.event(report_seq, ResultsReported).details

    @property
    def charter(self) -> Charter:
        charter = self.charters.get("ledger")
        if charter is None:
            raise StoreError("The ledger's first entry is missing.", cause="damaged-record")
        return charter

    @property
    def book(self) -> RuleBook:
        """The rule book adopted last."""
        if not (adoptions := self.adoptions.all()):
            raise StoreError("The ledger's rule book is missing.", cause="damaged-record")
        return adoptions[-1].book

    def lists(self, pool: Pool, up_to_seq: int | None = None) -> list[Publication]:
        """The latest revision of each of a pool's lists, in date order."""
        known = (p for p in self.publications.all() if p.pool == pool and (up_to_seq is None or p.seq <= up_to_seq))
        return list({publication.date: publication for publication in known}.values())

    def ever_published(self) -> list[Publication]:
        """Every revision of every list, annulled or not, in the order of the log."""
        annulled = [annulment.publication for annulment in self.annulled.all()]
        return sorted([*self.publications.all(), *annulled], key=lambda publication: publication.seq)

    def pools_in_use(self) -> list[Pool]:
        used = {publication.pool for publication in self.publications.all()}
        return [pool for pool in POOLS if pool in used]

    def hold(self, pool: Pool, list_date: date) -> Hold | None:
        return next((held for held in self.holds.all() if (held.pool, held.list_date) == (pool, list_date)), None)

    def title_steps(self, player: Player) -> tuple[TitleStep, ...]:
        """The title that a player was registered with has no known date, and stands on every earlier list."""
        story = self.title_stories.get(player.id)
        return story.steps if story else (TitleStep(player.registered, date.min, "entered", player.title),)

    def tournament(self, code: str) -> Tournament:
        tournament = self.tournaments.get(tournament_key(code))
        if tournament is None:
            raise NotFound(f"No tournament has the code {code!r}.", cause="unknown-tournament")
        return tournament

    def tournaments_coded(self, codes: Iterable[str]) -> list[Tournament]:
        return list(self.tournaments.many(sorted({tournament_key(code) for code in codes})).values())

    def tournaments_ending_from(self, day: date) -> list[Tournament]:
        found = self.tournaments_coded(self.keys_once_ending_from(day))
        return [tournament for tournament in found if tournament.now.registration.end >= day]

    def keys_once_ending_from(self, day: date) -> set[str]:
        """This reads no tournament, so it includes those that an amendment has since moved to an earlier day."""
        return {key for end, keys in self.last_days.all() if end >= day for key in keys}

    def tournaments_ending_on(self, day: date) -> list[Tournament]:
        found = self.tournaments_coded(self._once_ending_on(day))
        return [tournament for tournament in found if tournament.now.registration.end == day]

    def note_last_day(self, key: str, day: date) -> None:
        if key not in (keys := self._once_ending_on(day)):
            self.last_days.put(day.isoformat(), (day, (*keys, key)))

    def _once_ending_on(self, day: date) -> tuple[str, ...]:
        _, keys = self.last_days.get(day.isoformat()) or (day, ())
        return keys

    def unsettled_tournaments(self) -> list[Tournament]:
        return self.tournaments_coded(self.unsettled.all())

    def waiting_arrivals(self) -> list[Arrival]:
        """The reports from the desk that are neither accepted nor sent back, in the order of arrival."""
        waiting = self.arrivals.many(self.unsettled_arrivals.all()).values()
        return sorted(waiting, key=lambda arrival: arrival.received.seq)

    def tournaments_of(self, players: Collection[int]) -> list[Tournament]:
        """Those that have, or once had, any of the ids in a report."""
        return self.tournaments_coded(self.rosters.codes(players))


def tournament_key(code: str) -> str:
    """Codes match in any letter case. What can be no code is made harmless to look up."""
    return ascii(code.strip().upper())[1:-1]


def hold_key(pool: Pool, list_date: date) -> str:
    return f"{pool}/{list_date}"
