"""A report for a board: whether the ledger verifies, who did what, and which decisions moved the most points."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from zoneinfo import ZoneInfo

from ledger.audit.changes import AMENDING, changes_in
from ledger.audit.entries import Span, day_recorded, with_reasons, zone_of
from ledger.audit.findings import (
    KINDS,
    Finding,
    Kind,
    Noted,
    findings_of,
    is_membership_sheet,
    note,
    weighed,
    worth_noting,
)
from ledger.audit.known_faults import KnownFault
from ledger.audit.problems import Problem
from ledger.audit.verifying import OutsideEvidence, Verification, verify_with_state
from ledger.common.progress import Progress
from ledger.common.text import counted
from ledger.errors import LedgerError
from ledger.events.accounts import signed_in
from ledger.events.base import Entry
from ledger.events.players import PlayersRegistered
from ledger.events.tournaments import AppealDismissed, AppealUpheld, TournamentDeclined, TournamentRejected
from ledger.explanations import PointsMoved
from ledger.projections.state.state import State
from ledger.store import log
from ledger.store.database import Database
from ledger.store.maintenance import IMPOSSIBLE_HISTORY

# From this many back-dated entries by one person on one day, they are history that was entered in bulk.
BULK = 10
# Entering history always gives these findings, so they share one line. Corrections and decisions keep their own.
PART_OF_HISTORY: tuple[Kind, ...] = ("back-dated", "waiver", "gain from guests")


@dataclass(frozen=True)
class BoardReportLine:
    """All the findings of one entry, or a history that was entered in bulk."""

    points: float
    kinds: Sequence[str]
    seq: int
    last_seq: int
    on: date
    recorded: date
    by: str
    type: str | None
    summary: str
    details: Sequence[str]
    reason: str | None
    signed_in: bool = False  # if not, its author's name was only stated


@dataclass(frozen=True)
class OfficerTotals:
    by: str
    entries: int
    signed_in: int  # in the other entries, the name was only stated
    back_dated: int
    findings: int  # lines of the ranking
    points: float


@dataclass(frozen=True)
class BoardReport:
    since: date | None
    until: date | None
    findings: list[Finding]  # every one, by kind
    problems: list[Problem]  # as `audit verify` finds them; with any, the findings may be incomplete
    ok: bool
    verdict: str
    events: int  # in the whole ledger, which the verdict is about
    acknowledged: list[KnownFault]
    officers: list[OfficerTotals]
    ranked: list[BoardReportLine]


@dataclass
class _Reading:
    """What is gathered while the ledger is verified."""

    span: Span
    zone: ZoneInfo
    noted: list[Noted] = field(default_factory=list)
    amending: list[Entry] = field(default_factory=list)
    last_recorded: str = ""
    decided_under: dict[str, str] = field(default_factory=dict)  # the account that rejected or declined, by code

    def watch(self, state: State, entry: Entry) -> None:
        """An entry is in the span by either of its times, or back-dating it would also hide it."""
        recorded = day_recorded(entry.seq, entry.recorded_at, self.zone)
        if entry.on in self.span or recorded in self.span:
            if is_membership_sheet(entry.event):
                self._mark_new_members(entry)
            clock_went_back = entry.recorded_at < self.last_recorded
            self.noted.append(note(state, entry, recorded, clock_went_back, self._is_by_same_hands(entry)))
            if isinstance(entry.event, AMENDING):
                self.amending.append(entry)
        if isinstance(entry.event, TournamentRejected | TournamentDeclined):
            self.decided_under[entry.event.code] = entry.account
        self.last_recorded = entry.recorded_at

    def _is_by_same_hands(self, entry: Entry) -> bool:
        if signed_in(entry) or not isinstance(entry.event, AppealUpheld | AppealDismissed):
            return False
        return self.decided_under.get(entry.event.code) == entry.account

    def _mark_new_members(self, sheet: Entry) -> None:
        """A sheet registers its new members just before it gives their details."""
        for back, noted in enumerate(reversed(self.noted), 1):
            its = noted.finding
            if (its.type, its.seq, its.on, its.by) != (PlayersRegistered.TYPE, sheet.seq - back, sheet.on, sheet.by):
                return
            self.noted[-back] = replace(noted, is_loaded=True)


def report(
    database: Database, span: Span, progress: Progress, evidence: OutsideEvidence, weighing: Progress
) -> BoardReport:
    log.pinned_head(database)
    reading = _Reading(span, zone_of(database))
    checked, state = verify_with_state(database, evidence, progress, watch=reading.watch)
    findings = with_reasons(database, list(_findings(database, state, reading, checked.ok, weighing)))
    ranked = sorted(_lines(findings, reading.noted), key=_rank)
    return BoardReport(
        since=reading.span.since,
        until=reading.span.until,
        findings=sorted(findings, key=lambda finding: (KINDS.index(finding.kind), not finding.effect, finding.seq)),
        problems=checked.problems,
        ok=checked.ok,
        verdict=_verdict(checked),
        events=state.head,
        acknowledged=checked.acknowledged,
        officers=_totals(reading.noted, ranked),
        ranked=ranked,
    )


def _findings(database: Database, state: State, reading: _Reading, ok: bool, progress: Progress) -> Iterator[Finding]:
    """A ledger that fails its check is still reported on, as far as it can be read."""
    damage = () if ok else (LedgerError, *IMPOSSIBLE_HISTORY)
    points_moved, changes = PointsMoved(state), {}
    with suppress(*damage):
        changes = changes_in(database, reading.amending)
    for done, noted in enumerate(reading.noted, 1):
        its_changes = worth_noting(noted, changes.get(noted.finding.seq, ()))
        for finding in findings_of(state, noted, its_changes):
            with suppress(*damage):
                finding = weighed(points_moved, finding, noted, its_changes)
            if finding.points or finding.kind != "gain from guests":
                yield finding
        progress(done, len(reading.noted))


def _rank(line: BoardReportLine) -> tuple[float, bool, int]:
    """Last of all come the entries whose earlier date achieved nothing."""
    return -line.points, line.kinds == ["back-dated"] and not line.details, line.seq


def _verdict(checked: Verification) -> str:
    if not checked.ok:
        return f"The ledger fails its check, with {counted(len(checked.problems), 'problem')}."
    faulty = len({fault.event for fault in checked.acknowledged})
    apart = f", apart from acknowledged faults in {counted(faulty, 'entry')}" if faulty else ""
    scope = f"{counted(checked.events, 'entry')} and {counted(checked.lists, 'published list')}"
    return f"The ledger passes its check of {scope}{apart}."


def _lines(findings: Sequence[Finding], noted: Sequence[Noted]) -> Iterator[BoardReportLine]:
    back_dated = Counter((finding.by, finding.recorded) for finding in findings if finding.kind == "back-dated")
    histories: defaultdict[tuple[str, date], list[Finding]] = defaultdict(list)
    entries: defaultdict[int, list[Finding]] = defaultdict(list)
    for finding in findings:
        person_and_day = finding.by, finding.recorded
        if finding.kind in PART_OF_HISTORY and finding.on < finding.recorded and back_dated[person_and_day] >= BULK:
            histories[person_and_day].append(finding)
        else:
            entries[finding.seq].append(finding)
    codes = {entry.finding.seq: entry.code for entry in noted}
    yield from (_history_line(history, codes) for history in histories.values())
    yield from map(_entry_line, entries.values())


def _entry_line(findings: Sequence[Finding]) -> BoardReportLine:
    one = findings[0]
    details = [text for finding in findings for text in (finding.effect, *finding.details) if text]
    reasons = dict.fromkeys(finding.reason for finding in findings if finding.reason)
    about = one.seq, one.seq, one.on, one.recorded, one.by, one.type, one.summary
    points = max(finding.points for finding in findings)
    kinds = [finding.kind for finding in findings]
    return BoardReportLine(points, kinds, *about, details, " ".join(reasons) or None, one.signed_in)


def _history_line(findings: Sequence[Finding], codes: dict[int, str | None]) -> BoardReportLine:
    """Each tournament's points count once, however many of its entries were back-dated."""
    by_tournament: dict[str | None, float] = {}
    for finding in findings:
        by_tournament[codes[finding.seq]] = max(finding.points, by_tournament.get(codes[finding.seq], 0))
    first, last, kinds = findings[0], findings[-1], Counter(finding.kind for finding in findings)
    since, until = min(finding.on for finding in findings), max(finding.on for finding in findings)
    counts = {
        "whose date met a deadline or decided a list": sum(bool(finding.effect) for finding in findings),
        "with the notice waived": kinds["waiver"],
        "with gains from guests": kinds["gain from guests"],
    }
    details = [f"{number:,} {what}" for what, number in counts.items() if number]
    words = f"{kinds['back-dated']:,} entries dated {since} to {until}"
    about = first.seq, last.seq, since, first.recorded, first.by, None, words
    return BoardReportLine(round(sum(by_tournament.values()), 2), ["history in bulk"], *about, details, None)


def _totals(noted: Sequence[Noted], ranked: Sequence[BoardReportLine]) -> list[OfficerTotals]:
    """A name is the same person in any letter case, as it is among the officers."""
    entries: defaultdict[str, list[Finding]] = defaultdict(list)
    for entry in noted:
        entries[entry.finding.by.casefold()].append(entry.finding)
    totals = []
    for person, own in entries.items():
        points = [line.points for line in ranked if line.by.casefold() == person]
        back_dated = sum(entry.on < entry.recorded and not entry.signed_in for entry in own)
        counts = len(own), sum(entry.signed_in for entry in own), back_dated, len(points)
        totals.append(OfficerTotals(own[0].by, *counts, round(sum(points), 2)))
    return sorted(totals, key=lambda total: (-total.points, -total.entries, total.by))
