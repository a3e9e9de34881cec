"""Who each player in a report is. Nothing is guessed silently."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ledger.common import names
from ledger.common.text import counted, itemised, some
from ledger.decisions.desk import Caution, Desk
from ledger.decisions.lookalikes import Lookalike, lookalikes
from ledger.decisions.players import own_ids
from ledger.errors import Refusal
from ledger.events.results import GUEST
from ledger.formats.reports.player_map import Choice, write_map
from ledger.formats.values import Entrant, ReportFile
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Player
from ledger.projections.state.register import IdKind, holders, two_meanings

MOST_SHOWN = 500


@dataclass(frozen=True)
class Matching:
    """What staff say about a report's players."""

    unknown: Literal["new", "guest"] | None = None  # what becomes of one who is not in the register
    ids: IdKind | None = None
    map: Mapping[str, Choice] = field(default_factory=dict)  # by the label that a refusal gave


@dataclass
class Matched:
    """By position among the file's entrants."""

    ids: dict[int, int] = field(default_factory=dict)
    new: dict[int, Player] = field(default_factory=dict)  # not registered yet
    cautions: list[Caution] = field(default_factory=list)


def match(desk: Desk, file: ReportFile, seats: Collection[int], matching: Matching) -> Matched:
    entrants = {seat: file.entrants[seat] for seat in sorted(seats)}
    labels = _labels(file)
    choices = {seat: matching.map[labels[seat]] for seat in entrants if labels[seat] in matching.map}
    matched = Matched()
    if strangers := sorted(matching.map.keys() - set(labels)):
        matched.cautions.append(Caution(f"The map has rows for players who are not in the report: {some(strangers)}."))
    unsettled = _by_id(desk, entrants, choices, matching.ids, matched)
    rest = {seat: entrant for seat, entrant in entrants.items() if seat not in matched.ids and seat not in unsettled}
    unsettled |= _by_name(desk, rest, choices, matching, matched)
    if unsettled:
        raise _refusal(entrants, labels, dict(sorted(unsettled.items())))
    _require_distinct(desk, entrants, matched.ids)
    return matched


def label(entrant: Entrant) -> str:
    return f"{entrant.name} ({entrant.id})" if entrant.name and entrant.id else entrant.name or f"id {entrant.id}"


def _labels(file: ReportFile) -> list[str]:
    plain = [label(entrant) for entrant in file.entrants]
    repeats = Counter(plain)
    return [text if repeats[text] == 1 else f"{text} #{seat + 1}" for seat, text in enumerate(plain)]


def _by_id(
    desk: Desk, entrants: Mapping[int, Entrant], choices: Mapping[int, Choice], kind: IdKind | None, matched: Matched
) -> dict[int, str]:
    """Returns why each seat that must be refused cannot be settled."""
    numbers = {seat: entrant.id for seat, entrant in entrants.items() if entrant.id and seat not in choices}
    found, unsettled = holders(desk.state, set(numbers.values()), kind), {}
    for seat, number in numbers.items():
        if len(found[number]) == 1:
            matched.ids[seat] = found[number][0]
        elif found[number]:
            unsettled[seat] = f"{two_meanings(number, found[number])}; say which kind the report uses with --ids"
    known_as = desk.names(id for seat, id in matched.ids.items() if entrants[seat].name)
    for seat, id in matched.ids.items():
        if (name := entrants[seat].name) and id in known_as and names.plainly_different(name, known_as[id]):
            matched.cautions.append(
                Caution(f"Line {entrants[seat].line}: the id of {name} belongs to {known_as[id]} ({id}).")
            )
    for seat, choice in choices.items():
        if isinstance(choice, int) and desk.state.players.get(choice):
            matched.ids[seat] = choice
        elif isinstance(choice, int):
            unsettled[seat] = f"the map gives {choice}, which is no player's ledger id"
    return unsettled


