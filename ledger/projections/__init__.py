"""What the events add up to: the state, the fold that makes it, and the lists worked out again after corrections."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.projections.history.corrected import History
    from ledger.projections.state.as_of import NOW, ids_of, survivors, until
    from ledger.projections.state.lifecycle import Status, Tournament
    from ledger.projections.state.records import Publication
    from ledger.projections.state.register import IdKind, holders, registered, survivor
    from ledger.projections.state.state import State
    from ledger.projections.state.view import View
    from ledger.projections.state.which_list import is_held, next_list
else:
    __getattr__ = on_first_use(__name__, __file__)
