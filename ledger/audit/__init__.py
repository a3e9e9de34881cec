"""Checking a ledger: the chain, a replay of every list, checkpoints, exports, backups, and the report for a board."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.audit.board_report import BoardReportLine, report
    from ledger.audit.checkpoint import Checkpoint, ledger_id, make_checkpoint
    from ledger.audit.copies import back_up, restore
    from ledger.audit.entries import TYPES, Filter, LogLine, Span, last_event_by, read_log
    from ledger.audit.exporting import export
    from ledger.audit.held_files import event_that_filed
    from ledger.audit.history import checker_archive, public_history, write_checker, write_history
    from ledger.audit.keys import create_pair, public_half
    from ledger.audit.known_faults import KnownFault, acknowledge, hashes_of
    from ledger.audit.replaying import replay
    from ledger.audit.signed_list import lists_so_far_texts, marks_text, signed_list_text
    from ledger.audit.summaries import summary
    from ledger.audit.verifying import OutsideEvidence, Verification, read_evidence, verify, verify_with_state
else:
    __getattr__ = on_first_use(__name__, __file__)
