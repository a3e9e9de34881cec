"""Whom to tell what. Notices follow from the log and the day, wait in a table, and show on the desk.

This package talks to no mail server: it keeps the queue from which the service sends.
"""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.notices.alerts import note_cleared, note_fault, open_faults, unstored_alerts
    from ledger.notices.bulletins import Attachment, bulletin_of
    from ledger.notices.collecting import KEPT_DAYS, collect_daily, collect_entries, set_up_mail
    from ledger.notices.links import invitation_letter, reset_letter
    from ledger.notices.outbox import Letter, give_back, note_refused, note_sent, take_next, waiting_since
    from ledger.notices.reading import goes_by_mail, notices_for, refused_addresses
else:
    __getattr__ = on_first_use(__name__, __file__)
