"""The lists worked out again after corrections."""
