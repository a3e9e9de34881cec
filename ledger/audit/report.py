"""The entries that rest on someone's discretion, which is where an auditor should look first."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from ledger.audit.chain import checked
from ledger.audit.entries import Span, day_recorded, reason_of, with_reasons, zone_of
from ledger.audit.problems import Problem
from ledger.audit.replay import empty_state, replay_row
from ledger.audit.summaries import summary
from ledger.common.progress import Progress, silent
from ledger.events.base import Entry
from ledger.events.lists import ListImported, ListPublished, ListWithdrawn, RatingsAssigned
from ledger.events.office import RulesAdopted
from ledger.events.players import PlayerErased
from ledger.events.results import ResultsCorrected, ResultsWithdrawn
from ledger.events.tournaments import TournamentDescribed, TournamentEvent
from ledger.projections.state.lifecycle import Tournament, TournamentState
from ledger.projections.state.state import State, tournament_key
from ledger.rules.calendar import last_day_to_register, last_day_to_report
from ledger.store import log
from ledger.store.database import Database

Kind = Literal["waiver", "back-dated", "correction", "assigned rating", "erasure", "rule change"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Finding:
    kind: Kind
    seq: int
    on: date
    recorded: date  # in the ledger's time zone
    by: str
    type: str
    summary: str
    reason: str | None
    effect: str | None = None  # what a back-dated entry achieved by its date


@dataclass(frozen=True)
class Report:
    since: date | None
    until: date | None
    findings: list[Finding]
    problems: list[Problem]  # as replay finds them; with any, the findings may be incomplete


def report(database: Database, span: Span | None = None, progress: Progress = silent) -> Report:
    """An entry is in the span by either of its times, or back-dating it would also hide it."""
    span, head, zone = span or Span(), log.pinned_head(database), zone_of(database)
    problems: list[Problem] = []
    state, seen = empty_state(database), []
    for row in checked(log.whole_log(database, head), problems):
        progress(row.seq, head)
        known = len(problems)
        if (entry := replay_row(state, row, problems)) and len(problems) == known:
            recorded = day_recorded(entry.seq, entry.recorded_at, zone)
            if entry.on in span or recorded in span:
                seen.append(_noted(state, entry, recorded))
    findings = [finding for noted in seen for finding in _findings(state, noted)]
    findings.sort(key=lambda finding: (KINDS.index(finding.kind), not finding.effect, finding.seq))
    return Report(span.since, span.until, with_reasons(database, findings), problems)


@dataclass(frozen=True)
class _Noted:
    """What is kept of an entry until the end of the log shows what came of it."""

    about: tuple[int, date, date, str, str, str]
    reason: str | None
    waiver: str | None
    kinds: list[Kind]
    code: str | None
    deadline_met: str | None


def _noted(state: State, entry: Entry, recorded: date) -> _Noted:
    event = entry.event
    return _Noted(
        (entry.seq, entry.on, recorded, entry.by, event.TYPE, summary(event)),
        reason_of(entry),
        getattr(event, "waiver", None),
        list(_kinds(entry)),
        event.code if isinstance(event, TournamentEvent) else None,
        _deadline_met(state, entry, recorded),
    )


def _kinds(entry: Entry) -> Iterator[Kind]:
    match event := entry.event:
        case ResultsCorrected() | ResultsWithdrawn() | ListWithdrawn():
            yield "correction"
        case ListPublished() if event.revision > 1:
            yield "correction"
        case ListImported() if event.reason and event.piece == event.pieces:
            yield "correction"
        case RatingsAssigned():
            yield "assigned rating"
        case PlayerErased():
            yield "erasure"
        case RulesAdopted() if entry.seq > 2:  # the second event is the rule book that the ledger began with
            yield "rule change"


def _findings(state: State, noted: _Noted) -> Iterator[Finding]:
    seq, on, recorded, *_ = noted.about
    if noted.waiver:
        yield Finding("waiver", *noted.about, noted.waiver)
    if on < recorded:
        effects = [noted.deadline_met, *(_lists_made(state, noted.code, seq, on, recorded) if noted.code else ())]
        yield Finding("back-dated", *noted.about, noted.reason, "; ".join(filter(None, effects)) or None)
    for kind in KINDS:
        if kind in noted.kinds or (kind == "correction" and state.corrections.get(seq)):
            yield Finding(kind, *noted.about, noted.reason)


def _deadline_met(state: State, entry: Entry, recorded: date) -> str | None:
    """A last day that the entry's date keeps, and that had passed when it was typed in."""
    event = entry.event
    if not isinstance(event, TournamentEvent):
        return None
    tournament = state.tournament(event.code)
    about, before = tournament.now.registration, tournament.before(tournament.story[-1])
    if not (edition := state.book.in_force(about.pool, about.start)):
        return None
    if isinstance(event, TournamentDescribed) and (not before or about.start < before.registration.start):
        what, last_day = "the notice", last_day_to_register(edition, about.start, about.norms, about.elite)
    elif event.TYPE == "results.submitted":
        what, last_day = "the limit for a report", last_day_to_report(state.book, about.pool, edition, about.end)
    else:
        return None
    return f"met {what}, which ran out on {last_day}" if last_day and entry.on <= last_day < recorded else None


def _lists_made(state: State, code: str, seq: int, on: date, recorded: date) -> Iterator[str]:
    """Later lists whose cutoff falls between the entry's two dates, if it changed what they had to rate."""
    tournament = state.tournaments.get(tournament_key(code))
    if tournament is None:
        return
    for published in state.publications.all():
        if published.seq > seq and on < published.cutoff <= recorded and not published.imported:
            rated = any(report.code == code for report in state.periods.get(published.seq) or ())
            with_it, without = (_at_cutoff(tournament, published.seq, published.cutoff, skip) for skip in (0, seq))
            title = f"the {published.pool} list of {published.date}"
            if rated and _rated_as(with_it) != _rated_as(without):
                yield f"made {title}"
            elif _kept_off(tournament, published.pool, published.date, with_it, without):
                yield f"kept it off {title}"
                return


def _at_cutoff(tournament: Tournament, publication: int, cutoff: date, skipped: int) -> TournamentState | None:
    return tournament.as_of(lambda seq, on: seq < publication and on < cutoff and seq != skipped)


def _rated_as(stage: TournamentState | None) -> object:
    """What a list would take from a tournament in that state."""
    if stage and stage.approval == "good" and stage.parts:
        return stage.parts, stage.registration
    return None


def _kept_off(
    tournament: Tournament, pool: str, day: date, with_it: TournamentState | None, without: TournamentState | None
) -> bool:
    rated_earlier = any(rated.list_date < day for rated in tournament.rated)
    if rated_earlier or not without or without.registration.pool != pool:
        return False
    return bool(_rated_as(without)) and not _rated_as(with_it)
