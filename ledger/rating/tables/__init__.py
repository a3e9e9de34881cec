"""Values for many players, kept as columns, for any method. Only `packed` uses NumPy."""
