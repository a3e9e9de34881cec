"""Who each row of a membership sheet is. A row in doubt is held back, and never guessed."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ledger.common.likeness import likeness, name_key
from ledger.common.text import some
from ledger.events.details import MatchedBy
from ledger.formats.faults import BadValue
from ledger.formats.lists.members import MemberRow
from ledger.formats.reports.player_map import Choice
from ledger.formats.values import Entrant, Fault
from ledger.players.choices import as_labelled, chosen_member, is_registered_already
from ledger.players.identity import Person, Verdict, differ_by_a_slip, judge_together
from ledger.players.lookup import candidates
from ledger.players.slips import spelt_twice
from ledger.players.unsettled import Unsettled, map_labels
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import OWN_IDS
from ledger.projections.state.view import View

# What a row may find its player by, with the words for each.
KEYS = {"id": "id", "member_code": "member code", "fide_id": "FIDE id"}
_FOUND_BY: dict[str, MatchedBy] = {"id": "ledger id", "member_code": "member code", "fide_id": "FIDE id"}


@dataclass
class Recognised:
    known: dict[MemberRow, int] = field(default_factory=dict)  # the id that survives any merge
    new: list[MemberRow] = field(default_factory=list)
    by_name: list[MemberRow] = field(default_factory=list)  # those of the known whom no id or code found
    held_back: list[Unsettled] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def refuse(self, row: MemberRow, why: object) -> None:
        self.faults.append(Fault(str(why), row.line, row.name))


def recognise(view: View, sheet: Sequence[MemberRow], choices: Mapping[str, Choice]) -> Recognised:
    """`choices` are the rows of a map."""
    found = Recognised()
    entrants = [_entrant(row) for row in sheet]
    labels, holders = map_labels(entrants), _holders(view, sheet)
    choices = as_labelled(choices, labels)
    sound = set(_without_repeats(sheet, found))
    aliases, rows, chosen = survivors(view.state), {}, {}
    for at, row in enumerate(sheet):
        try:
            if row in sound:
                chosen[at] = _chosen(view, row, choices.get(labels[at]), holders[row], aliases)
                rows[at] = row
        except BadValue as fault:
            found.refuse(row, fault)
    settled = {at: id for at, id in chosen.items() if id}
    found.known = {rows[at]: id for at, id in settled.items()}
    for at, verdict in _verdicts(view, rows, holders, settled).items():
        row, is_new = rows[at], choices.get(labels[at]) == "new" and not is_registered_already(verdict)
        if is_new and holders[row]:
            found.refuse(row, f"The row is said to be a new player, but {_whose(row, holders[row])}. Mend the row.")
        elif is_new or not verdict.candidates:
            found.new.append(row)
        elif member := verdict.member:
            found.known[row] = member.id
            found.by_name += [] if member.found_by else [row]
        else:
            found.held_back.append(Unsettled(labels[at], entrants[at], verdict))
    said_new = {at for at in rows if choices.get(labels[at]) == "new"}
    for at, other in _new_and_spelt_twice(rows, found.new, said_new).items():
        why = f"this may be {rows[other].name} of line {rows[other].line}. If so, keep one of the two rows"
        found.held_back.append(Unsettled(labels[at], entrants[at], Verdict(), why))
        found.new.remove(rows[at])
    _refuse_shared_players(found)
    _refuse_new_namesakes(found)
    return found


def _entrant(row: MemberRow) -> Entrant:
    id = row.id or row.fide_id
    return Entrant(row.line, id, row.name, None, row.federation, row.birth_year, national_id=row.member_code)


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
    found: dict[str, Mapping[Any, int]] = {
        "id": {id: id for id in state.players.many(row.id for row in rows if row.id)},
        "member_code": state.member_codes.many(row.member_code for row in rows if row.member_code),
        "fide_id": state.fide_ids.many(row.fide_id for row in rows if row.fide_id),
    }
    return {row: {key: found[key][value] for key, value in _keys(row) if value in found[key]} for row in rows}


def _chosen(
    view: View, row: MemberRow, choice: Choice | None, holders: Mapping[str, int], aliases: Mapping[int, int]
) -> int | None:
    """The member whom the map names. No map can give one player's id or code to another."""
    people = {aliases.get(id, id) for id in holders.values()}
    if len(people) > 1:
        raise BadValue(f"The row fits two players: {_whose(row, holders)}.", cause="may-be-one-person")
    if holders and row.id and "id" not in holders:
        raise BadValue(f"Nobody has the id {row.id}, but {_whose(row, holders)}. Mend one or the other.")
    if choice in (None, "new"):
        if not holders and not row.name:
            raise BadValue("Nobody in the register has this id or code, and a new player needs a name.")
        return None
    if not (id := chosen_member(view.state, choice)):
        raise BadValue(f"The row is said to be {choice}, which is no player's ledger id or member code.")
    if people - {aliases.get(id, id)}:
        raise BadValue(f"The row is said to be player {choice}, but {_whose(row, holders)}. Mend the row.")
    return aliases.get(id, id)


