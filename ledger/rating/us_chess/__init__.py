"""The US Chess method. Ratings are counted in hundredths of a point. Read in this order:

    start       where a newcomer starts
    formulas    the weight of earlier games, the special formula, and the standard one with its bonus
    floors      the lowest rating that an event can leave a player with
    event       the five steps
    wording     the explanations
    method      all that as a `Method`, and where a ledger starts

docs/us-chess.md has the readings.
"""
