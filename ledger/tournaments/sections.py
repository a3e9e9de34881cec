"""Adding a section to a congress."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from anyascii import anyascii

from ledger.common.text import words
from ledger.errors import Refusal
from ledger.events.tournaments import Registration, TournamentDecided, TournamentRegistered
from ledger.office import Action, Caution, Decision, Note
from ledger.projections.state.state import State, tournament_key
from ledger.tournaments.congresses import name_key
from ledger.tournaments.details import cautions, checked_section, notice_for_section, section_name
from ledger.tournaments.steps import tournament_open_to

MAX_SECTIONS = 100
# With a number after them, these keep a section's code within the 64 characters of any other.
LONGEST_PREFIX, LONGEST_SUFFIX = 40, 16


def section_names(texts: Sequence[str]) -> tuple[str, ...]:
    """For an event that is not registered yet."""
    if len(texts) > MAX_SECTIONS:
        raise Refusal(f"It has {len(texts):,} sections, and the limit is {MAX_SECTIONS}.")
    names: dict[str, str] = {}
    for name in map(section_name, texts):
        if same := names.get(name_key(name)):
            raise Refusal(f"The section {same} is named twice.", cause="section-exists")
        names[name_key(name)] = name
    return tuple(names.values())


def add_section(
    action: Action, code: str, name: str, details: Mapping[str, Any] | None = None, waiver: str | None = None
) -> Decision:
    """`details` are the fields of the registration in which it differs from its congress, the arbiter in plain text."""
    state, congress = action.state, tournament_open_to(action, code, "amend")
    if congress.congress:
        raise Refusal(
            f"{congress.code} is the section {congress.section} of {congress.congress}, and has none of its own.",
            cause="section-of-a-section",
            congress=congress.congress,
        )
    if len(congress.sections) >= MAX_SECTIONS:
        raise Refusal(f"{congress.code} has {MAX_SECTIONS} sections, which is the limit.")
    about, own = congress.now.registration, dict(details or {})
    if "arbiter" in own:
        own["arbiter"] = action.personal(own["arbiter"], "arbiter")
    if own.get("pool", about.pool) != about.pool:
        own = {"time_control": None, "coefficient": None, "max_score": None, "norms": False, "elite": False} | own
    described = Registration.model_validate(dict(about) | own | {"congress": congress.code, "section": name})
    registration = checked_section(state, congress, described)
    sealed_waiver = yield from notice_for_section(action, congress, registration, waiver)
    suffix = "-".join(words(anyascii(name)))[:LONGEST_SUFFIX].strip("-").upper() or "SECTION"
    new_code = unused_code(state, f"{congress.code[:LONGEST_PREFIX]}-{suffix}")
    yield TournamentRegistered(code=new_code, registration=registration, waiver=sealed_waiver)
    if decision := congress.now.decision:
        yield state.event(decision.seq, TournamentDecided).model_copy(update={"code": new_code})
    kind = "solving" if registration.pool == "solving" else f"{registration.system}, {registration.pool}"
    yield Note(f"Added the section {registration.section} to {congress.code} ({kind}). Its own code is {new_code}.")
    if (registration.pool, registration.time_control) != (about.pool, about.time_control):
        yield from cautions(state, registration)
    if congress.now.parts and not congress.has_sections:
        yield Caution(
            f"{congress.code} also has a report that names no section. It stays on file, and counts beside this one.",
            cause="report-beside-sections",
            code=congress.code,
        )


def unused_code(state: State, code: str) -> str:
    """Such as HARBOUR-MAJOR, with a number if that is taken."""
    codes = (code if number == 1 else f"{code}-{number}" for number in count(1))
    taken = state.tournaments, state.waiver_requests
    return next(free for free in codes if not any(records.get(tournament_key(free)) for records in taken))
