"""Applies one event to the state. Deciding may refuse; this never does."""

from dataclasses import replace

from ledger.events import office
from ledger.events.accounts import AccountEvent
from ledger.events.arrivals import ArrivalEvent
from ledger.events.base import Entry
from ledger.events.evaluations import EvaluationsAttached, EvaluationsDetached
from ledger.events.lists import ListEvent, ListImported
from ledger.events.members import FideListNoted, MembersAmended
from ledger.events.petitions import ComplaintEvent, WaiverEvent
from ledger.events.players import PlayerErased, PlayerMerged, PlayersAmended, PlayersDescribed, PlayerUnmerged
from ledger.events.results import ResultsDetailed, ResultsReported
from ledger.events.titles import NormCertified, NormRecorded, NormRevoked, TitleEvent
from ledger.events.tournaments import TournamentEvent, TournamentRegistered
from ledger.projections.fold import accounts, lists, members, petitions, players, titles, tournaments
from ledger.projections.state.records import UNDATED, Acknowledgement, Adoption, Charter, Correction, Officer
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.titles import NormOnRecord
from ledger.rules.amendments import first_difference
from ledger.rules.editions import POOLS


def apply(state: State, entry: Entry) -> None:
    match event := entry.event:
        case TournamentRegistered():
            tournaments.add_step(state, entry, event)
            if not event.registration.congress:
                accounts.give_to_author(state, entry, event.code)
        case TournamentEvent():
            tournaments.add_step(state, entry, event)
        case ResultsDetailed():
            state.report_details.put(event.report, entry.seq)
        case ListImported(piece=1):
            titles.date_by_opening_list(state, entry.seq, event.date)
            lists.apply(state, entry, event)
        case ListEvent():
            lists.apply(state, entry, event)
        case PlayersAmended():
            titles.amend(state, entry, event)
            players.describe(state, entry, event)
        case PlayersDescribed():
            players.describe(state, entry, event)
        case PlayerMerged() | PlayerUnmerged():
            players.merge(state, entry, event)
        case PlayerErased():
            players.erase(state, event)
            members.erase(state, event.ids)
        case MembersAmended():
            members.amend(state, entry.on, event)
        case FideListNoted():
            members.note_fide_list(state, event)
        case NormCertified() | NormRecorded():
            state.norms.put(entry.seq, NormOnRecord(entry.seq, entry.on, entry.by, event))
        case NormRevoked():
            titles.revoke_norm(state, entry.on, event)
        case ComplaintEvent() | WaiverEvent() | ArrivalEvent():
            petitions.apply(state, entry)
        case TitleEvent():
            titles.award_or_revoke(state, entry.seq, event)
        case EvaluationsAttached():
            earlier = state.evaluations.get(tournament_key(event.code)) if event.piece > 1 else None
            state.evaluations.put(tournament_key(event.code), (*(earlier or ()), entry.seq))
        case EvaluationsDetached():
            state.evaluations.drop(tournament_key(event.code))
        case AccountEvent():
            accounts.apply(state, entry, event)
        case office.LedgerOpened():
            state.charters.put("ledger", Charter(event.ledger_id, event.timezone))
        case office.RulesAdopted():
            _adopt(state, entry, event)
        case office.OfficerAppointed():
            state.officers.put(event.name.casefold(), Officer(event.name, event.role, entry.on, entry.by))
        case office.OfficerDismissed():
            state.officers.drop(event.name.casefold())
            accounts.dismiss(state, event.name)
        case office.SchedulerEnabled() | office.SchedulerDisabled():
            enabled = isinstance(event, office.SchedulerEnabled)
            state.charters.put("ledger", replace(state.charter, scheduler_enabled=enabled))
        case office.FaultAcknowledged():
            _acknowledge(state, entry, event)
        case _:
            raise TypeError(f"nothing applies {event.TYPE}")
    state.head = entry.seq


def _adopt(state: State, entry: Entry, event: office.RulesAdopted) -> None:
    on = entry.on if event.retroactive else UNDATED
    if state.adoptions.all():
        differences = [day for pool in POOLS if (day := first_difference(state.book, event.book, pool))]
        latest_list = max((publication.date for publication in state.publications.all()), default=None)
        if differences and latest_list and min(differences) <= latest_list:
            subject = f"the rule book {event.book.name} was adopted"
            state.corrections.put(
                entry.seq, Correction(entry.seq, on, event.TYPE, subject, event.reason, since=min(differences))
            )
    state.adoptions.put(entry.seq, Adoption(entry.seq, on, event.book))


def _acknowledge(state: State, entry: Entry, event: office.FaultAcknowledged) -> None:
    if event.event < entry.seq:
        made = Acknowledgement(entry.seq, entry.on, entry.by, event.event, event.hash, event.covers, event.reason)
        state.acknowledgements.put(entry.seq, made)
        if event.digest:
            state.acknowledged.put(event.event, event.digest)
            if wrong := state.publications.get(event.event):
                subject = f"a fault in the {wrong.pool} list of {wrong.date} was put on record"
                cause = Correction(entry.seq, UNDATED, event.TYPE, subject, event.reason, wrong.pool, wrong.date)
                state.corrections.put(entry.seq, cause)
