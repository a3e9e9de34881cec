"""Registering a tournament, and staff's decisions on it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ledger.common.text import listed
from ledger.errors import Refusal
from ledger.events import tournaments as events
from ledger.events.results import ResultsReported, Scoresheet
from ledger.events.tournaments import Registration
from ledger.office import (
    Action,
    Caution,
    Decision,
    Note,
)
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.which_list import overdue_lists
from ledger.tournaments.congresses import code_of, congress_of, following, sections_of
from ledger.tournaments.copies import warn_of_copies
from ledger.tournaments.details import (
    BEARS_ON_NOTICE,
    NO_WAIVER_NEEDED,
    cautions,
    checked,
    checked_section,
    notice,
    notice_for_section,
)
from ledger.tournaments.history_only import require_same_answer
from ledger.tournaments.steps import Told, dated_too_late, outlook, respect_the_appeal, tournament_open_to
from ledger.tournaments.with_sections import sections_follow, sections_return

CODE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
BEARS_ON_RATING = ("pool", "start", "end", "system")


def register(
    action: Action,
    code: str,
    details: Registration,
    waiver: str | None = None,
    organiser: str | None = None,
    arbiter: str | None = None,
) -> Decision:
    """`waiver` is the reason for waiving the notice. The organiser and the arbiter are sealed as personal text."""
    if not CODE.fullmatch(code):
        raise Refusal(f"The code {code!r} must be up to 64 letters, digits, dots, hyphens or underscores.")
    if taken := action.state.tournaments.get(tournament_key(code)):
        name = taken.now.registration.name
        raise Refusal(f"The code {taken.code} is already registered, for {name}. Choose another, or amend that one.")
    if details.congress or details.section:
        raise Refusal("A section is added to its congress, and is not registered by itself.")
    people = {"organiser": action.personal(organiser, "organiser"), "arbiter": action.personal(arbiter, "arbiter")}
    registration = checked(action.state, details).model_copy(update=people)
    sealed_waiver = yield from notice(action, registration, action.on, waiver)
    yield events.TournamentRegistered(code=code, registration=registration, waiver=sealed_waiver)
    yield Note(f"Registered {code}: {registration.name}, {registration.start} to {registration.end}.")
    yield from dated_too_late(action, registration, registration.end)
    yield from cautions(action.state, registration)


def amend(
    action: Action, code: str, changes: Mapping[str, Any], reason: str | None = None, waive_notice: bool = False
) -> Decision:
    """`changes` are fields of the registration, with the organiser and the arbiter in plain text.

    For a section, the name is its own. The sections of a congress follow it, except in what they have of their own.
    """
    tournament = tournament_open_to(action, code, "amend")
    old, waiver = tournament.now.registration, (reason or "") if waive_notice else None
    new = _changed(action, tournament, changes)
    if new == old:
        yield Note(f"{tournament.code} is already registered like that. Nothing changed.")
        return
    yield from _amendment(action, tournament, new, reason, waiver)
    yield Note(f"Amended {tournament.code}: {', '.join(key for key, value in new if value != getattr(old, key))}.")
    yield from cautions(action.state, new)
    yield from outlook(action, code)
    sections = [section for section in sections_of(action.state, code) if section.status != "cancelled"]
    yield from _sections_amended(action, sections, old, reason, waiver)


def _changed(action: Action, tournament: Tournament, changes: Mapping[str, Any]) -> Registration:
    old = tournament.now.registration
    details = {**dict(old), **changes, "congress": old.congress, "section": old.section}
    for role in changes.keys() & {"organiser", "arbiter"}:
        same = changes[role] is not None and changes[role] == action.texts.get(getattr(old, role))
        details[role] = getattr(old, role) if same else action.personal(changes[role], role)
    if not old.congress:
        return checked(action.state, Registration(**details))
    section = Registration(**details | {"section": changes.get("name", old.section)})
    return checked_section(action.state, action.state.tournament(old.congress), section, tournament.code)


def _amendment(
    action: Action, tournament: Tournament, new: Registration, reason: str | None, waiver: str | None
) -> Decision:
    old = tournament.now.registration
    if tournament.now.parts and any(getattr(new, key) != getattr(old, key) for key in BEARS_ON_RATING):
        respect_the_appeal(action, tournament, "upheld", "changing its pool, dates or system")
    if new.pool != old.pool:
        _require_not_taken(action, tournament)
    yield from _fits_the_reports(action.state, tournament, new)
    require_same_answer(action.state, tournament, new)
    sealed_waiver, is_of_another_kind = None, any(getattr(new, key) != getattr(old, key) for key in BEARS_ON_NOTICE)
    if new.congress and is_of_another_kind:
        sealed_waiver = yield from notice_for_section(action, action.state.tournament(new.congress), new, waiver)
    elif not new.congress and (new.start < old.start or is_of_another_kind):
        notified = action.on if new.start < old.start else tournament.story[0].on
        sealed_waiver = yield from notice(action, new, notified, waiver)
    yield events.TournamentAmended(
        code=tournament.code, registration=new, waiver=sealed_waiver, reason=action.optional_reason(reason)
    )


def _sections_amended(
    action: Action, sections: Sequence[Tournament], old: Registration, reason: str | None, waiver: str | None = None
) -> Decision:
    """Brings sections into line with their congress, which was `old` when they last were."""
    amended, outlooks = [], list[Told]()
    for section in sections:
        congress, own = congress_of(action.state, section.code), section.now.registration
        followed = following(own, old, congress.now.registration)
        if (new := checked_section(action.state, congress, followed, section.code)) != own:
            tournament_open_to(action, section.code, "amend")
            steps = _amendment(action, section, new, reason, waiver)
            yield from (step for step in steps if step is not NO_WAIVER_NEEDED)
            amended.append(section.section)
            outlooks += outlook(action, section.code)
    if amended:
        yield Note(f"Amended with the congress: {listed(amended)}.")
    yield from dict.fromkeys(outlooks)


def reject(action: Action, code: str, reason: str, ground: events.Ground | None = None) -> Decision:
    code = tournament_open_to(action, code, "reject").code
    respect_the_appeal(action, action.state.tournament(code), "upheld", "rejecting it")
    yield events.TournamentRejected(code=code, reason=action.reason(reason), ground=ground)
    yield Note(f"Rejected {code}. It will not be rated unless it is reinstated or an appeal is upheld.")
    yield from outlook(action, code)
    yield from sections_follow(action, code, "reject")


def decline(
    action: Action, code: str, reason: str, section: str | None = None, ground: events.Ground | None = None
) -> Decision:
    code = tournament_open_to(action, code_of(action.state, code, section), "decline").code
    respect_the_appeal(action, action.state.tournament(code), "upheld", "declining it")
    yield events.TournamentDeclined(code=code, reason=action.reason(reason), ground=ground)
    yield Note(f"Declined to rate {code}.")
    yield from outlook(action, code)
    yield from sections_follow(action, code, "decline")


def reinstate(action: Action, code: str, reason: str, section: str | None = None) -> Decision:
    code = code_of(action.state, code, section)
    tournament = tournament_open_to(action, code, "reinstate")
    respect_the_appeal(action, tournament, "dismissed", "reinstating it")
    yield events.TournamentReinstated(code=tournament.code, reason=action.reason(reason))
    yield Note(f"Reinstated {tournament.code}." + " That ends the open appeal." * (tournament.now.appeal == "open"))
    yield from warn_of_copies(action.state, [action.state.tournament(code)])
    yield from outlook(action, code)
    yield from sections_return(action, tournament, reason)
    # A cancelled section has missed the amendments of its congress.
    if tournament.congress and tournament.status == "cancelled" and (cancellation := tournament.now.decision):
        congress = congress_of(action.state, code)
        then = congress.before(cancellation) or congress.now
        yield from _sections_amended(action, [action.state.tournament(code)], then.registration, reason)


def cancel(action: Action, code: str, reason: str | None = None) -> Decision:
    code = tournament_open_to(action, code, "cancel").code
    respect_the_appeal(action, action.state.tournament(code), "upheld", "cancelling it")
    yield events.TournamentCancelled(code=code, reason=action.optional_reason(reason))
    yield Note(f"Cancelled {code}.")
    yield from sections_follow(action, code, "cancel")


def _require_not_taken(action: Action, tournament: Tournament) -> None:
    """A tournament stays in the pool that rates it, and a list that is published late rates it as of its cutoff."""
    state, pool, code = action.state, tournament.now.registration.pool, tournament.code
    if tournament.rated:
        raise Refusal(
            f"{code} stays in the {pool} pool, which rated it. Decline it, and register it anew in the right pool."
        )
    for day, _ in overdue_lists(state, tournament, action.on):
        raise Refusal(
            f"{code} belongs to the unpublished {pool} list of {day}, whose cutoff has passed.",
            cause="pool-fixed-by-cutoff",
        )


def _fits_the_reports(state: State, tournament: Tournament, new: Registration) -> Decision:
    old, parts = tournament.now.registration, tournament.now.parts
    if parts and (new.pool == "solving") != (old.pool == "solving"):
        raise Refusal(f"The report of {tournament.code} does not suit the {new.pool} pool. Withdraw it first.")
    ends = [part.through for part in parts if part.through]
    if ends and new.system == "match":
        raise Refusal(f"A match is reported whole, and {tournament.code} is reported in parts. Withdraw them first.")
    if outside := [end for end in ends if end < new.start or new.end < end < old.end]:
        raise Refusal(f"The part through {outside[0]} would fall outside the new dates. Withdraw it first.")
    for table in (state.event(part.seq, ResultsReported).report.table for part in parts):
        if isinstance(table, Scoresheet) and new.max_score and max(table.scores) > new.max_score:
            raise Refusal(f"The report has a score of {max(table.scores)}, above that maximum. Correct it first.")
    received = [step.on for step in tournament.story if step.part in parts and step.part and not step.part.through]
    if received and received[-1] < new.end:
        yield Caution(f"The report on file is dated {received[-1]}, before the new end.")
