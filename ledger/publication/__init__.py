"""Lists and reports on their way out: files, bulletins, the output folder, and publishing what is due."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.publication.bulletins import bulletin, bulletin_file, digests_file
    from ledger.publication.club_files import ClubKind, club_file
    from ledger.publication.combined import lists_in_force, render_combined
    from ledger.publication.due import due_at, due_through, publish_by_hand, publish_due, upcoming
    from ledger.publication.files import (
        KINDS,
        MEDIA_TYPES,
        ONE_ID_KINDS,
        Kind,
        bulletin_name,
        file_name,
        id_caution,
        nameless_cautions,
        outgoing_list,
        render,
        title,
        without_private,
    )
    from ledger.publication.folder import Folder, fill, prepare
    from ledger.publication.player_export import PROGRAM_KINDS, Program, players_file
    from ledger.publication.proof import CHECKER, HISTORY
    from ledger.publication.report_export import outgoing_report
else:
    __getattr__ = on_first_use(__name__, __file__)