def _by_name(
    desk: Desk, entrants: Mapping[int, Entrant], choices: Mapping[int, Choice], matching: Matching, matched: Matched
) -> dict[int, str]:
    aliases, free_ids = survivors(desk.state), own_ids(desk.state)
    seated = {aliases.get(id, id) for id in matched.ids.values()}
    alike = {seat: lookalikes(desk, e.name, e.birth_year) if e.name else [] for seat, e in entrants.items()}
    exact = {
        seat: [other for other in alike[seat] if other.exact and other.id not in seated]
        for seat, entrant in entrants.items()
        if not entrant.id and seat not in choices
    }
    claims = Counter(other.id for others in exact.values() for other in others)
    unsettled, said = {}, []
    for seat, entrant in entrants.items():
        same, choice = exact.get(seat, []), choices.get(seat, matching.unknown)
        if len(same) == 1 and claims[same[0].id] == 1:
            matched.ids[seat] = same[0].id
            said.append(
                f"{same[0]}, by name " + ("and birth year" if entrant.birth_year and same[0].birth_year else "alone")
            )
        elif same or choice is None:
            unsettled[seat] = ("the name is not unique" if same else "not in the register") + _near_matches(alike[seat])
        else:
            if choice == "new":
                free = matching.ids != "fide" and entrant.id and not desk.state.players.get(entrant.id)
                matched.new[seat] = _new_player(
                    desk, entrant, entrant.id if free and entrant.id else next(free_ids), matching.ids
                )
            matched.ids[seat] = matched.new[seat].id if choice == "new" else GUEST
            if alike[seat] and seat not in choices:
                role = "new player" if choice == "new" else "guest"
                matched.cautions.append(
                    Caution(
                        f"Line {entrant.line}: the {role} {entrant.name} looks like the member {some(alike[seat], 3)}."
                    )
                )
    if said:
        matched.cautions.append(
            Caution(itemised(f"Matched {counted(len(said), 'player')} without an id:", said, MOST_SHOWN))
        )
    return unsettled


def _new_player(desk: Desk, entrant: Entrant, id: int, kind: IdKind | None) -> Player:
    fide_id = entrant.id if kind == "fide" and entrant.id and not desk.state.fide_ids.get(entrant.id) else None
    name = desk.personal(entrant.name, "name")
    return Player(id, name, entrant.federation, entrant.birth_year, entrant.sex, entrant.title, fide_id)


def _near_matches(alike: list[Lookalike]) -> str:
    return f"; near matches: {some(alike, 5, ' or ')}" if alike else ""


def _require_distinct(desk: Desk, entrants: Mapping[int, Entrant], ids: Mapping[int, int]) -> None:
    aliases = survivors(desk.state)
    first_seat: dict[int, int] = {}
    for seat, id in sorted(ids.items()):
        player = aliases.get(id, id)
        if id != GUEST and (other := first_seat.setdefault(player, seat)) != seat:
            both = " and ".join(f"{label(entrants[s])} on line {entrants[s].line}" for s in (other, seat))
            raise Refusal(f"{both} are both player {player}, who can be in a report only once.")


def _refusal(entrants: Mapping[int, Entrant], labels: list[str], unsettled: Mapping[int, str]) -> Refusal:
    faults = [f"line {entrants[seat].line}, {label(entrants[seat])}: {why}" for seat, why in unsettled.items()]
    offered = write_map([(labels[seat], why) for seat, why in unsettled.items()][:MOST_SHOWN]).replace("\r\n", "\n")
    return Refusal(
        itemised(f"{counted(len(faults), 'player')} in the report could not be matched:", faults, MOST_SHOWN)
        + "\nRegister them with --add-players, or let them play as visitors with --guests. To settle each one, save"
        + " the lines below, fill in `id` with a ledger id, `new` or `guest`, and give the file with --map.\n\n"
        + offered.lstrip("\ufeff").rstrip()
    )
