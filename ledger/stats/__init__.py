"""How well someone did: places, TPR, CPR, Missed Points and Game Intelligence.

No figure from here reaches a rating list, so floats are allowed. Only `ledger.stats.pgn` needs python-chess.
"""
