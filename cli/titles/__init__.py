"""`norm` and `title`, with `tournament norms` and `player certificate`."""
