"""How much to run: a little in CI, and a great deal under `make soak`."""

import os

SOAK = bool(os.environ.get("SOAK"))


def seeds(quick, soak):
    """SEED=N repeats the one run that a failure names."""
    return [int(os.environ["SEED"])] if "SEED" in os.environ else range(soak if SOAK else quick)


def report(title, counts):
    """Shown by `pytest --capture=no`. The figures in docs/reliability.md come from here."""
    print(f"\n{title}", *(f"{count:>9,}  {name}" for name, count in sorted(counts.items())), sep="\n")
