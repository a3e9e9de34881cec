"""Who each player in a report is. Nothing is guessed silently."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ledger.common.text import counted, itemised, some
from ledger.decisions.candidates import Candidates, by_id, by_name
from ledger.decisions.desk import Caution, Desk
from ledger.decisions.players import own_ids
from ledger.decisions.report_warnings import Grave, Listed, Routine
from ledger.errors import Refusal
from ledger.events.details import MatchedBy
from ledger.events.results import GUEST
from ledger.events.tournaments import Registration
from ledger.formats.reports.player_map import Choice, write_map
from ledger.formats.values import Entrant, ReportFile
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind, code_holders

MOST_SHOWN = 500


@dataclass(frozen=True)
class Matching:
    """What staff say about a report's players."""

    # What becomes of one who is not in the register. By rating: a guest if the report rates them, else new.
    unknown: Literal["new", "guest", "by-rating"] | None = None
    ids: IdKind | None = None
    map: Mapping[str, Choice] = field(default_factory=dict)  # by the label that a refusal gave

    def for_unknown(self, entrant: Entrant) -> Choice | None:
        if self.unknown == "by-rating":
            return "guest" if entrant.rating else "new"
        return self.unknown


@dataclass
class Matched:
    """By position among the file's entrants."""

    ids: dict[int, int] = field(default_factory=dict)
    how: dict[int, MatchedBy] = field(default_factory=dict)
    new: dict[int, Player] = field(default_factory=dict)  # not registered yet
    cautions: list[Caution] = field(default_factory=list)

    def settle(self, seat: int, id: int, how: MatchedBy) -> None:
        self.ids[seat], self.how[seat] = id, how


class Unsettled(NamedTuple):
    label: str  # as a map names the player
    entrant: Entrant
    why: str
    is_unknown: bool  # nobody in the register fits, so --add-players or --guests would settle it


class Unmatched(Refusal):
    """The players of a report whom staff have to settle."""

    def __init__(self, players: list[Unsettled]) -> None:
        self.players = players
        faults = [f"line {player.entrant.line}, {label(player.entrant)}: {player.why}" for player in players]
        offered = write_map([(player.label, player.why) for player in players[:MOST_SHOWN]]).replace("\r\n", "\n")
        super().__init__(
            itemised(f"{counted(len(faults), 'player')} in the report could not be matched:", faults, MOST_SHOWN)
            + "\n"
            + _OPTIONS * any(player.is_unknown for player in players)
            + "To settle each one, save the lines below, fill in `id` with a ledger id, `new` or `guest`, and give "
            + "the file with --map.\n\n"
            + offered.lstrip("\ufeff").rstrip()
        )


_OPTIONS = (
    "With --add-players --guests, those who are not in the register play as visitors if the report rates them, and "
    "are registered if not. --add-players alone registers them all, without a rating; --guests alone registers none.\n"
)
_NO_FEDERATIONS = (
    "Most members have another federation in the report than in the register. The column is taken to hold clubs: "
    "it tells no namesakes apart, and no new player is registered with it."
)


def match(
    desk: Desk, registration: Registration, file: ReportFile, seats: Collection[int], matching: Matching
) -> Matched:
    """Raises `Unmatched`."""
    entrants, labels = {seat: file.entrants[seat] for seat in sorted(seats)}, map_labels(file)
    choices = {seat: matching.map[labels[seat]] for seat in entrants if labels[seat] in matching.map}
    matched = Matched()
    if strangers := sorted(matching.map.keys() - set(labels)):
        matched.cautions.append(Caution(f"The map has rows for players who are not in the report: {some(strangers)}."))
    doubts = _by_map(desk, choices, matched)
    unmapped = {seat: entrant for seat, entrant in entrants.items() if seat not in choices}
    doubts |= _take(by_id(desk, unmapped, matching.ids), matched)
    rest = {seat: entrant for seat, entrant in unmapped.items() if seat not in matched.ids and seat not in doubts}
    named = by_name(desk, registration, rest, {id: entrants[seat] for seat, id in matched.ids.items()})
    if not named.has_federations:
        entrants = {seat: entrant._replace(federation=None) for seat, entrant in entrants.items()}
        matched.cautions.append(Caution(_NO_FEDERATIONS))
    doubts |= _take(named, matched)
    unknown = [seat for seat in entrants if seat not in matched.ids and seat not in doubts]
    roles = {seat: choices.get(seat) or matching.for_unknown(entrants[seat]) for seat in unknown}
    doubts |= {seat: "not in the register" for seat, role in roles.items() if role is None}
    if doubts:
        whys = {seat: why + _near_matches(named.alike.get(seat, [])) for seat, why in sorted(doubts.items())}
        raise Unmatched([Unsettled(labels[seat], entrants[seat], why, seat in roles) for seat, why in whys.items()])
    _admit(desk, {seat: entrants[seat] for seat in unknown}, roles, matching.ids, matched)
    _require_distinct(desk, entrants, matched.ids)
    matched.cautions += [caution for caution in _cautions(entrants, matched, named) if caution.items]
    return matched


