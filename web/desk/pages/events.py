"""An organiser's home, the list of events, and each event's page."""

from ledger import inbox, organising
from ledger.organising import EventRecord
from web.desk.routing import ROOT, all_pages, desk, page
from web.desk.visit import Answer, Visit

MOST_AT_HOME, MOST_LISTED = 10, 100
# By the last part of its address: each act's label, and the step that must be open to the event.
STAFF_ACTS = {
    "result": ("Correct one result", "correct-report"),
    "norms": ("Title norms", "correct-report"),
    "reinstate": ("Reinstate it", "reinstate"),
    "withdraw": ("Withdraw its results", "withdraw-report"),
    "reject": ("Reject it", "reject"),
    "decline": ("Decline to rate it", "decline"),
}


def organisers_home(visit: Visit) -> Answer:
    view, me = visit.view, visit.me.id
    sent, events = inbox.sent_reports(view, me), organising.own_events(view, me)
    return visit.show(
        "organiser/home.html",
        title="My work",
        due=organising.what_is_due(view, me),
        drafts=inbox.drafts(view, me),
        draft_days=inbox.DRAFT_DAYS,
        reports=[one for at, one in enumerate(sent) if at < MOST_AT_HOME or one.stage == "waiting"],
        events=events[:MOST_AT_HOME],
        has_more_events=len(events) > MOST_AT_HOME,
        requests=organising.own_requests(view, me)[:MOST_AT_HOME],
        waiting=organising.with_a_report_waiting(view),
        today=view.today,
    )


@page("/events", "see an event")
def events(visit: Visit) -> Answer:
    view, me, text = visit.view, visit.me.id, visit.asked("q")[:200]
    found = organising.latest_events(view, text, MOST_LISTED) if visit.is_staff else organising.own_events(view, me)
    return visit.show(
        "organiser/events.html",
        title="Events",
        events=found,
        requests=organising.own_requests(view, me),
        waiting=organising.with_a_report_waiting(view),
        text=text,
        is_cut_short=visit.is_staff and len(found) == MOST_LISTED,
    )


@page("/events/{code}", "see an event")
def event(visit: Visit, code: str) -> Answer:
    if request := organising.request(visit.view, code):
        return visit.show("organiser/request.html", title=request.name, request=request)
    record = organising.event_record(visit.view, visit.me.id, code)
    return visit.show(
        "organiser/event.html",
        title=record.summary.name,
        record=record,
        waiting=organising.with_a_report_waiting(visit.view),
        staff_acts=_staff_acts(visit, record),
    )


def _staff_acts(visit: Visit, record: EventRecord) -> list[tuple[str, str]]:
    acts = {one.path.removeprefix(ROOT + "/events/{code}/"): one.act for one in all_pages()}
    return [
        (desk("events", record.summary.code, name), label)
        for name, (label, step) in STAFF_ACTS.items()
        if step in record.steps and visit.is_staff and visit.may(acts[name])
    ]
