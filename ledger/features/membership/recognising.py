"""Who each row of a membership sheet is. Where two people fit, the row is a fault and never a guess."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger.common import names
from ledger.common.text import some
from ledger.decisions.lookalikes import lookalikes
from ledger.features.membership.details import membership
from ledger.formats.faults import BadValue
from ledger.formats.lists.members import MemberRow
from ledger.formats.values import Fault
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import OWN_IDS
from ledger.projections.state.view import View

# What a row may find its player by, with the words for each.
KEYS = {"id": "id", "member_code": "member code", "fide_id": "FIDE id"}


@dataclass
class Recognised:
    known: dict[MemberRow, int] = field(default_factory=dict)  # the id that survives any merge
    new: list[MemberRow] = field(default_factory=list)
    by_name: list[MemberRow] = field(default_factory=list)  # those of the known whom no id or code found
    faults: list[Fault] = field(default_factory=list)

    def refuse(self, row: MemberRow, why: object) -> None:
        self.faults.append(Fault(str(why), row.line, row.name))


def recognise(view: View, rows: Sequence[MemberRow]) -> Recognised:
    found, unknown = Recognised(), []
    holders = _holders(view, rows)
    known_as = view.names(id for held in holders.values() for id in held.values())
    for row in _without_repeats(rows, found):
        try:
            if id := _by_keys(view, row, holders[row], known_as):
                found.known[row] = id
            else:
                unknown.append(row)
        except BadValue as fault:
            found.refuse(row, fault)
    taken = set(found.known.values())
    for row in unknown:
        try:
            if id := _by_name(view, row, taken):
                found.known[row] = id
                found.by_name.append(row)
            else:
                found.new.append(row)
        except BadValue as fault:
            found.refuse(row, fault)
    _refuse_shared_players(found)
    _refuse_new_namesakes(found)
    return found


def _without_repeats(rows: Sequence[MemberRow], found: Recognised) -> list[MemberRow]:
    lines = defaultdict(list)
    for row in rows:
        for key in _keys(row):
            lines[key].append(row.line)
    single = []
    for row in rows:
        if repeated := [key for key in _keys(row) if len(lines[key]) > 1]:
            what, value = repeated[0]
            found.refuse(row, f"The {KEYS[what]} {value} is on the lines {some(lines[what, value], separator=', ')}.")
        else:
            single.append(row)
    return single


def _keys(row: MemberRow) -> list[tuple[str, int | str]]:
    return [(key, value) for key in KEYS if (value := getattr(row, key))]


def _holders(view: View, rows: Sequence[MemberRow]) -> dict[MemberRow, dict[str, int]]:
    """For each row, the player whom each of its keys finds."""
    state = view.state
    by_id = {id: id for id in state.players.many(row.id for row in rows if row.id)}
    by_code = state.member_codes.many(row.member_code for row in rows if row.member_code)
    by_fide_id = state.fide_ids.many(row.fide_id for row in rows if row.fide_id)
    held = {("id", key): id for key, id in by_id.items()} | {("fide_id", key): id for key, id in by_fide_id.items()}
    everything = held | {("member_code", key): id for key, id in by_code.items()}
    return {row: {key[0]: everything[key] for key in _keys(row) if key in everything} for row in rows}


def _by_keys(view: View, row: MemberRow, holders: Mapping[str, int], known_as: Mapping[int, str]) -> int | None:
    if not holders:
        return None
    aliases = survivors(view.state)
    people = {aliases.get(id, id) for id in holders.values()}
    whose = ", and ".join(f"the {KEYS[key]} {getattr(row, key)} is player {id}'s" for key, id in holders.items())
    if len(people) > 1:
        raise BadValue(f"The row fits two players: {whose}. If they are one person, use `player merge`.")
    if row.id and "id" not in holders:
        raise BadValue(f"Nobody has the id {row.id}, but {whose}. Mend one or the other.")
    registered = [known_as[id] for id in holders.values() if id in known_as]
    if row.name and registered and all(names.plainly_different(row.name, name) for name in registered):
        raise BadValue(
            f"The row's {' and '.join(KEYS[key] for key in holders)} would make this {registered[0]} ({min(people)}). "
            "Mend the row or, for a change of name, use `player amend`."
        )
    return people.pop()


def _by_name(view: View, row: MemberRow, taken: set[int]) -> int | None:
    """The one player of that name whom nothing tells apart from the row. A row with a new id is a new player."""
    if not row.name:
        raise BadValue("Nobody in the register has this id or code, and a new player needs a name.")
    if row.id:
        return None
    alike = [other for other in lookalikes(view, row.name, row.birth_year) if not _told_apart(view, row, other.id)]
    fitting = [other for other in alike if _spelling(other.name) == _spelling(row.name)]
    same_fide_id = [other for other in alike if other.id == row.fide_id and other.id not in OWN_IDS]
    if len(fitting := same_fide_id or fitting) > 1:
        raise BadValue(f"This could be {some(fitting, separator=' or ')}. Give the id or the birth year.")
    # A player who has a row of their own is not also the one with this new code.
    return fitting[0].id if fitting and not (fitting[0].id in taken and _keys(row)) else None


def _spelling(name: str) -> tuple[str, ...]:
    """A sheet may have the given name first, and no accents."""
    return tuple(sorted(names.spelt_plainly(name)))


def _told_apart(view: View, row: MemberRow, id: int) -> bool:
    player, member = view.state.players.many([id])[id], membership(view, view.today, id)
    pairs = [(row.member_code, member.member_code), (row.fide_id, player.fide_id), (row.sex, player.sex)]
    return any(ours and theirs and ours != theirs for ours, theirs in [*pairs, (row.birth_year, player.birth_year)])


def _refuse_shared_players(found: Recognised) -> None:
    rows_of = defaultdict(list)
    for row, id in found.known.items():
        rows_of[id].append(row)
    for id, rows in rows_of.items():
        for row in rows if len(rows) > 1 else ():
            lines = some([other.line for other in rows], separator=", ")
            found.refuse(row, f"The lines {lines} each fit player {id}. Keep one, or give each its own id.")
            del found.known[row]
    found.by_name = [row for row in found.by_name if row in found.known]


def _refuse_new_namesakes(found: Recognised) -> None:
    """A row with only a name must find one player again in the next sheet."""
    namesakes = defaultdict(list)
    for row in found.new:
        namesakes[_spelling(row.name or "")].append(row)
    unclear = set()
    for rows in namesakes.values():
        for row in (row for row in rows if not _keys(row)):
            years = row.birth_year, None
            if twin := next((o for o in rows if o != row and (o.birth_year in years or not row.birth_year)), None):
                found.refuse(row, f"Line {twin.line} has the same name. Keep one, or give each a code or birth year.")
                unclear.add(row)
    found.new = [row for row in found.new if row not in unclear]
