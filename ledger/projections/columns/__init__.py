"""Whole lists as columns, and every short cut taken for speed. Tests hold each equal to its rule in `rating`."""
