"""The files of evidence that the desk keeps, for those who may see them."""

from ledger.events.base import Event
from ledger.events.tournaments import AppealArgued
from ledger.formats.files import Upload
from ledger.office import kept_file, require_account_may
from ledger.projections.state.view import View


def appeal_evidence(view: View, account: str, code: str, sha256: str) -> Upload:
    """A file from any appeal for the tournament, for staff and its own organisers. Serve it only as a download."""
    require_account_may(view.state, account, "see an event", code)
    steps = (step for step in view.state.tournament(code).story if step.type.startswith("appeal."))
    events = (view.state.event(step.seq, Event) for step in steps)
    return kept_file(view, (item for e in events if isinstance(e, AppealArgued) for item in e.evidence), sha256)


def complaint_evidence(view: View, account: str, number: int, sha256: str) -> Upload:
    """A file from a complaint, for staff. Serve it only as a download."""
    require_account_may(view.state, account, "handle a complaint")
    complaint = view.state.complaints.get(number)
    events = filter(None, [complaint.about, complaint.decision] if complaint else [])
    return kept_file(view, (item for event in events for item in event.evidence), sha256)
