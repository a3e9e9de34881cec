"""Adding a player, amending their details, and keeping them off the public site."""

from typing import Any, ClassVar

from wtforms.validators import NumberRange

from ledger import formats, players, projections
from ledger.office import Receipt
from ledger.projections import View
from web.desk.fields import Choice, Day, Form, LongText, Number, Text, Tick
from web.desk.forms import decision_page
from web.desk.pages.register.finding import REGISTER, called, player_with
from web.desk.routing import desk, page
from web.desk.visit import Answer, Visit

NAME_HINT = "As Surname, Given names."
REASON_HINT = "It goes into the log, and is not public."
AN_ID = [NumberRange(1, message="An id is a number from 1 up.")]
SEXES = {"": "Not known", "F": "Female", "M": "Male"}
MARKS = {"": "By its last day", "member": "Paid up", "lapsed": "Lapsed", "deceased": "Deceased"}


class Details(Form):
    """Each field has the name of the detail that it sets."""

    causes: ClassVar = {
        "id-taken": "id",
        "not-a-birth-year": "birth_year",
        "not-a-federation": "federation",
        "not-a-member-code": "member_code",
        "player-erased": "name",
    }
    name = Text("Name", NAME_HINT)
    birth_year = Number(
        "Year of birth",
        "Without it, they are rated as an adult, but their club is kept off the site like a child's.",
        optional=True,
    )
    sex = Choice("Sex", choices=SEXES, optional=True)
    federation = Text("Federation", "Three letters, such as IRL.", optional=True)
    title = Choice("Title", choices={"": "None"} | {title: title for title in formats.TITLES}, optional=True)
    fide_id = Number("FIDE id", optional=True, validators=AN_ID)
    member_code = Text("Member code", optional=True)
    club = Text("Club", optional=True)
    region = Text("Region", optional=True)
    member_until = Day("Last day of membership", optional=True)
    membership = Choice("Membership", choices=MARKS, optional=True)


class NewPlayer(Details):
    id = Number("Id in the ledger", "Leave it empty for the next free one.", optional=True, validators=AN_ID)
    private = Tick("Make them private on the public site")


class Amendment(Details):
    reason = LongText("Reason", REASON_HINT, optional=True)


class AmendmentOfErased(Amendment):
    name = Text("Name", "Give it only if they have asked to return.", optional=True)


class Why(Form):
    reason = LongText("Reason", REASON_HINT, optional=True)


@page("/players/new", REGISTER)
def add(visit: Visit) -> Answer:
    form = visit.form(NewPlayer)
    return decision_page(
        visit,
        form,
        lambda action: players.add(action, **{key: value for key, value in form.data.items() if value is not None}),
        then=_page_of_the_new_player,
        back=desk("players"),
        title="Add a player",
        intro="They start without a rating. The preview shows anyone in the register with a name like theirs.",
        button="Add the player",
        preview=True,
        template="register/details.html",
    )


@page("/players/{id:int}/amend", REGISTER)
def amend(visit: Visit, id: int) -> Answer:
    one = player_with(visit, id)
    on_record = _on_record(visit.view, one.id)
    form = visit.form(AmendmentOfErased if one.name is None else Amendment, **on_record)

    def changes() -> dict[str, Any]:
        return {key: form[key].data for key, value in on_record.items() if form[key].data != value}

    return decision_page(
        visit,
        form,
        lambda action: players.amend(action, one.id, changes(), form.reason.data, "ledger"),
        then=desk("players", one.id),
        title=f"Amend {called(one)}",
        intro="To remove a detail, empty its field. A new club or membership holds from today.",
        button="Save the changes",
        preview=True,
        about=lambda view: _on_record(view, one.id),
        template="register/details.html",
    )


@page("/players/{id:int}/hide", REGISTER)
def hide(visit: Visit, id: int) -> Answer:
    intro = (
        "They lose their public page, and are “Name withheld” in lists and tournaments. Their id and figures stay "
        "public, so that others' ratings can be checked. A young player's figures may tell their age. "
        "You can make them public again at any time."
    )
    return _privacy_page(visit, id, True, "Make {} private", intro, "Make them private")


@page("/players/{id:int}/show", REGISTER)
def show(visit: Visit, id: int) -> Answer:
    intro = "Their name and page become public at once. You can make them private again, but what was read stays read."
    return _privacy_page(visit, id, False, "Make {} public", intro, "Make them public")


def _privacy_page(visit: Visit, id: int, private: bool, title: str, intro: str, button: str) -> Answer:
    one, form = player_with(visit, id), visit.form(Why)
    return decision_page(
        visit,
        form,
        lambda action: players.amend(action, one.id, {"private": private}, form.reason.data, "ledger"),
        then=desk("players", one.id),
        title=title.format(called(one)),
        intro=intro,
        button=button,
    )


def _on_record(view: View, id: int) -> dict[str, Any]:
    entry = projections.survivor(view.state, id, "ledger")
    particulars = {key: getattr(entry, key) for key in ("birth_year", "sex", "federation", "title", "fide_id")}
    return {"name": view.names([id]).get(id), **particulars, **vars(players.membership(view, view.today, id))}


def _page_of_the_new_player(receipt: Receipt) -> str:
    (id,) = receipt.entries[0].event.concerns()
    return desk("players", id)
