"""Letters with a secret link. They never enter the queue, because no table may hold a link."""

from ledger.accounts import INVITATION_DAYS, RESET_MINUTES, Invitation, Reset
from ledger.notices.outbox import Letter


def invitation_letter(invitation: Invitation, email: str) -> Letter:
    text = (
        "You are invited to the rating desk. Open the link below, and choose a password. "
        f"The link works once, for {INVITATION_DAYS} days. Do not pass it on."
    )
    subject = "Your invitation to the rating desk"
    return Letter("invitation", email, email, invitation.made, subject, text, invitation.link(""))


def reset_letter(reset: Reset, email: str) -> Letter:
    text = (
        "Someone asked for a new password for your account on the rating desk. If it was not you, do nothing: "
        "your password stays as it is.\n\n"
        f"To choose a new one, open the link below. It works once, for at most {RESET_MINUTES} minutes."
    )
    return Letter("reset", email, email, reset.made, "A new password for the rating desk", text, reset.link(""))
