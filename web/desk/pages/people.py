"""Who may use the desk: inviting and disabling, organisers' events and trust, and appointing officers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from ledger import accounts, notices, office, tournaments
from ledger.accounts import Invitation, Person
from ledger.errors import NotFound, Refusal
from ledger.office import Action, Decision
from web.desk import problems
from web.desk.fields import Choice, Email, Form, Radios, Text
from web.desk.forms import decision_page
from web.desk.routing import desk, page
from web.desk.visit import Answer, Done, Notice, Visit
from web.wording import span

PEOPLE = desk("people")
EVENTS_OFFERED = 300  # the latest
STAFF_ROLES = {
    "officer": "Officer: accepts reports, keeps the register and publishes the lists",
    "chairman": "Chairman: also decides appeals and waivers, and appoints officers",
}
EMAIL_CAUSES = {"not-an-email": "email", "email-taken": "email"}
SIGNS_IN_WITH = "They sign in with it."


class InviteOrganiser(Form):
    causes: ClassVar = EMAIL_CAUSES
    name = Text("Name")
    email = Email("Email address", SIGNS_IN_WITH)
    code = Choice("Event", "Give them one that is already registered. They can register their own.", optional=True)


class AppointOfficer(Form):
    causes: ClassVar = EMAIL_CAUSES | {"has-an-account": "name"}
    name = Text("Name", "It stays in the log with each of their entries.")
    email = Email("Email address", SIGNS_IN_WITH)
    role = Radios("Role", choices=STAFF_ROLES)


class InviteAgain(Form):
    causes: ClassVar = EMAIL_CAUSES
    email = Email("Email address", f"{SIGNS_IN_WITH} Change it here if they have a new one.")


class WhichEvent(Form):
    code = Choice("Event")


class Trust(Form):
    trusted = Radios("Their clean reports", choices={"no": "Wait for an officer", "yes": "Are recorded at once"})


class WhichOfficer(Form):
    name = Choice("Officer")


class NewRole(WhichOfficer):
    role = Radios("Role", choices=STAFF_ROLES)


@page("/people", "manage organisers")
def people(visit: Visit) -> Answer:
    everyone = accounts.people(visit.view)
    # An open account takes the place of a disabled one with the same name.
    staff = {one.name.casefold(): one for one in sorted(everyone, key=lambda one: not one.disabled) if one.is_staff}
    return visit.show(
        "people.html",
        title="People",
        officers=[(officer, staff.get(officer.name.casefold())) for officer in visit.view.state.officers.all()],
        organisers=[(one, len(_tournaments_of(visit, one))) for one in everyone if not one.is_staff],
    )


@page("/people/{id}", "manage organisers")
def person(visit: Visit, id: str) -> Answer:
    one = _person(visit, id)
    return visit.show(
        "person.html", title=one.name, person=one, events=_events_of(visit, one), mine=_manages(visit, one)
    )


@page("/people/invite", "manage organisers")
def invite_organiser(visit: Visit) -> Answer:
    form = visit.form(InviteOrganiser)
    form.code.choices = {"": "None"} | _events_to_give(visit)

    def decide(action: Action, invitation: Invitation) -> Decision:
        yield from accounts.invite(action, invitation, form.email.data, form.name.data, "organiser")
        if form.code.data:
            yield from office.give_event(action, accounts.with_email(action, form.email.data)[0].id, form.code.data)

    return _invitation_page(visit, form, decide, PEOPLE, title="Invite an organiser", intro=_how_it_travels(visit))


@page("/people/{id}/invite", "manage organisers")
def invite_again(visit: Visit, id: str) -> Answer:
    one = _person(visit, id)
    if not _manages(visit, one):
        return problems.not_allowed(visit)
    form = visit.form(InviteAgain, email=one.email)
    return _invitation_page(
        visit,
        form,
        lambda action, invitation: accounts.invite_again(action, invitation, id, form.email.data),
        desk("people", id),
        title=f"A new invitation for {one.name}",
        intro="Whoever has the link can take this account, so be sure who is asking. Any earlier link stops working.",
    )


@page("/people/{id}/disable", "manage organisers")
def disable(visit: Visit, id: str) -> Answer:
    one = _person(visit, id)
    if not _manages(visit, one):
        return problems.not_allowed(visit)
    if id == visit.me.id:
        raise Refusal("You cannot disable your own account.")
    return decision_page(
        visit,
        visit.form(Form),
        lambda action: accounts.disable(action, id),
        then=desk("people", id),
        title=f"Disable the account of {one.name}",
        warning="They are signed out at once, and lose their password. Only a new invitation lets them in again.",
        button="Disable it",
    )


@page("/people/{id}/trust", "manage organisers")
def trust(visit: Visit, id: str) -> Answer:
    one = _organiser(visit, id)
    form = visit.form(Trust, trusted="yes" if one.trusted else "no")
    return decision_page(
        visit,
        form,
        lambda action: office.trust_organiser(action, id, form.trusted.data == "yes"),
        then=desk("people", id),
        title=f"Reports from {one.name}",
        intro="A correction, a new member or a doubt always waits for an officer.",
        button="Save",
    )


@page("/people/{id}/give", "manage organisers")
def give_event(visit: Visit, id: str) -> Answer:
    one, form = _organiser(visit, id), visit.form(WhichEvent)
    form.code.choices = {"": "Choose an event"} | _events_to_give(visit)
    return decision_page(
        visit,
        form,
        lambda action: office.give_event(action, id, form.code.data),
        then=desk("people", id),
        title=f"Give an event to {one.name}",
        intro="They can then amend it and send its results. An event may have several organisers, as a league has.",
        button="Give it",
    )


@page("/people/{id}/take", "manage organisers")
def take_event(visit: Visit, id: str) -> Answer:
    one, form = _organiser(visit, id), visit.form(WhichEvent)
    form.code.choices = {"": "Choose an event"} | {event.code: event.name for event in _events_of(visit, one)}
    return decision_page(
        visit,
        form,
        lambda action: office.take_event(action, id, form.code.data),
        then=desk("people", id),
        title=f"Take an event away from {one.name}",
        button="Take it away",
    )


@page("/people/appoint", "appoint")
def appoint(visit: Visit) -> Answer:
    serving = visit.view.state.officers.get(visit.asked("name").casefold())
    form = visit.form(AppointOfficer, name=serving and serving.name, role=serving.role if serving else "officer")
    return _invitation_page(
        visit,
        form,
        lambda action, link: accounts.invite(action, link, form.email.data, form.name.data, form.role.data),
        PEOPLE,
        title=f"Invite {serving.name}" if serving else "Appoint an officer",
        intro=_how_it_travels(visit),
    )


@page("/people/role", "appoint")
def change_role(visit: Visit) -> Answer:
    form = _with_officers(visit, NewRole)
    return decision_page(
        visit,
        form,
        lambda action: office.appoint(action, form.name.data, form.role.data),
        then=PEOPLE,
        title="Change an officer's role",
        button="Change it",
    )


@page("/people/dismiss", "dismiss an officer")
def dismiss(visit: Visit) -> Answer:
    form = _with_officers(visit, WhichOfficer)
    return decision_page(
        visit,
        form,
        lambda action: office.dismiss(action, form.name.data),
        then=PEOPLE,
        title="Dismiss an officer",
        warning="They are signed out at once, and can make no more entries. The dismissal stays in the log for good.",
        button="Dismiss",
    )


def _invitation_page(
    visit: Visit, form: Form, decide: Callable[[Action, Invitation], Decision], then: str, **words: Any
) -> Answer:
    invitation = Invitation(visit.now)

    def throttled(action: Action) -> Decision:
        if not visit.desk.throttles.may_invite(visit.me.id):
            raise Refusal("You have made many invitations in a short time. Wait 15 minutes, and try again.")
        return decide(action, invitation)

    mail_link = visit.desk.service.mail_link
    button = "Send the link" if mail_link else "Make the link"
    answer = decision_page(visit, form, throttled, then=then, button=button, **words)
    if not isinstance(answer, Done):
        return answer
    told = list(answer.notices)
    if mail_link:
        email = accounts.email_key(form["email"].data)
        mail_link(notices.invitation_letter(invitation, email))
        told.append(Notice("done", f"The link is being mailed to {email}."))
    return replace(answer, notices=(*told, Notice("link", invitation.link(visit.desk.address))))


def _how_it_travels(visit: Visit) -> str:
    how = "They get a link by mail." if visit.desk.service.mail_link else "You get a link to pass on."
    return f"{how} With it, they choose a password."


def _with_officers(visit: Visit, kind: type[WhichOfficer]) -> Any:
    form = visit.form(kind, name=visit.asked("name"))
    form.name.choices = {"": "Choose an officer"} | {one.name: one.name for one in visit.view.state.officers.all()}
    return form


def _person(visit: Visit, id: str) -> Person:
    if office.account_with(visit.view.state, id).erased:
        raise NotFound("That account was erased.")
    return accounts.person(visit.view, id)


def _organiser(visit: Visit, id: str) -> Person:
    if (one := _person(visit, id)).is_staff:
        raise NotFound(f"{one.name} is not an organiser.")
    return one


def _manages(visit: Visit, one: Person) -> bool:
    return visit.may(accounts.act_of_managing(one.role))


def _events_of(visit: Visit, one: Person) -> list[tournaments.TournamentSummary]:
    """The latest first."""
    found = [tournaments.summary(visit.view, each) for each in _tournaments_of(visit, one)]
    return sorted(found, key=lambda each: each.start, reverse=True)


def _tournaments_of(visit: Visit, one: Person) -> list[Any]:
    return list(visit.view.state.tournaments.many(office.account_with(visit.view.state, one.id).events).values())


def _events_to_give(visit: Visit) -> dict[str, str]:
    known = [(each.now.registration, each.code) for each in visit.view.state.tournaments.all()]
    latest = sorted(known, key=lambda pair: pair[0].end, reverse=True)[:EVENTS_OFFERED]
    return {code: f"{about.name} ({code}), {span(about.start, about.end)}" for about, code in latest}
