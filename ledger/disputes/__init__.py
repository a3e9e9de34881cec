"""Appeals, complaints, and what a chairman needs to decide them."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.disputes.appeal_record import Appeal, appeals, latest_appeal
    from ledger.disputes.appealing import decide_appeal, lodge_appeal, why_not_decide, withdraw_appeal
    from ledger.disputes.complaining import decide_complaint, lodge_complaint
    from ledger.disputes.complaint_record import ComplaintSummary, complaint, complaints, complaints_of
    from ledger.disputes.downloads import evidence_file, kept_evidence
    from ledger.disputes.hearings import Hearing, hearing
else:
    __getattr__ = on_first_use(__name__, __file__)
