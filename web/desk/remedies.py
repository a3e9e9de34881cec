"""What to do on the desk about each cause that the library gives. Without a remedy, the message stands alone.

A name in braces is one of the cause's facts. No remedy names a command or an option.
"""

from typing import Any

from ledger.messages import with_remedies

REMEDIES = {
    # Accounts
    "password-length": "Three or four unrelated words make a good one.",
    "sign-in-failed": "If you have lost your password or your phone, ask the rating officer for a new invitation.",
    "invitation-not-valid": "If you have already chosen a password, sign in. If not, ask for a new invitation.",
    "email-taken": "If they need a new link, open their page under People.",
    "has-an-account": "If they need a new link, open their page under People.",
    "no-longer-an-officer": "A chairman can appoint them again.",
    "account-disabled": "Ask the rating officer for a new invitation.",
    "wrong-code": "Type the six digits that the app shows now, and check that the phone's clock is right.",
    # Tournaments
    "notice-too-short": "Only a chairman can waive the notice.",
    "event-registered-already": (
        "If it is yours but is not among your events, ask the rating officer for it. If this is another event, give "
        "it a name of its own."
    ),
    "only-for-solving": "Leave them empty.",
    "pool-fixed-by-cutoff": "An officer must first put that list on hold.",
    "section-outside-congress": "If the congress is longer, amend its dates first.",
    "shared-with-congress": "Amend {congress} to change that for every section.",
    "congress-not-in-good-standing": "That must be settled first, on the page of {congress}.",
    # Reports
    # Players
    # Lists
    # Appeals and complaints
    # Norms and titles
    "title-still-conditional": "If the rating was reached elsewhere, tick this box.",
    "not-a-direct-title": "Leave this box empty.",
    "title-conditional": "It appears under Titles when the rating is reached. Then award it again.",
    "norm-rate-unknown": "Amend the event to give it.",
    "norm-host-unknown": "Amend the event to give it.",
    "norm-without-dates": "If it was met, tick the box about days with one round.",
    # The record
    "damaged-record": "Tell whoever runs the server.",
    "list-unproven": "Tell whoever runs the server.",
    "lists-not-reproduced": "Tell the chairman, and whoever runs the server.",
}


def worded(said: object) -> str:
    """A text or an error, with the remedy after each message in it."""
    return with_remedies(said, _remedy)


def _remedy(cause: str, facts: dict[str, Any]) -> str:
    return REMEDIES.get(cause, "").format_map(facts)
