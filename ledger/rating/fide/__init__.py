"""FIDE's method."""
