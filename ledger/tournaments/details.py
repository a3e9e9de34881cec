"""What a registration must meet, when it is made and when it is amended."""

import re
from collections.abc import Generator
from datetime import date

from ledger.common.text import clean, listed
from ledger.errors import Refusal
from ledger.events.tournaments import Registration
from ledger.formats.rates_of_play import from_words
from ledger.office import (
    MAX_MATCH_GAMES,
    MAX_SOLVING_SCORE,
    Action,
    Caution,
    Decision,
    require_between,
    require_day,
)
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.rating.methods import method_of
from ledger.rules.calendar import last_day_to_register
from ledger.rules.editions import Edition, PlayingRules
from ledger.tournaments.congresses import SHARED, find_section, full_name, name_key
from ledger.tournaments.rates import limits_the_rate, unsuitable_rate

BEARS_ON_NOTICE = ("pool", "norms", "elite", "abroad")
NO_WAIVER_NEEDED = Caution("The notice is met, so no waiver was recorded.")
MAX_SECTION_NAME = 60


def rules_for(state: State, registration: Registration) -> Edition:
    """The edition in force at the start."""
    pool, book = registration.pool, state.book
    if edition := book.in_force(pool, registration.start):
        return edition
    if not book.editions(pool):
        raise Refusal(f"The rule book {book.name} has no {pool} pool.", cause="no-such-pool")
    raise Refusal(
        f"The rule book {book.name} rates {pool} events from {book.editions(pool)[0].effective}, "
        f"and has no rules for one that starts on {registration.start}."
    )


def checked(state: State, details: Registration) -> Registration:
    require_day(details.start, "start")
    require_day(details.end, "end")
    require_between(details.match_games, 1, MAX_MATCH_GAMES, "match's number of games")
    require_between(details.max_score, 0, MAX_SOLVING_SCORE, "maximum score")
    if details.end < details.start:
        raise Refusal(f"The end, {details.end}, is before the start, {details.start}.")
    if details.host is not None and not re.fullmatch("[A-Za-z]{3}", details.host):
        raise Refusal(f"The host {details.host!r} is not a federation's code of three letters, such as IRL.")
    edition = rules_for(state, details)
    if not (allowed := method_of(edition).coefficients(edition)):
        if details.coefficient is not None or details.max_score is not None:
            raise Refusal("A coefficient and a maximum score are for solving events.", cause="only-for-solving")
    elif details.coefficient is None or not details.max_score:
        raise Refusal(
            "A solving event needs its coefficient, and a maximum score above 0.", cause="solving-figures-missing"
        )
    elif not allowed[0] <= details.coefficient <= allowed[1]:
        lowest, highest = allowed
        raise Refusal(f"The coefficient {details.coefficient} is not between {lowest} and {highest}.")
    texts = {key: getattr(details, key) for key in ("name", "place", "time_control", "series")}
    cleaned = {key: clean(text, key.replace("_", " ")) for key, text in texts.items() if text is not None}
    return details.model_copy(update=cleaned | {"host": details.host and details.host.upper()})


def notice(
    action: Action, registration: Registration, notified: date, waiver: str | None
) -> Generator[Caution, None, str | None]:
    """Refuses a late registration. Returns the sealed reason if the notice had to be waived."""
    edition = rules_for(action.state, registration)
    last_day = last_day_to_register(edition, registration.start, registration.norms, registration.elite)
    if registration.abroad or last_day is None or notified <= last_day:
        if waiver is not None:
            yield NO_WAIVER_NEEDED
        return None
    if waiver is None:
        raise Refusal(
            f"The notice is too short: a start on {registration.start} had to be registered by {last_day}, and this "
            f"is dated {notified}.",
            cause="notice-too-short",
        )
    return action.reason(waiver)


def section_name(text: str) -> str:
    name = clean(text, "section's name", MAX_SECTION_NAME)
    if not name_key(name):
        raise Refusal(f"The section's name {name!r} has no letter or digit.")
    return name


def checked_section(state: State, congress: Tournament, details: Registration, code: str | None = None) -> Registration:
    """`code` is the section's own, once it has one."""
    about, name = congress.now.registration, section_name(details.section or "")
    if (taken := find_section(state, congress.code, name)) and taken.code != code:
        raise Refusal(f"{congress.code} has the section {taken.section} already.", cause="section-exists")
    if differing := [key for key in SHARED if getattr(details, key) != getattr(about, key)]:
        raise Refusal(
            f"A section shares these with its congress: {listed(differing)}.",
            cause="shared-with-congress",
            congress=congress.code,
        )
    if not (about.start <= details.start <= about.end and about.start <= details.end <= about.end):
        raise Refusal(
            f"The section {name} would run from {details.start} to {details.end}, and {congress.code} runs from "
            f"{about.start} to {about.end}. A section is played within the dates of its congress.",
            cause="section-outside-congress",
            congress=congress.code,
        )
    own = checked(state, details.model_copy(update={"name": about.name}))
    return own.model_copy(update={"name": full_name(about, name), "section": name})


def notice_for_section(
    action: Action, congress: Tournament, section: Registration, waiver: str | None
) -> Generator[Caution, None, str | None]:
    """The congress's notice serves. It is judged again only where the section is of a kind that may need more."""
    about = congress.now.registration
    is_alike = all(getattr(section, key) == getattr(about, key) for key in BEARS_ON_NOTICE)
    notified = date.min if is_alike or any(step.waiver for step in congress.story) else congress.story[0].on
    return notice(action, section, notified, waiver)


def cautions(state: State, registration: Registration) -> Decision:
    lists = state.lists(registration.pool)
    if not lists or registration.start < lists[0].date:
        yield Caution(
            f"No {registration.pool} list is in force on {registration.start}. "
            "A report that begins before the earliest list cannot be rated."
        )
    edition, rate = rules_for(state, registration), from_words(registration.time_control or "")
    if not isinstance(edition, PlayingRules):
        return
    if rate:
        yield from map(Caution, unsuitable_rate(edition, registration, rate))
    elif registration.time_control and limits_the_rate(edition):
        yield Caution(
            "The rate of play cannot be read, so it is not checked. Write minutes and increment, as in 90+30."
        )
