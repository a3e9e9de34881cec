"""Players' complaints about a result or a rating: recording them, and deciding them."""

from datetime import date
from typing import Any, ClassVar

from ledger import disputes, lists, projections
from ledger.office import Receipt, exhibits
from ledger.projections import View
from ledger.rules import Pool
from web.desk.fields import Choice, Evidence, Form, LongText, Radios
from web.desk.forms import decision_page
from web.desk.pages.register.finding import called, ids_found, one_page, player_with
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit, download
from web.wording import day, span

ACT = "handle a complaint"
LISTS_OFFERED, OTHER_EVENTS_OFFERED = 24, 300  # the latest
OUTCOMES = {"uphold": "Uphold it: the player is right", "dismiss": "Dismiss it"}

About = str | tuple[Pool, date]


class WithEvidence(Form):
    causes: ClassVar = {"too-much-evidence": "evidence"}


class Complaint(WithEvidence):
    about = Choice("What is it about?")
    reason = LongText("What does the player say?", "This is not public.")
    evidence = Evidence("Evidence", "Such as a picture of the scoresheet.")


class Outcome(WithEvidence):
    outcome = Radios("Your decision", choices=OUTCOMES)
    reason = LongText("Your reasons", "They are not public.")
    evidence = Evidence("Further evidence")


@page("/complaints", ACT)
def complaints(visit: Visit) -> Answer:
    found = disputes.complaints(visit.snapshot())
    return visit.show(
        "register/complaints.html",
        title="Complaints",
        waiting=[one for one in found if not one.decided],
        **one_page(visit, [one for one in reversed(found) if one.decided]),
    )


@page("/complaints/new", ACT)
def whose(visit: Visit) -> Answer:
    text = visit.asked("q")
    return visit.show(
        "register/choose.html",
        title="Record a complaint",
        intro="First find the player who complains.",
        text=text,
        address_of=lambda id: desk("players", id, "complaint"),
        back=desk("complaints"),
        **one_page(visit, lists.register_today(visit.view, ids=ids_found(visit, text))),
    )


@page("/players/{id:int}/complaint", ACT)
def lodge(visit: Visit, id: int) -> Answer:
    one, form = player_with(visit, id), visit.form(Complaint)
    offered = _subjects(visit.view, one.id)
    subjects = {_key(about): about for about in offered}
    form.about.choices = {"": "Choose an event or a list"} | {_key(about): said for about, said in offered.items()}
    return decision_page(
        visit,
        form,
        lambda action: disputes.lodge_complaint(
            action, one.id, form.reason.data, subjects[form.about.data], exhibits(form.evidence.data)
        ),
        then=_page_of_the_complaint,
        back=desk("players", one.id),
        title=f"A complaint from {called(one)}",
        intro="Recording it moves no rating. You decide it afterwards.",
        button="Record it",
    )


@page("/complaints/{number:int}", ACT)
def complaint(visit: Visit, number: int) -> Answer:
    found, form = disputes.complaint(visit.view, number), visit.form(Outcome)
    return decision_page(
        visit,
        form,
        lambda action: disputes.decide_complaint(
            action, number, form.outcome.data == "uphold", form.reason.data, exhibits(form.evidence.data)
        ),
        then=desk("complaints", number),
        title=f"Complaint {number}",
        warning="A decision cannot be undone. To look at the matter again, record a new complaint.",
        button="Record the decision",
        template="register/complaint.html",
        complaint=found,
        kept=disputes.kept_evidence(visit.view, visit.me.id, number),
    )


@page("/complaints/{number:int}/evidence/{sha256}", ACT)
def evidence(visit: Visit, number: int, sha256: str) -> Answer:
    file = disputes.evidence_file(visit.view, visit.me.id, number, sha256)
    return download(file.name, file.data)


def _subjects(view: View, player: int) -> dict[About, str]:
    """The player's events, the lists, and then other events, from whose report the player may be missing."""
    state = view.state
    own = {event.code for event in state.tournaments_of(projections.ids_of(player, projections.survivors(state)))}
    known = [(event.code, event.now.registration) for event in state.tournaments.all()]
    latest = sorted(known, key=lambda pair: pair[1].end, reverse=True)
    events = {code: f"{one.name}, {span(one.start, one.end)}" for code, one in latest if one.start <= view.today}
    subjects: dict[About, str] = {code: f"A result in {said}" for code, said in events.items() if code in own}
    for pool in state.pools_in_use():
        for published in state.lists(pool)[::-1][:LISTS_OFFERED]:
            subjects[pool, published.date] = f"The {pool} rating on the list of {day(published.date)}"
    others = [code for code in events if code not in own][:OTHER_EVENTS_OFFERED]
    return subjects | {code: f"Games missing from {events[code]}" for code in others}


def _key(about: About) -> str:
    """No event's code has a slash."""
    return about if isinstance(about, str) else "/".join(map(str, about))


def _page_of_the_complaint(receipt: Receipt) -> str:
    lodged: Any = receipt.entries[0].event
    return desk("complaints", lodged.number)
