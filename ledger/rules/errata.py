"""What later releases have corrected in the book `fide`. A ledger keeps its own copy, so it may lack these.

An edition is known as FIDE's by its source. A federation's own changes to other keys are no errors.
"""

from collections.abc import Iterator
from datetime import date

from ledger.rules.editions import POOLS, Pool, RuleBook

_STANDARD_2022 = "FIDE Handbook B.02, edition of 1 January 2022"
_STANDARD_2024 = "FIDE Handbook B.02, edition of 1 March 2024"
_RAPID_2024 = "FIDE's rapid and blitz rating regulations, edition of 1 March 2024"


def missing_corrections(book: RuleBook) -> Iterator[str]:
    standard = {edition.source: edition for edition in book.standard}
    if (edition := standard.get(_STANDARD_2022)) and "limit_for_lower" in edition.unconfirmed:
        yield "from January 2022 to February 2024 the lower player's gap was not limited"
    if (edition := standard.get(_STANDARD_2024)) and not (edition.least_minutes or edition.hours_per_day):
        if book.rapid and book.rapid[0].source == _RAPID_2024:
            yield "rapid and blitz go back to 2012"
        yield "FIDE's conditions for rating an event are checked"


def how_to_adopt(book: RuleBook, shipped: RuleBook) -> str:
    adopt = "`rules whatif {0}` shows who would move, and `rules adopt {0} --retroactive --reason TEXT` adopts it."
    if book.name != shipped.name:
        own = f'Keep your amendments in one file that begins with extends = "{shipped.name}". '
        return own + adopt.format("FILE")
    is_amended = any(_dates(book, pool) - _dates(shipped, pool) for pool in POOLS)
    return adopt.format(shipped.name) + " That drops your own amendments, so adopt them again after it." * is_amended


def _dates(book: RuleBook, pool: Pool) -> set[date | None]:
    return {edition.effective for edition in book.editions(pool)}
