"""An organiser's appeal: lodging it with evidence, and withdrawing it."""

from typing import ClassVar

from ledger import disputes, office, organising
from ledger.office import Action, Decision
from web.desk.fields import Evidence, Form, LongText, OptionalReason
from web.desk.forms import decision_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit


class Grounds(Form):
    causes: ClassVar = {"too-much-evidence": "evidence"}
    grounds = LongText("Your grounds", "Say why the decision is wrong.")
    evidence = Evidence("Evidence", "Such as scoresheets, photographs or letters.")


@page("/events/{code}/appeal", "appeal")
def appeal(visit: Visit, code: str) -> Answer:
    form, record = visit.form(Grounds), organising.event_record(visit.view, visit.me.id, code)
    appellant = None if visit.is_staff else visit.me.name

    def decide(action: Action) -> Decision:
        return disputes.lodge_appeal(action, code, form.grounds.data, appellant, office.exhibits(form.evidence.data))

    return decision_page(
        visit,
        form,
        decide,
        then=desk("events", code),
        title=f"Appeal for {record.summary.name}",
        intro="The decision stands until the appeal is decided. An appeal that is dismissed cannot be made again.",
        button="Lodge the appeal",
        template="organiser/appeal.html",
        record=record,
    )


@page("/events/{code}/appeal/withdraw", "appeal")
def withdraw(visit: Visit, code: str) -> Answer:
    form = visit.form(OptionalReason)
    return decision_page(
        visit,
        form,
        lambda action: disputes.withdraw_appeal(action, code, form.reason.data),
        then=desk("events", code),
        title=f"Withdraw the appeal for {visit.view.state.tournament(code).now.registration.name}",
        warning="The decision then stands. You can appeal again only until the last day for an appeal.",
        button="Withdraw it",
    )
