"""Registrations are recorded at once, so an officer looks at them afterwards."""

from dataclasses import dataclass
from datetime import timedelta

from ledger.office import author_name
from ledger.projections.state.view import View
from ledger.tournaments import TournamentSummary, summary

NEW_FOR_DAYS = 31


@dataclass(frozen=True)
class NewRegistration:
    event: TournamentSummary
    by: str


def new_registrations(view: View) -> list[NewRegistration]:
    """Those in good standing that have no results yet, the latest first. A congress stands for its sections."""
    since = view.today - timedelta(NEW_FOR_DAYS)
    events = view.state.tournaments_coded(each.event_code for each in view.state.unsettled_tournaments())
    new = [each for each in events if each.story[0].on >= since and each.status == "registered"]
    new.sort(key=lambda each: -each.story[0].seq)
    return [NewRegistration(summary(view, each), author_name(view, each.story[0].by)) for each in new]
