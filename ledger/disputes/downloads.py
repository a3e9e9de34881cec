"""The evidence that the desk keeps. `about` is a tournament's code for its appeals, or a complaint's number."""

from ledger.events.base import Event
from ledger.events.tournaments import AppealArgued, Evidence
from ledger.formats.files import Upload
from ledger.office import is_kept, kept_file, require_account_may
from ledger.projections.state.view import View


def kept_evidence(view: View, account: str, about: str | int) -> set[str]:
    """The SHA-256 of each file that can be downloaded. One that was named at the command line cannot."""
    return {item.file for item in _evidence(view, account, about) if is_kept(view, item)}


def evidence_file(view: View, account: str, about: str | int, sha256: str) -> Upload:
    """For staff and, of an appeal, the tournament's organisers. Serve it only as a download."""
    return kept_file(view, _evidence(view, account, about), sha256)


def _evidence(view: View, account: str, about: str | int) -> list[Evidence]:
    state = view.state
    if isinstance(about, int):
        require_account_may(state, account, "handle a complaint")
        complaint = state.complaints.get(about)
        entered = filter(None, [complaint.about, complaint.decision] if complaint else [])
        return [item for event in entered for item in event.evidence]
    require_account_may(state, account, "see an event", about)
    events = (state.event(step.seq, Event) for step in state.tournament(about).story if step.type.startswith("appeal."))
    return [item for event in events if isinstance(event, AppealArgued) for item in event.evidence]
