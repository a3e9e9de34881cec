"""Whole lists as columns, and every short cut taken for speed. Tests hold each equal to its rule in `rating`.

`table`, `rows` and `whole` serve every command. The rest use NumPy, and are imported only to work out a whole list.
"""
