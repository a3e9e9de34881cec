"""Registering a tournament, its sections, and the steps of its life."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.tournaments.congresses import SHARED, code_for_report, code_of, congress_of, find_section, sections_of
    from ledger.tournaments.copies import warn_of_copies, with_same_results
    from ledger.tournaments.details import NO_WAIVER_NEEDED, rules_for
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
        amend,
        cancel,
        decline,
        register,
        reinstate,
        reject,
    )
    from ledger.tournaments.sections import add_section, section_names, unused_code
    from ledger.tournaments.steps import (
        dated_too_late,
        open_steps,
        outlook,
        require_congress_in_good_standing,
        respect_the_appeal,
        tournament_open_to,
    )
    from ledger.tournaments.summaries import (
        GROUNDS,
        SectionSummary,
        StoryLine,
        TournamentSummary,
        in_order_of_start,
        story,
        summary,
        tournaments,
        what_comes_next,
    )
    from ledger.tournaments.with_sections import out_with, sections_return
else:
    __getattr__ = on_first_use(__name__, __file__)
