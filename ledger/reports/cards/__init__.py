"""A league that is reported by one card for each match."""
