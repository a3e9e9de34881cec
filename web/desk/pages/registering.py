"""Registering an event, amending and cancelling it, and adding a section."""

import re
from typing import Any, ClassVar

from ledger import organising, tournaments
from ledger.errors import Refusal
from ledger.events import Registration
from ledger.office import Action, Decision, Receipt
from ledger.projections import View
from web.desk.fields import Amount, Choice, Day, Form, LongText, Number, OptionalReason, Text, Tick
from web.desk.forms import decision_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit
from web.wording import SYSTEMS

TEMPLATE = "organiser/registration.html"
BETWEEN_SECTIONS = re.compile(r"[\n;]|,(?!\d{3}\b)|(?<!\d),")  # The comma of "Under 1,600" is part of the name.
CHAMPIONSHIPS = {"": "No", "national": "The national championship", "national-women": "The national women's"}
HOME_WHITE = {
    "": "No rule",
    "odd": "On the odd boards",
    "even": "On the even boards",
    "all": "On all boards",
    "never": "On no board",
}


class Details(Form):
    """Its fields have the names of a registration's."""

    causes: ClassVar = {
        "section-outside-congress": "start",
        "solving-figures-missing": "coefficient",
        "only-for-solving": "coefficient",
        "event-registered-already": "name",
    }
    name = Text("Name")
    start = Day("First day")
    end = Day("Last day")
    system = Choice("System", choices=SYSTEMS)
    pool = Choice("Pool", "Each pool has its own rating lists.")
    time_control = Text("Rate of play", "Minutes and increment, as in 90+30.", optional=True)
    place = Text("Place", optional=True)
    organiser = Text("Organiser", "The person or club that answers for it. It is not public.", optional=True)
    arbiter = Text("Chief arbiter", optional=True)
    home_white = Choice("In a league, the home team has White", choices=HOME_WHITE, optional=True)
    match_games = Number("In a match, the number of games", optional=True)
    whole_match = Tick("In a match, rate the games after it is won too")
    coefficient = Amount("In solving, the coefficient", optional=True)
    max_score = Amount("In solving, the maximum score", optional=True)
    series = Text("Series", "The same name each year, for the list of its winners.", optional=True)
    championship = Choice("Championship", choices=CHAMPIONSHIPS, optional=True)
    host = Text("Host federation", "Three letters, such as IRL.", optional=True)
    norms = Tick("Title norms can be earned", "Such an event may need longer notice.")
    elite = Tick("It is an elite event", "Such an event may need longer notice.")
    official = Tick("It is an official event", "It may then make a list after that list's closing date.")
    abroad = Tick("It holds members' games in an event abroad", "It then needs no notice.")


class NewEvent(Details):
    causes: ClassVar = Details.causes | {"section-exists": "sections"}
    sections = LongText("Sections", "One on each line, such as Open and Minor. You can add more later.", optional=True)
    why_late = LongText("Why could it not be registered in time?", optional=True)


class Amendment(Details):
    reason = LongText("Reason for the change", optional=True)
    waive_notice = Tick("Waive the notice, if the change needs it", "The reason is then required.")


class NewSection(Form):
    causes: ClassVar = {"section-exists": "name", "section-outside-congress": "start"}
    name = Text("The section's name", "Such as Open, Major or Under 1600.")
    start = Day("First day")
    end = Day("Last day")
    system = Choice("System", choices=SYSTEMS)
    pool = Choice("Pool", "Each pool has its own rating lists.")
    time_control = Text("Rate of play", "Minutes and increment, as in 90+30.", optional=True)
    match_games = Number("In a match, the number of games", optional=True)
    coefficient = Amount("In solving, the coefficient", optional=True)
    max_score = Amount("In solving, the maximum score", optional=True)


