"""Follows many corrections through the lists in one pass, working out again only what each of them reaches."""
