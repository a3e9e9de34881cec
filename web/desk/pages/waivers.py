"""Requests to waive the notice, and the chairman's answer."""

from ledger import reports
from ledger.office import Action, Decision
from ledger.rules import POOLS
from web.desk.fields import Choice, Form, LongText, Radios
from web.desk.forms import decision_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit

ANSWERS = {
    "grant": "Grant it: the event is registered, and can be rated",
    "refuse": "Refuse it: the event stays unregistered, and is not rated",
}


class WaiverAnswer(Form):
    answer = Radios("Your answer", choices=ANSWERS)
    reason = LongText("Your reasons", "They are not public.")
    pool = Choice("The pool that would rate it")


@page("/waivers", "read appeals and waivers")
def waivers(visit: Visit) -> Answer:
    found = reports.waivers(visit.snapshot())
    return visit.show(
        "waivers.html",
        title="Waivers",
        waiting=[one for one in found if one.outcome == "open"],
        answered=[one for one in reversed(found) if one.outcome != "open"],
    )


@page("/waivers/{code}", "read appeals and waivers")
def waiver(visit: Visit, code: str) -> Answer:
    asked = reports.waiver(visit.view, code)
    title, form = f"A waiver for {asked.name}", visit.form(WaiverAnswer, pool=asked.pool)
    if not visit.may("grant a waiver") or (asked.outcome not in ("open", "refused") and not visit.typed):
        return visit.show("waiver.html", title=title, form=None, waiver=asked)
    # A solving event has other details than one with games, so neither can become the other.
    pools = [pool for pool in POOLS if (pool == "solving") == (asked.pool == "solving")]
    form.pool.choices = {str(pool): pool.capitalize() for pool in pools}
    if asked.outcome == "refused" and not visit.typed:
        form.answer.choices = {"grant": ANSWERS["grant"]}

    def decide(action: Action) -> Decision:
        if form.answer.data == "grant":
            return reports.grant(action, code, form.reason.data, form.pool.data)
        return reports.refuse(action, code, form.reason.data)

    return decision_page(
        visit,
        form,
        decide,
        then=lambda receipt: desk("waivers", asked.code),
        title=title,
        button="Record my answer",
        warning="The answer is recorded under your name, and stays on record.",
        about=lambda view: reports.waiver(view, code),
        template="waiver.html",
        waiver=asked,
    )
