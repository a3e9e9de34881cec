"""Registering from a form, which gives the event's sections with it and chooses no code."""

from collections.abc import Sequence

from ledger import reports, tournaments
from ledger.common.text import words
from ledger.errors import Refusal
from ledger.events.tournaments import Registration
from ledger.office import Action, Decision, may
from ledger.projections.state.state import State
from ledger.projections.state.view import View
from ledger.rules.editions import POOLS, Pool


def pools_offered(state: State) -> list[Pool]:
    """Those that the rule book rates."""
    return [pool for pool in POOLS if state.book.editions(pool)]


def register_event(
    action: Action,
    details: Registration,
    sections: Sequence[str] = (),
    organiser: str | None = None,
    arbiter: str | None = None,
    why_late: str | None = None,
) -> Decision:
    """If the notice is too short, `why_late` asks for a waiver. A chairman who gives it waives the notice."""
    _require_new(action, details)
    sections = tournaments.section_names(sections)
    code = reports.free_code(action.state, details)
    waiver = why_late if may(action.state, action.account, "waive the notice") else None
    try:
        yield from tournaments.register(action, code, details, waiver, organiser, arbiter)
    except Refusal as refusal:
        if refusal.cause != "notice-too-short" or not why_late:
            raise
        yield from reports.ask_for_waiver(action, code, details, why_late, organiser, arbiter, sections)
        return
    for name in sections:
        yield from tournaments.add_section(action, code, name)


def _require_new(view: View, details: Registration) -> None:
    """Each registration gets a code of its own, so nothing else would stop one that is sent again."""

    def is_same(other: Registration | reports.Waiver) -> bool:
        return (words(other.name), other.start, other.pool) == (words(details.name), details.start, details.pool)

    for tournament in view.state.tournaments_ending_from(details.start):
        if is_same(tournament.now.registration) and tournament.status != "cancelled":
            raise Refusal(
                f"An event with this name and start is registered already, as {tournament.code}.",
                cause="event-registered-already",
            )
    for request in reports.waivers(view, include_closed=False):
        if is_same(request):
            raise Refusal(
                f"A waiver was already requested for this event, on {request.requested}.", cause="already-requested"
            )
