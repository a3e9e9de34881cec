"""Rating lists: opening, publishing, holds, revisions, corrections, and the rule books that they follow."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.lists.adopting import adopt
    from ledger.lists.annulling import annul
    from ledger.lists.assigning import assign_from_file, assign_one, set_floor, take_back
    from ledger.lists.clock import clock_faults
    from ledger.lists.clubs import Club, club_members, club_named, clubs_like, clubs_today
    from ledger.lists.comparing import Comparison, compare
    from ledger.lists.correction_causes import Cause, causes
    from ledger.lists.corrections import ListDiff, Moved, list_diff, moved, moved_since
    from ledger.lists.holds import open_holds
    from ledger.lists.list_parts import (
        ListFilter,
        ListPart,
        admitted,
        junior_age,
        part_of,
        ranks_among,
        shown_memberships,
    )
    from ledger.lists.opening import OpeningList, import_list, withdraw
    from ledger.lists.opening_checks import ListQuestion
    from ledger.lists.player_ratings import HistoryLine, PlayerSummary, rating_history, rows_under_any_id, summaries
    from ledger.lists.publishing import (
        forgotten,
        hold,
        publish,
        reissue,
        release,
        revision_cutoff,
        revision_reports,
        why_it_waits,
    )
    from ledger.lists.rating_lists import (
        PARTICULARS,
        AnnulledList,
        ListedPlayer,
        ListSummary,
        NewList,
        RatingList,
        all_lists,
        annulled_lists,
        codes_rated,
        corrections_since,
        entries,
        find_list,
        preview,
        published_since,
        ranks_on,
        rating_list,
        top_players,
        with_preliminary_change,
    )
    from ledger.lists.revisions import Reissue, added_by_reissue, moved_by_reissue, reissues, reissues_of
    from ledger.lists.rule_books import (
        Difference,
        Rule,
        RulesInForce,
        differences,
        rates_event_by_event,
        rules_in_force,
        rules_of,
        tables_in_force,
        what_if,
    )
    from ledger.lists.scheduling import (
        NextList,
        disable,
        enable,
        first_due,
        many_empty_lists,
        next_lists,
        nothing_published,
        publish_all_due,
        publish_if_due,
        stopped,
    )
    from ledger.lists.uploads import NOBODY_RATED, opening_list
    from ledger.lists.whole_register import RegisteredPlayer, is_in_club, register_today
else:
    __getattr__ = on_first_use(__name__, __file__)
