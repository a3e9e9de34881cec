"""A report's way on the desk: a draft, its check, its arrival, and its acceptance or return.

Each function takes the id of the account that is signed in, and refuses what that account may not do or see.
"""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.inbox.accepting import accept, accept_clean, send_back
    from ledger.inbox.drafting import answer, discard_draft, drop_old_drafts, replace_draft, start_draft
    from ledger.inbox.limits import DRAFT_DAYS
    from ledger.inbox.listing import draft_from, drafts, sent_reports, upload, uploaded_file, waiting_reports
    from ledger.inbox.reading import ReadReport, read_upload
    from ledger.inbox.sending import send
    from ledger.inbox.values import TYPED_CARD, TYPED_GAMES, UNSURE, Answers, Doubt, PossibleMember, UploadedReport
else:
    __getattr__ = on_first_use(__name__, __file__)
