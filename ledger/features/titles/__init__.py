"""Norms and titles, by FIDE's title regulations (B.01). They read ratings, and no rating reads them."""
