"""How well someone played: TPR, CPR, Missed Points and Game Intelligence.

No figure from here reaches a rating list, so floats are allowed. Only `pgn` needs python-chess.
"""