@page("/events/new", "register an event")
def register(visit: Visit) -> Answer:
    form = _form(visit, NewEvent, organiser=None if visit.is_staff else visit.me.name, pool="standard")
    refused_as_late = []

    def decide(action: Action) -> Decision:
        details = _details(form)
        people = details.pop("organiser"), details.pop("arbiter")
        sections = [name.strip() for name in BETWEEN_SECTIONS.split(form.sections.data or "") if name.strip()]
        try:
            yield from organising.register_event(action, Registration(**details), sections, *people, form.why_late.data)
        except Refusal as refusal:
            refused_as_late.append(refusal.cause == "notice-too-short")
            if any(refused_as_late) and visit.typed.get("step") == "waiver":
                form.why_late.errors = ["Fill this in."]
            raise

    def its_page(receipt: Receipt) -> str:
        event: Any = receipt.entries[0].event
        return desk("events", getattr(event, "proposed_code", None) or event.code)

    return decision_page(
        visit,
        form,
        decide,
        then=its_page,
        back=desk("events"),
        title="Register an event",
        intro="You see at once which list it will make.",
        button="Register it",
        template=TEMPLATE,
        is_late=lambda: any(refused_as_late) or bool(form.why_late.data),
        may_waive=visit.may("waive the notice"),
    )


@page("/events/{code}/amend", "amend an event")
def amend(visit: Visit, code: str) -> Answer:
    def as_registered(view: View) -> Registration:
        return view.state.tournament(code).now.registration

    old = as_registered(visit.view)
    people = {role: visit.view.texts.get(getattr(old, role)) for role in ("organiser", "arbiter")}
    form = _form(visit, Amendment, **dict(old) | people | {"name": old.section or old.name})
    for shared in tournaments.SHARED if old.congress else ():
        if shared in form:
            del form[shared]
    if not visit.may("waive the notice"):
        del form["waive_notice"]

    def decide(action: Action) -> Decision:
        return tournaments.amend(action, code, _details(form), form.reason.data, form.data.get("waive_notice", False))

    return decision_page(
        visit,
        form,
        decide,
        then=desk("events", code),
        title=f"Amend {old.name}",
        intro="Its sections follow, except in what they have of their own." * _has_sections(visit, code),
        button="Save the changes",
        about=as_registered,
        template=TEMPLATE,
    )


@page("/events/{code}/section", "amend an event")
def add_section(visit: Visit, code: str) -> Answer:
    congress = visit.view.state.tournament(code).now.registration
    form = _form(visit, NewSection, **dict(congress) | {"name": None})

    def decide(action: Action) -> Decision:
        details = _details(form)
        return tournaments.add_section(action, code, details.pop("name"), details)

    return decision_page(
        visit,
        form,
        decide,
        then=desk("events", code),
        title=f"Add a section to {congress.name}",
        intro="Each section is rated as its own event. The notice of the whole event serves for it.",
        button="Add the section",
        template=TEMPLATE,
    )


@page("/events/{code}/cancel", "cancel an event")
def cancel(visit: Visit, code: str) -> Answer:
    form, name = visit.form(OptionalReason), visit.view.state.tournament(code).now.registration.name
    sections = " Its sections are cancelled with it." * _has_sections(visit, code)
    return decision_page(
        visit,
        form,
        lambda action: tournaments.cancel(action, code, form.reason.data),
        then=desk("events", code),
        title=f"Cancel {name}",
        warning=f"It will not be rated.{sections} Only an officer can undo this.",
        button="Cancel the event",
    )


def _form(visit: Visit, kind: type[Form], **first_values: Any) -> Any:
    """Without the fields that the person may not set, or that the rule book has no use for."""
    form: Any = visit.form(kind, **first_values)
    pools = organising.pools_offered(visit.view.state)
    form.pool.choices = {pool: pool.capitalize() for pool in pools}
    unused = [] if "solving" in pools else ["coefficient", "max_score"]
    unused += [] if visit.may("mark an event as official or abroad") else ["official", "abroad"]
    for name in unused:
        if name in form:
            del form[name]
    return form


def _details(form: Form) -> dict[str, Any]:
    return {name: value for name, value in form.data.items() if name in Registration.model_fields}


def _has_sections(visit: Visit, code: str) -> bool:
    return visit.view.state.tournament(code).has_sections
