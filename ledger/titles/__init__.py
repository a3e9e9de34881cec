"""Norms and titles, by FIDE's title regulations (B.01). They read ratings, and no rating reads them."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.titles.awarding import award, known_titles, revoke_title
    from ledger.titles.conditions import Condition
    from ledger.titles.entering import certify, made, record_norm, revoke_norm
    from ledger.titles.event import NormEvent
    from ledger.titles.held import HeldTitle, titles_of, with_fides
    from ledger.titles.norms import TITLE_HOLDERS
    from ledger.titles.progress import TitleProgress, Towards, progress_of, rating_note
    from ledger.titles.record import NormLine, doubt, norm_lines, on_record, undone_by
    from ledger.titles.sheet import read_sheet
    from ledger.titles.solving import CANDIDATES_ONLY, SolverVerdict, solving_norms
    from ledger.titles.title_candidates import (
        RECENT_DAYS,
        FoundNorm,
        candidates,
        recent_uncertified,
        solvers_progress,
        uncertified,
    )
    from ledger.titles.tournament import PlayerVerdict, TournamentNorms, seat_named, tournament_norms
    from ledger.titles.values import FIDES_FLAG, Attempt, title_rules
    from ledger.titles.verdict import NormVerdict, TestLine, headline, judge, lack_in_words, needs, score
else:
    __getattr__ = on_first_use(__name__, __file__)
