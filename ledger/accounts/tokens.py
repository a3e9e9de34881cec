"""The random secrets of invitations and sessions. Only their hashes are stored."""

import secrets
from datetime import UTC, datetime
from hashlib import sha256


def new_token() -> str:
    return secrets.token_hex(24)


def digest(token: str) -> str:
    """A token is too long to guess, so it needs neither a salt nor a slow hash."""
    return sha256(token.encode()).hexdigest()


def stamp(moment: datetime) -> str:
    """As a text that sorts by time."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
