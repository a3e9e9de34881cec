"""FIDE's method. Games are rated from published ratings, and a period's changes are added up.

Read in this order:

    prepared            which games of a contest count
    elo, games          the limit on the gap, K, and each player's outcome
    first_rating        newcomers
    round_robin         newcomers in a round robin
    steps               from a period's outcomes to the new rating
    opening, versions   where a ledger starts, and the faults that have been mended
    wording, method     the working in words, and all this as a `Method`

`arrays` works whole lists out again in a replay.
"""
