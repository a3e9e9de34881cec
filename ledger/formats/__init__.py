"""Files in and out. Nothing here knows what is in the ledger."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.formats.fields import TITLES, federation, is_empty
    from ledger.formats.files import Upload, holds, name_of, note_exported, read_bytes, was_exported, write_output
    from ledger.formats.limits import MAX_REPORT_BYTES
    from ledger.formats.lists.fide_download import read_fide_players
    from ledger.formats.lists.members import MemberFile, MemberRow, member_headings, read_members
    from ledger.formats.outputs import (
        APPEAL_LETTER,
        AUDIT_REPORT,
        BULLETIN,
        COMPARISON_PAPER,
        FEES_PAPER,
        LIST,
        NORM_CERTIFICATE,
        PLAYERS,
        RATING_CERTIFICATE,
        REPORT,
        RULE_BOOK,
        YEAR_PAPER,
        Output,
        with_checksum,
    )
    from ledger.formats.reports.file_answers import FileAnswer
    from ledger.formats.reports.manifest import ManifestRow, read_manifest
    from ledger.formats.reports.reader import read_report
    from ledger.formats.rulebooks import DEFAULT, SHIPPED, NeedsLedger, load, shipped
    from ledger.formats.sheets.csv_writer import csv_text
    from ledger.formats.trf.writer import write_trf
    from ledger.formats.values import Entrant, Fault, Game, ListFile, ListRow, ReportFile, Result, Sex
else:
    __getattr__ = on_first_use(__name__, __file__)
