"""The ledger that every way in opens: the write path, and what a write means for other subjects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ledger import lists, titles, tournaments
from ledger.events.base import Entry
from ledger.events.players import PlayerMerged
from ledger.office import BaseLedger, Receipt
from ledger.projections.state.as_of import ids_of, survivors
from ledger.projections.state.view import View

if TYPE_CHECKING:
    from ledger.lists import ListDiff


@dataclass(frozen=True)
class DryRun(Receipt):
    moved: tuple["ListDiff", ...]  # whom its corrections would move


class Ledger(BaseLedger):
    def with_consequences(self, receipt: Receipt, view: View, dry_run: bool) -> Receipt:
        receipt = replace(receipt, warnings=(*receipt.warnings, *_warnings(view, receipt.entries)))
        if not dry_run:
            return receipt
        head_before = view.state.head - len(receipt.entries)
        moved = tuple(lists.moved_since(view, head_before))
        return DryRun(receipt.entries, receipt.notes, receipt.warnings, moved)


def _warnings(view: View, entries: Sequence[Entry]) -> Iterator[str]:
    state = view.state
    if survivors_of_merges := {entry.event.into for entry in entries if isinstance(entry.event, PlayerMerged)}:
        aliases = survivors(state)
        played = state.tournaments_of([id for survivor in survivors_of_merges for id in ids_of(survivor, aliases)])
        yield from tournaments.warn_of_copies(state, played)
    if state.norms.all():
        yield from titles.undone_by(view, entries)
