"""Every kind of event that is stored."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.events.base import Event
    from ledger.events.members import Mark
    from ledger.events.results import GUEST
    from ledger.events.tournaments import Ground, Registration, System
else:
    __getattr__ = on_first_use(__name__, __file__)
