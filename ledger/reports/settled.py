"""Who was who in the parts on file. A correction, or a later part, does not ask again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.common.likeness import WHOLLY_ALIKE, likeness, name_key
from ledger.events.details import MatchedBy
from ledger.events.results import GUEST, ResultsReported
from ledger.formats.values import Entrant
from ledger.players import fit_of_birth_years, fit_of_ratings
from ledger.projections.state.lifecycle import Part
from ledger.projections.state.records import OWN_IDS
from ledger.projections.state.view import View
from ledger.reports.report_details import as_received


class Settled(NamedTuple):
    entrant: Entrant  # as that file described them
    id: int  # or GUEST
    how: MatchedBy | None
    seq: int  # the event that holds the part

    @property
    def was_new(self) -> bool:
        return self.how == "added" or self.id in OWN_IDS


def settled_in(view: View, parts: Iterable[Part]) -> list[Settled]:
    found = []
    for part in parts:
        report, details = view.state.event(part.seq, ResultsReported).report, view.state.details_of(part.seq)
        hows = details.matched_by(len(report.roster)) if details else [None] * len(report.roster)
        people = zip(as_received(view, report, details).entrants, report.roster, hows, strict=True)
        found += [Settled(*person, part.seq) for person in people]
    return found


def described_alike(entrants: Sequence[Entrant], earlier: Sequence[Settled]) -> dict[int, Settled]:
    """By seat, those whom the file describes as an earlier one did. Of namesakes, only those whom it tells apart."""
    if not earlier:
        return {}
    by_label = defaultdict(list)
    for settled in earlier:
        by_label[_label(settled.entrant)].append(settled)
    found: dict[int, Settled] = {}
    for seat, entrant in enumerate(entrants):
        fitting = [one for one in by_label.get(_label(entrant), ()) if _is_unchanged(entrant, one)]
        fitting = [one for one in fitting if one.entrant.rating == entrant.rating] or fitting
        # A guest who has joined since is the member in later parts.
        members = {one.id for one in fitting} - {GUEST}
        if fitting and len(members) <= 1 and len({one.id for one in fitting if one.seq == fitting[-1].seq}) == 1:
            found[seat] = fitting[-1]
    claims = Counter(settled.id for settled in found.values())
    return {seat: settled for seat, settled in found.items() if settled.id == GUEST or claims[settled.id] == 1}


def was_a_guest(entrant: Entrant, earlier: Sequence[Settled]) -> bool:
    """For someone who resembles no member. The file may have mended their name or their details."""
    for guest in (settled.entrant for settled in earlier if settled.id == GUEST):
        if entrant.id and entrant.id == guest.id:
            return True
        if entrant.name and guest.name and likeness(entrant.name, guest.name) in WHOLLY_ALIKE:
            return True
    return False


def erased_members(view: View, earlier: Sequence[Settled]) -> set[int]:
    """Those who were found by a name that has since been erased, and so cannot be found by it again."""
    register = view.state.players.many(settled.id for settled in earlier if not settled.entrant.id)
    return {id for id, player in register.items() if player.erased}


def has_erased_guest(view: View, earlier: Sequence[Settled]) -> bool:
    reports = (view.state.event(seq, ResultsReported).report for seq in {settled.seq for settled in earlier})
    return any(guest.name and not view.texts.get(guest.name) for report in reports for guest in report.guests)


def _label(entrant: Entrant) -> tuple[object, ...]:
    """An id without a name is stored under the member's name."""
    return (entrant.id,) if entrant.id else name_key(entrant.name or "")


def _is_unchanged(entrant: Entrant, settled: Settled) -> bool:
    """Other details may be there to say that another person played."""
    before = settled.entrant
    if not (entrant.id or entrant.name):
        return False
    if entrant.name and before.name and name_key(entrant.name) != name_key(before.name):
        return False
    if entrant.national_id and settled.how in ("member code", "ledger id"):
        return False  # it is not stored, and finds its member by itself
    if not entrant.id and entrant.team and before.team and entrant.team != before.team:
        return False
    if entrant.birth_year and fit_of_birth_years(entrant.birth_year, before.birth_year) in (None, "conflicts"):
        return False
    return settled.id == GUEST or fit_of_ratings(entrant.rating, before.rating) != "conflicts"
