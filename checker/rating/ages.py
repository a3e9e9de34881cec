"""The birth years that the rules read, and how much of each they need."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from checker.rulebook import Edition

LONG_AGO = 1900


@dataclass
class Ages:
    """Notes each birth year that decides a figure, so that a public history can withhold all that do not."""

    birth_years: dict[int, int | None] = field(default_factory=dict)
    # By id and birth year: the earliest birth year that would have given the same figure every time.
    decisive: dict[tuple[int, int], int] = field(default_factory=dict)

    def is_junior(self, id: int, edition: Edition, when: date) -> bool:
        """Under FIDE's method."""
        born = self.birth_years.get(id)
        return bool(edition.k_junior and born and when.year <= born + edition.junior_age)

    def note(self, id: int, earliest: int) -> None:
        key = id, self.birth_years[id] or 0
        self.decisive[key] = max(self.decisive.get(key, 0), earliest)

    def note_use(self, id: int, figure: Callable[[int], object]) -> None:
        """Goes back from the player's birth year for as long as the figure stays the same."""
        if born := self.birth_years.get(id):
            earliest, true_figure = born, figure(born)
            while earliest > LONG_AGO and figure(earliest - 1) == true_figure:
                earliest -= 1
            self.note(id, earliest)


def midyear(year: int) -> date:
    """The ledger knows years, not dates. A birth or the start of a membership is taken to be on this day."""
    return date(year, 7, 1)
