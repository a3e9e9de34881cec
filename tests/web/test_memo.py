import pytest

from ledger.errors import StoreError
from web.memo import Memo


def test_the_values_used_last_are_kept():
    memo, worked_out = Memo(2), []
    for key in "abacab":
        assert memo.get(key, lambda key=key: worked_out.append(key) or key.upper()) == key.upper()
    assert "".join(worked_out) == "abcb"


def test_a_full_queue_turns_away_only_those_who_would_have_to_wait():
    memo = Memo(2, queue=1)
    memo.get("ready", lambda: 1)

    def slow():
        with pytest.raises(StoreError, match="turned away"):
            memo.get("another", lambda: 2)
        return memo.get("ready", lambda: 3)

    assert memo.get("slow", slow) == 1
    assert memo.get("another", lambda: 2) == 2
