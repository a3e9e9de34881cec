"""The solvers' method. `line` has its rules, and `method` offers them as a `Method`."""
