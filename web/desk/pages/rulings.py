"""An officer's decisions on an event: rejecting, declining, reinstating, and withdrawing its results."""

from collections.abc import Callable
from typing import Any

from ledger import reports, tournaments
from ledger.office import Action, Decision
from web.desk.fields import Choice, Form, LongText, Radios
from web.desk.forms import decision_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit
from web.wording import day, sentence

RULE = "reject, decline or reinstate"
WHOLE = "whole"


class Reason(Form):
    reason = LongText("Reason", "The organiser reads this. It is not public.")


class Grounds(Form):
    ground = Radios(
        "Public ground",
        "The event's public page shows this.",
        choices={ground: sentence(words) for ground, words in tournaments.GROUNDS.items()},
    )
    reason = LongText("Reason", "The organiser reads this, and may appeal against it. It is not public.")


class Withdrawal(Form):
    what = Choice("What to withdraw")
    reason = LongText("Reason", "Only staff read it.")


@page("/events/{code}/reject", RULE)
def reject(visit: Visit, code: str) -> Answer:
    form = visit.form(Grounds)
    return _ruling(
        visit,
        code,
        "reject",
        form,
        lambda action: tournaments.reject(action, code, form.reason.data, form.ground.data),
        title="Reject {}",
        intro="This refuses its registration. It is then not rated, unless it is reinstated or an appeal is upheld.",
        button="Reject it",
    )


@page("/events/{code}/decline", RULE)
def decline(visit: Visit, code: str) -> Answer:
    form = visit.form(Grounds)
    return _ruling(
        visit,
        code,
        "decline",
        form,
        lambda action: tournaments.decline(action, code, form.reason.data, ground=form.ground.data),
        title="Decline to rate {}",
        intro="Its games then count for no rating. If a list has rated them, the next list takes them out again.",
        button="Decline it",
    )


@page("/events/{code}/reinstate", RULE)
def reinstate(visit: Visit, code: str) -> Answer:
    form = visit.form(Reason)
    return _ruling(
        visit,
        code,
        "reinstate",
        form,
        lambda action: tournaments.reinstate(action, code, form.reason.data),
        title="Reinstate {}",
        intro="This takes back a rejection, a refusal to rate or a cancellation, without an appeal.",
        button="Reinstate it",
    )


@page("/events/{code}/withdraw", "correct a result")
def withdraw(visit: Visit, code: str) -> Answer:
    tournament, form = visit.view.state.tournament(code), visit.form(Withdrawal)
    if tournament.is_only_its_sections:
        return which_section(visit, code, "withdraw", "Withdraw results")
    stage = tournament.now
    cards = {str(part.number): part.match for part in reversed(stage.parts) if part.match}
    ends = {} if cards else {str(part.number): part.dates(stage.registration)[1] for part in stage.parts[1:]}
    form.what.choices = (
        ({"": "Choose"} if stage.parts[1:] else {})
        | {number: f"Card {number}: {reports.match_in_words(match)}" for number, match in cards.items()}
        | {number: f"The part through {day(end)}, and any later ones" for number, end in ends.items()}
        | {WHOLE: "All its results"}
    )

    def decide(action: Action) -> Decision:
        if form.what.data in cards:
            return reports.withdraw_card(action, code, form.what.data, form.reason.data)
        return reports.withdraw(action, code, form.reason.data, ends.get(form.what.data))

    return _ruling(
        visit,
        code,
        "withdraw-report",
        form,
        decide,
        title="Withdraw results of {}",
        intro="Use this for results that should not be on file, such as another event's.",
        warning="This cannot be undone. The results come back only if they are sent again.",
        button="Withdraw",
    )


def which_section(visit: Visit, code: str, step: str, title: str) -> Answer:
    """For a congress, whose results are those of its sections."""
    sections = [section for section in tournaments.sections_of(visit.view.state, code) if section.now.parts]
    event = tournaments.summary(visit.view, visit.view.state.tournament(code))
    return visit.show("officer/sections.html", title=title, event=event, sections=sections, step=step)


def _ruling(
    visit: Visit, code: str, step: str, form: Form, decide: Callable[[Action], Decision], title: str, **words: Any
) -> Answer:
    tournament = visit.view.state.tournament(code)
    title, then = title.format(tournament.now.registration.name), desk("events", tournament.code)
    if not visit.typed and step not in tournaments.open_steps(visit.view.state, tournament):
        outlook = tournaments.what_comes_next(visit.view, tournament)
        return visit.show("officer/not_open.html", title=title, outlook=outlook, step=step, code=tournament.code)
    return decision_page(
        visit,
        form,
        decide,
        then=then,
        title=title,
        preview=True,
        about=lambda view: view.state.tournament(code).story[-1].seq,
        **words,
    )
