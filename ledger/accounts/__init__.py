"""How people prove who they are on the desk. Their powers are events, and belong to `office`."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.accounts.authenticators import (
        add_authenticator,
        authenticator_address,
        new_authenticator_secret,
        remove_authenticator,
    )
    from ledger.accounts.closing import disable, erase
    from ledger.accounts.holders import Person, act_of_managing, checked_email, email_key, people, person, with_email
    from ledger.accounts.invitations import INVITATION_DAYS, Invitation, accept, invite, invite_again, invited
    from ledger.accounts.passwords import SHORTEST_PASSWORD
    from ledger.accounts.resets import RESET_MINUTES, Reset, Resets
    from ledger.accounts.sessions import change_password, sign_in, sign_out, signed_in
    from ledger.accounts.tokens import new_token
else:
    __getattr__ = on_first_use(__name__, __file__)
