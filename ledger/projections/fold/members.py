"""The members' part of the fold."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any

from ledger.events.members import Codes, FideListNoted, MembersAmended
from ledger.projections.state.members import DATED_DETAILS, FideList, FideRow, MemberRecord, fide_list_key, fide_row_key
from ledger.projections.state.state import State


def amend(state: State, on: date, event: MembersAmended) -> None:
    known = state.members.many(event.concerns())
    _give_codes(state, known, event.member_code)
    for detail in DATED_DETAILS:
        stated = getattr(event, detail)
        for id, value in zip(stated.id, stated.value, strict=True):
            member = known.get(id, MemberRecord(id))
            by_day = dict(getattr(member, detail)) | {on: value}
            history: dict[str, Any] = {detail: tuple(sorted(by_day.items()))}
            known[id] = replace(member, **history)
    for id, member in known.items():
        state.members.put(id, member)


def note_fide_list(state: State, event: FideListNoted) -> None:
    fide_list, rows = FideList(event.pool, event.date), event.rows
    state.fide_lists.put(fide_list_key(fide_list), fide_list)
    for fide_id, *row in zip(rows.fide_id, rows.id, rows.rating, rows.title, rows.womens_title, strict=True):
        state.fide_rows.put(fide_row_key(fide_id, fide_list), FideRow._make(row))


def erase(state: State, ids: Collection[int]) -> None:
    """The code stays with the other ids, so that the next sheet does not bring the name back as a new player."""
    for id, member in state.members.many(ids).items():
        state.members.put(id, replace(member, club=(), region=()))


def _give_codes(state: State, known: dict[int, MemberRecord], codes: Codes) -> None:
    """All old codes are freed first, since two players may exchange theirs."""
    for id in codes.id:
        if old := known.get(id, MemberRecord(id)).member_code:
            state.member_codes.drop(old)
    for id, code in zip(codes.id, codes.value, strict=True):
        known[id] = replace(known.get(id, MemberRecord(id)), member_code=code)
        if code:
            state.member_codes.put(code, id)
