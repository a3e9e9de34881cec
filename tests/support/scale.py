"""How much to run: a little in CI, and a great deal under `make soak`."""

import os

import pytest

SOAK = bool(os.environ.get("SOAK"))
soak_only = pytest.mark.skipif(not SOAK, reason="`make soak` runs it")


def seeds(quick, soak):
    """SEED=N repeats the one run that a failure names."""
    return [int(os.environ["SEED"])] if "SEED" in os.environ else range(soak if SOAK else quick)


def sample(cases, every):
    """All of them in the soak."""
    return list(cases)[:: 1 if SOAK else every]


def report(title, counts):
    """Shown by `pytest --capture=no`."""
    print(f"\n{title}", *(f"{count:>9,}  {name}" for name, count in sorted(counts.items())), sep="\n")
