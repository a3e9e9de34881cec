"""The one write path, and who may do what. It knows none of the subjects that write through it."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.office.bounds import MAX_MATCH_GAMES, MAX_SOLVING_SCORE, require_between, require_day
    from ledger.office.decision import Action, Caution, Dated, Decision, Note
    from ledger.office.evidence import Exhibit, exhibits, on_record
    from ledger.office.officers import appoint, dismiss
    from ledger.office.outlook import correction_outlook
    from ledger.office.powers import NOT_ENABLED, require_power
    from ledger.office.writing import BaseLedger, Clock, Receipt, Write, system_clock
else:
    __getattr__ = on_first_use(__name__, __file__)
