"""Where two editions, or two rule books, part."""

from datetime import date
from typing import Any

from ledger.rules.editions import ONE_OFF_KEYS, AnyEdition, Edition, Pool, RuleBook, parameters


def changes(earlier: AnyEdition | None, edition: AnyEdition) -> dict[str, Any]:
    """The keys that an edition has to state. One with another method inherits none."""
    inherits = earlier is not None and type(earlier) is type(edition)
    inherited = parameters(earlier) | dict.fromkeys(ONE_OFF_KEYS, 0) if earlier and inherits else {}
    return {key: value for key, value in parameters(edition).items() if inherited.get(key) != value}


def happens_once(edition: Edition) -> bool:
    return any(getattr(edition, key, 0) for key in ONE_OFF_KEYS)


def first_difference(old: RuleBook, new: RuleBook, pool: Pool, since: date = date.min) -> date | None:
    """The first day on which the pool's rules differ. Sources and marks are not rules."""
    editions = (*old.editions(pool), *new.editions(pool))
    for day in sorted({max(edition.effective or since, since) for edition in editions}):
        before, after = old.in_force(pool, day), new.in_force(pool, day)
        if (before and parameters(before)) != (after and parameters(after)):
            return day
        if before and after and happens_once(before) and before.effective != after.effective:
            return day
    return None
