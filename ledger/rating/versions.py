"""The versions of this arithmetic. Each publication states its own, and is checked under it for good.

A later engine mends a fault. Its first list corrects the earlier periods, and states that fault as the cause.
"""

FIRST_ENGINE = 1  # also that of every opening list, which is taken as it stands
PARTS_JOINED = 2

# What each later engine mends, in words for the bulletin.
FIXES = {PARTS_JOINED: "reports are rated in the order of play, and one that came in parts as it would have been whole"}


def latest_engine() -> int:
    return max(FIXES, default=FIRST_ENGINE)


def fixes_between(earlier: int, later: int) -> list[str]:
    return [fix for engine, fix in sorted(FIXES.items()) if earlier < engine <= later]
