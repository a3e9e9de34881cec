"""How long work tells its caller how far it is."""

from collections.abc import Callable

# Called with the units done and the units in all.
Progress = Callable[[int, int], None]


def silent(done: int, total: int) -> None:
    """Progress that nobody watches."""
