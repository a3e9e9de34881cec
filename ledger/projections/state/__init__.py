"""What the events add up to, and what of it counts as of when."""
