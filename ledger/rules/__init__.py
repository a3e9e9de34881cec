"""Rule books as data: editions, their keys, and the calendar of lists."""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.rules.calendar import add_months, closing_date
    from ledger.rules.editions import POOLS, Pool, RuleBook, Tables
    from ledger.rules.export import write_book
    from ledger.rules.titles import NORM_TITLES, NormTitle
else:
    __getattr__ = on_first_use(__name__, __file__)
