"""Passwords, which are stored as Argon2 hashes."""

import secrets
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from ledger.errors import Refusal

SHORTEST_PASSWORD, LONGEST_PASSWORD = 12, 256
# OWASP's parameters for Argon2id, which suit a small server.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_of(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(
            f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters, and this has {len(password)}.",
            cause="password-length",
        )
    return HASHER.hash(_normal(password))


def matches(stored: str | None, password: str) -> bool:
    """It takes as long when no hash is stored, so that the time does not tell whether an address is known."""
    try:
        return HASHER.verify(stored or _unknown(), _normal(password))
    except (VerificationError, InvalidHashError):
        return False


@cache
def _unknown() -> str:
    return HASHER.hash(secrets.token_hex())


def _normal(password: str) -> str:
    """A phone and a computer may encode the same accented letter differently."""
    return unicodedata.normalize("NFKC", password)
