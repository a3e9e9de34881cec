"""Where two rule books part."""

from datetime import date

from ledger.rules.editions import Pool, RuleBook, parameters


def first_difference(old: RuleBook, new: RuleBook, pool: Pool, since: date = date.min) -> date | None:
    """The first day on which the pool's rules differ. Sources and marks are not rules."""
    editions = (*old.editions(pool), *new.editions(pool))
    for day in sorted({max(edition.effective or since, since) for edition in editions}):
        before, after = old.in_force(pool, day), new.in_force(pool, day)
        if (before and parameters(before)) != (after and parameters(after)):
            return day
        if before and after and before.compression_below and before.effective != after.effective:
            return day
    return None
