"""Rating lists, in and out."""
