"""Follows many corrections through the lists in one pass, working out again only what each of them reaches.

It serves any method under which an outcome depends on earlier lists, and on no other contest of its period.
"""
