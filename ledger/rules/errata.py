"""What later releases have corrected in the book `fide`. A ledger keeps its own copy, so it may lack these.

An edition is known as FIDE's by its source. A federation's own changes to other keys are no errors.
"""

from collections.abc import Iterator

from ledger.rules.editions import RuleBook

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


def how_to_adopt(book: RuleBook) -> str:
    """A shipped book's name does not rule out amendments: earlier releases gave it to a file without a name."""
    adopt = "`rules whatif {0}` shows who would move, and `rules adopt {0} --retroactive --reason TEXT` adopts it."
    amend = "put them into the file that `rules export FILE --rulebook {0}` writes"
    if book.name in ("fide", "national"):
        return f"{adopt} If you have amendments of your own, {amend}, and adopt that instead.".format(book.name)
    return f"To keep your own rules, {amend.format('fide')}. Then {adopt.format('FILE')}"
