"""Appeals: the chairman's work, the hearing of one appeal, and the letter that follows."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from ledger import audit, disputes, overview, papers, titles
from ledger.office import exhibits
from ledger.projections import View
from web.desk.fields import Evidence, Form, LongText, Radios
from web.desk.forms import decision_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit, download, printable

OfAnEvent = TypeVar("OfAnEvent", disputes.Appeal, titles.FoundNorm)
OUTCOMES = {
    "uphold": "Uphold the appeal: the event is in good standing again",
    "dismiss": "Dismiss the appeal: the decision stands",
}


class Ruling(Form):
    causes: ClassVar = {"too-much-evidence": "evidence"}
    outcome = Radios("Your decision", choices=OUTCOMES)
    reason = LongText("Your reasons", "The organiser reads them, and the letter quotes them. They are not public.")
    evidence = Evidence("Further evidence", "The organiser can download it.")


def chairmans_work(visit: Visit) -> Answer:
    now = overview.status(visit.view)
    visit.stop_reading()
    norms = visit.desk.norms.review((now.events, now.today))
    return visit.show(
        "chairman.html",
        title="My work",
        now=now,
        appeals=with_event_names(visit.view, now.open_appeals),
        norms=norms and with_event_names(visit.view, norms),
    )


@page("/appeals", "read appeals and waivers")
def appeals(visit: Visit) -> Answer:
    view = visit.snapshot()
    found = with_event_names(view, disputes.appeals(view))
    return visit.show(
        "appeals.html",
        title="Appeals",
        appeals=[(name, appeal) for name, appeal in found if appeal.outcome == "open"],
        closed=[(name, appeal) for name, appeal in reversed(found) if appeal.outcome != "open"],
    )


@page("/appeals/{code}", "read appeals and waivers")
def hearing(visit: Visit, code: str) -> Answer:
    found = disputes.hearing(visit.ledger, code)
    code, form = found.tournament.code, visit.form(Ruling)
    case: dict[str, Any] = {
        "hearing": found,
        "kept": disputes.kept_evidence(visit.view, visit.me.id, code),
        "has_report": bool(visit.view.state.tournament(code).now.parts),
    }
    title = f"The appeal for {found.tournament.name}"
    why_not = disputes.why_not_decide(visit.view.state, visit.me.id, code)
    # A form that comes too late is still shown again, with the reasons that were typed.
    if (why_not or found.appeal.outcome != "open") and not visit.typed:
        return visit.show("hearing.html", title=title, form=None, why_not=why_not, **case)
    return decision_page(
        visit,
        form,
        lambda action: disputes.decide_appeal(
            action, code, form.outcome.data == "uphold", form.reason.data, exhibits(form.evidence.data)
        ),
        then=lambda receipt: desk("appeals", code),
        title=title,
        button="Record my decision",
        warning="The decision is recorded under your name, and stays on record. The appeal cannot be heard again.",
        about=lambda view: disputes.latest_appeal(view, view.state.tournament(code)),
        template="hearing.html",
        **case,
    )


@page("/appeals/{code}/letter", "see an event")
def letter(visit: Visit, code: str) -> Answer:
    checkpoint = audit.make_checkpoint(visit.ledger.database)
    return printable(papers.appeal_letter(visit.view, code, checkpoint))


@page("/appeals/{code}/evidence/{sha256}", "see an event")
def evidence(visit: Visit, code: str, sha256: str) -> Answer:
    file = disputes.evidence_file(visit.view, visit.me.id, code, sha256)
    return download(file.name, file.data)


def with_event_names(view: View, found: Iterable[OfAnEvent]) -> list[tuple[str, OfAnEvent]]:
    return [(view.state.tournament(one.code).now.registration.name, one) for one in found]
