"""A spreadsheet of members: who they are, their clubs, and until when they have paid."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Literal

from ledger.common.member_codes import member_code
from ledger.errors import BadFile
from ledger.formats import archives, fields, limits
from ledger.formats.dates import DateOrder, Reading
from ledger.formats.faults import BadValue, Faults, in_file_order, quoted
from ledger.formats.lists.days import day_of, read_days
from ledger.formats.lists.headings import list_layout
from ledger.formats.lists.rows import are_codes
from ledger.formats.sheets.columns import PERSON, Layout, candidates, choices, full_name
from ledger.formats.sheets.reader import TableRow, likely_headings, read_table
from ledger.formats.values import Fault, Sex
from ledger.messages import Message

Membership = Literal["member", "lapsed", "deceased"]

_MEMBERSHIPS: dict[str, Membership] = {"member": "member", "lapsed": "lapsed", "deceased": "deceased"}
_FOR_LIFE = re.compile(
    r"(?:for )?life(?: ?time| ?long)?(?: member(?:ship)?)?|honorary(?: life)?(?: member)?|permanent|never|no expiry"
    r"|9999(?:\W.*)?|.*\W9999|2958465"  # the last day that a spreadsheet knows, also as its day number
)
_SEVERAL_CELLS = re.compile(r'[;|]|(?<!,)\t|,"|^"?[0-9]+,')
_RATING_STATUSES = ("active", "inactive", "preliminary", "unrated")
_LAYOUT = Layout(
    kind="list of members",
    spellings=PERSON
    | {
        "club": "club clubname | verein klub",
        "region": "region | province county district",
        "member_code": "membercode membershipcode | licence license licencenumber licensenumber",
        "member_until": "memberuntil membershipuntil | paiduntil validuntil expiry expires expirydate",
        "membership": "membership memberstatus membershipstatus | status",
    },
    needs=(("id", "fide_id", "member_code", "name", "surname"),),
    ignored="change correction adjustment clubnumber",
    is_one_cell_enough=True,
    headings_can_be_chosen=True,
)


@dataclass(frozen=True, slots=True)
class MemberRow:
    line: int
    id: int | None = None
    fide_id: int | None = None
    name: str | None = None
    federation: str | None = None
    birth_year: int | None = None
    sex: Sex | None = None
    title: str | None = None
    club: str | None = None
    region: str | None = None
    member_code: str | None = None
    member_until: date | None = None
    membership: Membership | None = None
    for_life: bool = False  # so an earlier last day no longer holds


@dataclass(frozen=True, slots=True)
class MemberFile:
    """The good rows, and an error for each bad one."""

    rows: tuple[MemberRow, ...]
    errors: tuple[Fault, ...]
    warnings: tuple[Fault, ...]
    headings: Mapping[str, str]  # the one taken for each field


def read_members(
    data: bytes,
    filename: str,
    *,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
) -> MemberFile:
    data, filename = _unpacked(data, filename)
    faults = Faults()
    table = read_table(data, filename, [_LAYOUT.choosing(columns or {})], encoding, faults, limits.MAX_SHEET_BYTES)
    if "rating" in candidates(list_layout("standard"), table.unread):
        faults.warn(Message("A membership sheet changes no rating.", cause="ratings-in-membership-sheet"))
    rows = list(table.rows)
    days = read_days(rows, "member_until", filename, date_order) if "member_until" in table.headings else {}
    has_codes = "member_code" not in table.headings and are_codes(row.cells.get("id", "") for row in rows)
    read = partial(_member, days=days, has_codes=has_codes, faults=faults)
    members = [member for row in rows if (member := faults.needed(read, row, row.line))]
    if not members and not faults.errors:
        raise BadFile(f"{filename} has no members.")
    return MemberFile(tuple(members), in_file_order(faults.errors), in_file_order(faults.warnings), table.headings)


def member_headings(data: bytes, filename: str, encoding: str | None = None) -> dict[str, str]:
    """The headings from which `columns` can be chosen, also where `read_members` finds no header."""
    return choices(likely_headings(*_unpacked(data, filename), _LAYOUT, encoding, limits.MAX_SHEET_BYTES))


def _unpacked(data: bytes, filename: str) -> tuple[bytes, str]:
    limits.check(filename, len(data), limits.MAX_SHEET_BYTES, "bytes")
    return archives.unpacked(data, filename, limits.MAX_SHEET_BYTES)


def _member(row: TableRow, days: Reading, has_codes: bool, faults: Faults) -> MemberRow:
    cell = row.cells.get
    _refuse_uncut(row.cells)
    id, code = fields.id_or_code(cell("id", "")) if has_codes else (fields.player_id(cell("id", "")), None)
    until, mark = ("" if _is_for_life(text) else text for text in (cell("member_until", ""), cell("membership", "")))
    for_life = _is_for_life(cell("member_until", "")) or _is_for_life(cell("membership", ""))
    member = MemberRow(
        line=row.line,
        id=id,
        fide_id=fields.player_id(cell("fide_id", "")),
        name=fields.name(full_name(row.cells)),
        federation=fields.federation(cell("federation", "")),
        birth_year=fields.birth_year(cell("birth_year", "")),
        sex=fields.sex(cell("sex", "")),
        title=faults.optional(fields.title, cell("title", ""), row.line),
        club=fields.name_if_any(cell("club", ""), "club"),
        region=fields.name_if_any(cell("region", ""), "region"),
        member_code=code or _code(cell("member_code", "")),
        member_until=day_of(until, days),
        membership=_membership(mark) or ("member" if for_life else None),
        for_life=for_life and fields.is_empty(until),
    )
    if not (member.id or member.fide_id or member.member_code or member.name):
        raise BadValue("The row has no id, FIDE id, member code or name.")
    return member


def _refuse_uncut(cells: Mapping[str, str]) -> None:
    """A name is enough for a member, so a whole row with the wrong separator would become one."""
    if sum(map(bool, cells.values())) == 1 and _SEVERAL_CELLS.search(name := full_name(cells)):
        advice = "Give each value its own column, and keep semicolons, bars and tabs out of the name."
        raise BadValue(f"The name {quoted(name)} looks like a whole row. {advice}")


def _is_for_life(text: str) -> bool:
    return _FOR_LIFE.fullmatch(fields.plain(text[:40])) is not None


def _code(text: str) -> str | None:
    if fields.is_empty(text):
        return None
    if code := member_code(fields.visible(text)):
        return code
    raise BadValue(f"{quoted(text)} cannot be a member code.")


def _membership(text: str) -> Membership | None:
    """The status column of an exported list describes the rating, and says nothing of membership."""
    word = fields.plain(text)
    if word in _MEMBERSHIPS or word in _RATING_STATUSES or fields.is_empty(text):
        return _MEMBERSHIPS.get(word)
    raise BadValue(f"The membership {quoted(text)} is not member, lapsed or deceased.")
