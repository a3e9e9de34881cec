"""A decision on a congress is also recorded for each section that it reaches."""

from ledger.common.text import listed
from ledger.events.tournaments import TournamentDecided, TournamentReinstated
from ledger.office import Action, Decision, Note
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State
from ledger.tournaments.congresses import sections_of
from ledger.tournaments.copies import warn_of_copies
from ledger.tournaments.steps import Told, outlook, respect_the_appeal, tournament_open_to


def sections_follow(action: Action, code: str, step: str) -> Decision:
    """For a congress that has just been rejected, declined or cancelled. `step` is a key of `OPEN_WHEN`."""
    state, outlooks = action.state, list[Told]()
    sections = [section for section in sections_of(state, code) if section.now.approval == "good"]
    for section in sections:
        tournament_open_to(action, section.code, step)
        respect_the_appeal(action, section, "upheld", "a decision against its congress")
        decision = state.event(state.tournament(code).story[-1].seq, TournamentDecided)
        yield decision.model_copy(update={"code": section.code})
        outlooks += outlook(action, section.code)
    if sections:
        yield Note(f"That includes {_named(sections)}.")
    yield from dict.fromkeys(outlooks)


def sections_return(action: Action, congress: Tournament, reason: str) -> Decision:
    """For a congress that is in good standing again, as it was just before that."""
    sections, outlooks = out_with(action.state, congress), list[Told]()
    for section in sections:
        tournament_open_to(action, section.code, "reinstate")
        yield TournamentReinstated(code=section.code, reason=action.reason(reason))
        outlooks += outlook(action, section.code)
    if sections:
        yield Note(f"That includes {_named(sections)}.")
    for other in sections_of(action.state, congress.code):
        if other.now.approval != "good":
            yield Note(f"The section {other.section} stays {other.status}, as that was decided for it alone.")
    yield from warn_of_copies(action.state, action.state.tournaments_coded(section.code for section in sections))
    yield from dict.fromkeys(outlooks)


def out_with(state: State, congress: Tournament) -> list[Tournament]:
    """The sections that are out of good standing only because their congress is."""
    decision, sections = congress.now.decision, sections_of(state, congress.code)
    return [s for s in sections if decision and s.now.decision and s.now.decision.seq > decision.seq]


def _named(sections: list[Tournament]) -> str:
    return f"the section{'s' * (len(sections) > 1)} {listed([section.section for section in sections])}"
