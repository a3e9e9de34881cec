"""The rating ledger as a library. Its public API is `ledger.api`, which docs/library.md describes."""

__version__ = "0.3.0"
