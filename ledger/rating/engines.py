"""The versions of this arithmetic. Each publication stores its own, and is checked under it for good.

To mend a fault that moves a rating, add an engine here, and keep the old step for the old lists:
`if period.engine >= 2`, or `contest.engine`. The next list then works the history out again under the new engine,
and states the mended fault as the cause of its corrections. `projections.columns.whole` takes no short cuts under
an engine until it is told that they hold.
"""

FIRST_ENGINE = 1  # also that of every opening list, which is taken as it stands

# What each later engine mends, in words for the bulletin.
FIXES: dict[int, str] = {}


def latest_engine() -> int:
    return max(FIXES, default=FIRST_ENGINE)


def fixes_between(earlier: int, later: int) -> list[str]:
    return [fix for engine, fix in sorted(FIXES.items()) if earlier < engine <= later]
