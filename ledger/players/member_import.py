"""Updating the register from the membership sheet. An empty cell, or a player without a row, changes nothing."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.common.text import counted, itemised, some
from ledger.errors import BadFile
from ledger.events.players import PlayersAmended
from ledger.formats.faults import in_file_order
from ledger.formats.lists.members import MemberFile, MemberRow
from ledger.formats.reports.player_map import Choice
from ledger.formats.values import Fault
from ledger.messages import Message
from ledger.office import Action, Caution, Decision, Note, correction_outlook
from ledger.players import register
from ledger.players.member_amending import DETAILS, amendments, differences
from ledger.players.member_details import Membership, memberships
from ledger.players.member_matching import Recognised, recognise
from ledger.players.merged_details import Details, changes_in_words
from ledger.players.unsettled import map_to_fill_in
from ledger.projections.state.as_of import survivors
from ledger.projections.state.records import Player

PARTICULARS = ("name", "federation", "birth_year", "sex", "title", "fide_id")


@dataclass(frozen=True)
class MemberChange:
    player: Player
    before: Mapping[str, Any]  # the particulars and details, with the name in plain text
    particulars: Details
    details: Details
    kept: Details  # what the sheet says, but staff entered otherwise

    @property
    def who(self) -> str:
        return f"{self.before['name'] or self.particulars.get('name', 'Player')} ({self.player.id})"

    @property
    def replaces(self) -> bool:
        return any(self.before[key] for key in self.particulars | self.details)

    def __str__(self) -> str:
        return f"{self.who}: {changes_in_words(self.before, self.particulars | self.details)}"


def import_members(
    action: Action,
    sheet: MemberFile,
    filename: str,
    sha256: str,
    skip_bad_rows: bool = False,
    choices: Mapping[str, Choice] | None = None,
) -> Decision:
    found = yield from _good_rows(action, sheet, filename, skip_bad_rows, choices or {})
    changes, added = _changes(action, found.known), _newcomers(action, found.new)
    yield from _cautions(action, found, changes)
    amended = [_described(action, change.player, change.particulars) for change in changes if change.particulars]
    yield from register.two_meanings(action.state, [*added, *amended])
    yield from register.registrations(list(added))
    details = {change.player.id: change.details for change in changes}
    yield from amendments(action, details | {p.id: _stated(row, DETAILS) for p, row in added.items()}, sha256)
    yield from (PlayersAmended(players=piece, source="list") for piece in register.pieces(amended))
    updated = [change for change in changes if change.particulars or change.details]
    yield from _summary(updated, added, len(found.known) - len(updated))
    yield from correction_outlook(action)


def _good_rows(
    action: Action, sheet: MemberFile, filename: str, skip: bool, choices: Mapping[str, Choice]
) -> Generator[Caution, None, Recognised]:
    unborn = [row for row in sheet.rows if (row.birth_year or 0) > action.today.year]
    found = recognise(action, [row for row in sheet.rows if (row.birth_year or 0) <= action.today.year], choices)
    found.faults += [Fault(f"The birth year {row.birth_year} is in the future.", row.line, row.name) for row in unborn]
    faults, doubts = in_file_order([*sheet.errors, *found.faults]), found.held_back
    if faults or doubts:
        advice = Message(cause="members-in-doubt", map=map_to_fill_in(doubts)) if doubts else ""
        if not skip:
            heading = f"{filename} has rows that cannot be taken. Mend them:"
            rows = Message(itemised(heading, [*faults, *doubts]), cause="bad-rows")
            raise BadFile(rows, advice, faults=faults, players=doubts)
        skipped = itemised("These rows were skipped:", [*faults, *doubts])
        yield Caution(skipped, advice, cause="rows-skipped", faults=faults, players=doubts)
    if sheet.warnings:
        yield Caution(itemised("In the file:", sheet.warnings, 20))
    return found


def _stated(row: MemberRow, keys: Sequence[str]) -> Details:
    return {key: value for key in keys if (value := getattr(row, key))}


def _changes(action: Action, known: Mapping[MemberRow, int]) -> list[MemberChange]:
    ids = set(known.values())
    register, known_as, members = action.state.players.many(ids), action.names(ids), memberships(action, action.on, ids)
    merged, changes = survivors(action.state), []
    for row, id in known.items():
        player, member = register[id], members.get(id, Membership())
        if player.erased:
            continue
        before = player._asdict() | vars(member) | {"name": known_as.get(id)}
        stated = {key: value for key, value in _stated(row, PARTICULARS).items() if value != before[key]}
        without_end: Details = {"member_until": None} if row.for_life else {}
        details = differences(member, _stated(row, DETAILS) | without_end, action.on)
        # A code or FIDE id that finds the player through a merged id stays there, for an unmerge to give back.
        if row.member_code and action.state.member_codes.get(row.member_code) in merged:
            details.pop("member_code", None)
        if row.fide_id and action.state.fide_ids.get(row.fide_id) in merged:
            stated.pop("fide_id", None)
        kept = {key: stated.pop(key) for key in list(stated) if player.amended_by_staff and before[key]}
        if member.membership == "deceased" and "membership" in details:
            kept["membership"] = details.pop("membership")
        changes.append(MemberChange(player, before, stated, details, kept))
    return changes


def _newcomers(action: Action, rows: Sequence[MemberRow]) -> dict[Player, MemberRow]:
    stated = {row.id for row in rows}
    free_ids = (id for id in register.own_ids(action.state) if id not in stated)
    return {_described(action, Player(row.id or next(free_ids)), _stated(row, PARTICULARS)): row for row in rows}


def _described(action: Action, player: Player, particulars: Details) -> Player:
    sealed: Details = {"name": action.texts.seal(particulars["name"])} if "name" in particulars else {}
    return player._replace(**particulars | sealed)


def _cautions(action: Action, found: Recognised, changes: Sequence[MemberChange]) -> Iterator[Caution]:
    if erased := [row.line for row, id in found.known.items() if action.state.players.many([id])[id].erased]:
        yield Caution(f"Lines about erased players were passed over: {some(erased, 100, ', ')}. Delete them there too.")
    changing = {change.player.id for change in changes if change.particulars or change.details}
    if by_name := [f"{row.name} ({found.known[row]})" for row in found.by_name if found.known[row] in changing]:
        yield Caution(f"Found by name, with no id or code on record to confirm it: {some(by_name, 30)}.")
    if kept := [f"{change.who}: {changes_in_words({}, change.kept)}" for change in changes if change.kept]:
        yield Caution(itemised("Not taken, being against what staff entered:", kept), cause="against-staff")


def _summary(updated: Sequence[MemberChange], added: Mapping[Player, MemberRow], unchanged: int) -> Iterator[Note]:
    """Whatever replaces a detail is shown in full."""
    if not (updated or added):
        yield Note("The sheet has nothing new to take. Nothing changed.")
        return
    if added:
        yield Note(itemised("Added:", [f"{row.name} ({player.id})" for player, row in added.items()]))
    if filled := [change for change in updated if not change.replaces]:
        yield Note(itemised("Filled in:", filled, 30))
    if replaced := [change for change in updated if change.replaces]:
        yield Note(itemised("Changed:", replaced, len(replaced)))
    yield Note(f"Added {counted(len(added), 'player')}, updated {len(updated):,}, and left {unchanged:,} as they were.")
