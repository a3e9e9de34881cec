"""Where a file names its players game by game, works out which mentions are one person."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from ledger.common import names
from ledger.common.likeness import name_key
from ledger.formats.faults import Faults, quoted
from ledger.formats.values import Entrant

# One player's ratings on two lists, such as FIDE's and a federation's, are taken to lie within this of each other.
RATINGS_APART = 400
_NO_FEDERATION = (None, "FID", "NON")
_MOST_NAMESAKES = 100
_DETAILS = ("id", "national_id", "name", "rating", "federation", "birth_year", "sex", "title", "team")


def label(entrant: Entrant) -> str:
    return entrant.name or f"player {entrant.id or entrant.national_id}"


def contradictions(one: Entrant, other: Entrant) -> list[str]:
    """The reasons to think that they are two people."""
    found = []
    if one.birth_year and other.birth_year and one.birth_year != other.birth_year:
        found.append(f"born {one.birth_year}, not {other.birth_year}")
    if federations_differ(one.federation, other.federation):
        found.append(f"of {one.federation}, not {other.federation}")
    if one.rating and other.rating and abs(one.rating - other.rating) > RATINGS_APART:
        found.append(f"rated {one.rating}, not {other.rating}")
    return found


def federations_differ(one: str | None, other: str | None) -> bool:
    return one != other and {one, other}.isdisjoint(_NO_FEDERATION)


def seat_players(mentions: Sequence[Entrant], faults: Faults) -> tuple[tuple[Entrant, ...], list[int]]:
    """The entrants in order of first mention, and the seat of each mention."""
    seats = dict.fromkeys(mentions, 0)
    identities = _identities(list(seats), faults)
    seat_of: dict[Hashable, int] = {}
    entrants: list[Entrant] = []
    for mention in seats:
        described = mention[1:]
        seat = seats[mention] = seat_of.setdefault(identities[described], len(entrants))
        if seat == len(entrants):
            entrants.append(mention)
        elif described != entrants[seat][1:]:
            _check_alike(entrants[seat], mention, faults)
            entrants[seat] = _filled(entrants[seat], mention)
    return tuple(entrants), [seats[mention] for mention in mentions]


def _identities(mentions: Sequence[Entrant], faults: Faults) -> dict[Hashable, Hashable]:
    """For each way in which the file describes someone, who that is. The fullest descriptions are settled first."""
    first_mentions = {mention[1:]: mention for mention in reversed(mentions)}
    namesakes: defaultdict[tuple[str, ...], dict[Hashable, Entrant]] = defaultdict(dict)
    identities: dict[Hashable, Hashable] = {}
    for mention in sorted(first_mentions.values(), key=_vagueness):
        known = namesakes[name_key(mention.name or "")]
        who = identities[mention[1:]] = mention.id or mention.national_id or _by_name(mention, known, faults)
        if mention.name and len(known) < _MOST_NAMESAKES:
            known[who] = _filled(known.get(who, mention), mention)
    return identities


def _vagueness(mention: Entrant) -> tuple[bool, int, int]:
    evidence = mention.birth_year, mention.federation, mention.rating
    return not (mention.id or mention.national_id), evidence.count(None), mention.line


def _by_name(mention: Entrant, namesakes: dict[Hashable, Entrant], faults: Faults) -> Hashable:
    fitting = [who for who, other in namesakes.items() if not contradictions(mention, other)]
    place = mention.line, mention.name
    if not fitting:
        if other := next(iter(namesakes.values()), None):
            why = " and ".join(contradictions(mention, other))
            faults.warn(f"This is taken as another player than the one on line {other.line}: {why}.", *place)
        return mention
    ids = [namesakes[who].id or namesakes[who].national_id for who in fitting]
    if len(fitting) > 1 and all(ids):
        faults.error(f"The id is missing, and both {ids[0]} and {ids[1]} have this name.", *place)
    elif len(fitting) > 1:
        lines = " and ".join(str(namesakes[who].line) for who in fitting[:2])
        faults.error(f"The two players on lines {lines} have this name. Give an id or a birth year here.", *place)
    elif ids[0]:
        faults.warn_once(f"The id is missing, and is taken as {ids[0]} from another game.", *place)
    return fitting[0]


def _check_alike(first: Entrant, later: Entrant, faults: Faults) -> None:
    id = later.id or later.national_id
    if id and first.name and later.name and names.plainly_different(first.name, later.name):
        message = f"The id {id} is {quoted(later.name)} here, but {quoted(first.name)} on line {first.line}."
        faults.warn_once(message, later.line, later.name)
    if first.birth_year and later.birth_year and first.birth_year != later.birth_year:
        message = f"The id {id} is born {later.birth_year} here, but {first.birth_year} on line {first.line}."
        faults.warn_once(message, later.line, later.name)
    if first.rating and later.rating and first.rating != later.rating:
        message = f"The player's rating differs from the first one given, {first.rating} (line {first.line})."
        faults.warn_once(f"{message} That one is kept.", later.line, label(first))


def _filled(first: Entrant, later: Entrant) -> Entrant:
    """The first mention stands, and later ones fill its gaps."""
    gaps = {detail: getattr(later, detail) for detail in _DETAILS if getattr(first, detail) is None}
    return first._replace(**gaps)
