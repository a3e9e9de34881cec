"""Reads files in a second process while this one enters them."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from ledger.errors import LedgerError

Item = TypeVar("Item")
Read = TypeVar("Read")

# For fewer, starting the process takes longer than it saves.
FEWEST_ITEMS = 200


@contextmanager
def read_ahead(read: Callable[[Item], Read], items: Sequence[Item]) -> Iterator[Callable[[Item], Read]]:
    """`read` again, but quicker for the items in their order. What the other process does not deliver is read here."""
    if len(items) < FEWEST_ITEMS:
        yield read
        return
    context = multiprocessing.get_context("spawn")  # a fork would share the database's connection
    receiver, sender = context.Pipe(duplex=False)
    reader, coming = context.Process(target=_send_all, args=(read, items, sender), daemon=True), iter(items)

    def take(wanted: Item) -> Read:
        with suppress(EOFError, OSError):
            for item in coming:
                found: Read | None = receiver.recv()
                if item is wanted:
                    return read(wanted) if found is None else found
        return read(wanted)

    with sender:
        reader.start()
    try:
        yield take
    finally:
        reader.kill()
        reader.join()
        receiver.close()


def _send_all(read: Callable[[Item], object], items: Sequence[Item], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, and ends this process
    with suppress(OSError):  # the command is gone
        for item in items:
            try:
                found = read(item)
            except LedgerError:
                found = None
            sender.send(found)
