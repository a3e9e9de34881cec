"""`tournament`."""