def _whose(row: MemberRow, holders: Mapping[str, int]) -> str:
    return ", and ".join(f"the {KEYS[key]} {getattr(row, key)} is player {id}'s" for key, id in holders.items())


def _verdicts(
    view: View,
    rows: Mapping[int, MemberRow],
    holders: Mapping[MemberRow, Mapping[str, int]],
    settled: Mapping[int, int],
) -> dict[int, Verdict]:
    people = {at: _person(row) for at, row in rows.items() if at not in settled}
    meanings = {at: [(id, _FOUND_BY[key]) for key, id in holders[rows[at]].items()] for at in people}
    # A list of FIDE's may have been imported with its ids as the ledger's.
    numbers = {at: id for at in people if not meanings[at] and (id := rows[at].fide_id) and id not in OWN_IDS}
    known_as = view.names(numbers.values())
    for at, id in numbers.items():
        if id in known_as and not rows[at].id and likeness(people[at].name or "", known_as[id]) != "different":
            meanings[at] = [(id, "ledger id")]
    members = candidates(view, people, meanings, view.state.pools_in_use(), view.today)
    # A sheet may well list a member who has died.
    members = {at: [member._replace(deceased=False) for member in own] for at, own in members.items()}

    def are_two(one: int, other: int) -> bool:
        if not _told_apart(rows[one], rows[other]) and differ_by_a_slip(_person(rows[one]), _person(rows[other])):
            return False
        return bool(_keys(rows[one])) or name_key(rows[one].name or "") != name_key(rows[other].name or "")

    return judge_together(people, members, view.today.year, settled, are_two)


def _new_and_spelt_twice(
    rows: Mapping[int, MemberRow], new: Collection[MemberRow], said_new: Collection[int]
) -> dict[int, int]:
    lines = {row.line for row in new}
    people = {at: _person(row) for at, row in rows.items() if row.line in lines}
    return spelt_twice(people, lambda earlier, at: at in said_new or _told_apart(rows[earlier], rows[at]))


def _told_apart(one: MemberRow, other: MemberRow) -> bool:
    """Twins and siblings may have very similar names. Within one sheet, even a year between their births counts."""
    pairs = ((getattr(one, key), getattr(other, key)) for key in (*KEYS, "birth_year", "sex"))
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _person(row: MemberRow) -> Person:
    """A row without a name describes nobody: it gives new details for an id."""
    if not row.name:
        return Person()
    return Person(row.name, row.birth_year, None, row.federation, row.sex, row.fide_id, row.member_code, bool(row.id))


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
        namesakes[name_key(row.name or "")].append(row)
    unclear = set()
    for rows in namesakes.values():
        for row in (row for row in rows if not _keys(row)):
            years = row.birth_year, None
            if twin := next((o for o in rows if o != row and (o.birth_year in years or not row.birth_year)), None):
                found.refuse(row, f"Line {twin.line} has the same name. Keep one, or give each a code or birth year.")
                unclear.add(row)
    found.new = [row for row in found.new if row not in unclear]
