"""Makes the program's arithmetic faulty, while the rules on record stay right."""

from datetime import date
from unittest.mock import patch

from ledger.rules.editions import RuleBook


def edition_changed(values, since=date.min):
    """Within it, the program takes these values for the rules of any day from `since`."""
    real = RuleBook.in_force

    def faulty(book, pool, day):
        edition = real(book, pool, day)
        if edition and day >= since and values.keys() <= type(edition).model_fields.keys():
            return edition.model_copy(update=values)
        return edition

    return patch.object(RuleBook, "in_force", faulty)
