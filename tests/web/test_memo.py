from concurrent.futures import ThreadPoolExecutor
from time import sleep

import pytest

from ledger.errors import StoreError
from web.reader import Memo


def test_the_values_used_last_are_kept():
    memo, worked_out = Memo(2), []
    for key in "abacab":
        assert memo.get(key, lambda key=key: worked_out.append(key) or key.upper()) == key.upper()
    assert "".join(worked_out) == "abcb"


def test_a_crowd_waits_for_one_working_out():
    memo, worked_out = Memo(2, at_once=4), []
    with ThreadPoolExecutor(4) as crowd:
        answers = crowd.map(lambda _: memo.get("list", lambda: sleep(0.05) or worked_out.append(1) or 7), range(4))
    assert (list(answers), worked_out) == ([7] * 4, [1])


def test_a_full_queue_turns_visitors_away_until_there_is_room():
    memo = Memo(2, queue=1)
    with pytest.raises(StoreError, match="turned away"):
        memo.get("slow", lambda: memo.get("another", lambda: 2))
    assert memo.get("another", lambda: 2) == 2
