"""The public ground for a rejection or a refusal to rate. The reason beside it stays private."""

from ledger.events.tournaments import Ground, TournamentDecided, TournamentRefused
from ledger.projections.state.lifecycle import Tournament
from ledger.projections.state.state import State

# Each completes the words "The ground is".
GROUNDS: dict[Ground, str] = {
    "notice": "the notice that was given of the event",
    "rate-of-play": "the rate of play",
    "venue": "the venue or the playing conditions",
    "report": "the report of the results",
    "conduct": "the conduct of the event",
    "other": "another matter, which is not public",
}


def ground_of(state: State, tournament: Tournament) -> Ground | None:
    """While it is rejected or declined, if a ground was given."""
    decision = tournament.now.decision
    event = state.event(decision.seq, TournamentDecided) if decision else None
    return event.ground if isinstance(event, TournamentRefused) else None


def ground_in_words(ground: Ground | None) -> str:
    return f"The ground is {GROUNDS[ground]}." if ground else "No ground was made public."
