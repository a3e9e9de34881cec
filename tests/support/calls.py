"""Counting work, which a loaded machine does not change."""

from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import Engine, event


@contextmanager
def counting(owner, name):
    """Gives the list of a function's calls, which still do their work."""
    with patch.object(owner, name, autospec=True, side_effect=getattr(owner, name)) as function:
        yield function.call_args_list


@contextmanager
def values_asked():
    """Gives a list with the number of values in each query."""
    sizes = []

    def note(connection, cursor, statement, parameters, context, many):
        sizes.append(len(parameters))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield sizes
    finally:
        event.remove(Engine, "before_cursor_execute", note)
