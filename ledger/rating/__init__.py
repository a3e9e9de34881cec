"""The regulations, and nothing else: exact steps from ratings and reports to a new list.

A method is one folder. Read in this order:

    values, rounding    what is remembered of a player; scores are in hundredths of a point
    conversion          the tables of expected scores and rating differences
    contest, merges     which lists a tournament reads, and who is who
    parts               a long event's parts, joined
    seating, pairings   the rating that each player has in it, and their games
    method, methods     what a method must give, and the choice of one
    fide, solving       the methods that rate a period's events together
    us_chess, irish     those that rate event by event; `event_by_event` and `curve` serve both
    period              steps to the new rating that they have in common
    adjustments         what follows the games: a compression, a lift, an assigned rating, the floor
    listing             the row on the list
    opening             where a ledger starts
    readable, fast      whole lists, for publishing and for replay; `tables` holds them
    workings            what a method shows of its working

Each rule begins by naming its source:

    B.02 (2024)         FIDE's Rating Regulations, Handbook B.02, in that year's text. B.02.9 is its chapter 9
    July 2009           FIDE's announcement of the changes of 1 July 2009
    October 2022        FIDE's changes to rapid and blitz of 1 October 2022, as reported
    March 2024          FIDE's one-off compression of 1 March 2024
    Rapid (2024)        FIDE's Rapid and Blitz Rating Regulations of 1 March 2024
    WFCC (2019)         the solvers' rating rules
    US Chess (2025)     Glickman and Doan, "The US Chess Rating system", 26 July 2025
    ICU                 the Irish Chess Union's library icu_ratings
    Reading             what this program does where those are silent; docs/rules.md lists these

An article's number stands only where it was seen in a source. Most of the texts were read in transcriptions and
notices that give the rule without it.

The numbers come from an edition of the rule book.
"""
