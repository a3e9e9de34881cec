"""Registering a tournament, and the steps of its life."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.tournaments.copies import warn_of_copies, with_same_results
    from ledger.tournaments.history_only import (
        MayBeCounted,
        imported_list,
        may_be_counted,
        overtaken,
        require_answer_on_file,
        require_choice,
    )
    from ledger.tournaments.rates import limits_the_rate, outside_the_pool, unsuitable_rate
    from ledger.tournaments.registering import (
        CODE,
        NO_WAIVER_NEEDED,
        amend,
        cancel,
        decline,
        register,
        reinstate,
        reject,
        rules_for,
    )
    from ledger.tournaments.steps import dated_too_late, outlook, respect_the_appeal, tournament_open_to
    from ledger.tournaments.summaries import StoryLine, TournamentSummary, story, summary, tournaments, what_comes_next
else:
    __getattr__ = on_first_use(__name__, __file__)
