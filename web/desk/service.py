"""What the desk gets from the program around it. The defaults are those of a desk without a federation's folder."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from ledger.notices import Letter
from ledger.overview import FeeRates


@dataclass(frozen=True)
class Service:
    childrens_clubs: bool = False
    fees: FeeRates = field(default_factory=FeeRates)
    # It is given "list" or "reissue", and the list's date. A failure is its own to report.
    back_up_before: Callable[[str, date], None] = lambda what, day: None
    mail_link: Callable[[Letter], None] | None = None
