"""What takes several subjects at once.

That is status, review, health, the year, fees, one player in full, backfill, and the comparison of rule books.
"""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.overview.backfilling import backfill
    from ledger.overview.books.comparing import BookComparison, compare_books
    from ledger.overview.books.scoring import Group
    from ledger.overview.books.wording import ComparisonInWords, comparison_in_words
    from ledger.overview.consequences import DryRun, Ledger
    from ledger.overview.event_changes import EventChanges
    from ledger.overview.fees import FeeRates, Fees, fees_due
    from ledger.overview.health import clock_faults, erasure_faults, overdue_faults, proof_faults
    from ledger.overview.one_player import PlayerDetails, PoolRating, player_details
    from ledger.overview.outstanding import Status, status
    from ledger.overview.registrations import NEW_FOR_DAYS, new_registrations
    from ledger.overview.reviewing import Item, Kind, Review, awaited, review
    from ledger.overview.year import Year, season_figures
else:
    __getattr__ = on_first_use(__name__, __file__)
