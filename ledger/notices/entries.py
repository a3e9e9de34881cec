"""Who hears of an entry in the log, and in which words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from sqlalchemy import select

from ledger.audit import summary
from ledger.common.text import counted, itemised
from ledger.events import arrivals, lists, petitions, results, tournaments
from ledger.events.accounts import AccountDisabled, signed_in
from ledger.events.base import Entry, Event
from ledger.events.office import OfficerDismissed
from ledger.notices.bulletins import for_witnesses
from ledger.notices.values import Notice, desk, event_named, organisers, with_role, written
from ledger.office import desk_tables, is_a_chairmans_act, may, role_of
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.view import View
from ledger.reports import match_in_words
from ledger.store.schema import events

E = TypeVar("E", bound=Event)

# The subject and the text for an event's organisers. The event's name takes the place of the brackets.
OUTCOMES: dict[type[Event], tuple[str, str]] = {
    tournaments.TournamentRejected: ("Rejected", "The registration of {} was rejected, so it will not be rated."),
    tournaments.TournamentDeclined: ("Declined", "The rating office has declined to rate {}."),
    tournaments.TournamentReinstated: ("Reinstated", "{} was reinstated, and can be rated again."),
    tournaments.TournamentCancelled: ("Cancelled", "{} was cancelled, so it will not be rated."),
    tournaments.AppealLodged: ("Appeal received", "The appeal about {} is on record. You will hear the decision."),
    tournaments.AppealUpheld: ("Appeal upheld", "The appeal about {} was upheld, so it can be rated."),
    tournaments.AppealDismissed: ("Appeal dismissed", "The appeal about {} was dismissed. The decision stands."),
    results.ResultsWithdrawn: ("Results withdrawn", "Results of {} were withdrawn, and no longer count."),
}
REASON_IS_FOR_STAFF = (tournaments.AppealLodged, results.ResultsWithdrawn)


def notices_of(view: View, entries: Sequence[Entry], witnesses: Sequence[str]) -> Iterator[Notice]:
    """For the entries of one transaction."""
    state = view.state
    for entry in entries:
        if isinstance(entry.event, lists.ListPublished | lists.ListAnnulled):
            yield for_witnesses(view, entry, entry.event, witnesses)
        if not _goes_with_its_congress(state, entry, entries):
            yield from _about(state, entry)
    yield from _corrected(state, entries)
    yield from _stated_for_a_chairman(view, entries)


def _about(state: State, entry: Entry) -> Iterator[Notice]:
    key = f"entry {entry.seq}"
    match event := entry.event:
        case tournaments.TournamentRegistered() if not event.registration.congress:
            yield _registered(state, key, event)
        case arrivals.ArrivalEvent():
            yield from _about_arrival(state, key, entry, event)
        case results.ResultsSubmitted() if not (event.upload or event.match):
            code = state.tournament(event.code).event_code
            yield _results_recorded(state, f"results {entry.recorded_at} {code}", code)
        case tournaments.TournamentEvent() if type(event) in OUTCOMES:
            subject, text = OUTCOMES[type(event)]
            text = text.format(event_named(state, event.code))
            if isinstance(event, tournaments.AppealLodged):
                yield _appeal_to_decide(state, key, event)
            is_theirs = not isinstance(event, REASON_IS_FOR_STAFF)
            reason = getattr(event, "reason", None) if is_theirs else None
            yield _to_organisers(state, key, event.code, subject, text, reason)
        case petitions.WaiverEvent():
            yield from _about_waiver(state, key, event)
        case lists.ListPublished(revision=1):
            yield from _rated(state, key, event)


def _to_organisers(state: State, key: str, code: str, subject: str, text: str, reason: str | None = None) -> Notice:
    subject = f"{subject}: {event_named(state, code)}"
    return Notice(key, organisers(state, code), subject, text, desk("events", code), reason)


def _goes_with_its_congress(state: State, entry: Entry, entries: Sequence[Entry]) -> bool:
    """A decision on a congress is recorded for each section too, and one notice is enough."""
    event = entry.event
    if not isinstance(event, tournaments.TournamentEvent) or type(event) not in OUTCOMES:
        return False
    congress = state.tournament(event.code).congress
    return any(type(other.event) in OUTCOMES and getattr(other.event, "code", "") == congress for other in entries)


def _registered(state: State, key: str, event: tournaments.TournamentRegistered) -> Notice:
    about = event.registration
    days = written(about.end) if about.start == about.end else f"{written(about.start)} to {written(about.end)}"
    text = f"{event_named(state, event.code)} is registered, for {days}."
    if event.waiver:
        return _to_organisers(state, key, event.code, "Waiver granted", f"The notice was waived. {text}", event.waiver)
    return _to_organisers(state, key, event.code, "Registered", text)


def _results_recorded(state: State, key: str, code: str) -> Notice:
    text = f"The rating office has recorded results of {event_named(state, code)}."
    return _to_organisers(state, key, code, "Results recorded", text)


def _corrected(state: State, entries: Sequence[Entry]) -> Iterator[Notice]:
    """One for each event, without the reason, which is for staff. A sender hears of the acceptance instead."""
    by_event: dict[str, list[results.ResultsCorrected]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry.event, results.ResultsCorrected):
            by_event[state.tournament(entry.event.code).event_code].append(entry.event)
    for code, corrections in by_event.items():
        uploads = (state.arrivals.get(one.upload) for one in corrections if one.upload)
        senders = {arrival.account for arrival in uploads if arrival}
        told = {account for one in corrections for account in organisers(state, one.code)} - senders
        name, matches = event_named(state, code), [match_in_words(one.match) for one in corrections if one.match]
        text = f"The rating office has corrected results of {name}. If you think that they are wrong now, tell it."
        text += f"\n\n{itemised('The cards:', matches)}" if matches else ""
        key = f"corrected {entries[0].seq} {code}"
        yield Notice(key, sorted(told), f"Results corrected: {name}", text, desk("events", code))


def _about_arrival(state: State, key: str, entry: Entry, event: arrivals.ArrivalEvent) -> Iterator[Notice]:
    """Only the sender hears, because a league has many captains. Staff need no receipt for what they send."""
    arrival = state.arrivals.get(event.upload)
    if not (arrival and arrival.account):
        return
    role, link = role_of(state, arrival.account), desk("reports", event.upload)
    what = f"{'correction' if arrival.about.correction else 'report'} for {event_named(state, event.code)}"
    match event:
        case arrivals.ReportReturned() if role:
            text = f"Your {what} was sent back, and nothing of it is recorded. Please mend it and send it again."
            yield Notice(key, [arrival.account], f"Sent back: the {what}", text, link, event.reason)
        case arrivals.ReportReceived() if role == "organiser":
            text = f"Your {what} arrived on {written(entry.on)}. Its receipt has the number {entry.seq}.\n\n"
            text += itemised("The SHA-256 of each file:", event.files)
            yield Notice(key, [arrival.account], f"Received: the {what}", text, link)
        case arrivals.ReportAccepted() if role == "organiser":
            text = f"Your {what} was accepted, and its results are on record."
            yield Notice(key, [arrival.account], f"Accepted: the {what}", text, link)
        case arrivals.ReportAccepted() if not (arrival.about.correction or state.tournament(event.code).now.has_cards):
            yield _results_recorded(state, key, event.code)


def _appeal_to_decide(state: State, key: str, event: tournaments.AppealLodged) -> Notice:
    staff = with_role(state, "chairman", "officer")
    judges = [account for account in staff if may(state, account, "decide an appeal", event.code)]
    name = event_named(state, event.code)
    text = f"An appeal about {name} was lodged. The desk has both sides and the evidence."
    return Notice(key, judges, f"An appeal to decide: {name}", text, desk("appeals", event.code), event.reason)


def _about_waiver(state: State, key: str, event: petitions.WaiverEvent) -> Iterator[Notice]:
    code, request = event.proposed_code, state.waiver_requests.get(tournament_key(event.proposed_code))
    about = event if isinstance(event, petitions.WaiverRequested) else request and request.about
    name, theirs = f"{about.registration.name} ({code})" if about else code, organisers(state, code)
    if isinstance(event, petitions.WaiverRefused):
        text = f"The notice for {name} was not waived, so it is not registered."
        yield Notice(key, theirs, f"Waiver refused: {name}", text, desk(), event.reason)
    elif isinstance(event, petitions.WaiverRequested):
        text = f"{name} was not registered in time. You are asked to waive the notice."
        chairmen = with_role(state, "chairman")
        yield Notice(key, chairmen, f"A waiver to decide: {name}", text, desk("waivers", code), event.reason)
        text = f"Your request for a waiver for {name} is on record. You will hear the decision."
        yield Notice(key, theirs, f"Request received: a waiver for {name}", text, desk())


def _rated(state: State, key: str, event: lists.ListPublished) -> Iterator[Notice]:
    """One notice for each organiser, with all their events."""
    theirs: dict[str, set[str]] = defaultdict(set)
    for code in {report.code for report in event.reports}:
        for account in organisers(state, code):
            theirs[account].add(code)
    title = f"the {event.pool} list of {written(event.date)}"
    for account, codes in theirs.items():
        text = itemised(f"Results of yours are on {title}:", [event_named(state, code) for code in sorted(codes)])
        yield Notice(key, [account], f"Rated on {title}", text, f"/lists/{event.date}?pool={event.pool}")


def _stated_for_a_chairman(view: View, entries: Sequence[Entry]) -> Iterator[Notice]:
    """Anyone at the terminal can state a name, so its owner is told."""
    first = entries[0]
    acts = [entry for entry in entries if not signed_in(entry) and is_a_chairmans_act(view.state, entry.event)]
    if acts:
        lines = [f"Entry {entry.seq}, {entry.event.TYPE}: {summary(entry.event)}" for entry in acts]
        heading = f"The log has {counted(len(acts), 'act')} in your name, made at the terminal and not on the desk:"
        text = f"{itemised(heading, lines, 20)}\n\nIf you did not do it or ask for it, tell your board."
        subject = "Entered in your name at the terminal"
        yield Notice(f"stated {first.seq}", _accounts_of_author(view, first), subject, text, desk("log"))


def _accounts_of_author(view: View, entry: Entry) -> list[str]:
    """With any that was closed since, or the next entry in the same name could keep its holder from hearing."""

    def since(kind: type[E]) -> list[E]:
        later = select(events.c.seq).where(events.c.type == kind.TYPE, events.c.seq >= entry.seq)
        return [view.state.event(seq, kind) for seq in desk_tables(view).scalars(later).all()]

    closed = {one.account for one in since(AccountDisabled)} | {one.name.casefold() for one in since(OfficerDismissed)}
    name = entry.by.casefold()
    own = (account for account in view.state.accounts.all() if (account.officer or "").casefold() == name)
    return [account.id for account in own if not account.disabled or {account.id, name} & closed]
