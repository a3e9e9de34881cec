"""A tournament's crosstable, joined from its parts, and who finished where."""
