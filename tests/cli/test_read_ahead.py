import multiprocessing
import os

import pytest

from cli.support.read_ahead import FEWEST_ITEMS, read_ahead
from ledger.errors import BadFile

ITEMS = [f"file {number}" for number in range(FEWEST_ITEMS)]


def read(item):
    if item == "file 3":
        raise BadFile("It is damaged.")
    if item == "file 9" and multiprocessing.parent_process():
        os._exit(1)
    return item, os.getpid()


def test_items_come_from_another_process_even_after_some_are_passed_over_or_fail():
    with read_ahead(read, ITEMS) as take:
        item, process = take(ITEMS[1])
        assert (item, process == os.getpid()) == ("file 1", False)
        with pytest.raises(BadFile, match="damaged"):
            take(ITEMS[3])
        assert take(ITEMS[5]) == ("file 5", process)
    assert not multiprocessing.active_children()


def test_what_a_dead_reader_did_not_deliver_is_read_here():
    with read_ahead(read, ITEMS) as take:
        assert [take(item) for item in ITEMS[9:12]] == [(item, os.getpid()) for item in ITEMS[9:12]]
