"""The solvers' method."""
