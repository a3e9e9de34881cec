"""The ledger that every way in opens: the write path, and what a write means for other subjects."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ledger import lists, titles
from ledger.office import BaseLedger, Receipt
from ledger.projections.state.view import View

if TYPE_CHECKING:
    from ledger.lists import ListDiff


@dataclass(frozen=True)
class DryRun(Receipt):
    moved: tuple["ListDiff", ...]  # whom its corrections would move


class Ledger(BaseLedger):
    def with_consequences(self, receipt: Receipt, view: View, dry_run: bool) -> Receipt:
        if view.state.norms.all():
            receipt = replace(receipt, warnings=(*receipt.warnings, *titles.undone_by(view, receipt.entries)))
        if not dry_run:
            return receipt
        head_before = view.state.head - len(receipt.entries)
        moved = tuple(lists.moved_since(view, head_before))
        return DryRun(receipt.entries, receipt.notes, receipt.warnings, moved)
