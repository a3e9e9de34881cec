"""Signs that a tournament deserves a closer look. They decide nothing and reach no list, so floats are allowed.

docs/screening.md has each check's thresholds, and how often they fire on honest and on planted events.
"""

from typing import TYPE_CHECKING

from ledger.lazy import on_first_use

if TYPE_CHECKING:
    from ledger.screening.checks import Screening, screen, screen_all
    from ledger.screening.values import ScreeningFlag
else:
    __getattr__ = on_first_use(__name__, __file__)
