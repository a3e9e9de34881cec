"""Adding and removing an authenticator app. Whoever has lost the phone gets a new invitation, which removes it too."""

import re

import pyotp
from sqlalchemy import Connection

from ledger.accounts.one_time_codes import step_of
from ledger.accounts.sessions import Session, change_as, end_access, proven, set_login, start_session
from ledger.errors import Refusal
from ledger.messages import Message
from ledger.office import BaseLedger

WRONG_CODE = Message("This code is wrong, or too old.", cause="wrong-code")


def new_authenticator_secret(shown: str = "") -> str:
    """The one already shown, if it is of our making, so that it need not be scanned again after a refusal."""
    return shown if re.fullmatch("[A-Z2-7]{32}", shown) else pyotp.random_base32()


def authenticator_address(secret: str, email: str, federation: str) -> str:
    """What the QR code holds. An app would take a colon for the end of the federation's name."""
    return pyotp.TOTP(secret).provisioning_uri(name=email, issuer_name=federation.replace(":", ""))


def add_authenticator(ledger: BaseLedger, id: str, password: str, secret: str, code: str) -> Session:
    """The code shows that the app has the secret. Sessions that began without a code end, and a new one starts."""
    login, session = proven(ledger, id, password), Session(id)
    if login.authenticator:
        raise Refusal("You already have an authenticator app. Remove it first.")
    if (step := step_of(secret, code, ledger.clock())) is None:
        raise Refusal(WRONG_CODE)

    def add(tables: Connection) -> None:
        set_login(tables, id, authenticator=secret, last_step=step)
        end_access(tables, id)
        start_session(tables, session, ledger.clock())

    change_as(ledger, login, add)
    return session


def remove_authenticator(ledger: BaseLedger, id: str, password: str, code: str) -> None:
    login = proven(ledger, id, password)
    if login.authenticator and step_of(login.authenticator, code, ledger.clock()) is None:
        raise Refusal(WRONG_CODE)
    change_as(ledger, login, lambda tables: set_login(tables, id, authenticator="", last_step=0))
