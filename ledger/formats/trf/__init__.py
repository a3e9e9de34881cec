"""FIDE's Tournament Report File."""
