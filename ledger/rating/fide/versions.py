"""The versions of this method's arithmetic. Each list states its own, and is checked under it for good."""

from ledger.rating import parts

PARTS_JOINED = 2

FIXES = {PARTS_JOINED: parts.FIX}
