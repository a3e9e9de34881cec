"""Where a file names its players game by game, works out which mentions are one person."""

from collections.abc import Sequence

from ledger.common.text import words
from ledger.formats.faults import Faults, quoted
from ledger.formats.values import Entrant

_DETAILS = ("name", "rating", "federation", "birth_year", "sex", "title", "team")


def label(entrant: Entrant) -> str:
    return entrant.name or f"player {entrant.id}"


def seat_players(mentions: Sequence[Entrant], faults: Faults) -> tuple[tuple[Entrant, ...], list[int]]:
    """The entrants in order of first mention, and the seat of each mention."""
    ids_by_name: dict[str, set[int]] = {}
    for mention in mentions:
        if mention.id and mention.name:
            ids_by_name.setdefault(_spelling(mention.name), set()).add(mention.id)
    seat_of: dict[int | str, int] = {}
    entrants: list[Entrant] = []
    seats = []
    for mention in mentions:
        identity = mention.id or _identity_by_name(mention, ids_by_name, faults)
        seats.append(seat := seat_of.setdefault(identity, len(entrants)))
        if seat == len(entrants):
            entrants.append(mention)
        else:
            entrants[seat] = _merged(entrants[seat], mention, faults)
    return tuple(entrants), seats


def _spelling(name: str) -> str:
    return " ".join(name.casefold().replace(",", " ").split())


def _identity_by_name(mention: Entrant, ids_by_name: dict[str, set[int]], faults: Faults) -> int | str:
    spelling = _spelling(mention.name or "")
    ids = sorted(ids_by_name.get(spelling, ()))
    if len(ids) == 1:
        faults.warn_once(f"The id is missing, and is taken as {ids[0]} from another game.", mention.line, mention.name)
        return ids[0]
    if ids:
        faults.error(f"The id is missing, and both {ids[0]} and {ids[1]} have this name.", mention.line, mention.name)
    return spelling


def _merged(first: Entrant, later: Entrant, faults: Faults) -> Entrant:
    """The first mention stands, and later ones fill its gaps."""
    if first.name and later.name and first.name != later.name and set(words(first.name)).isdisjoint(words(later.name)):
        message = f"The id {later.id} is {quoted(later.name)} here, but {quoted(first.name)} on line {first.line}."
        faults.warn_once(message, later.line, later.name)
    if first.rating and later.rating and first.rating != later.rating:
        message = f"The player's rating differs from the first one given, {first.rating} (line {first.line})."
        faults.warn_once(f"{message} That one is kept.", later.line, label(first))
    gaps = {
        detail: value
        for detail in ("id", *_DETAILS)
        if getattr(first, detail) is None and (value := getattr(later, detail)) is not None
    }
    return first._replace(**gaps) if gaps else first
