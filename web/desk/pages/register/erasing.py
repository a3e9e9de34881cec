"""Erasing a player's name for good, and clearing its remains from the database's files."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from ledger import players, store
from ledger.common.text import counted
from ledger.errors import StoreError
from ledger.messages import Message
from ledger.office import Action, Decision
from web.desk.fields import Form, LongText, Text, Ticks
from web.desk.forms import decision_page
from web.desk.pages.register.finding import REGISTER, called, player_with
from web.desk.routing import desk, page
from web.desk.visit import Answer, Done, Notice, Visit

FOR_GOOD = "An erasure cannot be undone."
NOT_COMPACTED = (
    "The erasure is on record, but the database's files may still hold remains of the name. Try again in a few "
    "minutes, with “Finish the erasure” under Players. If that fails too, tell whoever runs the server."
)

logger = logging.getLogger("uvicorn.error")


class Erasure(Form):
    reason = LongText("Reason", "Such as the date of their request. It stays in the log, so leave their name out.")
    other_name = Text("Another name to look for", "A nickname, or a name that was erased before.", optional=True)
    # The dry run gives the choices, and the decision checks them.
    confirmed = Ticks("Erase these texts too", "They may be about someone else.", validate_choice=False)


@page("/players/{id:int}/erase", REGISTER)
def erase(visit: Visit, id: int) -> Answer:
    intro = (
        "It removes their names, their club, and every text that is about them or has their full name. Their ids, "
        "games and ratings stay. It does not reach backups, or files that were sent out."
    )
    return _erasure_page(visit, id, False, "Erase {}", intro)


@page("/players/{id:int}/erase-as-guest", REGISTER)
def erase_as_guest(visit: Visit, id: int) -> Answer:
    intro = "It removes their name from reports that list them as a guest. They stay in the register."
    return _erasure_page(visit, id, True, "Erase {} as a guest", intro)


@page("/players/finish-erasure", REGISTER)
def finish_erasure(visit: Visit) -> Answer:
    if not visit.sent:
        intro = "This clears the remains of erased names from the database's files. Others may have to wait meanwhile."
        words = {"title": "Finish the erasure", "intro": intro, "button": "Finish the erasure"}
        return visit.show("form.html", form=visit.form(Form), back=desk("players"), **words)
    return Done(desk("players"), (_compacted(visit), *_copies(visit)))


def _erasure_page(visit: Visit, id: int, only_as_guest: bool, title: str, intro: str) -> Answer:
    one, form = player_with(visit, id), visit.form(Erasure)
    form.confirmed.choices = {label: f"Text {label}" for label in form.confirmed.data or ()}

    def decide(action: Action) -> Decision:
        for step in players.erase(
            action,
            one.id,
            form.reason.data,
            "ledger",
            names=[form.other_name.data] if form.other_name.data else [],
            confirmed=form.confirmed.data or (),
            only_as_guest=only_as_guest,
        ):
            if isinstance(step, Message):
                form.confirmed.choices |= step.facts.get("texts", {})
            yield step

    answer = decision_page(
        visit,
        form,
        decide,
        then=desk("players", one.id),
        title=title.format(called(one)),
        intro=intro,
        warning=FOR_GOOD,
        button="Erase for good",
        preview=True,
        template="register/erase.html",
        player=one,
        may_hide=not only_as_guest and not players.withheld(visit.view.state, [one.id]),
    )
    if not isinstance(answer, Done):
        return answer
    return replace(answer, notices=(*answer.notices, _compacted(visit), *_copies(visit)))


def _compacted(visit: Visit) -> Notice:
    database = visit.ledger.database
    try:
        if store.is_due(database):
            store.compact(database)
    except StoreError as error:
        # The cause names files and hosts, so only the operator hears it.
        logger.error("%s", error)
        return Notice("warning", NOT_COMPACTED)
    return Notice("done", "The database's files hold no remains of what was erased.")


def _copies(visit: Visit) -> Iterator[Notice]:
    if copies := store.copies_beside(visit.ledger.database):
        found = f"The server has {counted(len(copies), 'older file')} of the ledger, which may hold the name"
        yield Notice("warning", f"{found}. Ask whoever runs it to delete {', '.join(copy.name for copy in copies)}.")
