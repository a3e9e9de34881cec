"""The one write path, and who may do what. It knows none of the subjects that write through it."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.office.accounts import (
        account_name,
        account_with,
        author_name,
        disable_account,
        erase_account,
        give_event,
        open_account,
        organisers_of,
        reopen_account,
        take_event,
        trust_organiser,
    )
    from ledger.office.bounds import MAX_MATCH_GAMES, MAX_SOLVING_SCORE, require_between, require_day
    from ledger.office.decision import Action, Caution, Dated, Decision, Note, desk_tables
    from ledger.office.evidence import (
        MAX_EVIDENCE_BYTES,
        MAX_EVIDENCE_FILES,
        Exhibit,
        exhibits,
        is_kept,
        kept_file,
        on_record,
    )
    from ledger.office.kept_files import drop_upload, erase_files
    from ledger.office.officers import appoint, dismiss
    from ledger.office.outlook import correction_outlook
    from ledger.office.powers import (
        NOT_ENABLED,
        WHO_MAY,
        AccountRole,
        has_an_account,
        is_a_chairmans_act,
        is_own,
        is_stated_for_a_chairman,
        may,
        require_account_may,
        require_power,
        role_of,
        signed_in_as,
    )
    from ledger.office.writing import BaseLedger, Clock, Receipt, Write, system_clock
else:
    __getattr__ = on_first_use(__name__, __file__)