def label(entrant: Entrant) -> str:
    id = entrant.id or entrant.national_id
    return f"{entrant.name} ({id})" if entrant.name and id else entrant.name or f"id {id}"


def map_labels(file: ReportFile) -> list[str]:
    """By seat, as a map names the players."""
    plain = [label(entrant) for entrant in file.entrants]
    repeats = Counter(plain)
    return [text if repeats[text] == 1 else f"{text} #{seat + 1}" for seat, text in enumerate(plain)]


def _by_map(desk: Desk, choices: Mapping[int, Choice], matched: Matched) -> dict[int, str]:
    """Returns why each seat that must be refused cannot be settled."""
    doubts = {}
    for seat, choice in choices.items():
        if choice in ("new", "guest"):
            continue
        if isinstance(choice, int) and desk.state.players.get(choice):
            matched.settle(seat, choice, "map")
        elif holder := code_holders(desk.state, [str(choice)]).get(str(choice)):
            matched.settle(seat, holder, "map")
        else:
            doubts[seat] = f"the map gives {choice}, which is no player's ledger id or member code"
    return doubts


def _take(candidates: Candidates, matched: Matched) -> dict[int, str]:
    for seat, (id, how) in candidates.found.items():
        matched.settle(seat, id, how)
    matched.cautions += candidates.cautions
    return candidates.doubts


def _admit(
    desk: Desk,
    entrants: Mapping[int, Entrant],
    roles: Mapping[int, Choice | None],
    kind: IdKind | None,
    matched: Matched,
) -> None:
    free_ids = own_ids(desk.state)
    for seat, entrant in entrants.items():
        if roles[seat] == "guest":
            matched.settle(seat, GUEST, "guest")
            continue
        is_free = kind != "fide" and entrant.id and not desk.state.players.get(entrant.id)
        id = entrant.id if is_free and entrant.id else next(free_ids)
        fide_id = entrant.id if kind == "fide" and entrant.id and not desk.state.fide_ids.get(entrant.id) else None
        name = desk.personal(entrant.name, "name")
        matched.new[seat] = Player(
            id, name, entrant.federation, entrant.birth_year, entrant.sex, entrant.title, fide_id
        )
        matched.settle(seat, id, "added")


def _near_matches(alike: Sequence[object]) -> str:
    return f"; near matches: {some(alike, 5, ' or ')}" if alike else ""


def _require_distinct(desk: Desk, entrants: Mapping[int, Entrant], ids: Mapping[int, int]) -> None:
    aliases = survivors(desk.state)
    first_seat: dict[int, int] = {}
    for seat, id in sorted(ids.items()):
        player = aliases.get(id, id)
        if id != GUEST and (other := first_seat.setdefault(player, seat)) != seat:
            both = " and ".join(f"{label(entrants[s])} on line {entrants[s].line}" for s in (other, seat))
            raise Refusal(f"{both} are both player {player}, who can be in a report only once.")


def _cautions(entrants: Mapping[int, Entrant], matched: Matched, named: Candidates) -> Iterator[Listed]:
    def seats(how: MatchedBy) -> list[int]:
        return [seat for seat in entrants if matched.how[seat] == how]

    added = sorted((entrants[seat] for seat in seats("added")), key=lambda entrant: -(entrant.rating or 0))
    yield Grave(
        "Added as unrated, though the report rates them. If they are visitors, use --guests as well:",
        [f"line {e.line}, {label(e)}: {e.rating} in the report" for e in added if e.rating],
    )
    yield Grave(
        "These may be in the register already:",
        [
            f"line {entrants[seat].line}: the {role} {entrants[seat].name} looks like the member {some(alike, 3)}."
            for role, own in (("new player", seats("added")), ("guest", seats("guest")))
            for seat in own
            if (alike := named.alike.get(seat))
        ],
    )
    alone = [f"{named.namesakes[seat]}, by name alone" for seat in seats("name")]
    yield Listed(f"Matched {counted(len(alone), 'player')} without an id or a birth year:", alone)
    with_year = [f"{named.namesakes[seat]}, by name and birth year" for seat in seats("name and birth year")]
    heading = f"Matched {counted(len(with_year), 'player')} without an id:"
    yield Routine(heading, with_year, "players matched by name and birth year")
