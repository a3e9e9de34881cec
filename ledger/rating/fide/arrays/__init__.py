"""FIDE's method for whole lists at once, in NumPy. Tests hold each function equal to its readable rule."""

from ledger.rating.fide.arrays.closing import close
from ledger.rating.fide.arrays.listing import whole_list
from ledger.rating.fide.arrays.tally import outcomes

__all__ = ["close", "outcomes", "whole_list"]
