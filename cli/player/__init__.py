"""`player`."""
