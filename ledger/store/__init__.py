"""The log, its hash chain and the cached tables, on SQLite or PostgreSQL."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.store.cache import Head, has_only_grown, head_and_build
    from ledger.store.compaction import compact, copies_beside, is_due
    from ledger.store.creation import has_ledger
    from ledger.store.database import Database
    from ledger.store.maintenance import rebuild, upgrade
    from ledger.store.permissions import close_to_others
else:
    __getattr__ = on_first_use(__name__, __file__)
