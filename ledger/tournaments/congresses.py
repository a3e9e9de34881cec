"""A congress and its sections. Each section is a tournament of its own, whose registration names the congress."""

import re
from datetime import date

from ledger.common.text import listed, words
from ledger.errors import NotFound, Refusal
from ledger.events.tournaments import Registration
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State

# A section has these from its congress, and cannot have its own.
SHARED = ("organiser", "host", "abroad", "official")


def congress_of(state: State, code: str) -> Tournament:
    """The congress of a section. Any other tournament stands for itself."""
    return state.tournament(state.tournament(code).event_code)


def sections_of(state: State, code: str) -> list[Tournament]:
    """In the order in which they were added, cancelled ones too."""
    return [state.tournament(section.code) for section in state.tournament(code).sections]


def find_section(state: State, code: str, name: str) -> Tournament | None:
    """By its own name, its full name or its code."""
    congress, given = congress_of(state, code), state.tournament(code)
    sections = sections_of(state, congress.code)
    by_name = {name_key(text): s for s in sections for text in (s.code, s.now.registration.name)}
    by_name |= {name_key(s.section or ""): s for s in sections}
    section = by_name.get(name_key(name))
    if given.congress and (section is None or section.code != given.code):
        raise Refusal(
            f"{given.code} is the section {given.section} of {congress.code}, and has no sections of its own.",
            cause="section-of-a-section",
            congress=congress.code,
        )
    return section


def code_of(state: State, code: str, section: str | None) -> str:
    """The code of a congress's section or, if none is named, of the tournament itself."""
    tournament = state.tournament(code)
    if section is None:
        return tournament.code
    if found := find_section(state, code, section):
        return found.code
    names = [other.section for other in sections_of(state, code)]
    has = f"Its sections are {listed(names)}." if names else "It has no sections."
    raise NotFound(f"{tournament.code} has no section named {section!r}. {has}", cause="unknown-section")


def code_for_report(state: State, code: str, section: str | None) -> str:
    """As `code_of`, but a congress that is reported by sections needs one to be named."""
    tournament = state.tournament(code)
    if section is None and tournament.has_sections and not any(step.part for step in tournament.story):
        names = [other.section for other in sections_of(state, code) if other.status != "cancelled"]
        raise Refusal(f"{tournament.code} is reported by sections, and has {listed(names)}.", cause="section-needed")
    return code_of(state, code, section)


def name_key(name: str) -> str:
    """Case, accents, spaces, punctuation and the word "section" make no difference. A plus does, as in 1600+.

    "Under 1600" is the same as "U1600".
    """
    named = words(re.sub(r"(?i)\bunder(?=\W*[0-9])", "U", name).replace("+", " plus "))
    return "".join([word for word in named if word != "section"] or named)


def full_name(congress: Registration, section: str | None) -> str:
    return f"{congress.name}: {section}"


def following(section: Registration, old: Registration, new: Registration) -> Registration:
    """A section after its congress changes from `old` to `new`. It keeps whatever it had of its own."""
    changes = {key: value for key, value in new if getattr(section, key) == getattr(old, key)}
    if section.pool != old.pool:
        changes = {key: value for key, value in changes.items() if key not in ("coefficient", "max_score")}
    start, end = _days_within(section, old, new)
    return section.model_copy(update=changes | {"name": full_name(new, section.section), "start": start, "end": end})


def _days_within(section: Registration, old: Registration, new: Registration) -> tuple[date, date]:
    """Days of its own stay if they can. Otherwise they move by as much as the congress's start, within its dates."""
    if (section.start, section.end) == (old.start, old.end):
        return new.start, new.end
    is_moved = new.start - old.start == new.end - old.end
    if not is_moved and new.start <= section.start and section.end <= new.end:
        return section.start, section.end
    shift = new.start - old.start
    return min(section.start + shift, new.end), min(section.end + shift, new.end)
