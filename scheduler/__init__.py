"""Unattended publication. The library says what is due; this package only says when to ask."""
