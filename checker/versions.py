"""What a later release may have written, and this checker cannot judge."""

from checker.conduct import EVENTS
from checker.entries import Entry

LATEST_ARITHMETIC = 2
LATEST_DIGEST_VERSION = 1
METHODS = {"elo", "regression", "proportional", "us-chess", "irish"}


def too_new(entry: Entry) -> str | None:
    """What this checker does not know of an entry, in words."""
    if entry.type not in EVENTS:
        return f"entries of the type {entry.type}"
    if entry.version > EVENTS[entry.type][0]:
        return f"version {entry.version} of {entry.type}"
    if entry.type == "rules.adopted" and (unknown := _methods(entry.body.get("book")) - METHODS):
        return f"the rating method {min(unknown)}"
    if entry.type == "list.published":
        if _is_after(arithmetic := entry.body.get("engine"), LATEST_ARITHMETIC):
            return f"version {arithmetic} of the arithmetic"
        if _is_after(digest_version := entry.body.get("digest_version"), LATEST_DIGEST_VERSION):
            return f"version {digest_version} of a list's digest"
    return None


def _methods(book: object) -> set[str]:
    """A book that makes no sense is reported where it is read."""
    pools = [pool for pool in book.values() if isinstance(pool, list)] if isinstance(book, dict) else []
    named = (edition.get("method") for pool in pools for edition in pool if isinstance(edition, dict))
    return {method for method in named if isinstance(method, str)}


def _is_after(version: object, latest: int) -> bool:
    return isinstance(version, int) and version > latest
