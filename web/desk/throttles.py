"""How often a visitor may try. The counts are in memory, and start again with the server."""

from ipaddress import ip_network

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import Request

# One visitor's guesses soon stop, and do not lock out the account's owner, who comes from another address.
TRIES_OF_A_VISITOR_AT_AN_ACCOUNT = parse("5 per 15 minutes")
TRIES_AT_AN_ACCOUNT = parse("25 per 15 minutes")
TRIES_OF_A_VISITOR = parse("50 per 15 minutes")
INVITATIONS = parse("60 per 15 minutes")
RESETS_OF_AN_ADDRESS, RESETS_BY_A_VISITOR = parse("3 per hour"), parse("10 per hour")
UPLOADS = parse("40 per 15 minutes")
TOO_MANY_TRIES = "There have been too many tries. Wait 15 minutes, and try again."
TOO_MANY_RESETS = "Too many links have been asked for. Use the latest that arrived, or try again in an hour."


class Throttles:
    def __init__(self) -> None:
        self._counts = MovingWindowRateLimiter(MemoryStorage())

    def may_try(self, visitor: str, account: str) -> bool:
        """Counts a try at a password or a link before it is checked, so that tries at the same moment count too."""
        return (
            self._counts.hit(TRIES_OF_A_VISITOR, "visitor", visitor)
            and self._counts.hit(TRIES_OF_A_VISITOR_AT_AN_ACCOUNT, "both", visitor, account)
            and self._counts.hit(TRIES_AT_AN_ACCOUNT, "account", account)
        )

    def succeeded(self, visitor: str, account: str) -> None:
        self._counts.clear(TRIES_OF_A_VISITOR_AT_AN_ACCOUNT, "both", visitor, account)

    def may_open_a_link(self, visitor: str) -> bool:
        return self._counts.hit(TRIES_OF_A_VISITOR, "link", visitor)

    def may_ask_for_reset(self, visitor: str, email: str) -> bool:
        """An unknown address counts like a known one."""
        is_allowed = self._counts.hit(RESETS_BY_A_VISITOR, "reset by", visitor)
        return is_allowed and self._counts.hit(RESETS_OF_AN_ADDRESS, "reset of", email)

    def may_invite(self, account: str) -> bool:
        return self._counts.hit(INVITATIONS, "invitation", account)

    def may_upload(self, sender: str) -> bool:
        return self._counts.hit(UPLOADS, "upload", sender)


def visitor_of(request: Request) -> str:
    """The visitor's address. With IPv6 one visitor has a whole network of addresses."""
    host = request.client.host if request.client else ""
    try:
        return str(ip_network(f"{host}/64", strict=False)) if ":" in host and "." not in host else host
    except ValueError:
        return host
