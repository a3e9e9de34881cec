"""The first page: the person's work, or else the form to sign in."""

from collections.abc import Callable

from ledger import notices
from ledger.common.text import listed
from web.desk.pages.appeals import chairmans_work
from web.desk.pages.events import organisers_home
from web.desk.pages.inbox import officers_home
from web.desk.pages.signing_in import ask_to_sign_in
from web.desk.routing import ANYONE, page
from web.desk.visit import Answer, Notice, Visit

HOME_PAGES: dict[str, Callable[[Visit], Answer]] = {
    "organiser": organisers_home,
    "officer": officers_home,
    # A chairman's is the appeals and waivers.
    "chairman": chairmans_work,
}


@page("", ANYONE)
def home(visit: Visit) -> Answer:
    if not visit.person:
        return ask_to_sign_in(visit, 200)
    # Without a mail server, nothing else would bring an alert to an officer.
    if visit.is_staff and (causes := [fault.cause for fault in notices.open_faults(visit.view)]):
        visit.notices.append(
            Notice("stop", f"The service has a fault: {listed(causes)}. Read about it under Messages.")
        )
    return HOME_PAGES[visit.person.role](visit)
