"""FIDE's method in arrays."""
