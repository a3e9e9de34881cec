"""The checks made before any step in a tournament's life, and the notes on which list the step affects."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from ledger.errors import Refusal
from ledger.events.tournaments import Registration
from ledger.office import Action, Caution, Decision, Note, correction_outlook, require_power
from ledger.projections.state.lifecycle import Tournament, describe
from ledger.projections.state.state import State
from ledger.projections.state.which_list import coming_lists, cutoff, list_for, list_that_misses_a_change
from ledger.rules.calendar import closing_date
from ledger.tournaments.congresses import congress_of, sections_of

Told = Note | Caution


def tournament_open_to(action: Action, code: str, step: str) -> Tournament:
    """`step` is a key of `OPEN_WHEN`."""
    tournament = action.state.tournament(code)
    if _is_closed_by_congress(action.state, tournament, step):
        require_congress_in_good_standing(action.state, tournament)
    if step not in tournament.open_steps:
        raise _not_open(action.state, tournament, step)
    last = tournament.story[-1].on
    if action.on < last:
        raise Refusal(
            f"Within a tournament dates never go backwards: {tournament.code} has an entry of {last}, "
            f"and this one is dated {action.on}.",
            cause="dated-backwards",
        )
    return tournament


def open_steps(state: State, tournament: Tournament) -> list[str]:
    return [step for step in tournament.open_steps if not _is_closed_by_congress(state, tournament, step)]


def require_congress_in_good_standing(state: State, tournament: Tournament) -> None:
    """A section is never in better standing than its congress."""
    congress = congress_of(state, tournament.code)
    if tournament.congress and congress.now.approval != "good":
        raise Refusal(
            f"{tournament.code} is a section of {congress.code}, which is {describe(congress)}.",
            cause="congress-not-in-good-standing",
            congress=congress.code,
        )


def _is_closed_by_congress(state: State, tournament: Tournament, step: str) -> bool:
    approval = state.tournament(tournament.congress).now.approval if tournament.congress else "good"
    if approval == "cancelled":
        return step in ("reinstate", "lodge-appeal", "submit-report", "amend")
    return approval != "good" and step in ("reinstate", "lodge-appeal")


def _not_open(state: State, tournament: Tournament, step: str) -> Refusal:
    """Where the step is open to a section of the tournament, that was probably meant."""
    meant = [section for section in sections_of(state, tournament.code) if step in open_steps(state, section)]
    if meant and step not in ("reject", "cancel"):
        sections = "; ".join(f"{section.section} is {describe(section)}" for section in meant)
        return Refusal(f"This step is open only to a section of {tournament.code}: {sections}.", cause="section-needed")
    return Refusal(
        f"{tournament.code} is {describe(tournament)}, so this step is not open to it.",
        cause="step-not-open",
        step=step,
        open_steps=open_steps(state, tournament),
    )


def respect_the_appeal(
    action: Action, tournament: Tournament, outcome: Literal["upheld", "dismissed"], act: str
) -> None:
    """For an act that goes against the tournament's appeal, if it had that outcome, or against its congress's."""
    for heard in tournament, congress_of(action.state, tournament.code):
        if (ruling := heard.ruling) and ruling.type == f"appeal.{outcome}":
            particulars = f" for {heard.code}, which {ruling.by} {outcome} on {ruling.on}, by {act}"
            require_power(action.state, action.by, "go against the appeal", particulars)


def outlook(action: Action, code: str, since: int = 0) -> Iterator[Told]:
    """Say which list the step just taken will show on. With `since`, it concerns only the parts after that event."""
    tournament = action.state.tournament(code)
    yield from correction_outlook(action)
    waiting = [part for part in tournament.waiting if part.seq > since]
    if overdue := list_that_misses_a_change(action.state, tournament):
        yield Caution(
            f"The unpublished list of {overdue} is past its cutoff, so it rates {tournament.code} as it stood before, "
            "and this follows as a correction.",
            cause="step-past-cutoff",
        )
    elif waiting and tournament.now.approval != "good":
        yield Note(f"Its report waits, because {tournament.code} is {describe(tournament)}.")
    elif waiting and (day := list_for(action.state, tournament, max(waiting, key=lambda p: p.through or date.max))):
        which = "The latest card" if waiting[1:] and waiting[-1].match else "It"
        yield Note(f"{which} will be rated on the list of {day}.")


def dated_too_late(action: Action, registration: Registration, end: date) -> Decision:
    """Warn where an entry misses unpublished lists because it is dated today, and not on its own day."""
    state, pool = action.state, registration.pool
    if action.on != action.today or action.on <= end:
        return
    for day in coming_lists(state, pool):
        edition = state.book.in_force(pool, day)
        if action.on < cutoff(state, pool, day):
            return
        if edition and end <= closing_date(edition, day, registration.official):
            yield Caution(
                f"This is dated today, {action.on}, so it misses the unpublished list of {day}.",
                cause="entry-dated-today",
            )
            return
