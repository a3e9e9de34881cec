"""Registering a tournament, and staff's decisions on it."""

import re
from collections.abc import Generator, Mapping
from datetime import date
from typing import Any

from ledger.common.text import clean
from ledger.errors import Refusal
from ledger.events import tournaments as events
from ledger.events.results import ResultsReported, Scoresheet
from ledger.events.tournaments import Registration
from ledger.formats.rates_of_play import from_words
from ledger.office import (
    MAX_MATCH_GAMES,
    MAX_SOLVING_SCORE,
    Action,
    Caution,
    Decision,
    Note,
    require_between,
    require_day,
)
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.which_list import overdue_lists
from ledger.rating.methods import method_of
from ledger.rules.calendar import last_day_to_register
from ledger.rules.editions import Edition, PlayingRules
from ledger.tournaments.copies import warn_of_copies
from ledger.tournaments.history_only import require_same_answer
from ledger.tournaments.rates import limits_the_rate, unsuitable_rate
from ledger.tournaments.steps import dated_too_late, outlook, respect_the_appeal, tournament_open_to

CODE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
BEARS_ON_RATING = ("pool", "start", "end", "system")
BEARS_ON_NOTICE = ("pool", "norms", "elite", "abroad")
NO_WAIVER_NEEDED = Caution("The notice is met, so no waiver was recorded.")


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
    people = {"organiser": action.personal(organiser, "organiser"), "arbiter": action.personal(arbiter, "arbiter")}
    registration = _checked(action.state, details).model_copy(update=people)
    sealed_waiver = yield from _notice(action, registration, action.on, waiver)
    yield events.TournamentRegistered(code=code, registration=registration, waiver=sealed_waiver)
    yield Note(f"Registered {code}: {registration.name}, {registration.start} to {registration.end}.")
    yield from dated_too_late(action, registration, registration.end)
    yield from _before_the_lists(action.state, registration)
    yield from _rate_of_play(action.state, registration)


def amend(
    action: Action, code: str, changes: Mapping[str, Any], reason: str | None = None, waive_notice: bool = False
) -> Decision:
    """`changes` are fields of the registration, with the organiser and the arbiter in plain text."""
    tournament = tournament_open_to(action, code, "amend")
    old = tournament.now.registration
    details = {**dict(old), **changes}
    for role in changes.keys() & {"organiser", "arbiter"}:
        same = changes[role] is not None and changes[role] == action.texts.get(getattr(old, role))
        details[role] = getattr(old, role) if same else action.personal(changes[role], role)
    new = _checked(action.state, Registration(**details))
    if new == old:
        yield Note(f"{tournament.code} is already registered like that. Nothing changed.")
        return
    if tournament.now.parts and any(getattr(new, key) != getattr(old, key) for key in BEARS_ON_RATING):
        respect_the_appeal(action, tournament, "upheld", "changing its pool, dates or system")
    if new.pool != old.pool:
        _require_not_taken(action, tournament)
    yield from _fits_the_reports(action.state, tournament, new)
    require_same_answer(action.state, tournament, new)
    waiver = None
    if new.start < old.start or any(getattr(new, key) != getattr(old, key) for key in BEARS_ON_NOTICE):
        notified = action.on if new.start < old.start else tournament.story[0].on
        waiver = yield from _notice(action, new, notified, (reason or "") if waive_notice else None)
    yield events.TournamentAmended(
        code=tournament.code, registration=new, waiver=waiver, reason=action.optional_reason(reason)
    )
    yield Note(f"Amended {tournament.code}: {', '.join(key for key, value in new if value != getattr(old, key))}.")
    yield from _before_the_lists(action.state, new)
    yield from _rate_of_play(action.state, new)
    yield from outlook(action, code)


def reject(action: Action, code: str, reason: str) -> Decision:
    code = tournament_open_to(action, code, "reject").code
    respect_the_appeal(action, action.state.tournament(code), "upheld", "rejecting it")
    yield events.TournamentRejected(code=code, reason=action.reason(reason))
    yield Note(f"Rejected {code}. It will not be rated unless it is reinstated or an appeal is upheld.")
    yield from outlook(action, code)


def decline(action: Action, code: str, reason: str) -> Decision:
    code = tournament_open_to(action, code, "decline").code
    respect_the_appeal(action, action.state.tournament(code), "upheld", "declining it")
    yield events.TournamentDeclined(code=code, reason=action.reason(reason))
    yield Note(f"Declined to rate {code}.")
    yield from outlook(action, code)


def reinstate(action: Action, code: str, reason: str) -> Decision:
    tournament = tournament_open_to(action, code, "reinstate")
    respect_the_appeal(action, tournament, "dismissed", "reinstating it")
    yield events.TournamentReinstated(code=tournament.code, reason=action.reason(reason))
    yield Note(f"Reinstated {tournament.code}." + " That ends the open appeal." * (tournament.now.appeal == "open"))
    yield from warn_of_copies(action.state, [action.state.tournament(code)])
    yield from outlook(action, code)


def cancel(action: Action, code: str, reason: str | None = None) -> Decision:
    code = tournament_open_to(action, code, "cancel").code
    respect_the_appeal(action, action.state.tournament(code), "upheld", "cancelling it")
    yield events.TournamentCancelled(code=code, reason=action.optional_reason(reason))
    yield Note(f"Cancelled {code}.")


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


def _checked(state: State, details: Registration) -> Registration:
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


def _notice(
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


def _before_the_lists(state: State, registration: Registration) -> Decision:
    lists = state.lists(registration.pool)
    if not lists or registration.start < lists[0].date:
        yield Caution(
            f"No {registration.pool} list is in force on {registration.start}. It cannot be rated without one."
        )


def _rate_of_play(state: State, registration: Registration) -> Decision:
    edition, rate = rules_for(state, registration), from_words(registration.time_control or "")
    if not isinstance(edition, PlayingRules):
        return
    if rate:
        yield from map(Caution, unsuitable_rate(edition, registration, rate))
    elif registration.time_control and limits_the_rate(edition):
        yield Caution(
            "The rate of play cannot be read, so it is not checked. Write minutes and increment, as in 90+30."
        )
