"""The federation's members: their clubs and membership, and FIDE's figures for them. No rating reads any of it."""
