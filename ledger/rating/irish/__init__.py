"""The Irish method. Within an event, figures are counted in millionths of a point. Read in this order:

    players         full, provisional, unrated and foreign players, and K
    performances    the rounds in which performances settle
    event           changes, bonuses and the second pass
    wording         the explanations
    method          all that as a `Method`, and where a ledger starts

docs/irish.md has the readings.
"""
